"""The slots that a lexicon has, and which of them a loosely written one stands for.

>>> known = Inventory(("prepnp:na:acc", "sentp:żeby", "prepnp:na:loc", "prepnp:w:loc"), {})
>>> known.covered("prepnp:na"), known.covered("prepnp:*:loc")
(['prepnp:na:acc', 'prepnp:na:loc'], ['prepnp:na:loc', 'prepnp:w:loc'])
>>> known.readings("na"), known.readings("sentp:zeby"), known.readings("locative")
(['prepnp:na'], ['sentp:żeby'], ['prepnp:*:loc'])
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import CASES, TYPED_PREFIXES, parse_slots, without_accents
from valgraph.model.search.patterns import ANY, Term, parse_pattern
from valgraph.model.search.suggestions import close_to

CASE_NAMES = {
    "nom": "nominative",
    "gen": "genitive",
    "dat": "dative",
    "acc": "accusative",
    "inst": "instrumental",
    "loc": "locative",
    "voc": "vocative",
}
# What people type for a category when they do not know its name.
EVERYDAY_CATEGORIES = {
    word: category
    for category, words in {
        "person": "people persons human humans someone somebody",
        "animal": "animals",
        "artifact": "thing things artefact artifacts artefacts",
        "location": "place places locations",
        "feeling": "emotion emotions feelings",
        "act": "action actions activity acts",
        "group": "groups organisation organization institution",
        "possession": "money possessions",
        "attribute": "quality attributes",
        "event": "events",
        "plant": "plants",
    }.items()
    for word in words.split()
}
_CASES_BY_NAME = {name: case for case, name in CASE_NAMES.items()}


class Parts(NamedTuple):
    """A slot's kind, its preposition or other word, and its case or role. None stands for any.

    >>> Parts.of("prepnp:na:acc"), Parts("prepnp", None, "acc").slot, Parts.of("np:obj#2").slot
    (Parts(kind='prepnp', word='na', case='acc'), 'prepnp:*:acc', 'np:obj')
    """

    kind: str
    word: str | None = None
    case: str | None = None

    @staticmethod
    @lru_cache(4096)
    def of(slot: str) -> "Parts":
        """Split a slot's name into its parts. A number such as `#2` is dropped."""
        kind, _, rest = slot.partition("#")[0].partition(":")
        word, case = rest, ""
        if kind in ("np", "adjp"):
            word, case = "", rest
        elif kind in ("prepnp", "prepadjp"):
            word, _, case = rest.partition(":")
        return Parts(kind, *(None if part in ("", ANY) else part for part in (word, case)))

    @property
    def slot(self) -> str:
        """The parts joined again, as a search pattern writes the slot."""
        word = ANY if self.kind == "prepnp" and self.case and not self.word else self.word
        return ":".join(filter(None, (self.kind, word, self.case)))

    @property
    def is_typed(self) -> bool:
        """Whether a noun heads it, so that it has a category."""
        return f"{self.kind}:" in TYPED_PREFIXES


