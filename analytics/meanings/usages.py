"""A compound frame as the grouping into meanings sees it: its markers, complements and fillers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from valgraph.model.categories import UNKNOWN
from valgraph.model.entry import CompoundFrame, Schema
from valgraph.model.slots import SUBJECT_SLOTS, is_marker, slots_of

BEING = "being"
_REALMS = {
    **dict.fromkeys(("person", "group", "animal"), BEING),
    **dict.fromkeys(
        ("artifact", "body", "food", "location", "object", "plant", "substance"), "thing"
    ),
}
# A recipient, a place or a manner can be added to nearly any verb, and a clause mostly stands for
# a noun phrase, so these say little about which meaning is meant.
CLAUSES = ("sentp", "or")
_VERBAL = ("infp", "gerp")
_PREDICATES = ("adjp", "np:pred", *_VERBAL)
_FREE_SLOTS = ("np:dat", "np:iobj", "np:obl", "xp:", "advp", *CLAUSES)

Filler = tuple[str, str]


class Usage(NamedTuple):
    """A compound frame with its schema and its position there."""

    schema: Schema
    position: int
    compound: CompoundFrame

    def realm(self, slot: str) -> str | None:
        """Whether the slot's commonest category is of beings, things or abstractions, if known."""
        return realm_of(next(iter(self.compound.categories.get(slot, ())), UNKNOWN))

    def likely_realm(self, slot: str) -> str | None:
        """The slot's realm or, if that is unknown, the one in the commonest usage that knows it."""
        if slot not in self.compound.categories:
            return None
        others = (usage.realm(slot) for usage in usages_of(self.schema))
        return self.realm(slot) or next(filter(None, others), None)


@cache
def realm_of(category: str) -> str | None:
    """Whether a category is of beings, things or abstractions, if it is known.

    >>> realm_of("animal"), realm_of("food"), realm_of("time"), realm_of("unknown")
    ('being', 'thing', 'abstraction', None)
    """
    return None if category == UNKNOWN else _REALMS.get(category, "abstraction")


def usages_of(schema: Schema) -> Iterator[Usage]:
    """One for each compound frame."""
    return (Usage(schema, *each) for each in enumerate(schema.compound_frames))


def uses(usages: Iterable[Usage]) -> float:
    """How many times they were seen."""
    return sum(usage.compound.count for usage in usages)


def fillers_of(usages: Iterable[Usage]) -> dict[Filler, float]:
    """How often each noun fills each slot, of the nouns that frames keep (`Frame.heads`).

    People as subjects are left out, because every meaning has the same ones.
    """
    counts: defaultdict[Filler, float] = defaultdict(float)
    for schema, _, compound in usages:
        for position in compound.frames:
            frame = schema.frames[position]
            for slot, heads in frame.heads.items():
                if slot not in SUBJECT_SLOTS or _REALMS.get(frame.categories[slot]) != BEING:
                    for head, count in heads.items():
                        counts[slot, head] += count
    return counts


@cache
def markers_of(key: str) -> tuple[str, ...]:
    """A schema's reflexive marker and particles.

    >>> markers_of("np:obj np:subj prt:up"), markers_of("np:nom sie")
    (('prt:up',), ('sie',))
    """
    return tuple(filter(is_marker, slots_of(key)))


@cache
def complements_of(key: str) -> tuple[str, ...]:
    """The slots that can tell one meaning from another.

    >>> complements_of("np:acc np:dat np:nom prepnp:za:acc sie xp:adl")
    ('np:acc', 'prepnp:za:acc')
    """
    others = (*SUBJECT_SLOTS, *markers_of(key))
    return tuple(s for s in slots_of(key) if s not in others and not s.startswith(_FREE_SLOTS))


@cache
def predicate_of(key: str) -> str:
    """The slot that says something of the subject or the object, or else the empty string.

    >>> predicate_of("adjp np:obj np:subj"), predicate_of("np:obj np:subj")
    ('adjp', '')
    """
    return next((slot for slot in slots_of(key) if slot.startswith(_PREDICATES)), "")


@cache
def has_proposition(key: str) -> bool:
    """Whether a schema has a clause or a verb as a complement."""
    return any(slot.startswith((*CLAUSES, *_VERBAL)) for slot in slots_of(key))
