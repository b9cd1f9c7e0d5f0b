"""A meaning: a set of a verb's uses, and what it has of each schema."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from msgspec import Struct

from valgraph.model.counts import Count
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, slots_of


class Share(Struct, frozen=True, omit_defaults=True, gc=False):
    """How many uses of one schema have a meaning.

    Where that is not all of them, it also says how many are in each frame (by its key) and fill
    each slot, and which `fillers` are typical of them.
    """

    count: Count
    frames: dict[str, Count] = {}
    slots: dict[str, Count] = {}
    fillers: dict[str, tuple[str, ...]] = {}


class LexicalSet(Struct, frozen=True, gc=False):
    """Similar words of a slot, the commonest first, and how many `uses` of each schema have one."""

    slot: str
    words: tuple[str, ...]
    uses: dict[str, Count]


class Meaning(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A set of a verb's uses. Its `label` is its `name`, if somebody gave it one.

    `shares` are by schema, the greatest first. `count` also has the `loose` uses, which a person
    assigned although they count for no schema. `members` are the compound frames in which it has
    more uses than any other, each as its schema's key and its position there. `idiom` is the key
    of the idiom for which it was drafted, or of the commonest of its variants.

    The rest is its article's. It is `curated` if an author has worked on it, comes under the
    meaning `parent`, and is `marked` if its headword has the reflexive marker. `assigned` of its
    uses were put there by a person, and `followed` those. `roles` are by slot, and `links` are ids
    in other resources. `examples` are those that the author chose or wrote.
    """

    id: str
    label: str
    count: Count
    shares: dict[str, Share] = {}
    members: tuple[tuple[str, int], ...] = ()
    idiom: str | None = None
    sets: tuple[LexicalSet, ...] = ()
    curated: bool = False
    name: str | None = None
    definition: str | None = None
    roles: dict[str, str] = {}
    links: tuple[str, ...] = ()
    assigned: Count = 0
    followed: Count = 0
    loose: Count = 0
    parent: str | None = None
    marked: bool | None = None
    labels: tuple[str, ...] = ()
    patterns: tuple[ArticlePattern, ...] = ()
    examples: tuple[Example, ...] = ()

    @property
    def reflexive(self) -> bool | None:
        """Whether most of its uses have the reflexive marker, if it has any uses."""
        marked = (
            share.count * (-1 if set(slots_of(key)).isdisjoint(REFLEXIVE_SLOTS) else 1)
            for key, share in self.shares.items()
        )
        return sum(marked) > 0 if self.shares else None


def numbers(parents: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """The printed number of each meaning, given its id and that of its parent in their order.

    >>> numbers([("x", None), ("y", "x"), ("z", None)])
    {'x': '1', 'y': '1a', 'z': '2'}
    """
    found: dict[str, str] = {}
    number = letter = 0
    for id, parent in parents:
        number, letter = (number, letter + 1) if parent in found else (number + 1, 0)
        found[id] = f"{number}{ascii_lowercase[letter - 1] if letter else ''}"
    return found


class Usage(NamedTuple):
    """A meaning's uses in one schema, and what they show. Pinned examples come first."""

    schema: Schema
    count: Count  # type: ignore[assignment]  # hides tuple.count
    slot_counts: dict[str, Count]
    categories: dict[str, dict[str, Count]]
    fillers: dict[str, list[str]]
    examples: tuple[Example, ...]

    @classmethod
    def whole(cls, schema: Schema) -> "Usage":
        """All the uses of a schema, whichever meanings they have."""
        typical = {slot: schema.typical_fillers(slot) for slot in schema.typical}
        return cls(
            schema, schema.count, schema.slot_counts, schema.categories(), typical, schema.examples
        )

    @classmethod
    def of(cls, meaning: Meaning, schema: Schema) -> "Usage":
        """What a meaning has of one of its schemata."""
        share = meaning.shares[schema.key]
        examples = tuple(each for each in schema.examples if each.meaning == meaning.id)
        if share.count == schema.count:
            return cls.whole(schema)._replace(examples=examples)
        typical = {slot: list(words) for slot, words in share.fillers.items()}
        slots = {slot: share.slots.get(slot, 0) for slot in schema.slots}
        return cls(schema, share.count, slots, schema.categories(share.frames), typical, examples)


def expressed(schema: Schema, shares: list[tuple[str, Share]]) -> list[str | None]:
    """For each compound frame, the id of the meaning that most of its uses have, if any has one."""
    if shares[0][1].count == schema.count:
        return [shares[0][0]] * len(schema.compound_frames)
    result = []
    for compound in schema.compound_frames:
        keys = [schema.frames[place].key for place in compound.frames]
        count, owner = max((sum(each.frames.get(key, 0) for key in keys), n) for n, each in shares)
        result.append(owner if count else None)
    return result
