"""The minimal spanning tree of each schema's frames, for many schemata at once.

Most schemata have a handful of frames, so a loop over them would spend its time in calls. Schemata
of like size are stacked instead, and Prim's algorithm takes each step in all of them together. It
needs one row of distances at a time, never the whole matrix. But its time is quadratic, so a
large schema goes to `large_spanning_trees`.
"""

from typing import NamedTuple

import numpy as np

from valgraph.analytics.aggregate.distances import frame_distances
from valgraph.analytics.aggregate.large_spanning_trees import nearest_frames, tree_parents
from valgraph.support.arrays import Floats, Integers, Mask

NO_PARENT = -1
_MOST_FOR_PRIM = 1024  # a schema with more frames goes to `large_spanning_trees`
_FAR = np.finfo(np.float64).max  # the distance of a frame that the tree has not reached


class Forest(NamedTuple):
    """Spanning trees, as each frame's `parent` and its `distance` to it. A root has NO_PARENT."""

    parent: Integers
    distance: Floats


def spanning_forest(distances: Floats, frames: Integers, group: Integers, links: Mask) -> Forest:
    """Return a minimal spanning tree for each group of frames.

    Args:
        distances: The matrix d between categories.
        frames: Category codes, with a row for each slot and a column for each frame.
        group: The number of each frame's group, which is usually its schema.
        links: Whether each frame may link others. One that may not is a leaf, whose parent is the
            nearest frame that may. Of equally near frames, the earliest wins.

    >>> d = np.array([[0.0, 1, 3], [1, 0, 2], [3, 2, 0]])  # three categories on a line
    >>> spanning_forest(d, np.array([[0, 1, 2]]), np.zeros(3, int), np.ones(3, bool)).parent
    array([-1,  0,  1])
    """
    forest = Forest(np.full(len(group), NO_PARENT), np.full(len(group), np.inf))
    order = np.argsort(group, kind="stable")
    _, starts, sizes = np.unique(group[order], return_index=True, return_counts=True)
    widths = 2 ** np.ceil(np.log2(sizes)).astype(np.intp)
    large = sizes > _MOST_FOR_PRIM
    for start, size in zip(starts[large], sizes[large], strict=True):
        _span_by_search(forest, distances, frames, order[start : start + size], links)
    for width in np.unique(widths[(widths > 1) & ~large]):
        places = np.arange(width)
        real = places < sizes[widths == width, None]
        members = order[starts[widths == width, None] + places * real]
        parent, distance = _prim(distances, frames[:, members], real, real & links[members])
        hangs = parent != NO_PARENT
        forest.parent[members[hangs]] = np.take_along_axis(members, parent, axis=1)[hangs]
        forest.distance[members[hangs]] = distance[hangs]
    return forest


def _span_by_search(
    forest: Forest, distances: Floats, frames: Integers, members: Integers, links: Mask
) -> None:
    """Write the tree of one large group, whose frames are `members`, into `forest`."""
    inner, leaves = members[links[members]], members[~links[members]]
    if not len(inner):
        return
    children = np.concatenate([inner[1:], leaves])
    places = (
        tree_parents(distances, frames[:, inner]),
        nearest_frames(distances, frames[:, inner], frames[:, leaves]),
    )
    parents = forest.parent[children] = inner[np.concatenate(places)]
    forest.distance[children] = frame_distances(distances, frames[:, children], frames[:, parents])


def _prim(distances: Floats, frames: Integers, outside: Mask, waiting: Mask) -> Forest:
    """Run Prim's algorithm on a stack of groups, each padded to the same width.

    Both masks have a row for each group. `outside` marks the real frames, and `waiting` those of
    them that may link others. The parents that are returned are places within a row.
    """
    outside, waiting = outside.copy(), waiting.copy()
    stack = np.arange(len(outside))
    parent, nearest = np.full(outside.shape, NO_PARENT), np.full(outside.shape, _FAR)
    while waiting.any():
        added = np.where(waiting, nearest, np.inf).argmin(axis=1)
        grows = waiting[stack, added]
        waiting[stack, added] = False
        outside[stack, added] &= ~grows
        distance = frame_distances(distances, frames[:, stack, added, None], frames)
        wins = (distance < nearest) | ((distance == nearest) & (added[:, None] < parent))
        wins &= outside & grows[:, None]
        np.copyto(nearest, distance, where=wins)
        np.copyto(parent, added[:, None], where=wins)
    return Forest(parent, nearest)
