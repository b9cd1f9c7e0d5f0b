"""Dealing a language's stored observations out to parts, which wait on disk if they are many."""

import io
import math
from collections.abc import Mapping

import polars as pl

from valgraph.model.tables import observations
from valgraph.model.tables.stages import Observations
from valgraph.support.parts import Parts

PART_ROWS = 200_000
PARTS_IN_MEMORY = 4


def dealt(sources: Mapping[str, bytes], right_lemmas: Mapping[str, str]) -> Parts[Observations]:
    """The parts of these packed sources, with wrong lemmas changed into the right ones."""
    tables = {name: pl.scan_parquet(io.BytesIO(content)) for name, content in sources.items()}
    sizes = {name: table.select(pl.len()).collect().item() for name, table in tables.items()}
    count = math.ceil(sum(sizes.values()) / PART_ROWS) or 1
    on_disk = count > PARTS_IN_MEMORY
    pieces: Parts[Observations] = Parts(on_disk=on_disk)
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

    return Parts(map(part, sorted(set(owners)) or [0]), on_disk)


def _numbered(rows: pl.DataFrame, source: str, first_row: int) -> pl.DataFrame:
    named = observations.complete(rows).with_columns(source=pl.lit(source))
    return named.with_row_index("row", first_row)
