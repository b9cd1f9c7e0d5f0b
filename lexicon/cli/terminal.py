"""Print results to standard output, and messages and progress bars to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from valgraph.model.errors import InputError
from valgraph.support.progress import Advance
from valgraph.support.text.characters import legible
from valgraph.support.text.rows import Rows, as_csv, as_json, cell, is_number


def say(message: str) -> None:
    """Print a message that is not a result, such as a warning, to standard error."""
    print(legible(message), file=sys.stderr)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """Show a progress bar during the block, and yield the function that advances it.

    `total` is the number of steps, if known. No bar is shown unless standard error is a terminal.
    """
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:
        task = bars.add_task(label, total=total)
        yield lambda steps: bars.advance(task, steps)


def print_rows(rows: Rows, row_format: str = "table") -> None:
    """Print rows as aligned columns (`table`), as a list of objects (`json`) or as `csv`."""
    if row_format == "json":
        sys.stdout.write(as_json(rows))
    elif not rows:
        print("(no rows)", file=sys.stderr)
    elif row_format == "csv":
        sys.stdout.write(as_csv(rows))
    else:
        lines = [
            [legible(cell(value)).replace("\n", " ") for value in row]
            for row in (rows[0], *(row.values() for row in rows))
        ]
        widths = [min(max(map(len, column)), 60) for column in zip(*lines, strict=True)]
        numeric = [is_number(value) for value in rows[0].values()]
        for line in lines:
            cells = zip(line, widths, numeric, strict=True)
            print(
                "  ".join(
                    text.rjust(width) if right else text.ljust(width)
                    for text, width, right in cells
                ).rstrip()
            )


def print_result(report: object, lines: Iterable[str], as_json: bool) -> None:
    """Print `report` as one line of JSON if `as_json`, or else print its `lines` for people."""
    if as_json:
        print(msgspec.json.encode(report, enc_hook=_encodable).decode())
    else:
        for line in lines:
            print(legible(line))


def _encodable(value: object) -> object:
    """Turn an InputError in a report into a JSON object, which msgspec cannot do itself."""
    if isinstance(value, InputError):
        return {"file": str(value.file), "line": value.line, "cause": value.cause}
    raise NotImplementedError(type(value))
