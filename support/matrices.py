"""Tables as sparse matrices, and back."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from valgraph.support.arrays import Floats


def numbering(name: str) -> pl.Expr:
    """A column's values as numbers from 0, in their sorted order."""
    return (pl.col(name).rank("dense") - 1).cast(pl.UInt32)


def sparse(
    table: pl.DataFrame,
    line: str,
    column: str,
    value: pl.Expr,
    shape: tuple[int, int] | None = None,
) -> csr_array:
    """A table as a matrix. Its cells are sorted, so its sums do not depend on the table's order."""
    lines, columns, values = table.select(line, column, value=value)
    return csr_array((values.to_numpy(), (lines.to_numpy(), columns.to_numpy())), shape=shape)


def cells(matrix: csr_array, name: str) -> pl.DataFrame:
    """A matrix as a table: `line`, `column` and the values under this name."""
    listed = matrix.tocoo()
    table = pl.DataFrame({"line": listed.row, "column": listed.col, name: listed.data})
    return table.cast({"line": pl.UInt32, "column": pl.UInt32})


def row_products(
    first: csr_array, first_lines: pl.Series, second: csr_array, second_lines: pl.Series
) -> Floats:
    """The dot products of some pairs of rows, taken a batch at a time to bound the memory."""
    left, right, batch = first_lines.to_numpy(), second_lines.to_numpy(), 10_000
    products = np.zeros(len(left))
    for start in range(0, len(left), batch):
        part = slice(start, start + batch)
        products[part] = first[left[part]].multiply(second[right[part]]).sum(axis=1)
    return products
