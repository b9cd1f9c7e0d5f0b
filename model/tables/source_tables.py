"""The tables that a source keeps beside its observations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.model.tables.observations import COLUMNS, total

# A row for each sentence, with a verb or without, and for each line of a counts table.
INDEX = pl.Schema(
    {
        **{name: COLUMNS[name] for name in ("file", "line", "document", "sentence")},
        "sentences": pl.UInt32(),  # what the row adds to the source's figures
        "words": pl.UInt64(),
        "uses": pl.Float64(),
        "opening": pl.String(),  # the digest of a file of format 1 that ended after this line
    }
)
# The lines that do not count, because another source's copy does.
REPEATS = pl.Schema({"file": pl.String(), "first": pl.UInt32(), "last": pl.UInt32()})
METADATA = pl.Schema(dict.fromkeys(("document", "field", "value"), pl.String()))


class Contents(NamedTuple):
    """What some files hold."""

    uses: pl.DataFrame
    listed: pl.DataFrame = pl.DataFrame(schema=INDEX)
    metadata: pl.DataFrame = pl.DataFrame(schema=METADATA)


def joined(parts: Iterable[Contents]) -> Contents:
    """Several as one."""
    nothing = Contents(pl.DataFrame(schema=COLUMNS))
    return Contents._make(map(pl.concat, zip(nothing, *parts, strict=True)))


def as_index(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with the columns of INDEX. Figures that they lack are 0."""
    return rows.select(
        (pl.col(name) if name in rows else pl.lit(None if kind == pl.String else 0))
        .cast(kind)
        .alias(name)
        for name, kind in INDEX.items()
    )


def index_of_counts(rows: pl.DataFrame) -> pl.DataFrame:
    """The index of a table. Only the uses that `extract` wrote are known by their sentences."""
    lines = rows.group_by("file", "line").agg(pl.first("document", "sentence"), uses=total())
    known = pl.when(pl.col("document").is_not_null()).then("sentence")
    return as_index(lines.with_columns(known).sort("file", "line"))


def as_ranges(index: pl.DataFrame, chosen: pl.Series) -> pl.DataFrame:
    """The chosen rows of an index as REPEATS."""
    is_concerned = pl.col("file").is_in(index["file"].filter(chosen).unique().implode())
    lines = index.select("file", "line", chosen=chosen).filter(is_concerned).sort("file", "line")
    runs = lines.with_columns(run=pl.col("chosen").rle_id()).filter("chosen")
    ranges = runs.group_by("file", "run").agg(first=pl.min("line"), last=pl.max("line"))
    return ranges.drop("run").sort("file", "first")


def outside(rows: pl.DataFrame, ranges: pl.DataFrame) -> pl.DataFrame:
    """The rows whose `file` and `line` are in none of these REPEATS."""
    if ranges.is_empty() or rows.is_empty():
        return rows
    files = pl.Enum(ranges["file"].unique().sort())
    file = pl.col("file").cast(files, strict=False).to_physical().cast(pl.Int64).fill_null(-1)
    firsts, lasts, lines = (
        table.select(file * 2**32 + pl.col(name)).to_series().to_numpy()
        for table, name in ((ranges, "first"), (ranges, "last"), (rows, "line"))
    )
    return rows.filter(np.searchsorted(firsts, lines, "right") == np.searchsorted(lasts, lines))
