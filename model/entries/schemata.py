"""A schema with its frames, compound frames and examples."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from valgraph.model.counts import Count, commonest_first, tidy
from valgraph.model.entries.evidence import Sign
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    fixed_words,
    slots_of,
    typed,
)

_OPTIONAL_SHARE = 0.1  # a slot is optional if at least this share of its schema's uses lack it
_REFLEXIVE = frozenset(REFLEXIVE_SLOTS)


@cache
def _without(slot: str) -> str:
    return Sign("without", slot).key


class Span(NamedTuple):
    """The characters of an example that are the verb or fill a slot. `label` says which."""

    label: str
    start: int
    end: int


class Example(Struct, frozen=True):
    """A sentence that shows one use of a verb.

    `id` is the id of the use, and `meaning` the id of its meaning. `frame` is the index of its
    frame among its schema's frames. It is `pinned` if an author chose it. `fields` are what the
    corpus says of this sentence alone, such as its speaker.
    """

    text: str
    source: str
    sentence_id: str | None
    spans: tuple[Span, ...]
    frame: int | None
    pinned: bool = False
    id: str | None = None
    document: str | None = None
    meaning: str | None = None
    fields: dict[str, str] = {}


class Hit(Struct, frozen=True):
    """A use of a verb that was found by searching a file. `line` is the line that has the verb."""

    file: str
    line: int
    sentence_id: str | None
    verb: str
    schema: str
    text: str
    spans: tuple[Span, ...]


class Frame(Struct, frozen=True, gc=False):
    """Hajnicz's simple frame: one category for each slot that a noun fills.

    `heads` has each slot's commonest nouns in this frame with their counts. A noun that was seen
    only once is left out.
    """

    categories: dict[str, str]
    count: Count
    heads: dict[str, dict[str, Count]] = {}

    @property
    def key(self) -> str:
        """The categories joined by `|`, by which decisions name the frame."""
        return "|".join(self.categories.values())


class FrameLink(NamedTuple):
    """An edge of the spanning tree over a schema's frames, which are given by their indices."""

    source: int
    target: int
    distance: float


class CompoundFrame(Struct, frozen=True, gc=False):
    """Hajnicz's compound frame: a group of similar simple frames of one schema.

    `categories` has each slot's categories with their counts, the commonest first. `unknown` is
    listed only in a slot where nothing is known. `frames` are indices into the schema's frames.
    """

    categories: dict[str, dict[str, Count]]
    count: Count
    frames: tuple[int, ...]

    def with_unknown(self) -> dict[str, dict[str, Count]]:
        """Return the categories with `unknown` added, so that each slot's counts sum to `count`."""
        slots = {slot: dict(counts) for slot, counts in self.categories.items()}
        for counts in slots.values():
            if (rest := round(self.count - sum(counts.values()), 3)) > 0:
                counts[UNKNOWN] = tidy(rest)
        return slots


class SlotProfile(Struct, frozen=True, gc=False):
    """What is known of the nouns that fill one slot of a schema.

    `known` and `guessed` count the uses whose noun has a known and a guessed category. `strength`
    is Resnik's selectional preference strength, in bits: how choosy the slot is. `concepts` are the
    wordnet concepts that best cover its nouns.
    """

    known: Count
    guessed: Count
    strength: float
    concepts: tuple[str, ...]


