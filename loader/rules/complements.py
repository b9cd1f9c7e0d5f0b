"""Complements that no noun heads: clauses, infinitives, direct speech, adjectives and adverbs."""

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Trees, Words
from valgraph.loader.profile import ANY
from valgraph.loader.rules.verbs_and_slots import Role, Slots, core_slot
from valgraph.model.grammar.slots import is_slot_word

# How deep a question word is looked for: "wie, [w którym domu] [chce mieszkać]".
_QUESTION_DEPTH = 3
_NON_FINITE = "VerbForm=Part,Vnoun,Conv Case=*"


def is_predicate_noun(words: Words) -> Mask:
    """Tell which words are labelled as clauses but head a noun or prepositional phrase.

    Examples are the `xcomp` in "został królem" and in "traktował to jako żart".
    """
    is_open = words.are("rel=xcomp")
    is_prepositional = words.have("adposition") & ~words.are("upos=VERB,AUX")
    is_prepositional &= is_open | (words.are("rel=ccomp") & ~words.have("complementiser"))
    is_bare = is_open & words.are("upos=NOUN,PROPN,PRON,NUM")
    return (is_bare | is_prepositional) & ~words.have("auxiliary") & ~words.have("rel=nsubj")


def _clause_types(clauses: Words) -> Indices:
    """Return the code of what follows `sentp:` in the slot of each clause.

    That is the complementiser as the profile spells it (`że` for "iż"), or else `wh` if the clause
    has a question word. A clause with neither gets ABSENT.
    """
    trees = clauses.trees
    known = trees.profile.complementisers

    def kind(lemma: str | None) -> str | None:
        name = lemma and known.get(lemma, known.get(ANY, lemma.replace(" ", "_")))
        return name if name and is_slot_word(name) else None

    kinds = trees.names.derive(kind, clauses.child("complementiser").lemma_names())
    return np.where(
        (kinds == ABSENT) & _has_question_word(trees).take(clauses.at), trees.names["wh"], kinds
    )


def _has_question_word(trees: Trees) -> Mask:
    """For every word of the trees, tell whether the phrase that it heads has a question word."""
    asks = np.zeros(trees.size + 1, np.bool)
    rising = trees.words("question_word")
    for _ in range(_QUESTION_DEPTH + 1):
        asks[rising.at] = True
        rising = rising[~rising.are("rel=acl,advcl,ccomp,csubj,conj,parataxis,root")].head
    return asks


def name_clauses(slots: Slots) -> Slots:
    """Name the slots of `ccomp`, `csubj` and `xcomp` dependents in place, and return them.

    Each becomes direct speech (`or`), an infinitive (`infp`), a gerund (`gerp`), a predicative
    adjective or adverb (`adjp`, `advp`), or a clause (`sentp:…`).
    """
    profile, names = slots.trees.profile, slots.trees.names
    clauses, verbs = slots.words, slots.verb_words
    kinds, is_open = _clause_types(clauses), slots.role == Role.OPEN
    auxiliary, complementiser = clauses.child("auxiliary"), clauses.child("complementiser")
    # In "chce być lekarzem" the infinitive is the copula.
    is_infinitive = auxiliary.otherwise(clauses).are("infinitive") | (
        is_open & clauses.are("infinitive")
    )
    is_question, is_predicate = kinds == names["wh"], is_open & ~auxiliary.exist

    is_subject = clauses.are("rel=csubj")
    # In a verb-final language every clause precedes, but a quotation is not nominalised.
    precedes = (
        (clauses.at < verbs.at) & ~is_subject & ~auxiliary.otherwise(clauses).are(_NON_FINITE)
    )
    is_set_off = clauses.have("quotation_mark") | (precedes & verbs.have("quotation_mark"))
    is_unmarked = (kinds == ABSENT) | (is_question & ~complementiser.exist)
    is_quoted = ~is_open & ((is_unmarked & is_set_off) | ((kinds == ABSENT) & precedes))
    # A complementiser makes a clause of an infinitive only if the profile lists it: Polish `żeby`
    # does, and Spanish `de` does not.
    is_listed = complementiser.lemma_in(profile.complementisers)
    # "wie, co robić" asks a question; "co chce robić" and "ma co robić" do not.
    asks = clauses.child("question_word").at > verbs.at
    asks &= ~verbs.lemma_in((*profile.verbs.subject_control, profile.existential_verb))
    cases = clauses.when(profile.marks_case).feature("case")

    # The first test that holds gives the name. Whatever is left is a finite clause.
    choices: list[tuple[Mask, Indices | int]] = [
        (is_quoted | clauses.are("direct_speech"), names["or"]),
        (is_open & is_question & asks & is_infinitive, names["sentp:wh"]),
        (is_infinitive & ~is_listed & (is_open | ~is_question), names["infp"]),
        (is_predicate & clauses.are("upos=ADV"), names["advp"]),
        ((is_open | (kinds == ABSENT)) & auxiliary.otherwise(clauses).are("gerund"), names["gerp"]),
        (
            is_predicate & (clauses.are("upos=ADJ,DET") | clauses.are("participle")),
            names.derive(lambda case: f"adjp:{case}" if case else "adjp", cases),
        ),
        (is_open & ~is_listed, names["infp"]),
    ]
    finite = names.derive(lambda kind: f"sentp:{kind}" if kind else profile.unmarked_clause, kinds)
    slots.name = np.select([test for test, _ in choices], [name for _, name in choices], finite)
    slots.filler = clauses.when(slots.named("adjp", "advp")).at
    # The clause in "mówi się, że…" is an object, whatever its label.
    slots.role[is_subject & ~slots.verbs.impersonal.take(slots.row)] = Role.SUBJECT
    return slots


