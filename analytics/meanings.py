"""Meanings: a verb's compound frames, grouped across its schemata."""

from collections import defaultdict

import msgspec

from valgraph.model.entry import Entry, Meaning, tidy
from valgraph.model.slots import REFLEXIVE_SLOTS


def with_meanings(entry: Entry) -> Entry:
    """The entry with its meanings, commonest first. Each compound frame is in exactly one."""
    groups: defaultdict[str, dict[tuple[str, int], float]] = defaultdict(dict)
    for schema in entry.schemata:
        markers = [s for s in schema.slots if s in REFLEXIVE_SLOTS or s.startswith("prt:")]
        label = " ".join([entry.lemma, *(each.removeprefix("prt:") for each in markers)])
        for position, compound in enumerate(schema.compound_frames):
            groups[label][schema.key, position] = compound.count
    meanings = [Meaning(name, tidy(sum(own.values())), tuple(own)) for name, own in groups.items()]
    meanings.sort(key=lambda meaning: -meaning.count)
    return msgspec.structs.replace(entry, meanings=tuple(meanings))


def meaning_of(entry: Entry, key: str, frame: int | None) -> int | None:
    """The position in `entry.meanings` of a use with this schema and this position among its frames.

    A use without a frame gets the meaning that most uses of its schema have.
    """
    schema = next((each for each in entry.schemata if each.key == key), None)
    if schema is None:
        return None
    counts: defaultdict[int, float] = defaultdict(float)
    for place, meaning in enumerate(entry.meanings):
        for compound in (schema.compound_frames[at] for own, at in meaning.members if own == key):
            if frame in compound.frames:
                return place
            counts[place] += compound.count
    return max(counts, key=counts.__getitem__, default=None)
