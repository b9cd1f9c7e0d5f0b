"""Fitted decision trees, as the table in which they ship."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl

from valgraph.support.arrays import Floats

_ROWS_AT_ONCE = 256  # so that the work stays in the processor's cache


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """A sum of trees that gives log-odds.

    Each row is a node. It leads to the node `then` when its `feature` is at most `up_to`, and to
    `otherwise` when it is more. A leaf has no feature, and a `value`. A tree starts at its node 0.
    """

    nodes: pl.DataFrame

    def log_odds(self, features: pl.DataFrame) -> Floats:
        """The prediction for each row."""
        nodes, names = self._numbered()
        values = nodes["value"].fill_null(0).cast(pl.Float64).to_numpy()
        own = nodes["node"].cast(pl.UInt8).to_numpy()
        roots = np.flatnonzero(own == 0)
        forks = list(_forks(nodes, roots))[::-1]
        columns = features.select(pl.col(names).cast(pl.Float32)).to_numpy().T
        reached = own[:, None].repeat(min(len(features), _ROWS_AT_ONCE), axis=1)
        total = np.zeros(len(features))
        for start in range(0, len(features), _ROWS_AT_ONCE):
            some = columns[:, start : start + _ROWS_AT_ONCE].copy()
            leaf = reached[:, : len(features) - start]  # at which each row ends, from each node
            # Arithmetic on one byte a row is far quicker than sending rows down the branches.
            for at, column, up_to, then, otherwise in forks:
                goes_left, right = (some[column] <= up_to[:, None]).view(np.uint8), leaf[otherwise]
                leaf[at] = right ^ (goes_left * (leaf[then] ^ right))
            total[start : start + _ROWS_AT_ONCE] = values.take(leaf[roots] + roots[:, None]).sum(0)
        return total

    def _numbered(self) -> tuple[pl.DataFrame, list[str]]:
        """The nodes of all the trees as one sequence, and the features that `column` counts."""
        root = pl.int_range(pl.len()) - pl.col("node")
        nodes = self.nodes.sort("tree", "node").with_columns(
            pl.col("then", "otherwise") + root, column=pl.col("feature").rank("dense") - 1
        )
        return nodes, nodes["feature"].drop_nulls().unique().sort().to_list()


def _forks(nodes: pl.DataFrame, roots: npt.NDArray[np.intp]) -> Iterator[list[npt.NDArray[Any]]]:
    """The nodes that are no leaves, a level of every tree at a time, from the roots down."""
    nodes = nodes.with_row_index().select("index", "column", "up_to", "then", "otherwise")
    level = nodes[roots]
    while len(level := level.drop_nulls("column")):
        yield [column.to_numpy() for column in level]
        level = nodes[pl.concat([level["then"], level["otherwise"]])]
