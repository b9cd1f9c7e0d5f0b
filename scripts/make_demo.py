"""Write the demo's counts: the observations of some verbs in a Polish corpus, without sentences.

Usage: python scripts/make_demo.py NOVELS

All the verbs of 50 novels would make the demo slow to load, so it has the verbs of the two papers
and as many others, spread evenly over the range of frequencies, as fit in ROWS.
"""

import sys
from pathlib import Path

import polars as pl

import valgraph
from valgraph.loader.verb_list import verb_list
from valgraph.model.tables.observations import IDENTITY

COUNTS = Path(__file__).parents[1] / "loader" / "data" / "demo" / "counts.parquet"
ROWS = 150_000
FEWEST_USES = 30
OF_THE_PAPERS = (
    *("proponować", "interesować", "minąć", "rozpocząć", "widzieć", "kupić", "przejechać"),
    *("gadać", "gasić", "gasnąć", "ginąć", "gniewać", "godzić", "spędzić"),
)
OF_THE_MANUAL = (
    "bać",
    "czytać",
    "dać",
    "grać",
    "mieszkać",
    "mówić",
    "pić",
    "prowadzić",
    "sprzedać",
)


def main(novels: Path) -> None:
    observations = valgraph.extract(novels, "pl", with_sentences=False).observations
    named = pl.col("verb").is_in([*OF_THE_PAPERS, *OF_THE_MANUAL])
    others = (
        observations.filter(~named, pl.col("verb").is_in(verb_list("pl")["verb"].implode()))
        .group_by("verb")
        .agg(pl.col("count").sum(), rows=pl.len())
        .filter(pl.col("count") >= FEWEST_USES)
        .sort("count", "verb")
    )
    share = (ROWS - len(observations.filter(named))) / others["rows"].sum()
    steps = (pl.int_range(pl.len()) * share).floor()
    chosen = others.filter(steps.is_first_distinct())["verb"]
    demo = observations.filter(named | pl.col("verb").is_in(chosen.implode()))
    demo.select(*IDENTITY, "count").write_parquet(COUNTS, compression_level=19, statistics=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
