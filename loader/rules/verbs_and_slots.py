"""The two tables that the rules work on. Each column is an array with one item for each row."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Self

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Trees, Words


class Role(IntEnum):
    """The grammatical relation of a phrase to its verb.

    INDIRECT is an indirect object. OPEN is an open complement (`xcomp`), such as an infinitive or a
    predicative adjective. MARKER is a reflexive marker or a particle. If two phrases have the same
    slot, the one whose role is listed earlier gets the plain name, and the other gets `#2`.
    """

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
    """A table with a row for each use of a verb.

    words       the verb's word in the tree
    headwords   not a column: the code of each distinct headword
    headword    the code of this use's headword
    negated     whether the verb is negated, or is the infinitive of a negated verb
    reflexive   whether a reflexive marker belongs to it
    impersonal  whether its subject is an unnamed "one", as in "zamknięto sklep"
    """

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
        """For each use, tell whether its headword is one of `lemmas`, reflexive or not."""
        listed = np.zeros(len(self.headwords) + 1, np.bool)
        listed[[self.headwords.get(lemma, ABSENT) for lemma in lemmas]] = True
        return listed.take(self.headword)

    def listed(self, entries: Iterable[str]) -> Mask:
        """For each use, tell whether it is among `entries`, taking its marker into account.

        A reflexive use matches only an entry such as `bać się`, and a plain one only `bać`.
        """
        marker = f" {self.words.trees.profile.reflexive_word}"
        with_marker = (entry.removesuffix(marker) for entry in entries if entry.endswith(marker))
        return np.where(self.reflexive, self.lemma_in(with_marker), self.lemma_in(entries))


@dataclass
class Slots:
    """A table with a row for each slot of each use.

    verbs    not a column: the table of the uses
    row      the row of the slot's use in `verbs`
    role     a Role
    word     the top word of the phrase; ABSENT if the slot is implied
    filler   the word that says what fills the slot; for an implied subject, the verb that agrees
             with it
    name     the slot, as a code in `trees.names`; ABSENT until it is recognised
    surface  the case that the phrase is tagged with, where the slot names another case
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
        """Make a slot for each use in `row`. A column that is not given is ABSENT."""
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
        """Return one table with these slots and then those of `others`."""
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
        """The top word of each phrase."""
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
        """Whether each phrase depends, in the tree, on some word other than its verb."""
        return self.words.exist & np.not_equal(self.words.head.at, self.verb_words.at)

    @property
    def distance(self) -> Indices:
        """A number that orders phrases by how far they are from their verb; 0 if implied.

        Of two phrases that are equally far, the one before the verb counts as nearer.
        """
        offset = self.word - self.verb_words.at
        return np.where(self.word == ABSENT, 0, 2 * np.abs(offset) + (offset > 0))

    def playing(self, *roles: Role) -> Mask:
        """For each slot, tell whether it has one of these roles."""
        return np.isin(np.arange(len(Role)), roles).take(self.role)

    def named(self, *starts: str) -> Mask:
        """For each slot, tell whether its name begins with one of `starts`."""
        return self.trees.names.where(lambda name: name.startswith(starts), self.name)

    def verbs_with(self, condition: Mask) -> Mask:
        """For each row of `verbs`, tell whether any of its slots meets the condition."""
        found = np.zeros(len(self.verbs), np.bool)
        found[self.row[condition]] = True
        return found

    def beside(self, condition: Mask) -> Mask:
        """For each slot, tell whether any slot of its use, itself too, meets the condition."""
        return self.verbs_with(condition).take(self.row)

    def best(self, among: Mask, cost: Indices) -> Mask:
        """Return a mask that picks, for each use, the slot in `among` with the least `cost`."""
        least = np.full(len(self.verbs), np.iinfo(np.intp).max)
        (candidates,) = np.nonzero(among)
        order = cost[candidates] * len(self) + candidates
        np.minimum.at(least, self.row[candidates], order)
        chosen = np.zeros(len(self), np.bool)
        chosen[candidates[order == least[self.row[candidates]]]] = True
        return chosen


_COLUMNS = [field.name for field in fields(Slots)[1:]]


def core_slot(trees: Trees, role: Role) -> int:
    """Return the code of the slot that a plain subject, object or indirect object has.

    For an object that is `np:acc` in a language with case, and `np:obj` in any other.
    """
    names = (
        ("np:nom", "np:acc", "np:dat")
        if trees.profile.marks_case
        else ("np:subj", "np:obj", "np:iobj")
    )
    return trees.names[names[role]]
