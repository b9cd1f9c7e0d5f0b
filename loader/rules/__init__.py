"""The linguistic stage: from dependency trees to each verb's slots.

The rules pass two tables along, and `uses.find_uses` runs them in order.

verbs: one row for each use of a verb
    row         its number
    verb        the word
    lemma       the headword
    key         the headword as verb lists write it: with the reflexive word, if it has one
    reflexive, passive, impersonal, negated, aspect

slots: one row for each slot of a use
    row, verb   as above
    slot        its name, without a number; null if the phrase was not recognised
    role        subject, object, indirect, oblique, clause, open, adverb, particle or reflexive
    word        the top of the phrase; null if the slot is implied
    filler      the word that says what fills the slot
    surface     the phrase's own case, where the slot names another
    noise       what an unrecognised phrase looked like
"""
