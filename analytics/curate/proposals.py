"""Reading the fields of a proposal as people write them: its action, lemma, time and schema.

Each kind of decision has a module of its own, which shares these helpers. That module's `check`
turns a proposal into the fields of a decision, and its other functions apply the decision.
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

MAX_TEXT_LENGTH = 10_000  # the most characters in a free text, such as a comment or a definition
_CHOICES_SHOWN = 8  # the most names that an error message lists

Fields = dict[str, Any]  # some fields of a Decision, by their names


class VerbState(NamedTuple):
    """The state of a verb against which a proposal is checked.

    Attributes:
        entry: Its entry, as the decisions so far have left it.
        earlier: All the decisions about it so far.
        counted: Returns its counted uses.
        lines: Searches its concordance.
        receiver: Returns the entry of another verb, which is to get some of its uses.
        fitted: Returns a part of the language's fit by its name, such as `habits.verbs`.
    """

    entry: Entry
    earlier: Sequence[Decision]
    counted: Callable[[], Counted]
    lines: Callable[[Choice], Sequence[Line]]
    receiver: Callable[[str], Entry]
    fitted: Callable[[str], Any]


def action_of(proposal: Proposal) -> Action:
    """Return a proposal's action, which may be typed with capitals, and spaces or `_` for `-`."""
    actions: dict[str, Action] = {action: action for action in get_args(Action)}
    if (name := re.sub(r"[\s_]+", "-", proposal.action.strip().lower())) not in actions:
        raise InputError(f"{proposal.action[:60]!r} is not one of {', '.join(actions)}")
    return actions[name]


def lemma_of(text: str | None) -> str:
    """Return a typed verb or noun as entries spell it: in lower case, with no reflexive marker."""
    lemma = parse_headword(text or "")[0]
    if not (0 < len(lemma) <= MAX_WORD_LENGTH and lemma.isprintable()):
        raise InputError(f"{text[:60]!r} is not a lemma" if text else "the lemma is missing")
    return lemma


def time_of(proposal: Proposal) -> datetime:
    """Return the time that a proposal gives, or else now. A time without a zone is taken as UTC."""
    if not proposal.when:
        return datetime.now(UTC)
    try:
        when = datetime.fromisoformat(proposal.when)
    except ValueError:
        raise InputError(f"{proposal.when[:60]!r} is not a time like 2030-12-31 23:59") from None
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def text_of(text: str | None, what: str) -> str:
    """Return a required text, normalised and trimmed, or raise InputError if it is blank or long.

    `what` names the text in the message, as in "the comment".
    """
    if not (text := unicodedata.normalize("NFC", text or "").strip()):
        raise InputError(f"{what} is missing")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} is longer than {MAX_TEXT_LENGTH:,} characters")
    return text.encode(errors="replace").decode()


def slots_in(text: str | None, headword: str | None, entry: Entry) -> tuple[str, ...]:
    """Read a typed schema, and return its slots in the order written.

    The reflexive marker is spelt as the entry spells it, `sie` or `refl`. It is added if the typed
    `headword` has it, as `bać się` does.
    """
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
    """Return the key of the schema that a proposal names, or None if it names none."""
    return schema_key(slots_in(proposal.schema, proposal.lemma, entry)) if proposal.schema else None


def marker_of(entry: Entry) -> str:
    """The slot of the reflexive marker, as this entry spells it."""
    return slots_in(reflexive_slot(entry.lang), None, entry)[0]


def listed(names: Iterable[str]) -> str:
    """Join the first few names for an error message, or return "none" if there are none."""
    every = list(names)
    more = "; …" if len(every) > _CHOICES_SHOWN else ""
    return "; ".join(every[:_CHOICES_SHOWN]) + more or "none"
