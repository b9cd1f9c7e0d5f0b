"""Time `valgraph extract` beside the conllu package merely reading the same plain files.

Usage: uv run --with conllu benchmarks/extraction.py CORPUS_FOLDER LANG
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from valgraph.loader.files import files_under

RUNS = 3
CONLLU = """
import pathlib, sys, conllu
for path in pathlib.Path(sys.argv[1]).iterdir():
    for sentence in conllu.parse_incr(path.open(encoding="utf-8")):
        pass
"""


def seconds(*arguments: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main(corpus: Path, lang: str) -> None:
    with TemporaryDirectory() as scratch:
        plain = Path(scratch, "plain")
        plain.mkdir()
        for number, file in enumerate(files_under(corpus)):
            with file.open() as packed, (plain / f"{number}.conllu").open("wb") as copy:
                shutil.copyfileobj(packed, copy)
        peer = seconds("-c", CONLLU, plain)
        print(f"conllu, reading only: {peer:.1f} s")
        for name in ("counts.tsv", "counts.parquet"):
            command = (
                "-m",
                "valgraph",
                "extract",
                plain,
                "--lang",
                lang,
                "-o",
                Path(scratch, name),
            )
            ours = median(seconds(*command) for _ in range(RUNS))
            print(f"extract -o {name}: {ours:.1f} s, {peer / ours:.1f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
