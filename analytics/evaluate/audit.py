"""What a corpus has that a dictionary lacks, and the reverse.

That a schema was not seen says little of a verb seen ten times, and much of one seen a thousand
times. So an unseen schema is `absent` only if it would hardly have been missed at a modest rate:

>>> [chance_of_missing(uses) < ALPHA for uses in (10, 1000)]
[False, True]
"""

from typing import Literal, get_args

import polars as pl
from msgspec import Struct

from valgraph.analytics.evaluate.schema_scores import contained_in, is_part
from valgraph.model.entry import Count, tidy
from valgraph.model.tables.observations import total

MODEST_RATE = 0.01
ALPHA = 0.05
_KEY = ["verb", "schema"]

Kind = Literal[
    "not listed", "part of a listed schema", "seen, not kept", "absent", "too rare to tell"
]
KINDS = get_args(Kind)


class Finding(Struct, frozen=True):
    """One disagreement. `count` is the schema's, and `uses` the verb's."""

    kind: Kind
    verb: str
    schema: str
    count: Count
    uses: Count
    example: str | None


def chance_of_missing(uses: float) -> float:
    """P(X = 0) in so many uses, for a schema that has MODEST_RATE of them."""
    return float((1 - MODEST_RATE) ** uses)


def disagreements(seen: pl.DataFrame, gold: pl.DataFrame) -> list[Finding]:
    """The disagreements about the verbs of both tables: by kind, and the best attested first.

    `seen` has `verb`, `schema`, `count`, `kept`, `uses` and `example`. Its schemata are written
    like the gold's, so several rows may have the same one.
    """
    gold = gold.select(_KEY).join(seen, on="verb", how="semi")
    seen = seen.join(gold, on="verb", how="semi").sort(-pl.col("count"), "example")
    kept, dropped = (_merged(seen.filter(kept=value)) for value in (True, False))

    extra = kept.join(gold, on=_KEY, how="anti")
    extra = extra.with_columns(
        kind=pl.when(contained_in(extra, gold))
        .then(pl.lit("part of a listed schema"))
        .otherwise(pl.lit("not listed"))
    )
    lacking = gold.join(kept, on=_KEY, how="anti").join(dropped, on=_KEY, how="left")
    uses = dict(seen.select("verb", "uses").iter_rows())
    longer = _seen_within_longer(lacking.filter(pl.col("count").is_null()), seen)

    findings = [
        Finding(kind, verb, schema, tidy(count), tidy(uses[verb]), example)
        for verb, schema, count, example, kind in extra.iter_rows()
    ]
    for verb, schema, count, example in lacking.iter_rows():
        count, example = longer.get((verb, schema), (count, example))
        unseen: Kind = "absent" if chance_of_missing(uses[verb]) < ALPHA else "too rare to tell"
        kind = "seen, not kept" if count else unseen
        findings.append(Finding(kind, verb, schema, tidy(count or 0), tidy(uses[verb]), example))
    return sorted(
        findings,
        key=lambda each: (KINDS.index(each.kind), -each.count, -each.uses, each.verb, each.schema),
    )


def _merged(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by(_KEY).agg(total(), pl.col("example").drop_nulls().first())


def _seen_within_longer(
    unseen: pl.DataFrame, seen: pl.DataFrame
) -> dict[tuple[str, str], tuple[float, str | None]]:
    """The counts and examples of schemata that only ever came with further slots."""
    pairs = seen.rename({"schema": "whole"}).join(
        unseen.select(_KEY), on="verb", maintain_order="left"
    )
    within = [is_part(*each) for each in pairs.select("schema", "whole").iter_rows()]
    merged = _merged(pairs.filter(pl.Series(within, dtype=pl.Boolean)))
    return {(verb, schema): (count, example) for verb, schema, count, example in merged.rows()}
