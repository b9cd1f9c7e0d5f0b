"""The counts in a table, added up by some of its columns."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from valgraph.model.counts import tidy
from valgraph.model.tables.observations import total

Nested = dict[tuple[str, ...], dict[str, Any]]


def tallied(table: pl.DataFrame, key: Sequence[str], *names: str) -> pl.DataFrame:
    """Sum `count` by the columns of `key` and of `names`, and sort the greatest sums first."""
    counts = table.group_by(*key, *names).agg(total())
    return counts.sort(-pl.col("count"), *names, nulls_last=True)


def commonest(table: pl.DataFrame, key: Sequence[str], name: str) -> pl.DataFrame:
    """Return a row for each `key` with its commonest value in the column `name`.

    A tie goes to the value that comes first in the alphabet.

    >>> uses = pl.DataFrame({"verb": "pić", "head": ["woda", "kawa", "woda"], "count": 1.0})
    >>> commonest(uses, ["verb"], "head").rows()
    [('pić', 'woda')]
    """
    return tallied(table, key, name).unique(key, keep="first").drop("count")


def counts_by(table: pl.DataFrame, key: Sequence[str], name: str) -> Nested:
    """Map each `key` to the counts of its values in the column `name`, the commonest first.

    >>> uses = pl.DataFrame({"verb": "pić", "head": ["kawa", "woda", "woda"], "count": 1.0})
    >>> counts_by(uses, ["verb"], "head")
    {('pić',): {'woda': 2, 'kawa': 1}}
    """
    return nested((*row, tidy(count)) for *row, count in tallied(table, key, name).iter_rows())


def nested(rows: Iterable[Sequence[Any]]) -> Nested:
    """Turn rows of the form (*key, name, value) into `{key: {name: value}}`."""
    result: Nested = {}
    for *key, name, value in rows:
        result.setdefault(tuple(key), {})[name] = value
    return result
