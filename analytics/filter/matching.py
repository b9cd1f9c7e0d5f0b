"""Which of a lexeme's listed schemata each use counts for.

A listed schema is maximal: a use may leave out some of its slots, as "czytał w domu" leaves out the
object of `np:acc np:nom`. The use counts for the schema that takes in most of its arguments, then
for the one of which it leaves out least, and then for the commonest. The rest are adjuncts.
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

# What a schema gains by taking in a phrase, and loses by a slot that the use leaves out.
_CORE, _OBLIQUE, _AS_ALIAS, _SUBJECT, _LEFT_OUT = 4.0, 2.0, 1.998, 1.0, 0.01
# Where a verb takes a duration, a noun of time is that and no object: "spędził noc".
_AS_DURATION = 4.5

# Below this chance a phrase is an adjunct even where the verb has such a slot ("czekał na razie").
LEAST_CHANCE = 0.5
# Treebanks call most paths adjuncts, even with the few verbs that attract them: "chodzić po".
_ATTRACTED_LIFT, _OF_MEAN_CHANCE = log(2), 0.6

slot = pl.col("slot")


class Kinds(NamedTuple):
    """Uses sorted into kinds by what they offer, so that each kind is matched once."""

    uses: pl.DataFrame  # `row`, `lexeme`, `kind` and `count`
    kinds: pl.DataFrame  # `lexeme`, `kind` and `count`
    offers: pl.DataFrame  # `lexeme`, `kind`, and each `observed_as` with an `option` and its `gain`


def thresholds_of(phrases: Phrases, slots: SlotStatistics) -> Thresholds:
    """The slots of each lexeme whose `threshold` is below LEAST_CHANCE.

    Most phrases pass it in a slot that the lexeme attracts, and elsewhere only the likeliest.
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
    clauses: Clauses, sorts: Kinds, listed: ListedSchemata, must_fit: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The schema of each use that has one, and the slot that each of its arguments fills.

    With `must_fit`, a use counts for nothing if that would leave out a likely argument.
    """
    uses, kinds, offers = sorts
    best, filled = best_schemata(kinds, offers, listed)
    schemata = uses.join(best, on="kind").select("row", "schema")
    arguments = uses.join(filled, on="kind").select("row", "observed_as", "slot")
    if must_fit:
        likely = clauses.phrases.filter(pl.col("argument") > 0.5).select("row", observed_as="slot")
        left_out = likely.join(arguments, on=["row", "observed_as"], how="anti")
        schemata = schemata.join(left_out, on="row", how="anti")
    return schemata, arguments


def kinds_of(clauses: Clauses, thresholds: Thresholds, any_place: bool = False) -> Kinds:
    """With `any_place`, a place of any kind may also fill `advp`."""
    _, uses, phrases = clauses
    phrases = phrases.select("row", "lexeme", "slot", "name", "alias", "argument")
    phrases = phrases.join(thresholds.drop("verb"), on=["lexeme", "name"], how="left")
    offered = _offers(phrases, uses, any_place)
    signatures = (
        offered.select("row", part=row_hash(["observed_as", "option", "gain"]))
        .group_by("row")
        .agg(pl.col("part").sum())
    )
    uses = uses.join(signatures, on="row", how="left").select(
        "row", "lexeme", "count", kind=pl.col("lexeme").hash() ^ pl.col("part").fill_null(0)
    )
    kinds = uses.group_by("lexeme", "kind").agg(total(), pl.col("row").min())
    return Kinds(uses, kinds.drop("row"), offered.join(kinds, on="row").drop("row", "count"))


def best_schemata(
    kinds: pl.DataFrame, offers: pl.DataFrame, listed: ListedSchemata
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each `kind` with its `schema`, and with each `observed_as` that fills a `slot` of that."""
    # Of two that gain the same, the earlier `choice` wins.
    listed = listed.sort("support", "schema", descending=[True, False]).with_row_index("choice")
    slots = pl.col("schema").replace(NO_SLOTS, None).str.split(" ")
    members = listed.select("lexeme", "choice", option=slots).explode("option")
    taken = (
        offers.join(members, on=["lexeme", "option"])
        .sort("gain", "observed_as", "option", descending=[True, False, False])
        .unique(["kind", "choice", "observed_as"], keep="first", maintain_order=True)
        .unique(["kind", "choice", "option"], keep="first")
    )
    gains = taken.group_by("kind", "choice").agg(gain=(pl.col("gain") + _LEFT_OUT).sum())
    best = (
        kinds.select("lexeme", "kind")
        .join(listed.select("lexeme", "choice", size=slots.list.len().fill_null(0)), on="lexeme")
        .drop("lexeme")
        .join(gains, on=["kind", "choice"], how="left")
        .with_columns(gain=(pl.col("gain").fill_null(0) - _LEFT_OUT * pl.col("size")).round(6))
        .filter(pl.col("gain") == pl.col("gain").max().over("kind"))
        .group_by("kind")
        .agg(pl.min("choice"))
    )
    filled = taken.join(best, on=["kind", "choice"], how="semi")
    schemata = best.select("kind", listed["schema"].gather(best["choice"]))
    return schemata, filled.select("kind", "observed_as", slot="option")


def _offers(phrases: pl.DataFrame, uses: LexemeUses, any_place: bool) -> pl.DataFrame:
    """For each phrase, the slots that it could fill."""
    gain = (
        pl.when(IS_OBLIQUE & ~pl.col("name").is_in(["np:acc", "np:gen"]))
        .then(_OBLIQUE)
        .otherwise(_CORE)
    )
    as_alias = phrases.drop_nulls("alias")
    is_duration = pl.col("alias").eq_missing("xp:dur")
    alias_gain = pl.when(is_duration).then(_AS_DURATION).otherwise(_AS_ALIAS)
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
                "row", observed_as=slot, option=pl.lit("advp"), gain=_AS_ALIAS - 0.5
            ),
            subjects.select("row", observed_as="subject", option="subject", gain=_SUBJECT),
        ]
    )
