"""The text of the `.cypher` files."""

from functools import cache
from pathlib import Path
from typing import LiteralString

_HERE = Path(__file__).parent


@cache
def statement(name: LiteralString) -> LiteralString:
    """One of the statements that valgraph itself sends."""
    return (_HERE / "statements" / f"{name}.cypher").read_text("utf-8")


@cache
def named_queries() -> dict[str, str]:
    """The queries that users can run by name."""
    return {path.stem: path.read_text("utf-8") for path in sorted(_HERE.glob("named/*.cypher"))}


def question_of(query: str) -> str:
    """What a query answers: its first comment."""
    return query.partition("\n")[0].removeprefix("//").strip()
