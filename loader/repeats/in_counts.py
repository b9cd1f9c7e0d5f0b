"""Counts tables that repeat what is counted. They have no sentences to be known by."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

import polars as pl

from valgraph.model.tables.observations import (
    FORMAT_1_FILE,
    IDENTITY,
    LATER_COLUMNS,
    row_hash,
    total,
)

# So many rows are not all found in other corpora by chance.
TELLING_ROWS = 50
# The observations of those of the owners that are asked for, with a column `owner`.
Rows = Callable[[list[int]], Iterable[pl.DataFrame]]

_LINE = ["owner", "file", "line"]
_KEY = row_hash(name for name in IDENTITY if name not in {"group", *LATER_COLUMNS}).alias("key")


def repeated_rows(lines: pl.DataFrame, corpora: list[int], rows: Rows) -> pl.Series:
    """The lines of counts tables that open another table, or add up the uses of corpora."""
    parts = [
        part.filter(pl.col("document").is_null(), pl.col("file") != FORMAT_1_FILE).select(
            *_LINE, "place", _KEY, "count", has_voice=pl.col("voice").is_not_null()
        )
        for part in rows(lines["owner"].unique().to_list())
    ]
    tables = pl.concat(parts).sort(*_LINE, "place").partition_by("owner", "file")
    # `extract` gives every row a voice, so other tables need no look at the corpora.
    extracted = [table for table in tables if corpora and table["has_voice"].all()]
    found = [parts[0].clear(), *_openings(tables)]
    if extracted:
        uses = pl.concat(
            part.drop_nulls("document").group_by("owner", "file", _KEY).agg(total())
            for part in rows(corpora)
        )
        uses = uses.group_by("owner", "file", "key").agg(total())
        found += [table for table in extracted if _is_extract(table, uses)]
    return lines.join(pl.concat(found), on=_LINE, how="semi")["at"]


def _openings(tables: list[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    by_first_row: dict[tuple[object, ...], list[pl.DataFrame]] = {}
    for table in tables:
        by_first_row.setdefault(table["key", "count"].row(0), []).append(table)
    for alike in by_first_row.values():
        for first, second in combinations(alike, 2):
            size = min(len(first), len(second))
            is_same = first[:size, ["key", "count"]].equals(second[:size, ["key", "count"]])
            if is_same and first["owner"][0] != second["owner"][0]:
                yield second[:size]


def _is_extract(table: pl.DataFrame, uses: pl.DataFrame) -> bool:
    """Whether the corpora have all its rows. A short table must also have all of their files'."""
    counts = table.group_by("key").agg(given=total())
    if len(counts) < TELLING_ROWS:
        fits = (pl.col("count") <= pl.col("given")).fill_null(False).all().over("owner", "file")
        uses = uses.join(counts, on="key", how="left").filter(fits)
    both = counts.join(uses.group_by("key").agg(total()), on="key", how="left")
    return bool((both["given"] <= both["count"].fill_null(0)).all())
