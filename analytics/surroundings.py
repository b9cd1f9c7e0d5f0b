"""The stage that compares verbs: what is usual in the corpus, and which verbs are alike."""

from operator import attrgetter
from typing import NamedTuple

import polars as pl

from valgraph.analytics import alternations, fillers, similarity
from valgraph.model.tables.fit import Headwords, Knowledge, Surroundings
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts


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


def fit(tallies: Parts[Tally], headwords: Headwords, knowledge: Knowledge) -> Surroundings:
    """The surroundings of a whole language."""
    doubtful = headwords.verbs.filter("doubtful").select("verb")
    nearest = similarity.nearest_verbs(tallies.tally(_features_except, doubtful))
    concepts = fillers.covering_concepts(
        tallies.tally(attrgetter("well_filled")), knowledge.taxonomy()
    )
    pooled = tallies.tally(attrgetter("pooled"))
    return Surroundings(
        fillers.word_totals(pooled),
        fillers.category_shares(pooled),
        alternations.background_of(pooled),
        concepts.group_by(fillers.SLOT).agg("concept"),
        nearest,
    )


def _features_except(tallied: Tally, verbs: pl.DataFrame) -> pl.DataFrame:
    return tallied.features.join(verbs, on="verb", how="anti")
