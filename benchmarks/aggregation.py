"""Time aggregation beside scipy and networkx, in seconds of process CPU time.

Usage: uv run benchmarks/aggregation.py DATA

All three get the same frames and return each schema's tree lengths and its groups at ρ = 2, which
are checked to agree. Frames with an unknown slot are left out, as the others have no rule for them.
"""

import gc
import itertools
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import networkx as nx
import numpy as np
import polars as pl
from measuring import CORPORA
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.analytics.aggregate.compounds import aggregate, cluster
from valgraph.analytics.aggregate.distances import (
    CODES,
    UNKNOWN_CODE,
    category_distances,
    frame_distances,
)
from valgraph.analytics.aggregate.spanning_trees import NO_PARENT
from valgraph.analytics.entries.assembling import gather
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.wordnets.category_tables import read_category_graph
from valgraph.model.entries.schemata import Frame, Schema
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.loading.settings import Settings
from valgraph.views.verdicts import worded

AGGL = Settings(method="aggl", rho=2)
DISTANCES = category_distances(read_category_graph())
SLOTS = ("np:acc", "np:dat", "np:inst", "np:nom")
EVEN = (len(KNOWN_CATEGORIES),) * len(SLOTS)

Result = TypeVar("Result")
# The lengths of the trees' edges, with 0 for each root, and a label for each frame.
Grouping = tuple[np.ndarray, np.ndarray]
Method = Callable[[np.ndarray, np.ndarray], Grouping]


def timed(work: Callable[[], Result], runs: int = 1) -> tuple[float, Result]:
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def matrix(frames: np.ndarray) -> np.ndarray:
    return frame_distances(DISTANCES, frames[:, :, None], frames[:, None, :])


def by_valgraph(frames: np.ndarray, schema_of: np.ndarray) -> Grouping:
    forest, labels = cluster(DISTANCES, frames, schema_of, AGGL)
    return np.where(forest.parent == NO_PARENT, 0, forest.distance), labels


def one_by_one(method: Callable[[np.ndarray], Grouping]) -> Method:
    """A loop over the schemata, which spares the library those that have one frame."""

    def loop(frames: np.ndarray, schema_of: np.ndarray) -> Grouping:
        lengths, labels = np.zeros(len(schema_of)), np.arange(len(schema_of))
        for start, end in itertools.pairwise([0, *np.bincount(schema_of).cumsum().tolist()]):
            if end - start > 1:
                lengths[start + 1 : end], own = method(matrix(frames[:, start:end]))
                labels[start:end] = start + own
        return lengths, labels

    return loop


@one_by_one
def by_scipy(distances: np.ndarray) -> Grouping:
    steps = linkage(squareform(distances, checks=False), "single")
    return steps[:, 2], fcluster(steps, AGGL.rho, "distance") - 1


@one_by_one
def by_networkx(distances: np.ndarray) -> Grouping:
    tree = nx.minimum_spanning_tree(nx.from_numpy_array(distances))
    edges = list(tree.edges(data="weight"))
    tree.remove_edges_from(edge for edge in edges if edge[2] > AGGL.rho)
    labels = np.empty(len(tree), np.intp)
    for label, members in enumerate(nx.connected_components(tree)):
        labels[list(members)] = label
    return np.array([length for *_, length in edges]), labels


def agree(schema_of: np.ndarray, one: Grouping, other: Grouping) -> bool:
    lengths = (each[np.lexsort((each, schema_of))] for each, _ in (one, other))
    groups = {len(set(one[1])), len(set(other[1])), len(set(zip(one[1], other[1], strict=True)))}
    return np.allclose(*lengths) and len(groups) == 1


def whole_frames(schemata: list[Schema]) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each number of slots, a table of frames and the schema of each."""
    by_size = defaultdict(list)
    for schema in schemata:
        frames = [[CODES[name] for name in frame.categories.values()] for frame in schema.frames]
        if whole := [frame for frame in frames if UNKNOWN_CODE not in frame]:
            by_size[len(whole[0])].append(whole)
    return [
        (np.concatenate(alike).T, np.repeat(np.arange(len(alike)), [len(each) for each in alike]))
        for alike in by_size.values()
    ]


def race(tables: list[tuple[np.ndarray, np.ndarray]], **rivals: Method) -> None:
    ours, expected = timed(lambda: [by_valgraph(*table) for table in tables], 3)
    print(f"  valgraph {ours:.3f} s")
    for name, rival in rivals.items():
        seconds, found = timed(lambda rival=rival: [rival(*table) for table in tables], 3)
        same = all(map(agree, (schema_of for _, schema_of in tables), expected, found))
        print(f"  {name} {seconds:.2f} s, {seconds / ours:.1f}×; agrees: {same}", flush=True)


def corpus(schemata: list[Schema]) -> None:
    tables = whole_frames(schemata)
    sizes = np.concatenate([np.bincount(schema_of) for _, schema_of in tables])
    print(f"{len(sizes):,} schemata, {sizes.sum():,} whole frames, at most {sizes.max():,} in one")
    race(tables, scipy=by_scipy, networkx=by_networkx)
    print(f"All {sum(len(schema.frames) for schema in schemata):,} frames, into entries")
    for method in ("aggl", "mst", "average", "complete"):
        settings = Settings(method=method)
        seconds, _ = timed(lambda settings=settings: aggregate(schemata, DISTANCES, settings))
        print(f"  {method} {seconds:.2f} s")


def large_schema(name: str, categories: tuple[int, ...], size: int = 100_000) -> None:
    """Frames drawn at random, each slot from so many categories; the 27th is `unknown`."""
    cells = np.random.default_rng(0).choice(np.prod(categories), size, replace=False)
    codes = np.array(np.unravel_index(cells, categories))
    names = list(CODES)
    frames = tuple(
        Frame({slot: names[code] for slot, code in zip(SLOTS, frame, strict=True)}, 1)
        for frame in codes.T.tolist()
    )
    schema = Schema(
        key=" ".join(SLOTS), count=size, status="kept", score=1, sources={}, frames=frames
    )
    seconds, _ = timed(lambda: aggregate([schema], DISTANCES, AGGL))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{size:,} frames, {name}: {seconds:.2f} s, {peak:.0f} MB in all", flush=True)
    if categories == EVEN:
        print("The first 5,000 of them")
        race([(codes[:, :5000], np.zeros(5000, np.intp))], scipy=by_scipy)


def large_schemata() -> None:
    known = len(KNOWN_CATEGORIES)
    for case in (
        ("spread evenly", EVEN),
        ("with unknown slots", (known + 1,) * 4),
        ("six categories in one slot", (known, known, known, 6)),
    ):
        # A process of its own, so that the peak memory is this case's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(large_schema, *case).result()


def main(data: Path) -> None:
    large_schemata()
    for lang, pattern in CORPORA.items():
        rows = extract(sorted(data.glob(pattern)), lang, with_sentences=False).observations
        rows = rows.with_columns(source=pl.lit("corpus")).with_row_index("row")
        knowledge = knowledge_from(lang, Settings(filter="none"))
        fit, counted = pipeline.count(rows, knowledge)
        entries = gather(counted, fit.surroundings, knowledge, worded)
        gc.freeze()
        print(lang)
        corpus([schema for entry in entries for schema in entry.schemata])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
