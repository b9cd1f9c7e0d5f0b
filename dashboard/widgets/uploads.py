"""Files that visitors upload."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from streamlit.typing import UploadedFile

from valgraph.support.paths import Upload

_LONGEST_NAME = 60  # in characters, each of up to four of the 255 bytes that a name may have


@contextmanager
def saved(uploads: Sequence[UploadedFile]) -> Iterator[list[Upload]]:
    """The uploads as files, which keep the endings that tell their format."""
    with TemporaryDirectory() as scratch:
        files = []
        for number, upload in enumerate(uploads):
            name = PureWindowsPath(upload.name).name.strip(".") or "upload"
            path = Path(scratch, f"{number}-{name[-_LONGEST_NAME:]}")
            path.write_bytes(upload.getvalue())
            files.append(Upload(path, name))
        yield files
