"""The flat table as Parquet, with its text exactly as stored."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import polars as pl

from valgraph.exports.flat_table import Row, rows
from valgraph.exports.selection import Export
from valgraph.model.errors import InputError

_NUMBERS = {"count": pl.Float64(), "compound": pl.Int64()}
_COLUMNS = pl.Schema({name: _NUMBERS.get(name, pl.String()) for name in Row._fields})
_BATCH_ROWS = 20_000


def _batches(export: Export) -> Iterator[pl.DataFrame]:
    """Yield the flat table in pieces. The first is empty, so that there is always at least one."""
    yield pl.DataFrame(schema=_COLUMNS)
    remaining = rows(export.entries())
    while batch := list(map(tuple, islice(remaining, _BATCH_ROWS))):
        yield pl.DataFrame(batch, _COLUMNS, orient="row")


def as_dataframe(export: Export) -> pl.DataFrame:
    """Return the whole flat table as a dataframe."""
    return pl.concat(_batches(export))


def write_parquet(export: Export, file: IO[bytes]) -> None:
    """Write the flat table as Parquet."""
    write_batches(_batches(export), file)


def write_batches(batches: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    """Write several dataframes with the same columns as one Parquet file.

    polars cannot append to a file, so each is first written to a temporary folder.
    """
    with TemporaryDirectory() as scratch:
        if file.isatty():
            raise InputError("Parquet is not text; name a file with -o, or redirect the output")
        parts: list[Path] = []
        for batch in batches:
            parts.append(Path(scratch, f"{len(parts)}.parquet"))
            batch.write_parquet(parts[-1])
        whole = Path(scratch, "whole.parquet")
        pl.scan_parquet(parts, glob=False).sink_parquet(whole)
        with whole.open("rb") as finished:
            shutil.copyfileobj(finished, file)
