"""Deciding whether output may be written to a path.

The path's ending must not promise another format. A file that is already there must be earlier
output of the same kind, which nobody has edited.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from valgraph.model.errors import InputError
from valgraph.support.output import records
from valgraph.support.output.destinations import COMPRESSIONS, is_standard_output, output
from valgraph.support.paths import PathLike

_BINARY_ENDINGS = re.compile(
    r"\.(xls[xmb]?|od[st]|docx?|pdf|parquet|arrow|feather|sqlite3?|rds|pkl"
    r"|zip|tar|tgz|7z|rar|gz|bz2|xz|zst|lz4|lzma|br)"
)
_TEXT_ENDINGS = re.compile(
    r"\.(jsonl?|[tc]sv|txt|graphml|gexf|xml|tei|html?|md|tex|ya?ml|toml|ttl|rdf|conll(up?)?|cupt)"
)


class Kind(NamedTuple):
    """A kind of output file.

    Attributes:
        name: What messages call it.
        endings: The endings that its files may have.
        recognises: A function that decides whether a file is earlier output of this kind. Without
            one, that is known from the hidden record beside the file.
        is_text: Whether it is text, so that a compression's ending may follow its own.
    """

    name: str
    endings: Collection[str]
    recognises: Callable[[Path], bool] | None = None
    is_text: bool = True


def plain_name(path: PathLike | None) -> str:
    """Return a file's name in lower case, without the ending of a compression.

    >>> plain_name("out/Counts.TSV.gz")
    'counts.tsv'
    """
    name = Path(Path(path or "").name.lower())
    return name.stem if name.suffix in COMPRESSIONS else name.name


def check_name(path: PathLike | None, kind: Kind, advice: str, allow_other_text: bool) -> None:
    """Raise InputError if a path's ending promises a format other than `kind`.

    The message starts with `advice`. With `allow_other_text`, the ending of another text format is
    allowed, but that of a binary format is still refused.
    """
    ending = Path(plain_name(path) if kind.is_text else path or "").suffix.lower()
    if ending in kind.endings:
        return
    if _BINARY_ENDINGS.fullmatch(ending):
        raise InputError(f"{advice}, not as {ending}", path)
    if _TEXT_ENDINGS.fullmatch(ending) and not allow_other_text:
        raise InputError(f"{advice}; --force writes {kind.name} under this name all the same", path)


def check_content(path: PathLike | None, kind: Kind, force: bool) -> None:
    """Raise InputError if writing would replace anything but unedited output of this `kind`.

    With `force`, anything may be replaced.
    """
    if force or not (file := existing(path)):
        return
    if kind.recognises:
        is_ours, cause = kind.recognises(file), f"is not {kind.name} that valgraph wrote"
    else:
        is_ours = records.lists(records.read(_record_of(file)), file, kind.name)
        cause = f"was edited, or is not {kind.name} that valgraph has a record of"
    if not is_ours:
        advice = "choose another name, or replace it with --force"
        raise InputError(f"this file {cause}; {advice}", path)


@contextmanager
def recorded_output(path: PathLike | None, kind: Kind, force: bool) -> Iterator[IO[bytes]]:
    """Open a path for writing if `check_content` allows it, and record what is written.

    The record is a hidden file beside it, by which the next export knows that it is unedited.
    """

    def replace(complete: Path, target: Path) -> None:
        check_content(path, kind, force)  # it may have been edited while the new one was written
        with records.changing(_record_of(target), {records.line(complete, kind.name)}):
            complete.replace(target)

    check_content(path, kind, force)
    with output(path, replace) as file:
        yield file


def _record_of(file: Path) -> Path:
    file = file.resolve()
    return file.with_name(f".{file.name}.valgraph")


def existing(path: PathLike | None) -> Path | None:
    """Return the file whose content would be lost by writing to `path`, or None."""
    if path is None or is_standard_output(path):
        return None
    file = Path(path).expanduser()
    try:
        return file if file.is_file() and file.stat().st_size else None
    except OSError:  # writing there will fail too, and say why
        return None
