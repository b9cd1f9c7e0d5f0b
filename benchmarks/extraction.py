"""Time `valgraph extract` beside three readers that merely count verb–dependent pairs.

Usage: uv run --with conllu benchmarks/extraction.py DATA PEERS_PYTHON [PEER]...

PEERS_PYTHON is Python 3.12 or later with treesearch-ud, udapi and conllu installed. All read the
same plain files. Several peers must agree on the pairs, and conllu with valgraph on the words.
treesearch refuses enhanced dependencies, so they are first taken out, for all.
"""

import re
import sys
from functools import partial
from pathlib import Path

import polars as pl
from measuring import median_of, plain_copy, python, valgraph

EMPTY_NODE, DEPS = r"(?m)^[0-9]+\.[0-9]+\t.*\n", r"(?m)^([0-9]+\t(?:[^\t\n]*\t){7})[^\t\n]*"
OPENING = """
import collections, pathlib, sys
paths, pairs = sorted(pathlib.Path(sys.argv[1]).iterdir()), collections.Counter()
"""
CONLLU_READING = """
import conllu
words = 0
for path in paths:
    for sentence in conllu.parse_incr(path.open(encoding="utf-8")):
        words += sum(type(token["id"]) is int for token in sentence)
print(words)
"""
PEERS = {
    "treesearch": """
import treesearch
pattern = treesearch.compile_query('MATCH { V [upos="VERB"]; D []; V -> D; }')
for tree, match in treesearch.load(sys.argv[1] + "/*.conllu").search(pattern, ordered=False):
    pairs[tree.word(match["V"]).lemma, tree.word(match["D"]).deprel] += 1
""",
    "Udapi": """
import udapi
for path in paths:
    for node in udapi.Document(str(path)).nodes:
        if node.parent.upos == "VERB":
            pairs[node.parent.lemma, node.deprel] += 1
""",
    "conllu": """
import conllu
for path in paths:
    for sentence in conllu.parse_incr(path.open(encoding="utf-8")):
        verbs = {token["id"]: token["lemma"] for token in sentence if token["upos"] == "VERB"}
        for token in sentence:
            if token["head"] in verbs:
                pairs[verbs[token["head"]], token["deprel"]] += 1
""",
}


def main(data: Path, peers_python: str, *chosen: str) -> None:
    for lang in ("pl", "en"):
        with plain_copy(data, lang) as corpus:
            for path in corpus.iterdir():
                basic = pl.Series([path.read_text("utf-8")]).str.replace_all(EMPTY_NODE, "")
                path.write_text(basic.str.replace_all(DEPS, "${1}_").item(), "utf-8")
            extract = partial(valgraph, "extract", corpus, "--lang", lang, "-o")
            ours = median_of(3, partial(extract, corpus.with_suffix(".tsv")))
            whole = median_of(3, partial(extract, corpus.with_suffix(".parquet")))
            words = re.search(r"([\d,]+) words", ours.output)[1]
            print(f"{lang}, {words} words\n  valgraph: {ours}; with examples, as Parquet: {whole}")
            peer = partial(python, executable=peers_python)
            runs = {
                name: median_of(
                    3 if name == "treesearch" else 1,
                    partial(peer, "-c", f"{OPENING}{program}print(pairs.total())", corpus),
                )
                for name, program in PEERS.items()
                if name in (chosen or PEERS)
            }
            assert len({run.output.split()[-1] for run in runs.values()}) == 1, runs
            if "conllu" in runs:
                reading = python("-c", OPENING + CONLLU_READING, corpus)
                assert reading.output.strip() == words.replace(",", "")
                runs["conllu only reading, on valgraph's own Python"] = reading
            for name, run in runs.items():
                print(f"  {name}: {run}, {run.seconds / ours.seconds:.1f}×", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
