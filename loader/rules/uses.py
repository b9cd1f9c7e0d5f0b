"""All the rules, in order."""

from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, picked
from valgraph.loader.corpus.trees import FOREIGN, Trees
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
    """The verbs and slots of a block, and the noise that was left out of them.

    verbs  row, word, verb (the lemma), reflexive, aspect, voice, negated
    slots  row, word (-1 if implied), verb_word, head_word, slot, head, kind, trait, case,
           conjuncts; by row, and then in the order of the schema
    """

    verbs: pl.DataFrame
    slots: pl.DataFrame
    not_verbs: pl.Series
    not_slots: pl.Series


def find_uses(trees: Trees) -> Uses:
    """Every use of a verb in the trees, with the slots that it has there."""
    mark_fused(trees)
    promote_copulas(trees)
    verbs, not_verbs = find_verbs(trees)
    slots = find_dependents(verbs)
    nominals.find_existentials(slots)
    slots, noise = named(slots)
    slots = _each_once(slots[slots.name != ABSENT])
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
    foreign = "the relation " + trees.words(f"{FOREIGN} upos!=PUNCT").column("deprel")
    return Uses(_verbs_table(verbs), table, not_verbs, pl.concat([not_slots, foreign]))


def named(slots: Slots) -> tuple[Slots, Indices]:
    """The slots with their names, and the names of the phrases that can be no slot."""
    is_clause = slots.playing(Role.CLAUSE, Role.OPEN)
    is_noun = slots.role <= Role.OBLIQUE
    is_noun[is_clause] = complements.is_predicate_noun(slots.words[is_clause])
    slots.role[is_clause & is_noun] = Role.OPEN
    nouns, noise = nominals.nominal_slots(slots[is_noun])
    name_times(nouns)
    complements.find_correlates(nouns)
    clauses = complements.name_clauses(slots[is_clause & ~is_noun])
    return nouns.joined(clauses, complements.name_words(slots)), noise


def _keys(slots: Slots) -> Indices:
    """Equal for the same slot of the same verb, and sorting as the slots of a schema do."""
    ranks = slots.trees.names.ranks()
    return slots.row * len(ranks) + ranks.take(slots.name)


def _each_once(slots: Slots) -> Slots:
    """A shared phrase fills only a slot that is free. A verb has one subject and one quotation."""
    is_shared = slots.is_shared
    cost = slots.distance + is_shared * 4 * slots.trees.size
    is_subject, is_quotation = slots.role == Role.SUBJECT, slots.named("or")
    is_quotation &= ~is_subject
    keep = (
        ~(is_subject | is_quotation) | slots.best(is_subject, cost) | slots.best(is_quotation, cost)
    )

    (rivals,) = np.nonzero(slots.beside(is_shared))
    rivals = rivals[np.argsort(cost[rivals], kind="stable")]
    is_first = np.zeros(len(rivals), np.bool)
    is_first[np.unique(_keys(slots[rivals]), return_index=True)[1]] = True
    keep[rivals[is_shared[rivals] & ~is_first]] = False
    return slots[keep]


def _priority(slots: Slots) -> Indices:
    return slots.role * 4 * slots.trees.size + slots.distance


def _places(sorted_keys: Indices) -> Indices:
    """For each key, how many equal ones come before it."""
    index = np.arange(len(sorted_keys))
    return index - np.maximum.accumulate(
        np.where(np.diff(sorted_keys, prepend=ABSENT) != 0, index, 0)
    )


def _within_limit(slots: Slots) -> tuple[Slots, int]:
    """Of a verb's slots, as many as a schema may have: the core ones, and then the nearest."""
    (crowded,) = np.nonzero(np.bincount(slots.row).take(slots.row) > MAX_SLOTS)
    crowded = crowded[np.lexsort((_priority(slots[crowded]), slots.row[crowded]))]
    surplus = crowded[_places(slots.row[crowded]) >= MAX_SLOTS]
    return slots[np.delete(np.arange(len(slots)), surplus)] if len(surplus) else slots, len(surplus)


def _numbered(slots: Slots) -> Slots:
    """The slots in order, with repeats numbered: the core dependent first, and then the nearest."""
    keys = _keys(slots)
    order = np.argsort(keys)
    keys = keys[order]
    repeats = _places(keys)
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
    # Only a tenth repeat, which sorts before the second, puts them out of order.
    return slots[np.argsort(_keys(slots))] if repeats.max(initial=0) >= 9 else slots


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
