"""The stage that compares verbs: what is usual in the corpus, and which verbs are alike."""

from typing import NamedTuple

import polars as pl

from valgraph.analytics import alternations, fillers, similarity
from valgraph.model.tables.fit import Headwords, Knowledge, Surroundings
from valgraph.model.tables.stages import Counted


class Tally(NamedTuple):
    """The results of `fillers.pooled`, `fillers.well_filled` and `similarity.features`."""

    pooled: pl.DataFrame
    well_filled: pl.DataFrame
    features: pl.DataFrame


def tally(counted: Counted, knowledge: Knowledge) -> Tally:
    """What fills the slots of some verbs."""
    return Tally(
        fillers.pooled(counted.arguments),
        fillers.well_filled(fillers.filler_counts(counted.arguments), knowledge.taxonomy()),
        similarity.features(counted.uses, counted.arguments),
    )


def fit(tallied: Tally, headwords: Headwords, knowledge: Knowledge) -> Surroundings:
    """The surroundings of a whole language."""
    doubtful = headwords.verbs.filter("doubtful")
    nearest = similarity.nearest_verbs(tallied.features.join(doubtful, on="verb", how="anti"))
    concepts = fillers.covering_concepts(tallied.well_filled, knowledge.taxonomy())
    return Surroundings(
        fillers.word_totals(tallied.pooled),
        fillers.category_shares(tallied.pooled),
        alternations.background_of(tallied.pooled),
        concepts.group_by(fillers.SLOT).agg("concept"),
        nearest,
    )
