"""TEI Lex-0: an entry for each headword, with a sense for each meaning and for each pattern."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from html import escape
from typing import IO, Literal

from valgraph.exports.selection import Export, VerbKey, lasting_name
from valgraph.model.counts import Count
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Example
from valgraph.model.search.lines import Metadata
from valgraph.support.text.characters import legible
from valgraph.views import citations, summaries
from valgraph.views.articles import article
from valgraph.views.articles.article import Headword, Sense
from valgraph.views.articles.patterns import Complement, Pattern, WordSet
from valgraph.views.markup import Html as Xml

_START = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by valgraph. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
"""
# The XML names of the attributes that cannot be spelt as keyword arguments.
_ATTRIBUTES = {"id": "xml:id", "lang": "xml:lang"}
# The most characters that one part of a language tag may have.
_LONGEST_SUBTAG = 8


def write_tei(export: Export, file: IO[bytes]) -> None:
    """Write the entries as TEI while they are read, without holding them all in memory."""
    exported = set(export.verbs)
    file.write(legible(f"{_START}{_header(export)}\n<text><body>\n").encode())
    for entry in export.entries():
        parts = _entries(entry, exported, export.documents(entry.lang))
        file.write(legible("".join(f"{part}\n" for part in parts)).encode())
    file.write(b"</body></text>\n</TEI>\n")


def _inline(name: str, *content: object, **attributes: str | None) -> Xml:
    """Return an XML element on one line. Its attributes and any content but `Xml` are escaped."""
    inner = [each if type(each) is Xml else escape(str(each), quote=False) for each in content]
    return Xml(f"<{name}{_attributes(**attributes)}>{''.join(inner)}</{name}>")


def _block(name: str, *children: Xml | Literal[""] | None, **attributes: str | None) -> Xml:
    """Return an XML element with each child on a line of its own. Empty children are left out."""
    return _inline(name, Xml("\n".join(["", *filter(None, children), ""])), **attributes)


@lru_cache(4096)
def _attributes(**attributes: str | None) -> str:
    given = (each for each in attributes.items() if each[1] is not None)
    return "".join(f' {_ATTRIBUTES.get(key, key)}="{escape(str(value))}"' for key, value in given)


def _language(lang: str) -> str:
    """Return a language code as a tag that XML allows.

    A user's name for a variant of a language may be too long for one subtag, and is then split.

    >>> _language("pl"), _language("pl-old"), _language("pl-staropolski")
    ('pl', 'pl-old', 'pl-x-staropol-ski')
    """
    language, _, variant = lang.partition("-")
    if len(variant) <= _LONGEST_SUBTAG:
        return lang
    return f"{language}-x-{variant[:_LONGEST_SUBTAG]}-{variant[_LONGEST_SUBTAG:]}"


def _header(export: Export) -> Xml:
    imprint = export.imprint
    sources = [
        _inline("bibl", _inline("title", each.name), _inline("extent", f"{each.words} words"))
        for each in export.sources
        if each.lang in export.langs
    ]
    terms = _inline("licence" if imprint.licence else "p", imprint.terms)
    languages = (
        _inline("language", ident=_language(lang), role="objectLanguage") for lang in export.langs
    )
    description = _block(
        "fileDesc",
        _block("titleStmt", _inline("title", imprint.title)),
        _block(
            "publicationStmt", _inline("authority", imprint.credits), _block("availability", terms)
        ),
        _block("notesStmt", *(_inline("note", each) for each in imprint.all_credits)),
        _block("sourceDesc", _block("listBibl", *sources, type="corpora")) if sources else None,
    )
    working = _inline("language", ident="en", role="workingLanguage")
    return _block(
        "teiHeader", description, _block("profileDesc", _block("langUsage", *languages, working))
    )


