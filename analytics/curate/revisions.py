"""Whether an entry or an article is still as somebody saw it, and if not, what has changed."""

from collections.abc import Sequence

from valgraph.model.counts import figure
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision
from valgraph.model.entries.entry import Entry, uses_at
from valgraph.model.errors import ConflictError, InputError


def check_entry(revision: str, entry: Entry, decisions: Sequence[Decision]) -> None:
    """Raise ConflictError, saying what has changed, unless `revision` is still the entry's.

    `decisions` are all those about its lemma.
    """
    # Somebody who asked for `bać się` or for an idiom saw only its schemata.
    if entry.revision == revision or entry.with_marker(True).revision == revision:
        return
    if any(entry.of_idiom(each.key).revision == revision for each in entry.idioms):
        return
    if (uses := uses_at(revision)) is None:
        raise InputError(f"{revision[:60]!r} is not the revision of an entry")
    if uses != entry.count:
        change = f"its uses went from {figure(uses)} to {figure(entry.count)}"
    else:
        change = _latest(decisions) if decisions else "a build has made it anew"
    raise ConflictError(
        f"{entry.lemma} has changed since you saw it, so nothing was decided: {change}"
    )


def check_article(revision: str | None, article: Article, decisions: Sequence[Decision]) -> None:
    """Raise ConflictError if the stored `article` has changed since an author's `revision` of it.

    A `revision` of None stands for the draft. `decisions` are all those about the verb.
    """
    if (revisions := [each for each in decisions if each.changes]) and (
        (revision or Article(article.verb).fingerprint).lower() != article.fingerprint
    ):
        raise ConflictError(
            f"the article of {article.verb} has changed since the revision that yours is based on, "
            f"so nothing was saved: {_latest(revisions)}. Compare it with `valgraph edit "
            f"{article.verb} --print`, and to replace it write `revision: {article.fingerprint}`"
        )


def _latest(decisions: Sequence[Decision]) -> str:
    return f"{decisions[-1].summary}, by {decisions[-1].who}"
