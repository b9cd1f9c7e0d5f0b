"""Neo4j Community's jars: downloaded once for each user, and checked before every start."""

import hashlib
import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from jgo.maven import MavenContext

from valgraph.model.errors import DatabaseError
from valgraph.model.progress import Progress, silent

_ATTEMPTS = 3
_THREADS = 8
_SECONDS_OF_SILENCE = 60

# jgo only warns of a bad checksum; we check our own hashes and say what to do.
logging.getLogger("jgo").addHandler(logging.NullHandler())


class Jar(NamedTuple):
    """A Maven artefact, and the hash that its file must have."""

    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        """Unique among the jars, which an artefact's own name is not."""
        return "-".join(filter(None, self[1:])) + ".jar"

    def is_at(self, path: Path) -> bool:
        """Whether that file is this jar, whole."""
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    """The whole server, as scripts/pin_neo4j.py listed it."""
    lines = files(__package__).joinpath("jars.txt").read_text("utf-8").splitlines()
    return [Jar(*line.split()) for line in lines if not line.startswith("#")]


def fetch(jars: Sequence[Jar], cache: Path, progress: Progress = silent) -> Path:
    """A folder in `cache` with exactly these jars, of which missing and damaged ones are fetched.

    A jar enters the folder in one step, after its hash is checked, so an interrupted download
    loses only the files that were under way.
    """
    listing = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    folder = cache / f"neo4j-{listing[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "download.lock"):
        if wanted := [jar for jar in jars if not jar.is_at(folder / jar.filename)]:
            mirror = os.environ.get("VALGRAPH_MAVEN_MIRROR", "").rstrip("/")
            maven = MavenContext(
                repo_cache=cache / "partial",
                remote_repos={"mirror": mirror} if mirror else None,
                timeout=_SECONDS_OF_SILENCE,
            )
            with (
                progress("Downloading Neo4j (once)", len(wanted)) as advance,
                ThreadPoolExecutor(_THREADS) as pool,
            ):
                for _ in pool.map(lambda jar: _download(maven, jar, folder), wanted):
                    advance(1)
    return folder


def _download(maven: MavenContext, jar: Jar, folder: Path) -> None:
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    artifact = component.artifact(classifier=jar.classifier)
    for _ in range(_ATTEMPTS):
        try:
            download = artifact.resolve()
        except RuntimeError:
            cause = "the repository does not have it"
        except OSError as error:  # the errors of requests are among them
            cause = error.strerror or "the repository cannot be reached"
        else:
            if jar.is_at(download):
                download.replace(folder / jar.filename)
                return
            download.unlink()
            cause = "it arrives with the wrong checksum"
    raise DatabaseError(
        f"cannot download Neo4j ({jar.artifact} {jar.version}): {cause}. The first use needs the "
        "network; or set VALGRAPH_MAVEN_MIRROR to a Maven mirror, or NEO4J_URI to a server of yours"
    )
