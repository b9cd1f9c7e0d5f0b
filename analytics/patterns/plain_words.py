"""Put a pattern into plain words, as a dictionary prints it.

Few readers know the slot notation. The words that replace it come from the language's profile, and
a slot's categories choose between "somebody" and "something":

>>> from valgraph.model.grammar.valence import parse_positions
>>> polish = Citing(slots={"acc": ("kogoś", "coś"), "dat": ("komuś", "czemuś")})
>>> plans = {"np:acc": {"act": 9, "person": 1}, "np:dat": {"person": 4}}
>>> pattern(polish, "proponować", parse_positions("np:nom np:acc (np:dat)"), plans)
'proponować coś (komuś)'
>>> on_help = parse_positions("np:nom prepnp:na:acc")
>>> pattern(polish, "liczyć", on_help, {"prepnp:na:acc": {"act": 5, "group": 4}})
'liczyć na kogoś/coś'

A slot for which the language has no words is left in the notation:

>>> pattern(Citing(), "liczyć", on_help)
'liczyć + prepnp:na:acc'
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec.structs import replace

from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.categories import BEINGS, UNKNOWN
from valgraph.model.grammar.slots import (
    OBJECT_SLOTS,
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    Citing,
    fixed_words,
    is_marker,
    schema_key,
    slots_of,
)
from valgraph.model.grammar.valence import Position
from valgraph.model.search.inventory import Parts

if TYPE_CHECKING:  # it brings polars, which showing an entry does not need
    from valgraph.model.tables.fit import Knowledge

Categories = Mapping[str, float]  # how many uses of a slot have each

# The share of beings that a slot needs to be cited as "somebody", and of things for "something".
# Categories are often guessed, so a smaller share may be mere error.
_LEAST_SHARE = 0.25
_LEAST_LIFELESS_RECIPIENTS = 0.45  # the share of things that a recipient needs for "something"
# The share of beings that an accusative needs, since a parser takes many a subject for one.
_LEAST_LIVING_OBJECTS = 0.35
# The share of a slot's uses that need a category, before the rest are taken to be like them.
_LEAST_KNOWN = 0.25
_LEAST_THINGS = 3  # the uses with a thing as subject that are needed to cite it: *coś boli kogoś*
_RECIPIENTS = ("np:dat", "np:iobj")
_CLAUSES = ("sentp", "or")
# Complements are cited in this order, by the start of their slots.
_ORDER = (
    *("np:iobj", "np:dat", "np:obj", "np:acc", "prt:", "np:gen", "np:", "advp", "adjp", "xp:abl"),
    *("prepnp:od:", "prepnp:z:gen", "prepadjp:z:", "prepnp:from"),  # from, before to
    *("prep", "xp:", "gerp", "infp", "sentp", "or"),
)


def pattern(
    citing: Citing,
    lemma: str,
    positions: Sequence[Position],
    categories: Mapping[str, Categories] = MappingProxyType({}),
    idiom: str | None = None,
    of_noun: Collection[str] = (),
) -> str:
    """Word the verb with its markers and positions, of which the optional ones are in brackets.

    A subject is named only if it is a thing: *coś boli kogoś*.

    Args:
        citing: The entry's words for slots and markers.
        lemma: The verb.
        positions: The pattern's positions.
        categories: Each slot's categories, which choose between "somebody" and "something".
        idiom: If some slots have fixed words, the label that spells them, such as *brać udział*.
        of_noun: The slots that belong to the idiom's noun, and so follow it.
    """
    key = schema_key(each.slots[0] for each in positions)
    slots, fixed = slots_of(key), fixed_words(key)
    by_slot = {each.slots[0].partition("=")[0]: each for each in positions}
    required = [slot for slot in slots if not by_slot[slot].optional]
    subject, verb = _subject_and_verb(citing, lemma, required, fixed, categories)
    if idiom is None:
        head = [lemma, *(marker(citing, slot) for slot in _clitics(slots))]
        before, after = list[str](), _unseen_words(citing, positions)
    else:
        before, head, after = _around_verb(citing, lemma, idiom)
    head = [verb if word == lemma else word for word in head]
    is_negated = bool(citing.negation) and citing.negation in before

    def phrase(slot: str, beside: Collection[str]) -> str:
        if slot == "np:obj" and "np:iobj" in slots:  # the person is the other object
            return in_words(citing, slot, {"artifact": 1})
        words = in_words(citing, slot, categories.get(slot, {}), is_negated)
        # An adjective is cited in the profile's default form in two cases: as an accusative with no
        # object, which is a misread instrumental, and where it shares its position with an
        # instrumental noun.
        is_instrumental = "np:acc" not in slots if slot == "adjp:acc" else "np:inst" in beside
        if slot.startswith("adjp") and is_instrumental:
            return citing.slots.get("adjp", (words,))[0]
        if subject and slot.startswith("adjp:nom"):  # it agrees with the subject
            return citing.slots.get("adjp:nom", (words,))[-1]
        return words

    def written(slot: str) -> str:
        choice, optional = by_slot[slot]
        if is_marker(slot):
            words = marker(citing, slot)
        else:
            first, *others = dict.fromkeys(phrase(each, choice) for each in in_order(choice))
            words = " / ".join([first, *(each.lstrip(",: ") for each in others)])
        return f"({words.lstrip(',: ')})" if optional else words

    has_choice = any(each.slots[0] in OBJECT_SLOTS and each.slots[1:] for each in positions)

    def place(slot: str) -> float:
        # "dać komuś coś", but "proponować coś (komuś)"
        is_late = slot == "np:dat" and by_slot[slot].optional and not has_choice
        return _place("np:") + 0.5 if is_late else _place(slot)

    told = {*SUBJECT_SLOTS, *fixed, *(filter(is_marker, slots) if idiom else _clitics(slots))}
    rest = sorted((slot for slot in slots if slot not in told), key=place)
    has_clause = (s for s in rest if any(each.startswith(_CLAUSES) for each in by_slot[s].slots))
    clauses = [slot for slot in has_clause if slot not in OBJECT_SLOTS or fixed]
    # An object stands between the verb and the other words of an idiom: "brać coś pod uwagę".
    limit = min((_place(slot) for slot in fixed if slot not in SUBJECT_SLOTS), default=0)
    early = [slot for slot in rest if place(slot) < min(limit, _place("np:"))]
    early = [slot for slot in early if slot not in (*clauses, *of_noun)]
    late = sorted(set(rest) - {*early, *clauses}, key=lambda s: (s not in of_noun, place(s), s))
    if lemma not in head and verb not in head:  # a fixed subject's own genitive precedes the verb
        owners = [slot for slot in late if slot in of_noun and len(fixed) == 1 and slot == "np:gen"]
        start = max(n for n, word in enumerate(head) if word != citing.reflexive)
        start -= head[start - 1] == citing.negation
        head[start:start] = map(written, owners)
        late = [slot for slot in late if slot not in owners]
    if citing.verb_last:
        words = [*map(written, (*early, *late)), *before, *head, *after]
    else:
        words = [*before, *head, *map(written, early), *after, *map(written, late)]
    text = " ".join(filter(None, [subject, *words, *map(written, clauses)]))
    return text.replace(" ,", ",").replace(" :", ":")


def in_words(citing: Citing, slot: str, categories: Categories, is_negated: bool = False) -> str:
    """Word one open slot, or leave it in the notation if the language has no words for it.

    `is_negated` asks for the form that the slot has after a negation, if the profile gives one.

    >>> polish = Citing(slots={"loc": ("kimś", "czymś")})
    >>> in_words(polish, "prepnp:w:loc", {"event": 3}), in_words(polish, "infp", {})
    ('w czymś', '+ infp')
    """
    parts = Parts.of(slot)
    if parts.kind == "sentp":
        return _clause(citing, parts.slot) or f"+ {parts.slot}"
    names = [f"negated {parts.slot}"] * is_negated + [parts.slot]
    names += [parts.case or "", parts.kind] if parts.is_typed else [parts.kind]
    if parts.kind == "prepadjp":
        names += [f"prepadjp:{parts.case}", f"adjp:{parts.case}", "adjp"]
    if not (found := next(filter(None, map(citing.slots.get, names)), None)):
        return f"+ {parts.slot}"
    preposition = _spaced(parts.word or "") if parts.kind.startswith("prep") else ""
    if not parts.is_typed:
        return f"{preposition} {found[0]}".strip()
    living, lifeless = somebody_or_something(slot, categories)
    words = [found[0]] * living + [found[-1]] * lifeless
    return f"{preposition} {'/'.join(dict.fromkeys(words))}".strip()


def somebody_or_something(slot: str, categories: Categories) -> tuple[bool, bool]:
    """Tell whether a slot with these categories is cited as "somebody", and as "something"."""
    beings = _share_of_beings(categories)
    if beings is None:
        beings = 1 if slot.startswith((*_RECIPIENTS, *SUBJECT_SLOTS)) else 0.5
    living = _LEAST_LIVING_OBJECTS if slot == "np:acc" else _LEAST_SHARE
    lifeless = _LEAST_LIFELESS_RECIPIENTS if slot.startswith(_RECIPIENTS) else _LEAST_SHARE
    return beings >= living, 1 - beings >= lifeless


def marker(citing: Citing, slot: str) -> str:
    """Return the word for a marker's slot: the reflexive word, or a particle."""
    if slot in REFLEXIVE_SLOTS:
        return citing.reflexive or f"+ {slot}"
    return _spaced(slot.partition("#")[0].removeprefix("prt:"))


