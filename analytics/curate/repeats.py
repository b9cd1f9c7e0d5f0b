"""Recognising the rows of a table of decisions that have been applied before.

A user may add rows to a table and apply all of it again. Its old rows must not then be decided a
second time.
"""

from collections.abc import Container, Sequence

from valgraph.analytics.curate import proposals
from valgraph.model.curation.decisions import IDIOM_ACTIONS, Decision, Proposal, in_force, undone_by

# Actions that settle the same question about a schema, so that a later one overrules an earlier.
_QUESTIONS = {
    **dict.fromkeys(("accept", "add", "reject"), "status"),
    **dict.fromkeys(("merge", "split"), "grouping"),
    **{action: action for action in ("grade", "pin", "category")},
}


def applied(
    row: Proposal, stored: Sequence[Decision], table: Container[str | None]
) -> Decision | None:
    """Return the stored decision that makes it needless to apply a `row` again, or None.

    That is the decision which the row made, or from which `curate list` wrote the row, provided
    that it still holds. A decision that the row made holds unless it was undone or overruled from
    outside the table. `table` has the fingerprints of all the table's rows.
    """
    if listed := next((each for each in stored if _is_listed(each, row)), None):
        return listed if listed.action == "undo" or listed.number not in undone_by(stored) else None
    made = next((each for each in reversed(stored) if each.row == row.row), None)
    if made is None:
        return None
    if undoing := undone_by(stored).get(made.number):
        return made if undoing.row in table else None
    others = (each for each in in_force(stored) if each.row not in table)
    return None if any(_overrules(each, made) for each in others) else made


def _is_listed(decision: Decision, row: Proposal) -> bool:
    """Whether the row is this decision as `curate list` writes it."""
    same = "schema", "value", "who", "pattern", "idiom", "slot", "target"
    return (
        bool(row.when)
        and proposals.time_of(row) == decision.when.replace(microsecond=0)
        and proposals.action_of(row) == decision.action
        and all(getattr(row, name) == getattr(decision, name) for name in same)
        and (tuple(row.frames), tuple(row.uses)) == (decision.frames, decision.uses)
        and "; ".join(row.meanings) == "; ".join(decision.meanings)
    )


def _overrules(later: Decision, earlier: Decision) -> bool:
    """Tell whether `later` came after `earlier` and settles the same question."""
    if later.number < earlier.number or later.schema != earlier.schema:
        return False
    if later.action in IDIOM_ACTIONS and earlier.action in IDIOM_ACTIONS:
        return later.value == earlier.value
    if later.action == earlier.action in ("name-meaning", "define-meaning", "role"):
        return (later.meanings, later.slot) == (earlier.meanings, earlier.slot)
    return later.action in _QUESTIONS and _QUESTIONS[later.action] == _QUESTIONS.get(earlier.action)
