"""The adposition of a phrase, simple or complex, and the case that it governs."""

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices
from valgraph.loader.corpus.trees import Words
from valgraph.loader.profile import ANY, Profile
from valgraph.model.grammar.slots import is_slot_word

# The case of a form that may be either. It is read as the one that is likelier for the preposition.
ACCUSATIVE_OR_GENITIVE = "acc/gen"


def prepositions_of(phrases: Words, markers: Words) -> tuple[Indices, Words]:
    """Return the code of each phrase's adposition, and the word that heads the rest of the phrase.

    `phrases` has the top word of each phrase, and `markers` the adposition that depends on it.

    Treebanks differ over "w ciągu roku": some hang `w ciągu` on `roku`, and some make `ciągu` the
    head. A listed complex preposition is therefore found by its words, and the noun is looked for
    after it.
    """
    trees, profile = markers.trees, markers.trees.profile
    names = markers.lemma_names()
    nouns = phrases.at.copy()
    # A noun or a verb is an adposition in one form only, so the form names it: Czech `vlivem`, not
    # `vliv`.
    (borrowed,) = np.nonzero(markers.are("upos=NOUN,VERB"))
    names[borrowed] = trees.names.of(markers[borrowed].forms())

    (fixed,) = np.nonzero(markers.have("rel=fixed"))
    if profile.prepositions and ANY not in profile.prepositions:
        # "od czasu wojny", annotated as fixed but not listed, is `od` with the noun `czas`.
        nouns[fixed] = markers[fixed].child("rel=fixed upos=NOUN").otherwise(phrases[fixed]).at
    else:
        names[fixed] = trees.names.of(_as_annotated(markers[fixed]))

    if profile.complex_prepositions:
        rows, listed = _listed_complex_prepositions(markers)
        phrases, markers = phrases[rows], markers[rows]
        is_inside = (
            (phrases.at == markers.at + 1)
            & (listed != ABSENT)
            & ~markers.shifted(-1).lemma_in(_leading_words(profile))
        )
        after = phrases.child("rel=nmod,obl").when(is_inside).otherwise(phrases.when(~is_inside))
        is_complex = (listed != ABSENT) & after.exist
        names[rows[is_complex]] = listed[is_complex]
        nouns[rows[is_complex]] = after.at[is_complex]
    usual = trees.names.derive(lambda name: name and usual_spelling(name, profile), names)
    return usual, Words(trees, nouns)


def usual_spelling(preposition: str, profile: Profile) -> str:
    """Return the spelling that slots use for a preposition, by the profile's `[variants]`.

    >>> from valgraph.loader.profile import load_profile
    >>> [usual_spelling(each, load_profile("ru")) for each in ("обо", "вместе со", "за_счет")]
    ['о', 'вместе_с', 'за_счёт']
    """
    *first, last = preposition.replace("_", " ").split() or [preposition]
    whole = profile.variants.get(" ".join([*first, last]))
    return "_".join(whole.split() if whole else [*first, profile.variants.get(last) or last])


def _leading_words(profile: Profile) -> list[str]:
    """Return the words that start a complex preposition before a simple one: `zgodnie` (z)."""
    words = (name.split() for name in profile.complex_prepositions)
    return sorted({first for first, second, *_ in words if second in profile.prepositions})


def _listed_complex_prepositions(markers: Words) -> tuple[Indices, Indices]:
    """Find the adpositions that are part of a complex preposition in the profile's list.

    Return the indices of the `markers` whose neighbours make that possible. For each of them, also
    return the code of the complex preposition, or ABSENT if there is none after all.
    """
    profile = markers.trees.profile
    seconds = {name.split()[1] for name in profile.complex_prepositions} | set(profile.variants)
    # Most prepositions are simple, and one look at the next word shows that.
    following = markers.shifted(1).forms().is_in(seconds).fill_null(False).to_numpy()
    (rows,) = np.nonzero(following | markers.shifted(-1).lemma_in(_leading_words(profile)))
    forms = pl.DataFrame(
        {str(place): markers[rows].shifted(place).forms() for place in range(-1, 3)}
    )

    def listed(*places: str) -> pl.Expr:
        name = pl.concat_str(
            *places[:-1], pl.col(places[-1]).replace(profile.variants), separator=" "
        )
        return pl.when(name.is_in(profile.complex_prepositions)).then(name)

    name = pl.coalesce(listed("0", "1", "2"), listed("0", "1"), listed("-1", "0"))
    return rows, markers.trees.names.of(forms.select(name.str.replace_all(" ", "_")).to_series())


def _as_annotated(markers: Words) -> pl.Series:
    """Return each adposition's form and up to two `fixed` words after it, joined by `_`."""
    second = markers.child("rel=fixed")
    third = second.shifted(1)
    parts = (markers, second, third.when(third.are("rel=fixed")))
    return pl.select(
        pl.concat_str((part.forms() for part in parts), separator="_", ignore_nulls=True)
    ).to_series()


def prepositional_slot(profile: Profile, preposition: str | None, case: str | None) -> str | None:
    """Return the slot of a preposition and its noun's case, or None if they make no slot.

    A case that is missing, or that the preposition cannot take, is replaced by one that it can. The
    profile's `[prepositions]` and `[mistaken_cases]` say which.

    >>> from valgraph.loader.profile import load_profile
    >>> [prepositional_slot(load_profile("pl"), word, "acc") for word in ("na", "do", "xyz")]
    ['prepnp:na:acc', 'prepnp:do:gen', None]
    """
    if not preposition or not is_slot_word(preposition):
        return None
    if profile.marks_case and profile.prepositions:
        *start, last = preposition.split("_")
        allowed = profile.prepositions.get(last) or (
            ("gen",) if start else profile.prepositions.get(ANY, ())
        )
        if case == ACCUSATIVE_OR_GENITIVE:
            case = next((each for each in allowed if each in case.split("/")), "gen")
        likely = (
            allowed
            if case is None or len(allowed) == 1
            else (case, *profile.mistaken_cases.get(case, allowed))
        )
        if not (case := next((each for each in likely if each in allowed), None)):
            return None
    case = "gen" if case == ACCUSATIVE_OR_GENITIVE else case
    return (
        f"prepnp:{preposition}:{case}" if case and profile.marks_case else f"prepnp:{preposition}"
    )
