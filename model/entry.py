"""A verb's entry: its schemata, their frames, and the compound frames that group those."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from valgraph.model.aspect import Aspect, PartnerKind
from valgraph.model.categories import UNKNOWN
from valgraph.model.evidence import Sign
from valgraph.model.slots import (
    REFLEXIVE_SLOTS,
    Citing,
    fixed_words,
    slots_of,
    typed,
    without_accents,
)

Count = int | float
_OPTIONAL_SHARE = 0.1


def tidy(count: float) -> Count:
    """A count as it is stored and shown: to a millionth, and whole where it can be.

    >>> tidy(3.0), tidy(0.1 + 0.2)
    (3, 0.3)
    """
    if not count % 1:  # nearly always, and rounding is slow
        return int(count)
    rounded = round(count, 6)
    return int(rounded) if rounded % 1 == 0 else rounded


def figure(count: float) -> str:
    """A count for people.

    >>> figure(12345), figure(2.5)
    ('12,345', '2.5')
    """
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def commonest_first(counts: Mapping[str, Count]) -> dict[str, Count]:
    """Counts in the order that entries keep them: the greatest first, and then by name."""
    if len(counts) < 2:
        return dict(counts)
    return dict(sorted(sorted(counts.items()), key=itemgetter(1), reverse=True))


def uses_at(revision: str) -> float | None:
    """How many uses an entry had at a revision, or None if the text is no revision."""
    found = re.fullmatch(r"([0-9]+\.[0-9]+)@[0-9a-f]+", revision)
    return float(found[1]) if found else None


class Verb(Struct, frozen=True):
    """A verb that has an entry, and how many uses of it were seen."""

    lang: str
    lemma: str
    count: Count


class Span(NamedTuple):
    """The characters of an example that are the verb, or that fill a slot."""

    label: str
    start: int
    end: int


class Example(Struct, frozen=True):
    """A corpus sentence. `frame` is a position among its schema's frames, and `id` is its use's.

    `meaning` is the id of the meaning that its use has.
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
            slot: tidy(self.count - self.evidence.get(Sign("without", slot).key, 0))
            for slot in self.slots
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


class Idiom(Struct, frozen=True, kw_only=True):
    """A verb with fixed words, which has schemata of its own.

    `key` lasts from build to build, and has the fixed slots and the markers: `np:acc=udział`.
    `label` is its words, *brać udział*, and `citation` adds its usual complement: *w czymś*.
    `partner` is the same idiom's verb of the other aspect. A `candidate` or a `rejected` one has
    no schemata: its uses count for the plain verb.
    """

    key: str
    label: str
    citation: str
    count: Count
    status: Literal["kept", "accepted", "added", "candidate", "rejected"]
    score: float
    reason: str
    partner: str | None = None
    schemata: tuple[Schema, ...] = ()


class IdiomMatch(Struct, frozen=True):
    """An idiom that a search has found."""

    lang: str
    verb: str
    label: str
    count: Count


class Share(Struct, frozen=True, omit_defaults=True, gc=False):
    """How many uses of one schema have a meaning.

    Where that is not all of them, it also says how many are in each frame (by its key) and fill
    each slot, and which `fillers` are typical of them.
    """

    count: Count
    frames: dict[str, Count] = {}
    slots: dict[str, Count] = {}
    fillers: dict[str, tuple[str, ...]] = {}


