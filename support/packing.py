"""Tables as bytes."""

import io
from collections.abc import Sequence

import polars as pl


def packed(table: pl.DataFrame) -> bytes:
    """A table as Parquet."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, statistics=False)
    return buffer.getvalue()


def unpacked(content: bytes) -> pl.DataFrame:
    """The table that was packed."""
    return pl.read_parquet(io.BytesIO(content))


def joined(contents: Sequence[bytes]) -> bytes:
    """Packed tables with the same columns as one, without unpacking them all at once."""
    if len(contents) == 1:
        return contents[0]
    buffer = io.BytesIO()
    pl.concat(map(pl.scan_parquet, contents)).sink_parquet(buffer, statistics=False)
    return buffer.getvalue()
