import random
from itertools import combinations, islice, product

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

from valgraph.analytics.aggregate.compounds import aggregate
from valgraph.analytics.aggregate.distances import CODES, category_distances, learned_distances
from valgraph.analytics.aggregate.linkage import MAX_FRAMES
from valgraph.loader.wordnets.category_tables import read_category_graph
from valgraph.model.entries.schemata import Frame, Schema
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.stages import columns

GRAPH = read_category_graph()
DISTANCES = category_distances(GRAPH)
_graph = nx.Graph()
_graph.add_weighted_edges_from(GRAPH)
PATHS = dict(nx.all_pairs_dijkstra_path_length(_graph))
SLOTS = ("np:acc", "np:dat", "np:inst", "np:nom")


def schema(frames):
    slots = SLOTS[: len(frames[0])]
    return Schema(
        key=" ".join(slots),
        count=len(frames),
        status="kept",
        score=1,
        sources={},
        frames=tuple(Frame(dict(zip(slots, frame, strict=True)), 1) for frame in frames),
    )


def groups(result):
    return {
        frozenset(tuple(result.frames[place].categories.values()) for place in compound.frames)
        for compound in result.compound_frames
    }


def grouped(*frames, **settings):
    frames = [tuple(frame.split()) for frame in frames]
    (result,) = aggregate([schema(frames)], DISTANCES, Settings(**{"method": "aggl"} | settings))
    return {frozenset(" ".join(frame) for frame in group) for group in groups(result)}


def distance(one, other):
    return sum(PATHS[a][b] ** 2 for a, b in zip(one, other, strict=True)) ** 0.5


def spanning_tree(frames):
    graph = nx.complete_graph(frames)
    nx.set_edge_attributes(graph, {edge: distance(*edge) for edge in graph.edges}, "weight")
    return nx.minimum_spanning_tree(graph)


def lengths(tree):
    return sorted(weight for *_, weight in tree.edges(data="weight"))


frame_lists = st.integers(1, 4).flatmap(
    lambda size: st.lists(
        st.tuples(*[st.sampled_from(KNOWN_CATEGORIES)] * size), min_size=2, max_size=40, unique=True
    )
)
dictionaries = st.lists(frame_lists, min_size=1, max_size=6)


def test_the_shipped_graph_is_as_the_paper_describes():
    assert set(_graph) == set(KNOWN_CATEGORIES)
    assert nx.is_connected(_graph)
    assert {link.distance for link in GRAPH} <= {1, 2, 3, 4, 5, 6}


@given(dictionaries, st.sampled_from([0, 1, 2, 2.5, 3, 5]))
def test_aggl_is_scipys_single_linkage(dictionary, rho):
    results = aggregate(list(map(schema, dictionary)), DISTANCES, Settings(method="aggl", rho=rho))
    for frames, result in zip(dictionary, results, strict=True):
        pairs = [
            distance(one, other)
            for place, one in enumerate(frames)
            for other in frames[place + 1 :]
        ]
        labels = fcluster(linkage(pairs, "single"), rho, "distance")
        expected = {
            frozenset(f for f, own in zip(frames, labels, strict=True) if own == label)
            for label in labels
        }
        assert groups(result) == expected


@given(dictionaries, st.sampled_from([0, 50, 80, 90, 100]))
def test_mst_cuts_networkxs_spanning_tree_at_the_papers_threshold(dictionary, percentile):
    settings = Settings(method="mst", percentile=percentile)
    results = aggregate(list(map(schema, dictionary)), DISTANCES, settings)
    trees = list(map(spanning_tree, dictionary))
    for frames, tree, result in zip(dictionary, trees, results, strict=True):
        own = lengths(tree)
        assert sorted(link.distance for link in result.tree) == pytest.approx(own)
        alike = [
            each
            for other in trees
            if len(next(iter(other))) == len(frames[0])
            for each in lengths(other)
        ]
        rho = max(
            np.median(alike),
            np.median(own),
            min(np.percentile(alike, percentile), np.percentile(own, percentile)),
        )
        cut = tree.copy()
        cut.remove_edges_from(
            [(a, b) for a, b, weight in tree.edges(data="weight") if weight > rho + 1e-9]
        )
        assert groups(result) == set(map(frozenset, nx.connected_components(cut)))


