"""The flat table as TSV and CSV: one row a line, and no cell that a spreadsheet would run."""

import codecs
import csv
from pathlib import Path

from valgraph.exports.flat_table import Row, rows
from valgraph.exports.selection import Export
from valgraph.support.output.destinations import output
from valgraph.support.output.overwriting import beginning
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import one_line
from valgraph.support.text.spreadsheet import guarded_cell


def write_tsv(export: Export, path: PathLike | None) -> None:
    """Write the table with tabs."""
    _write(export, path, "\t")


def write_csv(export: Export, path: PathLike | None) -> None:
    """Write the table with commas."""
    _write(export, path, ",")


def is_tsv(file: Path) -> bool:
    """Whether it has our columns, and none that somebody has added."""
    return beginning(file).startswith("\t".join(Row._fields) + "\n")


def is_csv(file: Path) -> bool:
    """Whether it has our columns, and none that somebody has added."""
    return beginning(file).startswith(",".join(Row._fields) + "\n")


def _write(export: Export, path: PathLike | None, separator: str) -> None:
    with output(path) as file:
        text = codecs.getwriter("utf-8")(file)
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerow(Row._fields)
        writer.writerows(map(_cell, row) for row in rows(export.entries()))


def _cell(value: object) -> object:
    return one_line(guarded_cell(value)) if isinstance(value, str) else value