def by_lemmas(citing: Citing, key: str) -> dict[str, str]:
    """Word each slot of an idiom's key without any sentence, from its lemma and the profile.

    The slots are returned in the order in which they are cited.

    >>> polish = Citing(slots={"siebie dat": ("sobie",)})
    >>> by_lemmas(polish, "np:acc=romans np:dat=siebie")
    {'np:dat=siebie': 'sobie', 'np:acc=romans': 'romans'}
    """

    def place(slot: str) -> int:
        """Markers come first, then a dative, and a prepositional phrase last."""
        return "=" in slot and 3 - slot.startswith("np:") - slot.startswith(_RECIPIENTS)

    def words(slot: str) -> str:
        name, _, lemma = slot.partition("=")
        if not lemma:
            return marker(citing, slot).removeprefix("+ ")
        parts = Parts.of(name)
        (word, *_) = citing.slots.get(f"{lemma} {parts.case}", (lemma,))
        return _spaced(f"{parts.word or ''} {word}".strip())

    return {slot: words(slot) for slot in sorted(key.split(" "), key=place)}


def in_order(slots: Collection[str]) -> list[str]:
    """Sort slots as a pattern cites them, with any subject first."""
    return sorted(slots, key=lambda slot: (slot not in SUBJECT_SLOTS, _place(slot), slot))


