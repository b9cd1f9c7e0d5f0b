"""Find complements that exclude each other, and so belong to different meanings of a lexeme.

One counts days (*liczyć dni*) or counts on help (*liczyć na pomoc*), and never both at once. These
are *rivals*. But one talks *to* somebody *about* something, so those two are *companions* in one
meaning. Each meaning is named by its *leader*, which is its commonest complement:

>>> to = _Complement("talk", "", "prepnp:to", size=100, beings=1, propositions=0)
>>> about = to._replace(name="prepnp:about", size=60)
>>> together = {("talk", "", "prepnp:about", "prepnp:to"): 30}  # uses that have both
>>> _leaders([to, about], together, {}, {}, Thresholds())
['prepnp:to', 'prepnp:to']
>>> _leaders([to, about], {}, {}, {}, Thresholds())  # if no use had both
['prepnp:to', 'prepnp:about']

A *complement* is one or more slots. A clause stands for a noun phrase, so it is one complement with
the object, or with the phrase that has its preposition. Infinitives, gerunds and predicative words
together are one complement too. A subject, a recipient or an adverbial can be added to nearly any
verb, and is no complement.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import polars as pl

from valgraph.analytics.meanings.cues import LEXEME
from valgraph.analytics.meanings.noun_classes import ALIKE, mean_vectors, with_cosine
from valgraph.analytics.meanings.thresholds import Thresholds
from valgraph.analytics.patterns.positions import COMPANY, FORMS_OF_PLACE, GOVERNED_FORM, PLACES
from valgraph.model.grammar.categories import BEINGS
from valgraph.model.grammar.slots import OBJECT_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Likeness
from valgraph.model.tables.observations import total

OBJECT, PREDICATE = "object", "predicate"
OF_LEXEME = [*LEXEME, "complement"]

# The starts of the slots that are no complement. "+" starts a bare noun phrase that is an adjunct.
_FREE = (*SUBJECT_SLOTS, "np:erg", "np:dat", "np:iobj", "np:obl", "np:voc", "xp:", "advp", "+")
# The starts of the slots that are forms of the object.
_OBJECTS = (*OBJECT_SLOTS, "np:gen", "np:par", "np:abs", "sentp", "or")
_INSTRUMENTAL = "np:inst"
# An instrumental is a predicate if its lexeme has more adjectives than this for each instrumental.
_ADJECTIVES_PER_INSTRUMENTAL = 0.1
# The uses that a complement needs with the verb itself, however many its aspect partner has.
_LEAST_OWN_USES = 4
# A complement is taken for a clause if more than this share of its uses are clauses or infinitives.
_PROPOSITIONS = 0.5
_PLACE_NOUNS = 0.6  # a phrase is a place if this share of its nouns are places
# *Z kimś* is a complement, and more than company, if this share of the lexeme's uses have it.
_GOVERNED_COMPANY = 0.3
# Two complements have different subjects if their shares of beings differ by this much.
_OTHER_SUBJECTS = 0.35
# Uses with no complement are taken to have left one out (*pić*, *pić herbatę*), unless they are
# over this many times more common (*grać*, *grać w karty*).
_OMISSIONS_PER_USE = 3
# That limit is lower for an adjective, which a parser may miss but a speaker cannot leave out.
_OMISSIONS_PER_ADJECTIVE = 1
# Uses with no complement join the object's meaning whatever their subjects, if there are at most
# this many for each of its uses.
_FEW_OBJECTLESS = 0.5

count, slot = pl.col("count"), pl.col("slot")
Pairs = Mapping[tuple[str, str, str, str], float]  # by verb, markers and two complements


class _Complement(NamedTuple):
    """A lexeme's uses with one complement or, under the empty name, with none."""

    verb: str
    markers: str
    name: str
    size: float
    beings: float  # the share of these uses whose subject is a person, a group or an animal
    propositions: float  # the share in which it is a clause, speech, an infinitive or a gerund


@cache
def complement_of(slot: str) -> str | None:
    """Return the complement that a slot is a form of, or None if it is no complement.

    >>> [complement_of(slot) for slot in ("np:gen", "sentp:że", "infp", "np:dat")]
    ['object', 'object', 'predicate', None]
    >>> complement_of("sentp:na:acc:że")
    'prepnp:na:acc'
    """
    kind, *words = (name := slot.partition("#")[0]).split(":")
    if name.startswith(_FREE):
        return None
    if name.startswith(("infp", "gerp", "adjp", "np:pred")):
        return PREDICATE
    if kind == "sentp" and len(words) > 1:
        return ":".join(["prepnp", *words[:-1]])
    return OBJECT if name.startswith(_OBJECTS) else name


