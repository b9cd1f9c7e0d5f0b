"""The stage that compares verbs: it finds what is usual in the corpus, and which verbs are alike.

An entry is made from one verb's uses. But to say that *herbata* is typical of *pić*, one must know
how common it is with all other verbs. Such figures are worked out once here, and kept in the fit.
"""

from operator import itemgetter

import polars as pl

from valgraph.analytics.relations import alternations, similarity
from valgraph.analytics.uses import fillers
from valgraph.model.tables.fit import Headwords, Knowledge, Surroundings
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts


def fit(parts: Parts[Counted], headwords: Headwords, knowledge: Knowledge) -> Surroundings:
    """Work out what each entry needs to know of the language's other verbs.

    That is how common each word is, what usually fills each slot, the concepts that cover each
    verb's slots, and each verb's nearest verbs. A doubtful lemma is nobody's nearest verb.
    """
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
    """Return some verbs' similarity features, their slots' words and their pooled arguments."""
    uses, arguments = counted[:2]
    words = fillers.filler_counts(arguments)
    return similarity.features(uses, arguments), words, fillers.pooled(arguments)
