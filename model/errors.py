"""Every error that valgraph raises on purpose.

ValgraphError
├── InputError        a file, notation or option is wrong; nothing was stored
│   ├── ConflictError the entry has changed since the revision that a decision was made on
│   └── NoChangeError the lexicon is already as a decision asks
├── NotFoundError     no such verb, source, language or named query
├── QueryError        Cypher was wrong, refused or over a limit
└── DatabaseError     Neo4j cannot be fetched, started, reached or used
    ├── HaltedError   Neo4j works no more until it is restarted, as after a full disk
    └── FormatError   the stored lexicon has a format that this release does not know
"""

from os import PathLike


class ValgraphError(Exception):
    """The base of all valgraph's errors. Its text is a whole message for a user."""

    exit_code = 1


class InputError(ValgraphError):
    """A file, notation or option is wrong.

    `cause` is the message without the `file` and `line` at which the mistake was found.
    """

    exit_code = 3

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        self.cause = cause
        self.file = file
        self.line = line
        place = f"{file}" if line is None else f"{file}, line {line}"
        super().__init__(cause if file is None else f"{place}: {cause}")


class ConflictError(InputError):
    """The entry has changed since the revision that a decision was made on."""


class NoChangeError(InputError):
    """The lexicon is already as a decision asks."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason}, so nothing would change")


class NotFoundError(ValgraphError):
    """The lexicon has nothing of that name."""

    exit_code = 4


class QueryError(ValgraphError):
    """A query was wrong, tried to write, or ran over a limit.

    `excerpt` is the query's faulty line, with a caret under the fault.
    """

    exit_code = 5

    def __init__(self, cause: str, excerpt: str = "") -> None:
        self.cause = cause
        self.excerpt = excerpt
        super().__init__(f"{cause}\n{excerpt}" if excerpt else cause)


class DatabaseError(ValgraphError):
    """Neo4j cannot be fetched, started, reached or used."""

    exit_code = 6


class HaltedError(DatabaseError):
    """Neo4j has stopped working until it is restarted, as it does after the disk was full."""


class FormatError(DatabaseError):
    """The stored lexicon has a format that this release does not know."""

    exit_code = 7
