"""Finding the key of the idiom that a user means.

A user seldom knows a key such as `np:acc=udział`. So a command also takes the idiom's words (*brać
udział*), its noun (*udział*), or the id of a concordance line that has it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from valgraph.model.curation.decisions import Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    fixed_words,
    idiom_key,
    parse_headword,
    slots_of,
)
from valgraph.model.search.inventory import Parts
from valgraph.model.search.lines import Choice, Line

Lines = Callable[[Choice], Sequence[Line]]

_LINES_SEARCHED = 1_000  # the most concordance lines that are searched for an idiom's words
_USE_ID = re.compile("[0-9]+-[0-9]+")


def key_meant(proposal: Proposal, schema: str | None, entry: Entry, lines: Lines) -> str:
    """Return the key of the idiom that a proposal's `value` names, or raise InputError.

    `lines` searches the verb's concordance. If the value is a single noun, it is looked for only in
    the uses of `schema`, when that is given. Only `add-idiom` may name an idiom that the entry has
    neither as an idiom nor as a candidate.
    """
    text = " ".join(unicodedata.normalize("NFC", proposal.value or "").split())
    if not text:
        raise InputError("the idiom is missing")
    if known := entry.idiom_named(text, candidates=True):
        return known.key
    if "=" in text:
        key = idiom_key(text, parse_headword(proposal.lemma or "")[1], entry.lang)
    elif _USE_ID.fullmatch(text):
        key = _of_use(text, entry, lines)
    elif " " in text:
        key = _of_words(text, entry, lines)
    else:
        key = _of_filler(text, schema, entry, lines)
    if not proposal.action.lower().lstrip().startswith("add") and not entry.idiom_named(key, True):
        raise InputError(f"{entry.lemma} has no idiom {key}, which `add-idiom` would add")
    return key


def _of_use(use: str, entry: Entry, lines: Lines) -> str:
    """Return the key of a use's idiom, or else of the one idiom that its nouns could make."""
    if not (found := lines(Choice(use=use))):
        raise InputError(f"{entry.lemma} has no use {use[:60]}")
    if own := entry.idiom_named(found[0].idiom or ""):
        return own.key
    keys = found[0].possible_idioms
    # A subject is seldom the fixed word, so it is taken only where there is no other.
    keys = [key for key in keys if fixed_words(key).keys().isdisjoint(SUBJECT_SLOTS)] or keys
    if len(keys) != 1:
        choices = f"; name one of {', '.join(keys)}" if keys else ""
        raise InputError(f"that use has {len(keys)} nouns that could be fixed{choices}")
    return keys[0]


def _of_words(text: str, entry: Entry, lines: Lines) -> str:
    """Return the key for an idiom that is given in inflected words, such as *brać pod uwagę*.

    The sentences that contain its last word are searched. Of the idioms that their nouns could
    make, the commonest one that agrees with the words in noun, preposition and marker is taken.
    """
    *before, word = text.lower().split(" ")
    is_reflexive = parse_headword(" ".join([entry.lemma, *before[:2]]))[1]
    others = [each for each in before if each != entry.lemma]

    has_preposition = any(
        Parts.of(slot).word in others[-1:] for each in entry.dropped for slot in each.slots
    )

    def fits(key: str) -> bool:
        ((slot, lemma),) = fixed_words(key).items()
        preposition = Parts.of(slot).word or ""
        return (
            lemma[:2] == word[:2]
            and is_reflexive == any(each in REFLEXIVE_SLOTS for each in slots_of(key))
            and (
                any(each.startswith(preposition) for each in others)
                if preposition
                else not has_preposition
            )
        )

    found = lines(Choice(text=word))[:_LINES_SEARCHED]
    seen = Counter(key for line in found for key in line.possible_idioms if fits(key))
    return _commonest(seen, f"no sentence of {entry.lemma} has {text[:60]!r}")


def _commonest(keys: Counter[str], lack: str) -> str:
    """Return the commonest key. If there is none, raise an InputError that begins with `lack`."""
    if not keys:
        raise InputError(
            f"{lack}; give the idiom as a slot and a lemma, as in prepnp:pod:acc=uwaga"
        )
    return max(sorted(keys), key=keys.__getitem__)


def _of_filler(word: str, schema: str | None, entry: Entry, lines: Lines) -> str:
    """Return the key of the one idiom with this noun, or else the commonest that its uses make."""
    lower = word.lower()
    every = (*entry.idioms, *entry.idiom_candidates)
    having = [each.key for each in every if lower in fixed_words(each.key).values()]
    if len(having) > 1 and not schema:
        raise InputError(f"several idioms have {word}; name one of {', '.join(having)}")
    if having and not schema:
        return having[0]
    seen = Counter(
        key
        for line in lines(Choice(schema=schema, filler=word))[:_LINES_SEARCHED]
        for key in line.possible_idioms
        if lower in fixed_words(key).values()
    )
    return _commonest(seen, f"no sentence of {entry.lemma} has the lemma {word[:60]!r}")
