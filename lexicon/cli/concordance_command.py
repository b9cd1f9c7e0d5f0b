"""The command `valgraph concordance`, which lists a verb's stored uses or those in some files."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from valgraph.cli import options
from valgraph.cli.options import OnlyLang, RowFormat, read_lexicon
from valgraph.cli.terminal import say
from valgraph.model.loading.report import Reading
from valgraph.views import reports
from valgraph.views.plurals import counted

app = typer.Typer()


def _text_option(metavar: str, what: str) -> Any:
    """Return the annotation of an option that takes text, with `what` as its help."""
    return Annotated[str | None, Option(metavar=metavar, help=what)]


# The options that choose and order the lines. Each key is a field of `Choice`.
_CHOICE = {
    "schema": _text_option("SLOTS", "Only uses with this schema, or with any of 'one; another'."),
    "filler": _text_option("LEMMA", "Only uses with this word in a slot, or any of 'one|another'."),
    "slot": _text_option(
        "NAME", "Only uses that have this slot, filled by any --filler or --category given."
    ),
    "meaning": _text_option("NAME", "Only uses of this meaning: its id, number or name."),
    "placed_by": _text_option(
        "WHAT",
        "Only uses that got their meaning by a label (line), a rule, either (person), spread or "
        "draft; or that are a misparse, were placed by nothing, or are unsorted.",
    ),
    "idiom": _text_option("WORDS", "Only uses of this idiom: its words or its key."),
    "compound": Annotated[
        int | None, Option(min=1, help="With --schema: only the compound frame in this row.")
    ],
    "frame": _text_option("CATEGORIES", "With --schema: only this frame, such as 'food|person'."),
    "category": _text_option("NAME", "With --schema: only uses with this category in a slot."),
    "evidence": _text_option(
        "SIGN", "Only uses that show this sign, such as negated or 'np:acc as gen'."
    ),
    "source": _text_option("NAME", "Only uses from this source."),
    "document": _text_option("ID", "Only uses from this document."),
    "text": _text_option("WORDS", "Only sentences that hold this text."),
    "use": _text_option("ID", "Only the use that has this id."),
    "pattern": _text_option(
        "PATTERN", "Only uses that fit a pattern such as 'np:acc=food np:dat'."
    ),
    "order": _text_option(
        "HOW", "The order: best (the default), filler, document, random or unsure."
    ),
    "seed": Annotated[int | None, Option(min=0, help="The seed of --order random; by default 0.")],
}
_MOST_LINES = 10**12  # the highest --limit or --offset that is accepted


@app.command()
@options.shared(_CHOICE)
def concordance(
    verb: Annotated[
        str, Argument(help="A lemma, perhaps with się. With a PATH, `_` stands for any verb.")
    ],
    paths: Annotated[
        list[str] | None,
        Argument(metavar="PATH", help="Look in these corpora, not among the stored uses."),
    ] = None,
    lang: OnlyLang = None,
    limit: Annotated[
        int | None, Option(min=1, max=_MOST_LINES, help="The most lines to print; by default all.")
    ] = None,
    offset: Annotated[int, Option(min=0, max=_MOST_LINES, help="Skip so many lines first.")] = 0,
    parser: options.Parser = None,
    row_format: RowFormat = "table",
    **choice: Any,
) -> None:
    """List the uses of a verb, each in its sentence.

    The options that choose uses can be combined. With a PATH, only --schema and --filler choose.
    See docs/concordance.md.

    \b
    valgraph concordance proponować --evidence negated
    valgraph concordance pić --filler wino --order random --limit 20
    """
    from valgraph.cli.display import print_hits, print_lines
    from valgraph.views import citations

    lemma = None if verb == "_" else verb
    choice |= {"limit": limit, "offset": offset}
    with read_lexicon() as lexicon:
        if paths:
            reading = Reading()
            hits = lexicon.concordance(lemma, paths, lang, parser=parser, reading=reading, **choice)
            print_hits(hits, row_format)
            notes = [*reports.warnings(Reading(skipped=reading.skipped, faults=reading.faults))]
        else:
            found = lexicon.concordance(lemma or "", None, lang, **choice)
            print_lines(found, row_format)
            notes = [f"{len(found):,} of " * (len(found) < found.total)]
            notes[0] += f"{counted(found.total, 'line')}."
            if found.other:
                notes[0] += (
                    f" {found.other.name} has {counted(found.other.uses, 'use')} of its own."
                )
            notes += filter(None, [found.why_empty])
            notes += citations.without_lines(found.missing, lexicon.sources())
    for note in notes:
        say(note)
