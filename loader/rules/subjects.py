"""Restore the subjects that the tree does not show.

Otherwise "czytam" (I read) would show a verb that takes no subject. A verb without a subject of its
own takes one from its first conjunct, from the verb that governs it, or from the noun that it
describes. Failing those, the subject is implied, unless the verb is one that has none.
"""

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Words
from valgraph.loader.rules.verbs import CHAIN_LENGTH
from valgraph.loader.rules.verbs_and_slots import Role, Slots, core_slot


def with_subjects(slots: Slots) -> Slots:
    """Return the slots without dummy subjects, and with a subject for each use that needs one."""
    verbs, lists = slots.verbs, slots.trees.profile.verbs
    is_dummy = slots.words.are("dummy_pronoun") & verbs.listed(lists.dummy_subject).take(slots.row)
    (rows,) = np.nonzero(
        ~slots.verbs_with(slots.role == Role.SUBJECT)
        & ~verbs.words.have("expletive")
        & ~verbs.listed(lists.subjectless)
    )
    lacking = verbs.words[rows]
    subjects, tops = _antecedents(lacking.when(~verbs.impersonal[rows]))
    is_subjectless = _subjectless(slots, rows, subjects, tops) & ~verbs.impersonal[rows]
    restored = Slots.of(
        verbs,
        rows,
        role=Role.SUBJECT,
        word=subjects.at,
        filler=subjects.otherwise(tops).otherwise(lacking).at,
        name=core_slot(slots.trees, Role.SUBJECT),
    )
    return slots[~is_dummy].joined(restored[~is_subjectless])


def _subjectless(slots: Slots, rows: Indices, subjects: Words, tops: Words) -> Mask:
    """Tell which of the uses in `rows` really have no subject, so that none is restored.

    The tree shows no subject for any of them. `subjects` and `tops` are what `_antecedents` found
    for each.
    """
    verbs, profile = slots.verbs, slots.trees.profile
    lists, words = profile.verbs, verbs.words[rows]
    has_clause = slots.verbs_with((slots.role == Role.CLAUSE) | slots.named("infp"))
    may_lack = verbs.listed(lists.optional_subject) | (
        verbs.listed(lists.clausal_subject) & has_clause
    )
    is_idiom = np.zeros(len(verbs), np.bool)
    for slot, entries in profile.subjectless_with.items():
        is_idiom |= verbs.listed(entries) & slots.verbs_with(slots.name == slots.trees.names[slot])

    # An infinitive shows agreement on its auxiliary or modal: "będzie padać", "zaczęło padać".
    is_raised = words.are("rel=xcomp") & words.head.lemma_in(lists.subject_control)
    agreeing = words.child("auxiliary").otherwise(tops.when(is_raised))
    agreeing = agreeing.when(words.are("infinitive")).otherwise(words)
    is_neuter = verbs.listed(lists.neuter_subjectless)[rows] & agreeing.are("neuter_past")
    lacks = agreeing.are("default_agreement") & (
        ((may_lack[rows] | is_neuter) & ~subjects.exist)
        | (is_idiom[rows] & ~(is_raised & subjects.exist))
    )
    lacks &= ~verbs.passive[rows]

    # The modal has no subject if its infinitive has none: "może brakować wody".
    never_has = verbs.words[verbs.listed(lists.subjectless)]
    modals = np.append(
        words[lacks & is_raised].head.at, never_has[never_has.are("rel=xcomp")].head.at
    )
    return lacks | (np.isin(words.at, modals) & words.are("default_agreement") & ~subjects.exist)


def _antecedents(verbs: Words) -> tuple[Words, Words]:
    """Return each verb's understood subject, or ABSENT, and the highest verb that the search met.

    The search climbs from an infinitive or a converb to its governor, and from a conjunct to the
    first one, until it finds a subject. In "kazał mu wyjść" the subject of `wyjść` is `mu`. In
    "chcę wyjść" there is none, but the highest verb, `chcę`, shows its person.
    """
    trees = verbs.trees
    subjects, tops = np.full(len(verbs), ABSENT), verbs.at.copy()
    rows = np.arange(len(verbs))
    for _ in range(CHAIN_LENGTH + 1):
        top = Words(trees, tops[rows])
        above, is_controlled = top.head, top.are("rel=xcomp")
        climbs = (
            is_controlled
            | (top.are("rel=advcl") & top.are("converb"))
            | (top.are("rel=conj") & _agree(top, above))
        )
        climbs &= ~top.are("impersonal")
        describes = top.are("rel=acl,amod") & ~(
            top.are("finite") | top.are("infinitive") | top.have("rel=aux,cop,mark")
        )
        controller = above.child("rel=obj,iobj Case=Dat").otherwise(
            above.child("rel=obj,iobj Reflex!=Yes")
        )
        controller = controller.when(
            is_controlled & ~above.lemma_in(trees.profile.verbs.subject_control)
        )
        found = (
            controller.otherwise(above.child("rel=nsubj"))
            .when(climbs)
            .otherwise(above.when(describes))
        )
        subjects[rows] = found.at
        goes_on = climbs & ~found.exist
        rows = rows[goes_on]
        tops[rows] = above.at[goes_on]
    return Words(trees, subjects), Words(trees, tops)


def _agree(later: Words, first: Words) -> Mask:
    """Tell which conjuncts can share a subject, by their mood, person, number and gender."""
    differ = (later.are("Mood=Imp") & ~first.are("Mood=Imp")) | (
        later.are("speaker") & first.are("finite") & ~first.are("speaker")
    )
    for name in ("number", "gender"):
        one, other = later.feature(name), first.feature(name)
        differ |= (one != other) & (one != ABSENT) & (other != ABSENT)
    return ~differ
