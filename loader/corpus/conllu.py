"""CoNLL-U and CoNLL-U Plus files as blocks of whole sentences, one table row for each line.

Memory is bounded by the size of a block. Large files are cut at blank lines, and small ones
share a block, because every block costs the rules a fixed time.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.loader.input_file import MANY_LINES, InputFile, not_utf8, refuse_short_lines
from valgraph.model.errors import InputError

BLOCK_BYTES = 26_000_000
MAX_SENTENCE_BYTES = 4_000_000
STANDARD_COLUMNS = (
    "id",
    "form",
    "lemma",
    "upos",
    "xpos",
    "feats",
    "head",
    "deprel",
    "deps",
    "misc",
)

_READ_COLUMNS = ("id", "form", "lemma", "upos", "feats", "head", "deprel", "deps", "misc")
_NEEDED_COLUMNS = ("id", "lemma", "upos", "head", "deprel")
_DECLARATION = re.compile(rb"^#\s*global\.columns\s*=(.*)$", re.MULTILINE)


class Piece(NamedTuple):
    """Whole sentences of one file, and the number of their first line."""

    file: InputFile
    columns: tuple[str, ...]
    first_line: int
    content: bytes


Block = list[Piece]


def blocks(files: Iterable[InputFile], block_bytes: int = BLOCK_BYTES) -> Iterator[Block]:
    """The files' content in order, about `block_bytes` at a time, or less if lines are short."""
    block: Block = []
    size = lines = 0
    for file in files:
        for piece in _pieces(file, block_bytes):
            own_lines = _line_count(piece.content)
            refuse_short_lines(file, piece.first_line, own_lines, len(piece.content))
            block.append(piece)
            size, lines = size + len(piece.content), lines + own_lines
            if size >= block_bytes or lines >= MANY_LINES:
                yield block
                block, size, lines = [], 0, 0
    if block:
        yield block


def _pieces(file: InputFile, size: int) -> Iterator[Piece]:
    with file.open() as stream:
        if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            stream.seek(0)
        line, columns = 1, None
        while content := _whole_sentences(stream, size):
            if columns is None:
                _check_line_ends(file, content)
                columns = _columns(file, content)
            if len(content) >= size + MAX_SENTENCE_BYTES:
                raise InputError(
                    f"no blank line ends this sentence within {MAX_SENTENCE_BYTES:,} bytes, "
                    "so this is not CoNLL-U",
                    file.name,
                    line + content.count(b"\n", 0, size),
                )
            yield Piece(file, columns, line, content)
            line += _line_count(content)


def _line_count(content: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))


def _whole_sentences(stream: io.BufferedIOBase, size: int) -> bytes:
    """So many bytes, and the rest of the sentence that they end in."""
    parts, room = [stream.read(size), stream.readline(MAX_SENTENCE_BYTES)], MAX_SENTENCE_BYTES
    while (room := room - len(parts[-1])) > 0 and parts[-1]:
        parts.append(stream.readline(room))
        # A lone tab is what remains of a token that is a line end, within its sentence.
        if parts[-1].isspace() and parts[-1].rstrip(b"\r\n") != b"\t":
            break
    return b"".join(filter(None, parts))


def _check_line_ends(file: InputFile, start: bytes) -> None:
    """A file with old Mac line ends would be one long comment, and seem empty."""
    if re.match(rb"[^\r\n]*\r+[^\r\n\0]", start):
        raise InputError("lines end in CR alone; save the file with LF or CRLF", file.name, 1)


def _columns(file: InputFile, start: bytes) -> tuple[str, ...]:
    if not (declared := _DECLARATION.search(start, 0, 10_000)):
        return STANDARD_COLUMNS
    columns = tuple(declared[1].decode(errors="replace").lower().split())
    lacking = [name.upper() for name in _NEEDED_COLUMNS if name not in columns]
    if lacking or columns[0] != "id" or len(set(columns)) < len(columns):
        cause = f"lacks {', '.join(lacking)}" if lacking else "must start with ID and not repeat"
        line = 1 + start.count(b"\n", 0, declared.start())
        raise InputError(f"global.columns {cause}", file.name, line)
    return columns


class Lines(NamedTuple):
    """A block's CoNLL-U columns as text, and `ragged` for a wrong number of them.

    A comment is in `id`. Each piece starts at one of the `starts`, and ends with a blank row.
    """

    table: pl.DataFrame
    starts: list[int]
    first_lines: list[int]

    def places(self, rows: pl.Series) -> pl.DataFrame:
        """For each of these rows, its `piece` of the block and its `line` in the file."""
        starts = pl.Series(self.starts, dtype=pl.UInt32)
        piece = starts.search_sorted(rows, side="right") - 1
        line = (pl.Series(self.first_lines) - starts).gather(piece) + rows
        return pl.DataFrame({"piece": piece, "line": line})


def read_lines(block: Block) -> Lines:
    """The lines of all the pieces."""
    tables = [_read_piece(piece) for piece in block]
    starts = list(accumulate(map(len, tables[:-1]), initial=0))
    return Lines(pl.concat(tables), starts, [piece.first_line for piece in block])


def _read_piece(piece: Piece) -> pl.DataFrame:
    try:
        fields = pl.read_csv(
            piece.content,
            separator="\t",
            has_header=False,
            quote_char=None,
            schema=dict.fromkeys((*piece.columns, " surplus"), pl.String),
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
            raise_if_empty=False,
        )
    except (pl.exceptions.PolarsError, OSError):
        raise _unreadable(piece) from None
    return fields.vstack(fields.clear(1)).select(
        *(name if name in piece.columns else pl.lit("_").alias(name) for name in _READ_COLUMNS),
        ragged=pl.col(piece.columns[-1]).is_null() | pl.col(" surplus").is_not_null(),
    )


def _unreadable(piece: Piece) -> InputError:
    try:
        piece.content.decode()
    except UnicodeDecodeError as error:
        line = piece.first_line + piece.content.count(b"\n", 0, error.start)
        return not_utf8(piece.file.name, line)
    return InputError("this is not CoNLL-U", piece.file.name, piece.first_line)