def of_slots(phrases: pl.DataFrame) -> pl.DataFrame:
    """Return each lexeme's slots that are forms of a `complement`.

    The columns are verb, markers, slot, complement and count, which counts only arguments. An
    instrumental is a predicate where an adjective may stand for it (*wydać się dzieckiem*, *wydać
    się młody*). Otherwise it is a means or a manner, and is left out.
    """
    named = {name: complement_of(name) for name in phrases["slot"].unique()}
    slots = (
        phrases.filter(slot.is_in([name for name in named if named[name]]))
        .group_by(*LEXEME, "slot")
        .agg(count=total(count * pl.col("is_argument")))
    )
    adjectives = total(count * slot.str.starts_with("adjp")).over(LEXEME)
    complement = (
        pl.when(slot != _INSTRUMENTAL)
        .then(slot.replace_strict(named, return_dtype=pl.String))
        .when(adjectives > _ADJECTIVES_PER_INSTRUMENTAL * count)
        .then(pl.lit(PREDICATE))
    )
    return slots.with_columns(complement=complement).drop_nulls("complement")


def governed(slots: pl.DataFrame) -> pl.DataFrame:
    """Add up what `of_slots` returned for each lexeme and complement, and drop the rare ones."""
    return slots.group_by(OF_LEXEME).agg(total()).filter(count >= _LEAST_OWN_USES)


def rivals(
    uses: pl.DataFrame,
    phrases: pl.DataFrame,
    slots: pl.DataFrame,
    likeness: Likeness,
    places: Mapping[str, str],
    thresholds: Thresholds,
) -> pl.DataFrame:
    """Group each lexeme's complements into meanings, and return each with its meaning's `leader`.

    The columns are verb, markers, complement, count and leader. Only complements with enough uses
    are there. The uses that have none of them are there too, as the complement "".

    Args:
        uses: The uses that belong to no idiom.
        phrases: Their phrases, as `cues.phrases_of` returns them.
        slots: What `of_slots` returns for those phrases.
        likeness: The nouns' vectors, and the complements of each verb's partners.
        places: The adverbial, such as `xp:adl`, that each phrase may be a form of.
        thresholds: How many uses a complement needs, and when two are one meaning.
    """
    theirs = likeness.partners.rename({"count": "theirs"})
    complements = governed(slots).join(uses.group_by(LEXEME).agg(uses=total()), on=LEXEME)
    frequent = (
        _without_adverbials(complements, phrases, places)
        .join(theirs, on=OF_LEXEME, how="left")
        .filter(
            count >= thresholds.least_share * pl.col("uses"),
            count + pl.col("theirs").fill_null(0) >= thresholds.least_uses,
        )
    )
    is_subject, is_being = slot.is_in(SUBJECT_SLOTS), pl.col("category").is_in(BEINGS)
    of_beings = pl.col("row").is_in(phrases.filter(is_subject, is_being)["row"].implode())
    things = phrases.filter(is_subject, ~is_being)
    slots = slots.drop("count").join(frequent, on=OF_LEXEME, how="semi")
    phrases = phrases.join(slots, on=[*LEXEME, "slot"])
    is_clause = slot.str.contains("^(sentp|or|infp|gerp)")
    having = phrases.group_by("row", "complement").agg(
        pl.first(*LEXEME, "count"), is_clause=is_clause.any()
    )
    without = uses.join(having, on="row", how="anti").join(frequent, on=LEXEME, how="semi")
    without = without.with_columns(complement=pl.lit(""), is_clause=False).select(having.columns)
    groups = pl.concat([having, without]).with_columns(is_being=of_beings).group_by(OF_LEXEME)
    sizes = groups.agg(
        total(),
        beings=total(count * pl.col("is_being")) / total(),
        propositions=total(count * pl.col("is_clause")) / total(),
    ).sort(*LEXEME, pl.col("complement") == "", -count, "complement")
    several = frequent.filter(pl.len().over(LEXEME) > 1)
    together = _together(having.join(several, on=LEXEME, how="semi"))
    subjects = things.join(without.select("row", "complement"), on="row")
    alike = _alike(pl.concat([phrases, subjects], how="diagonal"), likeness)
    leaders = [
        leader
        for _, own in groupby(map(_Complement._make, sizes.iter_rows()), lambda each: each[:2])
        for leader in _leaders(list(own), together, alike, places, thresholds)
    ]
    return sizes.select(*OF_LEXEME, "count", leader=pl.Series(leaders, dtype=pl.String))


