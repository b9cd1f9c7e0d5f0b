"""The filter: which schemata a verb gets, and which of them each use counts for.

A corpus shows "czytał w domu" (read at home) as readily as "mieszkał w domu" (lived at home), and
it seldom shows all of a verb's arguments at once. So the default filter works in five steps, each
in a module of its own. The module `arguments` runs them.

    phrases      how likely each phrase is to be an argument
    candidates   the sets of slots that a verb was seen with, and their subsets
    listing      which of those sets a dictionary would list
    backing      which shorter schemata must be added, because few uses have some slot
    matching     which listed schema each use counts for

The probabilities come from boosted trees over features that name no word and no slot of any
language. `published`, `backoff` and `cooccurrence` have the filters of the literature.
"""
