"""A static dictionary: an index with a search, and a page for each verb. It needs no server."""

import hashlib
import os
import re
import zipfile
from collections.abc import Collection, Iterator
from html import escape
from importlib.resources import files
from pathlib import Path

from valgraph.exports.selection import Export, VerbKey
from valgraph.model.entry import Entry, figure
from valgraph.model.errors import InputError
from valgraph.model.search.lines import Metadata
from valgraph.model.slots import without_accents
from valgraph.support.output.destinations import output, write_folder
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import legible
from valgraph.views import glossary, markup, summaries
from valgraph.views.formats import SUFFIXES

_TITLE = "Valence dictionary"
_NAME_LENGTH = 40


def write_html(export: Export, path: PathLike | None, force: bool = False) -> None:
    """Write a folder, or a zip archive of one."""
    if not path or path == "-":
        raise InputError("the HTML dictionary is a folder of pages; name it with -o")
    if not os.fspath(path).lower().endswith(SUFFIXES["html"]):
        write_folder(path, _files(export), force)
        return
    with output(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in _files(export):
            # Without a date, the same lexicon gives the same bytes.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def is_html(file: Path) -> bool:
    """Whether it is an archive of our pages, and of nothing else."""
    with zipfile.ZipFile(file) as archive:
        rest = {name for name in archive.namelist() if not name.startswith("verbs/")}
    return rest == {"index.html", "search.js", "style.css"}


def page_name(lang: str, lemma: str) -> str:
    """A name that any file system and address can hold, and that lasts from export to export.

    >>> page_name("pl", "bać")[:7], page_name("pl", "bać") == page_name("pl", "bac")
    ('pl-bac-', False)
    """
    words = re.findall("[a-z0-9]+", without_accents(f"{lang} {lemma}"))
    digest = hashlib.sha256(f"{lang}:{lemma}".encode()).hexdigest()[:10]
    return f"{'-'.join(words)[:_NAME_LENGTH]}-{digest}.html"


def _files(export: Export) -> Iterator[tuple[str, bytes]]:
    assets = files("valgraph.exports")
    yield "style.css", markup.STYLE.encode() + assets.joinpath("style.css").read_bytes()
    yield "search.js", assets.joinpath("search.js").read_bytes()
    exported, with_lang, items = set(export.verbs), len(export.langs) > 1, []
    for entry in export.entries():
        address = f"verbs/{page_name(entry.lang, entry.lemma)}"
        yield address, _verb_page(entry, exported, export.documents(entry.lang))
        items.append((_alphabetical(entry.lemma), _item(entry, address, with_lang)))
    yield "index.html", _index([item for _, item in sorted(items)], export.langs)


def _alphabetical(lemma: str) -> str:
    """An accented letter comes straight after its plain one, as in Polish.

    >>> sorted(["żądać", "łapać", "zwać", "lubić", "mieć"], key=_alphabetical)
    ['lubić', 'łapać', 'mieć', 'zwać', 'żądać']
    """
    return "".join(without_accents(letter) + letter for letter in lemma)


def _verb_page(entry: Entry, exported: Collection[VerbKey], documents: Metadata) -> bytes:
    def link(lemma: str) -> str | None:
        return page_name(entry.lang, lemma) if (entry.lang, lemma) in exported else None

    back = f"<nav>{markup.anchor('← All verbs', '../index.html')}</nav>"
    empty = (
        "" if entry.all_schemata else f"<p>{markup.quiet('No schema is listed for this verb.')}</p>"
    )
    whole = markup.whole(entry, link, markup.Corpus(documents=documents))
    return _page(f"{entry.lemma} · {_TITLE}", "../", back + whole + empty)


def _item(entry: Entry, address: str, with_lang: bool) -> str:
    name = ", ".join(sorted(summaries.by_headword(entry))) or entry.lemma
    aside = f"{entry.lang}, " * with_lang + figure(entry.count)
    idioms = ", ".join(each.label for each in entry.idioms)
    more = f' <i class="vg-quiet">{escape(idioms)}</i>' if idioms else ""
    return f"<li>{markup.anchor(name, address)} {markup.quiet(aside)}{more}</li>\n"


def _index(items: list[str], langs: list[str]) -> bytes:
    terms = markup.table([{"Term": term, "Means": text} for term, text in glossary.TERMS.items()])
    body = f"""{markup.heading(1, _TITLE, ", ".join(langs))}
<details class="vg-more"><summary>How to read an entry</summary>{terms}</details>
<form role="search" hidden><input type="search" aria-label="Find a verb" placeholder="Find a verb"
 autocomplete="off" autocapitalize="none" spellcheck="false"></form>
<p class="vg-quiet">Verbs: <span role="status">{figure(len(items))}</span>.
Beside each is the number of its uses.</p>
<ul id="verbs">
{"".join(items)}</ul>
<script src="search.js"></script>"""
    return _page(_TITLE, "", body)


def _page(title: str, root: str, body: str) -> bytes:
    return legible(f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}style.css">
</head>
<body><main>
{body}
</main></body>
</html>
""").encode()
