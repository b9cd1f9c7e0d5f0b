"""Tables as sparse matrices, and back."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from valgraph.support.arrays import Floats


def numbering(name: str) -> pl.Expr:
    """Return an expression that numbers a column's distinct values from 0, in sorted order."""
    return (pl.col(name).rank("dense") - 1).cast(pl.UInt32)


def sparse(
    table: pl.DataFrame,
    line: str,
    column: str,
    value: pl.Expr,
    shape: tuple[int, int] | None = None,
) -> csr_array:
    """Build a sparse matrix with a cell for each row of a table.

    The cells are sorted, so the matrix's sums do not depend on the order of the table.

    Args:
        table: The cells.
        line: The name of the column that has each cell's row number.
        column: The name of the column that has each cell's column number.
        value: The expression for each cell's value.
        shape: The matrix's size. By default it is just large enough.
    """
    lines, columns, values = table.select(line, column, value=value)
    return csr_array((values.to_numpy(), (lines.to_numpy(), columns.to_numpy())), shape=shape)


def cells(matrix: csr_array, name: str) -> pl.DataFrame:
    """Return a matrix's stored cells as a table of `line` (the row), `column` and `name`.

    The column called `name` has the values.
    """
    listed = matrix.tocoo()
    table = pl.DataFrame({"line": listed.row, "column": listed.col, name: listed.data})
    return table.cast({"line": pl.UInt32, "column": pl.UInt32})


def row_products(
    first: csr_array, first_lines: pl.Series, second: csr_array, second_lines: pl.Series
) -> Floats:
    """Return the dot product of `first[i]` and `second[j]` for each pair of row numbers.

    `first_lines` has each pair's `i`, and `second_lines` its `j`. The pairs are taken a batch at a
    time, to bound the memory.
    """
    left, right, batch = first_lines.to_numpy(), second_lines.to_numpy(), 10_000
    products = np.zeros(len(left))
    for start in range(0, len(left), batch):
        part = slice(start, start + batch)
        products[part] = first[left[part]].multiply(second[right[part]]).sum(axis=1)
    return products
