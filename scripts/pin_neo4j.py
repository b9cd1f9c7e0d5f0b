"""Write server/jars.txt: the jars of a Neo4j Community version, with their hashes.

Usage: python scripts/pin_neo4j.py 5.26.30

It needs Maven, whose choice of dependency versions is the one that Neo4j was built with.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>valgraph</groupId><artifactId>pin</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency></dependencies></project>"""


def resolved(version: str) -> list[str]:
    """Maven's lines: group:artifact:jar[:classifier]:version:scope:file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        options = ["includeScope=runtime", "outputFile=list", "outputAbsoluteArtifactFilename"]
        command = ["mvn", "-q", "-B", "dependency:list", *(f"-D{option}" for option in options)]
        subprocess.run(command, cwd=folder, check=True)
        lines = Path(folder, "list").read_text().splitlines()
    return sorted(line.split()[0] for line in lines if ":jar:" in line)


def main(version: str) -> None:
    lines = [f"# Neo4j Community {version}: SHA-256, group, artefact, version, classifier"]
    for line in resolved(version):
        group, artifact, _, *classifier, release, _, file = line.split(":")
        sha256 = hashlib.sha256(Path(file).read_bytes()).hexdigest()
        lines.append(" ".join([sha256, group, artifact, release, *classifier]))
    (Path(__file__).parents[1] / "server" / "jars.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
