"""The counts in a table, added up by some of its columns."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from valgraph.model.counts import Count, tidy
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
    counts = tallied(table, key, name)
    keys = zip(*(counts[column].to_list() for column in key), strict=True)
    result: Nested = {}
    for own, value, count in zip(
        keys, counts[name].to_list(), tidied(counts["count"]), strict=True
    ):
        result.setdefault(own, {})[value] = count
    return result


def tidied(counts: pl.Series) -> list[Count]:
    """Return `tidy` of each count. It is quick in the usual case, where all are whole.

    >>> tidied(pl.Series([2.0, 1.0])), tidied(pl.Series([2.0, 0.5]))
    ([2, 1], [2, 0.5])
    """
    whole = counts.cast(pl.Int64)
    return whole.to_list() if (whole == counts).all() else list(map(tidy, counts))


def nested(rows: Iterable[Sequence[Any]]) -> Nested:
    """Turn rows of the form (*key, name, value) into `{key: {name: value}}`."""
    result: Nested = {}
    for *key, name, value in rows:
        result.setdefault(tuple(key), {})[name] = value
    return result
