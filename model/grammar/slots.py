"""Slots, schemata and their notation.

A schema is its slots, sorted and joined by spaces. Both our notation and the one in
Przepiórkowski's slides are read:

>>> schema_key(parse_slots("np:nom np:acc"))
'np:acc np:nom'
>>> parse_slots("np(nom), nad+np(inst), ZE")
('np:nom', 'prepnp:nad:inst', 'sentp:że')

Slots may also be joined by `+`, as `annotate` writes them, or by `|`, as their heads are:

>>> parse_slots("np:acc+np:nom"), parse_slots("sie+np(nom) | ze+np(inst)")
(('np:acc', 'np:nom'), ('sie', 'np:nom', 'prepnp:ze:inst'))

A slot that is written twice is numbered in the order written:

>>> parse_slots("np:acc np:nom np:acc")
('np:acc', 'np:nom', 'np:acc#2')
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from valgraph.model.errors import InputError

MAX_SLOTS = 12  # the most slots in one schema
MAX_WORD_LENGTH = 100  # the most characters in a lemma, or in a word of a slot's name
MAX_SCHEMA_LENGTH = 4_000  # the most characters in a written schema or pattern
NO_SLOTS = "_"  # the key of the schema that has no slots
REFLEXIVE_SLOTS = ("sie", "refl")
SUBJECT_SLOTS = ("np:nom", "np:subj")
OBJECT_SLOTS = frozenset({"np:acc", "np:obj"})
TYPED_PREFIXES = ("np:", "prepnp:")  # a *typed* slot is one that a noun fills, with a category

# Universal Dependencies' cases in lower case (its `ins` is our `inst`), then grammatical roles.
_CASES = (
    "abe|abl|abs|acc|add|ade|all|ben|cau|cmp|cns|com|dat|del|dis|ela|equ|erg|ess|gen|ill|ine|inst"
    "|lat|loc|nom|par|per|sbe|sbl|spl|sub|sup|tem|ter|tra|voc"
)
CASES = frozenset(_CASES.split("|"))
_ROLES = "subj|obj|iobj|obl|pred"
_WORD = rf"[^\s:#|,()+]{{1,{MAX_WORD_LENGTH}}}"
_SLOT = re.compile(
    rf"np:({_CASES}|{_ROLES})"
    rf"|prep(np|adjp):{_WORD}(:({_CASES}))?"
    rf"|sentp(:{_WORD}){{1,3}}"
    rf"|adjp(:({_CASES}))?"
    rf"|prt:{_WORD}"
    r"|xp:(locat|abl|adl|perl|dur)"
    r"|infp|gerp|or|advp|sie|refl"
)
_FIXED_WORD = re.compile("=[^ ]*")
_PREPOSITIONAL = re.compile(rf"(?<![^\s,|+])({_WORD})\+np\((\w+)\)")
_REFLEXIVE_WORDS = (*REFLEXIVE_SLOTS, "się", "sich")
_REFLEXIVE_IF_LAST = ("se", "sa")  # markers only at the end: in Swedish `se ut`, `se` is the verb
# French puts its marker before an infinitive, where Scandinavian `se` has a particle: `se over`.
_REFLEXIVE_FIRST = re.compile(
    r"^(s['’] ?(?=\w)|se (?!(efter|etter|ner|under|\w*over)\b)(?=[^\Wåäæöø]+(er|[iï]r|re)\b))"
)
_STROKED = str.maketrans("łđøı", "ldoi")  # Unicode does not split these into letter and accent
_SYNONYMS = {
    "się": "sie",
    "inf": "infp",
    "adv": "advp",
    "ze": "sentp:że",
    "że": "sentp:że",
    "zeby": "sentp:żeby",
    "żeby": "sentp:żeby",
    "pz": "sentp:wh",
    "sentp:pz": "sentp:wh",
}


class Citing(Struct, frozen=True, omit_defaults=True):
    """The words that a language needs to put schemata and idioms into plain words.

    Attributes:
        reflexive, negation: Its reflexive marker and its word of negation, such as *się* and *nie*.
        verb_last: Whether the verb ends a cited phrase.
        slots: The words that stand for each open slot, such as *kogoś* and *coś*. They are the
            profile's `open_slots`.
        alphabet: Its letters in order, parted by spaces.
        third, third_reflexive: Only in an entry: the verb's third person, without the reflexive
            marker and with it.
        places: Only in an entry: the adverbial slot, such as `xp:adl`, that each of the verb's
            phrases and adverbs may be a form of.
    """

    reflexive: str = ""
    negation: str = ""
    verb_last: bool = False
    slots: dict[str, tuple[str, ...]] = {}
    alphabet: str = ""
    third: str = ""
    third_reflexive: str = ""
    places: dict[str, str] = {}


def parse_slots(text: str) -> tuple[str, ...]:
    """Read a schema in either notation, and return its slots in the order written."""
    if len(text) > MAX_SCHEMA_LENGTH:
        raise InputError(f"the schema is longer than {MAX_SCHEMA_LENGTH:,} characters")
    text = " ".join(unicodedata.normalize("NFC", text).lower().split())
    if text == NO_SLOTS:
        return ()
    text = re.sub(r"\s*([+(:])\s*|\s+(?=\))", r"\1", text)
    text = _PREPOSITIONAL.sub(_prepositional, text)
    written = re.findall(r"(?:[^\s,|+(]|\([^)]*\)?)+", text)
    if not written:
        raise InputError(f"the schema is empty; write {NO_SLOTS} for a verb without slots")
    if len(written) > MAX_SLOTS:
        raise InputError(f"a schema may have {MAX_SLOTS} slots, and this one has {len(written)}")
    parsed = [_parse_slot(slot) for slot in written]
    places = sorted(range(len(parsed)), key=lambda place: parsed[place][1])
    slots = dict(zip(places, numbered(parsed[place][0] for place in places), strict=True))
    return tuple(slots[place] for place in range(len(parsed)))


def numbered(names: Iterable[str]) -> Iterator[str]:
    """Yield these slot names with each repeat numbered: `np:acc`, `np:acc#2` and so on."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}#{seen[name]}"


