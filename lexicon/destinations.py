"""Where output goes: a file or a folder, left as it was if the writing fails."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from valgraph.model.errors import InputError
from valgraph.model.paths import PathLike

MANIFEST = ".valgraph-files"
_STAGE = ".valgraph-partial-"
# Whatever a manifest says, nothing outside its folder is deleted.
_OWN_NAME = re.compile(r"([a-z]+/)?[a-z0-9-]+\.[a-z]+")


@contextmanager
def output(path: PathLike | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that replaces the old one only when it is complete."""
    if path is None or os.fspath(path) in ("-", "/dev/stdout"):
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
            yield file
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


def write_folder(path: PathLike, files: Iterable[tuple[str, bytes]]) -> None:
    """Put these files in the place of those that the last export wrote, and touch no others."""
    folder = Path(path).expanduser()
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(exist_ok=True)
        earlier = _earlier_files(folder)
        for abandoned in folder.glob(f"{_STAGE}*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(prefix=_STAGE, dir=folder) as scratch:
            stage, names = Path(scratch), set()
            for name, content in files:
                if name not in earlier and os.path.lexists(folder / name):
                    raise InputError("valgraph did not write this; move it away", folder / name)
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


def _earlier_files(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        names = (folder / MANIFEST).read_text("utf-8", "replace").splitlines()
        return set(filter(_OWN_NAME.fullmatch, names))
    if any(not each.name.startswith(".") for each in folder.iterdir()):
        raise InputError(
            "the folder holds files that valgraph did not write; give -o a new or empty one", folder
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
