"""The text of the `.cypher` files."""

import re
from functools import cache
from pathlib import Path
from typing import LiteralString, NamedTuple

_HERE = Path(__file__).parent


@cache
def statement(name: LiteralString) -> LiteralString:
    """One of the statements that valgraph itself sends."""
    return (_HERE / "statements" / f"{name}.cypher").read_text("utf-8")


class NamedQuery(NamedTuple):
    """A query that users run by name: its first comment, and parameters with which to try it."""

    text: str
    question: str
    example: dict[str, str]


@cache
def named_queries() -> dict[str, NamedQuery]:
    """Each file of `named/`. A comment such as `// $verb = kupić` gives a parameter's example."""
    texts = {path.stem: path.read_text("utf-8") for path in sorted(_HERE.glob("named/*.cypher"))}
    return {
        name: NamedQuery(
            text,
            text.partition("\n")[0].removeprefix("// "),
            dict(re.findall(r"^// \$(\w+) = (.*)$", text, re.MULTILINE)),
        )
        for name, text in texts.items()
    }
