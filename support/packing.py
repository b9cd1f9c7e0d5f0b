"""Tables as bytes."""

import io

import polars as pl


def packed(table: pl.DataFrame) -> bytes:
    """A table as Parquet."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, statistics=False, compression_level=1)
    return buffer.getvalue()


def unpacked(*contents: bytes) -> pl.DataFrame:
    """The table that was packed, whole or in parts."""
    return pl.read_parquet(list(contents))
