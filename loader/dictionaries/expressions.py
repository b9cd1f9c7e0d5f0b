"""The verbal idioms and light-verb constructions that a PARSEME `.cupt` file marks."""

import re
from collections.abc import Iterator
from contextlib import closing

from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError

_COLUMN = "parseme:mwe"
_IDIOMATIC = ("VID", "LVC", "ID")  # edition 1.0 says ID
_MARK = re.compile(r"([0-9]+)(?::(\S+))?")


def _columns(file: InputFile) -> list[str]:
    with closing(file.lines()) as lines:
        name, _, columns = next(lines, "").lower().partition("=")
    return columns.split() if "global.columns" in name else []


def is_cupt(file: InputFile) -> bool:
    """Whether it declares PARSEME's column."""
    return file.suffix not in (".xlsx", ".parquet") and _COLUMN in _columns(file)


def idiom_lines(file: InputFile) -> Iterator[set[int]]:
    """For each idiom, the numbers of the lines that its words are on."""
    column = _columns(file).index(_COLUMN)
    words: dict[str, set[int]] = {}
    for number, line in enumerate(file.lines(), 1):
        cells = line.strip().split("\t")
        if not line.strip():
            yield from words.values()
            words = {}
        elif cells[0].isdecimal() and len(cells) > column and cells[column] not in ("*", "_"):
            for written in cells[column].split(";"):
                if not (mark := _MARK.fullmatch(written)):
                    cause = f"{written[:60]!r} is not a mark such as 1:VID, 1 or *"
                    raise InputError(cause, file.name, number)
                # Only an expression's first word has its kind.
                if (mark[2] or "").startswith(_IDIOMATIC) or mark[1] in words:
                    words.setdefault(mark[1], set()).add(number)
    yield from words.values()
