"""Deciding whether input is in a profile's language, and has the features that its rules need.

The rules would read the wrong input without any error. Polish slots are named by case, for example,
so a corpus whose nouns have no Case would give a wrong dictionary:

>>> from valgraph.loader.profile import load_profile
>>> signs = Signs(verbs=Counter(być=9), needing=Counter(Case=50), lacking=Counter(Case=48))
>>> unsuitability(signs, load_profile("pl")).partition(" (")[0]
'the rules for pl need the feature Case, which 48 of 50 words'
"""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from valgraph.loader.profile import Profile, shipped_profiles

# A few words prove nothing: an abbreviation has no case, and a title may be foreign. So each reason
# to refuse input needs at least this much evidence.
_MIN_LACKING = 5  # words without a needed feature, unless no word has any feature
_MIN_TYPICAL_LEMMAS = 3  # distinct lemmas that are typical of another language
_MIN_FUNCTION_LEMMAS = 20  # distinct function words, where no other language is recognised
_MIN_FOREIGN_VERBS = 3  # verbs of a counts table that lack the language's shape
# The share of the verbs and function words that are a language's typical lemmas. In treebanks it is
# over 40% for the right language, and under 5% for another.
_PLAINLY_THERE = 0.3  # from this share up, the text may be taken for another language
_PLAINLY_ABSENT = 0.1  # above this share, it is accepted as the profile's language
_WORD = r"^\D{2,}$"  # a label such as `a` or `v17` is of no language


@dataclass
class Signs:
    """Counts that show which language some words are in, and how fully they are annotated.

    function_words, verbs  how often each lemma occurs
    needing                for each feature, how many words should have it
    lacking                for each feature, how many of those words do not have it
    with_features          how many words have any feature at all
    """

    function_words: Counter[str] = field(default_factory=Counter)
    verbs: Counter[str] = field(default_factory=Counter)
    needing: Counter[str] = field(default_factory=Counter)
    lacking: Counter[str] = field(default_factory=Counter)
    with_features: int = 0

    def add(self, other: "Signs") -> None:
        """Add the counts of further words to these."""
        self.function_words.update(other.function_words)
        self.verbs.update(other.verbs)
        self.needing.update(other.needing)
        self.lacking.update(other.lacking)
        self.with_features += other.with_features


def unsuitability(signs: Signs, profile: Profile) -> str | None:
    """Return a message that says why the profile would misread these words, or None."""
    return _wrong_language(signs, profile) or _missing_feature(signs, profile)


def wrong_language_of_counts(
    verbs: Counter[str], markers: Counter[str], profile: Profile
) -> str | None:
    """Return a message if a counts table is plainly not in the profile's language, or else None.

    A table has no running text, and may be about a few chosen verbs. So its `verbs` and its
    `markers` (here the prepositions and complementisers of its slots) are judged separately, and
    its verbs must also have the shape that the profile gives to verbs.
    """
    cause = _wrong_language(Signs(verbs=verbs), profile) or _wrong_language(
        Signs(function_words=markers), profile
    )
    if cause or _has_typical(verbs, profile):
        return cause
    lemmas = pl.Series(list(verbs), dtype=pl.String)
    foreign = lemmas.filter(lemmas.str.contains(_WORD) & ~lemmas.str.contains(profile.verb_lemma))
    if len(foreign) >= _MIN_FOREIGN_VERBS and len(foreign) > len(verbs) / 2:
        return (
            f"{_commonest(Counter({lemma: verbs[lemma] for lemma in foreign}))} are not verbs in "
            f"{profile.language}. Give the table's language with --lang, and its verbs as lemmas"
        )
    return None


def _has_typical(lemmas: Counter[str], profile: Profile) -> bool:
    return profile.typical(lemmas).total() > _PLAINLY_ABSENT * lemmas.total()


def _wrong_language(signs: Signs, profile: Profile) -> str | None:
    lemmas = signs.function_words + signs.verbs
    if _has_typical(lemmas, profile):
        return None
    for other in shipped_profiles():
        typical = other.typical(lemmas)
        if (
            len(typical) >= _MIN_TYPICAL_LEMMAS
            and typical.total() >= _PLAINLY_THERE * lemmas.total()
            and profile.language not in (other.language, *other.similar_languages)
        ):
            return (
                f"the text seems to be in {other.language}, not {profile.language}: it has "
                f"{_commonest(typical)}. Give --lang {other.language}"
            )
    if profile.typical_lemmas and len(signs.function_words) >= _MIN_FUNCTION_LEMMAS:
        return (
            f"the text is not in {profile.language}: its commonest function words are "
            f"{_commonest(signs.function_words)}. Give its language with --lang"
        )
    return None


def _commonest(lemmas: Counter[str]) -> str:
    first = sorted(lemmas, key=lambda lemma: (-lemmas[lemma], lemma))[:5]
    return ", ".join(repr(lemma[:30]) for lemma in first)


def _missing_feature(signs: Signs, profile: Profile) -> str | None:
    for name, lacking in signs.lacking.items():
        if lacking > signs.needing[name] / 2 and (
            lacking >= _MIN_LACKING or not signs.with_features
        ):
            return (
                f"the rules for {profile.language} need the feature {name}, which {lacking:,} of "
                f"{signs.needing[name]:,} words ({profile.needs[name]}) lack. Use a tagger that "
                "writes FEATS as Universal Dependencies does, like Case=Gen|Number=Sing"
            )
    return None
