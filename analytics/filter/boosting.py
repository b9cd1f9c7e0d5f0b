"""Fitted decision trees, as the table in which they ship."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt
import polars as pl

from valgraph.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """A sum of trees that gives log-odds.

    Each row is a node. It leads to the node `then` when its `feature` is at most `up_to`, and to
    `otherwise` when it is more. A leaf has no feature, and a `value`. A tree starts at its node 0.
    """

    nodes: pl.DataFrame

    @cached_property
    def _trees(self) -> list[list[tuple[str | None, float, int, int, float]]]:
        by_tree = self.nodes.sort("tree", "node").partition_by("tree", include_key=False)
        return [tree.drop("node").rows() for tree in by_tree]

    def log_odds(self, features: pl.DataFrame) -> Floats:
        """The prediction for each row."""
        used = self.nodes["feature"].drop_nulls().unique()
        columns = {name: features[name].cast(pl.Float32).to_numpy() for name in used}
        total = np.zeros(len(features))
        for tree in self._trees:
            values = np.array([value or 0 for *_, value in tree])
            # Arithmetic on one byte a row is far quicker than sending rows down the branches.
            reached: dict[int, npt.NDArray[np.uint8] | np.uint8] = {}
            for node, (feature, up_to, then, otherwise, _) in reversed(list(enumerate(tree))):
                if feature is None:
                    reached[node] = np.uint8(node)
                else:
                    left, right = reached.pop(then), reached.pop(otherwise)
                    goes_left = (columns[feature] <= np.float32(up_to)).view(np.uint8)
                    reached[node] = right ^ (goes_left * (left ^ right))
            total += values.take(reached[0])
        return total