def find_correlates(slots: Slots) -> None:
    """Rename, in place, each phrase whose pronoun only introduces a clause.

    So "mówił o tym, że…" has the clause `sentp:o:loc:że`, and not the phrase `prepnp:o:loc`.
    """
    (rows,) = np.nonzero(slots.fillers.are("correlate") & (slots.name != ABSENT))
    clauses = slots.fillers[rows].child("rel=ccomp,csubj,xcomp,acl")
    # "to, co powiedział" is a noun phrase with a relative clause.
    is_relative = clauses.are("rel=acl") & ~clauses.have("complementiser")
    is_relative &= clauses.are("deprel=acl:relcl") | clauses.have("relative_pronoun")
    kinds = _clause_types(clauses.when(~is_relative))
    rows, kinds = rows[kinds != ABSENT], kinds[kinds != ABSENT]
    slots.name[rows] = slots.trees.names.derive(
        lambda slot, kind: f"sentp:{slot.partition(':')[2]}:{kind}", slots.name[rows], kinds
    )
    slots.filler[rows] = slots.surface[rows] = ABSENT


def name_words(slots: Slots) -> Slots:
    """Return the one-word slots with their names: adverbs, particles and reflexive markers.

    The adverbs and particles are taken from `slots`. A marker is added for each reflexive use.
    """
    verbs, names = slots.verbs, slots.trees.names
    adverbs, particles = slots[slots.role == Role.ADVERB], slots[slots.role == Role.MARKER]
    adverbs.name[:] = names["advp"]
    # A pronoun is named by its form, since only that form is a particle: Czech `si` has the lemma
    # `se`.
    words = particles.words
    written = np.where(words.are("upos=PRON"), names.of(words.forms()), words.lemma_names())
    particles.name = names.derive(
        lambda word: f"prt:{word}" if word and is_slot_word(word) else None, written
    )
    particles.filler[:] = ABSENT
    (rows,) = np.nonzero(verbs.reflexive)
    markers = verbs.words[rows].child("reflexive")
    name = names[slots.trees.profile.reflexive_slot]
    return adverbs.joined(
        particles, Slots.of(verbs, rows, role=Role.MARKER, word=markers.at, name=name)
    )


def inverted_quotations(slots: Slots) -> Slots:
    """Return new `or` slots for verbs of speech that only `parataxis` links to a quotation.

    The verb may depend on the quotation, as in "Idę – powiedział", or the quotation on the verb. A
    verb that already has an object or a clause gets none.
    """
    verbs, words, trees = slots.verbs, slots.verbs.words, slots.trees
    says_more = slots.playing(Role.CLAUSE, Role.OPEN) | (
        slots.name == core_slot(trees, Role.OBJECT)
    )
    quoted = words.child("deprel=parataxis")
    is_set_off = quoted.have("quotation_mark") | (quoted.exist & words.have("quotation_mark"))
    (rows,) = np.nonzero(
        (words.are("rel=parataxis") | is_set_off)
        & verbs.listed(trees.profile.verbs.speech)
        & ~(words.are("direct_speech") | slots.verbs_with(says_more) | verbs.passive)
        # "jak mówił ojciec" and "krótko mówiąc" report no quotation.
        & ~(words.have("complementiser") | words.have("question_word") | words.are("converb"))
    )
    return Slots.of(verbs, rows, role=Role.CLAUSE, name=trees.names["or"])
