"""Users' text, for terminals and the formats that cannot hold every character."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_ILLEGIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]")


def legible(text: str) -> str:
    """Replace control characters, which are unsafe in XML and terminals. The length stays."""
    return _ILLEGIBLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    r"""Legible text without tabs and line breaks.

    >>> one_line("a\tb\nc\x00")
    'a b c�'
    """
    return text if text.isprintable() else legible(_BREAKS.sub(" ", text))


def on_one_line(text: "pl.Expr") -> "pl.Expr":
    """The same for columns of a table."""
    return text.str.replace_all(_BREAKS.pattern, " ").str.replace_all(_ILLEGIBLE.pattern, "\ufffd")
