"""Which schemata to believe, and which of them each use counts for. `arguments` is the stage.

A corpus shows "czytał w domu" as readily as "mieszkał w domu", and it seldom shows all of a verb's
arguments at once. So the default filter works in five steps:

    phrases      how likely each phrase is to be an argument
    candidates   the sets of slots that a verb was seen with, and their subsets
    listing      which of those a dictionary would list
    backing      which shorter ones the uses call for
    matching     which listed schema each use counts for

The chances come from boosted trees over features that name no word and no slot of any language.
`published`, `backoff` and `cooccurrence` have the filters of the literature.
"""
