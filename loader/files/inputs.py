"""Turning the paths that users give into files that can be read more than once."""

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
    """What one path on a command line stands for.

    Attributes:
        name: The default name of a source made from it.
        files: The files to read.
        path: Its absolute path. A pipe, standard input and an upload have none.
        unread: The files under it that are passed over.
        is_upload: Whether it is a temporary file that is known only by its name.
    """

    name: str
    files: list[InputFile]
    path: Path | None = None
    unread: Sequence[UnreadFile] = ()
    is_upload: bool = False


class Batch(NamedTuple):
    """Files to be read together, no two of which have the same content.

    Attributes:
        files: The files, by the digest of their content.
        sizes: Their decompressed sizes in bytes, by digest.
        repeated: The names of files that are left out because their content is given already.
        unread: The files that are passed over for other reasons.
    """

    files: dict[str, InputFile]
    sizes: dict[str, int]
    repeated: list[str]
    unread: Sequence[UnreadFile] = ()

    @property
    def size(self) -> int:
        """The bytes of its files, decompressed."""
        return sum(self.sizes[digest] for digest in self.files)

    def without(self, digests: Iterable[str]) -> "Batch":
        """Return the batch with the files that have these digests moved to `repeated`."""
        known = set(digests)
        return self._replace(
            files={digest: file for digest, file in self.files.items() if digest not in known},
            repeated=[file.name for digest, file in self.files.items() if digest in known]
            + self.repeated,
        )

    @staticmethod
    def joined(batches: Sequence["Batch"]) -> "Batch":
        """Combine several batches into one."""
        return Batch(
            {digest: file for each in batches for digest, file in each.files.items()},
            {digest: size for each in batches for digest, size in each.sizes.items()},
            [name for each in batches for name in each.repeated],
            [file for each in batches for file in each.unread],
        )


def as_list(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    """Return one path or several as a list."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


@contextmanager
def opened(
    paths: PathLike | Iterable[PathLike], choose: Choice = evidence
) -> Iterator[list[Input]]:
    """Provide an Input for each path: a file, folder, archive, `ud:` treebank, pipe or `-`.

    `choose` decides which files of a folder or an archive are read. Archives are unpacked, and
    pipes copied, into a temporary folder that lasts until the `with` block ends.
    """
    with TemporaryDirectory() as scratch:
        yield [
            _input(path, Path(scratch, str(number)), choose)
            for number, path in enumerate(as_list(paths))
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
    """Return the files as a Batch, which keeps only the first of those with the same content."""
    new, sizes, repeated = {}, {}, []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for file, (digest, size) in zip(files, pool.map(InputFile.fingerprint, files), strict=True):
            if digest in new:
                repeated.append(file.name)
            else:
                new[digest], sizes[digest] = file, size
    return Batch(new, sizes, repeated, unread)
