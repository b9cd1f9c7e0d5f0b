"""Making one revision of an article, in two steps.

`revised` makes the change that was asked for. That may move uses between meanings, and so leave
drafted patterns out of date. Once the caller has sorted the uses again, `completed` brings those
parts up to date.
"""

from collections.abc import Collection

from msgspec.structs import replace

from valgraph.analytics.articles import commands, drafting, evidence
from valgraph.analytics.articles.checking import checked
from valgraph.analytics.articles.requests import NO_CHANGE
from valgraph.analytics.curate.proposals import VerbState
from valgraph.analytics.uses.use_ids import renewed_ids
from valgraph.model.curation.article import Article, Notes
from valgraph.model.curation.decisions import Action, Change, Decision, Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import NoChangeError

# The notes that pass from one revision to the next. The others describe a review or a suggestion.
_LASTING_NOTES = "rules", "automatic", "idioms", "use_keys", "passed_over", "guessed"


def revised(before: Article, decision: Decision, proposal: Proposal, state: VerbState) -> Article:
    """Apply a decision to the article `before`, and return the checked result with its new status.

    The `proposal` may bring a whole new article, or a function that changes the old one. Otherwise
    the decision's command is run. NoChangeError is raised if the article would stay as it is.
    """
    entry, action, given = state.entry, decision.action, proposal.article
    if given:
        # Whatever an author has touched in a file is theirs, and is never drafted again.
        old, new = before.by_id, given.by_id
        automatic = tuple(id for id in before.notes.automatic if old[id] == new.get(id))
        article = replace(given.text, notes=replace(before.notes, automatic=automatic))
    else:
        if before.labelled and (decision.named_uses or proposal.change):
            before = commands.with_ids(
                before, renewed_ids(before.notes.use_keys, state.counted().uses)
            )
        change = proposal.change
        article = change(before) if change else commands.COMMANDS[action](before, decision)
    article = checked(article, before, state)
    worded = (
        drafting.with_wordings(article, evidence.with_text(entry, article.noting(status="edited")))
        if action == "edit"
        else article
    )
    if action == "review":
        news = {each.kind for each in evidence.revisits(entry, before, decision)}
        is_same = entry.reviewed and news <= {Change.SENTENCE_GONE}
    else:
        is_same = _content(worded) == _content(before)
    if is_same:
        raise NoChangeError(
            NO_CHANGE.get(action, f"the article of {entry.lemma} says this already")
        )
    if proposal.is_suggestion and before.is_by_person:
        return article  # the model only labelled lines, so the article keeps its status
    kept = {name: getattr(article.notes, name) for name in _LASTING_NOTES}
    article = replace(article, notes=Notes(status="edited", **kept))
    if proposal.is_suggestion:
        return article.noting(
            status="suggested", who=decision.who, when=f"{decision.when:%Y-%m-%d}"
        )
    return article


def _content(article: Article) -> object:
    """Return the parts of an article that must differ for a revision to count as a change."""
    return article.text, article.notes.rules, article.notes.idioms, article.notes.passed_over


def completed(
    article: Article, entry: Entry, how: Action | None, moved: Collection[str | None]
) -> Article:
    """Fill in the parts of a revised article that depend on its uses, which `entry` has counted.

    `how` is the action that revised it, and `moved` has the ids of the meanings that gained or lost
    uses. Their drafted patterns are drafted again, and drafted meanings that are now empty are
    removed.

    `how` is None if the author gave a whole article. That is kept as it was written, except that
    missing wordings are filled in.
    """
    if how:
        bare = [id for id, each in article.by_id.items() if not each.patterns]
        article = drafting.redrafted(article, entry, [*filter(None, moved), *bare])
    article = drafting.with_wordings(article, entry)
    if how:
        article = drafting.without_empty_drafts(article, entry, how == "review")
    left = article.by_id
    return article.noting(automatic=tuple(id for id in article.notes.automatic if id in left))


def reviewed(article: Article, entry: Entry, decision: Decision) -> Article:
    """Mark an article as reviewed, and note the counts that its reviewer saw, for the worklist."""
    article = article.noting(
        status="reviewed", who=decision.who, when=f"{decision.when:%Y-%m-%d}", automatic=()
    )
    entry = evidence.with_text(entry, article)
    attested = tuple(each.id for each in entry.meanings if each.count)
    return article.noting(
        unsorted=entry.unsorted, unfitted=evidence.unfitted(entry), attested=attested
    )
