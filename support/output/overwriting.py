"""Whether output may go to a path: its name must not promise something else, and a file that is
there must be earlier output of the same kind. That is told by content, since names can mislead."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from valgraph.model.errors import InputError
from valgraph.support.output.destinations import COMPRESSIONS, compressed, is_standard_output
from valgraph.support.paths import PathLike

_BINARY_ENDINGS = re.compile(
    r"\.(xls[xmb]?|od[st]|docx?|pdf|parquet|arrow|feather|sqlite3?|rds|pkl"
    r"|zip|tar|tgz|7z|rar|gz|bz2|xz|zst|lz4|lzma|br)"
)
_TEXT_ENDINGS = re.compile(
    r"\.(jsonl?|[tc]sv|txt|graphml|gexf|xml|tei|html?|md|tex|ya?ml|toml|ttl|rdf|conll(up?)?|cupt)"
)
_BYTES_TO_RECOGNISE = 64 * 1024
_UNREADABLE = (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)


class Kind(NamedTuple):
    """A kind of output: what messages call it, its files' endings, and how to know such a file."""

    name: str
    endings: Collection[str]
    recognises: Callable[[Path], bool]
    is_text: bool = True


def plain_name(path: PathLike | None) -> str:
    """A file's name in lower case, without the ending of a compression.

    >>> plain_name("out/Counts.TSV.gz")
    'counts.tsv'
    """
    name = Path(Path(path or "").name.lower())
    return name.stem if name.suffix in COMPRESSIONS else name.name


def check_name(path: PathLike | None, kind: Kind, advice: str, insisting: bool) -> None:
    """Refuse an ending that promises another format. `insisting` allows text endings only."""
    ending = Path(plain_name(path) if kind.is_text else path or "").suffix.lower()
    if ending in kind.endings:
        return
    if _BINARY_ENDINGS.fullmatch(ending):
        raise InputError(f"{advice}, not as {ending}", path)
    if _TEXT_ENDINGS.fullmatch(ending) and not insisting:
        raise InputError(f"{advice}; --force writes {kind.name} under this name all the same", path)


def check_content(path: PathLike | None, kind: Kind, force: bool) -> None:
    """Refuse to replace a file that holds anything but this kind of output."""
    with suppress(*_UNREADABLE):
        if force or not (file := existing(path)) or kind.recognises(file):
            return
    advice = "choose another name, or replace it with --force"
    raise InputError(f"this file is not {kind.name} that valgraph wrote; {advice}", path)


def existing(path: PathLike | None) -> Path | None:
    """The file whose content would be lost by writing there."""
    if path is None or is_standard_output(path):
        return None
    file = Path(path).expanduser()
    try:
        return file if file.is_file() and file.stat().st_size else None
    except OSError:  # writing there will fail too, and say why
        return None


def beginning(file: Path) -> str:
    """The start of a text file, unpacked if its name says that it is compressed."""
    with file.open("rb") as raw, compressed(raw, file, "rb") as unpacked:
        return unpacked.read(_BYTES_TO_RECOGNISE).decode("utf-8", "replace")


def parquet_columns(file: Path) -> list[str]:
    """The columns of a Parquet file. Any other file has none."""
    import polars as pl

    try:
        with file.open("rb") as content:
            return list(pl.read_parquet_schema(content))
    except pl.exceptions.PolarsError:
        return []