def _prepositional(found: re.Match[str]) -> str:
    """Rewrite `nad+np(inst)` as `prepnp:nad:inst`, unless what precedes the `+` is a slot."""
    word, case = found.groups()
    # Of the slides' own short names only `ze` is a preposition too.
    is_slot = _SLOT.fullmatch(word) or (word in _SYNONYMS and word != "ze")
    return found[0] if is_slot else f"prepnp:{word}:{case}"


def _parse_slot(written: str) -> tuple[str, int]:
    """Return a slot's standard name, and the number written after its `#`, or else 1."""
    name, _, repeat = written.partition("#")
    name = re.sub(r"\((.*)\)$", lambda inner: ":" + re.sub(r",\s*", ":", inner[1]), name)
    name = re.sub(r"^(np|adjp|prep\w+:[^:]+):ins$", r"\1:inst", _SYNONYMS.get(name, name))
    if not (_SLOT.fullmatch(name) and name.isprintable() and re.fullmatch("[0-9]{0,2}", repeat)):
        raise InputError(
            f"{written[:60]!r} is not a slot; slots look like np:acc, prepnp:na:loc, sentp:że, infp"
        )
    return name, int(repeat or 1)


def parse_headword(text: str) -> tuple[str, bool]:
    """A verb's lemma, and whether it was written with a reflexive marker.

    >>> parse_headword("Bać się"), parse_headword("sich freuen"), parse_headword("kupić")
    (('bać', True), ('freuen', True), ('kupić', False))
    >>> parse_headword("bát se"), parse_headword("se ut")
    (('bát', True), ('se ut', False))
    >>> parse_headword("se laver"), parse_headword("s'asseoir"), parse_headword("se over")
    (('laver', True), ('asseoir', True), ('se over', False))
    """
    words = unicodedata.normalize("NFC", text).lower().split()
    rest = [word for word in words if word not in _REFLEXIVE_WORDS] or words
    if len(rest) > 1 and rest[-1] in _REFLEXIVE_IF_LAST:
        rest = rest[:-1]
    lemma = _REFLEXIVE_FIRST.sub("", " ".join(rest))
    return lemma, lemma != " ".join(words)