@cache
def _place(slot: str) -> int:
    """Return a slot's rank in _ORDER."""
    return next(place for place, start in enumerate((*_ORDER, "")) if slot.startswith(start))


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _share_of_beings(categories: Categories) -> float | None:
    """Return the share of beings among the known categories, or None if few are known."""
    known = sum(count for name, count in categories.items() if name != UNKNOWN)
    if not known or known < _LEAST_KNOWN * sum(categories.values()):
        return None
    return sum(categories.get(name, 0) for name in BEINGS) / known


def _clitics(slots: Collection[str]) -> list[str]:
    """Return the markers that directly follow the verb.

    A particle is not among them if there is an object, which it follows: "give it up".
    """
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
    """Return the words for a pattern's subject and its verb.

    These are usually "" and the lemma. Where no person can be the subject, the verb is finite, as
    in *coś boli*.
    """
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


def _unseen_words(citing: Citing, positions: Sequence[Position]) -> list[str]:
    """Word by their lemmas the fixed words of a pattern that has no idiom's label."""
    fixed = {each.slots[0]: each for each in positions if "=" in each.slots[0]}
    found = []
    for first in by_lemmas(citing, " ".join(fixed)) if fixed else ():
        slots, optional = fixed[first]
        words = "/".join(by_lemmas(citing, slot)[slot] for slot in slots if "=" in slot)
        found.append(f"({words})" if optional else words)
    return found


