"""What a build knows beforehand, and what it learns from a language as a whole."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from valgraph.model.aspect import AspectRules
from valgraph.model.categories import CategoryLink
from valgraph.model.decisions import Decision
from valgraph.model.settings import Settings
from valgraph.model.slots import Citing
from valgraph.model.tables import stages
from valgraph.model.tables.dictionary import SCHEMATA


class Corrections(NamedTuple):
    """The decisions that change what uses count for. No stage's `fit` may look at them."""

    lemmas: Mapping[str, str] = {}  # the right one for each wrong one
    categories: Mapping[str, str] = {}  # by noun
    accepted: stages.Schemata = pl.DataFrame(schema=SCHEMATA)
    pins: Sequence[Decision] = ()
    idioms: stages.IdiomDecisions = pl.DataFrame(schema=stages.IDIOM_DECISIONS)
    moves: Sequence[Decision] = ()
    meanings: Mapping[str, Sequence[Decision]] = {}  # by verb


class IdiomTrees(NamedTuple):
    """The trees that judge a pair by itself, and those that judge it again among its relatives."""

    alone: stages.TreeNodes
    with_relatives: stages.TreeNodes


class Knowledge(NamedTuple):
    """What ships for a language, with the user's settings and tables."""

    lang: str
    settings: Settings
    categories: stages.CategoryTable
    taxonomy: Callable[[], stages.Taxonomy]  # slow to make, and only a fit needs it
    category_graph: Sequence[CategoryLink]
    pronouns: Mapping[str, str]
    adverbials: Mapping[str, Sequence[str]]
    recipient_phrases: Sequence[str]
    means: Sequence[str]
    priors: stages.Priors
    phrase_trees: stages.TreeNodes
    schema_trees: stages.TreeNodes
    idiom_trees: Callable[[], IdiomTrees]  # only a fit needs them
    word_list: stages.WordList
    dictionary: stages.Schemata | None = None
    corrections: Corrections = Corrections()
    verb_list: stages.VerbList = pl.DataFrame(schema=stages.VERB_LIST)
    aspect_rules: AspectRules = AspectRules()
    citing: Citing = Citing()
    own_idioms: stages.IdiomList = pl.DataFrame(schema=stages.IDIOM_LIST)
    before_vowel: Mapping[str, str] = {}
    third_person: Mapping[str, str] = {}
    verb_slots: Mapping[str, Mapping[str, tuple[str, ...]]] = {}
    encoder: Callable[[stages.CountedUses], stages.UseVectors] | None = None


class Headwords(NamedTuple):
    """Each lemma's aspect, whether it may be no verb, and its variants and aspect partners."""

    verbs: stages.JudgedVerbs
    partners: stages.Partners


class Repairs(NamedTuple):
    """What the corpus as a whole shows of its parser's mistakes."""

    markers: stages.Markers
    forms: stages.FormCases
    cases: stages.CasePreferences
    genitive_verbs: stages.Verbs


class Statistics(NamedTuple):
    """What the corpus shows of each lexeme's slots, and of each slot's heads."""

    slots: stages.SlotStatistics
    heads: stages.HeadStatistics

    def of(self, phrases: stages.Phrases) -> "Statistics":
        """Only what these phrases can need, so that joins do not grow with the corpus."""
        return Statistics._make(
            table.filter(pl.col(key).is_in(phrases[key].unique().implode()))
            for table, key in zip(self, ("verb", "head"), strict=True)
        )


class Listing(NamedTuple):
    """A filter that matches each use to one of its lexeme's listed schemata."""

    schemata: stages.ListedSchemata
    scores: stages.CandidateScores
    bars: stages.Bars
    statistics: Statistics


class Judgement(NamedTuple):
    """A filter that judges observed schemata whole."""

    verdicts: stages.Verdicts


class Nouns(NamedTuple):
    """The category of each noun in each slot of each verb, and its categories in all of them."""

    in_slots: stages.NounCategories
    anywhere: stages.WordCategories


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


class Likeness(NamedTuple):
    """Which nouns are alike, and how often a verb's aspect partners have its complements."""

    nouns: stages.NounVectors
    partners: stages.ComplementCounts


class Fit(NamedTuple):
    """What each stage has learnt."""

    headwords: Headwords
    winners: stages.Winners
    repairs: Repairs
    filter: Listing | Judgement
    nouns: Nouns
    idioms: stages.Idioms
    idiom_schemata: stages.IdiomSchemata
    rare_slots: stages.RareSlots
    surroundings: Surroundings
    metric: Metric
    likeness: Likeness