def reflexive_slot(lang: str) -> str:
    """Return the slot of the reflexive marker in a language: `sie` in Polish, or else `refl`."""
    return "sie" if lang.partition("-")[0] == "pl" else "refl"


def without_accents(text: str) -> str:
    """The text in lower case and without diacritics, for loose matching.

    >>> without_accents("Zmęczyłaś")
    'zmeczylas'
    """
    letters = unicodedata.normalize("NFD", text.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_slot_word(word: str) -> bool:
    """Whether a preposition, a complementiser or a particle can stand in a slot's name."""
    return re.fullmatch(_WORD, word) is not None and word.isprintable()


def schema_key(slots: Iterable[str]) -> str:
    """Return a schema's key: its slots, sorted and joined by spaces, or `_` if it has none."""
    return " ".join(sorted(slots)) or NO_SLOTS


@lru_cache(2**15)
def slots_of(key: str) -> tuple[str, ...]:
    """The slots of a schema, given its key, without any fixed word."""
    if "=" in key:
        key = _FIXED_WORD.sub("", key)
    return () if key == NO_SLOTS else tuple(key.split(" "))


def fixed_words(key: str) -> dict[str, str]:
    """The slots that an idiom fixes, each with its word.

    >>> fixed_words("np:acc=udział np:nom prepnp:w:loc")
    {'np:acc': 'udział'}
    """
    parts = (slot.partition("=") for slot in key.split(" "))
    return {slot: word for slot, _, word in parts if word}


def parse_fixed(text: str) -> tuple[str, ...]:
    """Read a schema whose noun slots may have fixed words, and return its slots as written.

    >>> parse_fixed("np(nom), pod+np(acc) = Uwaga")
    ('np:nom', 'prepnp:pod:acc=uwaga')
    """
    if "=" not in text or len(text) > MAX_SCHEMA_LENGTH:
        return parse_slots(text)
    *pieces, rest = re.split(r"=\s*([^\s,]*)", unicodedata.normalize("NFC", text).lower())
    slots: list[str] = []
    for written, word in zip(pieces[::2], pieces[1::2], strict=True):
        slots += parse_slots(written)
        if not (typed(slots[-1:]) and 0 < len(word) <= MAX_WORD_LENGTH and word.isprintable()):
            raise InputError(f"{text[:60]!r} must fix a noun's lemma, as in np:acc=udział")
        slots[-1] += f"={word}"
    return (*slots, *(parse_slots(rest) if rest.strip(" ,") else ()))


def is_marker(slot: str) -> bool:
    """Tell whether a slot is the reflexive marker or a particle."""
    return slot in REFLEXIVE_SLOTS or slot.startswith("prt:")


def idiom_key(text: str, reflexive: bool, lang: str) -> str:
    """Return the key of an idiom, given its fixed slots and markers as a user wrote them.

    If `reflexive` is true, the key gets the reflexive marker even if the text lacks it.

    >>> idiom_key("prepnp:w:acc=oko", True, "pl")
    'prepnp:w:acc=oko sie'
    """
    slots = parse_fixed(text)
    if all(map(is_marker, slots)) or not all("=" in slot or is_marker(slot) for slot in slots):
        raise InputError(
            f"{text[:60]!r} is not an idiom's fixed slots; write them like prepnp:pod:acc=uwaga"
        )
    plain = {slot for slot in slots if slot not in REFLEXIVE_SLOTS}
    is_marked = reflexive or not set(slots).isdisjoint(REFLEXIVE_SLOTS)
    return schema_key([*plain, *[reflexive_slot(lang)] * is_marked])


def typed(slots: Iterable[str]) -> tuple[str, ...]:
    """The slots that a noun heads, and that therefore have a category.

    >>> typed(["infp", "np:nom", "prepnp:o:loc", "sie"])
    ('np:nom', 'prepnp:o:loc')
    """
    return tuple(slot for slot in slots if slot.startswith(TYPED_PREFIXES))
