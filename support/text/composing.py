"""Unicode's composed form, NFC, for whole columns."""

import polars as pl

# No text of only these letters and signs changes.
_MAY_CHANGE = r"[^\x00-\u02FF\u0400-\u045F\u2010-\u2027]"


def composed(text: pl.Expr) -> pl.Expr:
    """The text in NFC. Normalising is slow, so only what may need it is given to polars.

    >>> pl.select(composed(pl.lit("z\\u0307al"))).item() == "żal"
    True
    """
    return pl.when(text.str.contains(_MAY_CHANGE)).then(text).str.normalize("NFC").fill_null(text)
