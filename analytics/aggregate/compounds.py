"""Group each schema's simple frames into compound frames, by Hajnicz's Aggl or MST-q.

A common schema has hundreds of simple frames, which are too many to read. One can run over
(`przejechać`) a dog and cross a park, and these should stay two frames: `animal` and `location` are
far apart, and nothing between them occurs in that slot. One can buy (`kupić`) a dog or a park, but
also food, substances and things. These make a chain of short steps from one to the other, so they
should be one frame:

>>> d = np.array([[0.0, 2, 4], [2, 0, 2], [4, 2, 0]])  # three categories on a line
>>> def groups(*categories):
...     schema_of = np.zeros(len(categories), int)
...     return cluster(d, np.array([categories]), schema_of, Settings(rho=2))[1].tolist()
>>> groups(0, 2), groups(0, 1, 2)
([0, 1], [0, 0, 0])

Both methods cut the long edges of a schema's minimal spanning tree, and call each piece a compound
frame. They differ only in which edges are long: see `aggl_thresholds` and `mst_thresholds`.

A frame is *whole* if none of its slots is unknown. Any other frame is a leaf of the tree, so it can
join a compound frame but never link two. Average and complete linkage group the whole frames in
their own way, and attach the other frames as Aggl does.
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

# Stored distances are rounded to six places, so an edge may exceed a threshold by this much.
_ROUNDING = 1e-6


def apply(entries: Sequence[Entry], metric: Metric, settings: Settings) -> list[Entry]:
    """Return the entries with compound frames for each schema that has simple frames."""
    schemata = [schema for entry in entries for schema in entry.all_schemata]
    in_turn = iter(aggregate(schemata, metric.distances.to_numpy(), settings, metric.edges))
    return [entry.with_schemata(islice(in_turn, len(entry.all_schemata))) for entry in entries]


def aggregate(
    schemata: Sequence[Schema],
    distances: Floats,
    settings: Settings,
    edges: EdgeLengths | None = None,
) -> list[Schema]:
    """Return the schemata with their spanning trees and compound frames.

    `distances` is the matrix d between categories. MST-q's thresholds depend on the whole language,
    so pass either all its schemata or, as `edges`, what `edge_lengths` returned for it.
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
        done = _aggregate_same_size(
            [schemata[place] for place in places], distances, settings, lengths
        )
        for place, schema in zip(places, done, strict=True):
            result[place] = schema
    return result


def edge_lengths(frames: Protodictionary, distances: Floats) -> EdgeLengths:
    """Count the edges of all the schemata's spanning trees, for MST-q's thresholds.

    A row says how many `edges` have a `distance`, among the frames that have so many `slots`. Only
    whole frames are counted.
    """
    counts: Counter[tuple[int, float]] = Counter()
    for _, codes, schema_of in coded(frames.filter(~pl.col("frame").str.contains(UNKNOWN))):
        forest = spanning_forest(distances, codes, schema_of, np.ones(len(schema_of), bool))
        lengths = forest.distance[forest.parent != NO_PARENT].round(6).tolist()
        counts.update((len(codes), length) for length in lengths)
    columns = {"slots": pl.Int64, "distance": pl.Float64, "edges": pl.Int64}
    return pl.DataFrame([(*key, n) for key, n in sorted(counts.items())], columns, orient="row")


def _aggregate_same_size(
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
    """Return the frames' spanning forest, and the number of each frame's compound frame.

    Args:
        distances: The matrix d between categories.
        frames: Category codes, with a row for each slot and a column for each frame.
        schema_of: The number of each frame's schema. Frames of two schemata are never joined.
        settings: The method, and its `rho` or `percentile`.
        all_lengths: For MST-q, the language's edges between frames with this number of slots. By
            default the edges between these frames are used.
    """
    if settings.method == "average" or settings.method == "complete":
        check_size(int(np.bincount(schema_of).max()), settings.method)
    unknown = frames == UNKNOWN_CODE
    whole, blank = ~unknown.any(axis=0), unknown.all(axis=0)
    alone = schema_of.max() + 1 + np.arange(len(schema_of))
    forest = spanning_forest(distances, frames, np.where(blank, alone, schema_of), whole)
    if settings.method == "mst":
        threshold = mst_thresholds(forest, schema_of, whole, settings.percentile, all_lengths)
    else:
        threshold = aggl_thresholds(schema_of, settings.rho)
    parent = _regrouped_by_linkage(
        _cut(forest, threshold), distances, frames, schema_of, whole, settings
    )

    # Frames that found no whole frame near enough go together with those that lack the same slots.
    (left,) = np.nonzero(~whole & (parent == NO_PARENT))
    lacking = (schema_of[left] << len(frames)) + (1 << np.arange(len(frames))) @ unknown[:, left]
    grouped = distances, frames[:, left], lacking, np.ones(len(left), bool)
    among_left = _regrouped_by_linkage(
        _cut(spanning_forest(*grouped), threshold[left]), *grouped, settings
    )
    parent[left] = np.where(among_left == NO_PARENT, NO_PARENT, left[among_left])

    (child,) = np.nonzero(parent != NO_PARENT)
    edges = coo_array((np.ones(len(child)), (child, parent[child])), shape=(len(parent),) * 2)
    return forest, connected_components(edges, directed=False)[1].astype(np.intp)


def aggl_thresholds(schema_of: Integers, rho: float) -> Floats:
    """Return Aggl's threshold for each frame: the one ρ that the user set, in every schema."""
    return np.full(len(schema_of), rho)


def mst_thresholds(
    forest: Forest,
    schema_of: Integers,
    whole: Mask,
    percentile: float,
    all_lengths: Floats | None = None,
) -> Floats:
    """Return MST-q's threshold for each frame: ρ = max(μₙ, μ_vg, min(Φₙ, Φ_vg)).

    μ is the median and Φ the `percentile` of the edges between `whole` frames. The index vg means
    the edges of the frame's own schema. The index n means `all_lengths`, or else the edges of the
    whole `forest`. A schema with no such edge gets μₙ. `schema_of` numbers each frame's schema.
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
    """Return each frame's parent, or NO_PARENT where the edge is longer than the threshold."""
    return np.where(forest.distance <= threshold + _ROUNDING, forest.parent, NO_PARENT)


def _regrouped_by_linkage(
    parent: Integers,
    distances: Floats,
    frames: Integers,
    group: Integers,
    links: Mask,
    settings: Settings,
) -> Integers:
    """Return new parents by average or complete linkage, if that is the method.

    Both methods can only split what the cut forest joins, and only where it chains three frames or
    more. So only each `group` with such a chain is clustered again, and in it only the frames for
    which `links` is true.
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
