"""What a lexicographer has decided.

A decision either corrects the analysis or is a revision of a verb's article. It must outlive every
build, so it has no link to the nodes that a build derives, and names things by keys that do not
change. Compound frames have no such keys, so a decision about one names its simple frames.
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
# Walenty's grades for a schema: certain, doubtful, wrong, archaic, colloquial and vulgar.
OPINIONS = ("pewny", "wątpliwy", "zły", "archaiczny", "potoczny", "wulgarny")
BAD = "zły"
# What an entry prints for each opinion that is a warning.
LABELS = dict(
    zip(OPINIONS[1:], ("doubtful", "incorrect", "archaic", "colloquial", "vulgar"), strict=True)
)


class Proposal(Struct, frozen=True):
    """A decision as somebody wrote it, before it is checked.

    Most fields are those of `Decision`, but in any spelling that a user may type. These are its
    own:

    Attributes:
        file, line: Where it stands, if it was read from a file.
        row: A fingerprint of its row, if it comes from a table of decisions.
        revision: The revision of the entry that its author saw.
        article: For an `edit`, the whole new article.
        lines: The line of each value of `article`, if that was read from a file.
        change: For an `edit` without an `article`, a function to apply to the current article.
        is_suggestion: Whether a language model made it.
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
    """One checked decision. Decisions apply in the order of their `number`.

    Attributes:
        lemma: The verb, or the noun of a `category` decision.
        schema: The key of the schema that it is about, or whose uses it selects.
        frames: The keys of the frames that it is about, such as `food|person`.
        value: The text that the action needs, such as an idiom's key, the id of a pinned use, the
            new verb of a `move`, or the number of the decision that an `undo` takes back.
        row: The fingerprint of the row that made it, if it came from a table of decisions.
        meanings: The ids of the meanings that it is about. That of a new meaning comes last.
        uses, pattern, idiom: With `schema`, these select the uses that it assigns or moves.
        slot: The slot to which a `role` decision gives a role.
        target: The new schema of a `move`, or the reflexive headword of a new meaning.
        use_keys: A second id for each use that it names, which is the same in another parser's
            version of the sentence.
        identical: How many further uses it concerns, because identical sentences share an id.
        article: For a revision, the article that it left, as JSON. "" stands for the draft.
        changes: For a revision, what it changed, in words.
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
    # The cues that format 2 stored with a decision. The migration turns them into an article.
    old_cues: tuple[str, ...] = ()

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
        """The id of the meaning that it is about. For `split-meaning`, that is the new meaning."""
        return next(iter(self.meanings[self.action == "split-meaning" :]), None)

    @property
    def content(self) -> tuple[object, ...]:
        """The fields that say what was decided, for telling whether a decision is a repeat."""
        named = self.schema, self.frames, self.value, self.uses, self.pattern, self.idiom
        return self.lang, self.action, self.lemma, *named, self.slot, self.target

    @property
    def summary(self) -> str:
        """The decision in one line, such as `Decision 7: accept pić np:acc np:nom`."""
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
        """Return the decision as a row of the table that `curate list` writes."""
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
    """A way in which the corpus has changed under a saved article. The value is its message."""

    UNSORTED = "new uses that are unsorted: {uses:,g}"
    UNFITTED = "new uses that fit no pattern: {uses:,g}"
    MEANING_EMPTY = "no use is left in the meaning “{meaning}”"
    SENTENCE_GONE = "an example of “{meaning}” is in no source any more"


class Revisit(Struct, frozen=True):
    """A line of the worklist: a verb whose article needs another look.

    `who` and `when` are those of the article's last revision. Depending on the `kind` of change,
    `uses` is the number of new uses, or `meaning` is the title of the meaning concerned.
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
        """Return this line as a row of the worklist's table."""
        return {
            "lang": self.lang,
            "lemma": self.lemma,
            "change": self.change,
            "who": self.who,
            "when": f"{self.when:%Y-%m-%d}",
        }


class Doubtful(Struct, frozen=True):
    """A lemma that may not be a verb, and so has no entry.

    It has `count` uses. `sentence` is an example of one, and `form` is the word as it stands there.
    """

    lang: str
    lemma: str
    count: float
    form: str | None
    sentence: str | None


def undone_by(decisions: Iterable[Decision]) -> dict[int, Decision]:
    """Map the number of each undone decision to the `undo` that took it back.

    An `undo` that was itself undone does not count.
    """
    undoings: dict[int, Decision] = {}
    for decision in reversed(list(decisions)):
        if decision.action == "undo" and decision.value and decision.number not in undoings:
            undoings[int(decision.value)] = decision
    return undoings


def in_force(decisions: Sequence[Decision]) -> list[Decision]:
    """Return the decisions that are not undone, in order, and without the `undo`s themselves."""
    undone = undone_by(decisions)
    return [each for each in decisions if each.action != "undo" and each.number not in undone]


def by_verb(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    """Group the decisions in force by their verb.

    Decisions about a verb that was merged into another are left out, and so are all `category` and
    `merge-lemma` decisions.
    """
    merged = merged_lemmas(decisions)
    result: dict[str, list[Decision]] = {}
    for decision in in_force(decisions):
        if decision.action not in ("category", "merge-lemma") and decision.lemma not in merged:
            result.setdefault(decision.lemma, []).append(decision)
    return result


def about(lemma: str, decisions: Iterable[Decision]) -> list[Decision]:
    """Return the decisions about a lemma, the merges and moves into it, and any `undo` of these."""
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
    """Map each lemma that was merged away to the lemma that now has its uses.

    Chains are followed: if a was merged into b, and b into c, then both map to c.
    """
    right: dict[str, str] = {}
    for decision in in_force(decisions):
        if decision.action == "merge-lemma" and decision.value:
            into = right.get(decision.value, decision.value)
            right = {
                wrong: into if other == decision.lemma else other for wrong, other in right.items()
            }
            right.setdefault(decision.lemma, into)
    return {wrong: other for wrong, other in right.items() if wrong != other}


def with_merged_lemmas(verbs: Iterable[str], merged: Mapping[str, str]) -> list[str]:
    """Return these verbs together with the lemmas that were merged into them, sorted.

    `merged` is the result of `merged_lemmas`.
    """
    wanted = set(verbs)
    return sorted(wanted | {wrong for wrong, right in merged.items() if right in wanted})


def moves_between(decisions: Sequence[Decision]) -> set[tuple[str, str]]:
    """Return a pair (from, to) of verbs for each `move` in force that names another verb."""
    merged = merged_lemmas(decisions)
    return {
        (each.lemma, merged.get(each.value, each.value))
        for each in in_force(decisions)
        if each.action == "move" and each.value and each.lemma not in merged
    }


def reached(verbs: Iterable[str], steps: Collection[tuple[str, str]]) -> set[str]:
    """Return these verbs and all that can be reached from them by `steps`, as pairs (from, to).

    >>> sorted(reached(["a"], [("b", "c"), ("a", "b"), ("d", "a")]))
    ['a', 'b', 'c']
    """
    found = set(verbs)
    while more := {end for start, end in steps if start in found} - found:
        found |= more
    return found


def stored_under(verbs: Iterable[str], decisions: Sequence[Decision]) -> list[str]:
    """Return the lemmas whose stored observations are needed to count these verbs.

    Those are the verbs themselves, the verbs from which uses were moved to them, and the lemmas
    that were merged into any of these.
    """
    back = [(to, verb) for verb, to in moves_between(decisions)]
    return with_merged_lemmas(reached(verbs, back), merged_lemmas(decisions))
