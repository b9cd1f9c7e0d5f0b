"""Proposals about meanings, and about where uses belong, checked against the entry."""

import hashlib
import re
from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from valgraph.analytics.curate.wording import lemma_of, listed, slots_in, text_of
from valgraph.model.contents.meanings import Meaning
from valgraph.model.decisions import Action, Decision, Proposal, in_force
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.search.inventory import Inventory
from valgraph.model.search.patterns import Term, parse_pattern, write_pattern
from valgraph.model.slots import (
    REFLEXIVE_SLOTS,
    fixed_words,
    parse_headword,
    parse_slots,
    reflexive_slot,
    schema_key,
    without_accents,
)

MAX_NAME_LENGTH = 200
MAX_USES = 100_000  # ids in one decision
_ID_DIGITS = 7


class Setting(NamedTuple):
    """What a proposal is checked against.

    `uses` gives the ids of the verb's uses, and `entry_of` another verb's entry. `number` will be
    the decision's, and `earlier` are all those about the verb.
    """

    entry: Entry
    uses: Callable[[], Container[str]]
    entry_of: Callable[[str], Entry]
    number: int
    earlier: Sequence[Decision]


def about_meanings(action: Action, proposal: Proposal, setting: Setting) -> dict[str, Any]:
    """The fields of a decision about meanings."""
    entry, value = setting.entry, proposal.value
    given = list(proposal.meanings)
    if action == "spread":
        if not any(
            each.action in ("assign", "split-meaning") for each in in_force(setting.earlier)
        ):
            raise InputError(f"assign a few uses of {entry.lemma} to each meaning first")
        return {}
    if action == "unassign":
        return {"uses": _uses(proposal, setting, required=True)}
    new_id = None
    if action in ("merge-meanings", "order-meanings", "split-meaning"):
        given = [name for each in given for name in _several(each, entry)]
    if action in ("add-meaning", "split-meaning") and len(given) > (action == "split-meaning"):
        new_id = given.pop()
    named = list({each.id: each for each in (_meaning(t, proposal, entry) for t in given)}.values())
    _check_number(action, len(named))
    found: dict[str, Any] = _adopting(named, entry)
    found["meanings"] = tuple(each.id for each in named)
    found["seen_labels"] = tuple(each.label for each in named)
    match action:
        case "add-meaning" | "split-meaning":
            found["meanings"] += (_new_id(new_id, setting),)
            found["value"] = _name(value, entry, None)
        case "name-meaning":
            found["value"] = _name(value, entry, named[0])
        case "define-meaning":
            found["value"] = _optional(value, "the definition")
        case "role":
            found |= {"slot": _slot(proposal.slot, entry), "value": _optional(value, "the role")}
        case "link-meaning" | "unlink-meaning":
            found["value"] = link = _line(value, "the id to link")
            if action == "unlink-meaning" and link not in named[0].links:
                raise InputError(f"it has no link {link!r}; it has {listed(named[0].links)}")
        case "delete-meaning" if named[0].idiom:
            raise InputError(
                f"{named[0].label} is an idiom: reject the idiom, or merge it into another meaning"
            )
    if action in ("assign", "split-meaning"):
        found |= _selection(proposal, setting)
    return found


def about_uses(action: Action, proposal: Proposal, setting: Setting) -> dict[str, Any]:
    """The fields of a `move` or a `misparse`."""
    found = _selection(proposal, setting)
    if action == "misparse":
        return found
    entry = setting.entry
    verb = lemma_of(proposal.value) if proposal.value else entry.lemma
    if verb == entry.lemma and not proposal.target:
        raise InputError("say where the uses go: to another verb, to another schema, or both")
    receiver = entry if verb == entry.lemma else setting.entry_of(verb)
    if proposal.target:
        headword = proposal.value or proposal.lemma
        found["target"] = key = schema_key(slots_in(proposal.target, headword, receiver))
        if fixed_words(key) and key not in receiver.idiom_labels:
            raise InputError(f"no idiom of {verb} has the schema {key}")
        if any(each.key == key and each.status == "rejected" for each in receiver.dropped):
            raise InputError(f"{key} is rejected for {verb}; accept it before moving uses to it")
        if receiver is entry and key == found.get("schema"):
            raise InputError("these uses have that schema already")
    elif parse_headword(proposal.value or "")[1]:
        raise InputError(f"to move uses to {proposal.value}, give their new schema too")
    return found | {"value": None if receiver is entry else verb}


def _several(text: str, entry: Entry) -> list[str]:
    """A table has several meanings in one cell."""
    return (
        [text] if entry.meaning_named(text) else [each.strip() for each in re.split("[,;]", text)]
    )


def _meaning(text: str, proposal: Proposal, entry: Entry) -> Meaning:
    """`bać się` numbers only the meanings that it shows."""
    reflexive = parse_headword(proposal.lemma or "")[1]
    shown = entry.narrowed(lambda schema: schema.reflexive) if reflexive else entry
    found = shown.meaning_named(text) or (None if text.isdigit() else entry.meaning_named(text))
    if not found:
        names = listed(f"{n}. {each.label}" for n, each in enumerate(shown.meanings, 1))
        raise InputError(f"{entry.lemma} has no meaning {text[:60]!r}; it has {names}")
    return next(each for each in entry.meanings if each.id == found.id)


def _check_number(action: Action, number: int) -> None:
    if action == "merge-meanings" and number < 2:
        raise InputError("a merge needs at least two meanings")
    if action != "add-meaning" and not number:
        raise InputError("the meaning is missing: give its id, its number or its name")
    if action not in ("merge-meanings", "order-meanings") and number > (action != "add-meaning"):
        raise InputError(f"{action} takes one meaning")


