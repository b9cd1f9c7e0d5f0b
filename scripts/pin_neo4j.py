"""Write server/jars.txt: the jars of a Neo4j Community version, with their hashes.

Usage: python scripts/pin_neo4j.py 5.26.30

It needs Maven, whose choice of dependency versions is the one that Neo4j was built with.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>valgraph</groupId><artifactId>pin</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency></dependencies></project>"""


# group:artifact:jar[:classifier]:version:scope:file, and then perhaps the name of a module
JAR = re.compile(r"([\w.-]+):([\w.-]+):jar:(?:([\w.-]+):)?([\w.-]+):(?:compile|runtime):(.+?\.jar)")


def resolved(version: str) -> list[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        options = ["includeScope=runtime", "outputFile=list", "outputAbsoluteArtifactFilename"]
        maven = [shutil.which("mvn") or "mvn", "-q", "-B", "dependency:list"]
        subprocess.run([*maven, *(f"-D{option}" for option in options)], cwd=folder, check=True)
        return sorted(JAR.findall(Path(folder, "list").read_text()), key=":".join)


def main(version: str) -> None:
    lines = [f"# Neo4j Community {version}: SHA-256, group, artefact, version, classifier"]
    for group, artifact, classifier, release, file in resolved(version):
        sha256 = hashlib.sha256(Path(file).read_bytes()).hexdigest()
        lines.append(f"{sha256} {group} {artifact} {release} {classifier}".strip())
    (Path(__file__).parents[1] / "server" / "jars.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
