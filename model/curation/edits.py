"""What somebody does to an article in the dashboard's editor, one step at a time.

Every edit says which decisions its author had `seen`. It is refused if a later one has changed the
same part of the article, so two people can work on one verb without overwriting each other.
"""

from typing import Any, Literal

from msgspec import Struct

from valgraph.model.errors import ConflictError

# The labels that a line may get in place of a meaning's id. No id can be spelt like these.
NONE_OF_THESE = "(none)"
MISPARSED = "(misparsed)"
NO_LABEL = ""  # takes the line's label away

Field = Literal[
    "name",
    "definition",
    "labels",
    "links",
    "roles",
    "headword",
    "idiom",
    "variants",
    "wording",
    "patterns",
    "examples",
    "rules",
]


class LinesConflictError(ConflictError):
    """An edit was refused because somebody else has since labelled some of its lines otherwise.

    `uses` has the ids of those lines. The edit's other lines are not in conflict.
    """

    def __init__(self, cause: str, uses: list[str]) -> None:
        super().__init__(cause)
        self.uses = uses


class _Edit(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    """The fields that every edit has.

    `seen` is the number of the last decision about the verb that the page showed, or 0. A field
    called `meaning` in any edit holds a meaning's id.
    """

    lang: str
    verb: str
    seen: int


class Write(_Edit, frozen=True):
    """Give one field of a meaning a new value, in the form that it has in an article's JSON."""

    meaning: str
    field: Field
    value: Any


class Add(_Edit, frozen=True):
    """Add a meaning whose id is `meaning`. If it is `marked`, it has the reflexive headword."""

    meaning: str
    name: str
    definition: str = ""
    marked: bool = False


class Arrange(_Edit, frozen=True):
    """Move a meaning up or down, make it a sub-meaning of the one above, or take it out again."""

    meaning: str
    how: Literal["up", "down", "in", "out"]


class Merge(_Edit, frozen=True):
    """Merge a meaning into another."""

    meaning: str
    into: str


class Delete(_Edit, frozen=True):
    """Delete a meaning or an idiom."""

    meaning: str


class Label(_Edit, frozen=True):
    """Label some lines.

    `labels` maps the id of a use to the id of a meaning, or to NONE_OF_THESE, MISPARSED or
    NO_LABEL.
    """

    labels: dict[str, str]


class Quote(_Edit, frozen=True):
    """Make a use an example of a meaning, or take it off the examples."""

    use: str
    meaning: str
    is_example: bool


class Gather(_Edit, frozen=True):
    """Give a meaning all the lines that a search of the concordance found.

    `choice` has the fields of the search's `Choice`, and `headword` is the one whose lines were
    searched. If a `name` is given, the meaning is a new one.
    """

    headword: str
    choice: dict[str, str]
    meaning: str
    name: str | None = None
    definition: str = ""


class Fix(_Edit, frozen=True):
    """Add an idiom, given by its fixed slots, such as `np:acc=udział`."""

    idiom: str


class Move(_Edit, frozen=True):
    """Move some misread uses to another verb, another schema, or both."""

    uses: list[str]
    to_verb: str = ""
    to_schema: str = ""


class Spread(_Edit, frozen=True):
    """Turn spreading on or off."""

    is_on: bool


class Review(_Edit, frozen=True):
    """Mark the article as reviewed. `uses` is the verb's number of uses as the page showed it."""

    uses: float


class Undo(_Edit, frozen=True):
    """Undo the decisions that one edit made, which are given by their numbers."""

    decisions: list[int]


Edit = (
    Write
    | Add
    | Arrange
    | Merge
    | Delete
    | Label
    | Quote
    | Gather
    | Fix
    | Move
    | Spread
    | Review
    | Undo
)
