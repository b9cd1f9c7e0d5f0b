"""The stage that measures frames: what aggregation must know of a whole language."""

from collections.abc import Sequence

import polars as pl

from valgraph.analytics.aggregate.compounds import edge_lengths
from valgraph.analytics.aggregate.distances import category_distances, learned_distances
from valgraph.analytics.aggregate.protodictionary import believed, protodictionary
from valgraph.model.grammar.categories import CATEGORIES, CategoryLink
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import Knowledge, Metric
from valgraph.model.tables.stages import Counted, Protodictionary


def tally(counted: Counted, knowledge: Knowledge) -> Protodictionary:
    """The simple frames of some verbs."""
    return protodictionary(believed(counted, knowledge.settings))


def fit(frames: Protodictionary, settings: Settings, graph: Sequence[CategoryLink]) -> Metric:
    """The distances that the settings ask for, and the spanning trees' edges under them."""
    is_learned = settings.distances == "learned"
    d = learned_distances(frames) if is_learned else category_distances(graph)
    return Metric(pl.DataFrame(d, CATEGORIES, orient="row"), edge_lengths(frames, d))
