"""Every error that valgraph raises on purpose.

ValgraphError
├── InputError        a file, notation or option is wrong; nothing was stored
├── NotFoundError     no such verb, source, language or named query
├── QueryError        Cypher was wrong, refused or over a limit
└── DatabaseError     Neo4j cannot be fetched, started, reached or used
    └── FormatError   the stored lexicon has a format that this release does not know
"""

from os import PathLike


class ValgraphError(Exception):
    """The base of them all. Its text is a whole message for a user."""


class InputError(ValgraphError):
    """A file, notation or option is wrong."""

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        self.cause = cause
        self.file = file
        self.line = line
        place = f"{file}" if line is None else f"{file}, line {line}"
        super().__init__(cause if file is None else f"{place}: {cause}")


class NotFoundError(ValgraphError):
    """The lexicon has nothing of that name."""


class QueryError(ValgraphError):
    """A query was wrong, would not only read, or ran over a limit."""


class DatabaseError(ValgraphError):
    """Neo4j cannot be fetched, started, reached or used."""


class FormatError(DatabaseError):
    """The stored lexicon has a format that this release does not know."""
