"""How two sets of counts differ in their schemata, by effect size with an interval.

The effect is the difference of a schema's two shares. Its interval is Newcombe's (1998), from the
Wilson intervals of the shares, which behave with small counts and with none. Bonferroni's
correction widens each, so that ranking thousands of them does not bring chance to the top.

Uses in one document resemble each other, so a hundred of them may tell no more than ten that are
independent. Where each side has enough documents, the counts are divided by that ratio (Kish's
design effect), which is estimated from how much the share varies between the documents.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

import polars as pl
from scipy.special import stdtrit

from valgraph.model.counts import Count, tidy
from valgraph.model.entries.comparison import Difference
from valgraph.model.tables.observations import total
from valgraph.support.limits import MIN_DOCUMENTS

ERROR_RATE = 0.05  # the chance that any interval of one comparison misses the true difference
_SIDE = ("count", "uses", "documents", "squares")  # one side's arguments for `design_effect`

Counts = Mapping[str, Count]


def wilson(count: float, uses: float, z: float) -> tuple[float, float]:
    """Return the ends of Wilson's interval for `count` / `uses`, at the normal quantile `z`."""
    spread = z * math.sqrt(z * z + 4 * count * max(1 - count / uses, 0))
    middle, scale = 2 * count + z * z, 2 * (uses + z * z)
    return (middle - spread) / scale, (middle + spread) / scale


def newcombe(
    first: tuple[float, float], second: tuple[float, float], z: float
) -> tuple[float, float, float]:
    """Return the difference of two shares, and the low and high ends of Newcombe's interval.

    Each share is given as (count, uses). `z` is the normal quantile, which is 1.96 for 95%.

    >>> [round(figure, 4) for figure in newcombe((56, 70), (48, 80), 1.96)]
    [0.2, 0.0524, 0.3339]
    """
    one, other = first[0] / first[1], second[0] / second[1]
    (one_low, one_high), (other_low, other_high) = wilson(*first, z), wilson(*second, z)
    return (
        one - other,
        one - other - math.hypot(one - one_low, other_high - other),
        one - other + math.hypot(one_high - one, other - other_low),
    )


def differences(
    name: str, first: Counts, second: Counts, uses: Sequence[Count]
) -> list[Difference]:
    """Compare each schema's share in two headwords, and return the surest differences first.

    `first` and `second` have the counts by schema, and `uses` has the two headwords' totals. `name`
    becomes the `verb` of each result.
    """
    keys = sorted({*first, *second}) if all(uses) else []
    z, found = NormalDist().inv_cdf(_level(len(keys))), []
    for key in keys:
        one, other = (first.get(key, 0), uses[0]), (second.get(key, 0), uses[1])
        difference, low, high = (round(each, 4) for each in newcombe(one, other, z))
        found.append(Difference(name, key, *one, *other, difference, low, high))
    return _surest_first(found)


def differences_by_document(
    counts: pl.DataFrame, least: float, by_document: bool
) -> list[Difference]:
    """Compare each verb's schemata in two sets of documents, with the surest differences first.

    `counts` has the columns `verb`, `schema`, `side` (0 or 1), `document` and `count`. A verb needs
    `least` uses on each side. If `by_document` is false, uses are taken to be independent, and the
    design effect is not applied.
    """
    sides = _shares(counts).filter(pl.col("uses") >= least, pl.col("uses") > 0)
    pairs = sides.filter(side=0).join(sides.filter(side=1), on=["verb", "schema"], suffix="_2")
    level = _level(len(pairs))
    z, found = NormalDist().inv_cdf(level), []
    for row in pairs.iter_rows(named=True):
        both = [[row[name + end] for name in _SIDE] for end in ("", "_2")]
        # A side that never has the schema shows no variation, so the greater effect holds for both.
        effect = max(design_effect(*side, level=level) for side in both) if by_document else 1
        first, second = ((tidy(count), tidy(uses)) for count, uses, *_ in both)
        one, other = ((count / effect, uses / effect) for count, uses in (first, second))
        difference, low, high = (round(each, 4) for each in newcombe(one, other, z))
        figures = *first, *second, difference, low, high
        found.append(
            Difference(row["verb"], row["schema"], *figures, "documents" if by_document else "uses")
        )
    return _surest_first(found)


def design_effect(
    count: float, uses: float, documents: int, squares: float, *, level: float
) -> float:
    """Estimate how many of one side's uses are worth one independent use. The result is 1 or more.

    As in Korn and Graubard (1998), Student's t allows for estimating from few documents.

    Args:
        count, uses: The number of the schema's uses, and of all the verb's.
        documents: The number of documents that have the verb.
        squares: The sum, over the documents, of the squared difference between the schema's count
            and its expected count.
        level: The quantile at the upper end of the interval, such as 0.975.
    """
    if documents < MIN_DOCUMENTS:
        return max(uses / documents, 1)  # too few to estimate it, so each counts once
    if not 0 < count < uses:
        return 1
    variance = squares * documents / (documents - 1)
    widening = float(stdtrit(documents - 1, level)) / NormalDist().inv_cdf(level)
    return max(variance / (count * (1 - count / uses)) * widening * widening, 1)


def _shares(counts: pl.DataFrame) -> pl.DataFrame:
    """Return the arguments of `design_effect` for each verb, side, and schema of either side."""
    side, count, size = ["verb", "side"], pl.col("count"), pl.col("size")
    cells = counts.group_by(*side, "document", "schema").agg(total())
    sizes = cells.group_by(*side, "document").agg(size=total())
    totals = sizes.group_by(side).agg(uses=total(size), documents=pl.len(), nn=(size * size).sum())
    sums = (
        cells.join(sizes, on=[*side, "document"])
        .group_by(*side, "schema")
        .agg(total(), cc=(count * count).sum(), cn=(count * size).sum())
    )
    every = totals.join(cells.select("verb", "schema").unique(), on="verb")
    share = count / pl.col("uses")
    return (
        every.join(sums, on=[*side, "schema"], how="left")
        .fill_null(0)
        .with_columns(squares=pl.col("cc") - 2 * share * pl.col("cn") + share**2 * pl.col("nn"))
    )


def _level(intervals: int) -> float:
    """Return the upper quantile for each of so many intervals, with Bonferroni's correction."""
    return 1 - ERROR_RATE / 2 / max(intervals, 1)


def _surest_first(found: list[Difference]) -> list[Difference]:
    return sorted(found, key=lambda each: (-max(each.low, -each.high), each.verb, each.schema))
