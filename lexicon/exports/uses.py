"""The table of uses as a file for R, pandas or a spreadsheet."""

from collections.abc import Iterable
from typing import IO

import polars as pl

from valgraph.exports import format_of
from valgraph.exports.parquet import write_batches
from valgraph.model.errors import InputError
from valgraph.support.output import overwriting
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import on_one_line
from valgraph.support.text.spreadsheet import guarded, guarded_cell
from valgraph.views.formats import TABLE_FORMATS

_ADVICE = "the table of uses is written as .parquet, .csv or .tsv"


def write(
    batches: Iterable[pl.DataFrame], path: PathLike | None, format: str | None, force: bool
) -> None:
    """Write the table of uses, which comes in `batches`, to a path or to standard output.

    It is TSV unless `format` or the path's ending says otherwise. With `force`, any existing file
    may be replaced.
    """
    told = format_of(path)
    chosen = format or (told if told in TABLE_FORMATS else "tsv")
    if chosen not in TABLE_FORMATS:
        raise InputError(f"{_ADVICE}, not as {chosen}")
    kind = overwriting.Kind(
        f"a table of uses as {chosen}", [f".{chosen}"], is_text=chosen != "parquet"
    )
    overwriting.check_name(path, kind, _ADVICE, allow_other_text=force or format is not None)
    with overwriting.recorded_output(path, kind, force) as file:
        if chosen == "parquet":
            write_batches(batches, file)
        else:
            _write_text(batches, file, "," if chosen == "csv" else "\t")


def _write_text(batches: Iterable[pl.DataFrame], file: IO[bytes], separator: str) -> None:
    """Write CSV or TSV in which each row is one line, and no cell can be taken for a formula."""
    for number, batch in enumerate(batches):
        safe = batch.with_columns(on_one_line(guarded(pl.col(pl.String)))).rename(guarded_cell)
        file.write(safe.write_csv(separator=separator, include_header=not number).encode())
