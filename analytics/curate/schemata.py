"""Decisions about schemata and their frames, and comments.

They are applied to the *draft*, which is what the verb's uses give. One that names something that
the draft no longer has *rests*, and applies again if that comes back.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from valgraph.analytics.aggregate.summing import compound_frames
from valgraph.analytics.curate.proposals import Fields, Setting, listed, slots_in, text_of
from valgraph.model.curation.article import IdiomStatus
from valgraph.model.curation.decisions import OPINIONS, SCHEMA_ACTIONS, Action, Decision, Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import FrameLink, Schema
from valgraph.model.errors import InputError, NoChangeError
from valgraph.model.grammar.categories import UNKNOWN, parse_category
from valgraph.model.grammar.slots import fixed_words, schema_key, typed, without_accents
from valgraph.model.tables.observations import NONE, SEPARATOR

_STATUSES: dict[str, IdiomStatus] = {"accept": "accepted", "add": "added", "reject": "rejected"}
UNATTESTED = "the corpus does not show it"


def check(action: Action, proposal: Proposal, setting: Setting) -> Fields:
    """The fields of a decision about a schema, or of a comment."""
    entry, found = setting.entry, Fields()
    if action == "comment":
        found["value"] = text_of(proposal.value, "the comment")
        if not proposal.schema:
            return found
    written = slots_in(proposal.schema, proposal.lemma, entry)
    found["schema"] = key = schema_key(written)
    if action in _STATUSES and statuses(setting.earlier).get(key) == _STATUSES[action]:
        raise NoChangeError(f"{key} is {_STATUSES[action]} already")
    if action == "add" and not fixed_words(key):
        return found
    schema = schema_of(entry, key)
    if action == "grade":
        found["value"] = _opinion(text_of(proposal.value, "the opinion"))
        if found["value"] == schema.opinion:
            raise NoChangeError(f"{key} is graded {schema.opinion} already")
    if action not in ("reject-frame", "merge", "split"):
        return found
    places = frames_in(schema, written, proposal.frames)
    groups = [set(each.frames) for each in schema.compound_frames if places & set(each.frames)]
    if action == "merge" and len(groups) < 2:
        raise InputError("a merge needs frames of at least two compound frames")
    if action == "split" and groups == [places]:
        raise NoChangeError("these frames are a compound frame of their own already")
    named = set.union(*groups) if action == "merge" else places
    return found | {"frames": tuple(schema.frames[place].key for place in sorted(named))}


def statuses(decisions: Iterable[Decision]) -> dict[str, IdiomStatus]:
    """The last word on each schema that these decisions in force accept, add or reject."""
    return {
        each.schema: _STATUSES[each.action]
        for each in decisions
        if each.schema and each.action in _STATUSES
    }


def accepted(decisions: Iterable[Decision]) -> set[str]:
    """The schemata that the filter must keep. It has no say in those of idioms."""
    own = statuses(decisions).items()
    return {key for key, status in own if status != "rejected" and not fixed_words(key)}


def changes_counts(before: Sequence[Decision], after: Sequence[Decision], draft: Entry) -> bool:
    """Whether the verb must be counted again. To accept what the filter keeps changes no count."""
    kept = {each.key for each in draft.all_schemata} - accepted(before)
    return bool((accepted(before) ^ accepted(after)) - kept)


def applied(entry: Entry, decisions: Sequence[Decision]) -> Entry:
    """The entry after those of one verb's decisions in force that are of this kind."""
    known = {schema.key: schema for schema in (*entry.all_schemata, *entry.dropped)}
    for key, status in statuses(decisions).items():
        if key in known:
            known[key] = replace(known[key], status=status, target=None)
        elif status != "rejected" and not fixed_words(key):
            known[key] = unattested(key, status)
    for key, schema in known.items():
        if schema.target in known and known[schema.target].status == "rejected":
            known[key] = replace(schema, target=None)
    for each in decisions:
        if each.schema in known:
            known[each.schema] = _with_decision(known[each.schema], each)
    ordered = sorted(known.values(), key=lambda schema: (-schema.count, schema.key))
    kept = {each.key: each for each in ordered if each.status not in ("dropped", "rejected")}
    return replace(
        entry.with_schemata(kept.values()).with_meanings(entry.meanings),
        dropped=tuple(each.bare() for each in ordered if each.key not in kept),
        alternations=tuple(
            each for each in entry.alternations if each.first in kept and each.second in kept
        ),
        comments=tuple(_comment(each) for each in decisions if each.action == "comment"),
    )


