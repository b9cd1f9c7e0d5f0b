"""Dębowski's EM selection: one analysis for each use that has several.

*Czekał na peronie* may have `np:nom prepnp:na:loc` or bare `np:nom`, and the sentence alone cannot
tell. Split each such use among its rivals by their current probabilities, estimate the
probabilities again from all the uses, repeat, and choose the likeliest.
"""

import numpy as np
import polars as pl

from valgraph.model.tables.observations import IDENTITY, PER_SLOT, split_slots, total
from valgraph.model.tables.stages import Evidence, Observations, Winners
from valgraph.support.arrays import Floats, Integers, ratio

ROUNDS = 10
_KEY = ["verb", "schema"]
_HAS_RIVALS = pl.col("group").is_not_null()


def tally(observed: Observations) -> pl.DataFrame:
    """The rival analyses, whose verbs may differ, and the counts of what has no rival."""
    certain = observed.filter(~_HAS_RIVALS).group_by(_KEY).agg(total())
    rivals = observed.filter(_HAS_RIVALS).select("row", *IDENTITY, "count")
    return pl.concat([rivals, certain], how="diagonal")


def fit(tallied: pl.DataFrame) -> Winners:
    """The likeliest analysis of each group."""
    return select(tallied).filter(_HAS_RIVALS).drop("row")


def apply(observed: Observations, winners: Winners) -> Evidence:
    """The observations without the analyses that lost, as uses and their slots."""
    if observed["group"].count():
        won = observed.join(winners, on=winners.columns, how="semi", nulls_equal=True)
        rows = won.unique("group", keep="first")["row"].implode()
        observed = observed.filter(~_HAS_RIVALS | pl.col("row").is_in(rows))
    return Evidence(observed.drop(*PER_SLOT), split_slots(observed))


def select(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows, in their order, with one left of each `group`. Those of no group all stay.

    `rows` has `row`, `verb`, `schema`, `count` and `group`. A group weighs as much as its
    greatest count. Of equally likely rivals the one with the fewest slots wins.
    """
    rivals = rows.filter(_HAS_RIVALS)
    if rivals.is_empty():
        return rows
    tie_breakers = [name for name in IDENTITY if name in rows and name not in ("group", *_KEY)]
    certain = rows.filter(~_HAS_RIVALS).group_by(_KEY).agg(certain=total())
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
    return rows.filter(~_HAS_RIVALS | pl.col("row").is_in(winners["row"].implode()))


def expected_counts(
    groups: Integers,
    analyses: Integers,
    weights: Floats,
    certain: Floats,
    rounds: int = ROUNDS,
    likelihoods: Floats | float = 1.0,
) -> Floats:
    """EM from a uniform start. Each argument, and the result, has a value for each candidate.

    `certain` is how often the candidate's analysis was seen without rivals, and `likelihoods` how
    well it suits the use's words. Here the first use may have analysis 0 or 1, and 0 was also
    seen three times for certain:

    >>> expected_counts(*map(np.array, ([0, 0], [0, 1], [1, 1], [3, 0]))).round(2).tolist()
    [4.0, 0.0]
    """
    expected = np.ones(len(groups))
    for _ in range(rounds):
        joint = expected * likelihoods
        posterior = ratio(joint, np.asarray(np.bincount(groups, joint), np.float64)[groups])
        expected = certain + np.bincount(analyses, weights * posterior)[analyses]
    return expected
