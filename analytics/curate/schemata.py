"""Decisions about schemata and their frames, and comments.

Every build makes an entry anew from the verb's uses, and would lose a change that was made to the
entry itself. So the decisions are applied again to each such *draft*. A decision that names
something which the draft no longer has is said to *rest*, and applies again if that comes back. An
added schema stays even with no uses:

>>> from datetime import datetime
>>> signed = {"number": 1, "lang": "pl", "who": "Ala", "when": datetime(2030, 1, 1)}
>>> add = Decision(action="add", lemma="pić", schema="np:nom", **signed)
>>> (schema,) = applied(Entry("pl", "pić", 0, (), ()), [add]).schemata
>>> schema.key, schema.status, schema.count
('np:nom', 'added', 0)
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from valgraph.analytics.aggregate.summing import compound_frames
from valgraph.analytics.curate.proposals import Fields, VerbState, listed, slots_in, text_of
from valgraph.model.curation.article import IdiomStatus
from valgraph.model.curation.decisions import (
    OPINIONS,
    SCHEMA_ACTIONS,
    Action,
    Decision,
    Proposal,
    in_force,
)
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import FrameLink, Schema
from valgraph.model.errors import InputError, NoChangeError
from valgraph.model.grammar.categories import UNKNOWN, parse_category
from valgraph.model.grammar.slots import fixed_words, schema_key, typed, without_accents
from valgraph.model.tables.observations import NONE, SEPARATOR

_STATUSES: dict[str, IdiomStatus] = {"accept": "accepted", "add": "added", "reject": "rejected"}
UNATTESTED = "the corpus does not show it"  # the `reason` of a schema or an idiom that has no uses


def check(action: Action, proposal: Proposal, state: VerbState) -> Fields:
    """Check a comment or a decision about a schema or its frames, and return its fields."""
    entry, found = state.entry, Fields()
    if action == "comment":
        found["value"] = text_of(proposal.value, "the comment")
        if not proposal.schema:
            return found
    written = slots_in(proposal.schema, proposal.lemma, entry)
    found["schema"] = key = schema_key(written)
    if action in _STATUSES and statuses(in_force(state.earlier)).get(key) == _STATUSES[action]:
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
    """Map each schema that these decisions accept, add or reject to the last status that it got.

    The decisions must all be in force.
    """
    return {
        each.schema: _STATUSES[each.action]
        for each in decisions
        if each.schema and each.action in _STATUSES
    }


def accepted(decisions: Iterable[Decision]) -> set[str]:
    """Return the keys of the schemata that these decisions oblige the filter to keep.

    The schemata of idioms are left out, since the filter does not judge them.
    """
    own = statuses(decisions).items()
    return {key for key, status in own if status != "rejected" and not fixed_words(key)}


def changes_counts(before: Sequence[Decision], after: Sequence[Decision], draft: Entry) -> bool:
    """Tell whether a verb must be counted again when its decisions go from `before` to `after`.

    It must if the set of accepted schemata changes. Accepting a schema that the filter keeps
    anyway, as `draft` shows, changes no count.
    """
    kept = {each.key for each in draft.all_schemata} - accepted(before)
    return bool((accepted(before) ^ accepted(after)) - kept)


def applied(entry: Entry, decisions: Sequence[Decision]) -> Entry:
    """Apply one verb's comments and decisions about schemata and frames to its entry.

    The decisions must all be in force. Those of other kinds have no effect.
    """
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
    """Tell whether a decision has no effect now, because the entry lacks what it names.

    That is its schema, or all of its frames. A comment on the verb rests if the entry is blank.
    """
    if decision.action not in SCHEMA_ACTIONS or not (decision.schema or entry.is_blank):
        return False
    if decision.frames:
        own = (each for each in (entry.draft or entry).all_schemata if each.key == decision.schema)
        return all(frame.key not in decision.frames for each in own for frame in each.frames)
    return all(each.key != decision.schema for each in (*entry.all_schemata, *entry.dropped))


def unattested(key: str, status: IdiomStatus) -> Schema:
    """Make a schema that has no uses, and that only a person has given the verb."""
    return Schema(key=key, count=0, status=status, score=0.0, reason=UNATTESTED, sources={})


def _comment(decision: Decision) -> str:
    about = f" on {decision.schema}" if decision.schema else ""
    return f"{decision.who}{about}: {decision.value}"


def _with_decision(schema: Schema, decision: Decision) -> Schema:
    """Apply a `grade`, `reject-frame`, `split` or `merge` to the schema that it names."""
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
    """Return the schema with these sets of frames' indices as its compound frames.

    A frame that is in no set is removed, but its uses still count for the schema.
    """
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
    """Return the entry's schema with this key, whether kept or dropped, or raise InputError."""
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
    """Turn a typed number from 1 to `size` into an index from 0. Return None for any other text."""
    return int(text) - 1 if re.fullmatch("[0-9]{1,6}", text) and 0 < int(text) <= size else None


def frames_in(schema: Schema, written: Sequence[str], given: Sequence[str]) -> set[int]:
    """Return the indices of the schema's frames that a user has `given`.

    Each item is the number of a compound frame, which stands for all its frames, or is categories
    such as `food|person`. These follow the order in which the user has `written` the slots.
    """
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
    """Return the key of a frame whose categories were typed in the order of the `written` slots."""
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
