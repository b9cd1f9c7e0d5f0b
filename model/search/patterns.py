"""Patterns that `find` looks for: slots of one schema, each perhaps with what fills it.

>>> [tuple(term) for term in parse_pattern("np:dat=person np:acc=Wino sie")]
[('np:dat', 'person', None), ('np:acc', None, 'wino'), ('sie', None, None)]
>>> parse_pattern("*~food")
[Term(slot=None, category=None, word='food')]

A pattern may be looser than the notation. What `na` or `prepnp` stands for depends on the slots
that a lexicon has, so here they are kept as they were typed:

>>> write_pattern(parse_pattern("Na, prepnp za+np(acc) = food"))
'na prepnp prepnp:za:acc=food'
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from valgraph.model.counts import Count
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import CATEGORIES, parse_category
from valgraph.model.grammar.slots import MAX_SCHEMA_LENGTH, MAX_SLOTS, parse_slots

ANY = "*"
_CATEGORY_NAMES = {name.lower() for name in CATEGORIES}


class Term(NamedTuple):
    """One condition of a search pattern: a slot, and perhaps the category or word that fills it.

    A `slot` of None stands for any slot.
    """

    slot: str | None
    category: str | None = None
    word: str | None = None


class Match(Struct, frozen=True):
    """A schema that fits a search pattern, with the `count` of its uses that do.

    Attributes:
        share: `count` as a share of `uses`.
        via: The adverbials that a wanted phrase was found in, as in `xp:adl as prepnp:na:acc`.
        at_most: Whether `count` is only an upper bound. Each condition is counted alone, and fewer
            uses may meet all of them.
        idiom: The label of the idiom whose schema it is, if any.
        headword, uses: The schema's headword (its idiom, or else its verb), and that one's uses.
    """

    lang: str
    verb: str
    schema: str
    count: Count
    share: float
    via: str = ""
    at_most: bool = False
    idiom: str = ""
    headword: str = ""
    uses: Count = 0


class Finding(Struct, frozen=True, kw_only=True):
    """The result of a search: its first `matches`, out of `total` schemata of so many `verbs`.

    `pattern` is the pattern as it was understood, and `suggestions` are others that may have been
    meant. `left_out` has the adverbial slots that contain a wanted phrase, but could not be
    searched because their nouns have no categories.
    """

    pattern: str
    matches: list[Match]
    total: int
    verbs: int
    suggestions: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    def remarks(self, typed: str) -> Iterator[str]:
        """Yield sentences that tell how the `typed` pattern was read, and how much fits it."""
        if self.pattern.lower() != " ".join(typed.lower().split()):
            yield f"Read as {self.pattern}."
        if not self.total:
            yield "No schema fits this pattern."
        else:
            schemata = "1 schema" if self.total == 1 else f"{self.total:,} schemata"
            yield f"Found {schemata} of {self.verbs:,} verb{'s' * (self.verbs != 1)}."
        if len(self.matches) < self.total:
            yield f"These are the first {len(self.matches):,}."
        if self.left_out:
            yield (
                f"Verbs that have the phrase as {' or '.join(self.left_out)} are left out: "
                "its nouns have no category there."
            )


class Samples(Struct, frozen=True):
    """A common verb of a language, with one of its schemata, a slot of that, and what fills it."""

    verb: str
    schema: str
    slot: str | None
    category: str | None
    word: str | None


def parse_pattern(text: str) -> list[Term]:
    """Read a search pattern into its terms, or raise InputError.

    `SLOT=X` asks for the category X, or for the word X if no category has that name. `SLOT~X`
    always asks for the word.
    """
    if len(text) > MAX_SCHEMA_LENGTH:
        raise InputError(f"the pattern is longer than {MAX_SCHEMA_LENGTH:,} characters")
    text = re.sub(r"\s*([=~])\s*", r"\1", unicodedata.normalize("NFC", text).lower())
    terms: list[Term] = []
    for written, sign, filler in re.findall(r"([^=~]+)(?:([=~])([^\s,]*))?", text):
        if not (written := written.strip(" ,")):
            continue
        any_slot = written.endswith(ANY) and not written.endswith(f":{ANY}")
        named = (written[:-1] if any_slot else written).strip(" ,")
        terms += map(Term, _slots(named) if named else ())
        terms += [Term(None)] * any_slot
        if (sign or any_slot) and not filler:
            raise InputError(f"{written[:60]}{sign} needs a category or a word, as in np:acc=food")
        if sign and terms:
            is_category = sign == "=" and filler.removeprefix("noun.") in _CATEGORY_NAMES
            filled = (parse_category(filler), None) if is_category else (None, filler)
            terms[-1] = Term(terms[-1].slot, *filled)
    if not 0 < len(terms) <= MAX_SLOTS:
        raise InputError(f"a pattern has 1 to {MAX_SLOTS} slots, as in np:dat=person np:acc")
    return terms


def _slots(text: str) -> Iterable[str]:
    """Parse the slots that are written in full, and leave any other piece of the text as it is.

    `ze` is left too, since it may be the complementiser *że* or the preposition *z*.
    """
    pieces = re.findall(r"(?:[^\s,(]|\([^)]*\)?)+", text)
    if "ze" not in pieces or "+" in text:
        with suppress(InputError):
            return parse_slots(text)
    return [slot for piece in pieces for slot in _slots(piece)] if len(pieces) > 1 else [text]


def write_pattern(terms: Iterable[Term]) -> str:
    """Write terms as the text that `parse_pattern` reads.

    >>> write_pattern([Term("np:obj", word="food"), Term(None, "animal"), Term("infp")])
    'np:obj~food *=animal infp'
    """

    def written(slot: str | None, category: str | None, word: str | None) -> str:
        sign = "~" if word and word.removeprefix("noun.") in _CATEGORY_NAMES else "="
        return (slot or ANY) + (sign + filler if (filler := category or word) else "")

    return " ".join(written(*term) for term in terms)
