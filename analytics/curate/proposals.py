"""From a decision as somebody wrote it to one that names things by their lasting keys."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, get_args

from valgraph.analytics.curate import idiom_keys
from valgraph.model.categories import UNKNOWN, parse_category
from valgraph.model.decisions import OPINIONS, Action, Proposal
from valgraph.model.entry import Entry, Schema
from valgraph.model.errors import InputError
from valgraph.model.search.lines import Choice, Line
from valgraph.model.slots import (
    MAX_WORD_LENGTH,
    REFLEXIVE_SLOTS,
    fixed_words,
    parse_fixed,
    parse_headword,
    reflexive_slot,
    schema_key,
    typed,
    without_accents,
)
from valgraph.model.tables.observations import NONE, SEPARATOR

Lines = Callable[[Choice], Sequence[Line]]

MAX_TEXT_LENGTH = 10_000
_CHOICES_SHOWN = 8
_LINES_SEARCHED = 1_000


def action_of(proposal: Proposal) -> Action:
    """Its action, however it is spelt."""
    actions: dict[str, Action] = {action: action for action in get_args(Action)}
    if (name := re.sub(r"[\s_]+", "-", proposal.action.strip().lower())) not in actions:
        raise InputError(f"{proposal.action[:60]!r} is not one of {', '.join(actions)}")
    return actions[name]


def lemma_of(text: str | None) -> str:
    """A verb or a noun, as entries spell it."""
    lemma = parse_headword(text or "")[0]
    if not (0 < len(lemma) <= MAX_WORD_LENGTH and lemma.isprintable()):
        raise InputError(f"{text[:60]!r} is not a lemma" if text else "the lemma is missing")
    return lemma


def time_of(proposal: Proposal) -> datetime:
    """When it was made: now, unless it says. A time without a zone is UTC."""
    if not proposal.when:
        return datetime.now(UTC)
    try:
        when = datetime.fromisoformat(proposal.when)
    except ValueError:
        raise InputError(f"{proposal.when[:60]!r} is not a time like 2030-12-31 23:59") from None
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def text_of(text: str | None, what: str) -> str:
    """Free text that must be there."""
    if not (text := unicodedata.normalize("NFC", text or "").strip()):
        raise InputError(f"{what} is missing")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} is longer than {MAX_TEXT_LENGTH:,} characters")
    return text.encode(errors="replace").decode()


def particulars(proposal: Proposal, entry: Entry, lines: Lines) -> dict[str, Any]:
    """The `schema`, `frames` and `value` of a decision about this entry, which has these lines."""
    action, value = action_of(proposal), proposal.value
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
        case "name-meaning" if not proposal.schema:
            if parse_headword(proposal.lemma or "")[1]:  # numbered as `show "bać się"` does
                entry = entry.narrowed(lambda schema: schema.reflexive)
            return _meaning(entry, proposal.frames) | {"value": text_of(value, "the name")}
    written = _slots(proposal, entry)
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
        case "name-meaning":
            found["value"] = text_of(value, "the name")
    if action not in ("reject-frame", "merge", "split", "name-meaning"):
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


def _slots(proposal: Proposal, entry: Entry) -> tuple[str, ...]:
    """The slots in the order written, with the reflexive marker as this entry names it."""
    slots = parse_fixed(text_of(proposal.schema, "the schema"))
    if parse_headword(proposal.lemma or "")[1] and set(slots).isdisjoint(REFLEXIVE_SLOTS):
        slots = (*slots, reflexive_slot(entry.lang))
    schemata = (*entry.all_schemata, *entry.dropped)
    used = [slot for schema in schemata for slot in schema.slots if slot in REFLEXIVE_SLOTS]
    if sum(slot in REFLEXIVE_SLOTS for slot in slots) > 1:
        return slots
    spellings = [
        tuple(marker if slot in REFLEXIVE_SLOTS else slot for slot in slots)
        for marker in dict.fromkeys([*used, reflexive_slot(entry.lang)])
    ]
    keys = {schema.key for schema in schemata}
    return next((each for each in (slots, *spellings) if schema_key(each) in keys), spellings[0])


def key_of(proposal: Proposal, entry: Entry) -> str | None:
    """The key of the schema that it names, if any."""
    return schema_key(_slots(proposal, entry)) if proposal.schema else None


def _schema(entry: Entry, key: str) -> Schema:
    for schema in (*entry.all_schemata, *entry.dropped):
        if schema.key == key:
            return schema
    if fixed_words(key):
        listed = _listed(entry.idiom_labels)
        raise InputError(f"{entry.lemma} has no schema {key}; those of its idioms are {listed}")
    listed = _listed(schema.key for schema in entry.schemata)
    raise InputError(f"{entry.lemma} has no schema {key}, which `add` would add; it has {listed}")


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    more = "; …" if len(every) > _CHOICES_SHOWN else ""
    return "; ".join(every[:_CHOICES_SHOWN]) + more or "none"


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
            raise InputError(f"{schema.key} has no frame {text[:200]}; it has {_listed(place_of)}")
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


def _meaning(entry: Entry, given: Sequence[str]) -> dict[str, Any]:
    """A meaning that was given by its number, named by its commonest compound frame."""
    if len(given) != 1 or (number := _numbered(given[0], len(entry.meanings))) is None:
        raise InputError(f"give a meaning's number; {entry.lemma} has {len(entry.meanings)}")
    key, frames = entry.main_frames(entry.meanings[number])
    return {"schema": key, "frames": frames}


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
