"""Whether an entry is still as somebody saw it, and if not, what has changed."""

from collections.abc import Sequence
from itertools import chain

from valgraph.analytics.curate.edits import edited
from valgraph.analytics.curate.effects import by_verb
from valgraph.model.contents.counts import figure
from valgraph.model.decisions import Decision
from valgraph.model.entry import Entry, uses_at
from valgraph.model.errors import ConflictError, InputError

_DECISIONS_TRACED = 20


def check_revision(revision: str, entry: Entry, decisions: Sequence[Decision]) -> None:
    """Refuse a revision that is not the entry's. `decisions` are all those about its lemma."""
    if _is_of(revision, entry):
        return
    if (uses := uses_at(revision)) is None:
        raise InputError(f"{revision[:60]!r} is not the revision of an entry")
    if uses != entry.count:
        change = f"its uses went from {figure(uses)} to {figure(entry.count)}"
    elif since := _decided_since(revision, entry.draft or entry, decisions):
        change = "; ".join(f"{each.summary}, by {each.who}" for each in since)
    elif decisions:
        change = (
            f"it was made anew, and the latest is {decisions[-1].summary}, by {decisions[-1].who}"
        )
    else:
        change = "a build has made it anew"
    raise ConflictError(
        f"{entry.lemma} has changed since you saw it, so nothing was decided: {change}"
    )


def _is_of(revision: str, entry: Entry) -> bool:
    """Somebody who asked for `bać się` or for an idiom saw only its schemata."""
    views = chain(
        (entry, entry.narrowed(lambda schema: schema.reflexive)),
        (entry.of_idiom(each.key) for each in entry.idioms),
    )
    return any(view.revision == revision for view in views)


def _decided_since(revision: str, draft: Entry, decisions: Sequence[Decision]) -> list[Decision]:
    """The latest decisions without which the entry would have that revision, if there are such."""
    for end in range(len(decisions))[::-1][:_DECISIONS_TRACED]:
        if _is_of(revision, edited(draft, by_verb(decisions[:end]).get(draft.lemma, ()))):
            return list(decisions[end:])
    return []
