"""Whether an edit would overwrite what somebody else has done since its page was drawn.

If Ala defines a meaning while Ola names it, both edits stand. If both write the definition, or
label one line differently, the second edit is refused, and its author is told of the first.

>>> before = Article("pić", meanings=(ArticleMeaning(id="m1"),))
>>> after = before.with_meaning("m1", definition="to swallow a liquid")
>>> page = {"lang": "pl", "verb": "pić", "seen": 0}
>>> _clashes(edits.Write("m1", "name", "drink", **page), before, after)
False
>>> _clashes(edits.Write("m1", "definition", "to imbibe", **page), before, after)
True
"""

from collections.abc import Collection, Iterator, Sequence

import msgspec

from valgraph.model.curation import edits
from valgraph.model.curation.article import Article, ArticleMeaning
from valgraph.model.curation.decisions import MOVING_ACTIONS, Decision
from valgraph.model.curation.edits import Edit, LinesConflictError
from valgraph.model.errors import ConflictError
from valgraph.model.search.lines import values_in

_MOST_NAMED = 3  # the most conflicting decisions that a message names

# A decision, and the article before and after it. None is the draft, which nobody has written.
Step = tuple[Decision, Article | None, Article | None]


def check(edit: Edit, history: Sequence[Decision], own: Collection[int]) -> None:
    """Raise ConflictError if a decision that the edit's author has not seen conflicts with it.

    `history` has all the decisions about the verb, with their articles. `own` has the numbers of
    those that the same page made, which never conflict. If only the labels of some lines conflict,
    the error is a LinesConflictError that names them.
    """
    steps = [step for step in _steps(history, edit.seen) if step[0].number not in own]
    clashes = [step[0] for step in steps if _clashes(edit, *step[1:])]
    if clashes:
        raise ConflictError(_refusal(edit.verb, clashes))
    wanted, by_number = _labels_given(edit), {str(each.number): each for each in history}
    relabelled: dict[str, Decision] = {}
    for decision, before, after in steps:
        root = by_number.get(decision.value or "") if decision.action == "undo" else decision
        old, new = _labels(before), _labels(after)
        moved = set(root.uses if root and root.action in MOVING_ACTIONS else ())
        new |= dict.fromkeys(decision.uses * (decision.action == "misparse"), edits.MISPARSED)
        for use, label in wanted.items():
            is_changed = use in moved or old.get(use) != new.get(use)
            if _is_deleted(label, before, after) or (is_changed and new.get(use) != label):
                relabelled[use] = decision
            elif is_changed:
                relabelled.pop(use, None)
    if relabelled:
        others = {each.number: each for each in relabelled.values()}
        raise LinesConflictError(_refusal(edit.verb, list(others.values())), list(relabelled))


def _steps(history: Sequence[Decision], seen: int) -> Iterator[Step]:
    """Yield each decision whose number is above `seen`, with the article before and after it."""

    def article(text: str) -> Article | None:
        return msgspec.json.decode(text, type=Article) if text else None

    text = ""
    for each in history:
        before, text = text, text if each.article is None else each.article
        if each.number > seen:
            yield each, article(before), article(text)


def _clashes(edit: Edit, before: Article | None, after: Article | None) -> bool:
    """Tell whether the part of the article that an edit changes differs `before` and `after`.

    The labels of lines are left to `check`, which compares them one by one.
    """
    if isinstance(edit, edits.Review):
        return True  # a review vouches for the whole article, so any decision conflicts
    named = [getattr(edit, name, "") for name in ("meaning", "into")]
    is_new = isinstance(edit, edits.Add) or bool(getattr(edit, "name", None))
    if not is_new and any(_is_deleted(id, before, after) for id in named):
        return True
    return _part(edit, before or Article(edit.verb)) != _part(edit, after or Article(edit.verb))


def _part(edit: Edit, article: Article) -> object:
    """Return the part of an article that this edit would change, for comparing two versions."""
    meanings = article.by_id
    match edit:
        case edits.Write():
            return getattr(meanings.get(edit.meaning, ArticleMeaning()), edit.field)
        case edits.Arrange():
            return [(each.id, parent and parent.id) for each, parent in article.walk()]
        case edits.Merge():
            return meanings.get(edit.meaning), meanings.get(edit.into)
        case edits.Delete():
            return meanings.get(edit.meaning)
        case edits.Quote():
            examples = meanings.get(edit.meaning, ArticleMeaning()).examples
            return [each for each in examples if each.use == edit.use]
        case edits.Gather():
            return [each for each in article.notes.rules if not each.cue]
        case edits.Fix():
            return article.notes.idioms.get(edit.idiom)
        case edits.Spread():
            return article.spread
    return None


def _is_deleted(id: str, before: Article | None, after: Article | None) -> bool:
    """Tell whether the meaning `id` was deleted between two versions. None is the draft."""
    if id in (edits.NO_LABEL, edits.NONE_OF_THESE, edits.MISPARSED) or not after:
        return False
    return id not in after.by_id and (not before or id in before.by_id)


def _labels_given(edit: Edit) -> dict[str, str]:
    """Map the id of each use that an edit labels or moves to the label that it would get."""
    match edit:
        case edits.Label():
            return edit.labels
        case edits.Quote():
            return {edit.use: edit.meaning}
        case edits.Move():
            return dict.fromkeys(edit.uses, edits.NO_LABEL)
        case edits.Gather() if "use" in edit.choice:
            return dict.fromkeys(values_in(edit.choice["use"]), edit.meaning)
    return {}


def _labels(article: Article | None) -> dict[str, str]:
    if not article:
        return {}
    return article.meaning_of_use | dict.fromkeys(article.unsorted, edits.NONE_OF_THESE)


def _refusal(verb: str, decisions: Sequence[Decision]) -> str:
    latest = (f"{each.summary}, by {each.who}" for each in decisions[-_MOST_NAMED:])
    return f"{verb} has changed since you saw it, so this was not saved. {'. '.join(latest)}"
