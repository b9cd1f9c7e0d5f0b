"""Records of what valgraph wrote, by which it knows that nobody has edited a file since.

An export with one corrected cell looks like any other, and most formats have no place for a
checksum. So a hidden file has a line for each file: its SHA-256, two spaces, and what it is.
"""

import hashlib
from collections.abc import Iterator, Set
from contextlib import contextmanager
from pathlib import Path

from valgraph.support.output.destinations import output


def line(file: Path, label: str) -> str:
    """The line that stands for a file with its present content."""
    with file.open("rb") as content:
        return f"{hashlib.file_digest(content, 'sha256').hexdigest()}  {label}"


def read(record: Path) -> set[str]:
    """The lines of a record. One that is missing or unreadable has none."""
    try:
        return set(record.read_text("utf-8", "replace").splitlines())
    except OSError:
        return set()


def lists(lines: Set[str], file: Path, label: str) -> bool:
    """Whether a record's lines have this file as it is now."""
    try:
        return line(file, label) in lines
    except OSError:
        return False


@contextmanager
def changing(record: Path, lines: Set[str]) -> Iterator[None]:
    """Give a record new lines, while the block replaces the files.

    Meanwhile it has both the old and the new, so that what a killed export leaves is not taken for
    somebody's edit.
    """
    _write(record, read(record) | lines)
    yield
    _write(record, lines)


def _write(record: Path, lines: Set[str]) -> None:
    with output(record) as file:
        file.write("".join(f"{each}\n" for each in sorted(lines)).encode())
