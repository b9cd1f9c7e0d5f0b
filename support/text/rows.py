"""The rows that queries give, and their forms as text."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from valgraph.support.text.characters import legible
from valgraph.support.text.spreadsheet import guarded_cell

Rows = Sequence[Mapping[str, Any]]


class Vertex(dict[str, Any]):
    """A node's properties. It also knows which node it is, so that it can be drawn."""

    id: str
    labels: list[str]


class Edge(dict[str, Any]):
    """A relationship's properties, with its type and the ids of its ends."""

    id: str
    type: str
    ends: tuple[str, str]


def elements(value: object) -> Iterator[Vertex | Edge]:
    """Yield the nodes and relationships in a query's result, however deeply they are nested."""
    if isinstance(value, Vertex | Edge):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from elements(item)


def is_number(value: object) -> bool:
    """Decide whether a value is an int or a float, and not a bool."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def cell(value: object) -> str:
    """Return a value as a cell's text: a string as it is, None as "", and the rest as JSON."""
    if value is None:
        return ""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def parameter(text: str) -> Any:
    """Parse what somebody typed as a query's parameter: as JSON if it is that, or else as text."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return text


def as_json(rows: Rows) -> str:
    """Format the rows as an indented JSON list of objects."""
    return msgspec.json.format(msgspec.json.encode(rows)).decode() + "\n"


def as_csv(rows: Rows) -> str:
    """Format the rows as CSV with a header, safe to open in a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (*rows[:1], *(row.values() for row in rows)):
        writer.writerow(
            value if is_number(value) else guarded_cell(legible(cell(value))) for value in row
        )
    return text.getvalue()
