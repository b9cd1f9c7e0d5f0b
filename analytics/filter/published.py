"""The published filters, which decide for each observed schema whether to believe it.

A parser's mistakes and a sentence's adjuncts give a verb many schemata that it does not have. Most
of these filters drop the schemata that are too rare by some test. Here Brent's test finds that
errors could explain one use in a hundred:

>>> seen = pl.DataFrame({"verb": "spać", "schema": ["np:acc np:nom", "np:nom"], "count": [1, 99]})
>>> judge(seen, Settings(filter="binomial"))["schema", "kept"].rows()
[('np:acc np:nom', False), ('np:nom', True)]

`judge` takes a table of `verb`, `schema` and `count`, and gives the columns of VERDICTS:

    count   as observed; 0 for a schema that the filter made
    score   what the filter decided by; docs/filters.md says what it is for each
    kept    whether the schema goes into the dictionary
    target  the kept schema that its uses count for: itself if kept, null if they are lost
    reason  the ground of the verdict

The functions for single filters also need the column `uses`, the total count of the row's verb.
"""

from functools import partial

import numpy as np
import polars as pl
from scipy.special import betainc, expit, ndtr, xlog1py, xlogy

from valgraph.analytics.filter.backoff import back_off
from valgraph.analytics.filter.cooccurrence import (
    Thresholds,
    learn_thresholds,
    recompose,
    slot_shares,
)
from valgraph.model.entries.reasons import Reason
from valgraph.model.errors import InputError
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import UsualSchemata
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import columns
from valgraph.support.arrays import Floats, ratio

VERDICTS = pl.Schema(columns("verb schema", "count score", "kept") | columns("target reason"))
# The least and the greatest error rate that the binomial test assumes for a schema. One whose rate
# was not estimated gets the least.
ERROR_RATE_RANGE = (0.02, 0.1)
# Error rates are estimated from the verbs that have this many uses,
_MIN_USES = 20
# provided that there are this many such verbs.
_MIN_VERBS = 20
# How many rounds of EM estimate an error rate.
_ROUNDS = 50


def fit(
    schemata: pl.DataFrame, settings: Settings, dictionary: pl.DataFrame | None = None
) -> UsualSchemata:
    """Learn what the filter that the settings name needs to know of the whole language.

    That is each schema's total count and, for `binomial` and `backoff`, its error rate. For
    `matrix` it is also each slot's thresholds, which are learnt from `dictionary`.
    """
    schemata = _with_uses(schemata)
    rates = error_rates(schemata) if settings.filter in ("binomial", "backoff") else {}
    rate = pl.col("schema").replace_strict(rates, default=None, return_dtype=pl.Float64)
    thresholds = {}
    if settings.filter == "matrix" and dictionary is not None and len(schemata):
        thresholds = learn_thresholds(slot_shares(schemata), dictionary)
    rows = [(slot, *each) for slot, each in thresholds.items()]
    return UsualSchemata(
        schemata.group_by("schema").agg(total()).with_columns(error_rate=rate),
        pl.DataFrame(rows, columns("slot", "possible required"), orient="row"),
    )


def judge(
    schemata: pl.DataFrame,
    settings: Settings,
    dictionary: pl.DataFrame | None = None,
    usual: UsualSchemata | None = None,
) -> pl.DataFrame:
    """Return a verdict on each schema of each verb, by the filter that the settings name.

    Args:
        schemata: the observed `verb`, `schema` and `count`.
        settings: the name of the filter, and its parameters.
        dictionary: the `verb` and `schema` pairs that the filter `matrix` learns from.
        usual: the result of `fit`. If None, it is learnt from `schemata`.
    """
    usual = usual or fit(schemata, settings, dictionary)
    verdicts = _verdicts(_with_uses(schemata), settings, dictionary, usual)
    return verdicts.select(list(VERDICTS)).cast(VERDICTS).sort("verb", "schema")


