"""Find the words that are uses of a verb, with their voice, negation and reflexive marker.

The tags alone would mislead. A participle may only describe a noun, a tagger may invent a lemma,
and the marker in "musi się uczyć" may hang on `musieć` although it belongs to `uczyć`.
"""

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask, picked
from valgraph.loader.corpus.trees import Trees, Words
from valgraph.loader.profile import Profile
from valgraph.loader.rules.verbs_and_slots import Verbs
from valgraph.loader.verb_list import listed_verbs, verb_of

# How many infinitives deep a negation or a subject is followed: "nie mógł zacząć chcieć czytać".
CHAIN_LENGTH = 3
# A participle that has one of these dependents is used as a verb.
_PHRASE = "rel=nsubj,csubj,obj,iobj,obl,nmod,ccomp,xcomp,aux,cop,expl"
_INFINITIVE = "rel=xcomp VerbForm=Inf"


def promote_copulas(trees: Trees) -> None:
    """Make each locative copula the head of its clause, by changing the trees in place.

    Some treebanks make `domu` the head of "Jan jest w domu". Afterwards `jest` is the head, and has
    the subject and "w domu" as its dependents.
    """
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
    """Return the uses of verbs, and the lemmas of the words that only seem to be verbs.

    A word only seems to be one if its lemma is not in the language's list of verbs, does not match
    the profile's `verb_lemma`, and cannot be repaired from the word's form.
    """
    words = trees.words("verb")
    # A participle that only describes a noun ("zmęczony człowiek") shows no valence.
    is_adjective = words.are("participle") & (words.are("upos=ADJ") | words.are("rel=acl Case=*"))
    words = words[~is_adjective | words.have(_PHRASE)]
    lemmas, spellings = _repaired_lemmas(words)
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
    """Return the row and the verb of each participle whose verb is named in the MISC column.

    Czech treebanks tag a passive participle as an adjective, with an adjective's lemma. The
    profile's `verb_of_participle` is the key under which they give the verb.
    """
    if not (key := words.trees.profile.verb_of_participle):
        return []
    (rows,) = np.nonzero(words.are("upos=ADJ"))
    pattern = rf"(?:^|\|){pl.escape_regex(key)}=(\p{{L}}{{1,40}})(?:$|\P{{L}})"
    verbs = words[rows].column("misc").str.normalize("NFC").str.extract(pattern)
    return [(row, verb.lower()) for row, verb in zip(rows.tolist(), verbs, strict=True) if verb]


def _repaired_lemmas(verbs: Words) -> tuple[pl.Series, Indices]:
    """Return a series of lemmas, and the index of each word's lemma in it.

    Where the tagger's lemma is not in the language's list of verbs, the word's form is looked up
    there. If the form can belong to only one verb, that verb replaces the lemma.
    """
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
    """Return each lemma's headword: itself if it is listed, or what `verb_lemma` captures of it.

    The result is null for a lemma that is neither listed nor has the shape of a verb.
    """
    listed = listed_verbs(profile.language)
    is_listed = pl.Series([each in listed for each in lemmas.to_list()], dtype=pl.Boolean)
    shaped = pl.when(~is_listed).then(lemmas).str.extract(profile.verb_lemma)
    return lemmas.zip_with(is_listed, pl.select(shaped).to_series())


def relative_clauses(verbs: Words) -> Words:
    """Return the top word of the relative clause that each verb is in, or ABSENT if none.

    The verb may lie deeper in the clause, as a complement or a conjunct. In "książka, którą chciał
    przeczytać", the result for `przeczytać` is `chciał`.
    """
    for _ in range(CHAIN_LENGTH):
        verbs = verbs.head.when(verbs.are("rel=xcomp,ccomp,conj")).otherwise(verbs)
    return verbs.when(verbs.are("rel=acl") | verbs.are("deprel=advcl:relcl"))


def _governors(words: Words) -> Words:
    """Return the word whose open complement (`xcomp`) each word is, or ABSENT if none.

    A later conjunct counts too: in "nie chce jeść ani pić", `chce` governs both infinitives.
    """
    coordinated = words.are("rel=conj VerbForm=Inf") & words.head.are(_INFINITIVE)
    return words.head.when(words.are("rel=xcomp")).otherwise(words.head.head.when(coordinated))


def _negated(words: Words) -> Mask:
    """Tell whether each verb is negated, by itself, its auxiliary or a verb that governs it."""
    negated = np.zeros(len(words), np.bool)
    for _ in range(CHAIN_LENGTH + 1):
        negated |= words.have("negation") | words.are("negative")
        negated |= words.child("auxiliary").have("negation")
        words = _governors(words)
    return negated


def _reflexives(verbs: Words, negated: Mask) -> tuple[Mask, Mask]:
    """Return two masks: the verbs that a reflexive marker belongs to, and the impersonal ones."""
    lists = verbs.trees.profile.verbs
    above, below = _governors(verbs), verbs.child(_INFINITIVE)
    conjunct = verbs.head.when(verbs.are("rel=conj")).otherwise(verbs.child("rel=conj"))
    own, above_has = verbs.have("reflexive"), above.have("reflexive")
    always, never = verbs.lemma_in(lists.always_reflexive), verbs.lemma_in(lists.never_reflexive)

    # "musi się uczyć": the marker hangs on a verb that cannot have it.
    handed_down = above_has & above.lemma_in(lists.never_reflexive) & ~never
    # "boję się chodzić": the marker hangs on the infinitive of a verb that needs it.
    taken_up = above.lemma_in(lists.always_reflexive) & ~above_has & ~always
    # "boję się śmiać", "śmiał się i modlił": one marker serves both.
    shared = always & (above_has | below.have("reflexive") | conjunct.have("reflexive"))
    _, served, _ = verbs.trees.words("reflexive").enhanced_edges()
    own |= np.isin(verbs.at, served.at)
    # "czyta się o tym", "buduje się domy": the marker stands in place of the subject.
    generic = own & verbs.are("default_agreement") & verbs.are("finite") & ~verbs.have("rel=nsubj")
    has_object = verbs.have("object_of_impersonal") | (negated & verbs.have("negated_object"))
    infinitive_takes_it = below.exist & ~below.lemma_in(lists.never_reflexive)
    generic &= (never & ~infinitive_takes_it) | (has_object & ~always & ~verbs.have("rel=csubj"))
    marked = verbs.have("impersonal_marker")
    kept = own & ~taken_up & ~(never & below.exist) & ~generic & ~marked
    impersonal = generic | marked | verbs.are("impersonal")
    return kept | shared | handed_down | (always & marked), impersonal
