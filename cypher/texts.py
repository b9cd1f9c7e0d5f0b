"""The text of the `.cypher` files."""

import re
from functools import cache
from pathlib import Path
from typing import LiteralString, NamedTuple

from valgraph.cypher.generated import STATEMENTS

_HERE = Path(__file__).parent
_EXAMPLE = re.compile(r"^// \$(\w+) = (.*)\n", re.MULTILINE)


@cache
def statement(name: LiteralString) -> LiteralString:
    """Return the text of one of valgraph's own statements, from `statements/` or generated."""
    files = _HERE.glob(f"statements/*/{name}.cypher")
    return STATEMENTS.get(name) or next(files).read_text("utf-8")


class NamedQuery(NamedTuple):
    """A query that users run by name.

    `question` is its first comment, and `example` has a sample value for each parameter.
    """

    text: str
    question: str
    example: dict[str, str]

    @property
    def without_example(self) -> str:
        """The text without the comments that give the sample values, which are Polish."""
        return _EXAMPLE.sub("", self.text)


@cache
def named_queries() -> dict[str, NamedQuery]:
    """Return the query in each file of `named/`, by the file's name without its suffix.

    A comment such as `// $verb = kupić` gives a parameter's sample value.
    """
    texts = {path.stem: path.read_text("utf-8") for path in sorted(_HERE.glob("named/*.cypher"))}
    return {
        name: NamedQuery(
            text, text.partition("\n")[0].removeprefix("// "), dict(_EXAMPLE.findall(text))
        )
        for name, text in texts.items()
    }


def named_query(cypher: str) -> NamedQuery | None:
    """Return the named query whose name or whole text is `cypher`, or None if there is none."""
    words = _EXAMPLE.sub("", cypher).split()
    by_text = (each for each in named_queries().values() if each.without_example.split() == words)
    return named_queries().get(cypher.strip()) or next(by_text, None)
