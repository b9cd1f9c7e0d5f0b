"""What a build knows beforehand, and what it learns from a language as a whole."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from valgraph.model.categories import CategoryLink
from valgraph.model.settings import Settings
from valgraph.model.tables import stages
from valgraph.model.tables.dictionary import SCHEMATA


class Knowledge(NamedTuple):
    """What ships for a language, with the user's settings and tables."""

    lang: str
    settings: Settings
    categories: stages.CategoryTable
    taxonomy: stages.Taxonomy
    category_graph: Sequence[CategoryLink]
    pronouns: Mapping[str, str]
    adverbials: Mapping[str, Sequence[str]]
    recipient_phrases: Sequence[str]
    means: Sequence[str]
    priors: stages.Priors
    phrase_trees: stages.TreeNodes
    schema_trees: stages.TreeNodes
    word_list: stages.WordList
    dictionary: stages.Schemata | None = None
    accepted: stages.Schemata = pl.DataFrame(schema=SCHEMATA)


class Statistics(NamedTuple):
    """What the corpus shows of each lexeme's slots, and of each slot's heads."""

    slots: stages.SlotStatistics
    heads: stages.HeadStatistics


class Listing(NamedTuple):
    """A filter that matches each use to one of its lexeme's listed schemata."""

    schemata: stages.ListedSchemata
    scores: stages.CandidateScores
    bars: stages.Bars
    statistics: Statistics


class Judgement(NamedTuple):
    """A filter that judges observed schemata whole."""

    verdicts: stages.Verdicts


class Background(NamedTuple):
    """What the whole corpus says of fillers, against which an alternation is judged."""

    categories: stages.CommonestCategories
    slots: stages.SlotBackground
    nouns: stages.NounBackground


class Surroundings(NamedTuple):
    """What one verb's entry needs to know of all the others."""

    word_totals: stages.WordTotals
    category_shares: stages.CategoryShares
    background: Background
    concepts: stages.Concepts
    nearest: stages.NearestVerbs


class Metric(NamedTuple):
    """The distances between categories, and the edges by which MST-q sets its thresholds."""

    distances: stages.Distances
    edges: stages.EdgeLengths


class Fit(NamedTuple):
    """What each stage has learnt."""

    winners: stages.Winners
    genitive_verbs: stages.Verbs
    filter: Listing | Judgement
    nouns: stages.NounCategories
    surroundings: Surroundings
    metric: Metric
