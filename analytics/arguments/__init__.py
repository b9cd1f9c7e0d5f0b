"""The default filter, which tells arguments from adjuncts.

A corpus shows "czytał w domu" as readily as "mieszkał w domu", and it seldom shows all of a verb's
arguments at once. So the filter works in three steps:

    phrases      how likely each phrase is to be an argument
    candidates   which sets of slots a dictionary would list for the verb
    matching     which listed schema each use counts for

The first two are boosted trees over features that name no word and no slot of any language.
"""
