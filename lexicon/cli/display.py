"""Print entries, concordances and comparisons to standard output, styled for a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from valgraph.cli.terminal import print_rows
from valgraph.model.counts import Count, figure
from valgraph.model.entries import headwords
from valgraph.model.entries.comparison import Difference
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.schemata import Example, Hit, Schema, Span
from valgraph.model.search.lines import Line, Metadata
from valgraph.support.text.characters import legible, one_line
from valgraph.views import citations, summaries
from valgraph.views.articles import article
from valgraph.views.articles.article import Headword, Sense
from valgraph.views.articles.patterns import Pattern
from valgraph.views.partner_table import side_by_side
from valgraph.views.plurals import counted

_PIPED_WIDTH = 110  # the columns of a line, if standard output is not a terminal
_RARER_NAMED = 5  # how many of the rarer meanings, patterns or idioms an entry names
# The columns on either side of the verb in a concordance line, if there is no terminal.
_PIPED_CONTEXT = 70
# On a terminal, each side gets a third of the width, but at least this many columns.
_LEAST_CONTEXT = 24

Indented = tuple[int, Text]  # a line, after the number of columns by which it is indented


def _console() -> Console:
    return Console(
        highlight=False,
        markup=False,
        emoji=False,
        width=None if sys.stdout.isatty() else _PIPED_WIDTH,
    )


def _text(text: str, style: str = "") -> Text:
    return Text(legible(text), style)


def print_entry(entry: Entry, everything: bool = False, documents: Metadata | None = None) -> None:
    """Print an entry as a dictionary has it: its meanings with their patterns, and its idioms.

    Rare meanings, patterns and idioms are only named, unless `everything` is wanted. `documents`
    has the metadata by which the examples are cited.
    """
    console, words = _console(), article.headwords(entry)
    title = article.title(entry, words)
    facts = [
        entry.lang,
        summaries.ASPECTS.get(entry.aspect or ""),
        *(f"{kind} {', '.join(lemmas)}" for kind, lemmas in summaries.partners(entry).items()),
        _totals(entry, title != entry.lemma),
        summaries.status(entry),
    ]
    console.print(_text(title, "bold") + _text(f"  {' · '.join(filter(None, facts))}", "dim"))
    for comment in entry.comments:
        console.print(_text(f"comment by {comment}"))
    for word in words:
        if article.needs_heading(word, entry, words):
            console.print()
            uses = f"  {counted(word.uses, 'use')}" * bool(word.uses)
            console.print(_text(word.text, "bold underline") + _text(uses, "dim"))
        for indent, text in _headword_lines(word, everything, documents or {}):
            _print_indented(console, indent, text)
    console.print()
    if entry.unsorted:
        console.print(_text(f"Unsorted: {counted(entry.unsorted, 'use')}", "dim"))
    rest = "--frames shows the analysis." if words else "No pattern is kept; --explain says why."
    console.print(
        _text(rest if everything or not words else f"--all shows everything, and {rest}", "dim")
    )


def _totals(entry: Entry, marked: bool) -> str:
    return ", ".join(
        text for text, _ in summaries.totals(entry, marked)
    ) + summaries.all_in_documents(entry)


def _print_indented(console: Console, indent: int, text: Text) -> None:
    """Print text at an indent. Where it wraps, the later lines go two columns further in."""
    for number, line in enumerate(text.wrap(console, max(console.width - indent - 2, 1))):
        line.rstrip()
        console.print(Text(" " * (indent + 2 * bool(number))) + line, soft_wrap=True)


def _headword_lines(word: Headword, everything: bool, documents: Metadata) -> Iterator[Indented]:
    main, rarer = (word.senses, []) if everything else word.main_senses()
    for sense in main:
        name = f"{sense.number}. {sense.title}" if sense.number else sense.title
        yield 0, Text()
        size = ", ".join(filter(None, [word.share(sense), counted(sense.uses, "use")]))
        yield 0, _text(name, "bold") + _text(f"  {size}")
        yield from _sense_lines(sense, everything, documents)
    if rarer:
        yield 0, Text()
        yield 0, _rarer("Rarer meanings", [(f"{s.number}. {s.title}", s.uses) for s in rarer])
    if word.idioms:
        yield from ((0, Text()), (0, _text("Idioms", "bold")))
    main, rarer = (word.idioms, []) if everything else word.main_idioms()
    for sense in main:
        yield 1, _text(sense.title, "bold magenta") + _text(f"  {counted(sense.uses, 'use')}")
        if everything or word.is_only_idioms or sense.examples or sense.senses:
            yield from _sense_lines(sense, everything, documents)
        else:
            yield from _definition(sense)
    if rarer:
        yield 1, _rarer("More", [(each.title, each.uses) for each in rarer])


def _definition(sense: Sense) -> Iterator[Indented]:
    labels = f"[{', '.join(sense.labels)}] " * bool(sense.labels)
    if labels or sense.definition:
        yield 3, _text(labels, "dim") + _text(sense.definition or "")


def _sense_lines(sense: Sense, everything: bool, documents: Metadata) -> Iterator[Indented]:
    yield from _definition(sense)
    if sense.partner:
        yield 3, _text(f"Aspect partner: {sense.partner}", "dim")
    if sense.meaning and sense.meaning.links:
        yield 3, _text(f"See {', '.join(sense.meaning.links)}", "dim")
    main, rarer = (sense.patterns, []) if everything else sense.main_patterns()
    for pattern in main:
        if not sense.is_its_pattern:
            opinion = f" [{pattern.opinion}]" if pattern.opinion else ""
            yield 3, _text(pattern.text, "cyan") + _text(f"{opinion}  {figure(pattern.uses)}")
        yield from ((5, line) for line in _complement_lines(pattern))
        examples = pattern.examples if everything else pattern.main_examples
        yield from ((5, _cited(each, documents)) for each in examples)
    if rarer:
        yield 3, _rarer("Rarer", [(each.text, each.uses) for each in rarer])
    yield from ((3, _cited(each, documents)) for each in sense.examples)
    for each in sense.senses:
        yield (
            3,
            _text(f"{each.number}. {each.title}", "bold") + _text(f"  {counted(each.uses, 'use')}"),
        )
        yield from (
            (indent + 3, text) for indent, text in _sense_lines(each, everything, documents)
        )


def _complement_lines(pattern: Pattern) -> Iterator[Text]:
    for each in pattern.complements:
        role = f" [{each.role}]" if each.role else ""
        kinds = ", ".join(each.categories) + f" ({', '.join(each.concepts)})" * bool(each.concepts)
        sets = (
            _text(own.text, "italic") + _text(f" {figure(own.uses)}", "dim") for own in each.sets
        )
        words = f"{'also' if each.sets else 'e.g.'} {', '.join(each.fillers)}" * bool(each.fillers)
        said = [_text(kinds.strip()), *sets, _text(words, "italic")]
        yield _text(f"{each.words}{role}  ", "dim") + Text("; ").join(filter(None, said))


def _rarer(name: str, items: Sequence[tuple[str, Count]]) -> Text:
    """Return one dim line that names the first few `items` with their counts."""
    named = "; ".join(f"{text} {figure(count)}" for text, count in items[:_RARER_NAMED])
    return _text(
        f"{name}: {named}"
        + f"; and {len(items) - _RARER_NAMED} more" * (len(items) > _RARER_NAMED),
        "dim",
    )


def _cited(example: Example, documents: Metadata) -> Text:
    cited = _text(f"  {citations.of_example(example, documents)}", "dim")
    return _text("» ", "dim") + _highlighted(example.text, example.spans) + cited


def print_frames(entry: Entry, everything: bool = False, documents: Metadata | None = None) -> None:
    """Print an entry's analysis: each schema with its compound frames, fillers and an example.

    The commonest schemata come first. Rare ones are only named, unless `everything` is wanted.
    `documents` has the metadata by which the examples are cited.
    """
    console = _console()
    word = headwords.of_lemma(entry)
    console.print(
        _text(word.name, "bold")
        + _text(f"  {entry.lang}, {_totals(entry, bool(word.marked))}", "dim")
        + _text(summaries.aspect(entry), "dim")
    )
    for line in summaries.overview(entry, everything):
        console.print(_text(line))
    shown = entry.schemata if everything else summaries.main_schemata(entry)
    for schema in shown:
        _print_schema(console, entry, schema, everything, documents or {})
    _print_idioms(console, entry, everything, documents or {})
    console.print()
    if rest := entry.schemata[len(shown) :]:
        listed = "; ".join(f"{summaries.heading(schema)} {figure(schema.count)}" for schema in rest)
        console.print(_text(f"Rarer (--all shows them whole): {listed}", "dim"))
    if entry.dropped:
        console.print(_text(f"{summaries.dropped(entry)} --explain says why.", "dim"))


def _print_schema(
    console: Console, entry: Entry, schema: Schema, everything: bool, documents: Metadata
) -> None:
    console.print()
    console.print(
        _text(summaries.heading(schema), "bold cyan")
        + _share(schema, entry)
        + _text(summaries.in_documents(schema))
    )
    if evidence := summaries.evidence(schema, everything):
        console.print(Padding(_text(evidence, "dim"), (0, 0, 0, 2), expand=False))
    for part in _schema_details(entry, schema, everything, documents):
        console.print(Padding(part, (0, 0, 0, 2), expand=False))


def _share(part: Schema | Idiom, entry: Entry) -> Text:
    return _text(f"  {figure(part.count)} ({summaries.percent(*summaries.share(entry, part))})")


def _print_idioms(console: Console, entry: Entry, everything: bool, documents: Metadata) -> None:
    """Print the idioms of an analysis, each with only a line and an example.

    Their schemata are printed if `everything` is wanted, or if the entry has nothing but idioms.
    """
    if everything or not entry.schemata:
        for idiom in entry.idioms:
            console.print()
            console.print(_text(idiom.citation, "bold magenta") + _share(idiom, entry))
            console.print(_text(summaries.about_idiom(idiom), "dim"))
            for schema in idiom.schemata:
                _print_schema(console, entry, schema, everything, documents)
    elif shown := summaries.main_idioms(entry):
        console.print()
        console.print(_text("Idioms", "bold") + _text("  show one by its words", "dim"))
        for idiom in shown:
            console.print(_text(idiom.citation, "bold magenta") + _share(idiom, entry))
            for example in idiom.schemata[0].examples[:1]:
                console.print(_text("  » ", "dim") + _highlighted(example.text, example.spans))
        if rest := entry.idioms[len(shown) :]:
            listed = "; ".join(f"{each.label} {figure(each.count)}" for each in rest)
            console.print(_text(f"Rarer idioms: {listed}", "dim"))


def print_partners(entries: Sequence[Entry]) -> None:
    """Print the main schemata of a verb and its partners side by side, if it has partners."""
    if len(entries) > 1 and (rows := side_by_side(entries)):
        print()
        print_rows(rows)


def print_verdicts(entry: Entry) -> None:
    """Print the score and the reason of every kept or dropped schema, idiom and candidate."""
    print_rows([summaries.verdict(schema) for schema in (*entry.all_schemata, *entry.dropped)])
    if idioms := (*entry.idioms, *entry.idiom_candidates):
        print()
        print_rows(list(map(summaries.idiom_verdict, idioms)))


def _schema_details(
    entry: Entry, schema: Schema, everything: bool, documents: Metadata
) -> Iterable[Table | Text]:
    """Yield what stands under a schema's heading: its table of frames, fillers and examples."""
    compounds = schema.compound_frames if everything else summaries.main_compounds(schema)
    table = Table(box=None, pad_edge=False, header_style="cyan")
    table.add_column(justify="right", no_wrap=True)
    for slot in schema.typed_slots:
        table.add_column(_text(slot), overflow="fold")
    for compound in compounds:
        cells = summaries.compound_cells(compound, everything)
        table.add_row(figure(compound.count), *map(_text, cells))
    if rest := schema.compound_frames[len(compounds) :]:
        table.add_row(
            figure(sum(each.count for each in rest)), _text(f"in {len(rest)} more", "dim")
        )
    cells = [summaries.fillers(schema, slot, everything) for slot in schema.typed_slots]
    if any(cells):
        table.add_row("e.g.", *map(_text, cells), style="italic")
    if everything and schema.profiles:
        table.add_row(
            "",
            *(_text(summaries.profile(schema, slot)) for slot in schema.typed_slots),
            style="dim",
        )
    elif any(concepts := [summaries.concepts(schema, slot) for slot in schema.typed_slots]):
        table.add_row("i.e.", *(_text(", ".join(each)) for each in concepts), style="dim")
    if table.row_count:
        yield table
    if unframed := summaries.unframed(entry, schema):
        yield _text(unframed, "dim")
    for slot in summaries.untyped_with_fillers(schema):
        yield _text(f"{slot}: {summaries.fillers(schema, slot, everything)}", "italic")
    for example in schema.examples[: None if everything else 1]:
        yield _cited(example, documents)


