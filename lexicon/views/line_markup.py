"""A line of a concordance as HTML."""

from html import escape

from valgraph.model.search.lines import Line
from valgraph.views import citations, markup

STYLE = """
.vg-line { padding: .2rem 0; border-bottom: 1px solid #8882 }
.vg-line summary { display: grid; grid-template-columns: 3fr 4fr 2fr; cursor: pointer;
  align-items: baseline; white-space: pre }
.vg-line summary:hover { background: #8881 }
.vg-line summary > span { overflow: hidden; text-overflow: ellipsis }
.vg-line summary > .vg-before { display: flex; justify-content: flex-end }
.vg-line summary > .vg-quiet { padding-left: 1rem }
.vg-line .vg-slot { padding: 0 }
.vg-line > div { margin: .3rem 0 .6rem; overflow-wrap: anywhere }
@media (max-width: 40rem) {
  .vg-line summary { grid-template-columns: 2fr 3fr; font-size: .85rem }
  .vg-line summary > .vg-quiet { grid-column: 1 / -1; padding: 0; font-size: .75rem }
}
"""


def aligned(line: Line, meaning: str | None) -> str:
    """Return the HTML of a concordance line as one row, with its verb in the middle.

    A click on the row unfolds the whole sentence and the facts about it and its document. `meaning`
    is the label of the line's meaning.
    """
    before, rest = map(markup.marked, citations.halves(line))
    facts = {
        "schema": line.schema or "none",
        "observed": line.observed,
        "meaning": meaning,
        "idiom": line.idiom,
        "id": line.id,
        "document": line.document,
        "sentence": line.sentence_id,
    }
    told = (f"{name}: {value}" for name, value in (*facts.items(), *line.metadata.items()) if value)
    return (
        '<details class="vg-line"><summary>'
        f'<span class="vg-before"><span>{before}</span></span><span class="vg-rest">{rest}</span>'
        f'<span class="vg-quiet">{markup.PINNED * line.pinned}{escape(citations.of_line(line))}'
        "</span></summary>"
        f'<div class="vg-note">{before}{rest}\n{markup.quiet(" · ".join(told))}</div></details>'
    )
