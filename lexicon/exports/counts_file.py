"""The file of observations that `extract` writes."""

import io
from functools import partial
from pathlib import Path

import polars as pl

from valgraph.loader.tables.counts import REQUIRED
from valgraph.model.tables import observations
from valgraph.support.output import overwriting
from valgraph.support.paths import PathLike
from valgraph.support.text.spreadsheet import guarded
from valgraph.support.threads import in_threads

# How many rows a thread turns into text at a time.
_ROWS_AT_ONCE = 50_000
# The order of the columns in CSV and TSV is `_FIRST` and then `_LATER`, which a table may lack.
_LATER = sorted(observations.OPTIONAL_COLUMNS)
_FIRST = [*REQUIRED, *(name for name in observations.IDENTITY if name not in (*REQUIRED, *_LATER))]


def write_observations(table: pl.DataFrame, path: PathLike | None, *, force: bool = False) -> None:
    """Write observations to a path, or to standard output if `path` is None.

    A path that ends in `.parquet` gets the whole table. Otherwise the sentences are left out, and
    the table is written as CSV if the path ends in `.csv`, or else as TSV. With `force`, any
    existing file may be replaced.
    """
    check_destination(path, force)
    with overwriting.recorded_output(path, _kind(path), force) as file:
        if keeps_sentences(path):
            table.write_parquet(file)
        else:
            rows, separator = _as_text(table), _separator(path)
            file.write(f"{separator.join(rows.columns)}\n".encode())
            slices = rows.iter_slices(_ROWS_AT_ONCE)
            file.writelines(in_threads(partial(_lines, separator=separator), slices, 2))


def _lines(rows: pl.DataFrame, separator: str) -> bytes:
    texts = pl.col("verb", "heads", "conjuncts", "head_forms", "aspect", "group")
    # All six decimals are written, so that a reader cannot take 1.125 for 1,125.
    rows.with_columns(guarded(texts)).write_csv(
        lines := io.BytesIO(),
        include_header=False,
        separator=separator,
        float_scientific=False,
        float_precision=6,
    )
    return lines.getvalue()


def keeps_sentences(path: PathLike | None) -> bool:
    """Decide whether observations written to this path keep their sentences. Parquet does."""
    return Path(path or "").suffix.lower() == ".parquet"


def check_destination(path: PathLike | None, force: bool) -> None:
    """Raise an `InputError` if observations should not be written to this path.

    That is so if its ending promises another format, or if a file is there that is not the unedited
    output of an earlier `extract`. `force` allows any file, and any ending of a text format.
    """
    kind = _kind(path)
    overwriting.check_name(path, kind, "counts are written as .tsv, .csv or .parquet", force)
    overwriting.check_content(path, kind, force)


def _kind(path: PathLike | None) -> overwriting.Kind:
    endings = (".parquet",) if keeps_sentences(path) else (".tsv", ".csv", ".txt")
    return overwriting.Kind("a table of counts", endings)


def _separator(path: PathLike | None) -> str:
    return "," if overwriting.plain_name(path).endswith(".csv") else "\t"


def _as_text(table: pl.DataFrame) -> pl.DataFrame:
    """Prepare a table for CSV or TSV: no sentences, and integer counts if all of them are whole."""
    if table["text"].count():
        table = observations.in_order(observations.complete(observations.without_sentences(table)))
    if (whole := table["count"].cast(pl.Int64, strict=False)).eq_missing(table["count"]).all():
        table = table.with_columns(whole)
    return table.select(*_FIRST, *_LATER)
