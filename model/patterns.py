"""Patterns that `find` looks for: slots of one schema, each perhaps with what fills it.

>>> [tuple(term) for term in parse_pattern("np:dat=person np:acc=Wino sie")]
[('np:dat', 'person', None), ('np:acc', None, 'wino'), ('sie', None, None)]
>>> parse_pattern("*~food")
[Term(slot=None, category=None, word='food')]
"""

import re
import unicodedata
from typing import NamedTuple

from msgspec import Struct

from valgraph.model.categories import CATEGORIES, parse_category
from valgraph.model.entry import Count
from valgraph.model.errors import InputError
from valgraph.model.slots import MAX_SCHEMA_LENGTH, MAX_SLOTS, parse_slots, typed

_ANY = "*"
_CATEGORY_NAMES = {name.lower() for name in CATEGORIES}


class Term(NamedTuple):
    """A slot, or any if None, that must have a category or a word if one is given."""

    slot: str | None
    category: str | None = None
    word: str | None = None


class Match(Struct, frozen=True):
    """A schema that fits a pattern, with how many of its uses do and their share of the verb's."""

    lang: str
    verb: str
    schema: str
    count: Count
    share: float


def parse_pattern(text: str) -> list[Term]:
    """`SLOT=X` wants the category X, or the word if there is none. `SLOT~X` wants the word."""
    if len(text) > MAX_SCHEMA_LENGTH:
        raise InputError(f"the pattern is longer than {MAX_SCHEMA_LENGTH:,} characters")
    text = re.sub(r"\s*([=~])\s*", r"\1", unicodedata.normalize("NFC", text).lower())
    terms: list[Term] = []
    for written, sign, filler in re.findall(r"([^=~]+)(?:([=~])([^\s,]*))?", text):
        if not (written := written.strip(" ,")):
            continue
        any_slot = written.endswith(_ANY)
        named = written.removesuffix(_ANY).strip(" ,")
        terms += (Term(slot) for slot in (parse_slots(named) if named else ()))
        terms += [Term(None)] * any_slot
        if (sign or any_slot) and not filler:
            raise InputError(f"{written[:60]}{sign} needs a category or a word, as in np:acc=food")
        if sign and terms:
            terms[-1] = _filled(terms[-1].slot, sign, filler)
    if not 0 < len(terms) <= MAX_SLOTS:
        raise InputError(f"a pattern has 1 to {MAX_SLOTS} slots, as in np:dat=person np:acc")
    return terms


def _filled(slot: str | None, sign: str, filler: str) -> Term:
    if sign == "~" or filler.removeprefix("noun.") not in _CATEGORY_NAMES:
        return Term(slot, word=filler)
    if slot and not typed([slot]):
        raise InputError(f"{slot} has no category; only np and prepnp slots have one")
    return Term(slot, parse_category(filler))
