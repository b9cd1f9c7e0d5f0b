"""Every table that passes between the stages of a build: its one name, its rows and its columns.

Some columns mean the same in every table:

    row       tells uses apart within one build
    position  a slot's index among those that were observed in its use
    count     a number of uses, which may be fractional if it comes from a counts table
    lexeme    a verb with its reflexive marker and particles, such as `dać sie`
    markers   just that reflexive marker and those particles
    name      in the filter's tables, a slot without its number: `np:acc` for `np:acc#2`
    head      the lemma that heads a phrase
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import polars as pl

from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.tables.dictionary import SCHEMATA
from valgraph.model.tables.observations import (
    COLUMNS,
    IDENTITY,
    ORIGIN,
    PER_SLOT,
    SENTENCE,
    has_marker,
)

CATEGORY = pl.Enum(CATEGORIES)
Table = pl.DataFrame


class Columns(pl.Schema):
    """A schema that can stand in a type annotation, which must be hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def columns(text: str = "", numbers: str = "", flags: str = "", **others: pl.DataType) -> Columns:
    """Make a table's schema from the names of its columns, which are parted by spaces.

    `text` names the strings, `numbers` the floats and `flags` the booleans. `others` gives the type
    of any further column.
    """
    kinds = {pl.String(): text, pl.Float64(): numbers, pl.Boolean(): flags}
    return Columns({name: kind for kind in kinds for name in kinds[kind].split()} | others)


def _with(schema: pl.Schema, more: pl.Schema) -> Columns:
    return Columns({**schema, **more})


_ROW, _POSITION = pl.UInt32(), pl.UInt8()
_SLOT, _FILLER = "verb schema slot", " ".join(PER_SLOT.values())
_HEAD_CLASSES = "time place human abstract"
_SHARES = " ".join(
    f"{of}{s}_share" for of in ("", "slot_") for s in f"{_HEAD_CLASSES} pronoun".split()
)
_OBSERVATIONS = _with(COLUMNS, columns("source", row=_ROW))
_OF_SENTENCE = [name for name in (*SENTENCE, *ORIGIN, "sentence_fields") if name != "document"]
SENTENCES = Columns({name: _OBSERVATIONS[name] for name in ("row", *_OF_SENTENCE)})
_USES = _with(
    Columns(
        {name: of for name, of in _OBSERVATIONS.items() if name not in (*PER_SLOT, *_OF_SENTENCE)}
    ),
    columns("verb_form"),
)

# Headwords

# A row for each verb in the list that ships for a language. `variants` are its other spellings,
# joined by spaces, and `third` is its third person.
VERB_LIST = columns("verb aspect variants third")
VerbList = Annotated[Table, VERB_LIST]
# A row for each lemma that the corpus has as a verb. It is `doubtful` if it may not be one.
JudgedVerbs = Annotated[Table, columns("verb aspect", "count", "doubtful")]
# One row, with the regular expression that an unlisted lemma must match to be taken for a verb.
Spelling = Annotated[Table, columns("pattern")]
# A row for each verb and partner, in both directions. `kind` is `aspect` or `variant`.
Partners = Annotated[Table, columns("verb partner kind")]

# Observations and their repair

# A row for each observation, as `observations.py` declares it, with the name of its `source`. One
# part of a language has all the observations of some verbs.
Observations = Annotated[Table, _OBSERVATIONS]
# A row for each use, with its sentence and where that is from. No fit needs these columns, so they
# are set aside while the stages run.
Sentences = Annotated[Table, SENTENCES]
# A row for each `group` of rival analyses: the analysis that EM selection chose.
Winners = Annotated[Table, _with(IDENTITY, columns(numbers="count"))]
# A row for each observation, without its sentence and its per-slot columns. `verb_form` is the verb
# as it was written, in lower case.
Uses = Annotated[Table, _USES]
# A row for each slot of each use, with that slot's value from each per-slot column.
ObservedSlots = Annotated[Table, columns(f"slot {_FILLER}", row=_ROW, position=_POSITION)]
# A row for each verb of some set.
Verbs = Annotated[Table, columns("verb")]
# A row for each verb whose reflexive marker is repaired. `marker` is the slot that all its uses
# should have, or null if none should have one.
Markers = Annotated[Table, columns("verb marker")]
# A row for each word form, and for each ending by which rarer forms are judged. A `form` that
# follows a preposition starts with `+`. Each number says how well it fits a case: 0 for not at all.
FormCases = Annotated[Table, columns("form", "nom acc gen loc inst dat")]
# A row for each verb, with its `reflexive` marker or without, and each `rival` slot that may be
# mistaken for an accusative, such as `np:gen`. `odds` are those of the rival against the
# accusative. The `shows_` flags tell whether the verb has that case in forms that leave no doubt.
CasePreferences = Annotated[
    Table, columns("verb rival", "odds", "reflexive shows_accusative shows_rival")
]

