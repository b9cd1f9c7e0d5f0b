"""`valgraph concordance`: a verb's stored uses, or those in some files."""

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


def _text(metavar: str, what: str) -> Any:
    return Annotated[str | None, Option(metavar=metavar, help=what)]


_CHOICE = {
    "schema": _text("SLOTS", "Only uses with this schema, or with any of 'one; another'."),
    "filler": _text("LEMMA", "Only uses with this word in a slot, or any of 'one|another'."),
    "slot": _text("NAME", "Only uses that fill it; with --filler or --category, by that."),
    "meaning": _text("NAME", "Only uses of this meaning: its id, number or name."),
    "placed_by": _text(
        "WHAT",
        "Only uses placed by person, line, rule, spread, draft, misparse or nothing; or unsorted.",
    ),
    "idiom": _text("WORDS", "Only uses of this idiom: its words or its key."),
    "compound": Annotated[
        int | None, Option(min=1, help="With --schema: only the compound frame in this row.")
    ],
    "frame": _text("CATEGORIES", "With --schema: only this frame, such as 'food|person'."),
    "category": _text("NAME", "With --schema: only uses with this category in a slot."),
    "evidence": _text("SIGN", "Only uses that show it, such as negated or 'np:acc as gen'."),
    "source": _text("NAME", "Only uses from this source."),
    "document": _text("ID", "Only uses from this document."),
    "text": _text("WORDS", "Only sentences that hold this text."),
    "use": _text("ID", "Only the use of this id."),
    "pattern": _text("PATTERN", "Only uses that fit it, as in 'np:acc=food np:dat'."),
    "order": _text("HOW", "best (the default), filler, document, random or unsure."),
    "seed": Annotated[int | None, Option(min=0, help="Which random order; by default 0.")],
}
_MOST = 10**12


@app.command()
@options.shared(_CHOICE)
def concordance(
    verb: Annotated[str, Argument(help="A lemma, perhaps with się; with a PATH, _ for any verb.")],
    paths: Annotated[
        list[str] | None,
        Argument(metavar="[PATH]...", help="Look in these corpora, not among the stored uses."),
    ] = None,
    lang: OnlyLang = None,
    limit: Annotated[
        int | None, Option(min=1, max=_MOST, help="The most lines to print; by default all.")
    ] = None,
    offset: Annotated[int, Option(min=0, max=_MOST, help="Skip so many lines first.")] = 0,
    parser: options.Parser = None,
    row_format: RowFormat = "table",
    **choice: Any,
) -> None:
    """List the uses of a verb, each in its sentence."""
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
