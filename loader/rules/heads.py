"""What fills a slot: the head's lemma, its kind, and the nouns coordinated with it."""

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Mask, picked
from valgraph.loader.corpus.trees import Words
from valgraph.loader.rules.fused_pronouns import FUSED
from valgraph.loader.rules.verbs import relative_clauses
from valgraph.loader.rules.verbs_and_slots import Role, Slots
from valgraph.model.grammar.slots import MAX_WORD_LENGTH, TYPED_PREFIXES
from valgraph.model.tables import observations

# How many of the nouns that are coordinated with a head are recorded.
_MAX_CONJUNCTS = 10
# The characters that separate stored values, and what replaces them inside a word.
_SEPARATORS = {observations.SEPARATOR: "¦", observations.CONJUNCT_SEPARATOR: ","}


def fillers_of(slots: Slots) -> dict[str, pl.Series]:
    """Return columns that describe what fills each slot. A text is null where it does not apply.

    head_word  the index of the head in the trees; ABSENT if there is none
    head       its lemma
    kind       `noun`, `name`, `pronoun`, `numeral` or `implied`, in `np` and `prepnp` slots
    trait      `speaker` (first or second person), `human` or `verbal` (a verbal noun)
    case       the case that the phrase is tagged with, where the slot names another
    conjuncts  the lemmas of the nouns that are coordinated with the head
    head_form  the noun as it is written, where a build may have to repair its case
    """
    names, fillers = slots.trees.names, slots.fillers
    # "pięć z nich" stays a numeral, but "tysiąc ludzi" is about people.
    counted = fillers.when(fillers.are("upos=NUM")).child("rel=nmod upos=NOUN Case=Gen")
    fillers = _with_relatives_resolved(counted.otherwise(fillers))
    is_typed, is_implied = slots.named(*TYPED_PREFIXES), (slots.word == ABSENT) | ~fillers.exist

    def first_of(tests: dict[str, Mask]) -> pl.Series:
        codes = np.select(list(tests.values()), [names[name] for name in tests], ABSENT)
        return names.texts(np.where(is_typed, codes, ABSENT))

    is_speaker = fillers.are("speaker") & (is_implied | fillers.are("upos=PRON"))
    heads = fillers.when(~is_implied)
    return {
        "head_word": pl.Series(heads.at),
        "head": _citation_forms(heads),
        "kind": first_of(
            {
                "implied": is_implied,
                "name": fillers.are("upos=PROPN"),
                "pronoun": fillers.are("upos=PRON,DET"),
                "numeral": fillers.are("upos=NUM"),
                "noun": is_typed,
            }
        ),
        "trait": first_of(
            {
                "speaker": is_speaker | (is_implied & fillers.have("rel=aux Person=1,2")),
                "human": fillers.are("human")
                | (is_implied & fillers.exist & slots.verbs.impersonal.take(slots.row)),
                "verbal": heads.are("verbal_noun"),
            }
        ),
        "case": names.texts(slots.surface),
        "conjuncts": _conjuncts(heads.when(is_typed)),
        "head_form": _forms(slots),
    }


def _citation_forms(words: Words) -> pl.Series:
    """Return each word's lemma, with a verbal noun cited as a noun.

    Treebanks give "czytaniem" the lemma `czytać`. The profile's `[verbal_nouns]` makes it
    `czytanie`.
    """
    lemmas, profile = _lemmas(words), words.trees.profile
    (rows,) = np.nonzero(words.are("verbal_noun"))
    if not (profile.verbal_nouns and len(rows)):
        return lemmas
    form, lemma = pl.col("form"), pl.col("lemma")
    is_verb = lemma.str.to_lowercase().str.contains(profile.verb_lemma)
    cited = (
        pl.when(form.str.ends_with(ending)).then(
            form.str.strip_suffix(ending).str.head(MAX_WORD_LENGTH - len(usual)) + usual
        )
        for usual, endings in profile.verbal_nouns.items()
        for ending in endings
    )
    found = pl.DataFrame({"form": words[rows].forms(), "lemma": lemmas.gather(rows)})
    found = found.with_columns(row=rows).filter(is_verb, form.str.contains(r"^\p{L}+$"))
    return lemmas.scatter(found["row"], found.select(pl.coalesce(*cited, lemma)).to_series())


def _forms(slots: Slots) -> pl.Series:
    """Return the written form of each noun whose case its verb decides, and null for other slots.

    These are bare subjects and objects, and nouns after a preposition that takes the accusative and
    another case. `analytics/repair/syncretism.py` uses the forms to correct the tagger's cases.
    """
    words, profile = slots.words, slots.trees.profile
    is_bare = slots.named("np:") & slots.playing(Role.SUBJECT, Role.OBJECT, Role.INDIRECT)
    # A shared word has the case that its own head asks for: in "kazał mu wyjść", `mu` is the
    # subject of `wyjść`, but `kazać` makes it dative.
    is_bare &= ~slots.is_shared & ~words.have("adposition")
    open_cases = (
        f"prepnp:{name}:"
        for name, cases in profile.prepositions.items()
        if "acc" in cases and len(cases) > 1
    )
    is_governed = is_bare | (slots.named(*open_cases) & ~words.are(FUSED))
    is_governed &= profile.marks_case & words.exist & ~words.have("quantifier")
    places = np.where(is_governed, np.cumsum(is_governed) - 1, ABSENT)
    return picked(_as_values(words[is_governed].forms()), places)


def _as_values(words: pl.Series) -> pl.Series:
    """Make words safe to store in a per-slot column.

    Separators are replaced and long words are cut. An empty word or `_` becomes null.
    """
    short = words.str.replace_many(_SEPARATORS).str.head(MAX_WORD_LENGTH)
    return short.replace([observations.NONE, ""], None)


def _lemmas(words: Words) -> pl.Series:
    lemmas = words.trees.lemmas
    return picked(_as_values(lemmas.values["written"]), words.codes(lemmas))


def _with_relatives_resolved(fillers: Words) -> Words:
    """Replace each relative pronoun by the noun that it stands for, where there is one.

    In "książka, którą chciał przeczytać" the object is `książka`.
    """
    (rows,) = np.nonzero(fillers.are("relative_pronoun"))
    nouns = relative_clauses(fillers[rows].head).head
    nouns = nouns.when(nouns.are("upos!=VERB,AUX"))
    resolved = fillers.at.copy()
    resolved[rows] = nouns.otherwise(fillers[rows]).at
    return Words(fillers.trees, resolved)


def _conjuncts(heads: Words) -> pl.Series:
    """For each head, return the lemmas of the common nouns coordinated after it, joined by `;`."""
    later = heads.trees.words("rel=conj upos=NOUN")
    lemmas = pl.col("lemma").drop_nulls().head(_MAX_CONJUNCTS)
    joined = (
        pl.DataFrame({"first": later.head.at, "lemma": _citation_forms(later)})
        .group_by("first")
        .agg(lemmas)
    )
    place = np.full(heads.trees.size + 1, ABSENT)
    place[joined["first"].to_numpy()] = np.arange(len(joined))
    return picked(
        joined["lemma"].list.join(observations.CONJUNCT_SEPARATOR).replace("", None),
        place.take(heads.at),
    )
