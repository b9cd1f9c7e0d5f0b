"""One revision of an article, in two steps: what was asked, and what its new evidence adds."""

from collections.abc import Collection

from msgspec.structs import replace

from valgraph.analytics.articles import commands, drafting, evidence
from valgraph.analytics.articles.checking import checked
from valgraph.analytics.articles.requests import NO_CHANGE
from valgraph.analytics.curate.proposals import Setting
from valgraph.analytics.uses.use_ids import followed
from valgraph.model.curation.article import Article, Notes
from valgraph.model.curation.decisions import Action, Change, Decision, Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import NoChangeError

_LASTING = "rules", "automatic", "idioms", "use_keys", "passed_over", "guessed"  # of its notes


def revised(before: Article, decision: Decision, proposal: Proposal, setting: Setting) -> Article:
    """The article after a command or a change, or the whole one that was given. It is checked."""
    entry, action, given = setting.entry, decision.action, proposal.article
    if given:
        # Whatever an author has touched in a file is theirs, and is never drafted again.
        old, new = before.by_id, given.by_id
        automatic = tuple(id for id in before.notes.automatic if old[id] == new.get(id))
        article = replace(given.text, notes=replace(before.notes, automatic=automatic))
    else:
        if before.labelled and (decision.named_uses or proposal.change):
            before = commands.with_ids(
                before, followed(before.notes.use_keys, setting.counted().uses)
            )
        change = proposal.change
        article = change(before) if change else commands.COMMANDS[action](before, decision)
    article = checked(article, before, setting)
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
    if proposal.is_suggestion and before.is_persons:
        return article  # it has only labelled lines, so all that is printed is still its author's
    kept = {name: getattr(article.notes, name) for name in _LASTING}
    article = replace(article, notes=Notes(status="edited", **kept))
    if proposal.is_suggestion:
        return article.noting(
            status="suggested", who=decision.who, when=f"{decision.when:%Y-%m-%d}"
        )
    return article


def _content(article: Article) -> object:
    return article.text, article.notes.rules, article.notes.idioms, article.notes.passed_over


def completed(
    article: Article, entry: Entry, how: Action | None, moved: Collection[str | None]
) -> Article:
    """The article with what only its evidence gives. Some meanings have had uses `moved`.

    A command or a change drafts the patterns of those again, and clears away the drafts that it
    has emptied. An article that came whole, so that `how` is None, is stored as it was written,
    with a wording where it gave none.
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
    """The article as reviewed, with a note of the evidence that its reviewer has seen."""
    article = article.noting(
        status="reviewed", who=decision.who, when=f"{decision.when:%Y-%m-%d}", automatic=()
    )
    entry = evidence.with_text(entry, article)
    attested = tuple(each.id for each in entry.meanings if each.count)
    return article.noting(
        unsorted=entry.unsorted, unfitted=evidence.unfitted(entry), attested=attested
    )
