"""Making decisions, and finding those to look at again."""

import getpass
import os
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from valgraph import building, lookup
from valgraph.analytics import curation, proposals
from valgraph.analytics.editing import edited
from valgraph.cypher.entries import read_entries
from valgraph.cypher.store import Store
from valgraph.loader.decisions import read_proposals
from valgraph.loader.files import InputFile
from valgraph.model.decisions import Decision, Proposal, Revisit, in_force
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.paths import PathLike
from valgraph.model.progress import Progress
from valgraph.model.settings import parse_language


def user() -> str:
    """Who decides, unless they say."""
    try:
        return os.environ.get("VALGRAPH_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def read(path: PathLike, lang: str | None, who: str | None) -> list[Proposal]:
    """The proposals in a table, with this language and name where it gives none."""
    return [
        replace(each, lang=each.lang or lang, who=each.who or who)
        for each in read_proposals(InputFile.at(path))
    ]


def decide(
    store: Store, proposed: Iterable[Proposal], build: bool, progress: Progress
) -> list[Decision]:
    """Store all the decisions or none, with the entries that they change."""
    with store.writing("curate", progress):
        sitting = _Sitting(store)
        for proposal in proposed:
            try:
                sitting.take(proposal)
            except (InputError, NotFoundError) as error:
                if proposal.file is None:
                    raise
                raise InputError(str(error), proposal.file, proposal.line) from None
        sitting.save()
        if build:
            building.finish_stale(store, progress)
    return sitting.made


class _Sitting:
    """Decisions that are not yet stored. Each is checked against what the earlier ones left."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._langs = list(store.languages())
        self._last = store.last_decision()
        self._drafts: dict[tuple[str, str], Entry] = {}
        self._stored: dict[tuple[str, str], list[Decision]] = {}
        self._new: dict[tuple[str, str], list[Decision]] = {}
        self.made: list[Decision] = []

    def take(self, proposal: Proposal) -> None:
        """Check a proposal, and make it the next decision."""
        action = proposals.action_of(proposal)
        particulars: dict[str, Any]
        if action == "undo":
            undone = self._undone(proposal)
            word, particulars = (undone.lang, undone.lemma), {"value": str(undone.number)}
        else:
            word = self._word(proposal, may_be_new=action in ("add", "category"))
            particulars = proposals.particulars(proposal, self._entry(word))
        draft = self._draft(word)
        decision = Decision(
            number=self._last + len(self.made) + 1,
            lang=word[0],
            action=action,
            lemma=word[1],
            who=proposals.text_of(proposal.who or user(), "the name"),
            when=proposals.time_of(proposal),
            **particulars,
        )
        decision = curation.witnessed(decision, draft, self._decisions(word))
        self._new.setdefault(word, []).append(decision)
        self.made.append(decision)

    def save(self) -> None:
        """Write the decisions and their entries in one transaction."""
        stale = {
            word[0]
            for word in self._new
            if curation.changes_counts(self._stored[word], self._decisions(word), self._draft(word))
        }
        self._store.decide(self.made, [self._entry(word) for word in self._new], stale)

    def _word(self, proposal: Proposal, may_be_new: bool) -> tuple[str, str]:
        lemma, lang = proposals.lemma_of(proposal.lemma), proposal.lang
        langs = [self._store.one_language(parse_language(lang)).lang] if lang else self._langs
        having = [
            each
            for each in langs
            if not self._draft((each, lemma)).is_blank or self._decisions((each, lemma))
        ]
        if not having and not may_be_new:
            raise NotFoundError(lookup.not_found(self._store, lemma, lang))
        choices = having or langs
        word = choices[0] if len(choices) == 1 else self._store.one_language(None).lang, lemma
        right = curation.merged_lemmas(self._decisions(word)).get(lemma)
        if right and proposals.action_of(proposal) != "category":
            raise InputError(f"{lemma} was merged into {right}; decide about that, or undo it")
        return word

    def _undone(self, proposal: Proposal) -> Decision:
        """The decision of that number, or else this person's latest."""
        every = [*self._store.decisions(), *self.made]
        if proposal.value is None:
            who = proposal.who or user()
            if own := [each for each in in_force(every) if each.who == who]:
                return own[-1]
            raise NotFoundError(f"{who} has no decision to undo; give the number of one")
        number = proposal.value.strip()
        if not (found := [each for each in every if str(each.number) == number]):
            raise NotFoundError(f"there is no decision {number[:60]}")
        if found[0].action != "undo" and found[0] not in in_force(every):
            raise InputError(f"decision {number} is undone already")
        return found[0]

    def _draft(self, word: tuple[str, str]) -> Entry:
        if word not in self._drafts:
            entry = next(read_entries(self._store.connection, [word]), curation.blank(*word))
            self._drafts[word] = entry.draft or entry
        return self._drafts[word]

    def _decisions(self, word: tuple[str, str]) -> list[Decision]:
        if word not in self._stored:
            self._stored[word] = self._store.decisions(*word)
        return [*self._stored[word], *self._new.get(word, ())]

    def _entry(self, word: tuple[str, str]) -> Entry:
        return edited(self._draft(word), curation.by_verb(self._decisions(word)).get(word[1], ()))


def worklist(store: Store, langs: Sequence[str]) -> list[Revisit]:
    """The reviewed entries that have changed since, or have lost their evidence."""
    found: list[Revisit] = []
    for lang in langs:
        decided = dict(sorted(curation.by_verb(store.decisions(lang)).items()))
        entries = read_entries(store.connection, [(lang, lemma) for lemma in decided])
        drafts = {entry.lemma: entry.draft or entry for entry in entries}
        for lemma, decisions in decided.items():
            found += curation.revisits(drafts.get(lemma) or curation.blank(lang, lemma), decisions)
    return found
