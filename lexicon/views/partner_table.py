"""The table that compares the schemata of a verb with those of its aspect partners and variants."""

from collections.abc import Sequence

from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.views.summaries import ASPECTS, main_schemata, percent, share


def side_by_side(entries: Sequence[Entry]) -> list[dict[str, str]]:
    """Return a table with a column for each entry, and a row for each main schema of any of them.

    A cell has that verb's count and share of the schema, or a dash if the verb lacks it.
    """
    shares = [{each.key: share(entry, each) for each in entry.schemata} for entry in entries]
    keys = dict.fromkeys(schema.key for entry in entries for schema in main_schemata(entry))
    return [
        {"schema": key}
        | {
            _title(entry): f"{figure(own[key][0])} ({percent(*own[key])})" if key in own else "–"
            for entry, own in zip(entries, shares, strict=True)
        }
        for key in keys
    ]


def _title(entry: Entry) -> str:
    return f"{entry.lemma} ({ASPECTS[entry.aspect]})" if entry.aspect else entry.lemma