@given(frame_lists, st.sampled_from(["aggl", "mst"]))
def test_the_order_of_frames_does_not_matter(frames, method):
    shuffled = random.Random(1).sample(frames, len(frames))
    one, other = aggregate([schema(frames), schema(shuffled)], DISTANCES, Settings(method=method))
    assert groups(one) == groups(other)


def test_a_frame_with_an_unknown_slot_joins_the_nearest_and_links_nothing():
    assert grouped("animal person", "location person", "unknown person") == {
        frozenset({"animal person", "unknown person"}),
        frozenset({"location person"}),
    }


def test_frames_with_no_whole_frame_near_go_with_those_that_lack_the_same_slots():
    assert grouped(
        "time person", "food unknown", "substance unknown", "unknown time", "unknown unknown"
    ) == {
        frozenset({"time person"}),
        frozenset({"food unknown", "substance unknown"}),
        frozenset({"unknown time"}),
        frozenset({"unknown unknown"}),
    }


def test_mst_copes_with_schemata_that_have_no_edges():
    assert grouped("act unknown", method="mst") == {frozenset({"act unknown"})}


@given(dictionaries, st.sampled_from(["average", "complete"]), st.sampled_from([1, 2, 3, 5]))
def test_average_and_complete_linkage_are_scipys(dictionary, method, rho):
    # Distances without ties, since either of two tied merges may come first.
    noise = np.triu(np.random.default_rng(0).uniform(0, 0.1, DISTANCES.shape), 1)
    distances = DISTANCES + noise + noise.T
    settings = Settings(method=method, rho=rho)
    results = aggregate(list(map(schema, dictionary)), distances, settings)
    for frames, result in zip(dictionary, results, strict=True):
        pairs = [
            sum(distances[CODES[a], CODES[b]] ** 2 for a, b in zip(*pair, strict=True)) ** 0.5
            for pair in combinations(frames, 2)
        ]
        labels = fcluster(linkage(pairs, method), rho, "distance")
        assert groups(result) == {
            frozenset(f for f, own in zip(frames, labels, strict=True) if own == label)
            for label in labels
        }


@pytest.mark.parametrize("method", ["average", "complete"])
def test_average_and_complete_linkage_break_a_chain(method):
    chain = ("animal", "food", "substance", "artifact", "object", "group", "location")
    assert len(grouped(*chain)) == 1
    assert not any({"animal", "location"} <= group for group in grouped(*chain, method=method))


def test_a_schema_too_large_for_a_matrix_is_refused_but_the_default_groups_it():
    large = schema(list(islice(product(KNOWN_CATEGORIES, repeat=3), MAX_FRAMES + 1)))
    with pytest.raises(InputError, match="use --method aggl"):
        aggregate([large], DISTANCES, Settings(method="average"))
    (result,) = aggregate([large], DISTANCES, Settings())
    assert sum(compound.count for compound in result.compound_frames) == MAX_FRAMES + 1


def learned(schemata):
    rows = [
        ("verb", str(number), frame.key, float(frame.count))
        for number, each in enumerate(schemata)
        for frame in each.frames
    ]
    return learned_distances(
        pl.DataFrame(rows, columns("verb schema frame", "count"), orient="row")
    )


def test_learned_distances_join_categories_that_fill_the_same_slots():
    schemata = [schema([("food",), ("time",)]), schema([("person",), ("group",)])]
    distances = learned(schemata)
    assert distances[CODES["food"], CODES["time"]] == 1
    assert distances[CODES["food"], CODES["person"]] == distances.max()
    joined, _ = aggregate(schemata, distances, Settings())
    assert len(joined.compound_frames) == 1
    assert len(grouped("food", "time")) == 2


@given(dictionaries)
def test_learned_distances_are_symmetric_and_ignore_order(dictionary):
    distances = learned(list(map(schema, dictionary)))
    backwards = [schema(frames[::-1]) for frames in reversed(dictionary)]
    assert np.array_equal(distances, learned(backwards))
    assert np.array_equal(distances, distances.T)
    assert not distances.diagonal().any()
    assert not distances[CODES["unknown"]].any()
