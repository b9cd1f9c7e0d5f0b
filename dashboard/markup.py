"""Parts of an entry as HTML. Everything that came from a user is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import pairwise

from valgraph.model import summaries
from valgraph.model.categories import CATEGORIES, UNKNOWN
from valgraph.model.entry import CompoundFrame, Count, Example, Schema, figure

STYLE = """<style>
.vg-table { width: 100%; border-collapse: collapse; margin-bottom: .5rem }
.vg-table th, .vg-table td { padding: .3rem .6rem; text-align: left; vertical-align: top;
  border-bottom: 1px solid #8883 }
.vg-table td:first-child, .vg-table th:first-child { text-align: right; width: 4rem }
.vg-category { display: inline-block; padding: 0 .5rem; margin: .1rem .2rem .1rem 0;
  border-radius: .6rem; white-space: nowrap }
.vg-quiet { opacity: .65; font-size: .875rem }
.vg-slot { text-decoration: underline #4a90d9; text-underline-offset: .2rem }
</style>"""


def quiet(text: str) -> str:
    """Text of less weight."""
    return f'<span class="vg-quiet">{escape(text)}</span>'


def heading(level: int, text: str, aside: str) -> str:
    """A heading, with a remark beside it."""
    return f'<h{level} style="margin: 0">{escape(text)} {quiet(aside)}</h{level}>'


def frames_table(
    schema: Schema, compounds: Iterable[CompoundFrame], with_fillers: bool = True
) -> str:
    """A row for each compound frame and a column for each typed slot."""
    rows = [
        [figure(compound.count), *(_categories(counts) for counts in compound.categories.values())]
        for compound in compounds
    ]
    if with_fillers and schema.fillers:
        words = (
            escape(summaries.fillers(schema, slot, everything=True)) for slot in schema.typed_slots
        )
        rows.append([quiet("e.g."), *(f"<i>{each}</i>" for each in words)])
    head = "".join(f"<th>{escape(name)}</th>" for name in ("uses", *schema.typed_slots))
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<table class="vg-table"><tr>{head}</tr>{body}</table>'


def _categories(counts: Mapping[str, Count]) -> str:
    return "".join(
        f'<span class="vg-category" style="background: {_colour(name)}">'
        f"{escape(name)} {quiet(figure(count))}</span>"
        for name, count in counts.items()
    )


def _colour(category: str) -> str:
    # The golden angle keeps neighbours in the list apart in hue.
    return (
        "#8882"
        if category == UNKNOWN
        else f"hsl({CATEGORIES.index(category) * 137.5:.0f} 70% 55% / .28)"
    )


def sentence(example: Example) -> str:
    """An example, with its verb in bold and its slots underlined."""
    edges = sorted({0, len(example.text), *(edge for span in example.spans for edge in span[1:])})
    parts = []
    for start, end in pairwise(edges):
        text = escape(example.text[start:end])
        labels = [span.label for span in example.spans if span.start <= start < span.end]
        if "verb" in labels:
            text = f"<b>{text}</b>"
        elif labels:
            text = f'<span class="vg-slot" title="{escape(labels[0])}">{text}</span>'
        parts.append(text)
    return f"<div>{''.join(parts)} {quiet(example.source)}</div>"
