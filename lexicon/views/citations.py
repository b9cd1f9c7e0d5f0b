"""Citations of sentences, and the other text that goes with examples and concordance lines."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from msgspec.structs import asdict

from valgraph.model.counts import Count
from valgraph.model.entries.schemata import Example
from valgraph.model.loading.documents import cited_as
from valgraph.model.loading.stored import Kept, Source
from valgraph.model.search.lines import Line, Metadata
from valgraph.views import reports
from valgraph.views.plurals import counted

# An author, title or date is cut after this many characters.
_LONGEST_PART = 60

# A stretch of a sentence with its label: the slot that it fills, `verb`, or None for other words.
Piece = tuple[str, str | None]


def citation(source: str, document: str | None, metadata: Mapping[str, str]) -> str:
    """Return a citation made of the author, the title, the date and the name of the source.

    `metadata` holds the fields of the document. Its id, `document`, stands in for a missing title.

    >>> citation("novels", "POL12", {"author": "Prus", "title": "Lalka", "date": "1890"})
    'Prus, Lalka, 1890 (novels)'
    >>> citation("news", "a.conllu", {}), citation("counts", None, {})
    ('a.conllu (news)', 'counts')
    """
    cited = cited_as(metadata)
    parts = [
        part if len(part) <= _LONGEST_PART else f"{part[:_LONGEST_PART]}…"
        for part in (cited.get("author"), cited.get("title", document), cited.get("date"))
        if part
    ]
    return f"{', '.join(parts)} ({source})" if parts else source


def of_example(example: Example, documents: Metadata) -> str:
    """Return the citation of an example.

    `documents` has the metadata of each document, by source and id. A field that the sentence has
    itself, such as its speaker, overrides the document's.
    """
    metadata = documents.get((example.source, example.document), {}) | example.fields
    return citation(example.source, example.document, metadata)


def of_line(line: Line) -> str:
    """Return the citation of a concordance line."""
    return citation(line.source, line.document, line.metadata)


def pieces(sentence: Example | Line) -> list[Piece]:
    """Cut a sentence wherever its verb or a slot starts or ends, and label each piece."""
    spans = sorted(sentence.spans, key=lambda span: span.label != "verb")
    edges = sorted({0, len(sentence.text), *(edge for span in spans for edge in span[1:])})
    return [
        (
            sentence.text[start:end],
            next((span.label for span in spans if span.start <= start < span.end), None),
        )
        for start, end in pairwise(edges)
    ]


def halves(line: Line) -> tuple[list[Piece], list[Piece]]:
    """Return the pieces of a line that come before its verb, and the pieces from the verb on."""
    every = pieces(line)
    verb = next((place for place, (_, label) in enumerate(every) if label == "verb"), 0)
    return every[:verb], every[verb:]


def row(line: Line) -> dict[str, object]:
    """Return a line's fields and its citation as one row for JSON or CSV."""
    spans = [span._asdict() for span in line.spans]
    return asdict(line) | {"spans": spans, "citation": of_line(line)}


def without_lines(missing: Mapping[str, Count], sources: Iterable[Source]) -> Iterator[str]:
    """Yield notes on why some uses have no concordance line, and on how to get those lines.

    `missing` gives, by the name of a source, the number of its uses that have no sentence.
    """
    lacking = [source for source in sources if source.name in missing]
    for source in lacking:
        why = {
            Kept.ALL: "given as counts",
            Kept.COUNTS: "which was loaded without sentences",
            Kept.EXAMPLES: "which has only examples",
        }[source.kept]
        yield f"No line for {counted(missing[source.name], 'use')} of {source.name}, {why}."
    yield from reports.old_sources(lacking)
