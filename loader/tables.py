"""Tables as people save them: any of five formats, with the header wherever it is."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

import polars as pl

from valgraph.loader.files import InputFile
from valgraph.model.errors import InputError
from valgraph.model.spreadsheet import unguarded

LINE = " line"
MAX_NUMBER = 1e9
_SEPARATORS = "\t;,|"
_HEADER_LINES = 50
_BATCH_ROWS = 100_000

Value = TypeVar("Value")
Row = tuple[int, Sequence[str | None]]


class Table:
    """A file's rows under the names of its header, with LINE telling where each was.

    Text is trimmed and in NFC, empty cells are null, and empty rows are gone.
    """

    def __init__(
        self, file: InputFile, required: Sequence[str], cells: Iterable[Row] | None = None
    ) -> None:
        """Read the file, or take the `cells` that a reader of another notation made of it."""
        self.file = file
        self._required = required
        self._separator = ""
        read = {".xlsx": self._sheet, ".jsonl": self._json_lines, ".parquet": self._parquet}
        rows = (
            read.get(file.suffix, self._delimited)() if cells is None else self._under_header(cells)
        )
        text = pl.col(pl.String).str.strip_chars().str.normalize("NFC").replace("", None)
        rows = rows.with_columns(text).filter(pl.any_horizontal(pl.exclude(LINE).is_not_null()))
        if nested := [name for name in required if rows.schema[name].is_nested()]:
            raise InputError(f"the column {nested[0]} holds lists, not single values", file.name)
        # Files joined end to end repeat their header.
        is_header = (
            pl.col(name).cast(pl.String).str.to_lowercase().eq_missing(name) for name in required
        )
        self.rows = rows.filter(~pl.all_horizontal(is_header))
        for name in required:
            self.refuse(pl.col(name).is_null(), f"the {name} is missing")

    def refuse(self, wrong: pl.Expr, cause: str, shown: str | None = None) -> None:
        """Stop at the first row that is wrong, quoting its cell in the column `shown`."""
        if len(found := self.rows.filter(wrong).head(1)):
            quoted = f"{str(found[shown].item())[:60]!r} " if shown else ""
            raise InputError(quoted + cause, self.file.name, found[LINE].item())

    def parsed(
        self, column: str, parse: Callable[[str], Value], rows: pl.DataFrame | None = None
    ) -> dict[str, Value]:
        """What `parse` makes of each distinct value of a column, here or in `rows` made from these."""
        values = {}
        firsts = (
            (self.rows if rows is None else rows)
            .select(column, LINE)
            .drop_nulls()
            .unique(column, keep="first", maintain_order=True)
        )
        for text, line in firsts.iter_rows():
            try:
                values[text] = parse(str(text))
            except InputError as error:
                raise InputError(error.cause, self.file.name, line) from None
        return values

    def numbers(self, column: str) -> pl.Expr:
        """A column of numbers from 0 to MAX_NUMBER, however they were spelt."""
        if self.rows[column].dtype.is_numeric():
            number = pl.col(column).cast(pl.Float64)
        else:
            values = self.parsed(column, lambda text: _number(text, self._separator))
            number = (
                pl.col(column)
                .cast(pl.String)
                .replace_strict(values, default=None, return_dtype=pl.Float64)
            )
        self.refuse(
            ~number.is_between(0, MAX_NUMBER),
            f"is not a {column} from 0 to {MAX_NUMBER:,.0f}",
            column,
        )
        return number

    def _delimited(self) -> pl.DataFrame:
        lines = self.file.lines()
        start = list(islice(lines, _HEADER_LINES))
        self._separator = separator_of(start, self._required) or "\t"
        reader = csv.reader(
            chain(start, lines), delimiter=self._separator, skipinitialspace=True, strict=True
        )

        def numbered() -> Iterator[Row]:
            line = 1
            try:
                for cells in reader:
                    yield line, cells
                    line = reader.line_num + 1
            except csv.Error as error:
                raise InputError(f"the row cannot be read: {error}", self.file.name, line) from None

        return self._under_header(numbered()).with_columns(unguarded(pl.col(pl.String)))

    def _sheet(self) -> pl.DataFrame:
        import fastexcel

        try:
            book = fastexcel.read_excel(self._bytes())
            sheets = [
                book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
                for name in book.sheet_names
            ]
        except fastexcel.FastExcelError:
            raise InputError("this is not a workbook that can be read", self.file.name) from None
        fitting = [
            sheet
            for sheet in sheets
            if any(_is_header(row, self._required) for row in sheet.head(_HEADER_LINES).rows())
        ]
        if len(fitting) > 1:
            raise InputError(
                "several sheets hold such a table; save the one to load by itself", self.file.name
            )
        return self._under_header(enumerate(fitting[0].iter_rows() if fitting else (), 1))

    def _json_lines(self) -> pl.DataFrame:
        records = []
        for number, line in enumerate(self.file.lines(), 1):
            try:
                record = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError) as error:
                raise InputError(
                    f"this is not JSON: {error}".partition(": line")[0], self.file.name, number
                ) from None
            if not isinstance(record, dict):
                raise InputError("the line is not a JSON object", self.file.name, number)
            records.append({_name(key): _cell(value) for key, value in record.items()})
        names = list(dict.fromkeys(chain.from_iterable(records)))
        rows = ([record.get(name) for name in names] for record in records)
        return self._under_header(enumerate(chain([names], rows)))

    def _parquet(self) -> pl.DataFrame:
        try:
            rows = pl.read_parquet(io.BytesIO(self._bytes()))
        except (pl.exceptions.PolarsError, OSError):
            raise InputError(
                "this is not a Parquet file that can be read", self.file.name
            ) from None
        if not _is_header(rows.columns, self._required):
            raise self._no_header()
        return rows.rename(_name).with_row_index(LINE, 1).cast({LINE: pl.Int64})

    def _bytes(self) -> bytes:
        with self.file.open() as stream:
            return stream.read()

    def _under_header(self, rows: Iterable[Row]) -> pl.DataFrame:
        rows = iter(rows)
        headers = (row for row in islice(rows, _HEADER_LINES) if _is_header(row[1], self._required))
        if (found := next(headers, None)) is None:
            raise self._no_header()
        names = [_name(cell) or f" unnamed {place}" for place, cell in enumerate(found[1])]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"two columns are called {repeated[0]}", self.file.name, found[0])
        schema = pl.Schema({LINE: pl.Int64(), **dict.fromkeys(names, pl.String())})
        batches = [pl.DataFrame(schema=schema)]
        while batch := [self._fitted(row, len(names)) for row in islice(rows, _BATCH_ROWS)]:
            batches.append(pl.DataFrame(batch, schema, orient="row"))
        return pl.concat(batches)

    def _fitted(self, row: Row, width: int) -> tuple[object, ...]:
        line, cells = row
        if any(cell and cell.strip() for cell in cells[width:]):
            cause = f"the row has more cells than the header; quote a value that holds {self._separator!r}"
            raise InputError(cause, self.file.name, line)
        return (line, *cells[:width], *[None] * (width - len(cells)))

    def _no_header(self) -> InputError:
        return InputError(
            f"no header names the columns {', '.join(self._required)}", self.file.name, 1
        )


def separator_of(lines: Iterable[str], required: Sequence[str]) -> str | None:
    """The separator under which one of these lines is the header."""
    for line in lines:
        for separator in _SEPARATORS:
            if _is_header([cell.strip().strip('"') for cell in line.split(separator)], required):
                return separator
    return None


def _name(cell: str | None) -> str:
    return (cell or "").strip().lstrip("#").strip().lower()


def _is_header(cells: Sequence[str | None], required: Sequence[str]) -> bool:
    return {_name(cell) for cell in cells}.issuperset(required)


def _cell(value: object) -> str | None:
    if isinstance(value, list):
        return "|".join(_cell(item) or "_" for item in value)
    return None if value is None else str(value)


def _number(text: str, separator: str) -> float:
    """A number with either decimal mark, and with or without marks between its thousands.

    >>> [_number(text, ";") for text in ("1,5", "1 234", "1.234,5", "1,234,567")]
    [1.5, 1234.0, 1234.5, 1234567.0]
    """
    digits = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", text)
    # A point is a decimal mark, except in the files of spreadsheets that write a decimal comma.
    doubtful = ",." if separator == ";" else ","
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{doubtful}]\d{{3}}", digits):
        whole, part = re.split("[,.]", digits)
        raise InputError(f"{text!r} is ambiguous; write {whole}{part} or {whole}.{part}0")
    if grouped := re.fullmatch(r"\d{1,3}([,.])\d{3}(\1\d{3})*((?!\1)[,.]\d+)?", digits):
        if grouped[2] or grouped[3]:
            digits = digits.replace(grouped[1], "")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        raise InputError(f"{text[:60]!r} is not a number") from None
