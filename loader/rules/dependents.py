"""Find the phrases that belong to each verb: its own, and those it shares with another word.

A tree gives each phrase one head. In "kupił i zjadł jabłko" the apple hangs on only one of the two
verbs, so the other would seem to have no object.
"""

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Words
from valgraph.loader.rules.verbs import relative_clauses
from valgraph.loader.rules.verbs_and_slots import Role, Slots, Verbs
from valgraph.model.grammar.slots import MAX_SLOTS

_RELATIVE = "PronType=Rel"
_ROLES = {
    "nsubj": Role.SUBJECT,
    "obj": Role.OBJECT,
    "iobj": Role.INDIRECT,
    "obl": Role.OBLIQUE,
    "nmod": Role.OBLIQUE,  # as version 1 of Universal Dependencies has it
    "expl": Role.OBLIQUE,  # only in the dative: Polish `sobie`
    "ccomp": Role.CLAUSE,
    "csubj": Role.CLAUSE,
    "xcomp": Role.OPEN,
}


def find_dependents(verbs: Verbs) -> Slots:
    """Return a slot for each phrase of each verb. It has a role and a word, but no name yet."""
    row_of = np.full(verbs.words.trees.size + 1, ABSENT)
    row_of[verbs.words.at] = np.arange(len(verbs))
    own = _own_dependents(verbs, row_of)
    shared = _from_enhanced_edges(verbs, row_of).joined(
        _shared_with_conjuncts(own), _understood_objects(verbs)
    )
    slots = own.joined(shared)
    slots.filler = slots.word.copy()
    return slots


def _role(relation: pl.Expr) -> pl.Expr:
    """Return the Role of each dependency relation, or ABSENT for one that makes no slot."""
    return relation.replace_strict(
        {name: int(role) for name, role in _ROLES.items()}, default=ABSENT
    )


def _is_never_a_slot(words: Words) -> Mask:
    """Tell which dependents are left out, whatever their relation to the verb.

    They are the profile's `ignored` words, comparisons ("spał jak suseł"), expletives other than a
    dative, and reflexive markers, which are added later.
    """
    is_dative = words.are("Case=Dat") & words.trees.profile.marks_case
    is_comparison = words.have("comparative") & ~words.are("rel=ccomp,csubj,xcomp")
    return (
        words.are("ignored")
        | words.are("reflexive")
        | (words.are("rel=expl") & ~is_dative)
        | is_comparison
    )


def _is_prepositional_gerund(clauses: Words) -> Mask:
    """Tell which clauses are a gerund after a preposition, with no subject or auxiliary.

    In "thanked her for coming" the clause fills the same slot as "for the help" does.
    """
    return clauses.are("gerund") & clauses.have("adposition") & ~clauses.have("rel=nsubj,aux")


def _own_dependents(verbs: Verbs, row_of: Indices) -> Slots:
    """Return a slot for each phrase that depends directly on a verb.

    `row_of` gives each word of the trees its row in `verbs`, or ABSENT.
    """
    trees = verbs.words.trees

    def attached(kind: str, role: int = ABSENT) -> Slots:
        words = trees.words(kind)
        row = row_of.take(words.head.at)
        is_dependent = (row != ABSENT) & (words.head.at != words.at)
        return Slots.of(verbs, row[is_dependent], word=words.at[is_dependent], role=role)

    phrases = attached(f"rel={','.join(_ROLES)}")
    words = phrases.words
    roles = trees.relations.values.select(_role(pl.col("rel"))).to_series().to_numpy()
    phrases.role = roles.take(words.codes(trees.relations))
    presents = verbs.lemma_in(trees.profile.verbs.presentative).take(phrases.row)
    phrases.role[presents & (phrases.role == Role.SUBJECT)] = Role.OBJECT  # "había problemas"
    clauses = attached("rel=advcl", Role.OBLIQUE)
    manner = attached("manner_adverb", Role.ADVERB)
    takes_manner = verbs.listed(trees.profile.verbs.manner).take(manner.row)
    particles = attached("particle", Role.MARKER)
    return phrases[~_is_never_a_slot(words) & ~words.are("direct_speech")].joined(
        clauses[_is_prepositional_gerund(clauses.words)],
        attached("direct_speech", Role.CLAUSE),
        attached("adverbial", Role.ADVERB),
        manner[takes_manner & ~manner.words.are("adverbial")],
        particles[~particles.words.are("reflexive") & (not trees.profile.joins_particle)],
    )