def _with_uses(schemata: pl.DataFrame) -> pl.DataFrame:
    """Add up the counts by verb and schema, and add each verb's total as `uses`."""
    counts = schemata.group_by("verb", "schema").agg(total().round(6)).sort("verb", "schema")
    return counts.with_columns(uses=total().over("verb").round(6))


def _verdicts(
    schemata: pl.DataFrame,
    settings: Settings,
    dictionary: pl.DataFrame | None,
    usual: UsualSchemata,
) -> pl.DataFrame:
    rates = dict(usual.schemata["schema", "error_rate"].drop_nulls().iter_rows())
    match settings.filter:
        case "none":
            return cut_off(schemata, 0, 0).with_columns(reason=pl.lit(Reason.UNFILTERED.value))
        case "cutoff":
            return cut_off(schemata, settings.min_count, settings.min_share)
        case "binomial":
            return binomial_test(schemata, settings.alpha, rates)
        case "t" | "llr":
            test = t_score if settings.filter == "t" else _signed_root_llr
            return _against_other_verbs(schemata, test(*_samples(schemata, usual)), settings.alpha)
        case "backoff":
            return back_off(schemata, partial(_chance_of_errors, rates=rates), settings.alpha)
        case "matrix":
            if dictionary is None:
                raise InputError("the filter matrix learns from a dictionary; give --dictionary")
            thresholds = {slot: Thresholds(*each) for slot, *each in usual.thresholds.iter_rows()}
            return recompose(schemata, dictionary, thresholds)
    raise ValueError(f"{settings.filter} is not one of the published filters")


def _decided(
    schemata: pl.DataFrame, score: pl.Expr | Floats, kept: pl.Expr, why: Reason, why_not: Reason
) -> pl.DataFrame:
    """Return the verdicts of a filter that loses the uses of whatever it drops.

    `kept` may refer to the column `score`. `why` is the reason for a kept schema, and `why_not` for
    the others.
    """
    return schemata.with_columns(score=score).with_columns(
        kept=kept,
        target=pl.when(kept).then("schema"),
        reason=pl.when(kept).then(pl.lit(why.value)).otherwise(pl.lit(why_not.value)),
    )


def cut_off(schemata: pl.DataFrame, min_count: float, min_share: float) -> pl.DataFrame:
    """Keep the schemata that reach both minimums. The score is the share of the verb's `uses`."""
    return _decided(
        schemata,
        (pl.col("count") / pl.col("uses")).fill_nan(0),
        (pl.col("count") >= min_count) & (pl.col("score") >= min_share),
        Reason.OVER_CUT_OFF,
        Reason.UNDER_CUT_OFF,
    )


def binomial_test(schemata: pl.DataFrame, alpha: float, rates: dict[str, float]) -> pl.DataFrame:
    """Apply Brent's test: keep the schemata that errors alone would hardly give so often.

    The score is P(X ≥ k) for X ~ B(n, p), where k is the schema's count, n the verb's uses, and p
    the schema's error rate in `rates`. A schema is kept if its score is below `alpha`.
    """
    return _decided(
        schemata,
        _chance_of_errors(schemata, rates),
        pl.col("score") < alpha,
        Reason.BEYOND_ERRORS,
        Reason.WITHIN_ERRORS,
    )


def _chance_of_errors(schemata: pl.DataFrame, rates: dict[str, float]) -> Floats:
    """Return the probability that errors alone give each row's schema so many uses, or more."""
    rate = schemata["schema"].replace_strict(
        rates, default=ERROR_RATE_RANGE[0], return_dtype=pl.Float64
    )
    return binomial_tail(schemata["count"].to_numpy(), schemata["uses"].to_numpy(), rate.to_numpy())


