"""The paths that users give, and valgraph's own."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Upload:
    """A file at a temporary `path`, which messages and sources know only by its `name`."""

    path: PathLike
    name: str

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def home_folder(given: PathLike | None = None) -> Path:
    """Return valgraph's folder: the one `given`, or VALGRAPH_HOME, or the user's data folder."""
    home = given or os.environ.get("VALGRAPH_HOME") or platformdirs.user_data_dir("valgraph")
    return Path(home).expanduser().resolve()