class Inventory(Struct, frozen=True):
    """The `slots` that a lexicon has, with those that are in the most schemata first.

    They include the phrases that were seen as adverbials. `adverbials` maps each such phrase to the
    adverbial slots that it fills, as `prepnp:na:acc` fills `xp:adl`.
    """

    slots: tuple[str, ...]
    adverbials: dict[str, tuple[str, ...]]

    def covered(self, written: str) -> list[str]:
        """Return the slots whose parts begin with those `written`, where `*` matches any part.

        So `prepnp:na` covers `prepnp:na:acc`. The full name of a slot, such as `np:acc`, does not
        cover its repeat `np:acc#2`.
        """
        wanted = written.split(":")

        def fits(slot: str) -> bool:
            parts = (slot if written in self.slots else slot.partition("#")[0]).split(":")
            pairs = zip(wanted, parts, strict=False)
            return len(wanted) <= len(parts) and all(one in (ANY, other) for one, other in pairs)

        return list(filter(fits, self.slots))

    def readings(self, written: str) -> list[str]:
        """The slots that a loosely typed text may mean, the likeliest first."""
        if self.covered(written):
            return [written]
        names = self._names()
        plain = without_accents(written)
        found = [name for name in names if without_accents(name) == plain]
        words = {name: parts.word for name in names if not (parts := Parts.of(name)).case}
        found += [name for name, word in words.items() if word == written] or [
            name for name, word in words.items() if word and without_accents(word) == plain
        ]
        if vocalised := re.fullmatch(r"(?:prepnp:)?(\w+)[eо](:\w+)?", written):
            # Slavic prepositions take a vowel before some words: "ze stołu", "we śnie", "со мной".
            found += filter(self.covered, [f"prepnp:{vocalised[1]}{vocalised[2] or ''}"])
        if (case := _CASES_BY_NAME.get(written, written)) in CASES:
            found += filter(self.covered, (f"np:{case}", f"prepnp:{ANY}:{case}"))
        return list(dict.fromkeys(found))

    def read(self, typed: Sequence[Term]) -> list[list[Term]]:
        """Interpret a whole pattern, and return each term's possible readings, the likeliest first.

        A preposition and the bare word or category after it are read as one term.

        >>> known = Inventory(("prepnp:o:loc", "np:dat"), {})
        >>> [tuple(first) for first, *_ in known.read(parse_pattern("o person np:dat"))]
        [('prepnp:o', 'person', None), ('np:dat', None, None)]
        """
        readings: list[list[Term]] = []
        for term in typed:
            own, before = self.meant(term), readings[-1] if readings else []
            open_phrases = [
                each
                for each in before
                if each == Term(each.slot) and (each.slot or "").startswith("prepnp:")
            ]
            is_bare_filler = term.slot and not own[0].slot
            if open_phrases and is_bare_filler:
                readings[-1] = [own[0]._replace(slot=each.slot) for each in open_phrases]
            else:
                readings.append(own)
        return readings

    def meant(self, term: Term) -> list[Term]:
        """Return the possible readings of one typed term, the likeliest first.

        What was typed as a slot may be a slot, a part of one, a category or a word. InputError is
        raised if it can be none of these.
        """
        if term.slot is None:
            return [term]
        slots = self.readings(term.slot)
        if not slots:
            is_bare = term.slot.replace("-", "").isalnum() and not (term.category or term.word)
            if _is_slot(term.slot):
                slots = [term.slot, *self.near(term.slot)]
            elif is_bare:
                return parse_pattern(f"*={term.slot}") + list(map(Term, self.near(term.slot)))
            else:
                raise unknown_slot(term.slot, self.near(term.slot))
        if term.category:
            nominal = [slot for slot in slots if Parts.of(slot).is_typed]
            if not nominal:
                raise InputError(f"{slots[0]} has no category; only np and prepnp slots have one")
            slots = nominal
        return [term._replace(slot=slot) for slot in slots]

    def near(self, written: str) -> list[str]:
        """Return the known slots that are spelt most like the `written` text."""
        return close_to(written, self._names())

    def _names(self) -> list[str]:
        """Every slot, and every preposition without its case."""
        every = list(map(Parts.of, self.slots))
        caseless = (parts._replace(case=None) if parts.word else parts for parts in every)
        return list(dict.fromkeys(parts.slot for parts in (*caseless, *every)))


def _is_slot(text: str) -> bool:
    with suppress(InputError):
        return bool(parse_slots(text))
    return text in ("np", "prepnp", "sentp", "prt", "xp")


def unknown_slot(written: str, near: Sequence[str]) -> InputError:
    """Make the error for a text that is not a slot, which suggests the `near` ones."""
    advice = (
        f"did you mean {', '.join(near)}?"
        if near
        else "slots look like np:acc, prepnp:na:loc, sentp:że, infp"
    )
    return InputError(f"{written[:60]!r} is not a slot or a word of this lexicon; {advice}")
