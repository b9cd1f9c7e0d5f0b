"""Tables as bytes."""

import io
import pickle
from typing import Any

import polars as pl


def packed(table: pl.DataFrame) -> bytes:
    """A table as Parquet."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, statistics=False, compression_level=1)
    return buffer.getvalue()


def unpacked(*contents: bytes) -> pl.DataFrame:
    """The table that was packed, whole or in parts."""
    return pl.read_parquet(list(contents))


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, pl.DataFrame):
            return NotImplemented
        return pl.read_ipc, (value.write_ipc(None, compression="lz4").getvalue(),)


def pickled(value: object) -> bytes:
    """Anything that has tables in it, with those compressed."""
    _Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()