# What the filter is given

# A row for each lexeme and slot in another corpus. That corpus has `labelled` so many of these
# phrases, and calls so many of them `arguments`.
PRIORS = columns("lexeme name", labelled=pl.Int64(), arguments=pl.Int64())
# A row for each node of some boosted trees. It leads to the node `then` if its `feature` is at most
# `up_to`, or else to the node `otherwise`. A leaf has no feature, and a `value` in log-odds.
TREE_NODES = Columns(
    {"tree": pl.Int32, "node": pl.Int32, "feature": pl.String, "up_to": pl.Float32}
    | {"then": pl.Int32, "otherwise": pl.Int32, "value": pl.Float32}
)
Priors = Annotated[Table, PRIORS]
TreeNodes = Annotated[Table, TREE_NODES]
# A row for each verb and schema that a dictionary lists, or that a person has accepted.
Schemata = Annotated[Table, Columns(SCHEMATA)]

# The filter. Here a *phrase* is a slot of a use that is neither its subject nor a marker, and
# `complements` is a set of such slots, joined by spaces. A lexeme's *relatives* are the lexemes
# whose verbs are its partners, or differ from its verb only in the ending or by a prefix.

# A row for each use. `subject` is the slot of its subject, if it has one.
LexemeUses = Annotated[Table, columns("verb lexeme markers subject", "count", row=_ROW)]
# A row for each phrase of each use. `alias` is the xp slot that it could fill. `time`, `place`,
# `human` and `abstract` say how likely its head is to be of that class, and the flags whether the
# head is a name or a pronoun. `argument` is the chance that the phrase is an argument.
Phrases = Annotated[
    Table,
    columns(
        "verb lexeme slot name head head_form alias",
        f"count {_HEAD_CLASSES} argument",
        "is_name pronoun",
        row=_ROW,
        position=_POSITION,
    ),
]
# A row for each lexeme and slot, xp slots included. These are features for the filter's trees.
#   seen, uses, rate    the lexeme's uses with the slot, all its uses, and the ratio of the two
#   elsewhere           the slot's rate with all other lexemes
#   lift, z             how far `seen` exceeds what that rate predicts: as a log ratio, as a z-score
#   time_share, …       the share of its heads that are times, places and so on; -1 if unknown
#   slot_time_share, …  the same shares for this slot with all lexemes
#   top_head_share      the share of its phrases that have the commonest head
#   top_form_share      the share that have the commonest form, as `prepnp:do:gen` is of `xp:adl`
#   choosiness          as in SlotTotals
#   lead                `seen` divided by that of the lexeme's commonest oblique slot
#   transitivity        the lexeme's rate of objects
#   goal_rate           the lexeme's rate of `xp:adl`
#   repeat_share        the share of its phrases that repeat the slot within one use
#   corpus              log₁₀ of the number of uses in the language, rounded
#   alias_lift          the `lift` of the xp slot that its phrases could fill
#   alias_share         the share of that xp slot's phrases that are in this slot
#   adverbial_kind      which xp slot it is or could fill, as a number from 1 to 5, or else 0
#   relatives_lift      the slot's lift with the lexeme's relatives
#   family_rate         its rate with the lexeme and its relatives together
#   prior, slot_prior   how often Priors calls it an argument: with this lexeme, and with any
#   oblique             whether it is of a kind that may be an adjunct
#   is_prepositional, … what kind of slot it is
SlotStatistics = Annotated[
    Table,
    columns(
        "verb lexeme name",
        f"{_SHARES} seen uses top_head_share top_form_share elsewhere rate lift z choosiness lead "
        "transitivity goal_rate repeat_share corpus alias_lift alias_share relatives_lift "
        "family_rate "
        "slot_prior prior",
        "oblique is_prepositional is_object is_dative is_clause is_correlate is_infinitive "
        "is_speech is_adverbial is_adverb",
        adverbial_kind=pl.Int64(),
    ),
]
# One row, with the number of uses in the whole language.
Size = Annotated[Table, columns(numbers="uses")]
_SLOT_SHARES = " ".join(name for name in _SHARES.split() if name.startswith("slot_"))
# A row for each slot. `anywhere` counts its uses with all lexemes. `choosiness` is the share of
# those that the lexemes' frequencies do not explain, so it is high if few lexemes attract the slot.
SlotTotals = Annotated[Table, columns("name", f"anywhere choosiness {_SLOT_SHARES}")]
# A row for each lexeme that has relatives, with the number of their uses.
RelativesUses = Annotated[Table, columns("verb lexeme", "relatives_uses")]
# A row for each lexeme and slot, with the number of its relatives' uses that have the slot.
RelativesSlots = Annotated[Table, columns("verb lexeme name", "relatives_seen")]
# A row for each set of complements, with the share of all uses that have at least those slots.
CandidateShares = Annotated[Table, columns("complements", "usual_share")]
# A row for each lexeme and set of complements, with the number of its relatives' uses that have at
# least those slots.
RelativesCandidates = Annotated[Table, columns("verb lexeme complements", "relatives_within")]
# A row for each observed schema, with its `count` over all verbs. `error_rate` is how often it is
# seen with verbs that do not have it. Only the filters `binomial` and `backoff` estimate that.
SchemaTotals = Annotated[Table, columns("schema", "count error_rate")]
# A row for each slot, for the filter `matrix`: the shares of a verb's uses above which the slot is
# `possible` and `required`.
SlotThresholds = Annotated[Table, columns("slot", "possible required")]
# A row for each oblique slot and head. `head_lexemes` counts the lexemes that it was seen with, and
# `head_spread` is that number divided by its uses. Both are high for a phrase like *na przykład*.
HeadStatistics = Annotated[Table, columns("name head", "head_spread", head_lexemes=pl.UInt32())]
# A row for each schema that is listed for a lexeme, with a `Reason`. `score` is the chance that a
# dictionary lists it, and `support` measures how many uses back it.
ListedSchemata = Annotated[Table, columns("verb lexeme schema reason", "score support")]
# A row for each lexeme and set of complements, with the chance that a dictionary lists that set.
CandidateScores = Annotated[Table, columns("verb lexeme complements", "score")]
# A row for each lexeme and slot whose phrases are taken for arguments at a lower chance than usual.
# `threshold` is that chance.
Thresholds = Annotated[Table, columns("verb lexeme name", "threshold")]
# A row for each kept or observed schema of each verb, with a `Reason`. Its uses count for `target`,
# which is the schema itself, another schema, or null for none.
Verdicts = Annotated[Table, columns("verb schema target reason", "score", "kept")]

