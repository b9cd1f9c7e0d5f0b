"""Decide which of a lexeme's listed schemata each use counts for.

A listed schema is maximal: a use may leave out some of its slots, as "czytał w domu" leaves out the
object of `np:acc np:nom`. If only exact matches counted, such uses would be lost. So the use counts
for the schema that takes in most of its arguments, then for the one of which it leaves out least,
and then for the commonest. Its other phrases are adjuncts.

Here a use that has only an object counts for the shorter of two schemata that could take it:

>>> kinds = pl.DataFrame({"lexeme": ["dać"], "kind": 0})
>>> options = kinds.with_columns(observed_as=pl.lit("np:acc"), option=pl.lit("np:acc"), gain=4.0)
>>> schemata = ["np:acc np:dat np:nom", "np:acc np:nom", "np:nom"]
>>> listed = pl.DataFrame({"lexeme": "dać", "schema": schemata, "support": 1.0})
>>> best_schemata(kinds, options, listed)[0]["schema"].to_list()
['np:acc np:nom']
"""

from math import log
from typing import NamedTuple

import polars as pl

from valgraph.analytics.filter.phrases import IS_OBLIQUE, Clauses
from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.tables.observations import row_hash, total
from valgraph.model.tables.stages import (
    LexemeUses,
    ListedSchemata,
    Phrases,
    SlotStatistics,
    Thresholds,
)

# A use counts for the schema with the greatest gain. A schema gains this much by taking in an
# object, a bare genitive, a clause or any other phrase that is not oblique.
_CORE_GAIN = 4.0
# The gain for any other oblique phrase.
_OBLIQUE_GAIN = 2.0
# The gain for a phrase that is taken in as an xp slot. It is just less than under its own name.
_ALIAS_GAIN = 1.998
# The gain for a phrase that is taken in as `xp:dur`. It beats an object's, because where a verb
# takes a duration, a noun of time is that and no object: "spędził noc" (spent the night).
_DURATION_GAIN = 4.5
# The gain for the subject.
_SUBJECT_GAIN = 1.0
# What a schema loses for each of its slots that the use does not fill.
_UNFILLED_COST = 0.01

# A phrase whose probability of being an argument is below this is an adjunct, even where the verb
# has such a slot: "czekał na razie" (waited for now). `thresholds_of` lowers it for some slots.
LEAST_CHANCE = 0.5
# A lexeme attracts a slot if their `lift` is at least this: it has it twice as often as others do.
_ATTRACTED_LIFT = log(2)
# In such a slot a phrase needs only this share of the slot's mean probability. Treebanks call most
# paths adjuncts, even with the few verbs that attract them: "chodzić po" (walk around).
_OF_MEAN_CHANCE = 0.6

slot = pl.col("slot")


class Kinds(NamedTuple):
    """Uses grouped so that each group need be matched only once.

    Uses are of one `kind` if they have the same lexeme, and their phrases could fill the same slots
    with the same gains. An `option` is a slot that the phrase `observed_as` could fill.
    """

    uses: pl.DataFrame  # `row`, `lexeme`, `kind` and `count`
    kinds: pl.DataFrame  # `lexeme`, `kind` and `count`
    options: (
        pl.DataFrame
    )  # `lexeme`, `kind`, and each `observed_as` with an `option` and its `gain`


def thresholds_of(phrases: Phrases, slots: SlotStatistics) -> Thresholds:
    """Return the `threshold` of each lexeme's oblique slots, where it is below LEAST_CHANCE.

    A phrase can fill its slot only if its probability of being an argument reaches the threshold.
    In a slot that the lexeme attracts, most phrases do. In any other the threshold lies halfway
    between the mean and the greatest probability, so only the likeliest do.
    """
    chance, mean = pl.col("argument"), pl.col("mean")
    threshold = (
        pl.when(pl.col("lift") >= _ATTRACTED_LIFT)
        .then(_OF_MEAN_CHANCE * mean)
        .otherwise(pl.min_horizontal("best", (mean + pl.col("best")) / 2))
    )
    return (
        phrases.filter(IS_OBLIQUE)
        .group_by("verb", "lexeme", "name")
        .agg(mean=total(pl.col("count") * chance) / total(), best=chance.max())
        .join(slots.select("lexeme", "name", "lift"), on=["lexeme", "name"])
        .select("verb", "lexeme", "name", threshold=threshold)
        .filter(pl.col("threshold") < LEAST_CHANCE)
    )


