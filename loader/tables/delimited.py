"""The records of CSV and TSV.

Spreadsheets quote TSV as they do CSV, but scripts just join cells with tabs, and a sentence may
open with a quotation mark. So a line of TSV that makes no sense as CSV is taken as it stands:

>>> [record.cells for record in records(['a\\t"b ""c"" d"\\n', 'a\\t"Idę" - rzekł.\\n'], "\\t", 1)]
[['a', 'b "c" d'], ['a', '"Idę" - rzekł.']]
"""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from valgraph.model.errors import InputError

_QUOTED = re.compile(r' *"((?:[^"]|"")*)"')


class Record(NamedTuple):
    """One row of a file: the number of its first line, its cells, and its text as written."""

    line: int
    cells: list[str]
    text: str


class _Lines:
    """An iterator over lines that records those `taken` for a row, so that some can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_first(self) -> None:
        """Put back all the lines taken except the first, to be read again."""
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def records(lines: Iterable[str], separator: str, line: int, file: str = "") -> Iterator[Record]:
    """Parse lines of CSV or TSV, and yield the header and then each row.

    The header is the first of `lines`, and `line` is its number in the file. `file` is the name
    that error messages use.
    """
    source, width = _Lines(lines), 0
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            if (cells := next(reader, None)) is None:
                return
            if _swallows(cells, source.taken, separator, width):
                last = line + len(source.taken) - 1
                raise csv.Error(f"a quotation mark here is closed only on line {last}")
        except csv.Error as error:
            cells = source.taken[0].rstrip("\n").split(separator)
            if separator != "\t" or max(map(len, cells)) > csv.field_size_limit():
                cause = f"the row cannot be read: {error}"
                if "limit" not in cause:
                    cause += '; put a cell that holds " in quotation marks, and double those within'
                raise InputError(cause, file, line) from None
            source.keep_first()
            cells = list(map(_unquoted, cells))
        yield Record(line, cells, "".join(source.taken))
        width = width or len(cells)
        line += len(source.taken)
        source.taken.clear()


def _swallows(cells: list[str], lines: list[str], separator: str, width: int) -> bool:
    """Decide whether a stray quotation mark has made one cell out of several cells or rows.

    `cells` were parsed from `lines`, and `width` is the number of cells in the header.
    """
    if len(lines) == 1:
        return separator == "\t" and len(cells) < width == lines[0].count(separator) + 1
    return any("\n" in cell and cell.count(separator) >= len(cells) - 1 for cell in cells)


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell
