"""A meaning's label: the verb with its markers, and the typical fillers of one slot.

For example `grać w (szachy, ruleta)`, `prowadzić się`, `(drzwi, schody) prowadzić`, `look + adjp`.
"""

from collections import defaultdict
from collections.abc import Container, Sequence

from valgraph.analytics.meanings.usages import (
    BEING,
    Usage,
    complements_of,
    markers_of,
    predicate_of,
    realm_of,
    uses,
)
from valgraph.model.categories import UNKNOWN
from valgraph.model.entry import Frame
from valgraph.model.slots import OBJECT_SLOTS, SUBJECT_SLOTS

OBJECT_AND_PREDICATE = "object and predicate"

_FILLERS_SHOWN = 2
# A complement that fewer uses have would misname the rest.
_LEAST_SHARE = 0.15
# Among so many uses, a noun seen fewer times is an accident.
_MANY_USES, _LEAST_TIMES = 50, 3


def label(lemma: str, usages: Sequence[Usage], slot: str | None, taken: Container[str]) -> str:
    """A label for usages, the commonest first, that is not yet `taken`.

    `slot` is the one that set the meaning apart, if one did, or else OBJECT_AND_PREDICATE.
    """
    markers = (marker.removeprefix("prt:") for marker in markers_of(usages[0].schema.key))
    verb = " ".join([lemma, *("się" if marker == "sie" else marker for marker in markers)])
    total = uses(usages)
    predicate = ""
    if slot == OBJECT_AND_PREDICATE:
        commonest = usages[0].schema
        slot = min(OBJECT_SLOTS.intersection(commonest.slots))
        predicate = f" + {predicate_of(commonest.key)}"
    slot = slot or _telling_slot(usages, total)
    plain = _written(verb, slot, _typical(usages, slot, total)) if slot else verb
    name = plain = plain + predicate
    number = 1
    while name in taken:
        number += 1
        name = f"{plain} {number}"
    return name


def _telling_slot(usages: Sequence[Usage], total: float) -> str | None:
    """The commonest complement, or else the subject, unless that is people."""
    counts: defaultdict[str, float] = defaultdict(float)
    for schema, _, compound in usages:
        for slot in complements_of(schema.key):
            counts[slot] += compound.count
    best = max(counts, key=counts.__getitem__, default=None)
    if best and counts[best] >= _LEAST_SHARE * total:
        return best
    return next((s for s in SUBJECT_SLOTS if usages[0].likely_realm(s) not in (BEING, None)), None)


def _typical(usages: Sequence[Usage], slot: str, total: float) -> str:
    """The slot's commonest nouns or, if even those are rare, its commonest category."""
    nouns, category = _in_commonest_realm(usages, slot)
    if category and total >= _MANY_USES and max(nouns.values(), default=0) < _LEAST_TIMES:
        return category
    if not nouns:
        # Frames forget the nouns that they saw once. The schema has them, but for all its frames.
        schema = next(usage.schema for usage in usages if slot in usage.schema.slots)
        if sum(usage.schema is schema for usage in usages) == len(schema.compound_frames):
            nouns = dict(schema.fillers.get(slot, {}))
    ranked = sorted(nouns, key=lambda noun: (-nouns[noun], noun))
    # A second noun would blur an idiom.
    return ", ".join(ranked[: 1 if ranked and 2 * nouns[ranked[0]] > total else _FILLERS_SHOWN])


def _in_commonest_realm(usages: Sequence[Usage], slot: str) -> tuple[dict[str, float], str | None]:
    """The nouns and top category of the slot's commonest realm; others are likely strays."""
    frames: defaultdict[str, list[Frame]] = defaultdict(list)
    for schema, _, compound in usages:
        for frame in (schema.frames[position] for position in compound.frames):
            if realm := realm_of(frame.categories.get(slot, UNKNOWN)):
                frames[realm].append(frame)
    nouns: defaultdict[str, float] = defaultdict(float)
    categories: defaultdict[str, float] = defaultdict(float)
    for frame in max(frames.values(), key=lambda own: sum(f.count for f in own), default=[]):
        categories[frame.categories[slot]] += frame.count
        for noun, count in frame.heads.get(slot, {}).items():
            nouns[noun] += count
    return nouns, max(sorted(categories), key=categories.__getitem__, default=None)


def _written(verb: str, slot: str, nouns: str) -> str:
    if slot in SUBJECT_SLOTS:
        return f"({nouns}) {verb}" if nouns else verb
    if slot.startswith("prepnp:"):
        verb += " " + slot.partition("#")[0].split(":")[1].replace("_", " ")
    elif not slot.startswith("np:"):
        return f"{verb} + {slot}"
    return f"{verb} ({nouns})" if nouns else verb