def match(
    clauses: Clauses, grouped: Kinds, listed: ListedSchemata, must_fit: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Match each use to one of its lexeme's listed schemata.

    Return two tables. The first has `row` and `schema` for each use that counts for one. The second
    has `row`, `observed_as` and the `slot` that this phrase fills, for each argument.

    Args:
        clauses: the uses and their phrases.
        grouped: the same uses, as `kinds_of` groups them.
        listed: the schemata to choose from.
        must_fit: whether a use counts for nothing if its schema would leave out a likely argument.
    """
    uses, kinds, options = grouped
    best, filled = best_schemata(kinds, options, listed)
    schemata = uses.join(best, on="kind").select("row", "schema")
    arguments = uses.join(filled, on="kind").select("row", "observed_as", "slot")
    if must_fit:
        likely = clauses.phrases.filter(pl.col("argument") > 0.5).select("row", observed_as="slot")
        left_out = likely.join(arguments, on=["row", "observed_as"], how="anti")
        schemata = schemata.join(left_out, on="row", how="anti")
    return schemata, arguments


def kinds_of(clauses: Clauses, thresholds: Thresholds, any_place: bool = False) -> Kinds:
    """Find the slots that each use's phrases could fill, and group the uses that are alike in this.

    With `any_place`, a phrase that could fill an xp slot may also fill `advp`.
    """
    _, uses, phrases = clauses
    phrases = phrases.select("row", "lexeme", "slot", "name", "alias", "argument")
    phrases = phrases.join(thresholds.drop("verb"), on=["lexeme", "name"], how="left")
    options = _slot_options(phrases, uses, any_place)
    signatures = (
        options.select("row", part=row_hash(["observed_as", "option", "gain"]))
        .group_by("row")
        .agg(pl.col("part").sum())
    )
    uses = uses.join(signatures, on="row", how="left").select(
        "row", "lexeme", "count", kind=pl.col("lexeme").hash() ^ pl.col("part").fill_null(0)
    )
    kinds = uses.group_by("lexeme", "kind").agg(total(), pl.col("row").min())
    return Kinds(uses, kinds.drop("row"), options.join(kinds, on="row").drop("row", "count"))


def best_schemata(
    kinds: pl.DataFrame, options: pl.DataFrame, listed: ListedSchemata
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Choose the listed schema with the greatest gain for each kind of use.

    `kinds` and `options` are those of Kinds. Return two tables. The first has each `kind` with its
    `schema`. The second has `kind`, `observed_as` and `slot` for each phrase that fills a slot of
    that schema.
    """
    # Of two that gain the same, the earlier `choice` wins.
    listed = listed.sort("support", "schema", descending=[True, False]).with_row_index("choice")
    slots = pl.col("schema").replace(NO_SLOTS, None).str.split(" ")
    members = listed.select("lexeme", "choice", option=slots).explode("option")
    taken = (
        options.join(members, on=["lexeme", "option"])
        .sort("gain", "observed_as", "option", descending=[True, False, False])
        .unique(["kind", "choice", "observed_as"], keep="first", maintain_order=True)
        .unique(["kind", "choice", "option"], keep="first")
    )
    gains = taken.group_by("kind", "choice").agg(gain=(pl.col("gain") + _UNFILLED_COST).sum())
    best = (
        kinds.select("lexeme", "kind")
        .join(listed.select("lexeme", "choice", size=slots.list.len().fill_null(0)), on="lexeme")
        .drop("lexeme")
        .join(gains, on=["kind", "choice"], how="left")
        .with_columns(gain=(pl.col("gain").fill_null(0) - _UNFILLED_COST * pl.col("size")).round(6))
        .filter(pl.col("gain") == pl.col("gain").max().over("kind"))
        .group_by("kind")
        .agg(pl.min("choice"))
    )
    filled = taken.join(best, on=["kind", "choice"], how="semi")
    schemata = best.select("kind", listed["schema"].gather(best["choice"]))
    return schemata, filled.select("kind", "observed_as", slot="option")


def _slot_options(phrases: pl.DataFrame, uses: LexemeUses, any_place: bool) -> pl.DataFrame:
    """Return each slot (`option`) that each phrase or subject could fill, with its `gain`."""
    gain = (
        pl.when(IS_OBLIQUE & ~pl.col("name").is_in(["np:acc", "np:gen"]))
        .then(_OBLIQUE_GAIN)
        .otherwise(_CORE_GAIN)
    )
    as_alias = phrases.drop_nulls("alias")
    is_duration = pl.col("alias").eq_missing("xp:dur")
    alias_gain = pl.when(is_duration).then(_DURATION_GAIN).otherwise(_ALIAS_GAIN)
    threshold = pl.when(~is_duration).then("threshold").fill_null(LEAST_CHANCE)
    phrases = phrases.filter((pl.col("argument") >= threshold) | (pl.col("name") == "advp"))
    subjects = uses.drop_nulls("subject")
    return pl.concat(
        [
            phrases.select("row", observed_as=slot, option=slot, gain=gain),
            # The second of two like phrases is the argument if the first is an adjunct.
            phrases.filter(slot != pl.col("name")).select(
                "row", observed_as=slot, option="name", gain=gain - 0.5
            ),
            as_alias.select("row", observed_as=slot, option="alias", gain=alias_gain),
            # Dictionaries that do not tell places apart call them all `advp`.
            as_alias.filter((slot != "advp") & any_place).select(
                "row", observed_as=slot, option=pl.lit("advp"), gain=_ALIAS_GAIN - 0.5
            ),
            subjects.select("row", observed_as="subject", option="subject", gain=_SUBJECT_GAIN),
        ]
    )
