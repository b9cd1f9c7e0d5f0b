"""The flat table as TSV and CSV. Each row is one line, and no cell can be taken for a formula."""

import codecs
import csv
from functools import partial
from typing import IO

from valgraph.exports.flat_table import Row, rows
from valgraph.exports.selection import Export
from valgraph.support.text.characters import one_line
from valgraph.support.text.spreadsheet import guarded_cell


def _write(separator: str, export: Export, file: IO[bytes]) -> None:
    text = codecs.getwriter("utf-8")(file)
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows(map(_cell, row) for row in rows(export.entries()))


def _cell(value: object) -> object:
    return one_line(guarded_cell(value)) if isinstance(value, str) else value


write_tsv, write_csv = partial(_write, "\t"), partial(_write, ",")
