"""Subjects that the tree does not show.

A verb without a subject of its own understands one from its first conjunct, from the verb that
governs it, or from the noun that it describes. Failing those the subject is implied, unless the
verb is one that has none.
"""

import numpy as np

from valgraph.loader.coding import NONE, Mask
from valgraph.loader.rules.tables import Role, Slots, core_slot
from valgraph.loader.rules.verbs import CHAIN_LENGTH
from valgraph.loader.trees import Words


def with_subjects(slots: Slots) -> Slots:
    """The slots, without dummy subjects, and with a subject for each verb that needs one."""
    verbs, lists = slots.verbs, slots.trees.profile.verbs
    is_dummy = slots.words.are("dummy_pronoun") & verbs.listed(lists.dummy_subject).take(slots.row)
    (rows,) = np.nonzero(
        ~slots.verbs_with(slots.role == Role.SUBJECT)
        & ~verbs.words.have("expletive")
        & ~verbs.listed(lists.subjectless)
    )
    lacking = verbs.words[rows]
    subjects, tops = _antecedents(lacking.when(~verbs.impersonal[rows]))
    has_clause = slots.verbs_with((slots.role == Role.CLAUSE) | slots.named("infp"))
    may_lack = (
        (verbs.listed(lists.optional_subject)[rows] & ~lacking.are("infinitive"))
        | (verbs.listed(lists.clausal_subject) & has_clause)[rows]
        # "zrobiło się ciemno", "chodziło o pieniądze": a dropped neuter subject is rarer.
        | (lacking.are("neuter_past") & ~verbs.passive[rows])
    )
    is_subjectless = (
        may_lack & lacking.are("default_agreement") & ~subjects.exist & ~verbs.impersonal[rows]
    )
    restored = Slots.of(
        verbs,
        rows,
        role=Role.SUBJECT,
        word=subjects.at,
        filler=subjects.otherwise(tops).otherwise(lacking).at,
        name=core_slot(slots.trees, Role.SUBJECT),
    )
    return slots[~is_dummy].joined(restored[~is_subjectless])


def _antecedents(verbs: Words) -> tuple[Words, Words]:
    """Each verb's understood subject, and the highest verb that shares it."""
    trees = verbs.trees
    subjects, tops = np.full(len(verbs), NONE), verbs.at.copy()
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
    differ = (later.are("Mood=Imp") & ~first.are("Mood=Imp")) | (
        later.are("speaker") & first.are("finite") & ~first.are("speaker")
    )
    for name in ("number", "gender"):
        one, other = later.feature(name), first.feature(name)
        differ |= (one != other) & (one != NONE) & (other != NONE)
    return ~differ
