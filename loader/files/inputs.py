"""What users name on a command line, as files that can be read more than once."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from valgraph.loader.files import treebanks
from valgraph.loader.files.folders import Choice, UnreadFile, evidence, files_under
from valgraph.loader.input_file import InputFile, source_name
from valgraph.model.errors import InputError
from valgraph.support.paths import PathLike, Upload


class Input(NamedTuple):
    """One PATH: its files, the name of the source that it would be, and its place if it has one."""

    name: str
    files: list[InputFile]
    path: Path | None = None
    unread: Sequence[UnreadFile] = ()
    is_upload: bool = False


class Batch(NamedTuple):
    """Files with distinct content, by digest, the names of their repeats, and those passed over."""

    files: dict[str, InputFile]
    sizes: dict[str, int]
    repeated: list[str]
    unread: Sequence[UnreadFile] = ()

    @property
    def size(self) -> int:
        """The bytes of its files, decompressed."""
        return sum(self.sizes[digest] for digest in self.files)

    def without(self, digests: Iterable[str]) -> "Batch":
        """With these files taken for repeats."""
        known = set(digests)
        return self._replace(
            files={digest: file for digest, file in self.files.items() if digest not in known},
            repeated=[file.name for digest, file in self.files.items() if digest in known]
            + self.repeated,
        )

    @staticmethod
    def joined(batches: Sequence["Batch"]) -> "Batch":
        """Several as one."""
        return Batch(
            {digest: file for each in batches for digest, file in each.files.items()},
            {digest: size for each in batches for digest, size in each.sizes.items()},
            [name for each in batches for name in each.repeated],
            [file for each in batches for file in each.unread],
        )


def listed(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    """One path or several, as a list."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


@contextmanager
def opened(
    paths: PathLike | Iterable[PathLike], choose: Choice = evidence
) -> Iterator[list[Input]]:
    """Files, folders, archives, `ud:` treebanks, pipes and `-`. What has no file is put aside."""
    with TemporaryDirectory() as scratch:
        yield [
            _input(path, Path(scratch, str(number)), choose)
            for number, path in enumerate(listed(paths))
        ]


def _input(given: PathLike, scratch: Path, choose: Choice) -> Input:
    if isinstance(given, Upload):
        files, unread = files_under(InputFile.at(given), scratch, choose)
        name = source_name(Path(given).with_name(given.name))
        return Input(name, files, unread=unread, is_upload=True)
    given = os.fspath(given)
    if given == "-":
        with scratch.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        return Input("stdin", [InputFile(scratch, "standard input")])
    path = (
        treebanks.treebank(given)
        if given.startswith(treebanks.PREFIX)
        else Path(given).expanduser()
    )
    if not given or not path.exists():
        raise InputError("there is no such file or folder", given or "''")
    if path.is_fifo():
        with path.open("rb") as pipe, scratch.open("wb") as copy:
            shutil.copyfileobj(pipe, copy)
        return Input(source_name(path), [InputFile(scratch, given)])
    if not (path.is_file() or path.is_dir()):
        raise InputError("this is neither a file nor a folder", given)
    files, unread = files_under(InputFile.at(path), scratch, choose)
    return Input(source_name(path), files, path.resolve(), unread)


def distinct(files: list[InputFile], unread: Sequence[UnreadFile] = ()) -> Batch:
    """The files, each content once."""
    new, sizes, repeated = {}, {}, []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for file, (digest, size) in zip(files, pool.map(InputFile.fingerprint, files), strict=True):
            if digest in new:
                repeated.append(file.name)
            else:
                new[digest], sizes[digest] = file, size
    return Batch(new, sizes, repeated, unread)
