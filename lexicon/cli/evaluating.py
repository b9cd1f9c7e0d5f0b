"""The command that scores the lexicon."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from valgraph.cli.options import RowFormat, open_lexicon
from valgraph.cli.terminal import say
from valgraph.model.characters import legible
from valgraph.model.entry import figure
from valgraph.model.errors import InputError
from valgraph.model.limits import MIN_USES

if TYPE_CHECKING:
    from valgraph.evaluating import Comparison, Evaluation

app = typer.Typer()

Rows = list[dict[str, Any]]

_INDICES = ("R", "J", "FM")


@app.command()
def evaluate(
    golds: Annotated[
        list[str] | None,
        Argument(metavar="GOLD...", help="Gold dictionaries. Several are also put to a vote."),
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="By default, the lexicon's only language.")
    ] = None,
    corpus: Annotated[
        list[str] | None,
        Option(metavar="PATH", help="Also the token recall of this corpus or counts table."),
    ] = None,
    audit: Annotated[
        bool, Option("--audit", help="List the disagreements instead of the scores.")
    ] = False,
    min_uses: Annotated[float, Option(min=0, help="Only verbs seen at least so often.")] = MIN_USES,
    adverbials: Annotated[
        bool, Option("--adverbials", help="Compare advp and xp slots too, all as advp.")
    ] = False,
    row_format: RowFormat = "table",
) -> None:
    """Score the lexicon against gold dictionaries or an annotated corpus."""
    from valgraph.cli.display import print_rows

    if audit and (corpus or not golds):
        raise InputError("--audit compares with gold dictionaries; give one, and no --corpus")
    with open_lexicon() as lexicon:
        result = lexicon.evaluate(
            golds or [], lang, corpus=corpus, min_uses=min_uses, adverbials=adverbials, audit=audit
        )
    for each in result.comparisons:
        if each.inexpressible:
            say(f"{each.gold}: {each.inexpressible:,} schemata have a phrase that was left out")
    if audit:
        print_rows([row for each in result.comparisons for row in each.findings()], row_format)
    elif row_format == "table":
        _print_tables(result)
    else:
        print_rows(_flat(result), row_format)


def _print_tables(result: "Evaluation") -> None:
    from valgraph.cli.display import print_rows

    for each in result.comparisons:
        print(legible(f"{each.gold}: {each.verbs:,} verbs"))
        print_rows(each.scores())
        schemata, share = each.subject
        print(f"The subject agrees in {share:.1%} of {schemata:,} shared schemata.\n")
        if each.compound_frames:
            print_rows(_table_1(each))
            print()
    if result.token_recall:
        print("Token recall")
        print_rows(
            [
                {
                    "system": system,
                    "tokens": figure(recall.tokens),
                    "of unlisted verbs": figure(recall.unlisted_tokens),
                    "exact": _percent(recall.exact),
                    "contained": _percent(recall.contained),
                }
                for system, recall in result.token_recall.items()
            ]
        )


def _percent(share: float) -> str:
    return f"{100 * share:5.1f}"


def _table_1(comparison: "Comparison") -> Rows:
    return [
        {"frames": row.frames, "method": row.method, "schemata": row.schemata}
        | {
            f"{way} {name}": _percent(value)
            for way, values in (("average", row.average), ("cumulative", row.cumulative))
            for name, value in zip(_INDICES, values, strict=True)
        }
        for row in comparison.compound_frames
    ]


def _flat(result: "Evaluation") -> Rows:
    """One figure a row, so that all the tables fit the same columns."""
    rows: list[tuple[Any, ...]] = []
    for each in result.comparisons:
        for one in each.measurements:
            figures = zip(one.scores._fields, one.scores, one.low, one.high, strict=True)
            rows += [(each.gold, one.system, one.match, each.verbs, *cells) for cells in figures]
        schemata, share = each.subject
        rows.append((each.gold, "lexicon", "exact", schemata, "subject agreement", share))
        rows += [
            (each.gold, row.method, row.frames, row.schemata, f"{way} {name}", value)
            for row in each.compound_frames
            for way, values in (("average", row.average), ("cumulative", row.cumulative))
            for name, value in values._asdict().items()
        ]
    rows += [
        (None, system, match, recall.tokens, "token recall", value)
        for system, recall in result.token_recall.items()
        for match, value in (("exact", recall.exact), ("contained", recall.contained))
    ]
    columns = ("gold", "system", "match", "n", "measure", "value", "low", "high")
    return [dict(zip_longest(columns, row)) for row in rows]
