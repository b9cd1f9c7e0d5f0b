"""What of an entry to show first, and in what words. The terminal and the dashboard share it."""

from collections.abc import Mapping

from valgraph.model.entry import CompoundFrame, Count, Entry, Schema, figure

_SCHEMATA = 6
_COMPOUNDS = 4
_CATEGORIES = 4
_FILLERS = 4
_RARE_SHARE = 0.05
_AGREEMENT = {
    None: "",
    "listed": "[in the dictionary]",
    "part": "[part of a dictionary schema]",
    "absent": "[not in the dictionary]",
}


def percent(part: Count, whole: Count) -> str:
    """A share for people.

    >>> percent(1, 3), percent(1, 300)
    ('33%', '<1%')
    """
    return "<1%" if part < 0.005 * whole else f"{part / whole:.0%}"


def main_schemata(entry: Entry) -> tuple[Schema, ...]:
    """The commonest schemata."""
    return entry.schemata[:_SCHEMATA]


def main_compounds(schema: Schema) -> tuple[CompoundFrame, ...]:
    """The commonest compound frames."""
    return schema.compound_frames[:_COMPOUNDS]


def categories(counts: Mapping[str, Count], everything: bool = False) -> str:
    """A slot's categories in a compound frame.

    >>> categories({"act": 9, "event": 5, "state": 2, "time": 2, "food": 1, "body": 1})
    'act, event, state, time +2'
    """
    names = list(counts)
    shown = names if everything or len(names) <= _CATEGORIES + 1 else names[:_CATEGORIES]
    return ", ".join(shown) + (f" +{len(names) - len(shown)}" if shown != names else "")


def fillers(schema: Schema, slot: str, everything: bool = False) -> str:
    """The words that most often fill a slot."""
    return ", ".join(list(schema.fillers.get(slot, ()))[: None if everything else _FILLERS])


def heading(schema: Schema) -> str:
    """The key, and after it how the schema compares with the user's dictionary."""
    return f"{schema.key} {_AGREEMENT[schema.in_dictionary]}".strip()


def evidence(schema: Schema, everything: bool = False) -> str:
    """The shares of omitted slots, aspect, voice, negation and surface forms that are not rare."""
    shown = (
        f"{label} {percent(count, schema.count)}"
        for label, count in sorted(
            schema.evidence.items(), key=lambda item: not item[0].startswith("without")
        )
        if everything or (count >= _RARE_SHARE * schema.count and not label.startswith("adjunct"))
    )
    return ", ".join(shown)


def verdict(schema: Schema) -> dict[str, object]:
    """What the filter made of a schema."""
    return {
        "status": schema.status,
        "count": schema.count,
        "score": schema.score,
        "schema": heading(schema),
        "reason": schema.reason + (f"; counted for {schema.target}" if schema.target else ""),
    }


def dropped(entry: Entry) -> str:
    """How much the filter left out."""
    seen = [schema for schema in entry.dropped if schema.count]
    lost = sum(schema.count for schema in seen if not schema.target)
    return f"Dropped: {len(seen):,} observed schemata; {figure(lost)} uses count for none."
