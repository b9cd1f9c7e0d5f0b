"""Helpers with which a repair replaces the slots of some uses."""

import polars as pl

from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.tables.observations import join_slots
from valgraph.model.tables.stages import Evidence, ObservedSlots


def in_rows_of(rows: pl.DataFrame) -> pl.Expr:
    """Return an expression that is true where the column `row` has a value that `rows` has."""
    return pl.col("row").is_in(rows["row"].implode())


def corrected(evidence: Evidence, rows: pl.DataFrame, slots: ObservedSlots) -> Evidence:
    """Return the evidence with the slots of some uses replaced, and their schemata updated.

    The column `row` of `rows` names the uses. `slots` holds all the slots that they now have.
    """
    if rows.is_empty():
        return evidence
    schemata = (
        rows.select(pl.col("row").unique())
        .join(join_slots(slots.select("row", "slot").sort("row", "slot")), on="row", how="left")
        .with_columns(pl.col("schema").fill_null(NO_SLOTS))
    )
    every = pl.concat(
        [evidence.slots.filter(~in_rows_of(rows)), slots.select(evidence.slots.columns)]
    )
    return Evidence(evidence.uses.update(schemata, on="row"), every)