class Schema(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A list of slots that a verb takes, with the filter's verdict and what filled the slots.

    Attributes:
        key: Its slots, sorted and joined by spaces. An idiom's schema has the fixed words too.
        count: For a kept schema, its uses, with those credited to it from dropped schemata. For a
            dropped one, how often it was seen.
        status: The filter's verdict (`kept` or `dropped`), or else what a person decided.
        score, reason: What the filter decided by, and its reason in words.
        target: For a dropped schema, the schema that most of its uses count for.
        in_dictionary: Whether the user's dictionary lists it, lists a fuller schema, or lacks it.
        opinion: The grade that a person gave it, on Walenty's scale.
        sources: Its count in each source.
        documents: How many documents have it.
        idiom: The key of the idiom that it belongs to.
        evidence: How many uses show each sign, by keys such as `aspect perf`, `passive`,
            `np:acc as gen`, `without np:dat` and `adjunct advp`.
        fillers: Each slot's head words with their counts, the most typical first.
        phrases: The words of an adverbial slot again, divided by the phrase that they were in,
            under keys such as `xp:adl as prepnp:na:acc`.
        log_dice: The logDice scores of each slot's `fillers`, in the same order.
        typical: How many of each slot's first `fillers` are real words seen more than once.
        profiles: What is known of the nouns in each slot.
        tree: The edges of the spanning tree over its `frames`.
    """

    key: str
    count: Count
    status: Literal["kept", "dropped", "accepted", "added", "rejected"]
    score: float
    reason: str = ""
    target: str | None = None
    in_dictionary: Literal["listed", "part", "absent"] | None = None
    opinion: str | None = None
    sources: dict[str, Count]
    documents: int = 0
    idiom: str | None = None
    evidence: dict[str, Count] = {}
    fillers: dict[str, dict[str, Count]] = {}
    phrases: dict[str, dict[str, Count]] = {}
    log_dice: dict[str, tuple[float, ...]] = {}
    typical: dict[str, int] = {}
    profiles: dict[str, SlotProfile] = {}
    frames: tuple[Frame, ...] = ()
    tree: tuple[FrameLink, ...] = ()
    compound_frames: tuple[CompoundFrame, ...] = ()
    examples: tuple[Example, ...] = ()

    @property
    def slots(self) -> tuple[str, ...]:
        """Every slot, sorted, without any fixed word."""
        return slots_of(self.key)

    @property
    def fixed(self) -> dict[str, str]:
        """The word of each slot that an idiom fixes."""
        return fixed_words(self.key)

    @property
    def typed_slots(self) -> tuple[str, ...]:
        """The slots that a noun fills, and to which frames therefore give a category."""
        return typed(self.slots)

    @property
    def slot_counts(self) -> dict[str, Count]:
        """How many of its uses have each slot."""
        return {
            slot: tidy(self.count - self.evidence.get(_without(slot), 0)) for slot in self.slots
        }

    @property
    def optional_slots(self) -> tuple[str, ...]:
        """The slots that a tenth of its uses lack, or more."""
        most = tidy((1 - _OPTIONAL_SHARE) * self.count)
        return tuple(slot for slot, count in self.slot_counts.items() if count <= most < self.count)

    @property
    def reflexive(self) -> bool:
        """Whether the verb has its reflexive marker here."""
        return not _REFLEXIVE.isdisjoint(slots_of(self.key))

    def typical_fillers(self, slot: str) -> list[str]:
        """Return a slot's fillers that are real words seen more than once, most typical first."""
        return list(self.fillers.get(slot, ()))[: self.typical.get(slot, 0)]

    def categories(self, uses: Mapping[str, Count] | None = None) -> dict[str, dict[str, Count]]:
        """Count the categories in each noun slot, the commonest first.

        By default all the schema's uses are counted. To count only some, give in `uses` how many
        there are of each frame, by the frame's key.
        """
        counts: dict[str, dict[str, Count]] = {}
        for frame in self.frames:
            if count := frame.count if uses is None else uses.get(frame.key, 0):
                for slot, name in frame.categories.items():
                    own = counts.setdefault(slot, {})
                    own[name] = own.get(name, 0) + count
        return {
            slot: commonest_first({name: tidy(count) for name, count in own.items()})
            for slot, own in counts.items()
        }

    def bare(self) -> "Schema":
        """Return the schema with only its verdict and counts, as a dropped schema is stored."""
        fields = self.__struct_fields__[: self.__struct_fields__.index("evidence")]
        return Schema(**{name: getattr(self, name) for name in fields})