def _without_adverbials(
    complements: pl.DataFrame, phrases: pl.DataFrame, places: Mapping[str, str]
) -> pl.DataFrame:
    """Drop places and company, which set no meaning apart: *wstać z krzesła*, *żyć z żoną*.

    A phrase is a place if its nouns are, or if the verb takes many like it: *zostać w*, *na*, *u*.
    """
    complement = pl.col("complement")
    kind = complement.replace_strict(places, default=None, return_dtype=pl.String)
    alike = [*map(pl.col, LEXEME), kind]
    is_varied = (pl.len().over(alike) >= FORMS_OF_PLACE) & (
        count.max().over(alike) <= GOVERNED_FORM * total().over(alike)
    )
    known = phrases.filter(slot.is_in(list(places))).drop_nulls("category")
    shares = known.group_by(*LEXEME, complement=slot).agg(
        of_places=total(count * pl.col("category").is_in(PLACES)) / total()
    )
    has_places = pl.col("of_places").fill_null(0) >= _PLACE_NOUNS
    return complements.join(shares, on=OF_LEXEME, how="left").filter(
        kind.is_null() | ~(is_varied | has_places),
        ~complement.is_in(COMPANY) | (count >= _GOVERNED_COMPANY * pl.col("uses")),
    )


def _leaders(
    own: Sequence[_Complement],
    together: Pairs,
    alike: Pairs,
    places: Mapping[str, str],
    thresholds: Thresholds,
) -> list[str]:
    """Return the leader of each of one lexeme's complements, which are `own`.

    They come commonest first, with "" last. Each joins the first one before it that it belongs
    with, or else leads a meaning. `together` counts the uses that have two complements, and `alike`
    is the cosine of their nouns.
    """
    leaders: dict[_Complement, str] = {}

    def belongs(one: _Complement, other: _Complement) -> bool:
        has_its_subjects = abs(one.beings - other.beings) < _OTHER_SUBJECTS
        pair = one.verb, one.markers, one.name, other.name
        if not one.name:
            is_adjective = other.name == PREDICATE and other.propositions <= _PROPOSITIONS
            most = _OMISSIONS_PER_ADJECTIVE if is_adjective else _OMISSIONS_PER_USE
            size = sum(each.size for each in leaders if leaders[each] == leaders[other])
            is_omission = has_its_subjects and one.size <= most * size
            # Whether things among these subjects are a meaning of their own is decided later.
            is_omission |= other.name == OBJECT and one.size <= _FEW_OBJECTLESS * size
            # The subjects are the usual objects: *the glass breaks*, *he breaks the glass*.
            alternates = other.name == OBJECT and alike.get(pair, 0) > ALIKE
            return (
                is_omission
                or (alternates and not has_its_subjects)
                or one.size < thresholds.least_uses
            )
        # If a verb mostly takes clauses, its other complements stand for one: *think that…*, *think
        # about it*.
        is_stand_in = other is own[0] and other.propositions > _PROPOSITIONS
        # And a clause stands for the usual phrase: *thank him for it*, *thank him that…*.
        is_stand_in |= one.name == OBJECT and one.propositions > _PROPOSITIONS
        # A clause and a predicate say the same: *it seems that he is young*, *he seems young*.
        is_raised = {one.name, other.name} == {OBJECT, PREDICATE} and any(
            each.name == OBJECT and each.propositions > _PROPOSITIONS for each in (one, other)
        )
        # Two phrases are forms of one adverbial: *zwrócić się do okna*, *ku oknu*.
        is_same_place = places.get(one.name, "") == places.get(other.name)
        return (
            (is_same_place and alike.get(pair, 0) > ALIKE)
            or (is_stand_in and has_its_subjects)
            or is_raised
            or together.get(pair, 0) > thresholds.companion_share * one.size
            or alike.get(pair, 0) > thresholds.same_nouns
        )

    for one in own:
        leaders[one] = next((leaders[each] for each in leaders if belongs(one, each)), one.name)
    return list(leaders.values())


def _together(having: pl.DataFrame) -> Pairs:
    """Count the uses that have both of two complements."""
    pairs = having.join(having.select("row", other="complement"), on="row")
    pairs = pairs.filter(pl.col("complement") != pl.col("other"))
    return {row[:4]: row[4] for row in pairs.group_by(*OF_LEXEME, "other").agg(total()).iter_rows()}


def _alike(phrases: pl.DataFrame, likeness: Likeness) -> Pairs:
    """Return the cosine between the nouns of each two complements of a lexeme."""
    vectors = mean_vectors(phrases, OF_LEXEME, likeness.nouns)
    pairs = with_cosine(vectors.join(vectors, on=LEXEME))
    return {
        row[:4]: row[4] for row in pairs.select(*OF_LEXEME, "complement_right", "cosine").rows()
    }