# After the filter

# A row for each use. `observed` is the schema that was seen, and `schema` is the one that the use
# counts for, or null. `frame` and `idiom` are keys, and `placed_by` is a `Placer` or null.
# After the last stage of counting, a use gets back its columns of Sentences. Once it has been
# sorted into a meaning, it also has that `meaning`'s id and a `confidence`.
CountedUses = Annotated[Table, _with(_USES, columns("observed frame idiom placed_by"))]
# Whether a counted use belongs to the reflexive headword.
IS_MARKED = has_marker(pl.coalesce("schema", "observed"))
# A row for each phrase that fills a `slot` of the schema that its use counts for. `observed_as` is
# the slot that it was seen as, such as `prepnp:do:gen` for `xp:adl`. Its `category` `is_given` if
# it came with the observation, and its `certainty` is `known`, `guessed` or `unknown`.
Arguments = Annotated[
    Table,
    columns(
        f"{_SLOT} observed_as {_FILLER} certainty",
        "count",
        "is_given",
        row=_ROW,
        position=_POSITION,
    ),
]
# A row for each other phrase of a use that counts for a schema. `slot` is what it was seen as.
Adjuncts = Annotated[Table, columns(f"{_SLOT} {_FILLER}", "count", row=_ROW, position=_POSITION)]

# Categories. Here `lemma` is a noun in lower case, and `name` tells whether it is a proper name.

# A row for each category that a noun may have. `weight` says how likely it is beside the others.
CategoryTable = Annotated[Table, columns("lemma category", "weight", "name")]
# A row for each noun and each wordnet concept that its senses are, or lie under. `weight` is the
# share of its senses under the concept, and `depth` is how many concepts lie above that.
Taxonomy = Annotated[Table, columns("lemma concept", "weight", depth=pl.UInt8())]
# A row for each noun in each slot of each verb, for the uses that came without a category.
NounCounts = Annotated[Table, columns("verb slot lemma trait", "count", "name")]
# The rows of NounCounts, each with the category `chosen` for it. That is `known` unless guessed.
NounCategories = Annotated[
    Table, columns("verb slot lemma trait", "count", "name known", chosen=CATEGORY)
]
# A row for each noun and each category that was `chosen` for it, summed over all verbs and slots.
WordCategories = Annotated[Table, columns("lemma trait", "count", "name", chosen=CATEGORY)]
# A row for each simple frame of each verb's schema. `position` is its rank there, commonest first.
Protodictionary = Annotated[Table, columns("verb schema frame", "count", position=pl.Int64())]
# The distances between categories, with a row and a column for each, in the order of CATEGORIES.
Distances = Annotated[Table, columns(numbers=" ".join(CATEGORIES))]
# A row for each length of edge (`distance`) in the spanning trees of the schemata that have so many
# noun `slots`. `edges` counts the edges of that length.
EdgeLengths = Annotated[Table, columns(numbers="distance", slots=pl.Int64(), edges=pl.Int64())]

