"""Unicode's composed form, NFC, for whole columns."""

import polars as pl

# Matches any character outside the common Latin and Cyrillic letters and punctuation. NFC never
# changes a text that has no such character.
_MAY_CHANGE = r"[^\x00-\u02FF\u0400-\u045F\u2010-\u2027]"


def composed(text: pl.Expr) -> pl.Expr:
    """Return the text in NFC. Normalising is slow, so only texts that may need it are normalised.

    >>> pl.select(composed(pl.lit("z\\u0307al"))).item() == "żal"
    True
    """
    return pl.when(text.str.contains(_MAY_CHANGE)).then(text).str.normalize("NFC").fill_null(text)
