"""The fitted parameters that ship with valgraph."""

import polars as pl

from valgraph.loader.shipped import DATA, for_language
from valgraph.model.boosting import COLUMNS, BoostedTrees

TREES = DATA / "filter"
PRIORS = pl.Schema(
    {"lexeme": pl.String(), "name": pl.String(), "labelled": pl.Int64(), "arguments": pl.Int64()}
)


def read_priors(lang: str) -> pl.DataFrame:
    """How many of a lexeme's phrases in a slot another corpus labels, and as arguments."""
    path = for_language("filter", lang, ".tsv")
    return (
        pl.read_csv(path, separator="\t", schema=PRIORS, glob=False)
        if path
        else pl.DataFrame(schema=PRIORS)
    )


def read_trees(name: str) -> BoostedTrees:
    """The trees for `phrases` or for `schemata`, which scripts/fit_filter.py made."""
    return BoostedTrees(
        pl.read_csv(TREES / f"{name}.tsv", separator="\t", schema=COLUMNS, glob=False)
    )
