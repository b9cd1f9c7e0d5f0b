"""What one verb's entry needs to know of all the others."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from valgraph.analytics import fillers, similarity
from valgraph.analytics.alternations import Background, background_of
from valgraph.analytics.filtering import Filtered


class Surroundings(NamedTuple):
    """What is usual in the corpus, and what is found by comparing verbs."""

    word_totals: pl.DataFrame
    category_shares: pl.DataFrame
    background: Background
    concepts: pl.DataFrame  # verb, schema, slot, and a list of `concept`
    similar: dict[str, dict[str, float]]
    classes: dict[str, str]


def surroundings_of(parts: Iterable[Filtered], taxonomy: pl.DataFrame) -> Surroundings:
    """The surroundings of a whole language."""
    tallies = (
        (
            fillers.pooled(slots),
            fillers.well_filled(fillers.filler_counts(slots), taxonomy),
            similarity.features(rows, slots),
        )
        for rows, slots, _ in parts
    )
    corpus, filled, features = map(pl.concat, zip(*tallies, strict=True))
    nearest = similarity.nearest_verbs(features)
    similar: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for verb, other, value in nearest.sort(-pl.col("similarity"), "other").iter_rows():
        similar[verb][other] = value
    return Surroundings(
        fillers.word_totals(corpus),
        fillers.category_shares(corpus),
        background_of(corpus),
        fillers.covering_concepts(filled, taxonomy).group_by(fillers.SLOT).agg("concept"),
        similar,
        dict(similarity.verb_classes(nearest).iter_rows()),
    )
