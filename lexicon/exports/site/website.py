"""A static dictionary: its indexes, and a page for each verb. It needs no server."""

import zipfile
from collections.abc import Collection, Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import IO

from valgraph.exports.selection import Export, Imprint, VerbKey, lasting_name
from valgraph.exports.site.indexes import Indexes
from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.model.search.lines import Metadata
from valgraph.support.text.characters import legible
from valgraph.views import glossary, markup
from valgraph.views.articles import article, article_markup
from valgraph.views.articles.article import Headword

_PAGES = {"index.html": "Verbs", "idioms.html": "Idioms", "patterns.html": "Patterns"}
_PAGES |= {"about.html": "About"}


def write_html(export: Export, file: IO[bytes]) -> None:
    """Write the site as a zip archive."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in site_files(export):
            # Without a date, the same lexicon gives the same bytes.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def page_name(lang: str, lemma: str) -> str:
    """Return the file name of a verb's page, which is the same in every export."""
    return f"{lasting_name(lang, lemma)}.html"


def site_files(export: Export) -> Iterator[tuple[str, bytes]]:
    """Yield the relative path and the content of each file of the site."""
    assets, imprint = files("valgraph.exports.site"), export.imprint
    style = markup.STYLE + article_markup.STYLE
    yield "style.css", style.encode() + assets.joinpath("style.css").read_bytes()
    yield "search.js", assets.joinpath("search.js").read_bytes()
    exported, indexes = set(export.verbs), Indexes(with_lang=len(export.langs) > 1)
    for entry in export.entries():
        address, words = f"verbs/{page_name(entry.lang, entry.lemma)}", article.headwords(entry)
        body = _verb(entry, words, exported, export.documents(entry.lang))
        yield address, _page(imprint, article.title(entry, words), "../", body)
        indexes.add(entry, words, address)
    bodies = indexes.verbs(), indexes.idioms(), indexes.patterns(), _about(export)
    for (name, title), body in zip(_PAGES.items(), bodies, strict=True):
        is_home = name == "index.html"
        head = markup.heading(1, imprint.title if is_home else title)
        yield name, _page(imprint, "" if is_home else title, "", head + body)


def _verb(
    entry: Entry, words: Sequence[Headword], exported: Collection[VerbKey], documents: Metadata
) -> str:
    def link(lemma: str) -> str | None:
        return page_name(entry.lang, lemma) if (entry.lang, lemma) in exported else None

    corpus = markup.Corpus(documents=documents)
    return (
        article_markup.title(entry, words, link)
        + article_markup.body(entry, words, corpus)
        + ("" if entry.reviewed else _frames(entry))
    )


def _frames(entry: Entry) -> str:
    """Return folded tables of an entry's compound frames, for linguists. Printing omits them."""
    tables = "".join(
        markup.heading(3, markup.key(schema.key), figure(schema.count))
        + markup.frames_table(
            entry, schema, range(len(schema.compound_frames)), with_examples=False
        )
        for schema in entry.schemata
        if schema.compound_frames
    )
    return tables and f"<aside>{markup.more('Schemata and their compound frames', tables)}</aside>"


def _about(export: Export) -> str:
    imprint = export.imprint
    sources = [
        {
            "Source": each.name,
            "Language": each.lang,
            "Words": each.words,
            "Uses of verbs": each.verb_uses,
        }
        for each in export.sources
        if each.lang in export.langs
    ]
    terms = [{"Term": term, "Means": text} for term, text in glossary.FOR_READERS.items()]
    sections = {
        "Credits": _paragraphs(*imprint.all_credits),
        "Licence": _paragraphs(imprint.terms),
        "Sources": markup.table(sources),
        "How to read an entry": markup.table(terms),
    }
    return "".join(markup.heading(2, name) + text for name, text in sections.items())


def _paragraphs(*texts: str) -> str:
    return "".join(f'<p class="vg-definition">{escape(text)}</p>' for text in texts)


def _page(imprint: Imprint, name: str, root: str, body: str) -> bytes:
    """Return a whole HTML page. `root` leads from it to the top of the site, as `../` does."""
    links = " ".join(markup.anchor(title, root + address) for address, title in _PAGES.items())
    foot = " · ".join(filter(None, (imprint.title, imprint.credits, imprint.licence)))
    return legible(f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(" · ".join(filter(None, (name, imprint.title))))}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}style.css">
</head>
<body>
<nav><b>{escape(imprint.title)}</b> {links}</nav>
<main>
{body}
</main>
<footer>{markup.quiet(foot)}</footer>
</body>
</html>
""").encode()
