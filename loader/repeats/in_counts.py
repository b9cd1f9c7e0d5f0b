"""Finding the rows of counts tables that repeat what has been counted already.

A user may load a table and later a longer version of it, or both a corpus and the table that
`extract` made of it. Those uses would count twice. A table has no sentences by which to recognise a
copy, so its rows and counts are compared. Here the second table starts with all of the first:

>>> first = pl.DataFrame({"owner": 0, "key": ["pić", "jeść"], "count": [3, 2]})
>>> second = pl.DataFrame({"owner": 1, "key": ["pić", "jeść", "spać"], "count": [3, 2, 5]})
>>> [rows["key"].to_list() for rows in _shared_beginnings([first, second])]
[['pić', 'jeść']]

An *owner* is the number of a file or a source, as in in_texts.py.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

import polars as pl

from valgraph.model.tables.observations import (
    FORMAT_1_FILE,
    IDENTITY,
    OPTIONAL_COLUMNS,
    row_hash,
    total,
)

# A table with this many distinct rows is too long for other corpora to have them all by chance.
_CONCLUSIVE_ROWS = 50
# A function that takes some owners and returns their observations, with a column `owner`.
Rows = Callable[[list[int]], Iterable[pl.DataFrame]]

_LINE = ["owner", "file", "line"]
_KEY = row_hash(name for name in IDENTITY if name not in {"group", *OPTIONAL_COLUMNS}).alias("key")


def repeated_rows(lines: pl.DataFrame, corpora: list[int], rows: Rows) -> pl.Series:
    """Return the `at` (row number) of each of the `lines` of counts tables that is a repeat.

    A line is a repeat if it is in the beginning that its table shares with an earlier owner's
    table, or if its table is what `extract` wrote of the corpora. `lines` is the index of the
    tables, `corpora` are the owners that have sentences, and `rows` fetches owners' observations.
    """
    parts = [
        part.filter(pl.col("document").is_null(), pl.col("file") != FORMAT_1_FILE).select(
            *_LINE, "place", _KEY, "count", has_voice=pl.col("voice").is_not_null()
        )
        for part in rows(lines["owner"].unique().to_list())
    ]
    tables = pl.concat(parts).sort(*_LINE, "place").partition_by("owner", "file")
    # `extract` gives every row a voice, so only such tables need be compared with the corpora.
    extracted = [table for table in tables if corpora and table["has_voice"].all()]
    found = [parts[0].clear(), *_shared_beginnings(tables)]
    if extracted:
        uses = pl.concat(
            part.drop_nulls("document").group_by("owner", "file", _KEY).agg(total())
            for part in rows(corpora)
        )
        uses = uses.group_by("owner", "file", "key").agg(total())
        found += [table for table in extracted if _is_extract(table, uses)]
    return lines.join(pl.concat(found), on=_LINE, how="semi")["at"]


def _shared_beginnings(tables: list[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Yield the later table's copy of the shared rows, wherever one table starts with all another.

    Tables of the same owner are not compared.
    """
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
    """Decide whether a table could have been extracted from the corpora that have these `uses`.

    The corpora must have each of its rows at least as often as it does. For a short table, only
    those corpus files count whose uses are all in the table.
    """
    counts = table.group_by("key").agg(given=total())
    if len(counts) < _CONCLUSIVE_ROWS:
        fits = (pl.col("count") <= pl.col("given")).fill_null(False).all().over("owner", "file")
        uses = uses.join(counts, on="key", how="left").filter(fits)
    both = counts.join(uses.group_by("key").agg(total()), on="key", how="left")
    return bool((both["given"] <= both["count"].fill_null(0)).all())
