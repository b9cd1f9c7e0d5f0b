"""CoNLL-U and CoNLL-U Plus files as blocks of whole sentences, one table row for each line.

Memory is bounded by the size of a block. Large files are cut at blank lines, and small ones
share a block, because every block costs the rules a fixed time.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from valgraph.loader.files import InputFile, not_utf8
from valgraph.model.errors import InputError

BLOCK_BYTES = 24_000_000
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
_BLANK_LINE = re.compile(rb"\n[ \t]*\r?\n")
_DECLARATION = re.compile(rb"^#\s*global\.columns\s*=(.*)$", re.MULTILINE)


class Piece(NamedTuple):
    """Whole sentences of one file, and the number of their first line."""

    file: InputFile
    columns: tuple[str, ...]
    first_line: int
    content: bytes


Block = list[Piece]


def blocks(files: Iterable[InputFile], block_bytes: int = BLOCK_BYTES) -> Iterator[Block]:
    """The files' content in order, about `block_bytes` at a time."""
    block: Block = []
    size = 0
    for file in files:
        for piece in _pieces(file, block_bytes):
            block.append(piece)
            size += len(piece.content)
            if size >= block_bytes:
                yield block
                block, size = [], 0
    if block:
        yield block


def _pieces(file: InputFile, size: int) -> Iterator[Piece]:
    with file.open() as stream:
        if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            stream.seek(0)
        line, columns = 1, None
        while content := stream.read(size):
            rest = bytearray()
            while (more := stream.readline(MAX_SENTENCE_BYTES)) and len(rest) < MAX_SENTENCE_BYTES:
                rest += more
                if _BLANK_LINE.search(rest, max(0, len(rest) - len(more) - 1)):
                    break
            if len(rest) >= MAX_SENTENCE_BYTES:
                raise InputError(
                    f"no blank line ends this sentence within {MAX_SENTENCE_BYTES:,} bytes, "
                    "so this is not CoNLL-U",
                    file.name,
                    line + content.count(b"\n"),
                )
            content += rest
            columns = columns or _columns(file, content)
            yield Piece(file, columns, line, content)
            line += content.count(b"\n")


def _columns(file: InputFile, start: bytes) -> tuple[str, ...]:
    if not (declared := _DECLARATION.search(start, 0, 10_000)):
        return STANDARD_COLUMNS
    columns = tuple(declared[1].decode(errors="replace").lower().split())
    lacking = [name.upper() for name in _NEEDED_COLUMNS if name not in columns]
    if lacking or columns[0] != "id" or len(set(columns)) < len(columns):
        cause = f"lacks {', '.join(lacking)}" if lacking else "must start with ID and not repeat"
        raise InputError(f"global.columns {cause}", file.name, 1)
    return columns


def read_lines(block: Block) -> pl.DataFrame:
    """The CoNLL-U columns as text, with `piece`, `line`, and `ragged` for a wrong column count.

    A comment is in `id`. Every piece ends with a blank row.
    """
    return pl.concat(_read_piece(piece, number) for number, piece in enumerate(block))


def _read_piece(piece: Piece, number: int) -> pl.DataFrame:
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
        piece=pl.lit(number, pl.UInt32),
        line=pl.int_range(piece.first_line, piece.first_line + pl.len()),
    )


def _unreadable(piece: Piece) -> InputError:
    try:
        piece.content.decode()
    except UnicodeDecodeError as error:
        line = piece.first_line + piece.content.count(b"\n", 0, error.start)
        return not_utf8(piece.file.name, line)
    return InputError("this is not CoNLL-U", piece.file.name, piece.first_line)
