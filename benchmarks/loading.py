"""Time the jobs that write: loads large and small, a regrouping, a decision, `check` and `remove`.

Usage: uv run benchmarks/loading.py DATA [PYTHON ...]

Each further Python has an earlier release, which does the same beside today's code. Each starts its
own server with its own settings, before the clock does. Memory is the Python process's peak.
"""

import lzma
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Run, plain_copy, python

TREEBANK = "pl/treebanks/pl_pdb-ud-dev.conllu.xz"
NOUNS = {"a common noun": "list", "a noun of middling frequency": "latarnia"}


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


def with_all_novels(executable: str, corpus: Path) -> dict[str, Run]:
    with commands(executable) as valgraph:
        runs = {"a first load": valgraph("load", corpus, "--lang", "pl")}
        runs["check"] = valgraph("check")
        runs["regrouping"] = valgraph("build", "--rho", 3)
        runs["adding 30 sentences"] = valgraph(
            "load", corpus.with_name("30.conllu"), "--lang", "pl"
        )
        for name, noun in NOUNS.items():
            runs[f"a new category for {name}"] = valgraph("curate", "category", noun, "shape")
        for verb in ("kupić", "mieć"):
            valgraph("curate", "add-meaning", verb, "own")
            rule = "own", "--pattern", "np:acc=possession"
            runs[f"a rule for {verb}"] = valgraph("curate", "assign", verb, *rule)
        runs["removing the novels"] = valgraph("remove", corpus.name)
        runs["extract"] = valgraph(
            "extract", corpus, "--lang", "pl", "-o", corpus.with_name("a.tsv")
        )
    corpus.with_name("a.tsv").unlink()
    return runs


def with_one_apart(executable: str, corpus: Path) -> dict[str, Run]:
    files = sorted(corpus.iterdir())
    middle = files[len(files) // 2]
    novel = middle.rename(corpus.with_name(middle.name))
    with commands(executable) as valgraph:
        valgraph("load", corpus, "--lang", "pl")
        run = valgraph("load", novel, "--lang", "pl")
    novel.rename(middle)
    return {"adding a novel to the other 49": run}


def main(data: Path, *releases: str) -> None:
    with plain_copy(data, "pl") as corpus:
        sentences = lzma.decompress((data / TREEBANK).read_bytes()).split(b"\n\n")
        corpus.with_name("30.conllu").write_bytes(b"\n\n".join([*sentences[:30], b""]))
        for measure in (with_all_novels, with_one_apart):
            ours, *theirs = (measure(each, corpus) for each in (sys.executable, *releases))
            for name, run in ours.items():
                print(f"{name}: {run}", *(each[name] for each in theirs), sep="; ", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
