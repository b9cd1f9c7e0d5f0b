"""Universal Dependencies treebanks by name, downloaded once for each user."""

import os
import re
import shutil
import urllib.error
import urllib.request
import zipfile
import zlib
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import platformdirs

from valgraph.model.errors import InputError

PREFIX = "ud:"
_REPOSITORIES = "https://github.com/UniversalDependencies"
# How long the server may send nothing before a download fails.
_TIMEOUT_SECONDS = 60
# zipfile raises RuntimeError for a password, or for a compression that it does not read.
_FAILURES = (OSError, HTTPException, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def treebank(request: str) -> Path:
    """Return the folder of a treebank's CoNLL-U files, downloading them if they are not cached.

    `request` is like `ud:Polish-PDB` or, for a particular release, `ud:Polish-PDB@2.16`.
    """
    parsed = re.fullmatch(
        rf"{PREFIX}(?:UD_)?([A-Za-z_]+-\w+)(?:@r?([0-9]+\.[0-9]+))?", request, re.ASCII
    )
    if not parsed:
        raise InputError("a treebank is named like ud:Polish-PDB or ud:Polish-PDB@2.16", request)
    name, release = parsed.groups()
    cache = platformdirs.user_cache_path("valgraph") / "treebanks"
    folder = cache / (f"{name}@{release}" if release else name)
    if not folder.exists():
        # A treebank's master branch is its latest release.
        revision = f"tags/r{release}" if release else "heads/master"
        base = os.environ.get("VALGRAPH_UD_MIRROR", _REPOSITORIES).rstrip("/")
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=cache) as scratch:
                files = _unpacked(f"{base}/UD_{name}/archive/refs/{revision}.zip", Path(scratch))
                if not folder.exists():
                    files.rename(folder)
        except urllib.error.HTTPError as error:
            cause = "there is no such treebank or release" if error.code == 404 else str(error)
            raise InputError(cause, request) from None
        except _FAILURES as error:
            raise InputError(
                f"the download failed: {getattr(error, 'reason', error)}", request
            ) from None
    return folder


def _unpacked(url: str, scratch: Path) -> Path:
    download, folder = scratch / "treebank.zip", scratch / "files"
    with (
        urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response,
        download.open("wb") as file,
    ):
        shutil.copyfileobj(response, file)
    with zipfile.ZipFile(download) as archive:
        # Deeper folders hold drafts and copies, which would count twice.
        members = [
            name for name in archive.namelist() if re.fullmatch(r"[^/]+/[\w.-]+\.conllu", name)
        ]
        if not members:
            raise ValueError("it has no CoNLL-U file")
        folder.mkdir()
        for member in members:
            with (
                archive.open(member) as packed,
                (folder / PurePosixPath(member).name).open("wb") as file,
            ):
                shutil.copyfileobj(packed, file)
    return folder
