"""Input files, which are read in the same way whether or not they are compressed."""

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
# The longest line that `InputFile.lines` accepts. It is counted in characters.
MAX_LINE_BYTES = 1_000_000
# Every line costs memory and time, however short it is, so runs of this many lines are checked for
# their mean length. It is more than the empty rows that a spreadsheet can have.
MANY_LINES = 2_000_000
# The least mean length of the lines in such a run. No real corpus or table has shorter ones.
MIN_MEAN_LINE_BYTES = 12
# How much of a file is read to recognise what it holds.
_BEGINNING_BYTES = 65_536

_DECOMPRESSORS: dict[str, Callable[[Path], io.BufferedIOBase]] = {
    ".gz": gzip.GzipFile,
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}


@dataclass(frozen=True)
class InputFile:
    """A file to be read.

    Attributes:
        path: Where it is on disk.
        name: What messages call it.
        generated: Whether valgraph made it, as by parsing raw text. Its line numbers then mean
            nothing to users.
        folder: The name of the folder or archive that it was found in. It is None if the user
            named the file itself.
        digest: The hash of its content or, if it is generated, of what it was made from.
    """

    path: Path
    name: str
    generated: bool = False
    folder: str | None = None
    digest: str | None = None

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "InputFile":
        """Return the file at a path. Messages call it by that path, or an upload by its name."""
        name = path.name if isinstance(path, Upload) else os.fspath(path)
        return cls(Path(path).expanduser(), name)

    @property
    def suffix(self) -> str:
        """The ending that tells the format: `.conllu` for `a.CoNLLU.gz`."""
        return _uncompressed(self.path).suffix.lower()

    @property
    def document(self) -> str:
        """The document id for sentences with none: the file's name, or its path in `folder`."""
        path = Path(self.name)
        is_inside = self.folder and path.is_relative_to(self.folder)
        name = path.relative_to(self.folder or "").as_posix() if is_inside else path.name
        return name.encode(errors="replace").decode()

    @contextmanager
    def open(self) -> Iterator[io.BufferedIOBase]:
        """Open the file as decompressed bytes. A failure to read raises an InputError naming it."""
        decompress = _DECOMPRESSORS.get(self.path.suffix.lower())
        try:
            with decompress(self.path) if decompress else self.path.open("rb") as stream:
                yield stream
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or f"the archive is damaged ({error})"
            raise InputError(cause, self.name) from None

    def lines(self) -> Generator[str]:
        """Yield the lines of a UTF-8 text file, each with its line end."""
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

    def beginning(self) -> str:
        """Return enough of the text to recognise its format, even if it is not valid UTF-8."""
        with self.open() as stream:
            return stream.read(_BEGINNING_BYTES).decode("utf-8-sig", "ignore").replace("\0", "")

    def fingerprint(self) -> tuple[str, int]:
        """Return the SHA-256 and the size in bytes of the decompressed content."""
        with self.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest(), stream.tell()


def refuse_unsupported(file: InputFile) -> None:
    """Raise InputError, with advice, if a file has the ending of a binary format that is not read.

    Such a file would otherwise be reported as badly encoded text.
    """
    if file.suffix in (".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"):
        cause = "only gz, bz2 and xz are read, and zip and tar for corpora and counts; unpack it"
        raise InputError(cause, file.name)
    if file.suffix in (".xls", ".ods", ".numbers"):
        raise InputError("this kind of workbook is not read; save it as .xlsx or CSV", file.name)
    if file.suffix in (".doc", ".docx", ".odt", ".pdf", ".epub"):
        raise InputError("documents are not read; save the text as .txt", file.name)


def refuse_short_lines(file: InputFile, first_line: int, lines: int, size: int) -> None:
    """Raise InputError if a stretch of a file has very many lines and they are nearly empty.

    The stretch starts at `first_line`, and has `lines` lines in `size` bytes.
    """
    if lines >= MANY_LINES and size < lines * MIN_MEAN_LINE_BYTES:
        cause = (
            f"the {lines:,} lines from here on have under {MIN_MEAN_LINE_BYTES} bytes on average; "
            "delete those that are blank or hold no data"
        )
        raise InputError(cause, file.name, first_line)


def not_utf8(file: str, line: int) -> InputError:
    """Return the error for a line of a file that is not UTF-8."""
    return InputError("this is not UTF-8 text; save the file as UTF-8", file, line)


def source_name(path: Path) -> str:
    """Return a source's default name: a folder's name, or a file's without its endings.

    Only the endings of the format and of a compression go: `a.b.conllu.gz` gives `a.b`.
    """
    path = path.resolve() if path.name in ("", "..") else path
    return path.name if path.is_dir() else _uncompressed(path).stem


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path
