"""Files that can be read, whatever their compression."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from valgraph.model.errors import InputError
from valgraph.support.paths import Upload

CORPUS_SUFFIXES = (".conllu", ".conll", ".conllup", ".cupt")
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl", ".parquet")
TEXT_SUFFIX = ".txt"
MAX_LINE_BYTES = 1_000_000
# Every line costs memory and time, however short it is. So this many lines in a row must not be
# shorter on average than any corpus or table is. It is more than a spreadsheet's empty rows.
MANY_LINES, MIN_MEAN_LINE_BYTES = 2_000_000, 12
_OPENING_BYTES = 65_536

_DECOMPRESSORS: dict[str, Callable[[Path], io.BufferedIOBase]] = {
    ".gz": gzip.GzipFile,
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}


@dataclass(frozen=True)
class InputFile:
    """A file, and what messages call it. The lines of a `generated` one mean nothing to users.

    `folder` names the folder or archive in which it was found, unless users named the file itself.
    `digest` is that of its content or, if it is generated, of what it was made from.
    """

    path: Path
    name: str
    generated: bool = False
    folder: str | None = None
    digest: str | None = None

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "InputFile":
        """The file at a path, called by that path unless it is an upload."""
        name = path.name if isinstance(path, Upload) else os.fspath(path)
        return cls(Path(path).expanduser(), name)

    @property
    def suffix(self) -> str:
        """The ending that tells the format: `.conllu` for `a.CoNLLU.gz`."""
        return _uncompressed(self.path).suffix.lower()

    @property
    def document(self) -> str:
        """The id of its document, where it gives none: its name, or its place in its folder."""
        path = Path(self.name)
        is_inside = self.folder and path.is_relative_to(self.folder)
        name = path.relative_to(self.folder or "").as_posix() if is_inside else path.name
        return name.encode(errors="replace").decode()

    @contextmanager
    def open(self) -> Iterator[io.BufferedIOBase]:
        """The decompressed bytes. Whatever goes wrong while reading them names this file."""
        decompress = _DECOMPRESSORS.get(self.path.suffix.lower())
        try:
            with decompress(self.path) if decompress else self.path.open("rb") as stream:
                yield stream
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or f"the archive is damaged ({error})"
            raise InputError(cause, self.name) from None

    def lines(self) -> Generator[str]:
        """The lines of a text file, each with its line end."""
        with self.open() as stream:
            text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")  # type: ignore[type-var]
            checked_bytes = 0
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_BYTES), ""), 1):
                if len(line) == MAX_LINE_BYTES and not line.endswith("\n"):
                    cause = f"the line is longer than {MAX_LINE_BYTES:,} characters"
                    raise InputError(cause, self.name, number)
                if number % MANY_LINES == 0:
                    size, checked_bytes = stream.tell() - checked_bytes, stream.tell()
                    refuse_short_lines(self, number - MANY_LINES + 1, MANY_LINES, size)
                try:
                    line.encode()
                except UnicodeEncodeError:
                    raise not_utf8(self.name, number) from None
                yield line

    def opening(self) -> str:
        """Enough of the text to tell what it is, even in an encoding that reading will refuse."""
        with self.open() as stream:
            return stream.read(_OPENING_BYTES).decode("utf-8-sig", "ignore").replace("\0", "")

    def fingerprint(self) -> tuple[str, int]:
        """The SHA-256 and the size of the decompressed content."""
        with self.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest(), stream.tell()


def refuse_unsupported(file: InputFile) -> None:
    """Say what to do with a binary file that would otherwise be taken for badly encoded text."""
    if file.suffix in (".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"):
        cause = "only gz, bz2 and xz are read, and zip and tar for corpora and counts; unpack it"
        raise InputError(cause, file.name)
    if file.suffix in (".xls", ".ods", ".numbers"):
        raise InputError("this kind of workbook is not read; save it as .xlsx or CSV", file.name)
    if file.suffix in (".doc", ".docx", ".odt", ".pdf", ".epub"):
        raise InputError("documents are not read; save the text as .txt", file.name)


def refuse_short_lines(file: InputFile, first_line: int, lines: int, size: int) -> None:
    """Stop at a stretch of `size` bytes that has too many `lines`, as when most are blank."""
    if lines >= MANY_LINES and size < lines * MIN_MEAN_LINE_BYTES:
        cause = (
            f"the {lines:,} lines from here on have under {MIN_MEAN_LINE_BYTES} bytes on average; "
            "delete those that are blank or hold no data"
        )
        raise InputError(cause, file.name, first_line)


def not_utf8(file: str, line: int) -> InputError:
    """The error for bytes that are not UTF-8."""
    return InputError("this is not UTF-8 text; save the file as UTF-8", file, line)


def source_name(path: Path) -> str:
    """What a source is called by default: its folder's name, or its file's without endings."""
    path = path.resolve() if path.name in ("", "..") else path
    return path.name if path.is_dir() else _uncompressed(path).stem


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path
