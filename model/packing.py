"""Tables as bytes."""

import io

import polars as pl


def packed(table: pl.DataFrame) -> bytes:
    """A table as Parquet."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, statistics=False)
    return buffer.getvalue()


def unpacked(content: bytes) -> pl.DataFrame:
    """The table that was packed."""
    return pl.read_parquet(io.BytesIO(content))
