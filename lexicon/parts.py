"""Dealing a language's stored observations out to parts, which wait on disk if they are many."""

import io
import math
import pickle
import weakref
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import Any, Generic, NamedTuple

import polars as pl

from valgraph.model import observations
from valgraph.model.parts import Keep, Part, in_memory

PART_ROWS = 200_000
PARTS_IN_MEMORY = 4


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, pl.DataFrame):
            return NotImplemented
        return pl.read_ipc, (value.write_ipc(None, compression="lz4").getvalue(),)


class Shelf(Generic[Part]):
    """Parts in a temporary file of our own, which has no name and goes with the process."""

    def __init__(self, parts: Iterable[Part] = (), /) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        self._starts: list[int] = []
        weakref.finalize(self, self._file.close)
        for part in parts:
            self.append(part)

    def append(self, part: Part) -> None:
        """Put a part after the others."""
        self._starts.append(self._file.seek(0, io.SEEK_END))
        _Pickler(self._file).dump(part)

    def __getitem__(self, number: int) -> Part:
        self._file.seek(self._starts[number])
        part: Part = pickle.load(self._file)
        return part

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, range(len(self._starts)))


class Dealt(NamedTuple):
    """Parts of observations with `source` and `row`, and how to keep what is made of them."""

    parts: Iterable[pl.DataFrame]
    keep: Keep


def dealt(sources: Mapping[str, bytes], right_lemmas: Mapping[str, str]) -> Dealt:
    """The parts of these packed sources, with wrong lemmas changed into the right ones."""
    tables = {name: pl.scan_parquet(io.BytesIO(content)) for name, content in sources.items()}
    sizes = {name: table.select(pl.len()).collect().item() for name, table in tables.items()}
    count = math.ceil(sum(sizes.values()) / PART_ROWS) or 1
    is_small = count <= PARTS_IN_MEMORY
    pieces: list[pl.DataFrame] | Shelf[pl.DataFrame] = [] if is_small else Shelf()
    owners, first_row = [], 0
    for name, table in tables.items():
        for start in range(0, sizes[name], PART_ROWS * PARTS_IN_MEMORY):
            rows = _numbered(
                table.slice(start, PART_ROWS * PARTS_IN_MEMORY).collect(), name, first_row + start
            ).with_columns(pl.col("verb").replace(right_lemmas))
            shares = rows.with_columns(part=pl.col("verb").hash() % count)
            for (owner,), piece in shares.partition_by(
                "part", as_dict=True, include_key=False
            ).items():
                pieces.append(piece)
                owners.append(owner)
        first_row += sizes[name]

    def part(number: int) -> pl.DataFrame:
        own = (pieces[place] for place, owner in enumerate(owners) if owner == number)
        return pl.concat(
            [_numbered(pl.DataFrame(schema=observations.COLUMNS), "", 0), *own], rechunk=True
        )

    keep: Keep = in_memory if is_small else Shelf
    return Dealt(keep(map(part, sorted(set(owners)) or [0])), keep)


def _numbered(rows: pl.DataFrame, source: str, first_row: int) -> pl.DataFrame:
    named = observations.complete(rows).with_columns(source=pl.lit(source))
    return named.with_row_index("row", first_row)
