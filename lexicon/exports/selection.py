"""What of the lexicon goes into an export."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from valgraph.model.curation.decisions import BAD
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Schema
from valgraph.model.errors import NotFoundError
from valgraph.model.grammar.categories import CategoryLink
from valgraph.model.grammar.slots import parse_headword, without_accents
from valgraph.model.loading.stored import Source
from valgraph.model.search.lines import Metadata
from valgraph.model.search.suggestions import no_source

# A language and a lemma.
VerbKey = tuple[str, str]

_Quoting = TypeVar("_Quoting", Schema, Meaning)
_NAME_LENGTH = 40
_METHOD = (
    "Drafted from a parsed corpus by valgraph, by the methods of Elżbieta Hajnicz and Adam "
    "Przepiórkowski. Nouns are sorted into the categories of Princeton's WordNet; for Polish, "
    "valgraph does so with plWordNet and Wiktionary, and takes verbs' forms from the SGJP."
)


@lru_cache(16_384)
def lasting_name(lang: str, lemma: str) -> str:
    """A name that any file system, address and XML id can hold, the same in every export.

    >>> lasting_name("pl", "bać")[:7], lasting_name("pl", "bać") == lasting_name("pl", "bac")
    ('pl-bac-', False)
    """
    words = re.findall("[a-z0-9]+", without_accents(f"{lang} {lemma}"))
    digest = hashlib.sha256(f"{lang}:{lemma}".encode()).hexdigest()[:10]
    return f"{'-'.join(words)[:_NAME_LENGTH]}-{digest}"


def vouched_for(entry: Entry) -> set[str]:
    """The keys of the schemata that somebody accepted or added, by themselves or with an idiom."""
    idioms = {each.key for each in entry.idioms if each.status != "kept"}
    return {
        each.key for each in entry.all_schemata if each.status != "kept" or each.idiom in idioms
    }


class Selection(NamedTuple):
    """Which schemata and sentences of an entry are wanted.

    Verbs in `reflexive` keep only their schemata with the reflexive marker. Sentences from the
    sources in `withheld` are left out, and with `reviewed` all that no author has chosen.
    """

    accepted: bool = False
    reflexive: Collection[VerbKey] = ()
    withheld: Collection[str] = ()
    reviewed: bool = False

    def applied(self, entry: Entry) -> Entry:
        """The wanted part. It has no draft, which would bring the rest back."""
        only_reflexive = (entry.lang, entry.lemma) in self.reflexive
        if only_reflexive:
            entry = entry.with_marker(True)
        if self.accepted:
            vouched = vouched_for(entry)
            entry = entry.narrowed(lambda schema: schema.key in vouched and schema.opinion != BAD)
        keys = {schema.key for schema in entry.schemata}
        return replace(
            entry.with_schemata(map(self._without_sentences, entry.all_schemata)),
            dropped=tuple(map(self._without_sentences, entry.dropped)),
            meanings=tuple(map(self._without_sentences, entry.meanings)),
            alternations=tuple(
                each for each in entry.alternations if {each.first, each.second} <= keys
            ),
            draft=None,
        )

    def _without_sentences(self, part: _Quoting) -> _Quoting:
        if not ((self.withheld or self.reviewed) and part.examples):
            return part
        free = (each for each in part.examples if each.source not in self.withheld)
        chosen = (each for each in free if each.pinned or not (self.reviewed and each.source))
        return replace(part, examples=tuple(chosen))


class Imprint(NamedTuple):
    """What a published dictionary says of itself."""

    title: str = "Valence dictionary"
    credits: str = ""
    licence: str = ""

    @property
    def all_credits(self) -> list[str]:
        """The makers' own, and those for the method and its data."""
        return list(filter(None, (self.credits, _METHOD)))

    @property
    def terms(self) -> str:
        """The licence, or that there is none."""
        return self.licence or "No licence is stated."


class Export(NamedTuple):
    """What a format is given. `whole_entries` are those of `verbs`, and can be read once.

    `documents` gives the metadata of a language's documents, and `rules` has the user's own.
    """

    verbs: Sequence[VerbKey]
    whole_entries: Iterable[Entry]
    selection: Selection = Selection()
    sources: Sequence[Source] = ()
    category_graphs: Mapping[str, Sequence[CategoryLink]] = {}
    documents: Callable[[str], Metadata] = lambda lang: {}
    rules: Mapping[str, str | None] = {}
    imprint: Imprint = Imprint()

    @property
    def langs(self) -> list[str]:
        """The languages of the verbs."""
        return sorted({lang for lang, _ in self.verbs})

    def entries(self) -> Iterator[Entry]:
        """The entries as they are to be written."""
        return map(self.selection.applied, self.whole_entries)


def listed(names: Iterable[str]) -> list[str]:
    """The names as a list. A lone string is one name."""
    return [names] if isinstance(names, str) else list(names)


def named_verbs(names: Iterable[str], find: Callable[[str], Entry]) -> dict[VerbKey, bool]:
    """The verbs asked for, in order. True marks those asked for only in their reflexive form."""
    verbs: dict[VerbKey, bool] = {}
    for name in listed(names):
        entry = find(name)
        key = entry.lang, entry.lemma
        verbs[key] = verbs.get(key, True) and parse_headword(name)[1]
    return dict(sorted(verbs.items()))


def named_sources(names: Iterable[str], sources: Iterable[Source]) -> set[str]:
    """The names, which must all be those of sources: a slip here would publish sentences."""
    wanted = {unicodedata.normalize("NFC", name) for name in listed(names)}
    known = {source.name for source in sources}
    if unknown := sorted(wanted - known):
        raise no_source(unknown[0], known)
    return wanted


def accepted_verbs(entries: Iterable[Entry], selection: Selection) -> list[VerbKey]:
    """The verbs of which the selection leaves a schema."""
    verbs = [(each.lang, each.lemma) for each in entries if selection.applied(each).all_schemata]
    if not verbs:
        raise NotFoundError(
            "there is no accepted schema to export; accept some with `valgraph curate accept`"
        )
    return verbs
