"""A language's rules, as data: the general profile, then the language's, then the user's."""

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
INHERITED = "..."
ANY = "*"
# Keys that never change an observation of a corpus.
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
# Version 2 named the shipped rules and the user's by one hash. These are the shipped ones alone.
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
    """One test of a pattern, such as `rel!=aux,cop`."""

    attribute: str
    values: tuple[str, ...]
    negated: bool


class VerbLists(Struct, frozen=True, forbid_unknown_fields=True):
    """Verbs that a rule treats specially. A reflexive use is listed as `bać się`."""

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

    `language` and `own_digest` are no keys. The digest names the user's own rules, if any.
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
        """Names these rules, so that a source can say which ones made it."""
        return f"{RULES_VERSION}-{_digest(self)}+{self.own_digest}"

    def made(self, versions: str) -> bool:
        """Whether a source of these versions was read with the same user's rules as these.

        What valgraph ships may have changed since. Of version 2 it is known only whether the user
        had any rules.
        """
        return all(
            version.endswith(f"+{self.own_digest}")
            if "+" in version
            else (version in _PLAIN_VERSIONS_2) == (not self.own_digest)
            for version in versions.split()
        )

    def typical(self, lemmas: Counter[str]) -> Counter[str]:
        """Those of the lemmas that are typical of the language."""
        endings = tuple(each[1:] for each in self.typical_lemmas if each.startswith("-"))
        whole = set(self.typical_lemmas)
        return Counter(
            {lemma: n for lemma, n in lemmas.items() if lemma in whole or lemma.endswith(endings)}
        )

    @property
    def citing(self) -> Citing:
        """What is needed to put entries into the language's words, and into its order."""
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
    fields = msgspec.to_builtins(rules)
    read = {key: value for key, value in fields.items() if key not in _NOT_FOR_READING}
    return hashlib.sha256(msgspec.json.encode(read, order="sorted")).hexdigest()[:8]


@cache
def parse_pattern(pattern: str) -> list[Condition]:
    """The conditions that a word must meet together. Letter case does not count.

    >>> parse_pattern("upos=VERB rel!=aux,cop")[1]
    Condition(attribute='rel', values=('aux', 'cop'), negated=True)
    """
    tests = [re.fullmatch(r"([\w\[\]]+)(!?)=(.+)", test) for test in pattern.lower().split()]
    if not tests or not all(tests):
        raise InputError(f"{pattern!r} is not a pattern such as 'upos=VERB rel!=aux,cop'")
    return [Condition(test[1], tuple(test[3].split(",")), bool(test[2])) for test in tests if test]


def has_profile(lang: str) -> bool:
    """Whether rules ship for this language, beyond the general ones."""
    return for_language("profiles", lang, ".toml") is not None


@cache
def shipped_profiles() -> list[Profile]:
    """The profiles of the languages that have their own."""
    names = sorted(path.stem for path in (DATA / "profiles").glob("*.toml"))
    return [load_profile(name) for name in names if name != "general"]


@lru_cache(maxsize=16)
def load_profile(lang: str, own_rules: str | None = None, file: str = "the rules") -> Profile:
    """The profile of a language, with the TOML text of the user's own rules on top."""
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
    """The rules as a profile, with what follows from them and from the language."""
    marks_case = lang.partition("-")[0] in rules["case_languages"]
    language = usual_code(lang).partition("-")[0]
    profile = msgspec.convert(
        {"marks_case": marks_case, **rules, "language": language, "own_digest": own_digest}, Profile
    )
    needs = ({"Case": "upos=NOUN"} if profile.marks_case else {}) | profile.needs
    return msgspec.structs.replace(profile, needs={name: of for name, of in needs.items() if of})


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged; a list replaces the one below it, which `...` in it brings back."""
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
