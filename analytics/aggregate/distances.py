"""Hajnicz's two distances: d between categories, and D between frames."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse.csgraph import shortest_path

from valgraph.model.grammar.categories import CATEGORIES, KNOWN_CATEGORIES, UNKNOWN, CategoryLink
from valgraph.model.tables.observations import SEPARATOR
from valgraph.model.tables.stages import Protodictionary
from valgraph.support.arrays import Floats, Integers

# The number by which arrays refer to each category.
CODES = {name: code for code, name in enumerate(CATEGORIES)}
UNKNOWN_CODE = CODES[UNKNOWN]

# How many pairs of categories the shipped graph has at distances 1, 2, 3 and so on.
_PAIRS_AT_DISTANCE = (8, 22, 31, 34, 58, 57, 53, 32, 18, 10, 2)
_TINY = 1e-12  # the least divisor, so that an empty slot or an unseen category gives 0


def category_distances(graph: Iterable[CategoryLink]) -> Floats:
    """Return Hajnicz's d: the shortest path between any two categories, by CODES.

    `unknown` is at 0 from everything, so that D is taken over the slots that are known.
    """
    edges = np.zeros((len(CODES), len(CODES)))
    for first, second, distance in graph:
        edges[CODES[first], CODES[second]] = distance
    distances = np.asarray(shortest_path(edges, directed=False))
    distances[UNKNOWN_CODE, :] = distances[:, UNKNOWN_CODE] = 0
    return distances


def frame_distances(distances: Floats, first: Integers, second: Integers) -> Floats:
    """Return Hajnicz's D between frames: the Euclidean norm of their slots' d.

    `distances` is d. `first` and `second` hold category codes, and their first axis is the slot.

    >>> d = category_distances([CategoryLink("act", "event", 3), CategoryLink("food", "plant", 4)])
    >>> one, other = [CODES["act"], CODES["food"]], [CODES["event"], CODES["plant"]]
    >>> float(frame_distances(d, np.array(one), np.array(other)))
    5.0
    """
    squared, side = distances**2, len(distances)
    slots = (squared.take(one * side + other) for one, other in zip(first, second, strict=True))
    return np.asarray(np.sqrt(sum(slots)))


def learned_distances(frames: Protodictionary) -> Floats:
    """Learn d from the frames: categories are near when they fill the same slots of verbs.

    A category is described by its share of each slot, under a square root so that frequent verbs do
    not decide alone, and two are compared by the cosine (Bhattacharyya's coefficient). Only the
    order of the pairs is kept: they get the distances that the shipped graph has at the same ranks,
    so a given ρ joins as many pairs in both. Categories that never meet are the farthest.
    """
    counts = _counts_in_slots(frames)
    shares = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), _TINY))
    profiles = shares / np.maximum(np.linalg.norm(shares, axis=0), _TINY)
    pairs = np.triu_indices(len(KNOWN_CATEGORIES), 1)
    # Rounded, so that the order in which the sums were taken cannot break a tie.
    similarity = (profiles.T @ profiles)[pairs].round(9)
    scale = np.repeat(np.arange(1, len(_PAIRS_AT_DISTANCE) + 1), _PAIRS_AT_DISTANCE)
    at_least_as_similar = (similarity >= similarity[:, None]).sum(axis=1)
    distances = np.zeros((len(CODES), len(CODES)))
    distances[pairs] = scale[at_least_as_similar - 1]
    return distances + distances.T


def coded(frames: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, Integers, Integers]]:
    """Turn a table of frames into arrays, and yield one batch for each number of slots.

    A batch has its rows of the table, their CODES, and the number of each frame's schema. The array
    of codes has a row for each slot and a column for each frame.
    """
    for _, alike in frames.group_by(pl.col("frame").str.count_matches(SEPARATOR, literal=True)):
        alike = alike.sort("verb", "schema", maintain_order=True)
        names = alike["frame"].str.split(SEPARATOR).explode()
        codes = names.replace_strict(CODES).to_numpy().astype(np.intp).reshape(len(alike), -1)
        schema_of = alike.select(pl.struct("verb", "schema").rle_id()).to_series().to_numpy()
        yield alike, codes.T, schema_of.astype(np.intp)


def _counts_in_slots(frames: Protodictionary) -> Floats:
    """Count uses, with a row for each slot of each schema and a column for each category."""
    tables: list[Any] = [np.zeros(0)]
    for alike, codes, schema_of in coded(frames):
        size, counts = (schema_of[-1] + 1) * len(CODES), alike["count"].to_numpy()
        tables += (np.bincount(schema_of * len(CODES) + slot, counts, size) for slot in codes)
    return np.concatenate(tables).reshape(-1, len(CODES))[:, :UNKNOWN_CODE]
