"""Complements that exclude each other, and so belong to different meanings of a lexeme.

One counts days (*liczyć dni*) or counts on help (*liczyć na pomoc*), and never both at once. But
one talks *to* somebody *about* something, so these two are companions in one meaning.

A *complement* is one or more slots. A clause stands for a noun phrase, so it is one complement
with the object, or with the phrase that has its preposition. Infinitives, gerunds and predicative
words are one too. A subject, a recipient or an adverbial can be added to nearly any verb, and is
none.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import polars as pl

from valgraph.analytics.meanings.cues import LEXEME
from valgraph.analytics.meanings.noun_classes import ALIKE, summed, with_cosine
from valgraph.analytics.meanings.thresholds import Thresholds
from valgraph.analytics.patterns.positions import COMPANY, FORMS_OF_PLACE, GOVERNED_FORM, PLACES
from valgraph.model.grammar.categories import BEINGS
from valgraph.model.grammar.slots import OBJECT_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Likeness
from valgraph.model.tables.observations import total

OBJECT, PREDICATE = "object", "predicate"
OF_LEXEME = [*LEXEME, "complement"]

_FREE = (*SUBJECT_SLOTS, "np:erg", "np:dat", "np:iobj", "np:obl", "np:voc", "xp:", "advp", "+")
_OBJECTS = (*OBJECT_SLOTS, "np:gen", "np:par", "np:abs", "sentp", "or")
_INSTRUMENTAL = "np:inst"
_ADJECTIVES_PER_INSTRUMENTAL = 0.1
_LEAST_OWN_USES = 4  # of a complement that has the rest from the aspect partner
_PROPOSITIONS = 0.5  # of the commonest complement's uses, if the verb is to be one that takes them
_PLACE_NOUNS = 0.6  # of a phrase's nouns, if it is a place
_GOVERNED_COMPANY = 0.3  # of the uses have *z kimś*, if it is more than a companion
_OTHER_SUBJECTS = 0.35  # by how much two shares of beings among the subjects must differ
# Uses with no complement are taken to have left one out (*pić*, *pić herbatę*), unless they are
# this many times more common (*grać*, *grać w karty*).
_OMISSIONS_PER_USE = 3
_FEW_OBJECTLESS = 0.5
_OMISSIONS_PER_ADJECTIVE = 1  # which a parser may miss, but a speaker cannot leave out

count, slot = pl.col("count"), pl.col("slot")
Pairs = Mapping[tuple[str, str, str, str], float]  # by lexeme and two of its complements


class _Complement(NamedTuple):
    """A lexeme's uses with one complement or, under the empty name, with none."""

    verb: str
    markers: str
    name: str
    size: float
    beings: float  # the share that has one for a subject
    propositions: float  # the share in which it is a clause or a predicate


@cache
def complement_of(slot: str) -> str | None:
    """The complement that a slot is a form of.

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
    """verb, markers, slot, complement, count: the slots that are one, and their arguments.

    An instrumental is a predicate where an adjective may stand for it (*wydać się dzieckiem*,
    *wydać się młody*), and otherwise a means or a manner.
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
    """verb, markers, complement, count: how often the filter took each for an argument."""
    return slots.group_by(OF_LEXEME).agg(total()).filter(count >= _LEAST_OWN_USES)


def rivals(
    uses: pl.DataFrame,
    phrases: pl.DataFrame,
    slots: pl.DataFrame,
    likeness: Likeness,
    places: Mapping[str, str],
    thresholds: Thresholds,
) -> pl.DataFrame:
    """verb, markers, complement, count, leader: the complements that have enough uses.

    The `leader` is the commonest complement of its meaning. The uses that have none of them are
    there too, as the complement "". `places` has the adverbial that a phrase may be a form of.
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
    """Places and companions set no meaning apart: *wstać z krzesła*, *żyć z żoną*.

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
    """Each of a lexeme's complements joins the first one before it that it belongs with."""
    leaders: dict[_Complement, str] = {}

    def belongs(one: _Complement, other: _Complement) -> bool:
        has_its_subjects = abs(one.beings - other.beings) < _OTHER_SUBJECTS
        pair = one.verb, one.markers, one.name, other.name
        if not one.name:
            is_adjective = other.name == PREDICATE and other.propositions <= _PROPOSITIONS
            most = _OMISSIONS_PER_ADJECTIVE if is_adjective else _OMISSIONS_PER_USE
            size = sum(each.size for each in leaders if leaders[each] == leaders[other])
            is_omission = has_its_subjects and one.size <= most * size
            # Whether the things among these subjects are a meaning is asked later.
            is_omission |= other.name == OBJECT and one.size <= _FEW_OBJECTLESS * size
            # *The glass breaks*, *he breaks the glass*.
            alternates = other.name == OBJECT and alike.get(pair, 0) > ALIKE
            return (
                is_omission
                or (alternates and not has_its_subjects)
                or one.size < thresholds.least_uses
            )
        # What else a verb of clauses takes stands for one: *think that…*, *think about it*.
        is_stand_in = other is own[0] and other.propositions > _PROPOSITIONS
        # And a clause stands for the usual phrase: *thank him for it*, *thank him that…*.
        is_stand_in |= one.name == OBJECT and one.propositions > _PROPOSITIONS
        # *It seems that he is young*, *he seems young*.
        is_raised = {one.name, other.name} == {OBJECT, PREDICATE} and any(
            each.name == OBJECT and each.propositions > _PROPOSITIONS for each in (one, other)
        )
        # *Zwrócić się do okna*, *ku oknu*.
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
    pairs = having.join(having.select("row", other="complement"), on="row")
    pairs = pairs.filter(pl.col("complement") != pl.col("other"))
    return {row[:4]: row[4] for row in pairs.group_by(*OF_LEXEME, "other").agg(total()).iter_rows()}


def _alike(phrases: pl.DataFrame, likeness: Likeness) -> Pairs:
    """The cosine of the summed nouns of two complements."""
    vectors = summed(phrases, OF_LEXEME, likeness.nouns)
    pairs = with_cosine(vectors.join(vectors, on=LEXEME))
    return {
        row[:4]: row[4] for row in pairs.select(*OF_LEXEME, "complement_right", "cosine").rows()
    }
