"""Entries with their frames grouped into compound frames, and those into meanings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.aggregation import aggregate, edge_lengths
from valgraph.analytics.distances import Floats, category_distances, learned_distances
from valgraph.analytics.meanings import with_meanings
from valgraph.model.categories import CategoryLink
from valgraph.model.entry import Entry, Schema
from valgraph.model.parts import Keep, in_memory
from valgraph.model.settings import Settings


def schemata_of(entries: Iterable[Entry]) -> list[Schema]:
    """Their kept schemata, in order."""
    return [schema for entry in entries for schema in entry.schemata]


def grouped_parts(
    parts: Iterable[Sequence[Entry]],
    graph: Sequence[CategoryLink],
    settings: Settings,
    keep: Keep = in_memory,
) -> tuple[Floats, Iterator[list[Entry]]]:
    """The distances between categories, and the parts of a language grouped by them."""
    is_learned, edges = settings.distances == "learned", None
    if is_learned or settings.method == "mst":
        parts = keep(parts)  # these two must see the whole language first
    if is_learned:
        distances = learned_distances(schema for part in parts for schema in schemata_of(part))
    else:
        distances = category_distances(graph)
    if settings.method == "mst":
        trees = (aggregate(schemata_of(part), distances, settings) for part in parts)
        edges = edge_lengths(schema for part in trees for schema in part)
    return distances, (grouped(part, distances, settings, edges) for part in parts)


def grouped(
    entries: Sequence[Entry], distances: Floats, settings: Settings, edges: pl.DataFrame | None
) -> list[Entry]:
    """Some entries, given the distances and the lengths of all the language's `edges`."""
    in_turn = iter(aggregate(schemata_of(entries), distances, settings, edges))
    return [
        with_meanings(replace(entry, schemata=tuple(islice(in_turn, len(entry.schemata)))))
        for entry in entries
    ]
