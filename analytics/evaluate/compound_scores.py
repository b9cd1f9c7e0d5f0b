"""Hajnicz's validation of compound frames: two partitions of a schema's simple frames compared.

Each index counts pairs of simple frames that share a compound frame. A frame that is rightly left
alone would count for nothing, so it pairs with itself:

>>> count_pairs({"a": 1, "b": 1, "c": 2}, {"a": 1, "b": 2, "c": 3})
Pairs(both=1, found_only=1, gold_only=2, neither=2)
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from valgraph.analytics.aggregate.compounds import cluster
from valgraph.analytics.aggregate.distances import category_distances, coded
from valgraph.model.grammar.categories import UNKNOWN, CategoryLink
from valgraph.model.loading.settings import Settings
from valgraph.support.arrays import Floats

# The methods that Hajnicz's table 1 compares.
METHODS = {
    "Aggl": Settings(method="aggl", rho=2),
    "MST-80": Settings(method="mst", percentile=80),
    "MST-90": Settings(method="mst", percentile=90),
}

Partition = Mapping[str, int]  # for each simple frame, the number of its compound frame
Key = tuple[str, str]  # a verb and a schema
Frames = Literal["union", "intersection", "hand"]


class Pairs(NamedTuple):
    """Hajnicz's b, c, g and n: how many pairs of frames share a compound frame, and where.

    A pair may do so in `both` partitions, only in the one that was found, only in the gold, or in
    `neither`.
    """

    both: int
    found_only: int
    gold_only: int
    neither: int


class Indices(NamedTuple):
    """The Rand, Jaccard and Fowlkes–Mallows indices of two partitions, each from 0 to 1."""

    rand: float
    jaccard: float
    fowlkes_mallows: float


class Validation(NamedTuple):
    """A row of Hajnicz's table 1: how well one `method` agrees with the gold, over some `schemata`.

    `frames` tells which frames were compared: those of either side (`union`), those of both
    (`intersection`), or the gold's own, grouped anew by the method (`hand`). `average` is the mean
    of the schemata's indices, and `cumulative` adds up their pairs first.
    """

    frames: Frames
    method: str
    schemata: int
    average: Indices
    cumulative: Indices


def count_pairs(found: Partition, gold: Partition) -> Pairs:
    """Count the pairs of frames that two partitions put together, over the frames of either.

    A partition maps each frame to the number of its compound frame. A frame that it lacks is paired
    with nothing there.
    """
    both = _together((found[frame], gold[frame]) for frame in found.keys() & gold)
    found_only, gold_only = (_together(each.values()) - both for each in (found, gold))
    neither = math.comb(len(found.keys() | gold), 2) - both - found_only - gold_only
    alone, alone_in_gold = _alone(found), _alone(gold)
    return Pairs(
        both + len(alone & alone_in_gold),
        found_only + len(alone - alone_in_gold),
        gold_only + len(alone_in_gold - alone),
        neither,
    )


def _together(labels: Iterable[Hashable]) -> int:
    """Count the pairs of items that have the same label."""
    return sum(math.comb(size, 2) for size in Counter(labels).values())


def _alone(partition: Partition) -> set[str]:
    sizes = Counter(partition.values())
    return {frame for frame, label in partition.items() if sizes[label] == 1}


def rand(pairs: Pairs) -> float:
    """Return Rand's index, R = (b + n) / (b + c + g + n)."""
    return (pairs.both + pairs.neither) / sum(pairs)


def jaccard(pairs: Pairs) -> float:
    """Return Jaccard's index, J = b / (b + c + g)."""
    return pairs.both / (pairs.both + pairs.found_only + pairs.gold_only)


def fowlkes_mallows(pairs: Pairs) -> float:
    """Return Fowlkes and Mallows's index, FM = b / (√(b + c) √(b + g))."""
    b, c, g, _ = pairs
    return b / math.sqrt((b + c) * (b + g)) if b else 0.0


def indices(pairs: Pairs) -> Indices:
    """Return the Rand, Jaccard and Fowlkes–Mallows indices for these counts of pairs."""
    return Indices(rand(pairs), jaccard(pairs), fowlkes_mallows(pairs))


def validate(
    found: pl.DataFrame, gold: pl.DataFrame, category_graph: Iterable[CategoryLink]
) -> list[Validation]:
    """Group the frames by each of METHODS, and score that against the gold as in Hajnicz's table 1.

    Both tables have `verb`, `schema` and `frame`, and the gold also has `compound`. Give a whole
    language as `found`, because the MST methods set their thresholds by all of it. Frames with an
    unknown slot are left out of both sides.
    """
    distances = category_distances(category_graph)
    found, gold = (
        each.filter(~pl.col("frame").str.contains(UNKNOWN)).sort("verb", "schema", "frame")
        for each in (found, gold)
    )
    truth = _partitions(gold)
    compared: dict[Frames, dict[str, list[Pairs]]] = {"union": {}, "intersection": {}, "hand": {}}
    for method, settings in METHODS.items():
        ours = _partitions(_aggregated(found, distances, settings))
        hand = _partitions(_aggregated(gold, distances, settings))
        shared = [(ours[key], truth[key]) for key in truth if key in ours]
        compared["union"][method] = [count_pairs(*each) for each in shared]
        compared["intersection"][method] = [
            count_pairs(_within(one, other), _within(other, one))
            for one, other in shared
            if one.keys() & other
        ]
        compared["hand"][method] = [count_pairs(hand[key], truth[key]) for key in truth]
    return [
        Validation(frames, method, len(pairs), _average(pairs), _cumulative(pairs))
        for frames, by_method in compared.items()
        for method, pairs in by_method.items()
        if pairs
    ]


def _average(schemata: Sequence[Pairs]) -> Indices:
    return Indices(*np.mean([indices(pairs) for pairs in schemata], axis=0).tolist())


def _cumulative(schemata: Sequence[Pairs]) -> Indices:
    return indices(Pairs(*map(sum, zip(*schemata, strict=True))))


def _within(partition: Partition, other: Partition) -> Partition:
    return {frame: label for frame, label in partition.items() if frame in other}


def _partitions(frames: pl.DataFrame) -> Mapping[Key, Partition]:
    partitions: defaultdict[Key, dict[str, int]] = defaultdict(dict)
    for verb, schema, frame, label in frames.select("verb", "schema", "frame", "compound").rows():
        partitions[verb, schema][frame] = label
    return partitions


def _aggregated(frames: pl.DataFrame, distances: Floats, settings: Settings) -> pl.DataFrame:
    """The frames, which must be sorted, with the `compound` that a method gives each."""
    parts = [frames.clear().with_columns(compound=pl.lit(0, pl.Int64))]
    for alike, codes, schema_of in coded(frames):
        _, labels = cluster(distances, codes, schema_of, settings)
        parts.append(alike.with_columns(compound=pl.Series(labels, dtype=pl.Int64)))
    return pl.concat(parts)
