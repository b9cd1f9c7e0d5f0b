"""What of an entry to show first, and in what words. The terminal and the dashboard share it."""

from collections.abc import Iterator, Mapping

from valgraph.model.entry import CompoundFrame, Count, Entry, Schema, figure, tidy

_SCHEMATA = 5
_COMPOUNDS = 3
_CATEGORIES = 4
_FILLERS, _ALL_FILLERS = 4, 15
_MEANINGS = 8
_RELATIONS = 3
_RARE_SHARE = 0.05
_AGREEMENT = {
    None: "",
    "listed": "in the dictionary",
    "part": "part of a dictionary schema",
    "absent": "not in the dictionary",
}


def percent(part: Count, whole: Count) -> str:
    """A share for people.

    >>> percent(1, 3), percent(1, 300)
    ('33%', '<1%')
    """
    return "0%" if not part else "<1%" if part < 0.005 * whole else f"{part / whole:.0%}"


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
    return ", ".join(list(schema.fillers.get(slot, ()))[: _ALL_FILLERS if everything else _FILLERS])


def concepts(schema: Schema, slot: str) -> str:
    """The wordnet concepts that cover a slot's fillers."""
    return ", ".join(schema.profiles[slot].concepts) if slot in schema.profiles else ""


def profile(schema: Schema, slot: str) -> str:
    """A slot's concepts, its strength, and its shares of known, guessed and unknown categories."""
    if (found := schema.profiles.get(slot)) is None:
        return ""
    counts = {
        "known": found.known,
        "guessed": found.guessed,
        "unknown": tidy(schema.count - found.known - found.guessed),
    }
    shares = ", ".join(
        f"{name} {percent(count, schema.count)}" for name, count in counts.items() if count > 0
    )
    return "; ".join(filter(None, (concepts(schema, slot), f"strength {found.strength:g}", shares)))


def overview(entry: Entry, everything: bool = False) -> Iterator[str]:
    """The lines that open an entry: its meanings, alternations and nearest verbs."""
    meanings = entry.meanings[: None if everything else _MEANINGS]
    for number, meaning in enumerate(meanings if len(meanings) > 1 else (), 1):
        keys = [
            schema.key
            for schema in entry.schemata
            if any(key == schema.key for key, _ in meaning.members)
        ]
        more = f" +{len(keys) - 2}" if len(keys) > 2 else ""
        yield f"{number}. {meaning.label} ({figure(meaning.count)}): {'; '.join(keys[:2])}{more}"
    for each in entry.alternations[: None if everything else _RELATIONS]:
        remarks = ", ".join([each.kind, *each.fillers[:3]])
        yield f"alternation: {each.first} ⇄ {each.second} ({remarks})"
    if entry.similar:
        yield f"similar: {', '.join(entry.similar)}; class: {entry.verb_class}"


def heading(schema: Schema) -> str:
    """The key, with any decision about it and how it compares with the user's dictionary."""
    decided = None if schema.status in ("kept", "dropped") else schema.status
    remarks = ", ".join(filter(None, (decided, schema.opinion, _AGREEMENT[schema.in_dictionary])))
    return f"{schema.key} [{remarks}]" if remarks else schema.key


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