def t_score(k1: Floats, n1: Floats, k2: Floats, n2: Floats) -> Floats:
    """Return Welch's t for the rates k₁/n₁ and k₂/n₂.

    It is infinite where the rates differ and neither has any variance.

    >>> float(t_score(50, 100, 0, 900))
    10.0
    """
    p1, p2 = ratio(k1, n1), ratio(k2, n2)
    error = np.sqrt(ratio(p1 * (1 - p1), n1) + ratio(p2 * (1 - p2), n2))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(p1 == p2, 0.0, (p1 - p2) / error)


def log_likelihood_ratio(k1: Floats, n1: Floats, k2: Floats, n2: Floats) -> Floats:
    """Return Dunning's G² = −2 log λ for the rates k₁/n₁ and k₂/n₂ against one common rate."""

    def log_likelihood(k: Floats, n: Floats) -> Floats:
        return np.asarray(xlogy(k, ratio(k, n)) + xlogy(n - k, ratio(n - k, n)))

    separate = log_likelihood(k1, n1) + log_likelihood(k2, n2)
    return np.maximum(2 * (separate - log_likelihood(k1 + k2, n1 + n2)), 0)


def _signed_root_llr(k1: Floats, n1: Floats, k2: Floats, n2: Floats) -> Floats:
    """Return √G² with the sign of k₁/n₁ − k₂/n₂.

    G² has no direction. Its signed root has one, and is normally distributed, so it allows a
    one-sided test.
    """
    sign = np.sign(ratio(k1, n1) - ratio(k2, n2))
    return np.asarray(sign * np.sqrt(log_likelihood_ratio(k1, n1, k2, n2)))


def _samples(schemata: pl.DataFrame, usual: UsualSchemata) -> tuple[Floats, Floats, Floats, Floats]:
    """Return k₁, n₁, k₂, n₂: the schema's count and all uses, for this verb and for the rest."""
    totals = usual.schemata.select("schema", anywhere="count")
    schemata = schemata.join(totals, on="schema", how="left", maintain_order="left")
    others = (usual.schemata.select(total()).item() - pl.col("uses")).round(6).clip(0)
    elsewhere = (pl.col("anywhere").fill_null(0) - pl.col("count")).round(6).clip(0, others)
    k1, n1, k2, n2 = schemata.select("count", "uses", k2=elsewhere, n2=others).to_numpy().T
    return k1, n1, k2, n2


def _against_other_verbs(schemata: pl.DataFrame, z: Floats, alpha: float) -> pl.DataFrame:
    """Keep the schemata whose statistic `z` has a one-sided p-value below `alpha`."""
    return _decided(
        schemata,
        np.asarray(ndtr(-z)),
        pl.col("score") < alpha,
        Reason.COMMONER_HERE,
        Reason.NO_COMMONER_HERE,
    )


def binomial_tail(k: Floats, n: Floats, p: Floats) -> Floats:
    """Return P(X ≥ k) for X ~ B(n, p), by a formula that also holds for fractional counts.

    >>> round(float(binomial_tail(2, 3, 0.5)), 3)
    0.5
    """
    return np.asarray(betainc(k, n - k + 1, p), np.float64)


def error_rates(schemata: pl.DataFrame) -> dict[str, float]:
    """Estimate, for each schema, how often verbs that lack it are seen with it all the same.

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
    """Fit a mixture of two binomials to `k` hits in `n` trials by EM, and return the lower rate."""
    lacks = (k / n <= k.sum() / n.sum()).astype(np.float64)
    for _ in range(_ROUNDS):
        # Half a use either way keeps the rates off 0 and 1.
        low, high = (((w * k).sum() + 0.5) / ((w * n).sum() + 1) for w in (lacks, 1 - lacks))
        prior_odds = (lacks.sum() + 0.5) / ((1 - lacks).sum() + 0.5)
        evidence = xlogy(k, low / high) + xlog1py(n - k, -low) - xlog1py(n - k, -high)
        lacks = expit(evidence + np.log(prior_odds))
    return float(min(low, high))
