"""Reading tables as people save them, in CSV, TSV, xlsx, JSON Lines or Parquet.

Real tables have titles above the header, capitals in the columns' names, empty rows, and numbers
written in a local style. A Table evens all that out, and remembers each row's line for errors:

>>> cells = [(1, ["My counts"]), (2, ["Verb", "Count"]), (3, ["", ""]), (4, [" pić ", "1 234,5"])]
>>> table = Table(InputFile.at("counts.csv"), ["verb", "count"], cells)
>>> table.rows.select(LINE, "verb", table.numbers("count")).rows()
[(4, 'pić', 1234.5)]
"""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

import msgspec
import polars as pl

from valgraph.loader.input_file import InputFile, refuse_unsupported
from valgraph.loader.tables.delimited import Record, records
from valgraph.model.errors import InputError
from valgraph.support.text.spreadsheet import unguarded

# The column of line numbers. Names in a header are trimmed, so its space prevents a clash.
LINE = " line"
MAX_NUMBER = 1e9
MAX_COLUMNS = 1_000
_SEPARATORS = "\t;,|"
# How many of a file's first lines are searched for the header.
_HEADER_LINES = 50
# How many rows are read and checked at a time.
_BATCH_ROWS = 100_000
# Byte-order marks and zero-width spaces come along when files are joined and cells are pasted.
_INVISIBLE = "\ufeff\u200b"

_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
# `1,234` and `1.234` can each mean two things, so the rest of their column has to tell which.
_AMBIGUOUS = re.compile(r"([1-9]\d{0,2})([,.])(\d{3})")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*((?!\1)[,.]\d+)?")

Value = TypeVar("Value")
# A row's line number and its cells.
Row = tuple[int, Sequence[str | None]]


