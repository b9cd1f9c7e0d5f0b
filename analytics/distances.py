"""Hajnicz's d between categories, and D between frames."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt
from scipy.sparse.csgraph import shortest_path

from valgraph.model.categories import CATEGORIES, UNKNOWN, CategoryLink

CODES = {name: code for code, name in enumerate(CATEGORIES)}
UNKNOWN_CODE = CODES[UNKNOWN]

Floats = npt.NDArray[np.float64]
Integers = npt.NDArray[np.intp]


def category_distances(graph: Iterable[CategoryLink]) -> Floats:
    """d: the shortest path between any two categories, indexed by CODES.

    `unknown` is at 0 from everything, so that D is taken over the slots that are known.
    """
    edges = np.zeros((len(CODES), len(CODES)))
    for first, second, distance in graph:
        edges[CODES[first], CODES[second]] = distance
    distances = np.asarray(shortest_path(edges, directed=False))
    distances[UNKNOWN_CODE, :] = distances[:, UNKNOWN_CODE] = 0
    return distances


def frame_distances(distances: Floats, first: Integers, second: Integers) -> Floats:
    """D: the Euclidean norm of the slots' d. The first axis of both arrays is the slot.

    >>> d = category_distances([CategoryLink("act", "event", 3), CategoryLink("food", "plant", 4)])
    >>> one, other = [CODES["act"], CODES["food"]], [CODES["event"], CODES["plant"]]
    >>> float(frame_distances(d, np.array(one), np.array(other)))
    5.0
    """
    squared = distances**2
    return np.asarray(np.sqrt(sum(squared[pair] for pair in zip(first, second, strict=True))))
