"""Dębowski's EM selection: one analysis for each use that has several.

*Czekał na peronie* may have `np:nom prepnp:na:loc` or bare `np:nom`, and the sentence alone cannot
tell. Counting both would count the use twice. So split each such use among its rivals by their
current probabilities, estimate the probabilities again from all the uses, repeat, and choose the
likeliest.

The rivals of one use share a `group`. Here a use without rivals decides between them:

>>> schemata = ["np:nom", "np:nom prepnp:na:loc", "np:nom prepnp:na:loc"]
>>> seen = {"verb": "czekać", "schema": schemata, "count": 1.0, "group": ["a", "a", None]}
>>> select(pl.DataFrame(seen).with_row_index("row"))["schema", "group"].rows()
[('np:nom prepnp:na:loc', 'a'), ('np:nom prepnp:na:loc', None)]
"""

import numpy as np
import polars as pl

from valgraph.model.tables.observations import IDENTITY, PER_SLOT, split_slots, total
from valgraph.model.tables.stages import Evidence, Observations, Winners
from valgraph.support.arrays import Floats, Integers, ratio

# How many times EM estimates the probabilities.
ROUNDS = 10
_KEY = ["verb", "schema"]
_HAS_RIVALS = pl.col("group").is_not_null()


def tally(observed: Observations) -> pl.DataFrame:
    """Return what `fit` needs of one part: its rival analyses, and the counts of its other uses.

    The other uses are added up by verb and schema. Rivals are returned whole, because those of one
    group may have different verbs, and so lie in different parts.
    """
    certain = observed.filter(~_HAS_RIVALS).group_by(_KEY).agg(total())
    rivals = observed.filter(_HAS_RIVALS).select("row", *IDENTITY, "count")
    return pl.concat([rivals, certain], how="diagonal")


def fit(tallied: pl.DataFrame) -> Winners:
    """Return the likeliest analysis of each group, given the `tally` of every part."""
    return select(tallied).filter(_HAS_RIVALS).drop("row")


def apply(observed: Observations, winners: Winners) -> Evidence:
    """Drop the analyses that lost, and split the other observations into uses and their slots."""
    if observed["group"].count():
        won = observed.join(winners, on=winners.columns, how="semi", nulls_equal=True)
        rows = won.unique("group", keep="first")["row"].implode()
        observed = observed.filter(~_HAS_RIVALS | pl.col("row").is_in(rows))
    return Evidence(observed.drop(*PER_SLOT), split_slots(observed))


def select(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows in their order, with only the likeliest one left of each `group`.

    `rows` has `row`, `verb`, `schema`, `count` and `group`. Rows without a group all stay. A group
    weighs as much as its greatest count. Of equally likely rivals the one with the fewest slots
    wins.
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
    """Run EM from a uniform start, and return the expected count of each candidate's analysis.

    A candidate is one possible analysis of one group of uses. Each array has an item for each
    candidate.

    Args:
        groups: the number of the candidate's group.
        analyses: the number of its analysis, which candidates of other groups may share.
        weights: how many uses its group stands for.
        certain: how often its analysis was seen without rivals.
        rounds: how many times to estimate.
        likelihoods: how well its analysis suits the words of the use.

    Here one use may have analysis 0 or 1, and 0 was also seen three times for certain:

    >>> expected_counts(*map(np.array, ([0, 0], [0, 1], [1, 1], [3, 0]))).round(2).tolist()
    [4.0, 0.0]
    """
    expected = np.ones(len(groups))
    for _ in range(rounds):
        joint = expected * likelihoods
        posterior = ratio(joint, np.asarray(np.bincount(groups, joint), np.float64)[groups])
        expected = certain + np.bincount(analyses, weights * posterior)[analyses]
    return expected
