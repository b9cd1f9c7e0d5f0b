"""What a build knows beforehand, what a language teaches it, and what each verb's uses show."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision
from valgraph.model.grammar.aspect import AspectRules
from valgraph.model.grammar.categories import CategoryLink
from valgraph.model.grammar.slots import Citing
from valgraph.model.loading.settings import Settings
from valgraph.model.tables import stages
from valgraph.model.tables.dictionary import SCHEMATA


class Corrections(NamedTuple):
    """What people have decided and written. No stage's `fit` may look at it."""

    lemmas: Mapping[str, str] = {}  # the right one for each wrong one
    categories: Mapping[str, str] = {}  # by noun
    accepted: stages.Schemata = pl.DataFrame(schema=SCHEMATA)
    moves: Sequence[Decision] = ()
    articles: Mapping[str, Article] = {}  # the saved ones, by verb
    decided: Mapping[str, Sequence[Decision]] = {}  # all that are in force, by verb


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
    any_adjective: Mapping[str, str] = {}
    third_person: Mapping[str, str] = {}
    verb_slots: Mapping[str, Mapping[str, tuple[str, ...]]] = {}
    encoder: Callable[[stages.CountedUses], stages.UseVectors] | None = None

    @property
    def places(self) -> dict[str, str]:
        """The slot of place that each phrase or adverb may be a form of, such as `xp:adl`."""
        kinds = (each for each in self.adverbials.items() if each[0] != "dur")
        return {form: f"xp:{kind}" for kind, forms in kinds for form in forms}


class Headwords(NamedTuple):
    """Each lemma's aspect, whether it may be no verb, and its variants and aspect partners."""

    verbs: stages.JudgedVerbs
    partners: stages.Partners


class UsualSlots(NamedTuple):
    """What a language shows of each slot, of its heads, and of related lexemes' slots."""

    size: stages.Size
    slots: stages.SlotTotals
    heads: stages.HeadStatistics
    relatives_uses: stages.RelativesUses
    relatives_slots: stages.RelativesSlots


class UsualCandidates(NamedTuple):
    """How common each set of complements is: with all verbs, and with each lexeme's relatives."""

    shares: stages.CandidateShares
    relatives: stages.RelativesCandidates


class UsualSchemata(NamedTuple):
    """What the published filters compare a verb with."""

    schemata: stages.SchemaTotals
    thresholds: stages.SlotThresholds


class Usual(NamedTuple):
    """What the default filter compares a verb with."""

    slots: UsualSlots
    candidates: UsualCandidates


class Listing(NamedTuple):
    """A filter that matches each use to one of its lexeme's listed schemata."""

    schemata: stages.ListedSchemata
    scores: stages.CandidateScores
    thresholds: stages.Thresholds
    slots: stages.SlotStatistics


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


class Habits(NamedTuple):
    """What each verb's own uses show, given the fit. Every table has a column `verb`.

    They are kept so that a decision or `annotate` need not work them out again.
    """

    verbs: stages.JudgedVerbs
    markers: stages.Markers
    cases: stages.CasePreferences
    genitive_verbs: stages.Verbs
    filter: Listing | Judgement
    idioms: stages.Idioms
    idiom_schemata: stages.IdiomSchemata
    rare_slots: stages.RareSlots


class Fit(NamedTuple):
    """What the language as a whole teaches, and beside it the `habits` of some of its verbs."""

    spelling: stages.Spelling
    partners: stages.Partners
    winners: stages.Winners
    forms: stages.FormCases
    usual: Usual | UsualSchemata
    nouns: Nouns
    pairs: stages.ScoredPairs
    idiom_partners: stages.IdiomPartners
    surroundings: Surroundings
    likeness: Likeness
    frames: stages.Protodictionary
    metric: Metric
    habits: Habits

    @property
    def headwords(self) -> Headwords:
        """The judged lemmas with their partners."""
        return Headwords(self.habits.verbs, self.partners)
