"""Run all the rules in order, to find the uses of verbs and their slots in a block of trees.

A tree shows how one sentence happens to be built, and a dictionary wants what the verb takes. Read
as it stands, the passive "Tom was seen" would show that `see` needs no object. The rules undo such
constructions, so here Tom is the object, and a subject is implied:

>>> from valgraph.loader.corpus.conllu import STANDARD_COLUMNS, Piece, read_lines
>>> from valgraph.loader.corpus.sentences import parse_sentences
>>> from valgraph.loader.profile import load_profile
>>> text = b'''1 Tom Tom PROPN _ _ 3 nsubj:pass _ _
... 2 was be AUX _ _ 3 aux:pass _ _
... 3 seen see VERB _ VerbForm=Part 0 root _ _
... '''.replace(b" ", b"\\t")
>>> lines = read_lines([Piece(None, STANDARD_COLUMNS, 1, text)])
>>> trees = Trees(parse_sentences(lines), load_profile("en"))
>>> find_uses(trees).slots["slot", "head", "kind"].rows()
[('np:obj', 'Tom', 'name'), ('np:subj', None, 'implied')]
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, picked
from valgraph.loader.corpus.trees import NON_UD_RELATION, Trees
from valgraph.loader.rules import complements, nominals
from valgraph.loader.rules.dependents import find_dependents
from valgraph.loader.rules.fused_pronouns import mark_fused
from valgraph.loader.rules.heads import fillers_of
from valgraph.loader.rules.passives import in_active_voice
from valgraph.loader.rules.subjects import with_subjects
from valgraph.loader.rules.times import name_times
from valgraph.loader.rules.verbs import find_verbs, promote_copulas
from valgraph.loader.rules.verbs_and_slots import Role, Slots, Verbs
from valgraph.model.grammar.slots import MAX_SLOTS


class Uses(NamedTuple):
    """The uses of verbs in a block, their slots, and what was left out as noise.

    verbs      a row for each use: row, word, verb (the lemma), reflexive, aspect, voice, negated
    slots      a row for each slot: row (of the use), word (-1 if implied), verb_word, slot, and
               the columns of `fillers_of`; sorted by row, and then in the order of the schema
    not_verbs  the lemma of each word that is tagged as a verb but cannot be one
    not_slots  a description of each phrase or relation that could not be read as a slot
    """

    verbs: pl.DataFrame
    slots: pl.DataFrame
    not_verbs: pl.Series
    not_slots: pl.Series


def find_uses(trees: Trees) -> Uses:
    """Return every use of a verb in the trees, with the slots that it has there.

    The trees are changed in place where they have fused pronouns or locative copulas.
    """
    mark_fused(trees)
    promote_copulas(trees)
    verbs, not_verbs = find_verbs(trees)
    slots = find_dependents(verbs)
    nominals.find_existentials(slots)
    slots, noise = name_slots(slots)
    slots = _without_duplicates(slots[slots.name != ABSENT])
    slots = with_subjects(slots.joined(complements.inverted_quotations(slots)))
    slots, surplus = _within_limit(in_active_voice(slots))
    slots = _numbered(slots)
    table = pl.DataFrame(
        {
            "row": slots.row,
            "word": slots.word,
            "verb_word": slots.verb_words.at,
            "slot": trees.names.texts(slots.name),
            **fillers_of(slots),
        }
    )
    not_slots = trees.names.texts(noise).extend_constant(f"a slot beyond {MAX_SLOTS}", surplus)
    foreign = "the relation " + trees.words(f"{NON_UD_RELATION} upos!=PUNCT").column("deprel")
    return Uses(_verbs_table(verbs), table, not_verbs, pl.concat([not_slots, foreign]))


def name_slots(slots: Slots) -> tuple[Slots, Indices]:
    """Give each slot its name, such as `np:acc` or `sentp:że`, and add the reflexive markers.

    Return the slots, in which a phrase that is no slot has the name ABSENT. Also return the codes
    of the impossible names that were met, such as `prepnp:do:voc`.
    """
    is_clause = slots.playing(Role.CLAUSE, Role.OPEN)
    is_noun = slots.role <= Role.OBLIQUE
    is_noun[is_clause] = complements.is_predicate_noun(slots.words[is_clause])
    slots.role[is_clause & is_noun] = Role.OPEN
    nouns, noise = nominals.nominal_slots(slots[is_noun])
    name_times(nouns)
    complements.find_correlates(nouns)
    clauses = complements.name_clauses(slots[is_clause & ~is_noun])
    return nouns.joined(clauses, complements.name_words(slots)), noise


def _sort_keys(slots: Slots) -> Indices:
    """Return a number for each slot that sorts by use, and then by the name of the slot."""
    ranks = slots.trees.names.ranks()
    return slots.row * len(ranks) + ranks.take(slots.name)


def _without_duplicates(slots: Slots) -> Slots:
    """Drop the slots that a use would have twice by mistake.

    A use keeps one subject and one quotation. A phrase that it shares with another word stays only
    if the use has nothing else in that slot. The verb's own phrase is preferred, and then the
    nearest.
    """
    is_shared = slots.is_shared
    cost = slots.distance + is_shared * 4 * slots.trees.size
    is_subject, is_quotation = slots.role == Role.SUBJECT, slots.named("or")
    is_quotation &= ~is_subject
    keep = (
        ~(is_subject | is_quotation) | slots.best(is_subject, cost) | slots.best(is_quotation, cost)
    )

    (rows,) = np.nonzero(slots.beside(is_shared))
    rows = rows[np.argsort(cost[rows], kind="stable")]
    is_first = np.zeros(len(rows), np.bool)
    is_first[np.unique(_sort_keys(slots[rows]), return_index=True)[1]] = True
    keep[rows[is_shared[rows] & ~is_first]] = False
    return slots[keep]


def _priority(slots: Slots) -> Indices:
    """Return a number that orders slots by role, and then by distance. The lowest is first."""
    return slots.role * 4 * slots.trees.size + slots.distance


def _equal_keys_before(sorted_keys: Indices) -> Indices:
    """For each key, count the equal ones that come before it."""
    index = np.arange(len(sorted_keys))
    return index - np.maximum.accumulate(
        np.where(np.diff(sorted_keys, prepend=ABSENT) != 0, index, 0)
    )


def _within_limit(slots: Slots) -> tuple[Slots, int]:
    """Keep at most MAX_SLOTS slots of each use: the core ones, and then the nearest.

    Return the slots that are left, and how many were dropped.
    """
    (crowded,) = np.nonzero(np.bincount(slots.row).take(slots.row) > MAX_SLOTS)
    crowded = crowded[np.lexsort((_priority(slots[crowded]), slots.row[crowded]))]
    surplus = crowded[_equal_keys_before(slots.row[crowded]) >= MAX_SLOTS]
    return slots[np.delete(np.arange(len(slots)), surplus)] if len(surplus) else slots, len(surplus)


def _numbered(slots: Slots) -> Slots:
    """Sort the slots as a schema does, and number the repeats: `np:acc`, `np:acc#2`.

    The plain name goes to the phrase with the more central role, and then to the nearest.
    """
    keys = _sort_keys(slots)
    order = np.argsort(keys)
    keys = keys[order]
    repeats = _equal_keys_before(keys)
    (repeated,) = np.nonzero((repeats > 0) | (np.roll(repeats, -1) > 0))
    order[repeated] = order[repeated][
        np.lexsort((_priority(slots[order[repeated]]), keys[repeated]))
    ]
    slots, names = slots[order], slots.trees.names
    (later,) = np.nonzero(repeats)
    numbers = np.array([names[f"#{number + 1}"] for number in range(MAX_SLOTS)]).take(
        repeats[later]
    )
    slots.name[later] = names.derive(str.__add__, slots.name[later], numbers)
    # Numbering spoils the order only if there is a `#10`, which sorts before `#2`.
    return slots[np.argsort(_sort_keys(slots))] if repeats.max(initial=0) >= 9 else slots


def _verbs_table(verbs: Verbs) -> pl.DataFrame:
    names = verbs.words.trees.names
    voices = np.select(
        [verbs.passive, verbs.impersonal], [names["passive"], names["impersonal"]], names["active"]
    )
    return pl.DataFrame(
        {
            "row": np.arange(len(verbs)),
            "word": verbs.words.at,
            "verb": picked(pl.Series(list(verbs.headwords), dtype=pl.String), verbs.headword),
            "reflexive": verbs.reflexive,
            "aspect": names.texts(verbs.words.feature("aspect")),
            "voice": names.texts(voices),
            "negated": verbs.negated,
        }
    )
