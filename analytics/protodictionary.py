"""Hajnicz's protodictionary: each schema's simple frames, with their counts."""

import polars as pl

from valgraph.model.categories import UNKNOWN
from valgraph.model.observations import IS_TYPED, SEPARATOR, total


def frames_of_rows(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each observation's `frame`: its typed slots' categories, in the schema's order, joined.

    A slot that it leaves out is unknown. An observation that came with no heads and no
    categories has no frame.
    """
    given = fillers.drop_nulls("category").select("row", "schema", "slot", "category")
    slots = given.select(pl.col("schema").unique()).with_columns(
        slot=pl.col("schema").str.split(" ")
    )
    return (
        given.select("row", "schema")
        .unique("row")
        .join(slots.explode("slot").filter(IS_TYPED).with_row_index("order"), on="schema")
        .join(given.drop("schema"), on=["row", "slot"], how="left")
        .sort("row", "order")
        .group_by("row")
        .agg(frame=pl.col("category").fill_null(UNKNOWN))
        .with_columns(pl.col("frame").list.join(SEPARATOR))
    )


def protodictionary(rows: pl.DataFrame) -> pl.DataFrame:
    """`verb`, `schema`, `frame` and `count`, with each frame's `position` in its schema."""
    return (
        rows.drop_nulls("frame")
        .group_by("verb", "schema", "frame")
        .agg(total())
        .sort("verb", "schema", "count", "frame", descending=[False, False, True, False])
        .with_columns(position=pl.int_range(pl.len()).over("verb", "schema"))
    )