def rests(decision: Decision, entry: Entry) -> bool:
    """Whether the schema or all the frames that it names are no longer in the entry."""
    if decision.action not in SCHEMA_ACTIONS or not (decision.schema or entry.is_blank):
        return False
    if decision.frames:
        own = (each for each in (entry.draft or entry).all_schemata if each.key == decision.schema)
        return all(frame.key not in decision.frames for each in own for frame in each.frames)
    return all(each.key != decision.schema for each in (*entry.all_schemata, *entry.dropped))


def unattested(key: str, status: IdiomStatus) -> Schema:
    """A schema that only a person has given the verb."""
    return Schema(key=key, count=0, status=status, score=0.0, reason=UNATTESTED, sources={})


def _comment(decision: Decision) -> str:
    about = f" on {decision.schema}" if decision.schema else ""
    return f"{decision.who}{about}: {decision.value}"


def _with_decision(schema: Schema, decision: Decision) -> Schema:
    named = {place for place, frame in enumerate(schema.frames) if frame.key in decision.frames}
    groups = [set(compound.frames) for compound in schema.compound_frames]
    match decision.action:
        case "grade":
            return replace(schema, opinion=decision.value)
        case "reject-frame" if named:
            return _regrouped(schema, [group - named for group in groups])
        case "split" if named:
            return _regrouped(schema, [*(group - named for group in groups), named])
        case "merge" if named:
            joined = {place for group in groups if group & named for place in group}
            return _regrouped(schema, [*(group - joined for group in groups), joined])
    return schema


def _regrouped(schema: Schema, groups: Sequence[set[int]]) -> Schema:
    """The schema with these compound frames. A frame that is in none goes; its uses still count."""
    labels = {place: label for label, group in enumerate(groups) for place in group}
    moved = {old: new for new, old in enumerate(sorted(labels))}
    frames = tuple(schema.frames[old] for old in moved)
    return replace(
        schema,
        frames=frames,
        compound_frames=compound_frames(frames, [labels[old] for old in moved]),
        tree=tuple(
            FrameLink(moved[source], moved[target], distance)
            for source, target, distance in schema.tree
            if source in moved and target in moved
        ),
        examples=tuple(
            replace(each, frame=moved.get(each.frame)) if each.frame is not None else each
            for each in schema.examples
            if each.frame is None or each.frame in moved or each.pinned
        ),
    )


def schema_of(entry: Entry, key: str) -> Schema:
    """The schema with this key, whether it is kept or not."""
    for schema in (*entry.all_schemata, *entry.dropped):
        if schema.key == key:
            return schema
    if fixed_words(key):
        own = listed(entry.idiom_labels)
        raise InputError(f"{entry.lemma} has no schema {key}; those of its idioms are {own}")
    own = listed(schema.key for schema in entry.schemata)
    raise InputError(f"{entry.lemma} has no schema {key}, which `add` would add; it has {own}")


def _opinion(text: str) -> str:
    for opinion in OPINIONS:
        if without_accents(opinion) == without_accents(text):
            return opinion
    raise InputError(f"{text[:60]!r} is not one of the opinions {', '.join(OPINIONS)}")


def position_of(text: str, size: int) -> int | None:
    """The position that a number from 1 stands for, among so many."""
    return int(text) - 1 if re.fullmatch("[0-9]{1,6}", text) and 0 < int(text) <= size else None


def frames_in(schema: Schema, written: Sequence[str], given: Sequence[str]) -> set[int]:
    """Each is a compound frame's number, or categories in the order of the slots as written."""
    if not given:
        raise InputError("the frames are missing")
    place_of = {frame.key: place for place, frame in enumerate(schema.frames)}
    places: set[int] = set()
    for text in given:
        if (number := position_of(text, len(schema.compound_frames))) is not None:
            places.update(schema.compound_frames[number].frames)
        elif (key := _frame_key(schema, written, text)) in place_of:
            places.add(place_of[key])
        else:
            raise InputError(f"{schema.key} has no frame {text[:200]}; it has {listed(place_of)}")
    return places


def _frame_key(schema: Schema, written: Sequence[str], text: str) -> str:
    if text.isdigit():
        raise InputError(f"{schema.key} has no compound frame {text[:60]}")
    names = [UNKNOWN if each == NONE else parse_category(each) for each in text.split(SEPARATOR)]
    slots = written if len(names) == len(written) else typed(written)
    if len(names) != len(slots):
        raise InputError(
            f"{schema.key} has no frame {text[:200]}: give a category for each of {' '.join(slots)}"
        )
    by_slot = dict(zip(slots, names, strict=True))
    return SEPARATOR.join(by_slot[slot] for slot in schema.typed_slots)
