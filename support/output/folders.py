"""Writing an export that is a folder of files, among which users may keep their own."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from valgraph.model.errors import InputError
from valgraph.support.output import records
from valgraph.support.output.destinations import unwritable
from valgraph.support.paths import PathLike

# The hidden file that lists what the last export wrote. See records.py.
_RECORD = ".valgraph-files"
# The prefix of the temporary folder in which the new files are written first.
_STAGE = ".valgraph-partial-"
# How many files an error message names.
_NAMES_SHOWN = 5
# The form of the names that an export writes. Other names in a record are ignored, so that nothing
# outside the folder is ever deleted.
_OWN_NAME = re.compile(r"([a-z]+/)?[a-z0-9-]+\.[a-z]+")


def write_folder(path: PathLike, files: Iterable[tuple[str, bytes]], force: bool = False) -> None:
    """Write `files`, each a name and its content, into a folder, replacing the last export's.

    Other files stay. Only with `force` may the folder be one of the user's own, and a file that
    they wrote or edited be replaced or deleted.
    """
    folder = Path(path).expanduser()
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(exist_ok=True)
        if not (force or (folder / _RECORD).is_file()) and any(folder.glob("[!.]*")):
            raise InputError(
                "the folder holds files that valgraph did not write; "
                "give -o a new or empty one, or write among them with --force",
                folder,
            )
        for abandoned in folder.glob(f"{_STAGE}*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(prefix=_STAGE, dir=folder) as scratch:
            stage, names = Path(scratch), set()
            for name, content in files:
                (stage / name).parent.mkdir(exist_ok=True)
                (stage / name).write_bytes(content)
                names.add(name)
            _publish(stage, folder, names, force)
    except OSError as error:
        raise unwritable(error, path) from None
    finally:
        if is_new:
            with suppress(OSError):  # it is empty only after a failure
                folder.rmdir()


def _publish(stage: Path, folder: Path, names: set[str], force: bool) -> None:
    """Move the new files from `stage` into `folder`, and delete the last export's other files."""
    recorded = records.read(folder / _RECORD)
    earlier = set(filter(_OWN_NAME.fullmatch, (line.split("  ")[-1] for line in recorded)))
    if not force:
        _refuse_to_lose(folder, names | earlier, recorded)
    with records.changing(folder / _RECORD, {records.line(stage / name, name) for name in names}):
        for name in earlier - names:
            (folder / name).unlink(missing_ok=True)
        for name in names:
            (folder / name).parent.mkdir(exist_ok=True)
            (stage / name).replace(folder / name)


def _refuse_to_lose(folder: Path, names: set[str], recorded: set[str]) -> None:
    """Raise InputError if any of these files exists and differs from what the record lists."""
    present = (name for name in sorted(names) if os.path.lexists(folder / name))
    if theirs := [name for name in present if not records.lists(recorded, folder / name, name)]:
        more = f" and {len(theirs) - _NAMES_SHOWN:,} more" * (len(theirs) > _NAMES_SHOWN)
        raise InputError(
            "by its record, valgraph did not write these files as they are now: "
            f"{', '.join(theirs[:_NAMES_SHOWN])}{more}; "
            "move them away, or give them up with --force",
            folder,
        )
