"""The minimal spanning tree of one large schema, without comparing every pair of its frames.

Comparing every pair takes quadratic time. But frames lie on a grid with one axis for each slot, and
D² is a sum over the slots. So the frames near a given one can be found a slot at a time in a trie,
dropping each branch whose sum is already too great.

Kruskal's algorithm then needs only the pairs within a radius, which grows until the tree is whole.
A *piece* is a set of frames that are joined so far. Only frames outside the largest piece search
for neighbours, and the greater the radius, the fewer of them are left.

>>> d = np.array([[0.0, 1, 3], [1, 0, 2], [3, 2, 0]])  # three categories on a line
>>> tree_parents(d, np.array([[0, 1, 2]])).tolist()  # the parents of frames 1 and 2
[0, 1]
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components, minimum_spanning_tree

from valgraph.support.arrays import Floats, Integers

_NONE = -1
_BRANCHES_AT_ONCE = 1 << 12  # how many branches of the trie are followed in one step
_EDGES_AT_ONCE = 1 << 20  # how many edges may wait before they are merged into the tree


class _Pairs(NamedTuple):
    """Searches under way: each `seeker` frame, the node or frame it `reached`, and D² so far."""

    seeker: Integers
    reached: Integers
    cost: Floats


class _Trie:
    """An index of frames by their categories, with one level for each slot.

    The nodes of the last level are the frames themselves.
    """

    def __init__(self, distances: Floats, frames: Integers) -> None:
        self._squared = distances**2
        # Slots with few categories come first, because they part the frames into far pieces.
        self._slots = np.argsort([len(np.unique(slot)) for slot in frames], kind="stable")
        self._children: list[Integers] = []
        self._nodes: list[Integers] = []
        node = np.zeros(frames.shape[1], np.intp)
        for slot in self._slots:
            children = np.full((node.max() + 1, len(distances)), _NONE, np.intp)
            cells, first, node = np.unique(
                node * len(distances) + frames[slot], return_index=True, return_inverse=True
            )
            node = first[node] if slot == self._slots[-1] else node
            children.flat[cells] = node[first]
            self._children.append(children)
            self._nodes.append(node)

    def radii(self) -> Iterator[float]:
        """Yield values of D² that double without end, from the least between two categories."""
        radius = float(self._squared.min(where=self._squared > 0, initial=self._squared.max()))
        while True:
            yield radius
            radius *= 2

    def near(
        self, frames: Integers, seekers: Integers, radius: float, piece: Integers | None = None
    ) -> Iterator[_Pairs]:
        """Yield batches of pairs of a seeker and an indexed frame, with D² up to `radius`.

        `seekers` are column numbers in `frames`. If `piece` numbers each frame's piece of the tree,
        pairs within one piece are left out.
        """
        sole_pieces = [] if piece is None else [_sole_pieces(node, piece) for node in self._nodes]

        def descend(depth: int, pairs: _Pairs) -> Iterator[_Pairs]:
            if depth == len(self._slots):
                yield pairs
                return
            for start in range(0, len(pairs.cost), _BRANCHES_AT_ONCE):
                batch = slice(start, start + _BRANCHES_AT_ONCE)
                seeker, node, cost = pairs.seeker[batch], pairs.reached[batch], pairs.cost[batch]
                costs = self._squared.take(frames[self._slots[depth]][seeker], axis=0)
                costs += cost[:, None]
                children = self._children[depth].take(node, axis=0)
                cells = np.flatnonzero((costs <= radius) & (children != _NONE))
                found = seeker[cells // costs.shape[1]], children.take(cells), costs.take(cells)
                if piece is not None:
                    other = sole_pieces[depth][found[1]] != piece[found[0]]
                    found = found[0][other], found[1][other], found[2][other]
                yield from descend(depth + 1, _Pairs(*found))

        return descend(0, _Pairs(seekers, np.zeros_like(seekers), np.zeros(len(seekers))))


def _sole_pieces(node: Integers, piece: Integers) -> Integers:
    """Return for each node the piece that has all the frames under it, or else _NONE."""
    owner = np.full(node.max() + 1, _NONE)
    owner[node] = piece
    owner[node[owner[node] != piece]] = _NONE
    return owner


def tree_parents(distances: Floats, frames: Integers) -> Integers:
    """Span the `frames` with a tree whose root is the first, and return the others' parents.

    `distances` is d. `frames` has category codes, with a row for each slot.
    """
    size = frames.shape[1]
    trie, piece = _Trie(distances, frames), np.arange(size)
    tree: csr_array[np.float64, tuple[int, int]] = coo_array((size, size)).tocsr()
    for radius in trie.radii():
        (outside,) = np.nonzero(piece != np.bincount(piece).argmax())
        if not len(outside):
            break
        waiting: list[_Pairs] = []
        for pairs in trie.near(frames, outside, radius, piece):
            waiting.append(pairs)
            if sum(len(each.cost) for each in waiting) > _EDGES_AT_ONCE:
                tree, waiting = _kruskal(tree, waiting), []
        tree = _kruskal(tree, waiting)
        piece = connected_components(tree, directed=False)[1].astype(np.intp)
    return np.asarray(breadth_first_order(tree, 0, directed=False)[1][1:], np.intp)


def _kruskal(tree: csr_array, batches: list[_Pairs]) -> csr_array:
    """Return the minimal spanning forest of the `tree` so far and these further edges."""
    if not batches:
        return tree
    seeker, reached, cost = (np.concatenate(each) for each in zip(*batches, strict=True))
    # scipy takes a weight of 0 for no edge.
    edges = coo_array((cost + 1, (seeker, reached)), shape=tree.shape)
    return csr_array(minimum_spanning_tree(tree + edges))


def nearest_frames(distances: Floats, frames: Integers, seekers: Integers) -> Integers:
    """Return the number of the nearest of the `frames` for each of the `seekers`.

    Both hold category codes, with a row for each slot. Of equally near frames, the earliest wins.
    """
    trie = _Trie(distances, frames)
    nearest, least = np.full(seekers.shape[1], _NONE), np.full(seekers.shape[1], np.inf)
    for radius in trie.radii():
        (lonely,) = np.nonzero(nearest == _NONE)
        if not len(lonely):
            break
        for seeker, reached, cost in trie.near(seekers, lonely, radius):
            order = np.lexsort((reached, cost, seeker))
            best = order[np.unique(seeker[order], return_index=True)[1]]
            seeker, reached, cost = seeker[best], reached[best], cost[best]
            wins = (cost < least[seeker]) | ((cost == least[seeker]) & (reached < nearest[seeker]))
            nearest[seeker[wins]], least[seeker[wins]] = reached[wins], cost[wins]
    return nearest
