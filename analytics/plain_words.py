"""A schema in plain words, as a dictionary prints it. The words come from the language's profile.

>>> polish = Citing(slots={"acc": ("kogoś", "coś"), "dat": ("komuś", "czemuś")})
>>> plans = {"np:acc": {"act": 9, "person": 1}, "np:dat": {"person": 4}}
>>> pattern(polish, "proponować", "np:acc np:dat np:nom", ["np:dat"], plans)
'proponować coś (komuś)'
>>> pattern(polish, "liczyć", "np:nom prepnp:na:acc", [], {"prepnp:na:acc": {"act": 5, "group": 4}})
'liczyć na kogoś/coś'

A slot for which the language has no words is left in the notation:

>>> pattern(Citing(), "liczyć", "np:nom prepnp:na:acc")
'liczyć + prepnp:na:acc'
"""

from collections.abc import Collection, Mapping
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec.structs import replace

from valgraph.model.categories import BEINGS, UNKNOWN
from valgraph.model.entry import Entry
from valgraph.model.search.inventory import Parts
from valgraph.model.slots import (
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    Citing,
    fixed_words,
    is_marker,
    slots_of,
)

if TYPE_CHECKING:  # it brings polars, which showing an entry does not need
    from valgraph.model.tables.fit import Knowledge

Categories = Mapping[str, float]  # how many uses of a slot have each

# Categories are often guessed, so a smaller share of beings or of things may be mere error.
_LEAST_SHARE = 0.25
_LEAST_LIFELESS_RECIPIENTS = 0.45
_LEAST_LIVING_OBJECTS = 0.35  # a parser takes many a subject for an accusative
_LEAST_KNOWN = 0.25  # of a slot's uses need a category, before the rest are taken to be alike
_LEAST_THINGS = 3  # as subjects, before the verb is said to take no other
_RECIPIENTS = ("np:dat", "np:iobj")
_CLAUSES = ("sentp", "or")
# Complements are cited in this order, by the start of their slots.
_ORDER = (
    *("np:iobj", "np:dat", "np:obj", "np:acc", "prt:", "np:gen", "np:", "advp", "adjp", "xp:abl"),
    *("prepnp", "xp:", "gerp", "infp", "sentp", "or"),
)


def pattern(
    citing: Citing,
    lemma: str,
    key: str,
    optional: Collection[str] = (),
    categories: Mapping[str, Categories] = MappingProxyType({}),
    idiom: str | None = None,
) -> str:
    """The verb with its markers and complements, of which the `optional` ones are in brackets.

    `citing` is the entry's, and `key` the schema's. `categories` choose between "somebody" and
    "something" for each slot. If the schema has fixed words, `idiom` is the label that spells them.
    A subject is named only if it is a thing: *coś boli kogoś*.
    """
    slots, fixed = slots_of(key), fixed_words(key)
    subject, verb = _subject_and_verb(citing, lemma, slots, fixed, categories)
    before, head, after = _around_verb(citing, lemma, slots, fixed, idiom)
    head = [verb if word == lemma else word for word in head]
    is_negated = bool(citing.negation) and citing.negation in before

    def written(slot: str) -> str:
        if is_marker(slot):
            return marker(citing, slot)
        words = in_words(citing, slot, categories.get(slot, {}), is_negated)
        if slot == "np:obj" and "np:iobj" in slots:  # the person is the other object
            words = in_words(citing, slot, {"artifact": 1})
        if slot == "adjp:acc" and "np:acc" not in slots:  # with no object, a misread instrumental
            words = citing.slots.get("adjp", (words,))[0]
        if subject and slot.startswith("adjp:nom"):  # it agrees with the subject
            words = citing.slots.get("adjp:nom", (words,))[-1]
        return f"({words.lstrip(',: ')})" if slot in optional else words

    def place(slot: str) -> float:
        # "dać komuś coś", but "proponować coś (komuś)"
        is_late = slot == "np:dat" and slot in optional
        return _place("np:") + 0.5 if is_late else _place(slot)

    told = {*SUBJECT_SLOTS, *fixed, *(filter(is_marker, slots) if idiom else _clitics(slots))}
    rest = sorted((slot for slot in slots if slot not in told), key=place)
    # An object stands between the verb and the other words of an idiom: "brać coś pod uwagę".
    limit = min((_place(slot) for slot in fixed if slot not in SUBJECT_SLOTS), default=0)
    early = [slot for slot in rest if place(slot) < min(limit, _place("np:"))]
    clauses = [slot for slot in rest if slot.startswith(_CLAUSES)]
    late = [slot for slot in rest if slot not in (*early, *clauses)]
    if citing.verb_last:
        phrase = [*map(written, (*early, *late)), *before, *head, *after]
    else:
        phrase = [*before, *head, *map(written, early), *after, *map(written, late)]
    text = " ".join(filter(None, [subject, *phrase, *map(written, clauses)]))
    return text.replace(" ,", ",").replace(" :", ":")


