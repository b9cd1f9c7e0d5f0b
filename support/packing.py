"""Tables as bytes."""

import io
import pickle
from typing import Any

import polars as pl


def packed(table: pl.DataFrame) -> bytes:
    """Return a table as the bytes of a Parquet file."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, statistics=False, compression_level=1)
    return buffer.getvalue()


def unpacked(*contents: bytes) -> pl.DataFrame:
    """Read one or more results of `packed` back as a single table."""
    return pl.read_parquet(list(contents))


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, pl.DataFrame):
            return NotImplemented
        return pl.read_ipc, (value.write_ipc(None, compression="lz4").getvalue(),)


def pickled(value: object) -> bytes:
    """Pickle a value, compressing any polars tables in it."""
    _Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()
