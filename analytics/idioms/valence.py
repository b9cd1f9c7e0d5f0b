"""Find an idiom's own schemata, and which of them each of its uses counts for.

What the filter learnt of the plain verb says little here: `w` is an adjunct of `brać`, and a
complement of `brać udział`. So a slot belongs to an idiom if enough of the idiom's uses have it,
whether the parser hung it on the verb or on the noun. Here five uses have a `w` that the filter
gave no slot:

>>> columns = ["name", "slot", "position", "is_fixed"]
>>> use = [("np:acc", "np:acc", 0, True), ("prepnp:w:loc", None, 1, False)]
>>> uses = pl.DataFrame({"row": range(5), "verb": "brać", "idiom": "np:acc=udział", "count": 1.0})
>>> phrases = uses.join(pl.DataFrame(use, columns, orient="row"), how="cross")
>>> schemata_of(phrases)["schema"].item()
'np:acc=udział prepnp:w:loc'

An *open* slot is one without a fixed word. An `option` is an open slot that a phrase could fill.
"""

import polars as pl

from valgraph.analytics.filter.phrases import IS_MARKER
from valgraph.analytics.idioms.fixed_words import IDIOM, key_of
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import IdiomSchemata
from valgraph.support.lists import is_subset

# The share of an idiom's uses that a slot must have, once one standard error is taken off:
_CLAUSE_SHARE = 0.04  # for a clause, an infinitive or a gerund, which seldom come by chance
_PLACE_SHARE = 0.25  # for an adverbial or an adverb
_OWNER_SHARE = 0.3  # for a genitive or an *of* on the noun, since any noun may have an owner
_OBLIQUE_SHARE = 0.11  # for any other slot
# A slot also belongs to the idiom if the filter took it for an argument in this share of the uses:
_CORE_AS_ARGUMENT = 0.3  # for a subject or an object
_OTHER_AS_ARGUMENT = 0.6  # for any other slot
_SCHEMA_SHARE = 0.1  # the share of the uses that a set of slots needs to be a schema
_LEAST_USES = 2  # the uses that a slot or a set of slots needs to be common

count, option = pl.col("count"), pl.col("option")
# Whether a phrase hangs on the idiom's noun, and not on the verb.
_IS_HUNG = pl.col("position") >= MAX_SLOTS


def _slot_options(phrases: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each open slot that a phrase could fill, as its `option`.

    A phrase could fill the slot that it was observed as. If the filter made it an adverbial such as
    `xp:adl`, it could fill that too, and that row `is_alias`.
    """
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


def _one_to_one(options: pl.DataFrame, *within: str) -> pl.DataFrame:
    """Keep one option for each phrase and one phrase for each option, `within` these columns.

    A phrase's own slot is preferred to an adverbial, then an argument to an adjunct, and then the
    earlier phrase.
    """
    ordered = options.sort("is_alias", pl.col("slot").is_null(), "position")
    filling = ordered.unique([*within, "position"], keep="first", maintain_order=True)
    return filling.unique([*within, "option"], keep="first")


def _complements(options: pl.DataFrame, sizes: pl.DataFrame) -> pl.DataFrame:
    """Keep the options that enough of their idiom's uses have. `sizes` counts those uses."""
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
    least_as_argument = pl.when(is_core).then(_CORE_AS_ARGUMENT).otherwise(_OTHER_AS_ARGUMENT)
    slots = (
        options.sort(~is_argument, _IS_HUNG)
        .unique(["row", "option"], keep="first")
        .group_by(*IDIOM, "option")
        .agg(seen=total(), arguments=total(count * is_argument), hung=total(count * _IS_HUNG))
        .join(sizes, on=IDIOM)
        .filter(is_usual | (pl.col("arguments") >= least_as_argument * uses))
    )
    return options.join(slots, on=[*IDIOM, "option"], how="semi")


def schemata_of(phrases: pl.DataFrame) -> IdiomSchemata:
    """Return the schemata of each idiom, with the number of uses that `support` each.

    `phrases` is what `fixed_words.matched` returns for all the idiom's uses. The schemata are the
    common sets of complements that no larger one contains. A complement that is in none of these
    gets a schema to itself.
    """
    uses = phrases.select(*IDIOM, "row", "count").unique("row")
    sizes = uses.group_by(IDIOM).agg(uses=total())
    options = _slot_options(phrases)
    own = _complements(options.filter(~pl.col("is_alias")), sizes)
    places = options.filter("is_alias").join(own, on=["row", "position"], how="anti")
    filled = _one_to_one(pl.concat([own, _complements(places, sizes)]), "row")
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
    """Choose a `schema` for each use of an idiom, and a `slot` in it for each of its `phrases`.

    A use counts for the schema that takes in most of its phrases, and in a tie for the commonest. A
    phrase that the schema has no slot for gets null. `phrases` is what `fixed_words.matched`
    returns.
    """
    listed = schemata.sort(-pl.col("support"), "schema").with_row_index("choice")
    members = listed.select(*IDIOM, "choice", option=pl.col("schema").str.split(" "))
    options = _slot_options(phrases).join(members.explode("option"), on=[*IDIOM, "option"])
    taken = _one_to_one(options, "row", "choice")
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
