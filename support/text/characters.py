"""Making users' text safe for terminals, and for formats that cannot hold every character."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_ILLEGIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]")


def legible(text: str) -> str:
    """Replace each control character but tab and newline with U+FFFD, keeping the length.

    Such characters are unsafe in XML and in terminals.
    """
    return _ILLEGIBLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    r"""Replace tabs and line breaks with spaces, and other control characters with U+FFFD.

    >>> one_line("a\tb\nc\x00")
    'a b c�'
    """
    return text if text.isprintable() else legible(_BREAKS.sub(" ", text))


def on_one_line(text: "pl.Expr") -> "pl.Expr":
    """In a column, replace tabs and line breaks with spaces, and other controls with U+FFFD."""
    return text.str.replace_all(_BREAKS.pattern, " ").str.replace_all(_ILLEGIBLE.pattern, "\ufffd")
