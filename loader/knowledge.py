"""The fitted parameters that ship with valgraph."""

import polars as pl

from valgraph.loader.shipped import DATA
from valgraph.model.boosting import COLUMNS, BoostedTrees

TREES = DATA / "filter"


def read_trees(name: str) -> BoostedTrees:
    """The trees for `phrases` or for `schemata`, which scripts/fit_filter.py made."""
    return BoostedTrees(
        pl.read_csv(TREES / f"{name}.tsv", separator="\t", schema=COLUMNS, glob=False)
    )