def _around_verb(citing: Citing, lemma: str, idiom: str) -> tuple[list[str], list[str], list[str]]:
    """Split an idiom's label into the words before the verb, the verb itself, and the rest.

    The verb keeps its reflexive word. If it is inflected, the whole label is returned in its place.
    """
    words = idiom.split(" ")
    if lemma not in words:  # it is inflected, after a fixed subject
        return [], words, []
    start = words.index(lemma)
    end = start + 1 + (words[start + 1 : start + 2] == [citing.reflexive])
    return words[:start], words[start:end], words[end:]


def _clause(citing: Citing, slot: str) -> str | None:
    """Word a clause, after its preposition and the pronoun that bears the case: "o tym, że…"."""
    *marks, kind = slot.split(":")[1:]
    found = citing.slots.get(f"sentp:{kind}") or citing.slots.get("sentp")
    if not found:
        return None
    # The last mark is a case if the profile has a pronoun for it.
    if marks and (pronoun := citing.slots.get(f"correlate {marks[-1]}")):
        marks[-1] = pronoun[0]
    return " ".join([*map(_spaced, marks), found[0].replace("*", _spaced(kind))]).strip()


def with_words(entries: list[Entry], knowledge: "Knowledge") -> list[Entry]:
    """Give each entry its `citing`: the words in which its patterns are written."""
    is_wanted = knowledge.verb_list["verb"].is_in([entry.lemma for entry in entries])
    listed = dict(knowledge.verb_list.filter(is_wanted).select("verb", "third").iter_rows())
    places = knowledge.places

    def citing(entry: Entry) -> Citing:
        seen = (
            form for each in entry.schemata for form in (*each.slots, *each.fillers.get("advp", ()))
        )
        own = {form: places[form] for form in sorted(places.keys() & seen)}
        return replace(_of_verb(entry.lemma, listed.get(entry.lemma), knowledge), places=own)

    return [replace(entry, citing=citing(entry)) for entry in entries]


def _of_verb(lemma: str, listed: str | None, knowledge: "Knowledge") -> Citing:
    """Return the language's words, with the verb's finite forms and any words of its own.

    `listed` is the verb's third person in the list of verbs, if it is there.
    """
    citing, endings = knowledge.citing, knowledge.third_person
    third = _inflected(lemma, endings) or listed or ""
    return replace(
        citing,
        slots={**citing.slots, **knowledge.verb_slots.get(lemma, {})},
        third=third,
        third_reflexive=endings.get(f"^{lemma} {citing.reflexive}", third),
    )


def _inflected(lemma: str, endings: Mapping[str, str]) -> str | None:
    """Inflect a lemma by replacing the longest of its `endings`. `^` is the start of the word.

    >>> english = {"": "s", "y": "ies", "ay": "ays", "^be": "is"}
    >>> [_inflected(verb, english) for verb in ("be", "describe", "try", "say")]
    ['is', 'describes', 'tries', 'says']
    """
    word = f"^{lemma}"
    cuts = (cut for cut in range(len(word) + 1) if word[cut:] in endings)
    return next((word[1:cut] + endings[word[cut:]] for cut in cuts), None)
