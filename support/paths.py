"""The types of the paths that users give."""

import os
from dataclasses import dataclass

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Upload:
    """A file in a temporary place. Messages and sources know it by its `name` alone."""

    path: PathLike
    name: str

    def __fspath__(self) -> str:
        return os.fspath(self.path)
