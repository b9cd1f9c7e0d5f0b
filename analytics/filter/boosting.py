"""Predict with gradient-boosted decision trees that are stored as a table.

The scripts that fit the trees write them in this form, so a build needs no library to read a model.
Here one tree gives -1 to a `rate` of at most 0.5, and 2 to a higher one:

>>> root = {"tree": 0, "node": 0, "feature": "rate", "up_to": 0.5, "then": 1, "otherwise": 2}
>>> leaves = [{"tree": 0, "node": 1, "value": -1.0}, {"tree": 0, "node": 2, "value": 2.0}]
>>> trees = BoostedTrees(pl.DataFrame([root, *leaves]))
>>> trees.log_odds(pl.DataFrame({"rate": [0.1, 0.9]})).tolist()
[-1.0, 2.0]
"""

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

    Each row of `nodes` is a node. It leads to the node `then` when its `feature` is at most
    `up_to`, and to `otherwise` when it is more. A leaf has a `value` and no feature. A tree starts
    at its node 0.
    """

    nodes: pl.DataFrame

    def log_odds(self, features: pl.DataFrame) -> Floats:
        """Return the log-odds for each row of `features`, which has a column for each feature."""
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
            # For each node and each row, the leaf at which the row ends if it starts at that node.
            leaf = reached[:, : len(features) - start]
            # Arithmetic on one byte a row is far quicker than sending rows down the branches.
            for at, column, up_to, then, otherwise in forks:
                goes_left, right = (some[column] <= up_to[:, None]).view(np.uint8), leaf[otherwise]
                leaf[at] = right ^ (goes_left * (leaf[then] ^ right))
            total[start : start + _ROWS_AT_ONCE] = values.take(leaf[roots] + roots[:, None]).sum(0)
        return total

    def _numbered(self) -> tuple[pl.DataFrame, list[str]]:
        """Return the nodes of all the trees as one table, and the sorted names of their features.

        `then` and `otherwise` become row numbers of that table, and `column` is an index into the
        names.
        """
        root = pl.int_range(pl.len()) - pl.col("node")
        nodes = self.nodes.sort("tree", "node").with_columns(
            pl.col("then", "otherwise") + root, column=pl.col("feature").rank("dense") - 1
        )
        return nodes, nodes["feature"].drop_nulls().unique().sort().to_list()


def _forks(nodes: pl.DataFrame, roots: npt.NDArray[np.intp]) -> Iterator[list[npt.NDArray[Any]]]:
    """Yield the inner nodes of all the trees, one depth at a time, from the roots down.

    Each item is five arrays: the nodes' row numbers, `column`, `up_to`, `then` and `otherwise`.
    """
    nodes = nodes.with_row_index().select("index", "column", "up_to", "then", "otherwise")
    level = nodes[roots]
    while len(level := level.drop_nulls("column")):
        yield [column.to_numpy() for column in level]
        level = nodes[pl.concat([level["then"], level["otherwise"]])]
