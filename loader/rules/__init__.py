"""The linguistic rules, which find each verb's slots in dependency trees.

`uses.find_uses` runs the rules in order, so start there. They pass along two tables, `Verbs` and
`Slots`, and work on all the sentences of a block at once. `loader/corpus/trees.py` explains how
they walk the trees. Most examples are Polish.
"""
