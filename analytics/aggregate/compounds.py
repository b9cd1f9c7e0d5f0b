"""From simple frames to compound frames: Hajnicz's Aggl and MST-q.

One can run over (`przejechać`) a dog and cross a park, and these are two meanings: `animal` and
`location` are far apart, and nothing between them occurs in that slot. One can buy (`kupić`) a dog
or a park, but also food, substances and things, which make a chain of short steps from one to the
other: one meaning.

Both methods cut the long edges of a schema's minimal spanning tree and call each piece a compound
frame. They differ only in what is long. A frame with an unknown slot is a leaf of the tree, so it
can join a compound frame but never link two.

Average and complete linkage group the whole frames in their own way, and treat the others alike.
A frame is *whole* if none of its slots is unknown.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec
import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from valgraph.analytics.aggregate.distances import CODES, UNKNOWN_CODE, coded
from valgraph.analytics.aggregate.linkage import check_size, first_of_cluster
from valgraph.analytics.aggregate.spanning_trees import NO_PARENT, Forest, spanning_forest
from valgraph.analytics.aggregate.summing import compound_frames
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import FrameLink, Schema
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import Metric
from valgraph.model.tables.stages import EdgeLengths, Protodictionary
from valgraph.support.arrays import Floats, Integers, Mask

_ROUNDING = 1e-6  # as stored distances are rounded


def apply(entries: Sequence[Entry], metric: Metric, settings: Settings) -> list[Entry]:
    """The entries with the compound frames of their kept schemata."""
    schemata = [schema for entry in entries for schema in entry.all_schemata]
    in_turn = iter(aggregate(schemata, metric.distances.to_numpy(), settings, metric.edges))
    return [entry.with_schemata(islice(in_turn, len(entry.all_schemata))) for entry in entries]


def aggregate(
    schemata: Sequence[Schema],
    distances: Floats,
    settings: Settings,
    edges: EdgeLengths | None = None,
) -> list[Schema]:
    """The schemata with their spanning trees and compound frames.

    MST-q's thresholds depend on the whole language: pass all its schemata, or its `edge_lengths`.
    """
    by_size: defaultdict[int, list[int]] = defaultdict(list)
    for place, schema in enumerate(schemata):
        if schema.frames:
            by_size[len(schema.frames[0].categories)].append(place)
    result = list(schemata)
    for size, places in by_size.items():
        lengths = None
        if edges is not None:
            alike = edges.filter(slots=size)
            lengths = np.repeat(alike["distance"].to_numpy(), alike["edges"].to_numpy())
        done = _aggregate_alike([schemata[place] for place in places], distances, settings, lengths)
        for place, schema in zip(places, done, strict=True):
            result[place] = schema
    return result


def edge_lengths(frames: Protodictionary, distances: Floats) -> EdgeLengths:
    """How many `edges` of each `distance` join whole frames that have so many `slots`."""
    counts: Counter[tuple[int, float]] = Counter()
    for _, codes, schema_of in coded(frames.filter(~pl.col("frame").str.contains(UNKNOWN))):
        forest = spanning_forest(distances, codes, schema_of, np.ones(len(schema_of), bool))
        lengths = forest.distance[forest.parent != NO_PARENT].round(6).tolist()
        counts.update((len(codes), length) for length in lengths)
    columns = {"slots": pl.Int64, "distance": pl.Float64, "edges": pl.Int64}
    return pl.DataFrame([(*key, n) for key, n in sorted(counts.items())], columns, orient="row")


def _aggregate_alike(
    schemata: list[Schema], distances: Floats, settings: Settings, all_lengths: Floats | None
) -> Iterator[Schema]:
    """Aggregate schemata that have the same number of typed slots."""
    sizes = [len(schema.frames) for schema in schemata]
    schema_of = np.repeat(np.arange(len(schemata)), sizes)
    frames = np.array(
        [
            [CODES[name] for name in frame.categories.values()]
            for schema in schemata
            for frame in schema.frames
        ]
    ).T
    forest, labels = cluster(distances, frames, schema_of, settings, all_lengths)
    parents, lengths = forest.parent.tolist(), forest.distance.round(6).tolist()
    start = 0
    for schema, size in zip(schemata, sizes, strict=True):
        tree = tuple(
            FrameLink(frame - start, parents[frame] - start, lengths[frame])
            for frame in range(start, start + size)
            if parents[frame] != NO_PARENT
        )
        compounds = compound_frames(schema.frames, labels[start : start + size].tolist())
        yield msgspec.structs.replace(schema, tree=tree, compound_frames=compounds)
        start += size


def cluster(
    distances: Floats,
    frames: Integers,
    schema_of: Integers,
    settings: Settings,
    all_lengths: Floats | None = None,
) -> tuple[Forest, Integers]:
    """The spanning forest of the frames, and for each frame a label of its compound frame."""
    if settings.method == "average" or settings.method == "complete":
        check_size(int(np.bincount(schema_of).max()), settings.method)
    unknown = frames == UNKNOWN_CODE
    whole, blank = ~unknown.any(axis=0), unknown.all(axis=0)
    alone = schema_of.max() + 1 + np.arange(len(schema_of))
    forest = spanning_forest(distances, frames, np.where(blank, alone, schema_of), whole)
    if settings.method == "mst":
        threshold = mst_thresholds(forest, schema_of, whole, settings.percentile, all_lengths)
    else:
        threshold = np.full(len(schema_of), settings.rho)
    parent = _unchained(_cut(forest, threshold), distances, frames, schema_of, whole, settings)

    # Frames that found no whole frame near enough go together with those that lack the same slots.
    (left,) = np.nonzero(~whole & (parent == NO_PARENT))
    lacking = (schema_of[left] << len(frames)) + (1 << np.arange(len(frames))) @ unknown[:, left]
    grouped = distances, frames[:, left], lacking, np.ones(len(left), bool)
    among_left = _unchained(_cut(spanning_forest(*grouped), threshold[left]), *grouped, settings)
    parent[left] = np.where(among_left == NO_PARENT, NO_PARENT, left[among_left])

    (child,) = np.nonzero(parent != NO_PARENT)
    edges = coo_array((np.ones(len(child)), (child, parent[child])), shape=(len(parent),) * 2)
    return forest, connected_components(edges, directed=False)[1].astype(np.intp)


def mst_thresholds(
    forest: Forest,
    schema_of: Integers,
    whole: Mask,
    percentile: float,
    all_lengths: Floats | None = None,
) -> Floats:
    """For each frame, its schema's ρ = max(μₙ, μ_vg, min(Φₙ, Φ_vg)).

    μ is the median and Φ the percentile of the edges between whole frames: n over all the schemata
    given or over `all_lengths`, and vg over the one schema. A schema with no such edge has μₙ.
    """
    length = pl.when(pl.col("counts")).then("distance")
    every = length if all_lengths is None else pl.lit(pl.Series(all_lengths))
    q = percentile / 100
    high = pl.min_horizontal(
        every.quantile(q, "linear"), length.quantile(q, "linear").over("schema").fill_null(0)
    )
    rho = pl.max_horizontal(every.median(), length.median().over("schema"), high, 0)
    counts = whole & (forest.parent != NO_PARENT)
    edges = pl.DataFrame({"schema": schema_of, "distance": forest.distance, "counts": counts})
    return edges.with_columns(rho=rho)["rho"].to_numpy()


def _cut(forest: Forest, threshold: Floats) -> Integers:
    return np.where(forest.distance <= threshold + _ROUNDING, forest.parent, NO_PARENT)


def _unchained(
    parent: Integers,
    distances: Floats,
    frames: Integers,
    group: Integers,
    links: Mask,
    settings: Settings,
) -> Integers:
    """Regroup a cut forest by average or complete linkage, if that is the method.

    Both can only split what the forest joins, and only where it chains three frames or more.
    """
    if settings.method != "average" and settings.method != "complete":
        return parent
    (child,) = np.nonzero(links & (parent != NO_PARENT))
    edges_at = np.bincount(np.concatenate([child, parent[child]]), minlength=len(parent))
    (chained,) = np.nonzero(links & np.isin(group, group[edges_at > 1]))
    chained = chained[np.argsort(group[chained], kind="stable")]
    parent = parent.copy()
    for members in np.split(chained, np.unique(group[chained], return_index=True)[1])[1:]:
        rho = settings.rho + _ROUNDING
        first = members[first_of_cluster(distances, frames[:, members], settings.method, rho)]
        parent[members] = np.where(first == members, NO_PARENT, first)
    return parent
