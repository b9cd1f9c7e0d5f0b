"""Where output goes: a file or a folder, left as it was if the writing fails."""

import bz2
import gzip
import lzma
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal, cast

from valgraph.model.errors import InputError
from valgraph.support.paths import PathLike

COMPRESSIONS = (".gz", ".bz2", ".xz")
MANIFEST = ".valgraph-files"
_STAGE = ".valgraph-partial-"
# Whatever a manifest says, nothing outside its folder is deleted.
_OWN_NAME = re.compile(r"([a-z]+/)?[a-z0-9-]+\.[a-z]+")


def is_standard_output(path: PathLike) -> bool:
    """Whether the path only stands for standard output."""
    return os.fspath(path) in ("-", "/dev/stdout")


def compressed(
    file: IO[bytes], name: Path, mode: Literal["rb", "wb"]
) -> AbstractContextManager[IO[bytes]]:
    """An open file, seen through the compression that its name's ending tells, if any."""
    match name.suffix.lower():
        case ".gz":  # without a name and a date, the same content gives the same bytes
            return cast(IO[bytes], gzip.GzipFile("", mode, fileobj=file, mtime=0))
        case ".bz2":
            return bz2.BZ2File(file, mode)
        case ".xz":
            return lzma.LZMAFile(file, mode)
    return nullcontext(file)


@contextmanager
def output(path: PathLike | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that replaces the old one only when it is complete."""
    if path is None or is_standard_output(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    given = Path(path).expanduser()
    is_stream = given.exists() and not given.is_file()  # such as a pipe
    target = given if is_stream else given.resolve()
    partial = target if is_stream else target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if not is_stream and target.exists():
                shutil.copymode(target, partial)
            with compressed(file, given, "wb") as content:
                yield content
        if not is_stream:
            partial.replace(target)
    except OSError as error:
        raise _unwritable(error, path) from None
    finally:
        if not is_stream:
            with suppress(OSError):
                partial.unlink()


def _unwritable(error: OSError, path: PathLike) -> InputError:
    return InputError(f"cannot be written: {error.strerror or error}", path)


def write_folder(path: PathLike, files: Iterable[tuple[str, bytes]], force: bool = False) -> None:
    """Put these files in the place of those that the last export wrote.

    Other files stay. Only with `force` may the folder be one of the user's own, and a file of
    theirs be replaced by one of the same name.
    """
    folder = Path(path).expanduser()
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(exist_ok=True)
        earlier = _earlier_files(folder, force)
        for abandoned in folder.glob(f"{_STAGE}*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(prefix=_STAGE, dir=folder) as scratch:
            stage, names = Path(scratch), set()
            for name, content in files:
                if not force and name not in earlier and os.path.lexists(folder / name):
                    raise InputError(
                        "valgraph did not write this; move it away, or replace it with --force",
                        folder / name,
                    )
                (stage / name).parent.mkdir(exist_ok=True)
                (stage / name).write_bytes(content)
                names.add(name)
            _publish(stage, folder, names, earlier)
    except OSError as error:
        raise _unwritable(error, path) from None
    finally:
        if is_new:
            with suppress(OSError):  # it is empty only after a failure
                folder.rmdir()


def _earlier_files(folder: Path, force: bool) -> set[str]:
    if (folder / MANIFEST).is_file():
        names = (folder / MANIFEST).read_text("utf-8", "replace").splitlines()
        return set(filter(_OWN_NAME.fullmatch, names))
    if not force and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise InputError(
            "the folder holds files that valgraph did not write; "
            "give -o a new or empty one, or write among them with --force",
            folder,
        )
    return set()


def _publish(stage: Path, folder: Path, names: set[str], earlier: set[str]) -> None:
    """At every step the manifest has all our files, so the next export mends one that died here."""

    def record(listed: set[str]) -> None:
        (stage / MANIFEST).write_text("".join(f"{name}\n" for name in sorted(listed)), "utf-8")
        (stage / MANIFEST).replace(folder / MANIFEST)

    record(names | earlier)
    for name in earlier - names:
        (folder / name).unlink(missing_ok=True)
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (stage / name).replace(folder / name)
    record(names)
