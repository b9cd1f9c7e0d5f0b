"""Which words are uses of a verb, and in what voice, polarity and reflexivity."""

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask, picked
from valgraph.loader.corpus.trees import Trees, Words
from valgraph.loader.profile import Profile
from valgraph.loader.rules.verbs_and_slots import Verbs
from valgraph.loader.verb_list import listed_verbs, verb_of

# How many infinitives deep a negation or a subject is followed: "nie mógł zacząć chcieć czytać".
CHAIN_LENGTH = 3
_PHRASE = "rel=nsubj,csubj,obj,iobj,obl,nmod,ccomp,xcomp,aux,cop,expl"
_INFINITIVE = "rel=xcomp VerbForm=Inf"


def promote_copulas(trees: Trees) -> None:
    """Make `jest` the head of "Jan jest w domu" in the treebanks where `domu` is."""
    if len(copulas := trees.words("locative_copula")):
        places = copulas.head

        def promoted(words: Words) -> Words:
            return words.child("locative_copula").otherwise(words)

        of_clause = trees.words("rel=nsubj,csubj,obl,iobj,advmod,advcl,aux,mark,cc,punct,expl")
        new_heads, copulas_heads = promoted(of_clause.head), promoted(places.head)
        trees.reattach(of_clause, new_heads)
        trees.reattach(copulas, copulas_heads, like=places)
        trees.reattach(places, copulas)
        is_adverb = places.are("upos=ADV")
        trees.relabel(places[is_adverb], "advmod")
        trees.relabel(places[~is_adverb], "obl")


def find_verbs(trees: Trees) -> tuple[Verbs, pl.Series]:
    """The uses of verbs, and the lemmas of the words that were tagged as verbs but cannot be."""
    words = trees.words("verb")
    # A participle that only describes a noun ("zmęczony człowiek") shows no valence.
    is_adjective = words.are("participle") & (words.are("upos=ADJ") | words.are("rel=acl Case=*"))
    words = words[~is_adjective | words.have(_PHRASE)]
    lemmas, spellings = _repaired(words)
    particles = words.child("particle").when(trees.profile.joins_particle).codes(trees.lemmas)
    _, first, back = np.unique(
        spellings * (trees.size + 1) + particles, return_index=True, return_inverse=True
    )
    prefixes = picked(lemmas, particles[first]).str.extract(r"^(\p{L}{1,20})$").fill_null("")
    written = prefixes + _headwords(picked(lemmas, spellings[first]), trees.profile)
    headwords: dict[str, int] = {}
    codes = [
        headwords.setdefault(each, len(headwords)) if each else ABSENT for each in written.to_list()
    ]
    headword = np.array(codes, np.intp).take(back)
    for row, verb in _verbs_of_participles(words):
        headword[row] = headwords.setdefault(verb, len(headwords))

    is_verb = headword != ABSENT
    words = words[is_verb]
    passive = words.are("passive") | words.have("passive_marker")
    negated = _negated(words)
    verbs = Verbs(
        words, headwords, headword[is_verb], passive, negated, *_reflexives(words, negated)
    )
    return verbs, picked(lemmas, spellings[~is_verb])


def _verbs_of_participles(words: Words) -> list[tuple[int, str]]:
    """The row and the verb of each word that has an adjective's lemma, and its verb in MISC."""
    if not (key := words.trees.profile.verb_of_participle):
        return []
    (rows,) = np.nonzero(words.are("upos=ADJ"))
    pattern = rf"(?:^|\|){pl.escape_regex(key)}=(\p{{L}}{{1,40}})(?:$|\P{{L}})"
    verbs = words[rows].column("misc").str.normalize("NFC").str.extract(pattern)
    return [(row, verb.lower()) for row, verb in zip(rows.tolist(), verbs, strict=True) if verb]