def _highlighted(sentence: str, spans: Iterable[Span]) -> Text:
    """Return a sentence with its verb in bold and the phrases of its slots underlined."""
    text = _text(sentence)
    for label, start, end in spans:
        text.stylize("bold" if label == "verb" else "underline", start, end)
    return text


def print_hits(hits: Iterable[Hit], row_format: str) -> None:
    """Print the uses that were found in files. As a `table`, each is printed when it is found."""
    if row_format != "table":
        rows = [
            msgspec.structs.asdict(hit) | {"spans": [span._asdict() for span in hit.spans]}
            for hit in hits
        ]
        print_rows(rows, row_format)
        return
    console = _console()
    for hit in hits:
        place = f"{hit.file}:{hit.line}\t{hit.verb}\t{hit.schema}\t"
        if console.is_terminal:
            console.print(_text(place, "dim") + _highlighted(hit.text, hit.spans), soft_wrap=True)
        else:
            print(legible(place + hit.text))


def print_lines(lines: Iterable[Line], row_format: str) -> None:
    """Print the lines of a concordance of stored uses.

    As a `table`, they are aligned on the verb. The phrases of slots are underlined on a terminal,
    and elsewhere they are in brackets.
    """
    if row_format != "table":
        print_rows(list(map(citations.row, lines)), row_format)
        return
    console = _console()
    plain = not console.is_terminal
    width = _PIPED_CONTEXT if plain else max(_LEAST_CONTEXT, console.width // 3)
    for line in lines:
        before, rest = (_marked(half, plain) for half in citations.halves(line))
        if before.cell_len > width:
            start = max(0, len(before) - width)
            while cell_len(before.plain[start:]) >= width:
                start += 1
            before = Text("…") + before[start:]
        before.pad_left(width - before.cell_len)
        rest.truncate(width, overflow="ellipsis", pad=True)
        cited = one_line(f"  {'pinned: ' * line.pinned}{citations.of_line(line)}  {line.id}")
        if plain:
            print(before.plain + rest.plain + cited)
        else:
            console.print(before + rest + Text(cited, "dim"), soft_wrap=True)


def _marked(pieces: Iterable[citations.Piece], plain: bool) -> Text:
    """Join the pieces of a line, marking its verb and slots. If `plain`, slots get brackets."""
    text = Text()
    for words, label in pieces:
        is_slot = label not in (None, "verb")
        shown = one_line(f"[{words}]" if is_slot and plain else words)
        text.append(shown, "underline" if is_slot else "bold" if label else None)
    return text


def print_differences(
    found: Sequence[Difference], first: str, second: str, row_format: str
) -> None:
    """Print a comparison: as a table of shares, or as JSON or CSV with the counts behind them.

    `first` and `second` name the two sides in the table.
    """
    if row_format != "table":
        print_rows([msgspec.structs.asdict(each) for each in found], row_format)
        return
    print_rows([summaries.difference(each, first, second) for each in found])