class Table:
    """The `rows` of a table file, under the names in its header, with line numbers in LINE.

    Text is trimmed and in NFC, empty cells are null, and empty rows are gone.
    """

    def __init__(
        self, file: InputFile, required: Sequence[str], cells: Iterable[Row] | None = None
    ) -> None:
        """Read a file, whose header and every row must have the `required` columns.

        If `cells` is given, it supplies the rows, as parsed from a file in another notation.
        """
        self.file = file
        self._required = required
        self._separator = ""
        self._has_nulls = False
        self._lines_quoting_na: list[int] = []
        refuse_unsupported(file)
        read = {".xlsx": self._sheet, ".parquet": self._parquet}.get(file.suffix, self._text)
        batches = read() if cells is None else self._under_header(cells)
        self.rows = pl.concat(map(self._tidied, batches), how="diagonal")

    def _tidied(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Clean and check one batch as it is read, so that empty and wrong rows never pile up."""
        text = pl.col(pl.String).str.strip_chars(_INVISIBLE).str.strip_chars().str.normalize("NFC")
        rows = rows.with_columns(text.replace("", None)).filter(
            pl.any_horizontal(pl.exclude(LINE).is_not_null())
        )
        for name in self._required:
            if rows.schema[name].is_nested() or rows.schema[name] == pl.Binary:
                raise InputError(
                    f"the column {name} holds neither text nor numbers", self.file.name
                )
        # Files joined end to end repeat their header.
        is_header = (
            pl.col(name).cast(pl.String).str.to_lowercase().eq_missing(name)
            for name in self._required
        )
        self.rows = rows.filter(~pl.all_horizontal(is_header))
        for name in self._required:
            self.refuse(pl.col(name).is_null(), f"the row has no value in the column {name}")
            self.refuse(
                pl.col(name).cast(pl.String).str.contains(r"\p{Cc}"),
                "holds a line break, a tab or another control character",
                name,
            )
        return self.rows

    def refuse(self, wrong: pl.Expr, cause: str, shown: str | None = None) -> None:
        """Raise InputError with `cause` at the first row for which `wrong` is true, if any.

        If `shown` names a column, the message starts by quoting the row's cell in it.
        """
        if len(found := self.rows.filter(wrong).head(1)):
            quoted = f"{str(found[shown].item())[:60]!r} " if shown else ""
            raise InputError(quoted + cause, self.file.name, found[LINE].item())

    def spells_words(self) -> pl.Expr:
        """Return an expression for whether `NA` in a row is a word, not R's mark for no value.

        R puts the word in quotation marks, and JSON and Parquet have nulls of their own.
        """
        return pl.col(LINE).is_in(self._lines_quoting_na) | self._has_nulls

    def parsed(
        self, column: str, parse: Callable[[str], Value], rows: pl.DataFrame | None = None
    ) -> dict[str, Value]:
        """Parse each distinct value of a column, and return the results by value.

        An InputError from `parse` is given the file, and the first line that has the value. `rows`
        may give a table to use instead of this one's own rows. It must have LINE.
        """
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
        """Return an expression for a column as numbers, whatever marks they are written with.

        A value that is not a number from 0 to MAX_NUMBER raises InputError.
        """
        if self.rows[column].dtype.is_numeric():
            number = pl.col(column).cast(pl.Float64)
        else:
            # Numeric cells of workbooks and JSON arrive here as text with a decimal point.
            written = map(str, self.rows[column].drop_nulls().unique())
            mark = _decimal_mark(written, points_are_decimal=not self._separator)
            values = self.parsed(column, lambda text: _number(text, mark))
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

    def _text(self) -> Iterable[pl.DataFrame]:
        lines = self.file.lines()
        start = list(islice(lines, _HEADER_LINES))
        if self.file.suffix == ".jsonl" or is_json(start):
            return self._json_lines(chain(start, lines))
        self._separator = separator_of(start, self._required) or "\t"
        return map(_unguarded, self._under_header(self._delimited(chain(start, lines))))

    def _delimited(self, lines: Iterable[str]) -> Iterator[Row]:
        lines = iter(lines)
        # Titles above the header are skipped unparsed, as their quotation marks need not pair up.
        titles = 0
        for header in islice(lines, _HEADER_LINES):
            if separator_of([header], self._required):
                break
            titles += 1
        else:
            return
        read = records(chain([header], lines), self._separator, titles + 1, self.file.name)
        start = list(islice(read, _HEADER_LINES))
        if self._separator != "," and _has_row_names(start):
            start[0].cells.insert(0, "")
        for line, cells, text in chain(start, read):
            if '"NA"' in text:
                self._lines_quoting_na.append(line)
            yield line, cells

    def _sheet(self) -> Iterable[pl.DataFrame]:
        fitting = [
            sheet
            for sheet in _sheets(self.file)
            if any(_is_header(row, self._required) for row in sheet.head(_HEADER_LINES).rows())
        ]
        if len(fitting) > 1:
            raise InputError(
                "several sheets hold such a table; save the one to load by itself", self.file.name
            )
        rows = enumerate(fitting[0].iter_rows() if fitting else (), 1)
        return map(_unguarded, self._under_header(rows))

    def _json_lines(self, lines: Iterable[str]) -> Iterator[pl.DataFrame]:
        self._has_nulls = True
        objects = self._json_objects(lines)
        names: dict[str, None] = {}
        while batch := dict(islice(objects, _BATCH_ROWS)):
            names |= dict.fromkeys(chain.from_iterable(batch.values()))
            rows = ((line, list(map(record.get, names))) for line, record in batch.items())
            yield from self._under_header(chain([(0, list(names))], rows))
        if not names:
            raise self._no_header()

    def _json_objects(self, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str | None]]]:
        """Yield the line number and the cells of each JSON object that is not empty."""
        for number, line in enumerate(lines, 1):
            try:
                record = msgspec.json.decode(line) if line.strip() else {}
            except (msgspec.DecodeError, RecursionError) as error:
                cause = f"each line must be one whole JSON object ({error})"
                raise InputError(cause, self.file.name, number) from None
            if not isinstance(record, dict):
                raise InputError("the line is not a JSON object", self.file.name, number)
            cells = {_name(key): _cell(value) for key, value in record.items()}
            if len(cells) < len(record):
                self._check_names([_name(key) for key in record], number)
            if cells:
                yield number, cells

    def _parquet(self) -> Iterable[pl.DataFrame]:
        self._has_nulls = True
        rows = _parquet_rows(self.file)
        if not _is_header(rows.columns, self._required):
            raise self._no_header()
        rows = rows.cast({pl.selectors.categorical() | pl.selectors.enum(): pl.String})
        self._check_names([_name(name) for name in rows.columns], None)
        return [rows.rename(_name).with_row_index(LINE, 1).cast({LINE: pl.Int64})]

    def _under_header(self, rows: Iterable[Row]) -> Iterator[pl.DataFrame]:
        """Find the header among the first rows, and yield the rows below it in batches."""
        rows = iter(rows)
        headers = (row for row in islice(rows, _HEADER_LINES) if _is_header(row[1], self._required))
        if (found := next(headers, None)) is None:
            raise self._no_header()
        line, header = found
        named = {_name(cell): place for place, cell in enumerate(header) if _name(cell)}
        self._check_names(list(filter(None, map(_name, header))), line)
        places = list(named.values())
        # A cell with no heading is ignored as a note. But where commas separate the cells, one
        # after the last named column may be the end of a number such as `1,5`, and is refused.
        width = places[-1] + 1 if self._separator == "," else len(header)
        schema = pl.Schema({LINE: pl.Int64(), **dict.fromkeys(named, pl.String())})
        yield pl.DataFrame(schema=schema)
        while batch := [self._fitted(row, places, width) for row in islice(rows, _BATCH_ROWS)]:
            yield pl.DataFrame(batch, schema, orient="row")

    def _check_names(self, names: Sequence[str], line: int | None) -> None:
        if len(names) > MAX_COLUMNS:
            raise InputError(
                f"the table has over {MAX_COLUMNS:,} columns", self.file.name, line or None
            )
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise InputError(f"two columns are called {repeated[0][:60]!r}", self.file.name, line)

    def _fitted(self, row: Row, places: Sequence[int], width: int) -> tuple[object, ...]:
        """Return a row's line and its cells at `places`. Refuse a value past `width` cells."""
        line, cells = row
        size = len(cells)
        if size > width and any(cell and cell.strip() for cell in cells[width:]):
            cause = "the row has more cells than the header; quote a value that holds "
            raise InputError(cause + repr(self._separator), self.file.name, line)
        return (line, *[cells[place] if place < size else None for place in places])

    def _no_header(self) -> InputError:
        cause = f"no header names the columns {', '.join(self._required)}"
        if self._separator:
            cause += ", separated by tabs, commas, semicolons or |"
        return InputError(cause, self.file.name, 1)


def possible_headers(file: InputFile) -> list[set[str]]:
    """Return the column names in each of a file's first rows, since any could be the header."""
    rows: Iterable[Sequence[str | None]]
    if file.suffix == ".parquet":
        rows = [_parquet_rows(file, 0).columns]
    elif file.suffix == ".xlsx":
        rows = (row for sheet in _sheets(file) for row in sheet.head(_HEADER_LINES).rows())
    elif is_json(lines := file.beginning().splitlines()[:_HEADER_LINES]):
        rows = [re.findall(r'"(\w+)"\s*:', "".join(lines))]
    else:
        rows = (_split(line, separator) for line in lines for separator in _SEPARATORS)
    return [set(map(_name, row)) for row in rows]


def _unguarded(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(unguarded(pl.col(pl.String)))


def _sheets(file: InputFile) -> list[pl.DataFrame]:
    import fastexcel

    try:
        book = fastexcel.read_excel(_bytes(file))
        return [
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in book.sheet_names
        ]
    except fastexcel.FastExcelError:
        raise InputError("this is not a workbook that can be read", file.name) from None


def _parquet_rows(file: InputFile, limit: int | None = None) -> pl.DataFrame:
    try:
        return pl.read_parquet(io.BytesIO(_bytes(file)), n_rows=limit)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError("this is not a Parquet file that can be read", file.name) from None


def _bytes(file: InputFile) -> bytes:
    with file.open() as stream:
        return stream.read()


def _has_row_names(start: Sequence[Record]) -> bool:
    """Decide whether the rows are numbered in a column with no heading, as by R's write.table."""
    header, *rows = (record.cells for record in start if record.cells)
    return any(cells[-1] for cells in rows) and all(
        len(cells) == len(header) + 1 and cells[0].isdigit() for cells in rows
    )


def is_json(lines: Iterable[str]) -> bool:
    """Decide whether these lines start with a JSON object, or with a list of objects."""
    return re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:', "".join(lines)) is not None


def separator_of(lines: Iterable[str], required: Sequence[str]) -> str | None:
    """Return the separator that splits one of `lines` into a header with the `required` columns.

    Return None if no line is such a header.
    """
    for line in lines:
        for separator in _SEPARATORS:
            if _is_header(_split(line, separator), required):
                return separator
    return None


def _split(line: str, separator: str) -> list[str]:
    return [cell.strip().strip('"') for cell in line.split(separator)]


def _name(cell: str | None) -> str:
    return (cell or "").strip(_INVISIBLE).strip().lstrip("#").strip().lower()


def _is_header(cells: Sequence[str | None], required: Sequence[str]) -> bool:
    return {_name(cell) for cell in cells}.issuperset(required)


def _cell(value: object) -> str | None:
    if isinstance(value, list):
        return "|".join("_" if item is None else str(item) for item in value) or "_"
    return None if value is None else str(value)


def _decimal_mark(texts: Iterable[str], points_are_decimal: bool = False) -> str | None:
    """Return the decimal mark that the unambiguous numbers show, or None if both or neither.

    With `points_are_decimal`, `1.234` is unambiguous until some other number has a comma.

    >>> _decimal_mark(["1.234", "2,5"]), _decimal_mark(["1,234,567"]), _decimal_mark(["1.234", "7"])
    (',', '.', None)
    """
    texts = list(texts)
    if points_are_decimal and not any("," in text for text in texts):
        return "."
    marks: set[str] = set()
    for text in texts:
        if _AMBIGUOUS.fullmatch(text):
            continue
        if grouped := _GROUPED.fullmatch(text):
            marks.add("." if grouped[1] == "," else ",")
        else:
            marks.update(mark for mark in ",." if mark in text)
    return marks.pop() if len(marks) == 1 else None


def _number(text: str, mark: str | None) -> float:
    """Parse a number. `mark` is the decimal mark of its column, if that is known.

    >>> [_number(text, ",") for text in ("1,5", "1 234", "1.234", "1,234", "1.234,5")]
    [1.5, 1234.0, 1234.0, 1.234, 1234.5]
    """
    digits = _SPACING.sub("", text)
    if ambiguous := _AMBIGUOUS.fullmatch(digits):
        whole, written, part = ambiguous.groups()
        if mark is None:
            raise InputError(f"{text!r} is ambiguous; write {whole}{part} or {whole}.{part}0")
        digits = digits if written == mark else whole + part
    elif grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        raise InputError(f"{text[:60]!r} is not a number") from None
