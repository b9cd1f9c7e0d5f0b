r"""Reading CoNLL-U and CoNLL-U Plus files in blocks of whole sentences.

A corpus may not fit in memory, so it is read a *block* at a time. Large files are cut at blank
lines, and small ones share a block, because every block costs the rules a fixed time. The stretch
of a block that comes from one file is a *piece*. A block becomes a table with a row for each line:

>>> text = b"# text = Pada\n1\tPada\tpadac\tVERB\t_\t_\t0\troot\t_\t_\n"
>>> piece = Piece(InputFile.at("a.conllu"), STANDARD_COLUMNS, 1, text)
>>> read_lines([piece]).table.select("id", "upos").rows()
[('# text = Pada', None), ('1', 'VERB'), (None, None)]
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

# About how much text is read at a time.
BLOCK_BYTES = 26_000_000
# How far past the end of a block its last sentence may run before the file is refused.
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
    """A run of whole sentences from one file.

    `columns` are the names of the file's columns, in lower case. `first_line` is the number, in the
    file, of the first line of `content`.
    """

    file: InputFile
    columns: tuple[str, ...]
    first_line: int
    content: bytes


Block = list[Piece]


def blocks(files: Iterable[InputFile], block_bytes: int = BLOCK_BYTES) -> Iterator[Block]:
    """Yield the files' content in order, in blocks of about `block_bytes`.

    A block also ends once it has MANY_LINES lines.
    """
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
    """Read `size` bytes, and then on to the end of the sentence in which they stop."""
    parts, room = [stream.read(size), stream.readline(MAX_SENTENCE_BYTES)], MAX_SENTENCE_BYTES
    while (room := room - len(parts[-1])) > 0 and parts[-1]:
        parts.append(stream.readline(room))
        # A token that is itself a line break leaves a line of one tab, which ends no sentence.
        if parts[-1].isspace() and parts[-1].rstrip(b"\r\n") != b"\t":
            break
    return b"".join(filter(None, parts))


def _check_line_ends(file: InputFile, start: bytes) -> None:
    """Refuse a file whose lines end in CR alone. It would be one long comment, and seem empty."""
    if re.match(rb"[^\r\n]*\r+[^\r\n\0]", start):
        raise InputError("lines end in CR alone; save the file with LF or CRLF", file.name, 1)


def _columns(file: InputFile, start: bytes) -> tuple[str, ...]:
    """Return the columns that `# global.columns` declares, or else the standard ones."""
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
    """The lines of a block, as one table.

    `table` has the CoNLL-U columns as text, and `ragged`, which marks a line with a wrong number of
    columns. A comment's text is in `id`, and a blank row ends each piece. For each piece, `starts`
    has its first row in the table, and `first_lines` has the number of that line in its file.
    """

    table: pl.DataFrame
    starts: list[int]
    first_lines: list[int]

    def places(self, rows: pl.Series) -> pl.DataFrame:
        """Return each row's `piece` (a number within the block) and its `line` in the file."""
        starts = pl.Series(self.starts, dtype=pl.UInt32)
        piece = starts.search_sorted(rows, side="right") - 1
        line = (pl.Series(self.first_lines) - starts).gather(piece) + rows
        return pl.DataFrame({"piece": piece, "line": line})


def read_lines(block: Block) -> Lines:
    """Split the lines of all the block's pieces into columns, and return them as one table."""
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
