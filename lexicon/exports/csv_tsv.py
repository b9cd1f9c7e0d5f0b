"""The flat table as TSV and CSV: one row a line, and no cell that a spreadsheet would run."""

import codecs
import csv
from functools import partial
from pathlib import Path

from valgraph.exports.flat_table import OUR_COLUMNS, Row, rows
from valgraph.exports.selection import Export
from valgraph.support.output.destinations import output
from valgraph.support.output.overwriting import beginning
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import one_line
from valgraph.support.text.spreadsheet import guarded_cell


def _is_ours(separator: str, file: Path) -> bool:
    """Whether it has our columns, and none that somebody has added."""
    return beginning(file).startswith(tuple(separator.join(each) + "\n" for each in OUR_COLUMNS))


def _write(separator: str, export: Export, path: PathLike | None) -> None:
    with output(path) as file:
        text = codecs.getwriter("utf-8")(file)
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerow(Row._fields)
        writer.writerows(map(_cell, row) for row in rows(export.entries()))


def _cell(value: object) -> object:
    return one_line(guarded_cell(value)) if isinstance(value, str) else value


write_tsv, is_tsv = partial(_write, "\t"), partial(_is_ours, "\t")
write_csv, is_csv = partial(_write, ","), partial(_is_ours, ",")