class Meaning(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A set of a verb's uses. Its `label` is its `name`, if somebody gave it one.

    `shares` are by schema, the greatest first. `count` also has the `loose` uses, which a person
    assigned although they count for no schema. `members` are the compound frames in which it has
    more uses than any other, each as its schema's key and its position there. `idiom` is the key
    of the idiom for which it was drafted.

    A meaning is `curated` once a decision names it. `assigned` of its uses were then put there by
    a person, and `followed` those, of which the `unsure` are likelier wrong than right. `roles`
    are by slot, and `links` are ids in other resources.
    """

    id: str
    label: str
    count: Count
    shares: dict[str, Share] = {}
    members: tuple[tuple[str, int], ...] = ()
    idiom: str | None = None
    curated: bool = False
    name: str | None = None
    definition: str | None = None
    roles: dict[str, str] = {}
    links: tuple[str, ...] = ()
    assigned: Count = 0
    followed: Count = 0
    unsure: Count = 0
    loose: Count = 0


class Usage(NamedTuple):
    """A meaning's uses in one schema, and what they show. Pinned examples come first."""

    schema: Schema
    count: Count  # type: ignore[assignment]  # hides tuple.count
    slot_counts: dict[str, Count]
    categories: dict[str, dict[str, Count]]
    fillers: dict[str, list[str]]
    examples: tuple[Example, ...]

    @classmethod
    def of(cls, meaning: Meaning, schema: Schema) -> "Usage":
        """What a meaning has of one of its schemata."""
        share = meaning.shares[schema.key]
        examples = tuple(each for each in schema.examples if each.meaning == meaning.id)
        if share.count == schema.count:
            typical = {slot: schema.typical_fillers(slot) for slot in schema.typical}
            slots, categories = schema.slot_counts, schema.categories()
        else:
            typical = {slot: list(words) for slot, words in share.fillers.items()}
            slots = {slot: share.slots.get(slot, 0) for slot in schema.slots}
            categories = schema.categories(share.frames)
        return cls(schema, share.count, slots, categories, typical, examples)


class Alternation(Struct, frozen=True):
    """Two schemata between which `fillers` move, from the first's slot to the second's."""

    first: str
    second: str
    first_slot: str
    second_slot: str
    kind: str
    score: float
    fillers: tuple[str, ...]


class Entry(Struct, frozen=True):
    """All that the lexicon says of a verb. Everything in it comes commonest first.

    `schemata` are the plain verb's, and each of its `idioms` has its own. `idiom_candidates` came
    close to being idioms, or were rejected. `citing` has the words for its patterns.

    `meanings` are in the order that a person gave; then come the others, and idioms last. `cues`
    is the decision list that drafted them, as pairs of a cue and a meaning's id.

    Where decisions have edited an entry, its `draft` is what its uses alone give. It is `reviewed`
    once somebody has decided more about it than a comment.
    """

    lang: str
    lemma: str
    count: Count
    schemata: tuple[Schema, ...]
    dropped: tuple[Schema, ...]
    meanings: tuple[Meaning, ...] = ()
    alternations: tuple[Alternation, ...] = ()
    similar: dict[str, float] = {}
    comments: tuple[str, ...] = ()
    documents: int = 0
    draft: "Entry | None" = None
    aspect: Aspect | None = None
    partners: dict[str, PartnerKind] = {}
    idioms: tuple[Idiom, ...] = ()
    idiom_candidates: tuple[Idiom, ...] = ()
    citing: Citing = Citing()
    cues: tuple[tuple[str, str], ...] = ()
    reviewed: bool = False

    @property
    def all_schemata(self) -> tuple[Schema, ...]:
        """The plain verb's schemata, and then those of its idioms."""
        return (*self.schemata, *(schema for each in self.idioms for schema in each.schemata))

    @property
    def idiom_labels(self) -> dict[str, str]:
        """For the key of each schema of an idiom, that idiom's label."""
        return {schema.key: each.label for each in self.idioms for schema in each.schemata}

    @property
    def idiom_meanings(self) -> dict[str, Meaning]:
        """For the key of each idiom, the meaning that most of its uses have."""
        idioms = {schema.key: each.key for each in self.idioms for schema in each.schemata}
        counts: defaultdict[tuple[str, int], float] = defaultdict(float)
        for place, meaning in enumerate(self.meanings):
            for key in filter(idioms.__contains__, meaning.shares):
                counts[idioms[key], place] += meaning.shares[key].count
        return {key: self.meanings[place] for key, place in sorted(counts, key=counts.__getitem__)}

    def idiom_named(self, text: str, candidates: bool = False) -> Idiom | None:
        """The idiom, or perhaps the candidate, with this key, label or citation, accents aside."""
        typed = " ".join(text.split())
        every = (*self.idioms, *(self.idiom_candidates if candidates else ()))
        for plain in (str.lower, without_accents):
            for each in every:
                if plain(typed) in map(plain, (each.key, each.label, each.citation)):
                    return each
        return None

    def with_schemata(self, schemata: Iterable[Schema]) -> "Entry":
        """The entry with these in place of `all_schemata`. An idiom that has none is left out."""
        owned: dict[str | None, tuple[Schema, ...]] = {}
        for schema in schemata:
            owned[schema.idiom] = (*owned.get(schema.idiom, ()), schema)
        idioms = (
            msgspec.structs.replace(each, schemata=own, count=tidy(sum(s.count for s in own)))
            for each in self.idioms
            if (own := owned.get(each.key))
        )
        ordered = tuple(sorted(idioms, key=lambda each: (-each.count, each.key)))
        return msgspec.structs.replace(self, schemata=owned.get(None, ()), idioms=ordered)

    def meaning_named(self, text: str) -> Meaning | None:
        """The meaning that has this id, name, number from 1, or label; case and accents aside."""
        typed = " ".join(text.split())
        ways: list[Callable[[int, Meaning], bool]] = [
            lambda _, each: typed in (each.id, each.name),
            lambda number, each: typed in (str(number), each.label),
            lambda _, each: without_accents(typed) in (each.id, without_accents(each.label)),
        ]
        numbered = list(enumerate(self.meanings, 1))
        return next((each for fits in ways for n, each in numbered if fits(n, each)), None)

    def usages(self, meaning: Meaning) -> list[Usage]:
        """A meaning's uses by schema, the commonest first."""
        schemata = {each.key: each for each in self.all_schemata if each.key in meaning.shares}
        return [Usage.of(meaning, schemata[key]) for key in meaning.shares]

    def with_meanings(self, meanings: Iterable[Meaning]) -> "Entry":
        """The entry with these meanings, as far as they are in its schemata.

        Each gets its count and its members. One that is left with no use goes, unless it had none.
        """
        schemata = {schema.key: schema for schema in self.all_schemata}
        given, sharing = list(meanings), defaultdict(list)
        for meaning in given:
            for key, share in meaning.shares.items():
                sharing[key].append((meaning.id, share))
        members: defaultdict[str | None, list[tuple[str, int]]] = defaultdict(list)
        for key in sorted(sharing.keys() & schemata.keys()):
            for place, owner in enumerate(_expressed(schemata[key], sharing[key])):
                members[owner].append((key, place))
        result = []
        for meaning in given:
            shares = {key: share for key, share in meaning.shares.items() if key in schemata}
            if shares or not meaning.shares:
                count = tidy(meaning.loose + sum(share.count for share in shares.values()))
                own = {"shares": shares, "count": count, "members": tuple(members[meaning.id])}
                result.append(msgspec.structs.replace(meaning, **own))
        return msgspec.structs.replace(self, meanings=tuple(result))

    @property
    def is_blank(self) -> bool:
        """Whether neither the corpus nor a decision gives the verb anything."""
        return not (self.count or self.schemata or self.idioms)

    @property
    def revision(self) -> str:
        """An opaque name for the entry as it stands, which a decision about it can carry."""
        return f"{self.count:f}@{hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:32]}"

    def narrowed(self, is_wanted: Callable[[Schema], bool]) -> "Entry":
        """The entry with only some of its schemata, and what concerns those."""
        schemata = tuple(filter(is_wanted, self.all_schemata))
        keys = {schema.key for schema in schemata}
        return msgspec.structs.replace(
            self.with_schemata(schemata).with_meanings(self.meanings),
            dropped=tuple(filter(is_wanted, self.dropped)),
            alternations=tuple(
                each for each in self.alternations if keys & {each.first, each.second}
            ),
        )

    def of_idiom(self, key: str) -> "Entry":
        """The entry with only one of its idioms."""
        entry = self.narrowed(lambda schema: schema.idiom == key)
        meanings = tuple(each for each in entry.meanings if each.shares)
        return msgspec.structs.replace(entry, meanings=meanings, idiom_candidates=())

    def __repr__(self) -> str:
        return f"<Entry {self.lang} {self.lemma!r}: {len(self.schemata)} schemata>"


def _expressed(schema: Schema, shares: list[tuple[str, Share]]) -> list[str | None]:
    """For each compound frame, the id of the meaning that most of its uses have, if any has one."""
    if shares[0][1].count == schema.count:
        return [shares[0][0]] * len(schema.compound_frames)
    result = []
    for compound in schema.compound_frames:
        keys = [schema.frames[place].key for place in compound.frames]
        count, owner = max((sum(each.frames.get(key, 0) for key in keys), n) for n, each in shares)
        result.append(owner if count else None)
    return result