def _entries(entry: Entry, exported: Collection[VerbKey], documents: Metadata) -> Iterator[Xml]:
    """Yield an `entry` element for each headword of a verb.

    The first has the verb's own id, so that other entries can refer to it. A reference to a partner
    has a target only if that partner is among the `exported` verbs.
    """
    verb, lang = lasting_name(entry.lang, entry.lemma), _language(entry.lang)
    words = sorted(article.headwords(entry), key=lambda each: each.reflexive)
    aspect = entry.aspect and _inline("gram", summaries.ASPECTS[entry.aspect], type="aspect")
    related = [
        _reference(kind, lemma, (entry.lang, lemma) in exported and lasting_name(entry.lang, lemma))
        for lemma, kind in entry.partners.items()
    ]
    for place, word in enumerate(words or [Headword(entry.lemma, False, entry.count, [], [])]):
        own = f"{verb}.refl" if place else verb
        senses = [
            (each, f"{verb}.{each.meaning.id}" if each.meaning else f"{own}.other{number}")
            for number, each in enumerate((*word.senses, *word.idioms), 1)
        ]
        yield _block(
            "entry",
            _inline("form", _inline("orth", word.text), type="lemma"),
            _block("gramGrp", _inline("gram", "verb", type="pos", norm="VERB"), aspect),
            _frequency(word.uses),
            None if entry.reviewed else _inline("note", summaries.status(entry), type="status"),
            *(_sense(each, id, documents) for each, id in senses[: len(word.senses)]),
            *(_idiom(each, id, entry, documents) for each, id in senses[len(word.senses) :]),
            *related,
            id=own,
            lang=lang,
            type="mainEntry",
        )


def _reference(kind: str, lemma: str, target: str | bool) -> Xml:
    reference = _inline("ref", lemma, type="entry", target=f"#{target}" if target else None)
    return _inline("xr", reference, type="related", subtype=kind)


def _frequency(uses: Count) -> Xml:
    return _inline("usg", round(uses, 6), type="frequency")


def _idiom(sense: Sense, id: str, entry: Entry, documents: Metadata) -> Xml:
    labels = dict.fromkeys(each.label for pattern in sense.patterns for each in pattern.idioms)
    words, *variants = labels or [sense.title]
    return _block(
        "entry",
        _inline("form", _inline("orth", words), type="phrase"),
        *(_inline("form", _inline("orth", each), type="variant") for each in variants),
        _sense(sense._replace(number=None), id, documents),
        id=f"{id}.idiom",
        lang=_language(entry.lang),
        type="relatedEntry",
    )


def _sense(sense: Sense, id: str, documents: Metadata) -> Xml:
    meaning = sense.meaning
    links = (_inline("ref", each, type="sense") for each in (meaning.links if meaning else ()))
    return _block(
        "sense",
        _inline("gloss" if meaning and meaning.name else "lbl", sense.title),
        *(_inline("usg", each, type="hint") for each in sense.labels),
        sense.definition and _inline("def", sense.definition),
        _frequency(sense.uses),
        *(_inline("xr", link, type="related", subtype="link") for link in links),
        *(_pattern(each, f"{id}.{n}", documents) for n, each in enumerate(sense.patterns, 1)),
        *(_example(each, documents) for each in sense.examples),
        *(_sense(s, f"{id}.{s.meaning.id}", documents) for s in sense.senses if s.meaning),
        id=id,
        n=sense.number,
    )


def _pattern(pattern: Pattern, id: str, documents: Metadata) -> Xml:
    valency = _inline("gram", pattern.text, type="valency", norm=pattern.notation)
    return _block(
        "sense",
        _block("gramGrp", valency, *map(_complement, pattern.complements)),
        _frequency(pattern.uses),
        pattern.opinion and _inline("usg", pattern.opinion, type="hint"),
        *(_example(each, documents) for each in pattern.examples),
        id=id,
    )


def _complement(complement: Complement) -> Xml:
    said = {
        "role": filter(None, [complement.role]),
        "category": complement.categories,
        "concept": complement.concepts,
    }
    return _block(
        "gramGrp",
        _inline("gram", complement.words, type="government", norm=complement.slot),
        *(_inline("lbl", each, type=kind) for kind, names in said.items() for each in names),
        *map(_lexical_set, complement.sets),
        *_collocates(complement.fillers),
        type="slot",
    )


def _lexical_set(own: WordSet) -> Xml:
    return _block("gramGrp", *_collocates(own.words), _frequency(own.uses), type="lexicalSet")


def _collocates(words: Iterable[str]) -> Iterator[Xml]:
    return (_inline("gram", word, type="collocate") for word in words)


def _example(example: Example, documents: Metadata) -> Xml:
    pieces = (
        _inline("seg", text, function=label) if label else text
        for text, label in citations.pieces(example)
    )
    return _inline(
        "cit",
        _inline("quote", *pieces),
        *([_inline("bibl", citations.of_example(example, documents))] if example.source else []),
        type="example",
        subtype="pinned" if example.pinned else None if example.source else "constructed",
    )
