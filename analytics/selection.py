"""Dębowski's EM selection: one analysis for each use that has several.

*Czekał na peronie* may have `np:nom prepnp:na:loc` or bare `np:nom`, and the sentence alone cannot
tell. Split each such use among its rivals by their current probabilities, estimate the
probabilities again from all the uses, repeat, and choose the likeliest.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from valgraph.analytics.distances import Floats, Integers
from valgraph.analytics.scoring import ratio
from valgraph.model.observations import IDENTITY, total

ROUNDS = 10
_KEY = ["verb", "schema"]


def selected(parts: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """`select` over parts, which are gone through twice: rivals may have different verbs."""
    grouped = pl.col("group").is_not_null()
    summaries = (
        summary
        for part in parts
        for summary in (
            part.filter(grouped).select("row", *IDENTITY, "count"),
            part.filter(~grouped).group_by(_KEY).agg(total()),
        )
    )
    winners = select(pl.concat(summaries, how="diagonal")).filter(grouped)["row"].implode()
    return (part.filter(~grouped | pl.col("row").is_in(winners)) for part in parts)


def select(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows, in their order, with one left of each `group`. Those of no group all stay.

    `rows` has `row`, `verb`, `schema`, `count` and `group`. A group weighs as much as its
    greatest count. Of equally likely rivals the one with the fewest slots wins.
    """
    grouped = pl.col("group").is_not_null()
    rivals = rows.filter(grouped)
    if rivals.is_empty():
        return rows
    tie_breakers = [name for name in IDENTITY if name in rows and name not in ("group", *_KEY)]
    certain = rows.filter(~grouped).group_by(_KEY).agg(certain=total())
    candidates = (
        rivals.with_columns(weight=pl.col("count").max().over("group"))
        .sort("group", *_KEY, -pl.col("count"), *tie_breakers, "row")
        .unique(["group", *_KEY], keep="first", maintain_order=True)
        .join(certain, on=_KEY, how="left", maintain_order="left")
    )
    groups, analyses = (
        candidates.select(key.rank("dense") - 1).to_series().to_numpy().astype(np.intp)
        for key in (pl.col("group"), pl.concat_str(_KEY, separator="\t"))
    )
    expected = expected_counts(
        groups,
        analyses,
        candidates["weight"].to_numpy(),
        candidates["certain"].fill_null(0).to_numpy(),
    )
    winners = (
        candidates.with_columns(expected=expected.round(6))
        .sort(-pl.col("expected"), pl.col("schema").str.count_matches(" "), *_KEY)
        .unique("group", keep="first")
    )
    return rows.filter(~grouped | pl.col("row").is_in(winners["row"].implode()))


def expected_counts(
    groups: Integers, analyses: Integers, weights: Floats, certain: Floats, rounds: int = ROUNDS
) -> Floats:
    """EM from a uniform start. Each argument, and the result, has a value for each candidate.

    `certain` is how often the candidate's analysis was seen without rivals.
    """
    expected = np.ones(len(groups))
    for _ in range(rounds):
        posterior = ratio(expected, np.asarray(np.bincount(groups, expected), np.float64)[groups])
        expected = certain + np.bincount(analyses, weights * posterior)[analyses]
    return expected
