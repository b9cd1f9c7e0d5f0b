"""A language's rules as data: word classes, verb lists, prepositions and the like.

The code under `loader/rules` names no word of any language. It takes them from a *profile*, which
is made of up to three TOML files: the general one, the language's own, and the user's. Each says
only what differs from those before it.

>>> own = 'agent_prepositions = ["...", "de"]'
>>> load_profile("es").agent_prepositions, load_profile("es", own).agent_prepositions
(('por',), ('por', 'de'))
"""

import hashlib
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
import polars as pl
from msgspec import Struct

from valgraph.loader.shipped import DATA, for_language
from valgraph.model.errors import InputError
from valgraph.model.grammar.aspect import AspectRules
from valgraph.model.grammar.categories import parse_category
from valgraph.model.grammar.slots import CASES, Citing, parse_slots
from valgraph.model.loading.languages import usual_code

# Raise it whenever the code under loader/rules gives other observations for the same trees.
RULES_VERSION = 5
# In a list, this item stands for the list that it would otherwise replace.
INHERITED = "..."
# In a pattern this stands for any value, and as a key of a table for every unlisted word.
ANY = "*"
# These keys never change what is read from a corpus, so the hash of the rules leaves them out.
_NOT_FOR_READING = (
    "adverbials",
    "alphabet",
    "any_adjective",
    "aspects",
    "before_vowel",
    "needs",
    "open_slots",
    "similar_languages",
    "third_person",
    "typical_lemmas",
    "verb_slots",
)
# Sources of rules version 2 store one hash for the shipped rules and the user's together. These are
# the versions that the shipped profiles gave when the user had no rules.
_PLAIN_VERSIONS_2 = (
    "2-b6032b17",
    "2-ddee6b09",
    "2-c97465e2",
    "2-9dff2daa",
    "2-0fe8c867",
    "2-383c8605",
    "2-35f80b47",
)


class Condition(NamedTuple):
    """One test of a pattern, such as `rel!=aux,cop`.

    A word passes if its `attribute` has one of the `values` or, if `negated`, none of them.
    """

    attribute: str
    values: tuple[str, ...]
    negated: bool


class VerbLists(Struct, frozen=True, forbid_unknown_fields=True):
    """The lists of verbs that some rule treats specially. docs/languages.md explains each.

    Some lists tell a reflexive use from a plain one, and write the first as `bać się`.
    """

    genitive: tuple[str, ...] = ()
    partitive: tuple[str, ...] = ()
    instrumental: tuple[str, ...] = ()
    addressee: tuple[str, ...] = ()
    subjectless: tuple[str, ...] = ()
    optional_subject: tuple[str, ...] = ()
    neuter_subjectless: tuple[str, ...] = ()
    clausal_subject: tuple[str, ...] = ()
    dummy_subject: tuple[str, ...] = ()
    always_reflexive: tuple[str, ...] = ()
    never_reflexive: tuple[str, ...] = ()
    subject_control: tuple[str, ...] = ()
    manner: tuple[str, ...] = ()
    speech: tuple[str, ...] = ()
    own_case: tuple[str, ...] = ()
    presentative: tuple[str, ...] = ()
    lasting: tuple[str, ...] = ()
    about_time: tuple[str, ...] = ()


