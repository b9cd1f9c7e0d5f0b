"""Small pieces of HTML, and the HTML of an entry's analysis: its schemata, frames and evidence.

All text that came from a user is escaped here, unless it is wrapped in `Html`. The colours are
translucent, so that they suit both a light page and a dark one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from types import MappingProxyType
from typing import NamedTuple

from valgraph.model.counts import Count, figure
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.schemata import CompoundFrame, Example, Schema
from valgraph.model.grammar.categories import CATEGORIES, UNKNOWN
from valgraph.model.search.lines import Metadata
from valgraph.views import citations, summaries
from valgraph.views.glossary import explained
from valgraph.views.plurals import counted

# A function from a lemma to the address of its entry, or to None if there is nothing to link to.
Link = Callable[[str], str | None]

PINNED = '<span class="vg-badge">pinned</span> '
STYLE = """
.vg-scroll { overflow-x: auto }
.vg-table { width: 100%; border-collapse: collapse; margin: .4rem 0 }
.vg-table th, .vg-table td { padding: .3rem .6rem; text-align: left; vertical-align: top;
  border-bottom: 1px solid #8883 }
.vg-table th { font-weight: 600 }
.vg-table .vg-number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.vg-frames td:first-child, .vg-frames th:first-child { text-align: right; width: 4.5rem }
.vg-frames { table-layout: fixed; min-width: calc(4.5rem + var(--slots) * 9.5em) }
@media (max-width: 40rem) { .vg-frames { font-size: .8rem } }
.vg-category { display: inline-block; padding: 0 .5rem; margin: .1rem .2rem .1rem 0;
  border-radius: .6rem; box-sizing: border-box; max-width: 100% }
.vg-quiet { opacity: .7; font-size: .875rem; font-weight: normal }
.vg-badge { padding: 0 .45rem; border: 1px solid #8888; border-radius: .6rem; font-size: .8rem;
  font-weight: normal; white-space: nowrap; vertical-align: middle }
.vg-slot { background: #4a90d930; border-radius: .2rem; padding: 0 .15rem }
.vg-key abbr { text-decoration: none; cursor: help }
.vg-table .vg-bar { height: .6rem; min-width: 5rem; margin: .5rem 0 }
.vg-bar { height: .25rem; margin: .3rem 0; border-radius: .2rem; background: #8882 }
.vg-bar div { height: 100%; border-radius: inherit; background: #4a90d9 }
.vg-heading { margin: 0; padding: 0; font-weight: 600; overflow-wrap: anywhere }
h1.vg-heading { font-size: 2rem } h2.vg-heading { font-size: 1.4rem; margin-top: .6rem }
h3.vg-heading { font-size: 1.15rem }
.vg-sentence { margin: .2rem 0 }
.vg-more summary { cursor: pointer; opacity: .8; font-size: .875rem }
.vg-overview { display: grid; gap: .5rem 2rem;
  grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)) }
.vg-overview ol, .vg-overview ul { margin: .2rem 0 .6rem; padding-left: 1.4rem }
.vg-card { border: 1px solid #8884; border-radius: .5rem; padding: .8rem 1rem; margin: .8rem 0 }
.vg-note { padding: .6rem 1rem; margin: .3rem 0; border-radius: .5rem; background: #4a90d922;
  white-space: pre-wrap; overflow-wrap: anywhere }
.vg-error { background: #e5484d26 }
"""


class Html(str):
    """Text that is markup already, and must not be escaped again."""


class Figure(Html):
    """The markup of a number, such as a linked count. `table` aligns it like a number."""


class Corpus(NamedTuple):
    """What the HTML of an entry needs in order to link to its corpus and to cite it.

    `lines` takes fields of a concordance's `Choice` as keywords, such as `slot="np:acc"`. It
    returns the address of the page with those lines, or None if there is no such page, as on the
    static site. `documents` has the metadata from which examples are cited.
    """

    lines: Callable[..., str | None] = lambda **choice: None
    documents: Metadata = MappingProxyType({})

    def link(self, text: str, **choice: object) -> Html:
        """Return `text` as a link to the lines that `choice` selects, or else as plain text."""
        return anchor(text, self.lines(**choice))

    def of(self, **wider: object) -> "Corpus":
        """Return a copy that adds the `Choice` fields in `wider` to every link that it makes."""
        return self._replace(lines=lambda **choice: self.lines(**wider, **choice))


# With this, counts and words are not links, and citations have no metadata of documents.
NO_CORPUS = Corpus()


def quiet(text: str) -> str:
    """Return the HTML that shows a text smaller and fainter."""
    return f'<span class="vg-quiet">{_cell(text)}</span>'


def heading(level: int, text: str, aside: str = "") -> str:
    """Return a heading of an HTML `level`, with the remark `aside` in fainter text beside it."""
    return f'<h{level} class="vg-heading">{_cell(text)} {quiet(aside)}</h{level}>'


def note(text: str, is_error: bool = False) -> str:
    """Return the HTML of a message in a box, which is red for an error."""
    kind = ' vg-error" role="alert' if is_error else ""
    return f'<div class="vg-note{kind}">{escape(text)}</div>'


def anchor(text: str, address: str | None) -> Html:
    """Return `text` as a link to `address`, or only escaped if there is no address."""
    return Html(f'<a href="{escape(address)}">{escape(text)}</a>' if address else escape(text))


def bar(part: Count, whole: Count) -> Html:
    """Return the HTML of a horizontal bar that is filled to the share `part / whole`."""
    width = min(part / whole, 1) if whole else 0
    return Html(f'<div class="vg-bar"><div style="width: {width:.1%}"></div></div>')


def table(rows: Sequence[Mapping[str, object]]) -> str:
    """Return an HTML table whose columns are headed by the keys of the first row.

    A column is aligned to the right if the first row has a number in it. Without any rows, the
    result is the text “None.”
    """
    if not rows:
        return quiet("None.")
    kinds = [
        f' data-column="{escape(name)}"'
        + ' class="vg-number"' * isinstance(each, int | float | Figure)
        for name, each in rows[0].items()
    ]

    def line(tag: str, cells: Iterable[object]) -> str:
        pairs = zip(kinds, map(_cell, cells), strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in pairs)}</tr>"

    lines = line("th", rows[0]) + "".join(line("td", row.values()) for row in rows)
    return _scrolling(lines)


def _scrolling(lines: str, attributes: str = 'class="vg-table"') -> str:
    return f'<div class="vg-scroll"><table {attributes}>{lines}</table></div>'


def _cell(value: object) -> str:
    if isinstance(value, Html):
        return value
    if isinstance(value, int | float):
        return figure(value)
    return "" if value is None else escape(str(value))


@lru_cache(4096)
def key(schema: str) -> Html:
    """Return the HTML of a schema's key, in which each slot has a tooltip that explains it."""
    slots = (
        f'<abbr title="{escape(explained(slot))}">{escape(slot)}</abbr>' for slot in schema.split()
    )
    return Html(f'<span class="vg-key">{" ".join(slots)}</span>')


def hue(number: int) -> float:
    """Return a hue in degrees for a number. Steps of the golden angle keep neighbours distinct."""
    return number * 137.5 % 360


def marked(pieces: Iterable[citations.Piece]) -> str:
    """Return the HTML of a sentence's pieces, with the verb in bold and the slots highlighted."""

    def shown(text: str, label: str | None) -> str:
        if label == "verb":
            return f"<b>{text}</b>"
        return f'<span class="vg-slot" title="{escape(label)}">{text}</span>' if label else text

    return "".join(shown(escape(text), label) for text, label in pieces)


def sentences(examples: Iterable[Example], corpus: Corpus, with_pins: bool = True) -> str:
    """Return the HTML of examples, each with its verb and slots highlighted and its citation.

    If `with_pins` is true, an example that an author chose gets the badge “pinned”.
    """
    return "".join(
        f'<div class="vg-sentence">{marked(citations.pieces(each))} '
        f"{PINNED * (each.pinned and with_pins)}"
        f"{quiet(citations.of_example(each, corpus.documents))}</div>"
        for each in examples
    )


def more(summary: str, content: str) -> str:
    """Return a folded section, which shows the HTML `content` when `summary` is clicked."""
    return f'<details class="vg-more"><summary>{escape(summary)}</summary>{content}</details>'


def frames_table(
    entry: Entry,
    schema: Schema,
    places: range,
    with_fillers: bool = False,
    corpus: Corpus = NO_CORPUS,
    with_examples: bool = True,
) -> str:
    """Return an HTML table of a schema's compound frames, with a column for each noun slot.

    Args:
        entry: The entry that has the schema. If it has several meanings, a row shows the number of
            its meaning.
        schema: The schema whose compound frames are the rows.
        places: The indices of the compound frames to show.
        with_fillers: Whether to add a last row with each slot's typical words and its profile.
        corpus: What links the counts and the words to their lines.
        with_examples: Whether each row has its example sentences, folded away.
    """
    slots, rows, corpus = schema.typed_slots, [], corpus.of(schema=schema.key)
    meanings, numbers = {m: each for each in entry.meanings for m in each.members}, entry.numbers
    for place in places:
        compound = schema.compound_frames[place]
        own = corpus.of(compound=place + 1)
        cells: list[str] = [own.link(figure(compound.count))]
        cells += (
            _categories(of, own.of(slot=slot)) for slot, of in compound.with_unknown().items()
        )
        if len(entry.meanings) > 1 and (meaning := meanings.get((schema.key, place))):
            label, number = escape(meaning.label), numbers[meaning.id]
            cells[1] = f'<span class="vg-badge" title="{label}">{number}.</span> {cells[1]}'
        cells[1] += _examples_of(schema, compound, corpus) if with_examples else ""
        rows.append(cells)
    if with_fillers and schema.fillers:
        words = [_fillers(schema, slot, corpus) for slot in slots]
        profiles = (quiet(summaries.profile(schema, slot)) for slot in slots)
        pairs = zip(words, profiles, strict=True)
        cells = [f"<i>{each}</i><div>{about}</div>" for each, about in pairs]
        rows.append([quiet("e.g." * any(words)), *cells])
    head = "".join(f"<th>{name}</th>" for name in ("uses", *map(key, slots)))
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    attributes = f'class="vg-table vg-frames" style="--slots: {len(slots)}"'
    return _scrolling(f"<tr>{head}</tr>{body}", attributes)


def _fillers(schema: Schema, slot: str, corpus: Corpus) -> str:
    words = summaries.shown_fillers(schema, slot, everything=True)
    return ", ".join(corpus.link(word, slot=slot, filler=word) for word in words)


def _examples_of(schema: Schema, compound: CompoundFrame, corpus: Corpus) -> str:
    own = [each for each in schema.examples if each.frame in compound.frames]
    return more("in a sentence", sentences(own, corpus)) if own else ""


def _categories(counts: Mapping[str, Count], corpus: Corpus) -> str:
    return "".join(
        category(name, f"{escape(name)} {quiet(corpus.link(figure(count), category=name))}")
        for name, count in counts.items()
    )


def category(name: str, content: str) -> str:
    """Return the HTML `content` on a background of the colour of the category `name`."""
    colour = "#8882" if name == UNKNOWN else f"hsl({hue(CATEGORIES.index(name)):.0f} 70% 55% / .28)"
    return f'<span class="vg-category" style="background: {colour}">{content}</span>'


def schema_head(entry: Entry, schema: Schema, corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML heading of a schema: its slots, remarks, count and share."""
    corpus, optional = corpus.of(schema=schema.key), summaries.optional(schema)
    remarks = (
        corpus.link(each, slot=optional[each]) if each in optional else escape(each)
        for each in summaries.remarks(schema)
    )
    badges = "".join(f' <span class="vg-badge">{each}</span>' for each in remarks)
    uses = corpus.link(counted(schema.count, "use")) + summaries.in_documents(schema)
    share = f"{uses}, {escape(summaries.percent(*summaries.share(entry, schema)))}"
    return heading(3, Html(key(schema.key) + badges), Html(share))


def schema_body(entry: Entry, schema: Schema, corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML of a schema's evidence, compound frames, fillers, examples and sources."""
    own = corpus.of(schema=schema.key)
    signs = (own.link(text, evidence=sign) for sign, text in summaries.signs(schema).items())
    parts = [bar(*summaries.share(entry, schema)), quiet(Html(", ".join(signs)))]
    main, every = len(summaries.main_compounds(schema)), len(schema.compound_frames)
    if main:
        parts.append(frames_table(entry, schema, range(main), True, corpus))
    if every > main:
        rest = frames_table(entry, schema, range(main, every), False, corpus)
        parts.append(more(f"Rarer compound frames ({every - main})", rest))
    if unframed := summaries.unframed(entry, schema):
        parts.append(f"<div>{quiet(unframed)}</div>")
    for slot in summaries.untyped_with_fillers(schema):
        parts.append(f"<div>{key(slot)}: <i>{_fillers(schema, slot, own)}</i></div>")
    parts.append(sentences(schema.examples[:1], corpus))
    if others := schema.examples[1:]:
        parts.append(more(f"More examples ({len(others)})", sentences(others, corpus)))
    if len(schema.sources) > 1:
        sources = (
            own.link(f"{name} {figure(n)}", source=name) for name, n in schema.sources.items()
        )
        parts.append(f"<div>{quiet(Html('Sources: ' + ', '.join(sources)))}</div>")
    return "".join(parts)


def card(entry: Entry, schema: Schema, corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML of a whole schema, heading and body, in a box."""
    head, body = schema_head(entry, schema, corpus), schema_body(entry, schema, corpus)
    return f'<div class="vg-card">{head}{body}</div>'


def idiom_head(entry: Entry, idiom: Idiom, corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML heading of an idiom: its citation form, count, share, score and reason."""
    uses = corpus.link(counted(idiom.count, "use"), idiom=idiom.key)
    share = f"{uses}, {escape(summaries.percent(*summaries.share(entry, idiom)))}"
    return heading(2, idiom.citation, Html(share)) + quiet(summaries.about_idiom(idiom))


def overview(entry: Entry, link: Link, corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML that lists an entry's meanings, alternations, partners and similar verbs."""
    meanings = [
        f"<b>{escape(each.label)}</b> "
        + quiet(corpus.link(counted(each.count, "use"), meaning=each.id))
        + quiet(f": {summaries.schemata_of(entry, each)}")
        for each in entry.meanings
    ]
    alternations = [
        f"{key(each.first)} ⇄ {key(each.second)} {quiet(summaries.move(each))}"
        for each in entry.alternations
    ]
    similar = ", ".join(anchor(lemma, link(lemma)) for lemma in entry.similar)
    left = _listed("Meanings", "ol", meanings)
    right = _listed("Alternations", "ul", alternations)
    if entry.partners:
        named = (
            f"{anchor(each, link(each))} {quiet(kind)}" for each, kind in entry.partners.items()
        )
        right += f"{heading(3, 'Partners')}<p>{', '.join(named)}</p>"
    if similar:
        right += f"{heading(3, 'Similar verbs')}<p>{similar}</p>"
    return f'<div class="vg-overview"><div>{left}</div><div>{right}</div></div>'


def _listed(title: str, tag: str, items: Sequence[str]) -> str:
    lines = "".join(f"<li>{item}</li>" for item in items)
    return f"{heading(3, title)}<{tag}>{lines}</{tag}>" if items else ""


def sections(entry: Entry, corpus: Corpus = NO_CORPUS) -> Iterator[tuple[str, list[Schema]]]:
    """Yield the HTML heading of each headword, such as `uczyć się`, with its schemata."""
    for headword, schemata in summaries.by_headword(entry).items():
        uses = corpus.link(counted(headword.uses, "use"), verb=headword.name)
        yield heading(2, headword.name, uses), schemata


def analysis(entry: Entry) -> str:
    """Return the HTML of an entry's whole analysis. It has no links, and needs only `STYLE`."""
    parts = [overview(entry, lambda lemma: None)]
    for head, schemata in sections(entry):
        parts += [head, *(card(entry, schema) for schema in schemata)]
    for idiom in entry.idioms:
        parts += [idiom_head(entry, idiom), *(card(entry, each) for each in idiom.schemata)]
    return "".join(parts)
