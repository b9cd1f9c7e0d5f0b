"""Making decisions, and finding those to look at again."""

import getpass
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from valgraph.analytics import placing
from valgraph.analytics.concordance import Concordance, chosen
from valgraph.analytics.curate import corrections, effects, proposals, repeats, wording
from valgraph.analytics.curate.edits import edited
from valgraph.analytics.curate.meaning_proposals import Setting
from valgraph.analytics.curate.revisions import check_revision
from valgraph.analytics.curate.selections import with_lost_uses, with_use_keys
from valgraph.cypher.entries import Placed
from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored import learnt
from valgraph.jobs.stored.language_parts import unfitted_verbs, uses_of
from valgraph.loader.input_file import InputFile
from valgraph.loader.tables.decision_table import read_proposals
from valgraph.model import headwords
from valgraph.model.decisions import (
    Decision,
    Proposal,
    Revisit,
    in_force,
    merged_lemmas,
    moves_between,
    reached,
    stored_under,
    undone_by,
)
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.search.lines import Choice
from valgraph.model.search.suggestions import did_you_mean
from valgraph.model.settings import parse_language
from valgraph.model.tables.fit import Corrections
from valgraph.model.tables.observations import SEPARATOR, USE_ID
from valgraph.model.tables.stages import Counted
from valgraph.support.garbage import seldom_collecting
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress

Word = tuple[str, str]  # a language and a lemma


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


def decide(store: Store, proposal: Proposal, progress: Progress) -> Decision:
    """Store a decision, with the entry that it changes. One that is only repeated stays one."""
    sitting = _sit(store, [proposal], progress)
    return (sitting.made or sitting.outcomes)[0]


def decide_all(store: Store, table: Sequence[Proposal], progress: Progress) -> list[Decision]:
    """Store all of a table's decisions that are new, or none."""
    return _sit(store, table, progress).made


def _sit(store: Store, proposed: Sequence[Proposal], progress: Progress) -> "_Sitting":
    with store.writing("curate", progress), seldom_collecting():
        build.finish_stale(store, progress)  # after a job that died
        sitting = _Sitting(store, proposed, progress)
        for proposal in proposed:
            try:
                sitting.outcomes.append(sitting.take(proposal))
            except (InputError, NotFoundError) as error:
                if proposal.file is None:
                    raise
                raise InputError(str(error), proposal.file, proposal.line) from None
        sitting.save()
    return sitting


