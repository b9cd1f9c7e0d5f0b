"""The statistical stage: which of the observed schemata to believe.

Each filter takes a table of `verb`, `schema` and `count`, and adds `score` and `kept`.
"""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy.special import betainc, expit, xlog1py, xlogy

from valgraph.model.observations import total
from valgraph.model.settings import Settings

Floats = npt.NDArray[np.float64]

ERROR_RATE_RANGE = (0.02, 0.1)
_MIN_USES = 20
_MIN_VERBS = 20
_ROUNDS = 50


def judge(schemata: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The verdict of the filter that the settings name."""
    schemata = schemata.sort("verb", "schema").with_columns(uses=total().over("verb"))
    match settings.filter:
        case "none":
            return cut_off(schemata, 0, 0)
        case "cutoff":
            return cut_off(schemata, settings.min_count, settings.min_share)
        case "binomial":
            return binomial_test(schemata, settings.alpha)


def cut_off(schemata: pl.DataFrame, min_count: float, min_share: float) -> pl.DataFrame:
    """Keep what is seen often enough. The score is the schema's share of the verb's `uses`."""
    share = pl.col("count") / pl.col("uses")
    return schemata.with_columns(
        score=share, kept=(pl.col("count") >= min_count) & (share >= min_share)
    )


def binomial_test(schemata: pl.DataFrame, alpha: float) -> pl.DataFrame:
    """Brent's test: keep what errors alone would hardly give. The score is P(X ≥ k; n, p)."""
    rate = schemata["schema"].replace_strict(
        error_rates(schemata), default=ERROR_RATE_RANGE[0], return_dtype=pl.Float64
    )
    chance = binomial_tail(
        schemata["count"].to_numpy(), schemata["uses"].to_numpy(), rate.to_numpy()
    )
    return schemata.with_columns(score=chance, kept=chance < alpha)


def binomial_tail(k: Floats, n: Floats, p: Floats) -> Floats:
    """P(X ≥ k) for X ~ B(n, p), in a form that also holds for fractional counts.

    >>> round(float(binomial_tail(2, 3, 0.5)), 3)
    0.5
    """
    return np.asarray(betainc(k, n - k + 1, p), np.float64)


def error_rates(schemata: pl.DataFrame) -> dict[str, float]:
    """How often verbs that lack a schema are seen with it all the same.

    For each schema the well-attested verbs are taken to be of two kinds, those that have it and
    those that do not, each with its own binomial rate. The lower rate is the error rate. It is
    held within ERROR_RATE_RANGE, so only schemata commoner than the lower bound are fitted.
    """
    attested = schemata.filter(pl.col("uses") >= _MIN_USES)
    verbs = attested.select("verb", "uses").unique(maintain_order=True)
    if len(verbs) < _MIN_VERBS:
        return {}
    common = attested.filter(
        total().over("schema") > ERROR_RATE_RANGE[0] * float(verbs["uses"].sum())
    )
    rates = {}
    for (schema,), seen in common.group_by("schema"):
        counts = verbs.join(seen, on="verb", how="left", maintain_order="left")["count"]
        rate = _lower_rate(counts.fill_null(0).to_numpy(), verbs["uses"].to_numpy())
        rates[str(schema)] = float(np.clip(rate, *ERROR_RATE_RANGE))
    return rates


def _lower_rate(k: Floats, n: Floats) -> float:
    """EM for a mixture of two binomials."""
    lacks = (k / n <= k.sum() / n.sum()).astype(np.float64)
    for _ in range(_ROUNDS):
        # Half a use either way keeps the rates off 0 and 1.
        low, high = (((w * k).sum() + 0.5) / ((w * n).sum() + 1) for w in (lacks, 1 - lacks))
        prior_odds = (lacks.sum() + 0.5) / ((1 - lacks).sum() + 0.5)
        evidence = xlogy(k, low / high) + xlog1py(n - k, -low) - xlog1py(n - k, -high)
        lacks = expit(evidence + np.log(prior_odds))
    return float(min(low, high))
