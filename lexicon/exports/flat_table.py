"""The flat table that TSV, CSV and Parquet share.

A row is a simple frame, or the uses of a schema that are in no frame. So each use is in one row,
and `count` can be summed over any grouping. No total is repeated from row to row.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from valgraph.model.counts import Count, tidy
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.slots import SUBJECT_SLOTS

# The slots that give the columns `subject`, `object` and `indirect_object`.
_ROLES = (SUBJECT_SLOTS, ("np:acc", "np:obj"), ("np:dat", "np:iobj"))
# Each count is rounded to a millionth, so their sum can miss the schema's by this much a frame.
_ROUNDING = 1e-6


class Row(NamedTuple):
    """One row of the table. docs/formats.md explains the columns.

    No column is named `categories`, since in a gold dictionary that column holds compound frames.
    """

    lang: str
    verb: str
    schema: str
    count: Count  # type: ignore[assignment]  # hides tuple.count
    status: str
    opinion: str | None
    frame: str | None = None
    subject: str | None = None
    object: str | None = None
    indirect_object: str | None = None
    compound: int | None = None
    meaning: str | None = None
    example: str | None = None
    example_source: str | None = None
    idiom: str | None = None
    entry_status: str = "draft"


def rows(entries: Iterable[Entry]) -> Iterator[Row]:
    """Yield the rows of all the entries, in the order of the entries."""
    return (row._replace(entry_status=each.status) for each in entries for row in _of_entry(each))


def _of_entry(entry: Entry) -> Iterator[Row]:
    labels = {member: each.label for each in entry.meanings for member in each.members}
    # A row without a frame has a meaning only if that meaning has all the uses of the schema.
    sole = {
        (key, share.count): each.label
        for each in entry.meanings
        for key, share in each.shares.items()
    }
    for schema in entry.schemata:
        meaning = sole.get((schema.key, schema.count))
        for row in _rows_of(entry, schema, labels):
            yield row._replace(meaning=meaning) if row.compound is None else row
    of_idioms = {key: each.label for key, each in entry.idiom_meanings.items()}
    for idiom in entry.idioms:
        meaning = of_idioms.get(idiom.key)
        for schema in idiom.schemata:
            for row in _rows_of(entry, schema, labels):
                yield row._replace(idiom=idiom.label, meaning=meaning)


def _rows_of(entry: Entry, schema: Schema, labels: dict[tuple[str, int], str]) -> Iterator[Row]:
    """Yield a row for each frame of a schema, and one for its uses that are in no frame.

    `labels` gives the label of a compound frame's meaning, by its schema's key and its index.
    """
    names, verdict = (entry.lang, entry.lemma, schema.key), (schema.status, schema.opinion)
    compounds = {at: n for n, each in enumerate(schema.compound_frames) for at in each.frames}
    examples = {each.frame: (each.text, each.source) for each in reversed(schema.examples)}
    roles = [next((slot for slot in slots if slot in schema.slots), "") for slots in _ROLES]
    for place, frame in enumerate(schema.frames):
        subject, direct, indirect = map(frame.categories.get, roles)
        yield Row(
            *names,
            frame.count,
            *verdict,
            frame.key or None,
            subject,
            direct,
            indirect,
            compounds[place],
            labels.get((schema.key, compounds[place])),
            *examples.get(place, (None, None)),
        )
    rest = tidy(schema.count - sum(frame.count for frame in schema.frames))
    if not schema.frames or rest > _ROUNDING * len(schema.frames):
        text, source = examples.get(None, (None, None))
        yield Row(*names, rest, *verdict, example=text, example_source=source)
