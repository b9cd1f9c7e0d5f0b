"""Making decisions and revising articles. Every interface does both through this module.

A *proposal* is a decision as somebody wrote it. Each is checked against the lexicon as the earlier
ones leave it. Then all are stored in one transaction with the entries that they change, so that a
mistake in one row of a table never leaves the table half applied.
"""

import getpass
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec
from msgspec.structs import replace

from valgraph.analytics.articles import changes, requests, revising
from valgraph.analytics.articles.drafting import drafted
from valgraph.analytics.concordance import placing
from valgraph.analytics.curate import moves, proposals, repeats, revisions, schemata, words
from valgraph.analytics.curate.proposals import Fields, VerbState
from valgraph.analytics.curate.selections import with_use_keys
from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored.pending import Pending, Word
from valgraph.loader.input_file import InputFile
from valgraph.loader.tables.decision_table import read_proposals
from valgraph.model.curation.article import Article, ArticleError
from valgraph.model.curation.decisions import (
    ARTICLE_ACTIONS,
    MEANING_ACTIONS,
    MOVING_ACTIONS,
    SCHEMA_ACTIONS,
    WORD_ACTIONS,
    Decision,
    Proposal,
    in_force,
    merged_lemmas,
    moves_between,
    reached,
    undone_by,
)
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import ConflictError, InputError, NoChangeError, NotFoundError
from valgraph.model.loading.settings import parse_language
from valgraph.model.search.suggestions import did_you_mean
from valgraph.support.garbage import seldom_collecting
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress

_CHECKS = {
    **dict.fromkeys(SCHEMA_ACTIONS, schemata.check),
    **dict.fromkeys(MOVING_ACTIONS, moves.check),
    **dict.fromkeys(WORD_ACTIONS, words.check),
}


