"""The command `valgraph evaluate`, which scores the lexicon and prints the figures."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from valgraph.cli.options import OnlyLang, RowFormat, read_lexicon
from valgraph.cli.terminal import print_rows, say
from valgraph.model.counts import figure
from valgraph.model.errors import InputError
from valgraph.support.limits import MIN_USES
from valgraph.support.text.characters import legible
from valgraph.views.plurals import counted

if TYPE_CHECKING:
    from valgraph.jobs.evaluate import Evaluation

app = typer.Typer()


@app.command()
def evaluate(
    golds: Annotated[
        list[str] | None,
        Argument(metavar="GOLD", help="Gold dictionaries, or .cupt files for idioms."),
    ] = None,
    lang: OnlyLang = None,
    corpus: Annotated[
        list[str] | None,
        Option(
            metavar="PATH",
            help="Also measure token recall on this corpus or counts table. May be repeated.",
        ),
    ] = None,
    audit: Annotated[
        bool, Option("--audit", help="List the disagreements instead of the scores.")
    ] = False,
    min_uses: Annotated[
        float, Option(min=0, help="Score only the verbs that have at least so many uses.")
    ] = MIN_USES,
    adverbials: Annotated[
        bool, Option("--adverbials", help="Compare advp and xp slots too, all as advp.")
    ] = False,
    row_format: RowFormat = "table",
) -> None:
    """Score the lexicon against dictionaries or a treebank.

    See docs/evaluation.md for the measures and the formats of gold dictionaries.

    \b
    valgraph evaluate swidzinski.txt walenty.txt
    valgraph evaluate --corpus held-out.conllu
    """
    if audit and (corpus or not golds):
        raise InputError("--audit compares with gold dictionaries; give one, and no --corpus")
    with read_lexicon() as lexicon:
        result = lexicon.evaluate(
            golds or [], lang, corpus=corpus, min_uses=min_uses, adverbials=adverbials, audit=audit
        )
    for each in result.comparisons:
        for caveat in each.caveats():
            say(caveat)
    if audit:
        print_rows(result.findings(), row_format)
    elif row_format == "table":
        _print_tables(result)
    else:
        print_rows(result.figures(), row_format)


def _print_tables(result: "Evaluation") -> None:
    for each in result.comparisons:
        print(legible(f"{each.gold}: {counted(each.verbs, 'verb')}"))
        print_rows(each.scores())
        print(each.subject_line(), end="\n\n")
        if each.compound_frames:
            print_rows(each.validations())
            print()
    if result.idioms:
        print("Idioms, over uses")
        print_rows([each.row() for each in result.idioms])
    if result.token_recall:
        print("Token recall")
        print_rows(
            [
                {
                    "system": system,
                    "tokens": figure(recall.tokens),
                    "of unlisted verbs": figure(recall.unlisted_tokens),
                    "exact": f"{100 * recall.exact:5.1f}",
                    "contained": f"{100 * recall.contained:5.1f}",
                }
                for system, recall in result.token_recall.items()
            ]
        )
