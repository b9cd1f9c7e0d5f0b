"""A verb's entry: its schemata, meanings and idioms, and its ties to other verbs."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

import msgspec
from msgspec import Struct

from valgraph.model.counts import Count, tidy
from valgraph.model.curation.article import Status
from valgraph.model.entries.meanings import Meaning, Usage, expressed, numbers
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.aspect import Aspect, PartnerKind
from valgraph.model.grammar.slots import (
    Citing,
    without_accents,
)


def blank(lang: str, lemma: str) -> "Entry":
    """What the corpus says of a verb that it lacks."""
    return Entry(lang, lemma, 0, (), ())


def uses_at(revision: str) -> float | None:
    """How many uses an entry had at a revision, or None if the text is no revision."""
    found = re.fullmatch(r"([0-9]+\.[0-9]+)@[0-9a-f]+", revision)
    return float(found[1]) if found else None


class Verb(Struct, frozen=True):
    """A verb that has an entry, and how many uses of it were seen."""

    lang: str
    lemma: str
    count: Count


class Idiom(Struct, frozen=True, kw_only=True):
    """A verb with fixed words, which has schemata of its own.

    `key` lasts from build to build, and has the fixed slots and the markers: `np:acc=udział`.
    `label` is its words, *brać udział*, and `citation` adds its usual complement: *w czymś*.
    `partner` is the same idiom's verb of the other aspect. A `candidate` or a `rejected` one has
    no schemata: its uses count for the plain verb.

    The slots `of_noun` hang on its noun and not on the verb: *stanąć w obronie kogoś*. If the noun
    nearly always has some adjective, `modified` is the label with one: *spojrzeć jakimś wzrokiem*.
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
    of_noun: tuple[str, ...] = ()
    modified: str | None = None


class IdiomMatch(Struct, frozen=True):
    """An idiom that a search has found."""

    lang: str
    verb: str
    label: str
    count: Count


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

    `count` is all its uses, and `marked_count` those with the reflexive marker.

    `schemata` are the plain verb's, and each of its `idioms` has its own. `idiom_candidates` came
    close to being idioms, or were rejected. `citing` has the words for its patterns.

    `meanings` are in the order of its article. In a draft the commonest come first and idioms last,
    and `cues` is the decision list that drafted them, as pairs of a cue and a meaning's id.
    `status` is its article's, and `signed` says who reviewed or suggested that, and when.

    Where decisions have edited an entry, its `draft` is what its uses alone give. That has the
    sentences which the article has `quoted`, by the ids that the article gives them.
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
    marked_count: Count = 0
    status: Status = "draft"
    signed: tuple[str, str] | None = None
    quoted: dict[str, Example] = {}

    @property
    def reviewed(self) -> bool:
        """Whether somebody has reviewed its article as it stands."""
        return self.status == "reviewed"

    @property
    def unsorted_by_schema(self) -> dict[str, Count]:
        """How many uses of each schema have no meaning, where any do."""
        left: dict[str, float] = {each.key: each.count for each in self.all_schemata}
        for key, share in (pair for each in self.meanings for pair in each.shares.items()):
            left[key] -= share.count
        return {key: tidy(count) for key, count in left.items() if tidy(count) > 0}

    @property
    def unsorted(self) -> Count:
        """How many uses count for a schema, but have no meaning."""
        return tidy(sum(self.unsorted_by_schema.values()))

    @property
    def numbers(self) -> dict[str, str]:
        """The printed number of each meaning, such as `2` or `2a`, by its id."""
        return numbers((each.id, each.parent) for each in self.meanings)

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
        numbered = self.numbers
        ways: list[Callable[[Meaning], bool]] = [
            lambda each: typed in (each.id, each.name),
            lambda each: typed in (numbered[each.id], each.label),
            lambda each: without_accents(typed) in (each.id, without_accents(each.label)),
        ]
        return next((each for fits in ways for each in self.meanings if fits(each)), None)

    def meaning_of_frames(self, key: str | None, frames: Iterable[str]) -> Meaning | None:
        """The meaning that the first of these frames of a schema expresses."""
        owners = {
            schema.frames[frame].key: meaning
            for schema in self.all_schemata
            for meaning in self.meanings
            for own, place in meaning.members
            if own == key == schema.key
            for frame in schema.compound_frames[place].frames
        }
        return next((owners[frame] for frame in frames if frame in owners), None)

    def is_reflexive(self, meaning: Meaning) -> bool:
        """Which headword a meaning goes under: as its article says, or else as most uses do."""
        return bool(meaning.reflexive if meaning.marked is None else meaning.marked)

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
            for place, owner in enumerate(expressed(schemata[key], sharing[key])):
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
        return not (self.count or self.schemata or self.idioms or self.meanings)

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

    def with_marker(self, marked: bool) -> "Entry":
        """The entry with only the headword that has the reflexive marker, or that lacks it."""
        entry = self.narrowed(lambda schema: schema.reflexive == marked)
        own = (each for each in entry.meanings if each.shares or each.marked == marked)
        return msgspec.structs.replace(entry, meanings=tuple(own))

    def of_idiom(self, key: str) -> "Entry":
        """The entry with only one of its idioms."""
        entry = self.narrowed(lambda schema: schema.idiom == key)
        # The label of an idiom's meaning may name variants too.
        alone = {"idiom": key, "label": next((each.citation for each in entry.idioms), "")}
        meanings = tuple(
            msgspec.structs.replace(each, **alone) if each.idiom and not each.curated else each
            for each in entry.meanings
            if each.shares or each.idiom == key
        )
        return msgspec.structs.replace(entry, meanings=meanings, idiom_candidates=())

    def __repr__(self) -> str:
        return f"<Entry {self.lang} {self.lemma!r}: {len(self.schemata)} schemata>"
