"""The choice of which verbs, schemata and sentences go into an export."""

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

# A part of an entry that has examples.
_Quoting = TypeVar("_Quoting", Schema, Meaning)
# The most characters in the readable part of a `lasting_name`.
_NAME_LENGTH = 40
# The credits for the method and its data, which the site and the TEI export always carry.
_METHOD = (
    "Drafted from a parsed corpus by valgraph, by the methods of Elżbieta Hajnicz and Adam "
    "Przepiórkowski. Nouns are sorted into the categories of Princeton's WordNet; for Polish, "
    "valgraph does so with plWordNet and Wiktionary, and takes verbs' forms from the SGJP."
)


@lru_cache(16_384)
def lasting_name(lang: str, lemma: str) -> str:
    """Return a name for a verb that is safe as a file name, in an address and as an XML id.

    It is the same in every export. A hash at its end tells apart lemmas that differ only in
    accents.

    >>> lasting_name("pl", "bać")[:7], lasting_name("pl", "bać") == lasting_name("pl", "bac")
    ('pl-bac-', False)
    """
    words = re.findall("[a-z0-9]+", without_accents(f"{lang} {lemma}"))
    digest = hashlib.sha256(f"{lang}:{lemma}".encode()).hexdigest()[:10]
    return f"{'-'.join(words)[:_NAME_LENGTH]}-{digest}"


def vouched_for(entry: Entry) -> set[str]:
    """Return the keys of the schemata that a person accepted or added, singly or with an idiom."""
    idioms = {each.key for each in entry.idioms if each.status != "kept"}
    return {
        each.key for each in entry.all_schemata if each.status != "kept" or each.idiom in idioms
    }


class Selection(NamedTuple):
    """Which schemata and sentences of an entry are exported.

    Attributes:
        accepted: Whether to keep only the schemata that a person accepted or added, without those
            graded `zły`.
        reflexive: The verbs that keep only their schemata with the reflexive marker.
        withheld: The names of the sources whose sentences are left out.
        reviewed: Whether to keep only the examples that an author chose or wrote.
    """

    accepted: bool = False
    reflexive: Collection[VerbKey] = ()
    withheld: Collection[str] = ()
    reviewed: bool = False

    def applied(self, entry: Entry) -> Entry:
        """Return the selected part of an entry. Its `draft` is removed, as that holds the rest."""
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
    """The title, credits and licence that a published dictionary states."""

    title: str = "Valence dictionary"
    credits: str = ""
    licence: str = ""

    @property
    def all_credits(self) -> list[str]:
        """The credits that the user gave, if any, and then those for the method and its data."""
        return list(filter(None, (self.credits, _METHOD)))

    @property
    def terms(self) -> str:
        """The licence, or a sentence saying that none is stated."""
        return self.licence or "No licence is stated."


class Export(NamedTuple):
    """Everything that the writer of a format needs.

    Attributes:
        verbs: The verbs to export, in order.
        whole_entries: Their entries, before `selection` is applied. They can be read only once.
        selection: Which parts of each entry are exported.
        sources: The lexicon's sources, of all languages.
        category_graphs: The edges of each language's category graph.
        documents: A function from a language to the metadata of its documents.
        rules: The user's own rules for each language, if there are any.
        imprint: The title, credits and licence.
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
        """The languages of the exported verbs, sorted."""
        return sorted({lang for lang, _ in self.verbs})

    def entries(self) -> Iterator[Entry]:
        """Yield the entries with the selection applied. This can be done only once."""
        return map(self.selection.applied, self.whole_entries)


def listed(names: Iterable[str]) -> list[str]:
    """Return the names as a list. A single string counts as one name."""
    return [names] if isinstance(names, str) else list(names)


def named_verbs(names: Iterable[str], find: Callable[[str], Entry]) -> dict[VerbKey, bool]:
    """Look up the verbs that a user named, and return them sorted, each with a flag.

    The flag is true if the verb was named only with its reflexive marker, as in `uczyć się`. `find`
    returns the entry for a name.
    """
    verbs: dict[VerbKey, bool] = {}
    for name in listed(names):
        entry = find(name)
        key = entry.lang, entry.lemma
        verbs[key] = verbs.get(key, True) and parse_headword(name)[1]
    return dict(sorted(verbs.items()))


def named_sources(names: Iterable[str], sources: Iterable[Source]) -> set[str]:
    """Return the names as a set, and raise an error if one is not the name of a source.

    These are the sources whose sentences are withheld, so an unnoticed typo would publish them.
    """
    wanted = {unicodedata.normalize("NFC", name) for name in listed(names)}
    known = {source.name for source in sources}
    if unknown := sorted(wanted - known):
        raise no_source(unknown[0], known)
    return wanted


def accepted_verbs(entries: Iterable[Entry], selection: Selection) -> list[VerbKey]:
    """Return the verbs that still have a schema after the selection, or raise `NotFoundError`."""
    verbs = [(each.lang, each.lemma) for each in entries if selection.applied(each).all_schemata]
    if not verbs:
        raise NotFoundError(
            "there is no accepted schema to export; accept some with `valgraph curate accept`"
        )
    return verbs
