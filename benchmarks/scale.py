"""Load the novels, and then ten times as much, and time entries, lines and decisions in both.

Usage: uv run benchmarks/scale.py DATA

Each further copy of the novels has its verbs and nouns renamed, so the vocabulary grows tenfold.
The copies take 5 GB of temporary space, and the database as much again.
"""

import random
import sys
import time
from functools import partial
from pathlib import Path

import polars as pl
from measuring import new_server, p95, plain_copy, valgraph

from valgraph import Lexicon

PREFIXES = ("ba", "ce", "fi", "gu", "he", "ju", "ki", "lo", "mu")
TAGS = r"(?:VERB|NOUN|PROPN|[^\t]*\t[^\t]*\t[^\t]*VerbForm=Part)"


def renamed(corpus: pl.Series, prefix: str) -> str:
    """With the prefix before those lemmas, and for the first two letters of their forms and texts.

    Otherwise the forms would tell the real verbs, and the texts would be left out as repeats.
    """
    for pattern in (
        rf"(?m)^([0-9]+\t[^\t]*\t)([^\t]*\t{TAGS})",
        rf"(?m)^([0-9]+\t)\p{{L}}{{2}}([^\t]*\t[^\t]*\t{TAGS})",
        r"(?m)^(# text = [^\p{L}\n]*)\p{L}{2}()",
    ):
        corpus = corpus.str.replace_all(pattern, "${1}" + prefix + "${2}")
    return corpus.item()


def time_lines(lexicon: Lexicon) -> None:
    verbs = lexicon.verbs()
    for name, weights in (("at random", None), ("by frequency", [each.count for each in verbs])):
        drawn = random.Random(1).choices(verbs, weights, k=100)
        took = p95(lambda verb=verb: lexicon.concordance(verb.lemma)[:50] for verb in drawn)
        print(f"the first 50 lines of a verb drawn {name}, p95: {took:.0f} ms")


def time_decisions(lexicon: Lexicon, verb: str, noun: str) -> None:
    """Print how long each kind of decision takes, until the entry of `verb` shows it."""
    entry = lexicon.entry(verb)
    key = next(each.key for each in entry.schemata if len(each.compound_frames) > 3)
    for action, lemma, given in (
        ("reject", verb, {"schema": entry.schemata[-1].key}),
        ("accept", verb, {"schema": entry.dropped[0].key}),
        ("merge", verb, {"schema": key, "frames": [1, 2]}),
        ("add-meaning", verb, {"value": "own"}),
        ("category", noun, {"value": "process"}),
    ):
        start = time.perf_counter()
        lexicon.decide(action, lemma, **given)
        lexicon.entry(verb)
        print(f"{action} {lemma}: {time.perf_counter() - start:.2f} s", flush=True)


def measure(corpus: Path) -> float:
    with new_server() as server:
        run = valgraph("load", corpus, "--lang", "pl")
        print("\n".join(line for line in run.output.splitlines() if "Left out" not in line))
        stored = sum(path.stat().st_size for path in server.folder.rglob("*") if path.is_file())
        java = server.process().memory_info().rss
        print(f"load: {run}; the server has {java >> 20:,} MB, and {stored >> 20:,} MB on disk")
        with Lexicon() as lexicon:
            verbs = lexicon.verbs()
            drawn = random.Random(0).choices(verbs, [verb.count for verb in verbs], k=900)
            calls = [partial(lexicon.entry, verb.lemma, "pl") for verb in drawn]
            p95(calls[:600])
            print(
                f"an entry, for verbs drawn by frequency: p95 {p95(calls[600:]):.0f} ms", flush=True
            )
            time_lines(lexicon)
            time_decisions(lexicon, "kupić", "zamek")
    return run.seconds


def main(data: Path) -> None:
    with plain_copy(data, "pl") as corpus:
        small = measure(corpus)
        for path in sorted(corpus.iterdir()):
            text = pl.Series([path.read_text("utf-8")])
            for prefix in PREFIXES:
                path.with_stem(prefix + path.stem).write_text(renamed(text, prefix), "utf-8")
        print(f"Ten times the corpus took {measure(corpus) / small:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
