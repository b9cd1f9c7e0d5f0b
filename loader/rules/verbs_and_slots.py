"""The two tables that the rules work on, each a set of arrays that run in parallel."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Self

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Trees, Words


class Role(IntEnum):
    """What a phrase is to its verb. Of two in the same slot, the earlier role comes first."""

    SUBJECT = 0
    OBJECT = 1
    INDIRECT = 2
    OBLIQUE = 3
    CLAUSE = 4
    OPEN = 5
    ADVERB = 6
    MARKER = 7


@dataclass
class Verbs:
    """A row for each use of a verb. `headword` points into `headwords`."""

    words: Words
    headwords: dict[str, int]
    headword: Indices
    passive: Mask
    negated: Mask
    reflexive: Mask
    impersonal: Mask

    def __len__(self) -> int:
        return len(self.words)

    def lemma_in(self, lemmas: Iterable[str]) -> Mask:
        """Whether each headword is listed, whatever its reflexive marker."""
        listed = np.zeros(len(self.headwords) + 1, np.bool)
        listed[[self.headwords.get(lemma, ABSENT) for lemma in lemmas]] = True
        return listed.take(self.headword)

    def listed(self, entries: Iterable[str]) -> Mask:
        """Whether each is in a list that tells `bać się` from `bać`."""
        marker = f" {self.words.trees.profile.reflexive_word}"
        with_marker = (entry.removesuffix(marker) for entry in entries if entry.endswith(marker))
        return np.where(self.reflexive, self.lemma_in(with_marker), self.lemma_in(entries))


@dataclass
class Slots:
    """A row for each slot of a use.

    row      of the verb
    word     the top of the phrase; ABSENT if the slot is implied
    filler   the word that says what fills it; for an implied subject, the verb that agrees with it
    name     the slot, as a code among the trees' names; ABSENT until it is recognised
    surface  the phrase's own case, where the slot names another
    """

    verbs: Verbs
    row: Indices
    role: Indices
    word: Indices
    filler: Indices
    name: Indices
    surface: Indices

    @classmethod
    def of(cls, verbs: Verbs, row: Indices, **columns: Indices | int) -> Self:
        """Slots of these verbs. A column that is not given is ABSENT."""
        return cls(
            verbs,
            row,
            *(np.full(len(row), columns.get(name, ABSENT), np.intp) for name in _COLUMNS[1:]),
        )

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Mask | Indices) -> Self:
        rows = np.flatnonzero(which) if which.dtype == np.bool else which
        return type(self)(self.verbs, *(getattr(self, name).take(rows) for name in _COLUMNS))

    def joined(self, *others: Self) -> Self:
        """These slots and others."""
        parts = (self, *others)
        return type(self)(
            self.verbs,
            *(np.concatenate([getattr(part, name) for part in parts]) for name in _COLUMNS),
        )

    @property
    def trees(self) -> Trees:
        """The trees that the words are in."""
        return self.verbs.words.trees

    @property
    def words(self) -> Words:
        """The top of each phrase."""
        return Words(self.trees, self.word)

    @property
    def fillers(self) -> Words:
        """The word that fills each slot."""
        return Words(self.trees, self.filler)

    @property
    def verb_words(self) -> Words:
        """The verb of each slot."""
        return self.verbs.words[self.row]

    @property
    def is_shared(self) -> Mask:
        """Whether each phrase hangs on another word than its verb."""
        return self.words.exist & np.not_equal(self.words.head.at, self.verb_words.at)

    @property
    def distance(self) -> Indices:
        """How far each phrase is from its verb. Of two equally far, the earlier is nearer."""
        offset = self.word - self.verb_words.at
        return np.where(self.word == ABSENT, 0, 2 * np.abs(offset) + (offset > 0))

    def playing(self, *roles: Role) -> Mask:
        """Whether each has one of these roles."""
        return np.isin(np.arange(len(Role)), roles).take(self.role)

    def named(self, *starts: str) -> Mask:
        """Whether each slot's name starts with one of these."""
        return self.trees.names.where(lambda name: name.startswith(starts), self.name)

    def verbs_with(self, condition: Mask) -> Mask:
        """For each verb, whether one of its slots meets the condition."""
        found = np.zeros(len(self.verbs), np.bool)
        found[self.row[condition]] = True
        return found

    def beside(self, condition: Mask) -> Mask:
        """For each slot, whether its verb has one that meets the condition."""
        return self.verbs_with(condition).take(self.row)

    def best(self, among: Mask, cost: Indices) -> Mask:
        """For each verb, the one of these slots whose cost is least."""
        least = np.full(len(self.verbs), np.iinfo(np.intp).max)
        (candidates,) = np.nonzero(among)
        order = cost[candidates] * len(self) + candidates
        np.minimum.at(least, self.row[candidates], order)
        chosen = np.zeros(len(self), np.bool)
        chosen[candidates[order == least[self.row[candidates]]]] = True
        return chosen


_COLUMNS = [field.name for field in fields(Slots)[1:]]


def core_slot(trees: Trees, role: Role) -> int:
    """The name of a plain subject, object or indirect object."""
    names = (
        ("np:nom", "np:acc", "np:dat")
        if trees.profile.marks_case
        else ("np:subj", "np:obj", "np:iobj")
    )
    return trees.names[names[role]]
