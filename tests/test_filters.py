import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from valgraph.analytics import filters
from valgraph.model.settings import Settings


def kept(rows, **settings):
    table = pl.DataFrame(
        rows, {"verb": pl.String, "schema": pl.String, "count": pl.Float64}, orient="row"
    )
    return set(
        filters.judge(table, Settings(**settings)).filter("kept").select("verb", "schema").rows()
    )


ROWS = [("a", "x", 89), ("a", "y", 10), ("a", "z", 1), ("b", "z", 2)]


@given(st.integers(1, 500), st.integers(0, 500), st.floats(0.001, 0.5))
def test_the_binomial_tail_is_scipys(k, more, p):
    assert filters.binomial_tail(k, k + more, p) == pytest.approx(binom.sf(k - 1, k + more, p))


def test_cut_offs_by_count_and_by_share():
    assert kept(ROWS, filter="cutoff") == {("a", "x"), ("a", "y")}
    assert kept(ROWS, filter="cutoff", min_count=0, min_share=0.5) == {("a", "x"), ("b", "z")}
    assert len(kept(ROWS, filter="none")) == len(ROWS)


def test_the_binomial_test_weighs_a_count_against_the_verbs_uses():
    assert kept(ROWS, filter="binomial") == {("a", "x"), ("a", "y"), ("b", "z")}


def test_the_error_rate_is_that_of_the_verbs_that_lack_the_schema():
    draw = np.random.default_rng(1)
    seen = np.concatenate([draw.binomial(300, 0.06, 70), draw.binomial(300, 0.6, 30)])
    table = pl.DataFrame({"verb": [str(n) for n in range(100)], "count": seen.astype(float)})
    rates = filters.error_rates(table.with_columns(schema=pl.lit("x"), uses=300.0))
    assert rates["x"] == pytest.approx(0.06, abs=0.005)
