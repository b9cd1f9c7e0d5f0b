"""Every table that passes between the stages of a build: its one name, and its columns.

A *lexeme* is a verb with its reflexive marker and particles. A slot's `name` is the slot without
its number. `row` tells uses apart within one build, and `position` is a slot's place among those
observed in its use.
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
    """A schema with so-named columns of text, of floats and of booleans."""
    kinds = {pl.String(): text, pl.Float64(): numbers, pl.Boolean(): flags}
    return Columns({name: kind for kind in kinds for name in kinds[kind].split()} | others)


def _with(schema: pl.Schema, more: pl.Schema) -> Columns:
    return Columns({**schema, **more})


_ROW, _POSITION = pl.UInt32(), pl.UInt8()
_SLOT, _FILLER = "verb schema slot", " ".join(PER_SLOT.values())
_SORTS = "time place human abstract"
_SHARES = " ".join(f"{of}{s}_share" for of in ("", "slot_") for s in f"{_SORTS} pronoun".split())
_OBSERVATIONS = _with(COLUMNS, columns("source", row=_ROW))
_CITING = [name for name in (*SENTENCE, *ORIGIN, "sentence_fields") if name != "document"]
SENTENCES = Columns({name: _OBSERVATIONS[name] for name in ("row", *_CITING)})
_USES = _with(
    Columns({name: of for name, of in _OBSERVATIONS.items() if name not in (*PER_SLOT, *_CITING)}),
    columns("verb_form"),
)

# Headwords. `variants` are joined by spaces, and a pair of partners has a row each way.
VERB_LIST = columns("verb aspect variants third")
VerbList = Annotated[Table, VERB_LIST]
JudgedVerbs = Annotated[Table, columns("verb aspect", "count", "doubtful")]
Spelling = Annotated[Table, columns("pattern")]  # which a verb that is not listed must match
Partners = Annotated[Table, columns("verb partner kind")]

# Evidence. A part of a language has all the observations of some verbs.
Observations = Annotated[Table, _OBSERVATIONS]
Sentences = Annotated[Table, SENTENCES]
Winners = Annotated[Table, _with(IDENTITY, columns(numbers="count"))]  # of each group of rivals
Uses = Annotated[Table, _USES]
ObservedSlots = Annotated[Table, columns(f"slot {_FILLER}", row=_ROW, position=_POSITION)]
Verbs = Annotated[Table, columns("verb")]
Markers = Annotated[Table, columns("verb marker")]
FormCases = Annotated[Table, columns("form", "nom acc gen loc inst dat")]
CasePreferences = Annotated[
    Table, columns("verb rival", "odds", "reflexive shows_accusative shows_rival")
]

# The filter's shipped parameters: what another corpus labels as arguments, and boosted trees
PRIORS = columns("lexeme name", labelled=pl.Int64(), arguments=pl.Int64())
TREE_NODES = Columns(
    {"tree": pl.Int32, "node": pl.Int32, "feature": pl.String, "up_to": pl.Float32}
    | {"then": pl.Int32, "otherwise": pl.Int32, "value": pl.Float32}
)
Priors = Annotated[Table, PRIORS]
TreeNodes = Annotated[Table, TREE_NODES]
Schemata = Annotated[Table, Columns(SCHEMATA)]

# The filter. A phrase is a slot of a use that is neither its subject nor a marker. Its `alias` is
# the xp slot that it could fill, and the sorts say how likely its head is a time and so on.
LexemeUses = Annotated[Table, columns("verb lexeme markers subject", "count", row=_ROW)]
Phrases = Annotated[
    Table,
    columns(
        "verb lexeme slot name head head_form alias",
        f"count {_SORTS} argument",
        "is_name pronoun",
        row=_ROW,
        position=_POSITION,
    ),
]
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
Size = Annotated[Table, columns(numbers="uses")]  # one row, for the whole language
_SLOT_SHARES = " ".join(name for name in _SHARES.split() if name.startswith("slot_"))
SlotTotals = Annotated[Table, columns("name", f"anywhere choosiness {_SLOT_SHARES}")]
RelativesUses = Annotated[Table, columns("verb lexeme", "relatives_uses")]
RelativesSlots = Annotated[Table, columns("verb lexeme name", "relatives_seen")]
CandidateShares = Annotated[Table, columns("complements", "usual_share")]
RelativesCandidates = Annotated[Table, columns("verb lexeme complements", "relatives_within")]
SchemaTotals = Annotated[Table, columns("schema", "count error_rate")]
SlotThresholds = Annotated[Table, columns("slot", "possible required")]
HeadStatistics = Annotated[Table, columns("name head", "head_spread", head_lexemes=pl.UInt32())]
ListedSchemata = Annotated[Table, columns("verb lexeme schema reason", "score support")]
CandidateScores = Annotated[Table, columns("verb lexeme complements", "score")]
Thresholds = Annotated[Table, columns("verb lexeme name", "threshold")]
# For every kept or observed schema. Its uses count for the `target`: itself, another or none.
Verdicts = Annotated[Table, columns("verb schema target reason", "score", "kept")]

# After the filter. A use has its `observed` schema, and the `schema` that it counts for or null.
# An argument is a slot of that schema, which was observed as `observed_as`.
# Once it is counted, it gets back its columns of Sentences.
# Once it is sorted into a `meaning`, it also has the one that was `drafted`, and a `confidence`.
CountedUses = Annotated[Table, _with(_USES, columns("observed frame idiom placed_by"))]
IS_MARKED = has_marker(pl.coalesce("schema", "observed"))  # which headword a counted use is of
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
Adjuncts = Annotated[Table, columns(f"{_SLOT} {_FILLER}", "count", row=_ROW, position=_POSITION)]

# Categories
CategoryTable = Annotated[Table, columns("lemma category", "weight", "name")]
Taxonomy = Annotated[Table, columns("lemma concept", "weight", depth=pl.UInt8())]
NounCounts = Annotated[Table, columns("verb slot lemma trait", "count", "name")]
NounCategories = Annotated[
    Table, columns("verb slot lemma trait", "count", "name known", chosen=CATEGORY)
]
WordCategories = Annotated[Table, columns("lemma trait", "count", "name", chosen=CATEGORY)]
Protodictionary = Annotated[Table, columns("verb schema frame", "count", position=pl.Int64())]
Distances = Annotated[Table, columns(numbers=" ".join(CATEGORIES))]  # a row for each category too
EdgeLengths = Annotated[Table, columns(numbers="distance", slots=pl.Int64(), edges=pl.Int64())]

# Idioms. An `idiom` is a key of fixed slots and markers: `np:acc=sprawa np:dat=siebie`. Its uses
# have it as their `idiom`, and its schemata contain it. One that is not `listed` is a near miss.
IDIOM_LIST = columns("verb idiom")
SCORED_PAIRS = _with(columns("verb idiom", "score"), columns("reason"))
IDIOMS = columns("verb idiom label reason", "score count", "listed")
IDIOM_SCHEMATA = columns("verb idiom schema", "support")
IdiomList = Annotated[Table, IDIOM_LIST]
ScoredPairs = Annotated[Table, SCORED_PAIRS]
IdiomPartners = Annotated[Table, columns("verb idiom partner")]
Idioms = Annotated[Table, IDIOMS]
IdiomSchemata = Annotated[Table, IDIOM_SCHEMATA]
RARE_SLOTS = columns("verb schema slot shorter")  # of plain schemata, once idioms have left them
RareSlots = Annotated[Table, RARE_SLOTS]

# Meanings. A use has that of the first cue in its verb's list that it shows.
CUES = columns("verb cue meaning", rank=pl.UInt32())
Cues = Annotated[Table, CUES]
NOUN_DIMENSIONS = 48
NOUN_VECTORS = columns("head", vector=pl.Array(pl.Int8, NOUN_DIMENSIONS))
NounVectors = Annotated[Table, NOUN_VECTORS]
UseVectors = Table  # `row`, and the `vector` that an encoder gives the use
ComplementCounts = Annotated[Table, columns("verb markers complement", "count")]

# What is usual in a language, and what is found by comparing its verbs
WORD_LIST = columns("word", flags="is_noun")  # the citation forms of a language
WordList = Annotated[Table, WORD_LIST]
WordTotals = Annotated[Table, columns("head", "anywhere")]
CategoryShares = Annotated[Table, columns("slot category", "prior")]
CommonestCategories = Annotated[Table, columns("head category")]
SlotBackground = Annotated[Table, columns("slot category", "everyones in_slot prior")]
NounBackground = Annotated[Table, columns("head", "in_category")]
Concepts = Annotated[Table, columns(_SLOT, concept=pl.List(pl.String()))]
NearestVerbs = Annotated[Table, columns("verb other", "similarity")]


# What a use counts for, as it is stored with its entry. The first four tell stored uses apart.
# `slots` has `position,slot,form,category` for an argument, and `position,,slot` for an adjunct.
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
    """Uses with what they count for. Frames and categories are null until they are categorised."""

    uses: CountedUses
    arguments: Arguments
    adjuncts: Adjuncts
    verdicts: Verdicts

    def of_verbs(self, verbs: Iterable[str]) -> "Counted":
        """Only what concerns these verbs."""
        is_wanted = pl.col("verb").is_in(list(verbs))
        return Counted._make(table.filter(is_wanted) for table in self)
