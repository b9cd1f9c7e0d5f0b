"""Files that visitors upload."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from streamlit.typing import UploadedFile

from valgraph.support.paths import Upload

# How many characters of an upload's name are kept. A file name may have 255 bytes, and a character
# may take four.
_LONGEST_NAME = 60


@contextmanager
def saved(uploads: Sequence[UploadedFile]) -> Iterator[list[Upload]]:
    """Write uploads to temporary files, which last until the block ends, and yield their paths.

    Each file keeps the ending of its name, since that tells its format.
    """
    with TemporaryDirectory() as scratch:
        files = []
        for number, upload in enumerate(uploads):
            name = PureWindowsPath(upload.name).name.strip(".") or "upload"
            path = Path(scratch, f"{number}-{name[-_LONGEST_NAME:]}")
            path.write_bytes(upload.getvalue())
            files.append(Upload(path, name))
        yield files
