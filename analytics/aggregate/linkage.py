"""Average and complete linkage: two ways to group frames that do not chain distant ones.

Aggl joins two groups of frames when *any* pair across them is within ρ, so many short steps can
join two distant frames. Average linkage requires the mean distance to be within ρ, and complete
linkage requires it of every pair. Both need a schema's whole distance matrix.
"""

from typing import Literal

import numpy as np

from valgraph.analytics.aggregate.distances import frame_distances
from valgraph.model.errors import InputError
from valgraph.support.arrays import Floats, Integers

Linkage = Literal["average", "complete"]

# The most frames that a schema may have. The matrix and scipy's copy of it then take 0.8 GB.
MAX_FRAMES = 10_000
_ROWS_AT_ONCE = 128  # how many rows of the matrix are computed in one step


def check_size(frames: int, method: Linkage) -> None:
    """Raise InputError if a schema with this many `frames` would need too large a matrix."""
    if frames > MAX_FRAMES:
        raise InputError(
            f"{method} linkage can group {MAX_FRAMES:,} simple frames in a schema, and one has "
            f"{frames:,}; use --method aggl or mst, which have no limit"
        )


def first_of_cluster(distances: Floats, frames: Integers, method: Linkage, rho: float) -> Integers:
    """Cluster frames up to the distance `rho`, and return the first frame of each one's cluster.

    `distances` is d. `frames` has category codes, with a row for each slot.

    >>> d = np.array([[0.0, 1, 3], [1, 0, 2], [3, 2, 0]])  # Aggl would chain all three
    >>> first_of_cluster(d, np.array([[0, 1, 2]]), "complete", rho=2)
    array([0, 0, 2])
    """
    labels = clusters(_condensed(distances, frames), method, rho)
    _, first, cluster = np.unique(labels, return_index=True, return_inverse=True)
    return first[cluster]


def clusters(points: Floats, method: Linkage, cut: float) -> Integers:
    """Cluster points up to the distance `cut`, and return the number of each one's cluster.

    `points` is either a matrix of vectors, which are compared by their cosine distance, or a flat
    array of the distances between all pairs, in scipy's condensed form.
    """
    from scipy.cluster.hierarchy import (  # slow to import, and rare verbs need none
        fcluster,
        linkage,
    )

    return np.asarray(fcluster(linkage(points, method, "cosine"), cut, "distance"))


def _condensed(distances: Floats, frames: Integers) -> Floats:
    """Return D for all pairs of frames: the matrix above its diagonal, row by row."""
    size = frames.shape[1]
    pairs, filled = np.empty(size * (size - 1) // 2), 0
    for start in range(0, size, _ROWS_AT_ONCE):
        rest = frames[:, start:]
        block = frame_distances(distances, rest[:, :_ROWS_AT_ONCE, None], rest[:, None, :])
        above = block[~np.tri(*block.shape, dtype=np.bool)]
        pairs[filled : filled + len(above)] = above
        filled += len(above)
    return pairs
