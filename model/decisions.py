"""What a lexicographer has decided.

A decision names things by keys that last from build to build, and has no link to derived nodes.
Compound frames have no such keys, so a decision about one names its frames.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from enum import Enum
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

Action = Literal[
    "accept",
    "reject",
    "add",
    "grade",
    "reject-frame",
    "merge",
    "split",
    "add-meaning",
    "name-meaning",
    "define-meaning",
    "role",
    "link-meaning",
    "unlink-meaning",
    "merge-meanings",
    "split-meaning",
    "order-meanings",
    "delete-meaning",
    "assign",
    "unassign",
    "spread",
    "move",
    "misparse",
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
MEANING_ACTIONS = (
    *("add-meaning", "name-meaning", "define-meaning", "role", "link-meaning", "unlink-meaning"),
    *("merge-meanings", "split-meaning", "order-meanings", "delete-meaning"),
    *("assign", "unassign", "spread"),
)
MOVING_ACTIONS = ("move", "misparse")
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
    meanings: Sequence[str] = ()
    uses: Sequence[str] = ()
    pattern: str | None = None
    idiom: str | None = None
    slot: str | None = None
    target: str | None = None


class Decision(Struct, frozen=True, kw_only=True):
    """One decision. They apply in the order of their `number`.

    `lemma` is a verb, or for `category` a noun. A frame is its categories joined by `|`.

    A decision about an idiom has its key as `value`.

    A `pin` has its use's id as `value`, and no sentence. Only a decision of format 1 has an
    `example`, until it is migrated.

    `meanings` are ids. That of a new meaning is the last; a merge keeps the first. Only a
    `name-meaning` of format 1 has none, and names frames. The uses that are assigned or moved are
    those that have one of the ids in `uses`, and the `schema`, `idiom` and `pattern` if given.
    `use_keys` has for each use that it names a second id, which is the same in another parser's
    version of the sentence. An id can name several uses, and `identical` says how many more.
    A `move` has its new verb as `value`, and its new schema as `target`.

    `row` is the fingerprint of the table's row that made it. `seen_uses` and `seen_schemata` are
    what the corpus said of the verb at the time, `seen_idle` the numbers of the decisions that
    had no effect then, if that was noted, and `seen_unfitted` how many uses had no curated meaning.
    `seen_labels` are what its meanings were called. The first decision about a drafted meaning
    makes it last, by noting the draft: `seen_cues` and `seen_meanings` in parallel, and in
    `seen_idioms` the keys of the idioms that it names.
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
    meanings: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    pattern: str | None = None
    idiom: str | None = None
    slot: str | None = None
    target: str | None = None
    seen_unfitted: float = 0
    seen_labels: tuple[str, ...] = ()
    seen_cues: tuple[str, ...] = ()
    seen_meanings: tuple[str, ...] = ()
    seen_idioms: tuple[str, ...] = ()
    use_keys: tuple[str, ...] = ()
    identical: int = 0

    @property
    def named_uses(self) -> tuple[str, ...]:
        """The ids of the uses that it pins, labels or moves."""
        return (self.value,) if self.action == "pin" and self.value else self.uses

    @property
    def meaning(self) -> str | None:
        """The id of the meaning that it makes, or is about."""
        return next(iter(self.meanings[self.action == "split-meaning" :]), None)

    @property
    def content(self) -> tuple[object, ...]:
        """What was decided, whoever did it and whenever."""
        named = self.schema, self.frames, self.value, self.uses, self.pattern, self.idiom
        return self.lang, self.action, self.lemma, *named, self.meanings, self.slot, self.target

    @property
    def summary(self) -> str:
        """The decision in a line."""
        # A new meaning is told by its name, which is the value.
        meanings = [f"“{label}”" for label in self.seen_labels]
        uses = f"{len(self.uses):,} use{'s' * (len(self.uses) > 1)}" if self.uses else None
        chosen = self.schema, self.idiom, self.pattern, uses
        what = self.action, self.lemma, *meanings, *chosen, self.slot, self.value
        moved = f" to {self.target}" if self.target else ""
        total = len(self.named_uses) + self.identical
        also = f" (the same sentence recurs, so this concerns {total:,} uses)" * bool(
            self.identical
        )
        return f"Decision {self.number}: {' '.join(filter(None, what))}{moved}{also}"

    def as_row(self) -> dict[str, object]:
        """The columns of a table of decisions."""
        columns = ("number", "lang", "action", "lemma", "schema", "frames", "value", "who")
        return {name: getattr(self, name) for name in columns} | {
            "frames": " ".join(self.frames) or None,
            "when": self.when.isoformat(timespec="seconds"),
            "meaning": "; ".join(self.meanings) or None,
            "uses": " ".join(self.uses) or None,
            **{name: getattr(self, name) for name in ("pattern", "idiom", "slot", "target")},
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
    MEANING_GONE = "the meaning that decision {decision.number} ({decision.action}) names is gone"
    MEANING_EMPTY = "no use is left in the meaning “{meaning}”"
    UNFITTED = "new uses that fit none of its curated meanings: {uses:,g}"
    NAME_HIDDEN = "the meaning “{decision.value}” is now one with another, whose name is shown"


class Revisit(Struct, frozen=True):
    """A line of the worklist: a reviewed verb, what has changed since, and who last decided.

    The change concerns the whole verb, one `schema`, the label of one `meaning`, so many `uses`,
    or what one `decision` names.
    """

    lang: str
    lemma: str
    kind: Change
    who: str
    when: datetime
    schema: str | None = None
    decision: Decision | None = None
    meaning: str | None = None
    uses: float = 0

    @property
    def change(self) -> str:
        """The change in words."""
        return self.kind.value.format(**asdict(self))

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
    """The decisions about a lemma, the merges and moves into it, and their undoing."""
    found: dict[str | None, Decision] = {}
    for each in decisions:
        if (
            each.lemma == lemma
            or (each.action in ("merge-lemma", "move") and each.value == lemma)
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


def moves_between(decisions: Sequence[Decision]) -> set[tuple[str, str]]:
    """Each verb that gives uses to another, with that one."""
    merged = merged_lemmas(decisions)
    return {
        (each.lemma, merged.get(each.value, each.value))
        for each in in_force(decisions)
        if each.action == "move" and each.value and each.lemma not in merged
    }


def reached(verbs: Iterable[str], steps: Collection[tuple[str, str]]) -> set[str]:
    """These verbs, and all to which a chain of steps leads from them.

    >>> sorted(reached(["a"], [("b", "c"), ("a", "b"), ("d", "a")]))
    ['a', 'b', 'c']
    """
    found = set(verbs)
    while more := {end for start, end in steps if start in found} - found:
        found |= more
    return found


def stored_under(verbs: Iterable[str], decisions: Sequence[Decision]) -> list[str]:
    """The lemmas under which sources hold the uses that count for these verbs."""
    back = [(to, verb) for verb, to in moves_between(decisions)]
    return spellings(reached(verbs, back), merged_lemmas(decisions))
