"""The parts of a proposal as people write them, and what they are checked against.

Each kind of decision has a module with its `check`, which turns a proposal into the fields of a
decision, and with its effect.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, get_args

from valgraph.model.curation.decisions import Action, Decision, Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import (
    MAX_WORD_LENGTH,
    REFLEXIVE_SLOTS,
    parse_fixed,
    parse_headword,
    reflexive_slot,
    schema_key,
)
from valgraph.model.search.lines import Choice, Line
from valgraph.model.tables.stages import Counted

MAX_TEXT_LENGTH = 10_000
_CHOICES_SHOWN = 8

Fields = dict[str, Any]  # of a decision


class Setting(NamedTuple):
    """A verb as the decisions so far have left it. `earlier` are all of those about it.

    `counted` gives its uses, and `lines` some of them as a concordance. `receiver` gives the entry
    of another verb that is to get uses, and `fitted` a part of the language's fit by its name.
    """

    entry: Entry
    earlier: Sequence[Decision]
    counted: Callable[[], Counted]
    lines: Callable[[Choice], Sequence[Line]]
    receiver: Callable[[str], Entry]
    fitted: Callable[[str], Any]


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


def slots_in(text: str | None, headword: str | None, entry: Entry) -> tuple[str, ...]:
    """The slots in the order written, with the reflexive marker as this entry names it."""
    slots = parse_fixed(text_of(text, "the schema"))
    if parse_headword(headword or "")[1] and set(slots).isdisjoint(REFLEXIVE_SLOTS):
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
    return schema_key(slots_in(proposal.schema, proposal.lemma, entry)) if proposal.schema else None


def marker_of(entry: Entry) -> str:
    """The slot of the reflexive marker, as this entry spells it."""
    return slots_in(reflexive_slot(entry.lang), None, entry)[0]


def listed(names: Iterable[str]) -> str:
    """The first few choices, for a message."""
    every = list(names)
    more = "; …" if len(every) > _CHOICES_SHOWN else ""
    return "; ".join(every[:_CHOICES_SHOWN]) + more or "none"
