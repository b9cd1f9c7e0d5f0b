"""Time a first load of the novels, adding one to the other 49, and a build with nothing to do.

Usage: uv run benchmarks/loading.py DATA [RELEASED_PYTHON]

With the Python of an earlier release, that does the same beside today's code. Each starts its own
server with its own settings, before the clock does. Memory is the Python process's peak.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Run, plain_copy, python


@contextmanager
def commands(executable: str) -> Iterator[Callable[..., Run]]:
    """What runs a Python's valgraph on an empty lexicon."""
    with TemporaryDirectory() as home:
        os.environ.pop("NEO4J_URI", None)
        os.environ["VALGRAPH_HOME"] = home
        valgraph = partial(python, "-P", "-m", "valgraph", executable=executable)
        try:
            valgraph("db", "start")
            yield valgraph
        finally:
            valgraph("db", "stop")


def first_load(executable: str, corpus: Path) -> dict[str, Run]:
    with commands(executable) as valgraph:
        return {
            "a first load": valgraph("load", corpus, "--lang", "pl"),
            "a build with nothing to do": valgraph("build"),
        }


def addition(executable: str, corpus: Path) -> dict[str, Run]:
    files = sorted(corpus.iterdir())
    middle = files[len(files) // 2]
    novel = middle.rename(corpus.with_name(middle.name))
    with commands(executable) as valgraph:
        valgraph("load", corpus, "--lang", "pl")
        run = valgraph("load", novel, "--lang", "pl")
    novel.rename(middle)
    return {"adding a novel to the other 49": run}


def main(data: Path, released: str | None = None) -> None:
    with plain_copy(data, "pl") as corpus:
        for measure in (first_load, addition):
            earlier = measure(released, corpus) if released else {}
            for name, run in measure(sys.executable, corpus).items():
                line = f"{name}: {run}"
                if theirs := earlier.get(name):
                    line += (
                        f"; the release: {theirs}; {run.seconds / theirs.seconds:.2f} of its time"
                    )
                print(line, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
