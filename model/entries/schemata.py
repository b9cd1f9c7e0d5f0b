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

_OPTIONAL_SHARE = 0.1


@cache
def _without(slot: str) -> str:
    return Sign("without", slot).key


class Span(NamedTuple):
    """The characters of an example that are the verb, or that fill a slot."""

    label: str
    start: int
    end: int


class Example(Struct, frozen=True):
    """A corpus sentence. `frame` is a position among its schema's frames, and `id` is its use's.

    `meaning` is the id of the meaning that its use has. `fields` are what the corpus says of this
    sentence alone, such as its speaker.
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
    """One use of a verb in a file. `line` is the verb's."""

    file: str
    line: int
    sentence_id: str | None
    verb: str
    schema: str
    text: str
    spans: tuple[Span, ...]


class Frame(Struct, frozen=True, gc=False):
    """One category for each typed slot: Hajnicz's simple frame.

    `heads` has a slot's commonest nouns in this frame, of those that were seen more than once.
    """

    categories: dict[str, str]
    count: Count
    heads: dict[str, dict[str, Count]] = {}

    @property
    def key(self) -> str:
        """The categories joined by `|`, by which decisions name the frame."""
        return "|".join(self.categories.values())


class FrameLink(NamedTuple):
    """An edge of a schema's spanning tree, between two positions among its frames."""

    source: int
    target: int
    distance: float


class CompoundFrame(Struct, frozen=True, gc=False):
    """Similar frames: for each slot its categories with their counts, commonest first.

    `unknown` is listed only in a slot where nothing is known. `frames` are positions among the
    schema's frames.
    """

    categories: dict[str, dict[str, Count]]
    count: Count
    frames: tuple[int, ...]

    def with_unknown(self) -> dict[str, dict[str, Count]]:
        """The categories, with `unknown` for the other uses, so that each slot adds up."""
        slots = {slot: dict(counts) for slot, counts in self.categories.items()}
        for counts in slots.values():
            if (rest := round(self.count - sum(counts.values()), 3)) > 0:
                counts[UNKNOWN] = tidy(rest)
        return slots


class SlotProfile(Struct, frozen=True, gc=False):
    """How many of a typed slot's uses have a known and a guessed category, and how choosy it is.

    `strength` is Resnik's, in bits. `concepts` are the wordnet's that best cover its fillers.
    """

    known: Count
    guessed: Count
    strength: float
    concepts: tuple[str, ...]


class Schema(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A list of slots that a verb takes, with the filter's verdict and what filled them.

    A kept schema's `count` includes the uses credited to it from dropped ones. A dropped schema's
    is how often it was seen, and `target` is where most of those uses went. `evidence` counts by
    labels such as `aspect perf`, `passive`, `np:acc as gen`, `without np:dat` and `adjunct advp`.
    `fillers` has each slot's heads, the most typical first, and `log_dice` their scores.
    `phrases` has an adverbial's words again by form, such as `xp:adl as prepnp:na:acc`.
    `typical` says how many of a slot's first fillers are words that were seen more than once.
    `in_dictionary` compares it with the user's own, and `documents` is how many documents have it.
    `idiom` is the key of the idiom that it belongs to, whose fixed words its own key has.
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
        """The slots that frames give a category."""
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
        return any(slot in REFLEXIVE_SLOTS for slot in self.slots)

    def typical_fillers(self, slot: str) -> list[str]:
        """The fillers that are fit to show, the most typical first."""
        return list(self.fillers.get(slot, ()))[: self.typical.get(slot, 0)]

    def categories(self, uses: Mapping[str, Count] | None = None) -> dict[str, dict[str, Count]]:
        """Each typed slot's categories, commonest first: of all its uses, or of so many a frame."""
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
        """Only the verdict and the counts, which is all that is stored of a dropped schema."""
        fields = self.__struct_fields__[: self.__struct_fields__.index("evidence")]
        return Schema(**{name: getattr(self, name) for name in fields})