def in_words(citing: Citing, slot: str, categories: Categories, is_negated: bool = False) -> str:
    """An open slot as a dictionary cites it, or in the notation if there are no words for it.

    >>> polish = Citing(slots={"loc": ("kimś", "czymś")})
    >>> in_words(polish, "prepnp:w:loc", {"event": 3}), in_words(polish, "infp", {})
    ('w czymś', '+ infp')
    """
    parts = Parts.of(slot)
    if parts.kind == "sentp":
        return _clause(citing, parts.slot) or f"+ {parts.slot}"
    names = [f"negated {parts.slot}"] * is_negated + [parts.slot]
    names += [parts.case or "", parts.kind] if parts.is_typed else [parts.kind]
    if not (found := next(filter(None, map(citing.slots.get, names)), None)):
        return f"+ {parts.slot}"
    if not parts.is_typed:
        return found[0]
    beings = _share_of_beings(categories)
    if beings is None:
        beings = 1 if slot.startswith((*_RECIPIENTS, *SUBJECT_SLOTS)) else 0.5
    living = _LEAST_LIVING_OBJECTS if slot == "np:acc" else _LEAST_SHARE
    lifeless = _LEAST_LIFELESS_RECIPIENTS if slot.startswith(_RECIPIENTS) else _LEAST_SHARE
    words = [found[0]] * (beings >= living) + [found[-1]] * (1 - beings >= lifeless)
    preposition = _spaced(parts.word or "") if parts.kind == "prepnp" else ""
    return f"{preposition} {'/'.join(dict.fromkeys(words))}".strip()


def marker(citing: Citing, slot: str) -> str:
    """The reflexive word, or a particle."""
    if slot in REFLEXIVE_SLOTS:
        return citing.reflexive or f"+ {slot}"
    return _spaced(slot.partition("#")[0].removeprefix("prt:"))


def in_order(slots: Collection[str]) -> list[str]:
    """The slots as a pattern has them, after any subject."""
    return sorted(slots, key=lambda slot: (slot not in SUBJECT_SLOTS, _place(slot), slot))


@cache
def _place(slot: str) -> int:
    return next(place for place, start in enumerate((*_ORDER, "")) if slot.startswith(start))


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _share_of_beings(categories: Categories) -> float | None:
    """Among the uses whose category is known, if enough of them are."""
    known = sum(count for name, count in categories.items() if name != UNKNOWN)
    if not known or known < _LEAST_KNOWN * sum(categories.values()):
        return None
    return sum(categories.get(name, 0) for name in BEINGS) / known


def _clitics(slots: Collection[str]) -> list[str]:
    """The markers that follow the verb at once. A particle follows an object: "give it up"."""
    markers = [slot for slot in slots if is_marker(slot)]
    own = [slot for slot in markers if slot in REFLEXIVE_SLOTS or "np:obj" not in slots]
    return sorted(own, key=lambda slot: slot not in REFLEXIVE_SLOTS)


