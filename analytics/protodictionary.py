"""Hajnicz's protodictionary: each schema's simple frames, with their counts."""

import polars as pl

from valgraph.model.categories import UNKNOWN
from valgraph.model.observations import SEPARATOR, total


def frames_of_rows(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each observation's `frame`: its typed slots' categories, in the schema's order, joined.

    An observation that came with no heads and no categories has no frame.
    """
    category = pl.col("category")
    return (
        fillers.select("row", "slot", "category")
        .filter(category.is_not_null().any().over("row"))
        .with_columns(category.fill_null(UNKNOWN))
        .sort("row", "slot")
        .group_by("row")
        .agg(frame=category)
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