def _repaired(verbs: Words) -> tuple[pl.Series, Indices]:
    """Lemmas, and each word's among them. Where the tagger's is no verb, the form may tell it."""
    profile, lemmas = verbs.trees.profile, verbs.trees.lemmas.values["lemma"]
    codes = verbs.codes(verbs.trees.lemmas).copy()
    if not (listed := listed_verbs(profile.language)):
        return lemmas, codes
    distinct, back = np.unique(codes, return_inverse=True)
    given = _headwords(picked(lemmas, distinct), profile).to_list()
    (unlisted,) = np.nonzero(np.array([each not in listed for each in given], np.bool).take(back))
    words = verbs[unlisted]
    added: list[str] = []
    for at, form, is_participle in zip(
        unlisted, words.forms().fill_null(""), words.are("participle"), strict=True
    ):
        if verb := verb_of(form, is_participle, profile.language, profile.spellings):
            codes[at] = len(lemmas) + len(added)
            added.append(verb)
    return pl.concat([lemmas, pl.Series(added, dtype=pl.String)]), codes


def _headwords(lemmas: pl.Series, profile: Profile) -> pl.Series:
    """Null for a lemma that is neither listed nor has the shape of a verb."""
    listed = listed_verbs(profile.language)
    is_listed = pl.Series([each in listed for each in lemmas.to_list()], dtype=pl.Boolean)
    shaped = pl.when(~is_listed).then(lemmas).str.extract(profile.verb_lemma)
    return lemmas.zip_with(is_listed, pl.select(shaped).to_series())


def relative_clauses(verbs: Words) -> Words:
    """The top of the relative clause that each verb is in, also as an infinitive or a conjunct."""
    for _ in range(CHAIN_LENGTH):
        verbs = verbs.head.when(verbs.are("rel=xcomp,ccomp,conj")).otherwise(verbs)
    return verbs.when(verbs.are("rel=acl") | verbs.are("deprel=advcl:relcl"))


def _governors(words: Words) -> Words:
    """The word whose infinitive each is, also as a later conjunct: "nie chce jeść ani pić"."""
    coordinated = words.are("rel=conj VerbForm=Inf") & words.head.are(_INFINITIVE)
    return words.head.when(words.are("rel=xcomp")).otherwise(words.head.head.when(coordinated))


def _negated(words: Words) -> Mask:
    """Whether each verb is negated, or one that governs it is."""
    negated = np.zeros(len(words), np.bool)
    for _ in range(CHAIN_LENGTH + 1):
        negated |= words.have("negation") | words.are("negative")
        negated |= words.child("auxiliary").have("negation")
        words = _governors(words)
    return negated


def _reflexives(verbs: Words, negated: Mask) -> tuple[Mask, Mask]:
    """Which verbs a reflexive marker serves, and which are impersonal."""
    lists = verbs.trees.profile.verbs
    above, below = _governors(verbs), verbs.child(_INFINITIVE)
    conjunct = verbs.head.when(verbs.are("rel=conj")).otherwise(verbs.child("rel=conj"))
    own, above_has = verbs.have("reflexive"), above.have("reflexive")
    always, never = verbs.lemma_in(lists.always_reflexive), verbs.lemma_in(lists.never_reflexive)

    # "musi się uczyć": the marker hangs on a verb that cannot have it.
    handed_down = above_has & above.lemma_in(lists.never_reflexive) & ~never
    # "boję się chodzić": it hangs on the infinitive of a verb that needs it.
    taken_up = above.lemma_in(lists.always_reflexive) & ~above_has & ~always
    # "boję się śmiać", "śmiał się i modlił": one marker serves both.
    shared = always & (above_has | below.have("reflexive") | conjunct.have("reflexive"))
    _, served, _ = verbs.trees.words("reflexive").enhanced_edges()
    own |= np.isin(verbs.at, served.at)
    # "czyta się o tym", "buduje się domy": a marker in place of the subject.
    generic = own & verbs.are("default_agreement") & verbs.are("finite") & ~verbs.have("rel=nsubj")
    has_object = verbs.have("object_of_impersonal") | (negated & verbs.have("negated_object"))
    has_taker = below.exist & ~below.lemma_in(lists.never_reflexive)
    generic &= (never & ~has_taker) | (has_object & ~always & ~verbs.have("rel=csubj"))
    marked = verbs.have("impersonal_marker")
    kept = own & ~taken_up & ~(never & below.exist) & ~generic & ~marked
    impersonal = generic | marked | verbs.are("impersonal")
    return kept | shared | handed_down | (always & marked), impersonal
