"""A meaning in an entry: a set of a verb's uses, and how they are divided among its schemata."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from msgspec import Struct

from valgraph.model.counts import Count
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, slots_of


class Share(Struct, frozen=True, omit_defaults=True, gc=False):
    """The uses of one schema that have a given meaning. `count` is their number.

    If they are not all the schema's uses, then `frames` counts them by the key of their frame,
    `slots` counts those that fill each slot, and `fillers` has each slot's typical words.
    """

    count: Count
    frames: dict[str, Count] = {}
    slots: dict[str, Count] = {}
    fillers: dict[str, tuple[str, ...]] = {}


class LexicalSet(Struct, frozen=True, gc=False):
    """A group of similar words that fill one slot, the commonest first.

    `uses` counts, by schema key, the uses that have one of these words in that slot.
    """

    slot: str
    words: tuple[str, ...]
    uses: dict[str, Count]


class Meaning(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A set of a verb's uses that have one meaning, with what the verb's article says of it.

    Attributes:
        label: Its title, which is its `name` if somebody gave it one.
        count: The number of its uses, the `loose` ones included.
        shares: Its uses in each schema, by the schema's key, the greatest share first.
        members: The compound frames in which it has more uses than any other meaning. Each is given
            by its schema's key and its index in that schema.
        idiom: The key of the idiom that it is, or of the commonest of that idiom's variants.
        sets: The lexical sets of its slots.
        curated: Whether an author has worked on it.
        roles: The semantic role of each slot.
        links: Its ids in other resources.
        assigned: How many of its uses a person put there.
        followed: How many of its uses were put there by spreading.
        loose: How many uses a person assigned to it although they count for no schema.
        parent: The id of the meaning of which it is a sub-meaning.
        marked: Whether its article puts it under the reflexive headword.
        labels: Notes on style or field.
        examples: The examples that the author chose or wrote.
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
    """Map each meaning's id to its printed number, given (id, parent's id) pairs in order.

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
    """The uses that a meaning has in one schema, summed up for display.

    `slot_counts` tells how many of them fill each slot. For each slot, `categories` has its
    categories with their counts, and `fillers` has its typical words. Pinned `examples` come first.
    """

    schema: Schema
    count: Count  # type: ignore[assignment]  # hides tuple.count
    slot_counts: dict[str, Count]
    categories: dict[str, dict[str, Count]]
    fillers: dict[str, list[str]]
    examples: tuple[Example, ...]

    @classmethod
    def whole(cls, schema: Schema) -> "Usage":
        """Sum up all the uses of a schema, whichever meanings they have."""
        typical = {slot: schema.typical_fillers(slot) for slot in schema.typical}
        return cls(
            schema, schema.count, schema.slot_counts, schema.categories(), typical, schema.examples
        )

    @classmethod
    def of(cls, meaning: Meaning, schema: Schema) -> "Usage":
        """Sum up the uses that a meaning has in one of its schemata."""
        share = meaning.shares[schema.key]
        examples = tuple(each for each in schema.examples if each.meaning == meaning.id)
        if share.count == schema.count:
            return cls.whole(schema)._replace(examples=examples)
        typical = {slot: list(words) for slot, words in share.fillers.items()}
        slots = {slot: share.slots.get(slot, 0) for slot in schema.slots}
        return cls(schema, share.count, slots, schema.categories(share.frames), typical, examples)


def owners_of_compounds(schema: Schema, shares: list[tuple[str, Share]]) -> list[str | None]:
    """Return, for each of a schema's compound frames, the id of the meaning with most uses there.

    `shares` pairs the id of each meaning with its share of this schema. A compound frame in which
    no use has a meaning gets None.
    """
    if shares[0][1].count == schema.count:
        return [shares[0][0]] * len(schema.compound_frames)
    result = []
    for compound in schema.compound_frames:
        keys = [schema.frames[place].key for place in compound.frames]
        count, owner = max((sum(each.frames.get(key, 0) for key in keys), n) for n, each in shares)
        result.append(owner if count else None)
    return result
