"""An idiom's own schemata, and which of them each of its uses counts for.

What the filter learnt of the plain verb says little here: `w` is an adjunct of `brać`, and a
complement of `brać udział`. So a slot belongs to an idiom if enough of the idiom's uses have it,
whether the parser hung it on the verb or on the noun.
"""

import polars as pl

from valgraph.analytics.filter.phrases import IS_MARKER
from valgraph.analytics.idioms.fixed_words import IDIOM, key_of
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import IdiomSchemata
from valgraph.support.lists import is_subset

# The share of an idiom's uses that a slot must surely have. Clauses and objects seldom come by
# chance, and any noun may have an owner.
_CLAUSE_SHARE, _OBLIQUE_SHARE, _OWNER_SHARE, _PLACE_SHARE = 0.04, 0.11, 0.3, 0.25
_SCHEMA_SHARE = 0.1
_LEAST_USES = 2

count, option = pl.col("count"), pl.col("option")
_IS_HUNG = pl.col("position") >= MAX_SLOTS


def _offers(phrases: pl.DataFrame) -> pl.DataFrame:
    """The open slots that each phrase could fill: its own, and the `xp` that the filter saw."""
    is_taken = pl.col("is_fixed").any().over("row", "name")
    open_ones = phrases.filter(~is_taken, ~IS_MARKER.fill_null(False)).select(
        *IDIOM, "row", "position", "count", "name", "slot"
    )
    places = open_ones.filter(pl.col("slot").str.starts_with("xp:"))
    return pl.concat(
        [
            open_ones.with_columns(option="name", is_alias=False),
            places.with_columns(option=pl.col("slot").str.replace("#.*", ""), is_alias=True),
        ]
    )


def _one_each(offers: pl.DataFrame, *within: str) -> pl.DataFrame:
    """A phrase fills one slot and a slot has one phrase: rather an argument, and then the first."""
    ordered = offers.sort("is_alias", pl.col("slot").is_null(), "position")
    filling = ordered.unique([*within, "position"], keep="first", maintain_order=True)
    return filling.unique([*within, "option"], keep="first")


def _complements(offers: pl.DataFrame, sizes: pl.DataFrame) -> pl.DataFrame:
    """The offers of the slots that belong to their idiom."""
    is_argument, seen, uses = pl.col("slot").is_not_null(), pl.col("seen"), pl.col("uses")
    threshold = (
        pl.when(option.str.contains("^(sentp|infp|gerp)"))
        .then(_CLAUSE_SHARE)
        .when(option.str.contains("^(xp:|advp)"))
        .then(_PLACE_SHARE)
        .when(option.str.contains("^(np:gen|prepnp:(of|de))$") & (2 * pl.col("hung") > seen))
        .then(_OWNER_SHARE)
        .otherwise(_OBLIQUE_SHARE)
    )
    is_usual = (seen >= _LEAST_USES) & (seen - seen.sqrt() >= threshold * uses)
    is_core = option.is_in([*SUBJECT_SLOTS, *OBJECT_SLOTS])
    slots = (
        offers.sort(~is_argument, _IS_HUNG)
        .unique(["row", "option"], keep="first")
        .group_by(*IDIOM, "option")
        .agg(seen=total(), arguments=total(count * is_argument), hung=total(count * _IS_HUNG))
        .join(sizes, on=IDIOM)
        .filter(
            is_usual | (pl.col("arguments") >= pl.when(is_core).then(0.3).otherwise(0.6) * uses)
        )
    )
    return offers.join(slots, on=[*IDIOM, "option"], how="semi")


def schemata_of(phrases: pl.DataFrame) -> IdiomSchemata:
    """The schemata of each idiom, given what `fixed_words.matched` finds of all its uses.

    They are the common sets of complements that no larger one contains. A complement that is in
    none of these gets a schema to itself.
    """
    uses = phrases.select(*IDIOM, "row", "count").unique("row")
    sizes = uses.group_by(IDIOM).agg(uses=total())
    offers = _offers(phrases)
    own = _complements(offers.filter(~pl.col("is_alias")), sizes)
    places = offers.filter("is_alias").join(own, on=["row", "position"], how="anti")
    filled = _one_each(pl.concat([own, _complements(places, sizes)]), "row")
    is_subject = option.is_in(SUBJECT_SLOTS)
    subjects = filled.filter(is_subject).group_by(IDIOM).agg(subject=option.min())
    filled = filled.filter(~is_subject)

    common = (
        filled.group_by(*IDIOM, "row")
        .agg(count.first(), slots=option.sort())
        .group_by(*IDIOM, "slots")
        .agg(support=total())
        .join(sizes, on=IDIOM)
        .filter(pl.col("support") >= (_SCHEMA_SHARE * pl.col("uses")).clip(_LEAST_USES))
        .drop("uses")
    )
    single = filled.group_by(*IDIOM, "option").agg(support=total())
    sets = pl.concat(
        [common, single.select(*IDIOM, slots=pl.concat_list(option), support="support")]
    )
    sets = sets.group_by(*IDIOM, "slots").agg(pl.max("support"))
    slots, other = pl.col("slots"), pl.col("slots_right")
    contained = sets.join(sets, on=IDIOM).filter(
        slots.list.len() < other.list.len(), is_subset(slots, other)
    )
    largest = sets.join(contained, on=[*IDIOM, "slots"], how="anti")
    return (
        sizes.join(largest.with_columns(slots.list.join(" ")), on=IDIOM, how="left")
        .join(subjects, on=IDIOM, how="left")
        .select(
            *IDIOM,
            schema=key_of("idiom", "subject", "slots"),
            support=pl.coalesce("support", "uses"),
        )
    )


def placed(phrases: pl.DataFrame, schemata: IdiomSchemata) -> pl.DataFrame:
    """The phrases with their use's `schema`, and with their `slot` in that or null.

    A use counts for the schema that takes in most of its phrases, and then for the commonest.
    """
    listed = schemata.sort(-pl.col("support"), "schema").with_row_index("choice")
    members = listed.select(*IDIOM, "choice", option=pl.col("schema").str.split(" "))
    offers = _offers(phrases).join(members.explode("option"), on=[*IDIOM, "option"])
    taken = _one_each(offers, "row", "choice")
    best = (
        phrases.select(*IDIOM, "row")
        .unique("row")
        .join(listed, on=IDIOM)
        .join(taken.group_by("row", "choice").len(), on=["row", "choice"], how="left")
        .sort("len", "choice", descending=[True, False], nulls_last=True)
        .unique("row", keep="first")
    )
    filled = taken.join(best, on=["row", "choice"], how="semi").select("row", "position", "option")
    own_name = pl.when(pl.col("is_fixed") | IS_MARKER).then("name")
    return (
        phrases.drop("schema")
        .join(best.select("row", "schema"), on="row")
        .join(filled, on=["row", "position"], how="left")
        .with_columns(slot=pl.coalesce(own_name, "option"))
        .drop("option")
    )