def _subject_and_verb(
    citing: Citing,
    lemma: str,
    slots: Collection[str],
    fixed: Collection[str],
    categories: Mapping[str, Categories],
) -> tuple[str, str]:
    """No subject and the lemma or, where no person can be the subject, a finite form."""
    is_reflexive = any(slot in REFLEXIVE_SLOTS for slot in slots)
    finite = citing.third_reflexive if is_reflexive else citing.third
    subject = next((slot for slot in slots if slot in SUBJECT_SLOTS), None)
    if not finite or subject in fixed:
        return "", lemma
    # With an accusative, the marker is the impersonal one: "ma się coś".
    if subject is None or (is_reflexive and "np:acc" in slots and "np:acc" not in fixed):
        return citing.slots.get("no subject", ("",))[0], finite
    own = categories.get(subject, {})
    beings = _share_of_beings(own)
    things = sum(count for name, count in own.items() if name not in (*BEINGS, UNKNOWN))
    if beings is None or beings >= _LEAST_SHARE or things < _LEAST_THINGS:
        return "", lemma
    word = in_words(citing, subject, own)
    return ("", lemma) if word.startswith("+") else (word, finite)


def _around_verb(
    citing: Citing, lemma: str, slots: Collection[str], fixed: Mapping[str, str], idiom: str | None
) -> tuple[list[str], list[str], list[str]]:
    """The fixed words before the verb, the verb with its markers, and the fixed words after it."""
    if idiom is None:
        spelt = [f"+ {slot}={word}" for slot, word in fixed.items()]
        return [], [lemma, *(marker(citing, slot) for slot in _clitics(slots))], spelt
    words = idiom.split(" ")
    if lemma not in words:  # it is inflected, after a fixed subject
        return [], words, []
    start = words.index(lemma)
    end = start + 1 + (words[start + 1 : start + 2] == [citing.reflexive])
    return words[:start], words[start:end], words[end:]


def _clause(citing: Citing, slot: str) -> str | None:
    """A clause, after its preposition and the pronoun that bears the case: "o tym, że…"."""
    *marks, kind = slot.split(":")[1:]
    found = citing.slots.get(f"sentp:{kind}") or citing.slots.get("sentp")
    if not found:
        return None
    # The last mark is a case if the profile has a pronoun for it.
    if marks and (pronoun := citing.slots.get(f"correlate {marks[-1]}")):
        marks[-1] = pronoun[0]
    return " ".join([*map(_spaced, marks), found[0].replace("*", _spaced(kind))]).strip()


def with_words(entries: list[Entry], knowledge: "Knowledge") -> list[Entry]:
    """The entries, each with the words in which its patterns are written."""
    is_wanted = knowledge.verb_list["verb"].is_in([entry.lemma for entry in entries])
    listed = dict(knowledge.verb_list.filter(is_wanted).select("verb", "third").iter_rows())
    return [
        replace(entry, citing=_of_verb(entry.lemma, listed.get(entry.lemma), knowledge))
        for entry in entries
    ]


def _of_verb(lemma: str, listed: str | None, knowledge: "Knowledge") -> Citing:
    """The language's words, with the verb's finite forms and any words that it has of its own."""
    citing, endings = knowledge.citing, knowledge.third_person
    third = _inflected(lemma, endings) or listed or ""
    return replace(
        citing,
        slots={**citing.slots, **knowledge.verb_slots.get(lemma, {})},
        third=third,
        third_reflexive=endings.get(f"^{lemma} {citing.reflexive}", third),
    )


def _inflected(lemma: str, endings: Mapping[str, str]) -> str | None:
    """The lemma with its longest listed ending replaced. `^` is the start of the word.

    >>> english = {"": "s", "y": "ies", "ay": "ays", "^be": "is"}
    >>> [_inflected(verb, english) for verb in ("be", "describe", "try", "say")]
    ['is', 'describes', 'tries', 'says']
    """
    word = f"^{lemma}"
    cuts = (cut for cut in range(len(word) + 1) if word[cut:] in endings)
    return next((word[1:cut] + endings[word[cut:]] for cut in cuts), None)