class Profile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Everything that extraction knows of a language; docs/languages.md explains each key.

    Two fields are not keys of the TOML file. `language` is the language's code without any variant.
    `own_digest` is a hash of the user's own rules. It is empty if there are none, or if they change
    only keys that have no effect on reading.
    """

    language: str = ""
    own_digest: str = ""
    typical_lemmas: tuple[str, ...] = ()
    similar_languages: tuple[str, ...] = ()
    needs: dict[str, str] = {}
    homonym_mark: str = ""
    alphabet: str = ""
    case_languages: tuple[str, ...]
    marks_case: bool
    reflexive_slot: Literal["sie", "refl"]
    reflexive_word: str
    negation_word: str
    verb_last: bool
    verb_lemma: str
    verb_of_participle: str = ""
    joins_particle: bool
    unmarked_clause: str
    agent_prepositions: tuple[str, ...]
    complex_prepositions: tuple[str, ...]
    existential_verb: str
    parser: str
    words: dict[str, tuple[str, ...]]
    verbs: VerbLists = VerbLists()
    subjectless_with: dict[str, tuple[str, ...]] = {}
    times: dict[Literal["dates", "durations"], tuple[str, ...]] = {}
    verbal_nouns: dict[str, tuple[str, ...]] = {}
    prepositions: dict[str, tuple[str, ...]] = {}
    variants: dict[str, str] = {}
    fused: dict[str, tuple[str, str]] = {}
    spellings: dict[str, str] = {}
    aspects: AspectRules = AspectRules()
    mistaken_cases: dict[str, tuple[str, ...]] = {}
    complementisers: dict[str, str] = {}
    pronouns: dict[str, tuple[str, ...]] = {}
    adverbials: dict[Literal["dur", "locat", "adl", "abl", "perl"], tuple[str, ...]] = {}
    alternations: dict[Literal["recipients", "means"], tuple[str, ...]] = {}
    open_slots: dict[str, tuple[str, ...]] = {}
    verb_slots: dict[str, dict[str, tuple[str, ...]]] = {}
    before_vowel: dict[str, str] = {}
    any_adjective: dict[str, str] = {}
    third_person: dict[str, str] = {}

    @property
    def version(self) -> str:
        """The label that a source stores to say which rules it was read with.

        It joins RULES_VERSION, a hash of the whole profile and, after a `+`, `own_digest`.
        """
        return f"{RULES_VERSION}-{_digest(self)}+{self.own_digest}"

    def made(self, versions: str) -> bool:
        """Decide whether a source was read with the same rules of the user's as this profile has.

        `versions` holds the source's `version` labels, joined by spaces. The shipped rules are not
        compared, since they may have changed. A label of version 2 shows only whether the user had
        any rules, so only that is compared.
        """
        return all(
            version.endswith(f"+{self.own_digest}")
            if "+" in version
            else (version in _PLAIN_VERSIONS_2) == (not self.own_digest)
            for version in versions.split()
        )

    def typical(self, lemmas: Counter[str]) -> Counter[str]:
        """Return the counts of the lemmas that match a word or an ending in `typical_lemmas`."""
        endings = tuple(each[1:] for each in self.typical_lemmas if each.startswith("-"))
        whole = set(self.typical_lemmas)
        return Counter(
            {lemma: n for lemma, n in lemmas.items() if lemma in whole or lemma.endswith(endings)}
        )

    @property
    def citing(self) -> Citing:
        """The words and the alphabet that are needed to word and to sort entries."""
        return Citing(
            self.reflexive_word, self.negation_word, self.verb_last, self.open_slots, self.alphabet
        )

    @property
    def pronoun_categories(self) -> dict[str, str]:
        """The category of each listed pronoun."""
        return {
            lemma: parse_category(category)
            for category, lemmas in self.pronouns.items()
            for lemma in lemmas
        }


def _digest(rules: object) -> str:
    """Return a short hash of a profile or a TOML table, without the keys in _NOT_FOR_READING."""
    fields = msgspec.to_builtins(rules)
    read = {key: value for key, value in fields.items() if key not in _NOT_FOR_READING}
    return hashlib.sha256(msgspec.json.encode(read, order="sorted")).hexdigest()[:8]


@cache
def parse_pattern(pattern: str) -> list[Condition]:
    """Parse a pattern into the conditions that a word must all meet. Letter case is ignored.

    >>> parse_pattern("upos=VERB rel!=aux,cop")[1]
    Condition(attribute='rel', values=('aux', 'cop'), negated=True)
    """
    tests = [re.fullmatch(r"([\w\[\]]+)(!?)=(.+)", test) for test in pattern.lower().split()]
    if not tests or not all(tests):
        raise InputError(f"{pattern!r} is not a pattern such as 'upos=VERB rel!=aux,cop'")
    return [Condition(test[1], tuple(test[3].split(",")), bool(test[2])) for test in tests if test]


def has_profile(lang: str) -> bool:
    """Decide whether a profile ships for this language, besides the general one."""
    return for_language("profiles", lang, ".toml") is not None


@cache
def shipped_profiles() -> list[Profile]:
    """Return the profile of every language for which one ships."""
    names = sorted(path.stem for path in (DATA / "profiles").glob("*.toml"))
    return [load_profile(name) for name in names if name != "general"]


@lru_cache(maxsize=16)
def load_profile(lang: str, own_rules: str | None = None, file: str = "the rules") -> Profile:
    """Return the checked profile of a language, with the user's own rules laid over it.

    `own_rules` is the text of the user's TOML file. If it is faulty, InputError is raised, and
    `file` is the name that the error gives it.
    """
    rules = tomllib.loads((DATA / "profiles" / "general.toml").read_text("utf-8"))
    word_classes = set(rules["words"])
    if shipped := for_language("profiles", lang, ".toml"):
        rules = _overlay(rules, tomllib.loads(shipped.read_text("utf-8")))
    try:
        own = tomllib.loads(unicodedata.normalize("NFC", own_rules or ""))
        with_own = _overlay(rules, own)
        profile = _completed(
            with_own, lang, "" if _digest(with_own) == _digest(rules) else _digest(own)
        )
        _check(profile, word_classes)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, InputError) as error:
        raise InputError(str(error), file) from None
    return profile


def _completed(rules: Mapping[str, Any], lang: str, own_digest: str) -> Profile:
    """Convert merged rules to a Profile, and fill in what follows from them.

    `marks_case` defaults to whether the language is among `case_languages`. A language that marks
    case needs the feature `Case` on its nouns. A need whose pattern is empty is dropped.
    """
    marks_case = lang.partition("-")[0] in rules["case_languages"]
    language = usual_code(lang).partition("-")[0]
    profile = msgspec.convert(
        {"marks_case": marks_case, **rules, "language": language, "own_digest": own_digest}, Profile
    )
    needs = ({"Case": "upos=NOUN"} if profile.marks_case else {}) | profile.needs
    return msgspec.structs.replace(profile, needs={name: of for name, of in needs.items() if of})


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    """Return the rules `base` with the rules `top` laid over them.

    Tables are merged, and any other value replaces the one in `base`. A list that holds `"..."` is
    added to the end of the list in `base` instead.
    """
    merged = dict(base)
    for key, value in top.items():
        # A value of the wrong type is left as it is, for validation to name it.
        if isinstance(value, dict) and isinstance(table := base.get(key, {}), dict):
            value = _overlay(table, value)
        elif isinstance(value, list) and isinstance(below := base.get(key, []), list):
            own = [item for item in value if item != INHERITED]
            value = [*below, *own] if INHERITED in value else own
        merged[key] = value
    return merged


def _check(profile: Profile, word_classes: set[str]) -> None:
    """Raise InputError if a value of the profile has the right type but cannot be used."""
    if unknown := sorted(set(profile.words) - word_classes):
        raise InputError(f"words.{unknown[0]} is not one of {', '.join(sorted(word_classes))}")
    for patterns in profile.words.values():
        for pattern in patterns:
            parse_pattern(pattern)
    for name, pattern in profile.needs.items():
        parse_pattern(f"{pattern} {name}=*")
    try:
        pl.Series([""]).str.contains(f"(?:{profile.homonym_mark})$")
    except pl.exceptions.PolarsError:
        raise InputError("homonym_mark must be a regular expression") from None
    for cases in (*profile.prepositions.values(), *profile.mistaken_cases.values()):
        if not cases or not CASES.issuperset(cases):
            raise InputError(f"{list(cases)} is not a list of cases such as ['gen', 'inst']")
    if any(not 2 <= len(name.split()) <= 3 for name in profile.complex_prepositions):
        raise InputError("a complex preposition has two or three words")
    for table in (profile.open_slots, *profile.verb_slots.values()):
        if wrong := [name for name, words in table.items() if len(words) not in (1, 2)]:
            raise InputError(f"{wrong[0]!r} needs one wording, or a person's and a thing's")
    for category in profile.pronouns:
        parse_category(category)
    times = (slot for slots in profile.times.values() for slot in slots)
    fused = (slot for slot, _ in profile.fused.values())
    if any(form != form.lower() for form in profile.fused):
        raise InputError("a fused word must be written in lower case")
    for slot in (profile.unmarked_clause, *profile.subjectless_with, *times, *fused):
        if parse_slots(slot) != (slot,):
            raise InputError(f"{slot!r} must be one slot, written like sentp:that")
    try:
        groups = pl.Series([""]).str.extract_groups(profile.verb_lemma).struct.fields
    except pl.exceptions.PolarsError:
        groups = []
    if not groups:
        raise InputError("verb_lemma must be a regular expression with the lemma in a group")
