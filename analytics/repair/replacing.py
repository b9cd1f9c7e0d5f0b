"""Putting corrected slots in the place of those that were observed."""

import polars as pl

from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.tables.observations import join_slots
from valgraph.model.tables.stages import Evidence, ObservedSlots


def among(rows: pl.DataFrame) -> pl.Expr:
    """Whether a line belongs to one of the uses that this table names."""
    return pl.col("row").is_in(rows["row"].implode())


def corrected(evidence: Evidence, rows: pl.DataFrame, slots: ObservedSlots) -> Evidence:
    """The evidence, in which the uses named in `rows` have these slots and no others."""
    if rows.is_empty():
        return evidence
    schemata = (
        rows.select(pl.col("row").unique())
        .join(join_slots(slots.select("row", "slot").sort("row", "slot")), on="row", how="left")
        .with_columns(pl.col("schema").fill_null(NO_SLOTS))
    )
    every = pl.concat([evidence.slots.filter(~among(rows)), slots.select(evidence.slots.columns)])
    return Evidence(evidence.uses.update(schemata, on="row"), every)
