"""Where output goes: standard output, or a file that is left as it was if the writing fails."""

import bz2
import gzip
import lzma
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, cast

from valgraph.model.errors import InputError
from valgraph.support.paths import PathLike

COMPRESSIONS = (".gz", ".bz2", ".xz")


def is_standard_output(path: PathLike) -> bool:
    """Decide whether a path is `-` or `/dev/stdout`, which stand for standard output."""
    return os.fspath(path) in ("-", "/dev/stdout")


def _compressed(file: IO[bytes], name: Path) -> AbstractContextManager[IO[bytes]]:
    """Wrap an open file in the compression that the ending of `name` calls for, if any."""
    match name.suffix.lower():
        case ".gz":  # without a name and a date, the same content gives the same bytes
            return cast(IO[bytes], gzip.GzipFile("", "wb", fileobj=file, mtime=0))
        case ".bz2":
            return bz2.BZ2File(file, "wb")
        case ".xz":
            return lzma.LZMAFile(file, "wb")
    return nullcontext(file)


@contextmanager
def output(
    path: PathLike | None, replace: Callable[[Path, Path], object] = Path.replace
) -> Iterator[IO[bytes]]:
    """Open a path for writing, so that an old file is replaced only once the new one is complete.

    None and `-` mean standard output. A name that ends in .gz, .bz2 or .xz is written compressed.
    `replace(complete, target)` is called to move the finished file into place.
    """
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
            with _compressed(file, given) as content:
                yield content
        if not is_stream:
            replace(partial, target)
    except OSError as error:
        raise unwritable(error, path) from None
    finally:
        if not is_stream:
            with suppress(OSError):
                partial.unlink()


def unwritable(error: OSError, path: PathLike) -> InputError:
    """Return the error to show when writing to a path has failed."""
    return InputError(f"cannot be written: {error.strerror or error}", path)
