"""Users' own Cypher, allowed only to read.

The driver's read mode refuses writes, but it lets a query end other transactions, list users and
fetch a URL. So the server is first asked to EXPLAIN the query, and its plan decides.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import neo4j
from neo4j.exceptions import ClientError, CypherSyntaxError, TransientError
from neo4j.graph import Node, Path, Relationship
from rich.cells import cell_len

from valgraph.cypher.connection import Connection
from valgraph.cypher.texts import named_queries
from valgraph.model.errors import QueryError
from valgraph.support import tracing
from valgraph.support.text.rows import Edge, Vertex

_EXPLAIN = "EXPLAIN\n"
_POSITION = re.compile(r" \(line \d+, column (\d+) \(offset: (\d+)\)\).*", re.DOTALL)
_AROUND = 35  # the characters shown on each side of a syntax error, so that the line does not wrap
_REFUSED_OPERATORS = ("LoadCSV", "Show", "Terminate")
_HARMLESS_PROCEDURES = (
    "db.labels(",
    "db.propertyKeys(",
    "db.relationshipTypes(",
    "db.schema.nodeTypeProperties(",
    "db.schema.relTypeProperties(",
    "db.schema.visualization(",
)


def run(
    connection: Connection,
    cypher: str,
    parameters: Mapping[str, Any],
    seconds: float,
    max_rows: int,
    write: bool = False,
) -> list[dict[str, Any]]:
    """Run a user's query, and return its rows as plain Python values.

    Raise QueryError if it is wrong, takes over `seconds` or gives over `max_rows`; whatever it
    wrote is then undone. Unless `write` is true, it is refused if it does anything but read the
    graph.
    """
    # The named queries only read, and checking takes longer than most of them do.
    is_checked = not write and all(cypher != each.text for each in named_queries().values())
    plugged_in = [row["name"] for row in connection.read("read_functions")] if is_checked else []
    tracing.note(cypher, parameters)
    with connection.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        try:
            if is_checked:
                explained = neo4j.Query(_EXPLAIN + cypher, timeout=seconds)
                _check(session.run(explained, dict(parameters)).consume(), plugged_in)
            # The session rolls back on any error. A `with` block for the transaction would keep
            # waiting for the server after Ctrl-C.
            transaction = session.begin_transaction(timeout=seconds)
            rows = list(islice(transaction.run(cypher, dict(parameters)), max_rows + 1))
            if len(rows) > max_rows:
                raise QueryError(
                    f"the query gives over {max_rows:,} rows; add LIMIT, or raise --max-rows"
                )
            transaction.commit()
        except (ClientError, TransientError) as error:
            raise _failure(error, cypher, seconds, len(_EXPLAIN) if is_checked else 0) from error
        except (OverflowError, TypeError, ValueError) as error:
            raise QueryError(f"a parameter or a result cannot be passed: {error}") from error
    names = rows[0].keys() if rows else []
    return [dict(zip(names, map(_plain, row), strict=True)) for row in rows]


def _check(summary: neo4j.ResultSummary, plugged_in: list[str]) -> None:
    """Raise QueryError unless the plan shows that the query only reads the graph.

    `plugged_in` has the names of the functions that plug-ins have added to the server.
    """
    if summary.query_type != "r" or not summary.plan:
        raise QueryError(
            "only queries that read are allowed, and this one would write or administer; "
            "`valgraph query --write` allows that"
        )
    for step in _steps(summary.plan):
        operator, details = step["operatorType"].partition("@")[0], step["args"].get("Details", "")
        # A plug-in's function may do anything, and APOC's can run further queries.
        calls = details.lower().replace("`", "")
        used = [name for name in plugged_in if f"{name.lower()}(" in calls]
        if operator == "ProcedureCall" and not details.startswith(_HARMLESS_PROCEDURES):
            used.append(details.partition("(")[0])
        if operator.startswith(_REFUSED_OPERATORS):
            used.append(operator)
        if used:
            raise QueryError(
                f"only queries that read the graph are allowed, and this one uses {used[0]}"
            )


def _steps(plan: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)


def _failure(
    error: ClientError | TransientError, cypher: str, seconds: float, added: int
) -> QueryError:
    """Turn the server's error into a QueryError that points at the fault in the user's text.

    `added` is the number of characters that were sent before that text.
    """
    if "TransactionTimedOut" in (error.code or ""):
        return QueryError(
            f"the query ran for over {seconds:g} seconds; narrow it, or raise --timeout"
        )
    message = f"bad Cypher: {error.message or 'the query failed'}"
    position = _POSITION.search(message) if isinstance(error, CypherSyntaxError) else None
    if not position:
        return QueryError(message)
    cause = message[: position.start()]
    if position[1] == "0":  # column 0 means that the fault has no one place
        return QueryError(cause)
    # Java counts in UTF-16, where an emoji is two.
    text = cypher.rstrip()
    before = text.encode("utf-16-le")[: 2 * (int(position[2]) - added)].decode("utf-16-le")
    *earlier, left = before.replace("\t", " ").split("\n")
    right = text[len(before) :].partition("\n")[0].rstrip()
    return QueryError(
        f"{cause} (line {len(earlier) + 1}, column {len(left) + 1})", _pointed(left, right)
    )


def _pointed(left: str, right: str) -> str:
    """Return `left` and `right` as one short line, with a caret under the start of `right`."""
    left = left if len(left) <= _AROUND else f"…{left[-_AROUND:]}"
    right = right if len(right) <= _AROUND else f"{right[:_AROUND]}…"
    return f"{left}{right}\n{' ' * cell_len(left)}^"


def _plain(value: Any) -> Any:
    """Convert a value from the driver to plain Python. A path becomes its nodes and edges."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case dict():
            return {name: _plain(item) for name, item in value.items()}
        case Node():
            node = Vertex(_plain(dict(value)))
            node.id, node.labels = value.element_id, sorted(value.labels)
            return node
        case Relationship(nodes=(Node() as start, Node() as end)):
            edge = Edge(_plain(dict(value)))
            edge.id, edge.type = value.element_id, value.type
            edge.ends = start.element_id, end.element_id
            return edge
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(each for step in steps for each in step)])
        case list():
            return [_plain(item) for item in value]
        case bytes() | bytearray():
            return value.hex()
        case _:
            return str(value)
