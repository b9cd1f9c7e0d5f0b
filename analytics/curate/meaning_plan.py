"""What a verb's decisions say of its meanings: which there are, what they are called, and how
they are ordered. `meanings/assigning.py` gives them their uses.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec.structs import replace

from valgraph.model.contents.meanings import Meaning
from valgraph.model.decisions import Decision
from valgraph.model.entry import Entry

_MAKING = ("add-meaning", "split-meaning")


class Plan(NamedTuple):
    """The `curated` meanings, without uses, by id and in the order in which they were first named.

    `merged` has the id that stands for each former one, and `order` the ids that a person put
    first. `decisions` are those whose meanings all exist, or did until they were merged or deleted.
    """

    curated: dict[str, Meaning]
    merged: dict[str, str]
    deleted: set[str]
    order: list[str]
    decisions: list[Decision]

    def is_gone(self, meaning: str) -> bool:
        """Whether it was deleted, or merged into one that was."""
        return self.merged.get(meaning, meaning) in self.deleted


def plan_of(decisions: Iterable[Decision], drafted: Iterable[str]) -> Plan:
    """The plan of one verb's decisions in force, given the ids of its drafted meanings."""
    plan, known = Plan({}, {}, set(), [], []), set(drafted)
    for each in decisions:
        known.update(each.seen_meanings, each.meanings[-1:] if each.action in _MAKING else ())
        # What was split off stays, even if its source is gone.
        needed = each.meanings[-1:] if each.action == "split-meaning" else each.meanings
        if each.action == "order-meanings":
            each = replace(each, meanings=tuple(filter(known.__contains__, needed)))
        elif not known.issuperset(needed):
            continue
        plan.decisions.append(each)
        _follow(plan, each)
    for meaning in {*plan.merged, *plan.deleted}:
        plan.curated.pop(meaning, None)
    return plan


def _follow(plan: Plan, decision: Decision) -> None:
    named = [plan.merged.get(each, each) for each in decision.meanings]
    for each in named[-1:] if decision.action == "split-meaning" else named:
        plan.curated.setdefault(each, Meaning(id=each, label="", count=0, curated=True))
    match decision.action:
        case "merge-meanings":
            into, others = named[0], set(named[1:]) - {named[0]}
            for other in sorted(others, key=named.index):
                plan.curated[into] = _joined(plan.curated[into], plan.curated[other])
            former = [old for old, new in plan.merged.items() if new in others]
            plan.merged.update(dict.fromkeys([*former, *others], into))
        case "delete-meaning":
            plan.deleted.update(named)
        case "order-meanings":
            plan.order[:] = dict.fromkeys([*named, *plan.order])
        case _ if named:
            meaning = plan.curated[named[-1]]
            plan.curated[meaning.id] = replace(meaning, **_described(meaning, decision))


def _described(meaning: Meaning, decision: Decision) -> dict[str, Any]:
    value = decision.value
    match decision.action:
        case "add-meaning" | "split-meaning" | "name-meaning":
            return {"name": value}
        case "define-meaning":
            return {"definition": value}
        case "role":
            roles = meaning.roles | {decision.slot: value}
            return {"roles": {slot: role for slot, role in sorted(roles.items()) if role}}
        case "link-meaning":
            return {"links": tuple(dict.fromkeys([*meaning.links, value]))}
        case "unlink-meaning":
            return {"links": tuple(each for each in meaning.links if each != value)}
    return {}


def _joined(meaning: Meaning, other: Meaning) -> Meaning:
    """What a person wrote of the other fills the gaps."""
    return replace(
        meaning,
        name=meaning.name or other.name,
        definition=meaning.definition or other.definition,
        roles=dict(sorted((other.roles | meaning.roles).items())),
        links=tuple(dict.fromkeys([*meaning.links, *other.links])),
    )


def planned(entry: Entry, decisions: Sequence[Decision]) -> Entry:
    """The entry with its meanings as described, and in order. Their uses are as decided already."""
    plan = plan_of(decisions, (meaning for _, meaning in entry.cues))
    found = {
        each.id: each
        for each in entry.meanings
        if each.id not in plan.merged and each.id not in plan.deleted
    }
    for each in plan.curated.values():
        if each.id in found or each.name or each.definition:
            counted = found.get(each.id, each)
            found[each.id] = replace(
                counted,
                label=each.name or counted.label or entry.lemma,
                curated=True,
                name=each.name,
                definition=each.definition,
                roles=each.roles,
                links=each.links,
            )
    for decision in filter(names_frames, decisions):
        named = named_by_frames(entry, decision.schema, decision.frames)
        if named and named.id in found and not plan.curated.get(named.id, named).name:
            found[named.id] = replace(found[named.id], name=decision.value, label=decision.value)
    places = {plan.merged.get(each, each): n for n, each in reversed(list(enumerate(plan.order)))}
    return replace(entry, meanings=in_order(entry, found.values(), places))


def in_order(
    entry: Entry, meanings: Iterable[Meaning], places: Mapping[str, int] = MappingProxyType({})
) -> tuple[Meaning, ...]:
    """Those with `places` first, then the commonest, and idioms last; each headword's together."""

    def is_last(meaning: Meaning) -> bool:
        return meaning.idiom is not None and meaning.id not in places

    ranked = sorted(meanings, key=lambda m: (places.get(m.id, math.inf), is_last(m), -m.count))
    first = bool(ranked) and entry.is_reflexive(ranked[0])
    return tuple(sorted(ranked, key=lambda m: (is_last(m), entry.is_reflexive(m) != first)))


def names_frames(decision: Decision) -> bool:
    """Whether it is a `name-meaning` of format 1, when meanings had no ids."""
    return decision.action == "name-meaning" and not decision.meanings


def named_by_frames(entry: Entry, key: str | None, frames: Iterable[str]) -> Meaning | None:
    """The meaning that the first of these frames of a schema expresses."""
    schema = next((each for each in entry.all_schemata if each.key == key), None)
    if schema is None:
        return None
    owners = {
        schema.frames[frame].key: meaning
        for meaning in entry.meanings
        for own, place in meaning.members
        if own == key
        for frame in schema.compound_frames[place].frames
    }
    return next((owners[frame] for frame in frames if frame in owners), None)
