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
    """Return the record's line for a file as it is now: its SHA-256, and then `label`."""
    with file.open("rb") as content:
        return f"{hashlib.file_digest(content, 'sha256').hexdigest()}  {label}"


def read(record: Path) -> set[str]:
    """Read the lines of a record. A missing or unreadable record has none."""
    try:
        return set(record.read_text("utf-8", "replace").splitlines())
    except OSError:
        return set()


def lists(lines: Set[str], file: Path, label: str) -> bool:
    """Decide whether a record's `lines` have this file, with its present content, under `label`."""
    try:
        return line(file, label) in lines
    except OSError:
        return False


@contextmanager
def changing(record: Path, lines: Set[str]) -> Iterator[None]:
    """Replace a record's lines with `lines`, around a `with` block that replaces the files.

    During the block the record has both the old lines and the new, so that what a killed export
    leaves is not taken for somebody's edit.
    """
    _write(record, read(record) | lines)
    yield
    _write(record, lines)


def _write(record: Path, lines: Set[str]) -> None:
    with output(record) as file:
        file.write("".join(f"{each}\n" for each in sorted(lines)).encode())
