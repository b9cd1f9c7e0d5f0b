"""What a lexicographer has decided.

A decision names things by keys that last from build to build, and has no link to derived nodes.
Compound frames and meanings have no such keys, so a decision about one names its frames.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from enum import Enum
from typing import Literal

from msgspec import Struct

Action = Literal[
    "accept",
    "reject",
    "add",
    "grade",
    "reject-frame",
    "merge",
    "split",
    "name-meaning",
    "accept-idiom",
    "reject-idiom",
    "add-idiom",
    "merge-lemma",
    "admit",
    "category",
    "pin",
    "comment",
    "review",
    "undo",
]
OPINIONS = ("pewny", "wątpliwy", "zły", "archaiczny", "potoczny", "wulgarny")
IDIOM_ACTIONS = ("accept-idiom", "reject-idiom", "add-idiom")
BAD = "zły"


class Proposal(Struct, frozen=True):
    """A decision as somebody wrote it, not yet checked.

    `revision` is that of the entry that they saw. In a table, `file` and `line` tell where it is,
    and `row` is a fingerprint of what it says.
    """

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
    row: str | None = None
    revision: str | None = None


class Decision(Struct, frozen=True, kw_only=True):
    """One decision. They apply in the order of their `number`.

    `lemma` is a verb, or for `category` a noun. A frame is its categories joined by `|`.

    A decision about an idiom has its key as `value`.

    A `pin` has its use's id as `value`, and no sentence. Only a decision of format 1 has an
    `example`, until it is migrated.

    `row` is the fingerprint of the table's row that made it. `seen_uses` and `seen_schemata` are
    what the corpus said of the verb at the time, and `seen_idle` the numbers of the decisions that
    had no effect then, if that was noted.
    """

    number: int
    lang: str
    action: Action
    lemma: str
    schema: str | None = None
    frames: tuple[str, ...] = ()
    value: str | None = None
    example: str | None = None
    row: str | None = None
    who: str
    when: datetime
    seen_uses: float = 0
    seen_schemata: tuple[str, ...] = ()
    seen_idle: tuple[int, ...] | None = None

    @property
    def content(self) -> tuple[object, ...]:
        """What was decided, whoever did it and whenever."""
        return self.lang, self.action, self.lemma, self.schema, self.frames, self.value

    @property
    def summary(self) -> str:
        """The decision in a line."""
        what = filter(None, (self.action, self.lemma, self.schema, self.value))
        return f"Decision {self.number}: {' '.join(what)}"

    def as_row(self) -> dict[str, object]:
        """The columns of a table of decisions."""
        columns = ("number", "lang", "action", "lemma", "schema", "frames", "value", "who")
        return {name: getattr(self, name) for name in columns} | {
            "frames": " ".join(self.frames) or None,
            "when": self.when.isoformat(timespec="seconds"),
        }


class Change(Enum):
    """How a verb's evidence has changed since a decision. The value words it for people."""

    VERB_GONE = "no evidence is left"
    NEW_SCHEMA = "new schema {schema}"
    SCHEMA_GONE = "no evidence is left for {schema}"
    NOT_KEPT = "{schema} is no longer kept"
    IDIOM_GONE = "no evidence is left for the idiom {decision.value}"
    FRAMES_GONE = "the frames of decision {decision.number} ({decision.action}) are gone"
    SENTENCE_GONE = "the sentence that decision {decision.number} pinned is gone"
    NAME_HIDDEN = "the meaning “{decision.value}” is now one with another, whose name is shown"


class Revisit(Struct, frozen=True):
    """A line of the worklist: a reviewed verb, what has changed since, and who last decided.

    The change concerns the whole verb, or one `schema`, or what one `decision` names.
    """

    lang: str
    lemma: str
    kind: Change
    who: str
    when: datetime
    schema: str | None = None
    decision: Decision | None = None

    @property
    def change(self) -> str:
        """The change in words."""
        return self.kind.value.format(schema=self.schema, decision=self.decision)

    def as_row(self) -> dict[str, object]:
        """The columns of the worklist."""
        return {
            "lang": self.lang,
            "lemma": self.lemma,
            "change": self.change,
            "who": self.who,
            "when": f"{self.when:%Y-%m-%d}",
        }


class Doubtful(Struct, frozen=True):
    """A lemma that may be no verb, and has no entry. `form` is the word in its `sentence`."""

    lang: str
    lemma: str
    count: float
    form: str | None
    sentence: str | None


def undone_by(decisions: Iterable[Decision]) -> dict[int, Decision]:
    """For each undone decision's number, the `undo` that undid it. An `undo` can be undone."""
    undoings: dict[int, Decision] = {}
    for decision in reversed(list(decisions)):
        if decision.action == "undo" and decision.value and decision.number not in undoings:
            undoings[int(decision.value)] = decision
    return undoings


def in_force(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions that are not undone, in order."""
    undone = undone_by(decisions)
    return [each for each in decisions if each.action != "undo" and each.number not in undone]


def about(lemma: str, decisions: Iterable[Decision]) -> list[Decision]:
    """The decisions about a lemma, the merges of other lemmas into it, and their undoing."""
    found: dict[str | None, Decision] = {}
    for each in decisions:
        if (
            each.lemma == lemma
            or (each.action == "merge-lemma" and each.value == lemma)
            or (each.action == "undo" and each.value in found)
        ):
            found[str(each.number)] = each
    return list(found.values())


def merged_lemmas(decisions: Sequence[Decision]) -> dict[str, str]:
    """The right lemma for each wrong one, through any chain of merges."""
    right: dict[str, str] = {}
    for decision in in_force(decisions):
        if decision.action == "merge-lemma" and decision.value:
            into = right.get(decision.value, decision.value)
            right = {
                wrong: into if other == decision.lemma else other for wrong, other in right.items()
            }
            right.setdefault(decision.lemma, into)
    return {wrong: other for wrong, other in right.items() if wrong != other}


def spellings(verbs: Iterable[str], merged: Mapping[str, str]) -> list[str]:
    """These verbs, and the lemmas that are merged into them."""
    wanted = set(verbs)
    return sorted(wanted | {wrong for wrong, right in merged.items() if right in wanted})
