"""Write the demo's counts anew: the observations of its verbs in a corpus, without sentences.

Usage: python scripts/make_demo.py NOVELS

All the verbs of 50 novels would make the demo slow to load. It has those of the two papers, and
others from the whole range of frequencies. They stay the same, as the manual's examples need them.
"""

import sys
from pathlib import Path

import polars as pl

import valgraph
from valgraph.model.tables.observations import IDENTITY

COUNTS = Path(__file__).parents[1] / "loader" / "data" / "demo" / "counts.parquet"


def main(novels: Path) -> None:
    observations = valgraph.extract(novels, "pl", with_sentences=False).observations
    demo = observations.filter(pl.col("verb").is_in(pl.read_parquet(COUNTS)["verb"].implode()))
    demo.select(*IDENTITY, "count").write_parquet(COUNTS, compression_level=19, statistics=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
