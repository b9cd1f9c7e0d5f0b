"""Passives: "dom został zbudowany przez Jana" shows the schema of "Jan zbudował dom"."""

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.rules.verbs_and_slots import Role, Slots, core_slot


def in_active_voice(slots: Slots) -> Slots:
    """Return the slots with each passive use turned into an active one.

    The passive's subject becomes its object, and its agent becomes its subject. A passive that
    names no agent gets an implied subject.
    """
    verbs, trees, profile = slots.verbs, slots.trees, slots.trees.profile
    is_passive = verbs.passive.take(slots.row)
    active, slots = slots[~is_passive], slots[is_passive]
    words, subject = slots.words, core_slot(trees, Role.SUBJECT)

    is_labelled = words.are("deprel=obl:agent") & slots.named("np:", "prepnp:")
    agent_slots = [f"prepnp:{word}" for word in profile.agent_prepositions]
    looks_like_agent = trees.names.where(
        lambda name: name in agent_slots or name.rpartition(":")[0] in agent_slots, slots.name
    )
    is_agent = slots.best(
        is_labelled | (looks_like_agent & ~words.are("time_noun")),
        np.where(is_labelled, 0, 1 + slots.distance),
    )

    is_subject = (slots.role == Role.SUBJECT) & (slots.name == subject)
    has_object = slots.beside(slots.role == Role.OBJECT)
    # Finnish "mennään" has no object to promote, and "was talked about" promotes another phrase.
    is_stranded = slots.named("prepnp:") & (slots.filler == ABSENT) & ~is_agent
    keeps_object = ~slots.verb_words.are("participle") | (has_object & profile.marks_case)
    is_dummy = words.are("dummy_pronoun") & slots.beside(slots.named("sentp:"))  # "it is said that"
    is_no_object = is_subject & (
        is_dummy | slots.beside(is_stranded) | (~words.exist & keeps_object)
    )

    slots.name = np.where(is_subject, _active_objects(slots, has_object), slots.name)
    slots.surface = np.where(is_subject & profile.marks_case, words.feature("case"), slots.surface)
    slots.role[slots.role == Role.SUBJECT] = Role.OBJECT
    for word, cases in profile.prepositions.items():
        # "traktowany jako gość" agrees with what has just become the object.
        if {"nom", "acc"} <= set(cases):
            agrees = slots.name == trees.names[f"prepnp:{word}:nom"]
            slots.name[agrees] = trees.names[f"prepnp:{word}:acc"]
    slots.name[is_agent], slots.role[is_agent], slots.surface[is_agent] = (
        subject,
        Role.SUBJECT,
        ABSENT,
    )
    agentless = np.flatnonzero(verbs.passive & ~slots.verbs_with(is_agent))
    return active.joined(
        slots[~is_no_object], Slots.of(verbs, agentless, role=Role.SUBJECT, name=subject)
    )


def _active_objects(slots: Slots, has_object: Mask) -> Indices:
    """For each slot, return the name that the subject of its passive verb has in the active.

    That is usually the direct object. It is the instrumental or the genitive if the profile lists
    the verb so. In a language without case it is the indirect object if the use keeps another
    object, as in "she was given a book". `has_object` tells which slots belong to such a use.
    """
    trees, lists = slots.trees, slots.trees.profile.verbs
    takes_genitive = slots.verbs.lemma_in(lists.genitive).take(slots.row) & ~slots.beside(
        slots.named("np:gen")
    )
    # "she was told that…" shows the schema of "told her that…".
    informs = slots.verbs.lemma_in(lists.addressee).take(slots.row) & slots.beside(
        slots.named("sentp:", "or", "infp")
    )
    return np.select(
        [
            (has_object | informs) & (not trees.profile.marks_case),
            slots.verbs.lemma_in(lists.instrumental).take(slots.row),
            takes_genitive,
        ],
        [core_slot(trees, Role.INDIRECT), trees.names["np:inst"], trees.names["np:gen"]],
        core_slot(trees, Role.OBJECT),
    )
