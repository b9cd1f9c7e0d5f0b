"""Which words are uses of a verb, and in what voice, polarity and reflexivity."""

import numpy as np
import polars as pl

from valgraph.loader.trees import Trees, Word

# How many infinitives deep a negation or a subject is followed: "nie mógł zacząć chcieć czytać".
CHAIN_LENGTH = 3
_PHRASE = "rel=nsubj,csubj,obj,iobj,obl,nmod,ccomp,xcomp,aux,cop,expl"
_INFINITIVE = "rel=xcomp VerbForm=Inf"


def promote_copulas(trees: Trees) -> None:
    """Make `jest` the head of "Jan jest w domu" in the treebanks where `domu` is."""
    copulas = trees.members("locative_copula")
    if len(copulas):
        places = trees.heads[copulas]
        copula_of = np.arange(trees.size)
        copula_of[places] = copulas
        of_clause = trees.members("rel=nsubj,csubj,obl,iobj,advmod,advcl,aux,mark,cc,punct,expl")
        trees.reattach(of_clause, copula_of[trees.heads[of_clause]])
        trees.reattach(copulas, copula_of[trees.heads[places]], like=places)
        trees.reattach(places, copulas)
        trees.relabel(places, "obl")


def find_verbs(trees: Trees) -> tuple[pl.DataFrame, pl.Series]:
    """The verbs table, and the lemmas of the words that were tagged as verbs but cannot be."""
    verb = trees.word("verb")
    # A participle that only describes a noun ("zmęczony człowiek") shows no valence.
    bare = verb.is_a("participle") & verb.is_a("upos=ADJ") & ~verb.has(_PHRASE)
    candidates = pl.DataFrame({"verb": trees.members("verb").astype(np.uint32)}).filter(~bare)
    candidates = candidates.with_columns(lemma=verb["lemma"])
    headwords = candidates.select(pl.col("lemma").unique()).with_columns(
        headword=pl.col("lemma").str.extract(trees.profile.verb_lemma)
    )
    candidates = candidates.join(headwords, on="lemma", maintain_order="left")
    verbs = candidates.drop_nulls("headword").select("verb", lemma="headword").with_row_index("row")
    verbs = verbs.with_columns(
        aspect=verb["aspect"],
        passive=verb.is_a("passive") | verb.has("passive_marker"),
        governor=governor(verb).index,
    )
    verbs = _with_reflexives(trees, _with_negation(trees, verbs))
    if trees.profile.joins_particle:
        prefix = verb.child("particle")["lemma"].str.extract(r"^(\p{L}{1,20})$")
        verbs = verbs.with_columns(lemma=prefix.fill_null("") + pl.col("lemma"))
    reflexive_key = pl.col("lemma") + f" {trees.profile.reflexive_word}"
    verbs = verbs.with_columns(key=pl.when("reflexive").then(reflexive_key).otherwise("lemma"))
    return verbs, candidates.filter(pl.col("headword").is_null())["lemma"]


def governor(word: Word) -> Word:
    """The word whose infinitive this is, also as a later conjunct: "nie chce jeść ani pić"."""
    coordinated = word.is_a("rel=conj VerbForm=Inf") & word.head.is_a(_INFINITIVE)
    return word.head.when(word.is_a("rel=xcomp")).otherwise(word.head.head.when(coordinated))


def _with_negation(trees: Trees, verbs: pl.DataFrame) -> pl.DataFrame:
    def is_negated(word: Word) -> pl.Expr:
        return word.has("negation") | word.is_a("negative")

    above = trees.word("above")
    governed = verbs.select("row", above="governor").drop_nulls()
    negated = verbs.select(is_negated(trees.word("verb"))).to_series()
    for _ in range(CHAIN_LENGTH):
        negated.scatter(governed.filter(is_negated(above))["row"], True)
        governed = governed.with_columns(above=governor(above).index).drop_nulls()
    return verbs.with_columns(negated=negated)


def _with_reflexives(trees: Trees, verbs: pl.DataFrame) -> pl.DataFrame:
    """Give each reflexive marker to the verbs that it serves, or find it impersonal."""
    lists = trees.profile.verbs
    verb, above = trees.word("verb"), trees.word("governor")
    below, conjunct = trees.word("infinitive"), trees.word("conjunct")
    verbs = verbs.with_columns(
        own=verb.has("reflexive"),
        infinitive=verb.child(_INFINITIVE).index,
        conjunct=verb.head.when(verb.is_a("rel=conj")).otherwise(verb.child("rel=conj")).index,
        always=verb.lemma_in(lists.always_reflexive),
        never=verb.lemma_in(lists.never_reflexive),
    )
    own, always, never = pl.col("own"), pl.col("always"), pl.col("never")
    # "musi się uczyć": the marker hangs on a verb that cannot have it.
    handed_down = above.has("reflexive") & above.lemma_in(lists.never_reflexive) & ~never
    # "boję się chodzić": it hangs on the infinitive of a verb that needs it.
    taken_up = above.lemma_in(lists.always_reflexive) & ~above.has("reflexive") & ~always
    # "boję się śmiać", "śmiał się i modlił": one marker serves both.
    shared = always & (above.has("reflexive") | below.has("reflexive") | conjunct.has("reflexive"))
    # "czyta się o tym", "buduje się domy": a marker in place of the subject.
    generic = (
        own
        & verb.is_a("default_agreement")
        & verb.is_a("finite")
        & ~verb.has("rel=nsubj,csubj")
        & ((never & ~below.exists) | (verb.has("deprel=obj Case=Acc Reflex!=Yes") & ~always))
        & bool(lists.never_reflexive)
    )
    verbs = verbs.with_columns(generic=generic | verb.has("impersonal_marker"))
    kept = own & ~taken_up & ~(never & below.exists) & (always | ~pl.col("generic"))
    return verbs.with_columns(
        reflexive=kept | shared | handed_down | (always & verb.has("impersonal_marker")),
        impersonal=pl.col("generic") | verb.is_a("impersonal"),
    ).drop("own", "infinitive", "conjunct", "always", "never", "generic")
