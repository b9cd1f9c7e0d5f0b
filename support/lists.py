"""Operations on polars columns that hold lists."""

import polars as pl


def is_subset(some: pl.Expr, others: pl.Expr) -> pl.Expr:
    """Return whether, in each row, every item of the list `some` is in the list `others`.

    Polars' own set operations panic on some tables that are in several chunks.

    >>> table = pl.DataFrame({"a": [[1], [1, 3], []], "b": [[2, 1], [1, 2], [1]]})
    >>> table.select(is_subset(pl.col("a"), pl.col("b"))).to_series().to_list()
    [True, False, True]
    """
    return others.list.concat(some).list.n_unique() == others.list.n_unique()


def joined_by(table: pl.DataFrame, key: str, text: str, separator: str = " ") -> pl.DataFrame:
    """Group a table by the column `key`, and sort and join each group's values of `text`.

    The table is sorted first, because sorting within lists would be far slower.

    >>> joined_by(pl.DataFrame({"row": 0, "slot": ["or", "advp"]}), "row", "slot").rows()
    [(0, 'advp or')]
    """
    lists = table.select(key, text).sort(key, text).group_by(key).agg(text)
    return lists.with_columns(pl.col(text).list.join(separator))
