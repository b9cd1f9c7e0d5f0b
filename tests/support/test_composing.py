"""The short cut to NFC."""

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from valgraph.support.text.composing import composed

SLOWLY = pl.col("text").str.normalize("NFC")


@given(st.lists(st.none() | st.text() | st.text("aezи\u0307\u0328\u0306\u212b\u2000—")))
def test_it_gives_what_normalising_everything_does(texts):
    table = pl.DataFrame({"text": texts}, {"text": pl.String})
    assert table.select(composed(pl.col("text"))).equals(table.select(SLOWLY))


def test_no_single_character_is_wrongly_passed_over():
    table = pl.DataFrame({"text": [f"a{chr(code)}" for code in range(0x3000)]})
    assert table.select(composed(pl.col("text"))).equals(table.select(SLOWLY))
