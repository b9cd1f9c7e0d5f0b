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
    """One cell as it is written to CSV and TSV."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def guarded(text: "pl.Expr") -> "pl.Expr":
    """The text as it is written to CSV and TSV."""
    return text.str.replace(f"^{_FORMULA}", "'${1}")


def unguarded(text: "pl.Expr") -> "pl.Expr":
    """The text as it was before it was guarded."""
    return text.str.replace(f"^'{_FORMULA}", "${1}")
