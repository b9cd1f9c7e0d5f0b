"""The linguistic stage: from dependency trees to each verb's slots.

The rules pass along two tables, `Verbs` and `Slots`, and `uses.find_uses` runs them in order.
"""
