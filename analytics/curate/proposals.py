"""From a decision as somebody wrote it to one that names things by their lasting keys."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from valgraph.analytics.curate import idiom_keys
from valgraph.analytics.curate.meaning_plan import named_by_frames
from valgraph.analytics.curate.meaning_proposals import Setting, about_meanings, about_uses
from valgraph.analytics.curate.wording import action_of, lemma_of, listed, slots_in, text_of
from valgraph.model.categories import UNKNOWN, parse_category
from valgraph.model.contents.schemata import Schema
from valgraph.model.decisions import MEANING_ACTIONS, MOVING_ACTIONS, OPINIONS, Proposal
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.search.lines import Choice, Line
from valgraph.model.slots import (
    fixed_words,
    schema_key,
    typed,
    without_accents,
)
from valgraph.model.tables.observations import NONE, SEPARATOR

Lines = Callable[[Choice], Sequence[Line]]

_LINES_SEARCHED = 1_000


def particulars(proposal: Proposal, setting: Setting, lines: Lines) -> dict[str, Any]:
    """The fields of a decision about an entry, which has these lines."""
    action, value, entry = action_of(proposal), proposal.value, setting.entry
    if action == "name-meaning" and not proposal.meanings:
        proposal = replace(proposal, meanings=_meaning(proposal, entry))
    if action in MEANING_ACTIONS:
        return about_meanings(action, proposal, setting)
    if action in MOVING_ACTIONS:
        return about_uses(action, proposal, setting)
    match action:
        case "category":
            return {"value": parse_category(text_of(value, "the category"))}
        case "merge-lemma":
            if (right := lemma_of(value)) == entry.lemma:
                raise InputError(f"{right} cannot be merged into itself")
            return {"value": right}
        case "pin" if not proposal.schema:
            return _pin(None, text_of(value, "the sentence"), lines)
        case "accept-idiom" | "reject-idiom" | "add-idiom":
            return {"value": idiom_keys.meant(proposal, key_of(proposal, entry), entry, lines)}
        case "review" | "admit":
            return {}
        case "comment" if not proposal.schema:
            return {"value": text_of(value, "the comment")}
    written = slots_in(proposal.schema, proposal.lemma, entry)
    if action == "add" and not fixed_words(schema_key(written)):
        return {"schema": schema_key(written)}
    schema = _schema(entry, schema_key(written))
    found: dict[str, Any] = {"schema": schema.key}
    match action:
        case "grade":
            found["value"] = _opinion(text_of(value, "the opinion"))
        case "comment":
            found["value"] = text_of(value, "the comment")
        case "pin":
            found |= _pin(schema, text_of(value, "the sentence"), lines)
    if action not in ("reject-frame", "merge", "split"):
        return found
    places = _frames(schema, written, _given(proposal))
    groups = [set(each.frames) for each in schema.compound_frames if places & set(each.frames)]
    if action == "merge" and len(groups) < 2:
        raise InputError("a merge needs frames of at least two compound frames")
    if action == "split" and groups == [places]:
        raise InputError("these frames are a compound frame of their own already")
    named = set.union(*groups) if action == "merge" else places
    found["frames"] = tuple(schema.frames[place].key for place in sorted(named))
    return found


def key_of(proposal: Proposal, entry: Entry) -> str | None:
    """The key of the schema that it names, if any."""
    return schema_key(slots_in(proposal.schema, proposal.lemma, entry)) if proposal.schema else None


def _schema(entry: Entry, key: str) -> Schema:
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


def _numbered(text: str, size: int) -> int | None:
    """The position that a number from 1 stands for."""
    return int(text) - 1 if re.fullmatch("[0-9]{1,6}", text) and 0 < int(text) <= size else None


def _given(proposal: Proposal) -> Sequence[str]:
    if not proposal.frames:
        raise InputError("the frames are missing")
    return proposal.frames


def _frames(schema: Schema, written: Sequence[str], given: Sequence[str]) -> set[int]:
    """Each is a compound frame's number, or categories in the order of the slots as written."""
    place_of = {frame.key: place for place, frame in enumerate(schema.frames)}
    places: set[int] = set()
    for text in given:
        if (number := _numbered(text, len(schema.compound_frames))) is not None:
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


def _meaning(proposal: Proposal, entry: Entry) -> Sequence[str]:
    """A meaning that is given under `frames`: by its number, or by frames of a schema."""
    if not proposal.schema:
        return proposal.frames
    written = slots_in(proposal.schema, proposal.lemma, entry)
    schema = _schema(entry, schema_key(written))
    frames = [schema.frames[at].key for at in sorted(_frames(schema, written, _given(proposal)))]
    meaning = named_by_frames(entry, schema.key, frames)
    return [meaning.id] if meaning else []


def _pin(schema: Schema | None, text: str, lines: Lines) -> dict[str, Any]:
    """The example of that number, the use of that id, or the only sentence that holds that text."""
    if schema and (number := _numbered(text, len(schema.examples))) is not None:
        return {"value": schema.examples[number].id}
    key = schema.key if schema else None
    shown = [each for each in (schema.examples if schema else ()) if text in each.text]
    if len(shown) == 1:
        return {"value": shown[0].id}
    found = lines(Choice(schema=key, use=text)) or lines(Choice(schema=key, text=text))
    fitting = {each.text: each for each in reversed(found[:_LINES_SEARCHED])}
    if text not in fitting and len(fitting) != 1:
        raise InputError(
            f"{len(found):,} sentences of {key or 'the verb'} hold {text[:60]!r}, and one must"
        )
    line = fitting.get(text) or found[0]
    if line.schema is None or key not in (None, line.schema):
        counts_for = line.schema or "no schema of the entry"
        raise InputError(
            f"that use counts for {counts_for}; accept {line.observed} to pin it there"
        )
    return {"schema": line.schema, "value": line.id}
