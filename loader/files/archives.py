"""Unpacking zip and tar archives so that no member can choose where it is written.

A member is saved under a number. Its own path is only ever text, for sorting and for messages.
"""

import lzma
import re
import shutil
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError

# Limits on the archives of one path together: their unpacked size, their number of files, and how
# deeply they may lie inside one another.
MAX_BYTES = 100_000_000_000
MAX_MEMBERS = 1_000_000
MAX_DEPTH = 3
_SUFFIXES = (".zip", ".tar", ".tgz", ".tbz", ".tbz2", ".txz")
_BACKUP_MANIFEST = "manifest.json"
_DAMAGE = (
    *(OSError, EOFError, ValueError, zlib.error, lzma.LZMAError),
    *(zipfile.BadZipFile, tarfile.TarError),
)
# These numbers are from the zip format's specification, PKWARE's APPNOTE.
_HAS_PASSWORD = 1  # a flag bit
_NAME_IS_UTF8 = 1 << 11  # a flag bit
_UNICODE_PATH = 0x7075  # the id of the extra field that repeats a name in UTF-8
_METHODS_READ = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_OTHER_METHODS = {9: "Deflate64", 93: "Zstandard", 95: "XZ", 98: "PPMd"}


class Member(NamedTuple):
    """A file in a folder or an archive, where `place` is its relative path.

    `is_link` marks a link or a device in an archive, whose `file` is empty.
    """

    place: PurePosixPath
    file: InputFile
    is_link: bool = False


class _Packed(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None  # None for a link or a device


def is_archive(file: InputFile) -> bool:
    """Decide by its name's ending whether a file is a zip or tar archive."""
    return file.suffix in _SUFFIXES


def is_backup(file: InputFile) -> bool:
    """Decide by its manifest whether a file is a backup that `valgraph db backup` wrote."""
    try:
        with zipfile.ZipFile(file.path) as archive, archive.open(_BACKUP_MANIFEST) as manifest:
            return re.match(rb'\{\s*"format":\s*\d+,\s*"languages"', manifest.read(100)) is not None
    except (KeyError, RuntimeError, *_DAMAGE):
        return False


class Unpacker:
    """An unpacker for all the archives under one path, which share the limits on size.

    It writes their files into the folder `scratch`.
    """

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._numbers = count(1)
        self._size = 0

    def members(self, archive: InputFile, depth: int) -> list[Member]:
        """Unpack an archive, and return its files sorted by their paths.

        `depth` is the number of archives that it lies inside.
        """
        if depth >= MAX_DEPTH:
            raise InputError(f"archives are nested over {MAX_DEPTH} deep", archive.name)
        self._scratch.mkdir(exist_ok=True)
        listed = _in_zip if archive.suffix == ".zip" else _in_tar
        try:
            # Of two members with one name the later counts, as when tar has appended an update.
            members = {
                PurePosixPath(packed.name): self._saved(packed, archive)
                for packed in listed(archive)
            }
        except NotImplementedError as error:
            cause = f"the archive uses {error}, which is not read; unpack it first, as with 7-Zip"
            raise InputError(cause, archive.name) from None
        except _DAMAGE as error:
            reason = str(error).partition("\n")[0].rstrip(":")
            cause = getattr(error, "strerror", None) or f"the archive is damaged ({reason})"
            raise InputError(cause, archive.name) from None
        return [members[place] for place in sorted(members)]

    def _saved(self, packed: _Packed, archive: InputFile) -> Member:
        number, place = next(self._numbers), PurePosixPath(packed.name.lstrip("/"))
        self._size += packed.size
        if number > MAX_MEMBERS or self._size > MAX_BYTES:
            cause = f"it unpacks to over {MAX_MEMBERS:,} files or {MAX_BYTES:,} bytes"
            raise InputError(f"{cause}; unpack the part that you need", archive.name)
        if packed.size > shutil.disk_usage(self._scratch).free:
            cause = "the temporary folder has no room to unpack it; set TMPDIR to another"
            raise InputError(cause, archive.name)
        endings = re.search(r"(\.[\w-]{1,10}){0,3}~?$", place.name[-40:], re.ASCII)
        path = self._scratch / f"{number}{endings[0] if endings else ''}"
        with path.open("wb") as copy:
            if packed.open and (content := packed.open()):
                with content:
                    shutil.copyfileobj(content, copy)
        name = f"{archive.name}/{place}".encode(errors="replace").decode()
        return Member(place, InputFile(path, name), is_link=packed.open is None)


def _in_zip(file: InputFile) -> Iterator[_Packed]:
    if file.path.with_suffix(".z01").exists():
        raise NotImplementedError("a split into several files")
    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        for info in archive.infolist():
            if info.flag_bits & _HAS_PASSWORD:
                raise InputError("the archive has a password; unpack it first", file.name)
            if (method := info.compress_type) not in _METHODS_READ:
                raise NotImplementedError(
                    f"compression method {_OTHER_METHODS.get(method, method)}"
                )
            if not info.is_dir():
                is_link = stat.S_ISLNK(info.external_attr >> 16)
                opener = None if is_link else partial(archive.open, info)
                yield _Packed(_name_in_zip(info).replace("\\", "/"), info.file_size, opener)


def _name_in_zip(info: zipfile.ZipInfo) -> str:
    """Decode a member's name, which zipfile reads as code page 437 unless a flag says UTF-8.

    Info-ZIP may set no flag. It then writes the name in UTF-8 all the same, or repeats it in an
    extra field. That field holds a checksum of the plain name, and is void if the two disagree.
    """
    if info.flag_bits & _NAME_IS_UTF8:
        return info.filename
    name, fields = info.orig_filename.encode("cp437"), info.extra
    version_and_checksum = struct.pack("<BL", 1, zlib.crc32(name))
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        field, fields = fields[4 : 4 + size], fields[4 + size :]
        if kind == _UNICODE_PATH and field.startswith(version_and_checksum):
            name = field.removeprefix(version_and_checksum) or name
    try:
        return name.decode()
    except UnicodeDecodeError:
        return info.filename


def _in_tar(file: InputFile) -> Iterator[_Packed]:
    with tarfile.open(file.path, encoding="utf-8") as archive:
        for info in archive:
            if not info.isdir():
                opener = partial(archive.extractfile, info) if info.isfile() else None
                yield _Packed(info.name, info.size, opener)
        # tarfile takes a cut or damaged header for the end, where a whole archive has zeros.
        archive.fileobj.seek(archive.offset)
        if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it breaks off")
        # A compressed stream's checksum is tested only at its end.
        while archive.fileobj.read(tarfile.RECORDSIZE):
            pass
