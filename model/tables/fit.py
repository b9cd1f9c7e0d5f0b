"""The tables that a build works with besides the uses, gathered by where they come from.

`Knowledge` is what a build knows beforehand. `Fit` is what it learns from a language as a whole,
and `Habits` is what it learns of each verb from that verb's own uses. The other classes are parts
of these three. `stages.py` says what the rows of each table are.
"""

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
    """What people have decided and written, in the form that the stages need.

    No stage's `fit` may look at it, because a decision must not change the fit.
    """

    lemmas: Mapping[str, str] = {}  # for each lemma that was merged away, the one that has its uses
    categories: Mapping[str, str] = {}  # the category that a person has given each noun
    accepted: stages.Schemata = pl.DataFrame(schema=SCHEMATA)  # which the filter must keep
    moves: Sequence[Decision] = ()  # each `move` and `misparse` in force, in order
    articles: Mapping[str, Article] = {}  # the saved articles, by verb
    decided: Mapping[str, Sequence[Decision]] = {}  # the decisions in force, by verb


class IdiomTrees(NamedTuple):
    """The boosted trees that score a verb and a noun as an idiom, in two rounds.

    The trees `alone` see only the pair itself. Those `with_relatives` also see the first round's
    scores for related pairs, such as the same noun with other verbs.
    """

    alone: stages.TreeNodes
    with_relatives: stages.TreeNodes


class Knowledge(NamedTuple):
    """What a build knows beforehand: the data that ships, and the user's settings and tables.

    Attributes:
        categories: The categories that each noun may have.
        taxonomy: Makes the wordnet's concepts for each noun. That is slow, and only a fit needs it.
        pronouns: The category of each pronoun that has one.
        adverbials: The phrases and adverbs that can express each kind of adverbial, such as `adl`.
        recipient_phrases: The slots that can stand for a recipient, as *to her* does.
        means: The slots that can express a means, as *with hay* does.
        priors: How often another corpus calls each verb's slots arguments.
        phrase_trees: The boosted trees that tell how likely a phrase is to be an argument.
        schema_trees: The boosted trees that tell how likely a dictionary is to list a schema.
        idiom_trees: Reads the trees that score idioms. Only a fit needs them.
        dictionary: The user's own valence dictionary.
        own_idioms: The user's own list of idioms.
        before_vowel: The form that each article has before a vowel.
        any_adjective: For an adjective's ending, the word that stands for any such adjective.
        third_person: For a lemma's ending, the ending of its third person.
        verb_slots: For some verbs, their own words for open slots, in place of those in `citing`.
        encoder: Gives uses the vectors of their sentences, if an encoder is set.
    """

    lang: str
    settings: Settings
    categories: stages.CategoryTable
    taxonomy: Callable[[], stages.Taxonomy]
    category_graph: Sequence[CategoryLink]
    pronouns: Mapping[str, str]
    adverbials: Mapping[str, Sequence[str]]
    recipient_phrases: Sequence[str]
    means: Sequence[str]
    priors: stages.Priors
    phrase_trees: stages.TreeNodes
    schema_trees: stages.TreeNodes
    idiom_trees: Callable[[], IdiomTrees]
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
    """What the default filter learns of single slots from a whole language."""

    size: stages.Size
    slots: stages.SlotTotals
    heads: stages.HeadStatistics
    relatives_uses: stages.RelativesUses
    relatives_slots: stages.RelativesSlots


class UsualCandidates(NamedTuple):
    """How common each set of complements is, with all verbs and with each lexeme's relatives."""

    shares: stages.CandidateShares
    relatives: stages.RelativesCandidates


class UsualSchemata(NamedTuple):
    """What the published filters learn from a whole language, and compare each verb with."""

    schemata: stages.SchemaTotals
    thresholds: stages.SlotThresholds


class Usual(NamedTuple):
    """What the default filter learns from a whole language, and compares each verb with."""

    slots: UsualSlots
    candidates: UsualCandidates


class Listing(NamedTuple):
    """What the `arguments` or the `dictionary` filter has found for each verb.

    These filters list some schemata for each lexeme, and then match each use to one of them.
    """

    schemata: stages.ListedSchemata
    scores: stages.CandidateScores
    thresholds: stages.Thresholds
    slots: stages.SlotStatistics


class Judgement(NamedTuple):
    """What a published filter has found for each verb: a verdict on each whole observed schema."""

    verdicts: stages.Verdicts


class Nouns(NamedTuple):
    """The categories chosen for nouns: `in_slots` of each verb, and summed up (`anywhere`)."""

    in_slots: stages.NounCategories
    anywhere: stages.WordCategories


class Background(NamedTuple):
    """What fills slots in the whole corpus, against which a verb's alternations are judged."""

    categories: stages.CommonestCategories
    slots: stages.SlotBackground
    nouns: stages.NounBackground


class Surroundings(NamedTuple):
    """The statistics of the whole language that are needed to make any one verb's entry."""

    word_totals: stages.WordTotals
    category_shares: stages.CategoryShares
    background: Background
    concepts: stages.Concepts
    nearest: stages.NearestVerbs


class Metric(NamedTuple):
    """What is needed to group frames: the distances between categories, and the usual edges.

    The method `mst` sets its thresholds by the lengths of the `edges` in all spanning trees.
    """

    distances: stages.Distances
    edges: stages.EdgeLengths


class Likeness(NamedTuple):
    """What the drafting of meanings needs: which nouns are alike, and what partners take."""

    nouns: stages.NounVectors
    partners: stages.ComplementCounts


class Habits(NamedTuple):
    """What each verb's own uses show, given the fit. Every table has a column `verb`.

    The habits are stored, so that a decision or `annotate` need not work them out again.
    `genitive_verbs` are the verbs whose affirmative uses prefer a genitive object.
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
    """What a build has learnt from a whole language, with the `habits` of some of its verbs."""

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
