"""From an edit in the dashboard's editor to the decisions that it makes."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

import msgspec

from valgraph.analytics.articles import commands, conflicts, editing
from valgraph.analytics.articles.checking import line_of
from valgraph.analytics.curate import selections
from valgraph.cypher.store import Store
from valgraph.jobs import curate
from valgraph.jobs.ask import cite, look_up
from valgraph.model.counts import figure
from valgraph.model.curation import edits
from valgraph.model.curation.article import Article, ArticleMeaning
from valgraph.model.curation.decisions import Decision, Proposal, in_force
from valgraph.model.curation.edits import Edit
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import verb_name
from valgraph.model.errors import ConflictError, InputError
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS
from valgraph.model.search.lines import any_of
from valgraph.support.progress import Progress

Change = Callable[[Article], Article]


def apply(
    store: Store, edit: Edit, who: str, own: Collection[int], dry_run: bool, progress: Progress
) -> list[Decision]:
    """Make the decisions that an edit stands for, all or none, and return them.

    Raise ConflictError if the edit clashes with a decision that its page had not seen. `own` has
    the numbers of the decisions that the same page made, which never clash. `who` is the author.
    """
    with curate.deciding(store, progress):
        earlier = store.decisions(edit.lang, edit.verb)
        if any(each.number > edit.seen and each.number not in own for each in earlier):
            conflicts.check(edit, store.decisions(edit.lang, edit.verb, whole=True), own)
        proposals = (
            msgspec.structs.replace(each, lemma=edit.verb, lang=edit.lang, who=who)
            for each in _proposals(store, edit, earlier)
        )
        return curate.decide_now(store, list(proposals), progress, dry_run)


def _proposals(store: Store, edit: Edit, earlier: list[Decision]) -> Iterator[Proposal]:
    """Yield the proposals that carry out an edit. `earlier` has the decisions about its verb."""
    entry = look_up.headword(store, edit.verb, edit.lang)[0]
    match edit:
        case edits.Label():
            yield from _labelling(store, entry, edit.labels, earlier)
        case edits.Gather():
            yield from _gathering(store, entry, edit, earlier)
        case edits.Fix():
            yield Proposal("add-idiom", value=edit.idiom)
        case edits.Move():
            yield Proposal("move", uses=edit.uses, value=edit.to_verb, target=edit.to_schema)
        case edits.Undo():
            yield from (Proposal("undo", value=str(each)) for each in reversed(edit.decisions))
        case edits.Review():
            if edit.uses != entry.count:
                raise ConflictError(
                    f"{entry.lemma} has changed since you saw it, so it was not reviewed: "
                    f"its uses went from {figure(edit.uses)} to {figure(entry.count)}"
                )
            yield Proposal("review")
        case edits.Add():
            yield _revising(partial(_with_new, entry, edit, edit.marked))
        case edits.Write():
            yield _revising(partial(editing.written, edit))
        case edits.Arrange():
            yield _revising(partial(editing.arranged, edit))
        case edits.Merge():
            yield _revising(partial(editing.merged, edit))
        case edits.Delete():
            yield _revising(partial(commands.deleted, id=edit.meaning))
        case edits.Quote():
            yield _revising(partial(editing.quoted, edit))
        case edits.Spread():
            yield _revising(partial(msgspec.structs.replace, spread=edit.is_on))


def _revising(change: Change) -> Proposal:
    return Proposal("edit", change=change)


def _with_new(
    entry: Entry, edit: edits.Add | edits.Gather, marked: bool, article: Article
) -> Article:
    """Return the article with the edit's new meaning, under the reflexive headword if `marked`."""
    new = ArticleMeaning(
        id=edit.meaning,
        name=line_of(edit.name, "the name"),
        definition=edit.definition,
        headword=verb_name(entry.lemma, True, entry.citing) if marked else None,
    )
    return commands.added(article, new)


def _labelling(
    store: Store, entry: Entry, labels: Mapping[str, str], earlier: list[Decision]
) -> Iterator[Proposal]:
    """Yield the proposals that give each use its label. The last one revises the article.

    A line that was marked as misparsed loses that mark when it gets another label.
    """
    misparsed = [use for use, label in labels.items() if label == edits.MISPARSED]
    freed, marks = (
        labels.keys() - misparsed,
        [d for d in in_force(earlier) if d.action == "misparse"],
    )
    for mark in marks:
        if not freed.isdisjoint(mark.uses):
            yield Proposal("undo", value=str(mark.number))
            misparsed += (use for use in mark.uses if use not in freed)
    if freed and (by_rule := [each for each in marks if not each.uses]):
        wanted = {
            "use": any_of(freed - {u for d in marks for u in d.uses}),
            "placed_by": "misparse",
        }
        if wanted["use"] and (lines := cite.concordance(store, entry.lemma, entry.lang, wanted)):
            raise edits.LinesConflictError(
                "a rule marks the line as misparsed; undo that on the Curation page first: "
                + "; ".join(each.summary for each in by_rule),
                [line.id for line in lines],
            )
    if misparsed:
        yield Proposal("misparse", uses=misparsed)
    yield _revising(partial(editing.labelled, labels))


def _gathering(
    store: Store, entry: Entry, edit: edits.Gather, earlier: list[Decision]
) -> Iterator[Proposal]:
    """Yield the proposals that give a meaning all the lines of a search.

    They add rules if the search can be written as rules, and otherwise label each line.
    """
    found = cite.concordance(store, edit.headword, entry.lang, edit.choice)
    if not found.uses:
        raise InputError("no line is chosen")
    choice = found.choice
    rules = [selections.spelt(each, entry) for each in editing.rules_for(choice)]
    markers = Counter(not set(each.markers).isdisjoint(REFLEXIVE_SLOTS) for each in found[:1_000])
    marked = markers[True] > markers[False] if markers else bool(found.headword.marked)

    def with_target(article: Article) -> Article:
        return article if edit.name is None else _with_new(entry, edit, marked, article)

    if rules:
        yield _revising(
            lambda article: editing.with_rules(with_target(article), edit.meaning, rules)
        )
        return
    # A search leaves alone the lines that somebody has judged one by one.
    is_picked = bool(choice.use or choice.placed_by)
    labels = {
        each.id: edit.meaning
        for each in found
        if is_picked or each.placed_by not in ("line", "misparse")
    }
    *unmarking, _ = _labelling(store, entry, labels, earlier)
    yield from unmarking
    yield _revising(lambda article: editing.labelled(labels, with_target(article)))
