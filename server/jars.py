"""Neo4j Community's jars: downloaded once for each user, and checked before every start."""

import hashlib
import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.client import responses
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL
from jgo.util import http

from valgraph.model.errors import DatabaseError
from valgraph.support.progress import Progress, silent

# How many times the download of one jar is tried.
_ATTEMPTS = 3
# How many jars are downloaded at once.
_THREADS = 8
# How long the repository may send nothing before an attempt fails.
_TIMEOUT_SECONDS = 60
# The pause before the second attempt. Each later pause is longer by as much.
_SECONDS_BETWEEN_ATTEMPTS = 0.5


class Jar(NamedTuple):
    """A Maven artefact, and the hash that its file must have."""

    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        """Its file's name in the cache. This includes the group, as artefacts' names may clash."""
        return "-".join(filter(None, self[1:])) + ".jar"

    @property
    def address(self) -> str:
        """Its path within a Maven repository."""
        name = "-".join(filter(None, self[2:]))
        return f"{self.group.replace('.', '/')}/{self.artifact}/{self.version}/{name}.jar"

    def is_at(self, path: Path) -> bool:
        """Decide by its hash whether the file at `path` is this jar, undamaged."""
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    """Return all the jars of the server, from the list that scripts/pin_neo4j.py made."""
    lines = files(__package__).joinpath("jars.txt").read_text("utf-8").splitlines()
    return [Jar(*line.split()) for line in lines if not line.startswith("#")]


def fetch(jars: Sequence[Jar], cache: Path, progress: Progress = silent) -> Path:
    """Return a folder in `cache` that holds these jars, downloading any missing or damaged one.

    A jar enters the folder in one step, after its hash is checked, so an interrupted download
    loses only the files that were under way.
    """
    listing = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    folder = cache / f"neo4j-{listing[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "download.lock"):
        if wanted := [jar for jar in jars if not jar.is_at(folder / jar.filename)]:
            mirror = os.environ.get("VALGRAPH_MAVEN_MIRROR", "").rstrip("/")
            repository = mirror or MAVEN_CENTRAL_URL
            with (
                progress("Downloading Neo4j (once)", len(wanted)) as advance,
                ThreadPoolExecutor(_THREADS) as pool,
            ):
                for _ in pool.map(lambda jar: _download(repository, jar, folder), wanted):
                    advance(1)
    return folder


def _download(repository: str, jar: Jar, folder: Path) -> None:
    for attempt in range(_ATTEMPTS):
        time.sleep(attempt * _SECONDS_BETWEEN_ATTEMPTS)
        try:
            response = http.get(f"{repository}/{jar.address}", timeout=_TIMEOUT_SECONDS)
        except (OSError, ValueError):  # their text may quote a mirror's password
            cause = "the repository cannot be reached"
            continue
        if (status := response.status_code) != HTTPStatus.OK:
            cause = f"{_explanation(status)} (HTTP {status} {responses.get(status, 'unknown')})"
            if status < HTTPStatus.INTERNAL_SERVER_ERROR:
                break
        elif hashlib.sha256(response.content).hexdigest() != jar.sha256:
            cause = "it arrives with the wrong checksum"
        else:
            partial = folder / f"{jar.filename}.partial"
            partial.write_bytes(response.content)
            partial.replace(folder / jar.filename)
            return
    raise DatabaseError(
        f"cannot download Neo4j ({jar.artifact} {jar.version}): {cause}. The first use needs the "
        "network; or set VALGRAPH_MAVEN_MIRROR to a Maven mirror, or NEO4J_URI to a server of yours"
    )


def _explanation(status: int) -> str:
    match status:
        case HTTPStatus.NOT_FOUND | HTTPStatus.GONE:
            return "the repository does not have it"
        case (
            HTTPStatus.UNAUTHORIZED
            | HTTPStatus.FORBIDDEN
            | HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
        ):
            return "the repository or a proxy refuses access"
        case _ if (
            status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        ):
            return "the repository is out of order or busy, so try again later"
    return "the repository gives an unexpected answer"