# Idioms. Here `idiom` is a key of fixed slots and markers, such as `np:acc=sprawa np:dat=siebie`,
# and `reason` is an `IdiomReason`.

# A row for each idiom in the user's own list.
IDIOM_LIST = columns("verb idiom")
# A row for each verb and noun in one slot that make an idiom, or come near it, with their `score`.
SCORED_PAIRS = _with(columns("verb idiom", "score"), columns("reason"))
# A row for each idiom that a verb's uses show. `label` is its words, such as *brać udział*. One
# that is not `listed` is only a candidate.
IDIOMS = columns("verb idiom label reason", "score count", "listed")
# A row for each schema of each idiom. The schema's key contains the idiom's, and `support` is the
# number of uses that back it.
IDIOM_SCHEMATA = columns("verb idiom schema", "support")
IdiomList = Annotated[Table, IDIOM_LIST]
ScoredPairs = Annotated[Table, SCORED_PAIRS]
# A row for each verb and idiom that one of the verb's aspect partners has, with that `partner`.
IdiomPartners = Annotated[Table, columns("verb idiom partner")]
Idioms = Annotated[Table, IDIOMS]
IdiomSchemata = Annotated[Table, IDIOM_SCHEMATA]
# A row for each slot that too few uses of a plain schema have, once the idioms' uses have left it.
# `shorter` is the schema without that slot, for which the uses that lack it count instead.
RARE_SLOTS = columns("verb schema slot shorter")
RareSlots = Annotated[Table, RARE_SLOTS]

# Meanings

# A row for each cue in a verb's decision list. Of the cues that a use shows, the one with the
# lowest `rank` gives it its `meaning`.
CUES = columns("verb cue meaning", rank=pl.UInt32())
Cues = Annotated[Table, CUES]
NOUN_DIMENSIONS = 48  # the length of a noun's vector
# A row for each noun. Nouns that fill the same slots of the same verbs have similar vectors.
NOUN_VECTORS = columns("head", vector=pl.Array(pl.Int8, NOUN_DIMENSIONS))
NounVectors = Annotated[Table, NOUN_VECTORS]
# A row for each use that an encoder has read, with its `row` and its `vector`.
UseVectors = Table
# A row for each lexeme and complement. `count` is how often the verb's partners take it.
ComplementCounts = Annotated[Table, columns("verb markers complement", "count")]

# What is usual in a language, and what is found by comparing its verbs

# A row for each citation form of a language's nouns, adjectives and adverbs.
WORD_LIST = columns("word", flags="is_noun")
WordList = Annotated[Table, WORD_LIST]
# A row for each word. `anywhere` is how often it fills any slot of any verb.
WordTotals = Annotated[Table, columns("head", "anywhere")]
# A row for each slot and category. `prior` is the category's share of that slot with all verbs.
CategoryShares = Annotated[Table, columns("slot category", "prior")]
# A row for each noun, with the category that it has most often.
CommonestCategories = Annotated[Table, columns("head category")]
# A row for each slot and category. `everyones` is their count with all verbs, `in_slot` counts the
# slot's fillers of any known category, and `prior` is the category's share in all slots.
SlotBackground = Annotated[Table, columns("slot category", "everyones in_slot prior")]
# A row for each noun. `in_category` is its share among the uses of all nouns of its category.
NounBackground = Annotated[Table, columns("head", "in_category")]
# A row for each slot of a verb's schema, with the wordnet concepts that best cover its nouns.
Concepts = Annotated[Table, columns(_SLOT, concept=pl.List(pl.String()))]
# A row for each verb and each `other` verb that is among the most similar to it.
NearestVerbs = Annotated[Table, columns("verb other", "similarity")]

# A row for each use, with what it counts for, as that is stored with its entry. The first four
# columns identify the stored use. `slots` has an item for each phrase, with spaces between them:
# `position,slot,form,category` for an argument, and `position,,slot` for an adjunct.
PLACINGS = _with(
    Columns({name: _OBSERVATIONS[name] for name in ("source", "file", "line", "place")}),
    columns("observed schema frame slots aspect meaning placed_by", "confidence"),
)
Placings = Annotated[Table, PLACINGS]


class Evidence(NamedTuple):
    """Observations taken apart into uses and their slots."""

    uses: Uses
    slots: ObservedSlots


class Counted(NamedTuple):
    """Uses with the schemata that they count for, their phrases, and the filter's verdicts.

    Frames and categories are null until the stage `categorise` has run.
    """

    uses: CountedUses
    arguments: Arguments
    adjuncts: Adjuncts
    verdicts: Verdicts

    def of_verbs(self, verbs: Iterable[str]) -> "Counted":
        """Return the same tables with only the rows of these verbs."""
        is_wanted = pl.col("verb").is_in(list(verbs))
        return Counted._make(table.filter(is_wanted) for table in self)