def user() -> str:
    """Return the default author of a decision: VALGRAPH_USER, or else the login name."""
    try:
        return os.environ.get("VALGRAPH_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def read(path: PathLike, lang: str | None, who: str | None) -> list[Proposal]:
    """Read the proposals in a table. `lang` and the author `who` fill in where a row has none."""
    return [
        replace(each, lang=each.lang or lang, who=each.who or who)
        for each in read_proposals(InputFile.at(path))
    ]


def decide(
    store: Store, proposed: Sequence[Proposal], progress: Progress, dry_run: bool = False
) -> list[Decision]:
    """Check the proposals, store them as decisions with their entries, and return the decisions.

    If one is wrong, none is stored. A proposal that would change nothing is skipped. If all are
    skipped so, NoChangeError is raised, unless they come from a file, which may well be applied
    twice. With `dry_run`, nothing is stored.
    """
    with deciding(store, progress):
        return decide_now(store, proposed, progress, dry_run)


@contextmanager
def deciding(store: Store, progress: Progress) -> Iterator[None]:
    """Hold the write lock during the block, after finishing any build that was left undone."""
    with store.writing("curate", progress), seldom_collecting():
        build.finish_stale(store, progress)  # after a job that died
        yield


def decide_now(
    store: Store, proposed: Sequence[Proposal], progress: Progress, dry_run: bool
) -> list[Decision]:
    """Check, store and return decisions as `decide` does, for a caller that holds the lock."""
    decider, no_changes = _Decider(store, progress, {each.row for each in proposed if each.row}), []
    for proposal in proposed:
        try:
            decider.take(proposal)
        except NoChangeError as error:
            no_changes += [error] * (not proposal.file)
        except (InputError, NotFoundError) as error:
            if proposal.file is None:
                raise
            raise _located(error, proposal) from None
    if no_changes and not decider.pending.made:
        raise no_changes[0]
    decider.complete_all()
    if not dry_run:
        store.decide(decider.pending.made, decider.pending.entries())
    return decider.pending.made


def _located(error: Exception, proposal: Proposal) -> InputError:
    """Return the error as an InputError that names the proposal's file and the line at fault."""
    place = error.place if isinstance(error, ArticleError) else ()
    lines = (proposal.lines.get(place[:end]) for end in range(len(place), 0, -1))
    kind = type(error) if isinstance(error, ConflictError) else InputError
    line = (
        proposal.lines.get(("revision",))
        if kind is ConflictError
        else next(filter(None, lines), None)
    )
    return kind(str(error), proposal.file, line or proposal.line)


class _Decider:
    """Checks each proposal against what the earlier ones have left, and makes it a decision.

    A run of commands for one verb's meanings is completed together, so that its uses are placed
    only once. `rows` has the fingerprints of all the table's rows, if the proposals come from one.
    """

    def __init__(self, store: Store, progress: Progress, rows: set[str]) -> None:
        self._store, self._rows = store, rows
        self.pending = Pending(store, progress)
        # For each verb whose last revision is not yet completed: that revision, the article before
        # it, the placing before its run of commands, and whether it gave a whole article.
        self._incomplete: dict[Word, tuple[Decision, Article, bytes, bool]] = {}

    def take(self, proposal: Proposal) -> None:
        """Check a proposal and make it the next decision, unless it is a row already applied."""
        action, who, pending = proposals.action_of(proposal), proposal.who or user(), self.pending
        if self._is_applied(proposal):
            return
        undone = self._undone(proposal, who) if action == "undo" else None
        word = (undone.lang, undone.lemma) if undone else self._word(proposal)
        if word in self._incomplete and not {action, self._incomplete[word][0].action} <= {
            *MEANING_ACTIONS
        }:
            self._complete(word)
        state = self._state(word)
        if proposal.revision is not None and (undone or proposal).action != "category":
            revisions.check_entry(proposal.revision, pending.stored_entry(word), state.earlier)
        article = None
        if undone:
            fields: Fields = {"value": str(undone.number)}
        elif action in ARTICLE_ACTIONS:
            article = pending.article(word) or drafted(state.entry)
            fields = requests.check(action, proposal, state, article)
        else:
            fields = _CHECKS[action](action, proposal, state)
        decision = Decision(
            number=pending.next_number,
            lang=word[0],
            action=action,
            lemma=word[1],
            row=proposal.row,
            who=proposals.text_of(who, "the name"),
            when=proposals.time_of(proposal),
            **fields,
        )
        if decision.named_uses:
            decision = with_use_keys(decision, state.counted().uses)
        if article:
            self._revise(word, decision, article, proposal, state)
        elif (original := self._original(undone or decision)).action in ARTICLE_ACTIONS:
            self._undo_revision(word, decision, undone or decision)
        else:
            self._correct(word, decision, original, state)

    def _state(self, word: Word) -> VerbState:
        """Gather what the checks of a proposal need to know about its verb."""
        pending, lang = self.pending, word[0]
        return VerbState(
            pending.entry(word),
            pending.about(word),
            partial(pending.counted, word),
            partial(pending.lines, word),
            partial(self._receiver, lang),
            partial(pending.fitted, lang),
        )

    def _original(self, decision: Decision) -> Decision:
        """Return the decision that a chain of `undo`s began with, or any other decision itself."""
        earlier = self.pending.about((decision.lang, decision.lemma))
        while decision.action == "undo":
            decision = next(each for each in earlier if str(each.number) == decision.value)
        return decision

    def _correct(
        self, word: Word, decision: Decision, original: Decision, state: VerbState
    ) -> None:
        """Make or undo a decision about the analysis, and note which verbs must be recounted.

        `original` is the decision itself, or the one that its chain of `undo`s began with.
        """
        (lang, lemma), pending = word, self.pending
        same = (each for each in in_force(state.earlier)[-1:] if each.who == decision.who)
        if any(each.content == decision.content for each in same):
            raise NoChangeError("you have just decided this")
        before, draft = pending.decisions(lang), state.entry.draft or state.entry
        after = [*before, decision]
        merged, verbs = merged_lemmas(after), {lemma}
        if original.action in WORD_ACTIONS:
            verbs = words.recounted(before, after, state, partial(pending.corrected_with, lang))
        elif original.action in SCHEMA_ACTIONS and lemma not in merged.values():
            states = in_force(state.earlier), in_force([*state.earlier, decision])
            verbs = verbs if schemata.changes_counts(*states, draft) else set()
        verbs |= {merged.get(verb, verb) for verb in verbs}
        pending.add(decision, reached(verbs, moves_between(before) | moves_between(after)))

    def _revise(
        self,
        word: Word,
        decision: Decision,
        before: Article,
        proposal: Proposal,
        state: VerbState,
    ) -> None:
        """Add a revision of the article `before`. Its uses are placed later, by `_complete`."""
        given = proposal.article
        if decision.action == "edit" and not (given or proposal.change):
            raise InputError("the article is missing")
        if given and given.text != before.text and not decision.row:
            try:
                revisions.check_article(given.revision, before, state.earlier)
            except ConflictError:
                revising.revised(before, decision, proposal, state)  # it may be what is stored
                raise
        article = revising.revised(before, decision, proposal, state)
        placed = (
            self._incomplete[word][2] if word in self._incomplete else self.pending.placing(word)
        )
        decision = _with_article(decision, article, changes.between(before, article))
        self._incomplete[word] = decision, before, placed, bool(given)
        self.pending.add(decision)

    def complete_all(self) -> None:
        """Complete every revision that still waits, placing all their verbs' uses in one pass."""
        self.pending.recount(self._incomplete)
        for word in list(self._incomplete):
            self._complete(word)

    def _complete(self, word: Word) -> None:
        """Place a verb's uses by its last revision, and finish that revision.

        Its article gets what only the evidence can give, such as patterns and wordings, and its
        `changes` say how the uses moved.
        """
        pending, (decision, before, placed, is_whole) = self.pending, self._incomplete.pop(word)

        def moved() -> dict[tuple[str | None, str | None], float]:
            pending.recount([word])
            if pending.placing(word) == placed:
                return {}
            return placing.moves(placed, pending.placing(word), word[1], pending.uses(word))

        ends, asked = {id for pair in moved() for id in pair}, pending.article(word)
        assert asked
        how = None if is_whole else decision.action
        article = revising.completed(asked, pending.entry(word), how, ends)
        pending.add(_with_article(decision, article, []))
        titles = {
            id: each.title for one in (before, asked, article) for id, each in one.by_id.items()
        }
        told = [*changes.between(before, article), *changes.moves(moved(), titles)]
        if decision.action == "review":
            article = revising.reviewed(article, pending.entry(word), decision)
            told.append("marked it as reviewed")
        pending.add(_with_article(decision, article, told))

    def _undo_revision(self, word: Word, decision: Decision, undone: Decision) -> None:
        """Add the `decision` that undoes a revision. Refuse it if the article has changed since."""
        history = [
            each for each in self.pending.about(word, whole=True) if each.article is not None
        ]
        numbers = [each.number for each in history]
        if undone.number not in numbers:
            raise InputError(
                f"decision {undone.number} was made before entries had articles, "
                "and cannot be undone; make the change again"
            )
        place = numbers.index(undone.number)
        if history[place].article != history[-1].article:
            later = (
                [each for each in in_force(history) if each.number > undone.number] or history
            )[-1]
            raise InputError(
                f"a later revision builds on decision {undone.number}; "
                f"undo that first, or change the article: {later.summary}, by {later.who}"
            )
        text = history[place - 1].article if place else ""
        told = ["went back to the draft"]
        if text:
            old, new = (
                msgspec.json.decode(each or "", type=Article)
                if each
                else drafted(self.pending.entry(word))
                for each in (history[-1].article, text)
            )
            told = changes.between(old, new) or [f"made it {new.status} again"]
        self.pending.add(replace(decision, article=text, changes=tuple(told)))

    def _is_applied(self, proposal: Proposal) -> bool:
        """Return whether the proposal is a table's row whose earlier decision still holds."""
        if not proposal.row:
            return False
        if not proposal.lemma:
            return bool(repeats.applied(proposal, self._store.decisions(), self._rows))
        found = (
            repeats.applied(proposal, self.pending.stored_about(word), self._rows)
            for word in self._words(proposal)
        )
        return any(each and (each.action != "review" or proposal.when) for each in found)

    def _words(self, proposal: Proposal) -> list[Word]:
        """Return the proposal's lemma paired with each language that it may belong to."""
        lemma, lang = proposals.lemma_of(proposal.lemma), proposal.lang
        langs = (
            [self._store.one_language(parse_language(lang)).lang]
            if lang
            else self.pending.languages
        )
        return [(each, lemma) for each in langs]

    def _word(self, proposal: Proposal) -> Word:
        """Return the one language and lemma that a proposal is about. Refuse an unknown lemma."""
        action, words = proposals.action_of(proposal), self._words(proposal)
        lemma = proposals.lemma_of(proposal.lemma)
        if action == "category":
            having = [word for word in words if self.pending.has_noun(word)]
            if not having:
                seen = {noun for lang, _ in words for noun in self.pending.nouns(lang)}
                hint = did_you_mean(lemma, seen)
                raise NotFoundError(f"no verb's slot has the noun {lemma!r}{hint}")
        else:
            having = [word for word in words if self._is_known(word)]
            if not having and action != "add":
                raise NotFoundError(look_up.not_found(self._store, lemma, proposal.lang))
        choices = having or words
        word = choices[0] if len(choices) == 1 else (self._store.one_language(None).lang, lemma)
        if action != "category":
            self._check_unmerged(word)
        return word

    def _is_known(self, word: Word) -> bool:
        decided = any(each.action != "category" for each in in_force(self.pending.about(word)))
        return decided or not self.pending.entry(word).is_blank

    def _check_unmerged(self, word: Word) -> None:
        if right := merged_lemmas(self.pending.about(word)).get(word[1]):
            raise InputError(f"{word[1]} was merged into {right}; decide about that, or undo it")

    def _receiver(self, lang: str, verb: str) -> Entry:
        """Return the entry of a verb that is to get another's uses, or refuse if it cannot."""
        self._check_unmerged((lang, verb))
        if verb in self.pending.withheld(lang):
            raise InputError(f"{verb} may be no verb; admit it before giving it uses")
        if (entry := self.pending.entry((lang, verb))).is_blank:
            raise NotFoundError(
                "to give uses to a verb that has no entry, first add a schema to it: "
                + look_up.not_found(self._store, verb, lang)
            )
        return entry

    def _undone(self, proposal: Proposal, who: str) -> Decision:
        """Find the decision that an `undo` proposal means.

        That is the one with the number in its `value`, or else the latest in force by `who`. Either
        must match the proposal's language, lemma and schema, where it gives them.
        """
        every, what = [*self._store.decisions(), *self.pending.made], ""
        named = [
            each
            for each in every
            if not proposal.lang or each.lang == parse_language(proposal.lang)
        ]
        if proposal.lemma:
            lemma = proposals.lemma_of(proposal.lemma)
            named, what = [each for each in named if each.lemma == lemma], f" about {lemma}"
        if proposal.schema:
            named = [
                each
                for each in named
                if each.schema
                == proposals.key_of(proposal, self.pending.entry((each.lang, each.lemma)))
            ]
            what += f" on {proposal.schema[:200]}"
        if proposal.value is None:
            if own := [each for each in in_force(named) if each.who == who]:
                return own[-1]
            raise NotFoundError(f"{who} has no decision{what} to undo; give the number of one")
        number = proposal.value.strip()
        if not (found := [each for each in named if str(each.number) == number]):
            raise NotFoundError(f"there is no decision {number[:60]}{what}")
        if found[0].number in undone_by(every):
            raise InputError(f"decision {number} is undone already")
        return found[0]


def _with_article(decision: Decision, article: Article, told: list[str]) -> Decision:
    """Return the decision with `article` as its result, and `told` as its list of changes."""
    text = msgspec.json.encode(article).decode()
    return replace(decision, article=text, changes=tuple(told or ["changed which rule wins"]))
