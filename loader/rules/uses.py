"""All the rules, in order."""

from typing import NamedTuple

import polars as pl

from valgraph.loader.rules import complements, nominals, subjects
from valgraph.loader.rules.dependents import find_dependents
from valgraph.loader.rules.fillers import with_fillers
from valgraph.loader.rules.tables import SLOTS, any_slot, role
from valgraph.loader.rules.verbs import find_verbs, promote_copulas
from valgraph.loader.trees import Trees
from valgraph.model.slots import MAX_SLOTS

slot = pl.col("slot")


class Uses(NamedTuple):
    """The verbs and slots of a block, and the noise that was left out of them."""

    verbs: pl.DataFrame
    slots: pl.DataFrame
    not_verbs: pl.Series
    not_slots: pl.Series


def find_uses(trees: Trees) -> Uses:
    """Every use of a verb in the trees, with the slots that it has there."""
    promote_copulas(trees)
    verbs, not_verbs = find_verbs(trees)
    verbs, dependents = nominals.existentials(trees, verbs, find_dependents(trees, verbs))
    slots = _named(trees, verbs, dependents)
    not_slots = slots.filter(slot.is_null(), _is_own(trees))["noise"].drop_nulls()
    slots = _each_once(trees, verbs, slots.drop_nulls("slot"))
    slots = pl.concat([slots, complements.inverted_quotations(trees, verbs, slots)])
    verbs, slots = subjects.without_dummies(trees, verbs, slots)
    slots = pl.concat([slots, subjects.understood_subjects(trees, verbs, slots)])
    slots, surplus = _numbered(subjects.in_active_voice(trees, verbs, slots))
    return Uses(verbs, with_fillers(trees, slots), not_verbs, pl.concat([not_slots, surplus]))


def _named(trees: Trees, verbs: pl.DataFrame, dependents: pl.DataFrame) -> pl.DataFrame:
    is_open = role == "open"
    is_noun = role.is_in(["subject", "object", "indirect", "oblique"]) | (
        is_open & complements.is_predicate_noun(trees.word("word"))
    )
    dependents = dependents.with_columns(is_noun=is_noun)
    nouns, others = dependents.filter("is_noun"), dependents.filter(~pl.col("is_noun"))
    return pl.concat(
        [
            complements.with_correlates(trees, nominals.nominal_slots(trees, verbs, nouns)),
            complements.clause_slots(trees, others.filter(is_open | (role == "clause"))),
            complements.word_slots(trees, verbs, others),
        ],
        rechunk=True,
    )


def _is_own(trees: Trees) -> pl.Expr:
    return (trees.word("word").head.index == pl.col("verb")).fill_null(True)


def _each_once(trees: Trees, verbs: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """A shared phrase fills only a slot that is free. A verb has one subject and one quotation."""
    slots = slots.with_columns(own=_is_own(trees))
    own, shared = slots.filter("own"), slots.filter(~pl.col("own"))
    if len(shared):
        shared = shared.join(own, on=["row", "slot"], how="anti").sort("word")
        shared = shared.filter((role != "subject") | ~any_slot(verbs, own, role == "subject"))
        slots = pl.concat([own, shared.unique(["row", "slot"], keep="first")])
    single = (role == "subject") | (slot == "or")
    nearest = slots.filter(single).sort(_distance(), "word").unique(["row", "role"], keep="first")
    return pl.concat([slots.filter(~single), nearest]).select(SLOTS.names())


def _distance() -> pl.Expr:
    return (pl.col("word").cast(pl.Int64) - pl.col("verb")).abs().fill_null(0)


def _numbered(slots: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """Number the repeats of a slot, the core dependent and then the nearest first."""
    size = pl.len().over("row")
    special = (pl.col("row").hash(1) ^ slot.hash()).is_duplicated() | (size > MAX_SLOTS)
    slots = slots.with_columns(special=special)
    repeated = slots.filter("special").sort("row", "role", _distance(), "word")
    number = pl.int_range(1, pl.len() + 1)
    repeated = repeated.with_columns(
        place=number.over("row"), repeat=number.over("row", "slot")
    ).with_columns(
        slot=pl.when(pl.col("repeat") > 1).then(pl.format("{}#{}", slot, "repeat")).otherwise(slot)
    )
    fits = pl.col("place") <= MAX_SLOTS
    surplus = repeated.filter(~fits).with_columns(noise=pl.lit(f"a slot beyond {MAX_SLOTS}"))
    kept = [slots.filter(~pl.col("special")), repeated.filter(fits)]
    return pl.concat([part.select(SLOTS.names()) for part in kept], rechunk=True), surplus["noise"]
