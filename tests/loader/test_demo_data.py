"""The demo has what it promises."""

import polars as pl

from valgraph import extract
from valgraph.loader.shipped import DEMO
from valgraph.model.loading.stored import DEMO_VERBS


def test_the_shown_verbs_have_sentences_and_the_commonest_have_counts():
    uses = extract(DEMO, "pl", strict=True).observations
    verbs = uses.group_by("verb").agg(pl.len(), sentences=pl.col("text").count())
    assert set(DEMO_VERBS) <= set(verbs.filter(pl.col("sentences") >= 9)["verb"])
    assert {"być", "móc", "iść", "wiedzieć", "zacząć"} <= set(
        verbs.filter(pl.col("len") > 200)["verb"]
    )


def test_the_counts_hold_no_sentence():
    assert "text" not in pl.read_parquet_schema(DEMO / "counts.parquet")
