"""Recall of alternations in the Polish novels, and a sample by which to judge their precision.

    python benchmarks/alternations.py DATA [--seed N]

alternations-pl.tsv is a model-written list of verbs that have each alternation in the language,
whether or not the novels show it. The rules were developed on its development half alone.
"""

import argparse
from pathlib import Path

import polars as pl

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.relations.alternations import Marking, alternations
from valgraph.loader.knowledge import knowledge_from

SAMPLE = 50
kind = pl.col("kind")
KINDS = {
    "converse": kind.str.contains("^np:nom → .* sie$"),
    "causative": kind == "np:acc → np:nom sie",
    "instrument": kind == "np:inst → np:nom",
    "locative": (kind == "np:acc → np:inst")
    | (kind.str.contains(r"^np:acc → (prepnp|xp):\S+$") & pl.col("first").str.contains("np:inst")),
    "dative": kind.str.starts_with("np:dat → "),
}


def recall(found: pl.DataFrame) -> pl.DataFrame:
    """For each half and alternation, how many verbs are listed, and how many of them were found."""
    listed = pl.read_csv(Path(__file__).with_name("alternations-pl.tsv"), separator="\t")
    named = pl.concat(
        found.filter(test).select("verb", alternation=pl.lit(name), found=True).unique()
        for name, test in KINDS.items()
    )
    marked = listed.join(named, on=["verb", "alternation"], how="left")
    counts = marked.group_by("half", "alternation").agg(pl.col("found").sum(), listed=pl.len())
    return counts.sort("half", "alternation")


def report(found: pl.DataFrame, seed: int) -> None:
    for half, name, hits, listed in recall(found).iter_rows():
        print(f"{half:12} {name:11} {hits:3} of {listed}")
    print(f"\n{len(found)} alternations. A random {SAMPLE}:")
    for row in found.sample(SAMPLE, seed=seed).iter_rows(named=True):
        print("{verb}: {kind} ({first} / {second})".format(**row), *row["fillers"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    given = parser.parse_args()
    novels = valgraph.extract(given.data / "pl/novels", "pl", with_sentences=False).observations
    knowledge = knowledge_from("pl")
    _, counted = pipeline.count(novels.with_row_index("row"), knowledge)
    marking = Marking(knowledge.recipient_phrases, knowledge.means)
    report(alternations(counted.uses, counted.arguments, marking), given.seed)


if __name__ == "__main__":
    main()