def _adopting(named: list[Meaning], entry: Entry) -> dict[str, Any]:
    """The draft, as far as it tells which uses have those meanings that no decision named yet."""
    new = {each.id for each in named if not each.curated}
    other_idioms = {each.id for each in entry.meanings if each.idiom} - new
    cues = [pair for pair in entry.cues if pair[1] not in other_idioms]
    if not any(meaning in new for _, meaning in cues):
        return {}
    return {
        "seen_cues": tuple(cue for cue, _ in cues),
        "seen_meanings": tuple(meaning for _, meaning in cues),
        "seen_idioms": tuple(each.idiom for each in named if each.idiom and not each.curated),
    }


def _new_id(given: str | None, setting: Setting) -> str:
    """A table of decisions gives the id, so that its later rows still name the meaning."""
    if given is None:
        seed = f"{setting.entry.lang} {setting.entry.lemma} {setting.number}"
        return "c" + hashlib.sha256(seed.encode()).hexdigest()[:_ID_DIGITS]
    if not re.fullmatch("[a-z][a-z0-9_.-]{0,39}", given):
        raise InputError(f"{given[:60]!r} is no id for a new meaning; its name goes under `value`")
    taken = [name for each in setting.earlier for name in each.meanings]
    if given in (*taken, *dict(setting.entry.cues).values()):
        raise InputError(f"{setting.entry.lemma} has had a meaning with the id {given}")
    return given


def _line(text: str | None, what: str) -> str:
    if len(line := " ".join(text_of(text, what).split())) > MAX_NAME_LENGTH:
        raise InputError(f"{what} is longer than {MAX_NAME_LENGTH} characters")
    return line


def _name(text: str | None, entry: Entry, renamed: Meaning | None) -> str:
    name = _line(text, "the name")
    if any(
        each != renamed and (each.name or "").lower() == name.lower() for each in entry.meanings
    ):
        raise InputError(f"{entry.lemma} has a meaning “{name}” already")
    return name


def _optional(text: str | None, what: str) -> str | None:
    """Nothing clears what was there."""
    return text_of(text, what) if text and text.strip() else None


def _slot(text: str | None, entry: Entry) -> str:
    own = dict.fromkeys(slot for schema in entry.all_schemata for slot in schema.slots)
    if (written := text_of(text, "the slot")) in own:
        return written
    if len(slots := parse_slots(written)) != 1 or slots[0] not in own:
        raise InputError(f"{entry.lemma} has no slot {written[:60]!r}; it has {listed(own)}")
    return slots[0]


def _selection(proposal: Proposal, setting: Setting) -> dict[str, Any]:
    entry = setting.entry
    if not (proposal.uses or proposal.schema or proposal.idiom or proposal.pattern):
        raise InputError("say which uses: by their ids, a schema, an idiom or a pattern")
    found: dict[str, Any] = {"uses": _uses(proposal, setting)}
    if proposal.schema:
        found["schema"] = _counting_schema(proposal, entry)
    if proposal.idiom:
        if not (idiom := entry.idiom_named(proposal.idiom)):
            known = listed(each.label for each in entry.idioms)
            raise InputError(f"{entry.lemma} has no idiom {proposal.idiom[:60]!r}; it has {known}")
        found["idiom"] = idiom.key
    if proposal.pattern:
        found["pattern"] = _pattern(proposal, entry)
    return found


def _uses(proposal: Proposal, setting: Setting, required: bool = False) -> tuple[str, ...]:
    uses = tuple(dict.fromkeys(each.strip() for each in proposal.uses))
    if required and not uses:
        raise InputError("the ids of the uses are missing")
    if len(uses) > MAX_USES:
        raise InputError(f"a decision names at most {MAX_USES:,} uses; choose them by a pattern")
    if unknown := next((each for each in uses if each not in setting.uses()), None):
        raise InputError(
            f"{setting.entry.lemma} has no use {unknown[:60]!r}; `valgraph concordance` has the ids"
        )
    return uses


def _counting_schema(proposal: Proposal, entry: Entry) -> str:
    key = schema_key(slots_in(proposal.schema, proposal.lemma, entry))
    dropped = next((each for each in entry.dropped if each.key == key), None)
    if dropped and dropped.status == "dropped":
        raise InputError(f"the uses seen with {key} count for {dropped.target or 'no schema'}")
    if not dropped and all(each.key != key for each in entry.all_schemata):
        own = listed(each.key for each in entry.schemata)
        raise InputError(f"{entry.lemma} has no schema {key}; it has {own}")
    return key


def _pattern(proposal: Proposal, entry: Entry) -> str:
    """Its slots and words as this verb spells them."""
    schemata = (*entry.all_schemata, *entry.dropped)
    known = Inventory(tuple(dict.fromkeys(slot for each in schemata for slot in each.slots)), {})
    words = {word.lower() for each in schemata for own in each.fillers.values() for word in own}
    spelt = {without_accents(word): word for word in sorted(words)}
    terms = [known.meant(term)[0] for term in parse_pattern(proposal.pattern or "")]
    terms = [
        term if term.word in words else term._replace(word=spelt.get(term.word or "", term.word))
        for term in terms
    ]
    if parse_headword(proposal.lemma or "")[1]:
        marker = next(filter(REFLEXIVE_SLOTS.__contains__, known.slots), reflexive_slot(entry.lang))
        terms.append(Term(marker))
    return write_pattern(dict.fromkeys(terms))
