"""What a lexicographer has decided.

A decision names things by keys that last from build to build, and has no link to derived nodes.
Compound frames and meanings have no such keys, so a decision about one names its frames.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct, json

Action = Literal[
    "accept",
    "reject",
    "add",
    "grade",
    "reject-frame",
    "merge",
    "split",
    "name-meaning",
    "merge-lemma",
    "category",
    "pin",
    "comment",
    "review",
    "undo",
]
OPINIONS = ("pewny", "wątpliwy", "zły", "archaiczny", "potoczny", "wulgarny")
BAD = "zły"


class Proposal(Struct, frozen=True):
    """A decision as somebody wrote it, not yet checked. `file` and `line` tell where."""

    action: str
    lemma: str | None = None
    schema: str | None = None
    frames: Sequence[str] = ()
    value: str | None = None
    lang: str | None = None
    who: str | None = None
    when: str | None = None
    file: str | None = None
    line: int | None = None


class Decision(Struct, frozen=True, kw_only=True):
    """One decision. They apply in the order of their `number`.

    `lemma` is a verb, or for `category` a noun. A frame is its categories joined by `|`. A `pin`
    keeps its whole `example` as JSON, because a later load may choose other sentences. `seen_uses`
    and `seen_schemata` are what the corpus said of the verb at the time.
    """

    number: int
    lang: str
    action: Action
    lemma: str
    schema: str | None = None
    frames: tuple[str, ...] = ()
    value: str | None = None
    example: str | None = None
    who: str
    when: datetime
    seen_uses: float = 0
    seen_schemata: tuple[str, ...] = ()

    @property
    def pinned_source(self) -> str | None:
        """Where a pin's sentence is from. It is erased when that source is withdrawn."""
        return json.decode(self.example)["source"] if self.example else None

    @property
    def summary(self) -> str:
        """The decision in a line."""
        what = filter(None, (self.action, self.lemma, self.schema, self.value))
        return f"Decision {self.number}: {' '.join(what)}"

    def as_row(self) -> dict[str, object]:
        """The columns of a table of decisions."""
        return {
            "number": self.number,
            "lang": self.lang,
            "action": self.action,
            "lemma": self.lemma,
            "schema": self.schema,
            "frames": " ".join(self.frames) or None,
            "value": self.value,
            "who": self.who,
            "when": self.when.isoformat(timespec="seconds"),
        }


class Revisit(Struct, frozen=True):
    """A line of the worklist: a reviewed verb, what has changed since, and who last decided."""

    lang: str
    lemma: str
    change: str
    who: str
    when: datetime


def in_force(decisions: Iterable[Decision]) -> list[Decision]:
    """The decisions that are not undone, in order. To undo an `undo` brings a decision back."""
    undone: set[str | None] = set()
    standing = []
    for decision in reversed(list(decisions)):
        if str(decision.number) in undone:
            continue
        if decision.action == "undo":
            undone.add(decision.value)
        elif decision.action != "pin" or decision.example:
            standing.append(decision)
    return standing[::-1]
