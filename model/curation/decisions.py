"""What a lexicographer has decided.

A decision either corrects the analysis or is a revision of a verb's article. It names things by
keys that last from build to build, and has no link to derived nodes. Compound frames have no such
keys, so a decision about one names its frames.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from enum import Enum
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from valgraph.model.curation.article import Article, Place
from valgraph.model.curation.selection import Selection

_OfSchemata = Literal[
    "accept", "reject", "add", "grade", "reject-frame", "merge", "split", "comment"
]
_OfUses = Literal["move", "misparse"]
_OfWords = Literal["merge-lemma", "admit", "category"]
_OfMeanings = Literal[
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
]
_OfIdioms = Literal["accept-idiom", "reject-idiom", "add-idiom"]
_OfArticles = Literal[_OfMeanings, _OfIdioms, "pin", "edit", "review"]
Action = Literal[_OfSchemata, _OfUses, _OfWords, _OfArticles, "undo"]
SCHEMA_ACTIONS, MOVING_ACTIONS, WORD_ACTIONS = map(get_args, (_OfSchemata, _OfUses, _OfWords))
MEANING_ACTIONS, IDIOM_ACTIONS, ARTICLE_ACTIONS = map(
    get_args, (_OfMeanings, _OfIdioms, _OfArticles)
)
OPINIONS = ("pewny", "wątpliwy", "zły", "archaiczny", "potoczny", "wulgarny")
BAD = "zły"
# What an entry prints for each opinion that is a warning.
LABELS = dict(
    zip(OPINIONS[1:], ("doubtful", "incorrect", "archaic", "colloquial", "vulgar"), strict=True)
)


class Proposal(Struct, frozen=True):
    """A decision as somebody wrote it, not yet checked.

    `revision` is that of the entry that they saw. In a table, `file` and `line` tell where it is,
    and `row` is a fingerprint of what it says. An `edit` has a whole `article`, and from a file the
    `lines` of its values. Or it has a `change` to make to the article as it then stands.
    If it `is_suggestion`, a language model made it.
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
    article: Article | None = None
    lines: Mapping[Place, int] = {}
    change: Callable[[Article], Article] | None = None
    is_suggestion: bool = False


class Decision(Struct, frozen=True, kw_only=True):
    """One decision. They apply in the order of their `number`.

    `lemma` is a verb, or for `category` a noun. A frame is its categories joined by `|`. `value` is
    the text that the action needs, such as an idiom's key, the id of a pinned use, or the new verb
    of a `move`, whose new schema is `target`. `meanings` are ids; that of a new one is the last.

    `use_keys` has for each use that it names a second id, which is the same in another parser's
    version of the sentence. An id can name several uses, and `identical` says how many more.

    A revision has the `article` that it left, as JSON, and says in words what its `changes` were.
    An empty `article` is the draft. `row` is the fingerprint of the table's row that made it.
    """

    number: int
    lang: str
    action: Action
    lemma: str
    schema: str | None = None
    frames: tuple[str, ...] = ()
    value: str | None = None
    row: str | None = None
    who: str
    when: datetime
    meanings: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    pattern: str | None = None
    idiom: str | None = None
    slot: str | None = None
    target: str | None = None
    use_keys: tuple[str, ...] = ()
    identical: int = 0
    article: str | None = None
    changes: tuple[str, ...] = ()
    old_cues: tuple[str, ...] = ()  # of format 2, until the migration has made an article of them

    @property
    def named_uses(self) -> tuple[str, ...]:
        """The ids of the uses that it pins, labels or moves."""
        return (self.value,) if self.action == "pin" and self.value else self.uses

    @property
    def selection(self) -> Selection:
        """The uses that it assigns or moves."""
        return Selection(self.uses, self.schema, self.idiom, self.pattern)

    @property
    def meaning(self) -> str | None:
        """The id of the meaning that it makes, or is about."""
        return next(iter(self.meanings[self.action == "split-meaning" :]), None)

    @property
    def content(self) -> tuple[object, ...]:
        """What was decided, whoever did it and whenever."""
        named = self.schema, self.frames, self.value, self.uses, self.pattern, self.idiom
        return self.lang, self.action, self.lemma, *named, self.slot, self.target

    @property
    def summary(self) -> str:
        """The decision in a line."""
        uses = f"{len(self.uses):,} use{'s' * (len(self.uses) > 1)}" if self.uses else None
        named = self.schema, self.idiom, self.pattern, uses, self.slot, self.value
        what = "".join(f" {each}" for each in named if each)
        if self.changes:
            what = f"{what * (self.action in ('undo', *IDIOM_ACTIONS))}: {'; '.join(self.changes)}"
        moved = f" to {self.target}" if self.target else ""
        total = len(self.named_uses) + self.identical
        also = f" (the same sentence recurs, so this concerns {total:,} uses)"
        told = f"{self.action} {self.lemma}{what}{moved}{also * bool(self.identical)}"
        return f"Decision {self.number}: {told}"

    def as_row(self) -> dict[str, object]:
        """The columns of a table of decisions."""
        columns = ("number", "lang", "action", "lemma", "schema", "frames", "value", "who")
        return {name: getattr(self, name) for name in columns} | {
            "frames": " ".join(self.frames) or None,
            "when": self.when.isoformat(timespec="seconds"),
            "meaning": "; ".join(self.meanings) or None,
            "uses": " ".join(self.uses) or None,
            **{name: getattr(self, name) for name in ("pattern", "idiom", "slot", "target")},
            "changes": "; ".join(self.changes) or None,
            "article": self.article if self.action == "edit" else None,
        }


class Change(Enum):
    """How the evidence for an article has changed. The value words it for people."""

    UNSORTED = "new uses that are unsorted: {uses:,g}"
    UNFITTED = "new uses that fit no pattern: {uses:,g}"
    MEANING_EMPTY = "no use is left in the meaning “{meaning}”"
    SENTENCE_GONE = "an example of “{meaning}” is in no source any more"


class Revisit(Struct, frozen=True):
    """A line of the worklist: a verb, what has changed, and who last revised its article.

    The change concerns so many `uses`, or the `meaning` that has this label.
    """

    lang: str
    lemma: str
    kind: Change
    who: str
    when: datetime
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


def by_verb(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    """The decisions in force about each verb that has not been merged into another."""
    merged = merged_lemmas(decisions)
    result: dict[str, list[Decision]] = {}
    for decision in in_force(decisions):
        if decision.action not in ("category", "merge-lemma") and decision.lemma not in merged:
            result.setdefault(decision.lemma, []).append(decision)
    return result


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
