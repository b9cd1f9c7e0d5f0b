"""The stage that compares verbs: what is usual in the corpus, and which verbs are alike."""

from operator import itemgetter

import polars as pl

from valgraph.analytics.relations import alternations, similarity
from valgraph.analytics.uses import fillers
from valgraph.model.tables.fit import Headwords, Knowledge, Surroundings
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts


def fit(parts: Parts[Counted], headwords: Headwords, knowledge: Knowledge) -> Surroundings:
    """The surroundings of a whole language."""
    doubtful = headwords.verbs.filter("doubtful").select("verb")
    tallies, taxonomy = parts.derived(_tally), knowledge.taxonomy()
    features = tallies.tally(lambda each: each[0].join(doubtful, on="verb", how="anti"))
    nearest = similarity.nearest_verbs(features)
    filled = tallies.tally(lambda each: fillers.well_filled(each[1], taxonomy))
    concepts = fillers.covering_concepts(filled, taxonomy).group_by(fillers.SLOT).agg("concept")
    pooled = tallies.tally(itemgetter(2))
    totals, shares = fillers.word_totals(pooled), fillers.category_shares(pooled)
    return Surroundings(totals, shares, alternations.background_of(pooled), concepts, nearest)


def _tally(counted: Counted) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The features of some verbs, the words in each of their slots, and those in all together."""
    uses, arguments = counted[:2]
    words = fillers.filler_counts(arguments)
    return similarity.features(uses, arguments), words, fillers.pooled(arguments)
