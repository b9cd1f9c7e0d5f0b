"""The stage that finds what aggregation must know of the whole language.

One verb's frames cannot be grouped by themselves. Learned distances between categories come from
all verbs' frames, and so do MST-q's thresholds. Both are kept in the fit as a `Metric`.
"""

from collections.abc import Sequence

import polars as pl

from valgraph.analytics.aggregate.compounds import edge_lengths
from valgraph.analytics.aggregate.distances import category_distances, learned_distances
from valgraph.analytics.aggregate.protodictionary import protodictionary, without_rare_frames
from valgraph.model.grammar.categories import CATEGORIES, CategoryLink
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import Knowledge, Metric
from valgraph.model.tables.stages import Counted, Protodictionary


def tally(counted: Counted, knowledge: Knowledge) -> Protodictionary:
    """Return the simple frames of some verbs with their counts, without the too rare ones."""
    return protodictionary(without_rare_frames(counted, knowledge.settings))


def fit(frames: Protodictionary, settings: Settings, graph: Sequence[CategoryLink]) -> Metric:
    """Return the distances between categories, and the lengths of all spanning trees' edges.

    The distances are learnt from the `frames` if the settings ask for that. Otherwise they are the
    shortest paths in the category `graph`.
    """
    is_learned = settings.distances == "learned"
    d = learned_distances(frames) if is_learned else category_distances(graph)
    return Metric(pl.DataFrame(d, CATEGORIES, orient="row"), edge_lengths(frames, d))
