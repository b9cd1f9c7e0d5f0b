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
from valgraph.model.entries.meanings import Meaning, Usage, numbers, owners_of_compounds
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.aspect import Aspect, PartnerKind
from valgraph.model.grammar.slots import (
    Citing,
    without_accents,
)


def blank(lang: str, lemma: str) -> "Entry":
    """Return an empty entry, for a verb that the corpus does not have."""
    return Entry(lang, lemma, 0, (), ())


def uses_at(revision: str) -> float | None:
    """Read the number of uses out of an `Entry.revision`. Return None for any other text."""
    found = re.fullmatch(r"([0-9]+\.[0-9]+)@[0-9a-f]+", revision)
    return float(found[1]) if found else None


class Verb(Struct, frozen=True):
    """A verb that has an entry, and how many uses of it were seen."""

    lang: str
    lemma: str
    count: Count


class Idiom(Struct, frozen=True, kw_only=True):
    """A verb with fixed words, which has schemata of its own.

    Attributes:
        key: Its fixed slots and markers, such as `np:acc=udział`. No build changes it.
        label: Its words, such as *brać udział*.
        citation: The label with its usual complement: *brać udział w czymś*.
        status: `kept` if a build found it, `candidate` if it came close, or else what a person
            decided. A `candidate` or `rejected` idiom has no schemata, and its uses count for the
            plain verb.
        score, reason: How likely it is to be an idiom, and the plainest sign of that in words.
        partner: The verb of the other aspect that has the same idiom.
        of_noun: The slots that depend on its noun and not on the verb, as in
            *stanąć w obronie kogoś*.
        modified: If the noun nearly always has an adjective, the label with a word that stands for
            one: *spojrzeć jakimś wzrokiem*.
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
    """Two schemata that put the same participant in different slots.

    In *they broke the glass* and *the glass broke*, what fills `first_slot` of the schema `first`
    fills `second_slot` of the schema `second`. `kind` names the change, as in `np:obj → np:subj`.
    `score` is the strength of the evidence, and `fillers` are nouns that show it.
    """

    first: str
    second: str
    first_slot: str
    second_slot: str
    kind: str
    score: float
    fillers: tuple[str, ...]


class Entry(Struct, frozen=True):
    """All that the lexicon says of a verb. Its schemata, frames and idioms come commonest first.

    Attributes:
        count: The number of all its uses.
        schemata: The kept schemata of the plain verb. Each of the `idioms` has its own.
        dropped: The schemata that the filter dropped or a person rejected.
        meanings: Its meanings, in the order of its article. In a draft the commonest come first,
            and idioms last.
        similar: The nearest verbs, each with its similarity.
        documents: How many documents have the verb.
        draft: If decisions have changed the entry, the entry that its uses alone give.
        partners: Its aspect partners and spelling variants, each with its kind.
        idiom_candidates: Expressions that came close to being idioms, or were rejected.
        citing: The words with which its patterns are worded.
        cues: The decision list that drafted its meanings, as pairs of a cue and a meaning's id.
        marked_count: The number of its uses that have the reflexive marker.
        status: The status of its article.
        signed: Who reviewed or suggested the article, and when.
        quoted: In a `draft`, the sentences that the article has as examples, by the ids that the
            article gives them.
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
        """The number of uses without a meaning, by schema key, for the schemata that have any."""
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
        """A map from the key of each idiom's schema to the label of that idiom."""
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
        """Find the idiom with this key, label or citation, ignoring letter case and accents.

        If `candidates` is true, `idiom_candidates` are searched too.
        """
        typed = " ".join(text.split())
        every = (*self.idioms, *(self.idiom_candidates if candidates else ()))
        for plain in (str.lower, without_accents):
            for each in every:
                if plain(typed) in map(plain, (each.key, each.label, each.citation)):
                    return each
        return None

    def with_schemata(self, schemata: Iterable[Schema]) -> "Entry":
        """Return the entry with these schemata in place of `all_schemata`.

        Each goes to the plain verb or to its idiom. An idiom that is left with none is removed.
        """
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
        """Find the meaning with this id, name, printed number or label.

        Letter case and accents are ignored only if nothing matches exactly.
        """
        typed = " ".join(text.split())
        numbered = self.numbers
        tests: list[Callable[[Meaning], bool]] = [
            lambda each: typed in (each.id, each.name),
            lambda each: typed in (numbered[each.id], each.label),
            lambda each: without_accents(typed) in (each.id, without_accents(each.label)),
        ]
        return next((each for fits in tests for each in self.meanings if fits(each)), None)

    def meaning_of_frames(self, key: str | None, frames: Iterable[str]) -> Meaning | None:
        """Find the meaning that owns the compound frame in which one of these `frames` lies.

        `frames` are keys of frames of the schema `key`. The first that has such a meaning decides.
        """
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
        """Tell whether a meaning has the reflexive headword, as its article or most uses say."""
        return bool(meaning.reflexive if meaning.marked is None else meaning.marked)

    def usages(self, meaning: Meaning) -> list[Usage]:
        """Return a meaning's uses in each of its schemata, the commonest schema first."""
        schemata = {each.key: each for each in self.all_schemata if each.key in meaning.shares}
        return [Usage.of(meaning, schemata[key]) for key in meaning.shares]

    def with_meanings(self, meanings: Iterable[Meaning]) -> "Entry":
        """Return the entry with these meanings, each cut down to the schemata that the entry has.

        Each meaning's `count` and `members` are worked out again. A meaning that loses all its
        schemata is removed, but one that had none stays.
        """
        schemata = {schema.key: schema for schema in self.all_schemata}
        given, sharing = list(meanings), defaultdict(list)
        for meaning in given:
            for key, share in meaning.shares.items():
                sharing[key].append((meaning.id, share))
        members: defaultdict[str | None, list[tuple[str, int]]] = defaultdict(list)
        for key in sorted(sharing.keys() & schemata.keys()):
            for place, owner in enumerate(owners_of_compounds(schemata[key], sharing[key])):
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
        """Return the entry with only the wanted schemata, and their meanings and alternations."""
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
        """Return the entry with only its reflexive headword if `marked`, or else only the other."""
        entry = self.narrowed(lambda schema: schema.reflexive == marked)
        own = (each for each in entry.meanings if each.shares or each.marked == marked)
        return msgspec.structs.replace(entry, meanings=tuple(own))

    def of_idiom(self, key: str) -> "Entry":
        """Return the entry with only the idiom that has this key, and that idiom's meanings."""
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