class _Sitting:
    """Decisions that are not yet stored. Each is checked against what the earlier ones left."""

    def __init__(self, store: Store, proposed: Iterable[Proposal], progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._languages = store.languages()
        self._before = cache(store.decisions)
        self._last = store.last_decision()
        self._rows = {each.row for each in proposed if each.row}
        self._entries: dict[Word, Entry] = {}  # as stored
        self._drafts: dict[Word, Placed] = {}  # as counted again
        self._outdated: set[Word] = set()
        # Their uses have other meanings now, on which no check of a proposal depends.
        self._to_place: set[Word] = set()
        self._uses: dict[Word, Counted] = {}
        self._nouns = cache(self._nouns_of)
        self._fitted = cache(lambda lang, name: learnt.last(store, lang, f"Fit.{name}"))
        self._stored: dict[Word, list[Decision]] = {}
        self._new: defaultdict[Word, list[Decision]] = defaultdict(list)
        self.made: list[Decision] = []
        self.outcomes: list[Decision] = []

    def take(self, proposal: Proposal) -> Decision:
        """Check a proposal, and make it the next decision, unless an earlier one is the same."""
        action, who = wording.action_of(proposal), proposal.who or user()
        if applied := self._applied(proposal):
            return applied
        particulars: dict[str, Any]
        undone = self._undone(proposal, who) if action == "undo" else None
        word = (undone.lang, undone.lemma) if undone else self._word(proposal)
        draft, earlier = self._draft(word), self._decisions(word)
        number = self._last + len(self.made) + 1
        if proposal.revision is not None and (undone or proposal).action != "category":
            check_revision(proposal.revision, self._stored_entry(word), earlier)
        if undone:
            particulars = {"value": str(undone.number)}
        else:
            uses, receiver = cache(partial(self._use_ids, word)), partial(self._receiver, word[0])
            setting = Setting(self._entry(word), uses, receiver, number, earlier)
            particulars = proposals.particulars(proposal, setting, partial(self._lines, word))
        if action == "merge-lemma":
            self._receiver(word[0], particulars["value"])
        decision = Decision(
            number=number,
            lang=word[0],
            action=action,
            lemma=word[1],
            row=proposal.row,
            who=wording.text_of(who, "the name"),
            when=wording.time_of(proposal),
            **particulars,
        )
        if decision.named_uses:
            decision = with_use_keys(decision, self._counted(word).uses)
        decision = effects.witnessed(decision, draft, earlier)
        if not proposal.row and (same := repeats.said_again(decision, earlier)):
            return same
        self._new[word].append(decision)
        self.made.append(decision)
        self._outdated |= {(word[0], verb) for verb in self._recounted_by(decision, earlier, draft)}
        if corrections.of(earlier).meanings != corrections.of([*earlier, decision]).meanings:
            (self._outdated if undone else self._to_place).add(word)
        return decision

    def save(self) -> None:
        """Write the decisions and their entries in one transaction."""
        self._recount(self._outdated | self._to_place)
        for word in self._drafts.keys() & self._new.keys():
            # The last decision has seen what it did itself.
            *earlier, last = self._decisions(word)
            if last in self.made:
                self.made[last.number - self._last - 1] = effects.witnessed(
                    last, self._draft(word), earlier
                )
        words = sorted(self._drafts.keys() | self._new.keys())
        withheld = self._withheld(words)
        entries = [
            (effects.blank(*word), b"")
            if word in withheld
            else (self._entry(word), self._placing(word))
            for word in words
        ]
        self._store.decide(self.made, entries)

    def _withheld(self, words: Sequence[Word]) -> set[Word]:
        """Those of these lemmas that are doubtful, and that no decision so far has admitted."""
        found: set[Word] = set()
        for lang in dict(words):
            verbs = corrections.withheld(
                self._fitted(lang, "habits.verbs"), self._all_decisions(lang)
            )
            found.update((lang, verb) for verb in verbs["verb"])
        return found.intersection(words)

    def _recounted_by(self, decision: Decision, earlier: list[Decision], draft: Entry) -> set[str]:
        """The verbs whose uses must be counted again after this decision."""
        lang, lemma = decision.lang, decision.lemma
        before, after = corrections.of(earlier), corrections.of([*earlier, decision])
        every = self._all_decisions(lang)
        merged = merged_lemmas(every)
        verbs = set()
        if before.lemmas != after.lemmas:
            then = merged_lemmas(every[:-1])
            moved = {each for each in {*then, *merged} if then.get(each) != merged.get(each)}
            verbs |= moved | corrections.near(moved, self._fitted(lang, "surroundings.nearest"))
            verbs |= corrections.partnered(moved, self._fitted(lang, "partners"))
            verbs |= {each.get(wrong, wrong) for wrong in moved for each in (then, merged)}
        if before.categories != after.categories:
            for each in (before, after):
                verbs |= corrections.filled_by(each.categories, self._fitted(lang, "nouns"))
            verbs |= self._corrected_with(lemma, lang, corrections.of(every))
        changed = set(before.accepted["schema"]) ^ set(after.accepted["schema"])
        if lemma not in merged.values():  # to accept what the filter keeps changes no count
            changed -= {each.key for each in draft.all_schemata} - set(before.accepted["schema"])
        if changed or before.pins != after.pins or not before.idioms.equals(after.idioms):
            verbs.add(lemma)
        steps = moves_between(every) | moves_between(every[:-1])
        if before.moves != after.moves:
            verbs.add(lemma)
        return reached(verbs | {merged.get(verb, verb) for verb in verbs}, steps)

    def _corrected_with(self, noun: str, lang: str, corrected: Corrections) -> set[str]:
        """The verbs in which corrections or later uses may give the noun a slot not in the fit."""
        lemmas = {*corrected.accepted["verb"], *corrected.lemmas, *corrected.lemmas.values()}
        lemmas.update(corrected.idioms["verb"], (each.lemma for each in corrected.moves))
        uses = uses_of(self._store, lang, lemmas | unfitted_verbs(self._store, lang))
        return set(
            uses.filter(uses["heads"].str.to_lowercase().str.contains(noun, literal=True))["verb"]
        )

    def _recount(self, words: set[Word]) -> None:
        for lang in {lang for lang, _ in words}:
            verbs = [verb for own, verb in words if own == lang]
            decisions = self._all_decisions(lang)
            language = self._languages[lang]
            encoder = learnt.encoder_of(self._store, language, self._progress)
            for drafts in build.redraft(self._store, language, verbs, decisions, encoder):
                self._drafts |= {(lang, each[0].lemma): each for each in drafts}
        self._outdated -= words
        self._to_place -= words
        self._uses.clear()

    def _all_decisions(self, lang: str) -> list[Decision]:
        return [*self._before(lang), *(each for each in self.made if each.lang == lang)]

    def _placing(self, word: Word) -> bytes:
        return self._drafts[word][1] if word in self._drafts else self._store.placing(*word)

    def _counted(self, word: Word) -> Counted:
        if word not in self._uses:
            lemmas = stored_under([word[1]], self._all_decisions(word[0]))
            stored = uses_of(self._store, word[0], lemmas)
            self._uses[word] = placing.unpacked(self._placing(word), word[1], stored)
        return self._uses[word]

    def _lines(self, word: Word, choice: Choice) -> Concordance:
        entry = self._entry(word)
        every = headwords.whole(entry)
        return Concordance(entry, every, chosen(entry, self._counted(word), choice, every))

    def _use_ids(self, word: Word) -> set[str]:
        return set(self._counted(word).uses.select(USE_ID).to_series())

    def _applied(self, proposal: Proposal) -> Decision | None:
        """The decision that a table's row has made before, if that still holds."""
        if not proposal.row:
            return None
        if not proposal.lemma:
            return repeats.applied(proposal, self._store.decisions(), self._rows)
        for word in self._words(proposal):
            self._decisions(word)
            found = repeats.applied(proposal, self._stored[word], self._rows)
            if found and not (found.action == "review" and self._has_changed(word)):
                return found
        return None

    def _has_changed(self, word: Word) -> bool:
        standing = self._standing(word)
        return bool(standing) and any(effects.revisits(self._draft(word), standing))

    def _words(self, proposal: Proposal) -> list[Word]:
        """Its lemma, in each language that it may be of."""
        lemma, lang = wording.lemma_of(proposal.lemma), proposal.lang
        langs = [self._store.one_language(parse_language(lang)).lang] if lang else self._languages
        return [(each, lemma) for each in langs]

    def _word(self, proposal: Proposal) -> Word:
        action, words = wording.action_of(proposal), self._words(proposal)
        lemma = wording.lemma_of(proposal.lemma)
        if action == "category":
            having = [word for word in words if lemma in self._nouns(word[0])]
            if not having:
                seen = {noun for lang, _ in words for noun in self._nouns(lang)}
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
        decided = any(each.action != "category" for each in in_force(self._decisions(word)))
        return decided or not self._draft(word).is_blank

    def _check_unmerged(self, word: Word) -> None:
        if right := merged_lemmas(self._decisions(word)).get(word[1]):
            raise InputError(f"{word[1]} was merged into {right}; decide about that, or undo it")

    def _receiver(self, lang: str, verb: str) -> Entry:
        """The entry of a verb that is to get another's uses."""
        self._check_unmerged((lang, verb))
        if self._withheld([(lang, verb)]):
            raise InputError(f"{verb} may be no verb; admit it before giving it uses")
        if (entry := self._entry((lang, verb))).is_blank:
            raise NotFoundError(
                "to give uses to a verb that has no entry, first add a schema to it: "
                + look_up.not_found(self._store, verb, lang)
            )
        return entry

    def _nouns_of(self, lang: str) -> set[str]:
        later = uses_of(self._store, lang, unfitted_verbs(self._store, lang))
        heads = later["heads"].str.to_lowercase().str.split(SEPARATOR).explode()
        return {*self._fitted(lang, "nouns.anywhere")["lemma"], *heads.drop_nulls()}

    def _undone(self, proposal: Proposal, who: str) -> Decision:
        """The decision of that number, or else this person's latest, of those that it names."""
        every, what = [*self._store.decisions(), *self.made], ""
        named = [
            each
            for each in every
            if not proposal.lang or each.lang == parse_language(proposal.lang)
        ]
        if proposal.lemma:
            lemma = wording.lemma_of(proposal.lemma)
            named, what = [each for each in named if each.lemma == lemma], f" about {lemma}"
        if proposal.schema:
            named = [
                each
                for each in named
                if each.schema == proposals.key_of(proposal, self._entry((each.lang, each.lemma)))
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

    def _stored_entry(self, word: Word) -> Entry:
        if word not in self._entries:
            found = self._store.entries([word])
            self._entries[word] = next(found, effects.blank(*word))
        return self._entries[word]

    def _draft(self, word: Word) -> Entry:
        if word not in self._drafts and self._stored_entry(word).is_blank:
            doubtful = self._fitted(word[0], "habits.verbs").filter("doubtful", verb=word[1])
            self._outdated |= {word} if len(doubtful) else set()
        self._recount(self._outdated & {word})
        if word in self._drafts:
            return self._drafts[word][0]
        return self._stored_entry(word).draft or self._stored_entry(word)

    def _decisions(self, word: Word) -> list[Decision]:
        if word not in self._stored:
            self._stored[word] = self._store.decisions(*word)
        return [*self._stored[word], *self._new.get(word, ())]

    def _standing(self, word: Word) -> list[Decision]:
        return effects.by_verb(self._decisions(word)).get(word[1], [])

    def _entry(self, word: Word) -> Entry:
        return edited(self._draft(word), self._standing(word))


def worklist(store: Store, langs: Sequence[str], lemma: str | None = None) -> list[Revisit]:
    """The reviewed entries that have changed since, or have lost their evidence."""
    return [line for verb in _decided(store, langs, lemma) for line in effects.revisits(*verb)]


def resting(store: Store, langs: Sequence[str], lemma: str | None = None) -> list[Decision]:
    """The decisions in force that name something which the corpus lacks, in order."""
    found = {each for verb in _decided(store, langs, lemma) for each in effects.resting(*verb)}
    for lang in langs:
        decisions = store.decisions(lang)
        naming = [each for each in in_force(decisions) if each.uses and lemma in (None, each.lemma)]
        if naming:
            stored = uses_of(store, lang, stored_under({each.lemma for each in naming}, decisions))
            found.update(with_lost_uses(naming, stored))
    return sorted(found, key=lambda decision: decision.number)


def _decided(
    store: Store, langs: Sequence[str], only: str | None
) -> Iterator[tuple[Entry, list[Decision]]]:
    """The draft and the decisions in force of each verb that has any."""
    for lang in langs:
        decided = dict(sorted(effects.by_verb(store.decisions(lang, only)).items()))
        entries = store.entries([(lang, lemma) for lemma in decided])
        drafts = {entry.lemma: entry.draft or entry for entry in entries}
        for lemma, decisions in decided.items():
            yield drafts.get(lemma) or effects.blank(lang, lemma), decisions