def _from_enhanced_edges(verbs: Verbs, row_of: Indices) -> Slots:
    """Return a slot for each phrase that only the DEPS column links to a verb.

    In "bought apples and pears" DEPS links both nouns to the verb. The later conjunct is left out,
    so that the slot counts once.
    """
    trees = verbs.words.trees
    is_long = (trees.sentences.lines.table["deps"].str.len_bytes() > len("1:obj|")).fill_null(False)
    words = Words(trees, np.flatnonzero(is_long.to_numpy().take(trees.lines[:-1])))
    words, heads, relations = words.enhanced_edges()
    roles = pl.select(_role(pl.lit(relations))).to_series().to_numpy()
    roles = np.where(words.are("direct_speech"), Role.CLAUSE, roles)

    # A noun is also linked into its relative clause, where its own case and adposition mean
    # nothing. The pronoun stands for it; without one, only a subject or an object is certain.
    clauses = relative_clauses(heads)
    is_antecedent = clauses.head.at == words.at
    pronouns = heads.child(_RELATIVE).otherwise(clauses.child(_RELATIVE)).when(is_antecedent)
    words = pronouns.otherwise(words)
    is_new = (words.head.at != heads.at) & ~(is_antecedent & (roles > Role.INDIRECT))
    is_new &= is_antecedent | ~(words.are("rel=conj") | _is_never_a_slot(words))
    is_new &= (row_of.take(heads.at) != ABSENT) & (roles != ABSENT)
    return Slots.of(verbs, row_of.take(heads.at[is_new]), word=words.at[is_new], role=roles[is_new])


def _understood_objects(verbs: Verbs) -> Slots:
    """Return an object slot for each infinitive that describes its own object.

    In "something to eat", `something` is the object of `eat`. The profile's class
    `understood_object` lists the nouns that are read so.
    """
    (rows,) = np.nonzero(verbs.words.are("rel=acl") & verbs.words.head.are("understood_object"))
    words = verbs.words[rows]
    rows = rows[words.are("infinitive") & ~words.have("rel=obj,ccomp,xcomp,aux")]
    return Slots.of(verbs, rows, word=verbs.words[rows].head.at, role=Role.OBJECT)


def _shared_with_conjuncts(own: Slots) -> Slots:
    """Return the slots that later conjuncts share with the first verb of a coordination.

    In "kupił i zjadł jabłko", a phrase that hangs on the first verb but follows the second belongs
    to both. Subjects and direct speech are not shared here. A verb gets only the nearest MAX_SLOTS
    of the phrases, since its schema has no room for more, and pairing every verb with every phrase
    would take quadratic memory.
    """
    verbs = own.verbs
    (later,) = np.nonzero(verbs.words.are("rel=conj"))
    firsts = own.verb_words
    follows = own.word > firsts.child("rel=conj").at
    own = own[
        firsts.have("rel=conj")
        & follows
        & (own.role != Role.SUBJECT)
        & ~own.words.are("direct_speech")
    ]
    # One number orders the phrases by their verb, and then by their place.
    size = own.trees.size
    keys = own.verb_words.at * size + own.word
    order = np.argsort(keys)
    keys, conjuncts = keys[order], verbs.words[later]
    starts = keys.searchsorted(conjuncts.head.at * size + conjuncts.at, side="right")
    ends = keys.searchsorted((conjuncts.head.at + 1) * size)
    which, step = np.nonzero(np.arange(MAX_SLOTS) < (ends - starts)[:, np.newaxis])
    shared = own[order[starts[which] + step]]
    return Slots.of(verbs, later[which], word=shared.word, role=shared.role)
