"""Text that stays text when a spreadsheet opens it.

A cell that starts with `=`, `+`, `-` or `@` would run as a formula, so it is written behind an
apostrophe. So is one that starts with apostrophes and then such a sign, which makes the change
one that can be undone.
"""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_FORMULA = r"('*[=+\-@\t\r])"


def guarded_cell(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def guarded(text: "pl.Expr") -> "pl.Expr":
    """Put an apostrophe before each text in a column that a spreadsheet would run as a formula."""
    return text.str.replace(f"^{_FORMULA}", "'${1}")


def unguarded(text: "pl.Expr") -> "pl.Expr":
    """Remove, from each text in a column, the apostrophe that `guarded` put before a formula."""
    return text.str.replace(f"^'{_FORMULA}", "${1}")
