"""What the speed benchmarks share: timed processes, plain corpora, and servers of their own."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from valgraph.loader.input_file import InputFile
from valgraph.server.local import LocalServer

CORPORA = {"pl": "pl/novels/*", "en": "en/en_*", "fr": "fr/fr_*"}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def python(*arguments: object, executable: str = sys.executable) -> Run:
    """The wall time and the peak memory of a process, which is never less than this one's."""
    start = time.perf_counter()
    command = [executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        output = process.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{output[-2000:]}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def valgraph(*arguments: object) -> Run:
    return python("-m", "valgraph", *arguments)


def median_of(runs: int, run: Callable[[], Run]) -> Run:
    return sorted(run() for _ in range(runs))[runs // 2]


def p95(calls: Iterable[Callable[[], object]]) -> float:
    """In milliseconds."""
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return quantiles(times, n=20, method="inclusive")[-1]


@contextmanager
def plain_copy(data: Path, lang: str) -> Iterator[Path]:
    """A folder with a language's corpus, decompressed."""
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "corpus")).mkdir()
        for number, path in enumerate(sorted(data.glob(CORPORA[lang]))):
            with (
                InputFile.at(path).open() as packed,
                (folder / f"{number:02}.conllu").open("wb") as copy,
            ):
                shutil.copyfileobj(packed, copy)
        yield folder


@contextmanager
def new_server() -> Iterator[LocalServer]:
    """An empty local Neo4j with the default settings, which valgraph uses until the block ends."""
    with TemporaryDirectory() as home:
        os.environ.pop("NEO4J_URI", None)
        os.environ["VALGRAPH_HOME"] = home
        server = LocalServer()
        try:
            server.start()
            yield server
        finally:
            server.stop()
