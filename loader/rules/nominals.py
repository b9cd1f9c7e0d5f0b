"""Noun phrases and prepositional phrases, named by the case that the verb asks for.

That is not always the case on the noun. In "nie kupił pięciu książek" and "kupił pięć książek"
the noun is genitive, once through negation and once through the numeral, and both show `np:acc`.
"""

import polars as pl

from valgraph.loader.rules.prepositions import marker_of, prepositional_slots, with_prepositions
from valgraph.loader.rules.tables import any_slot, as_slots, of_verb, role
from valgraph.loader.trees import CASE, Trees, Word

case = pl.col("case")
_NP_BY_CASE = pl.Series([f"np:{name}" for name in CASE.categories])
_NP_BY_ROLE = pl.Series(["np:subj", "np:obj", "np:iobj", "np:obl", None, "np:pred"])


def _case(name: str) -> pl.Expr:
    return pl.lit(name, CASE)


def nominal_slots(trees: Trees, verbs: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """The slots of dependents that a noun heads."""
    phrases = phrases.with_columns(marker=marker_of(trees))
    word, filler = trees.word("word"), trees.word("filler")
    # "the man we talked about": the preposition is all that is left of the phrase.
    stranded = word.is_a("upos=ADP") & (role == "oblique") & pl.col("marker").is_null()
    phrases = phrases.with_columns(marker=word.when(stranded).otherwise(trees.word("marker")).index)

    marked = with_prepositions(trees, phrases.filter(pl.col("marker").is_not_null()))
    marked = marked.with_columns(
        case=pl.coalesce(_phrase_case(filler), trees.word("marker")["case"]),
        filler=filler.when(pl.col("filler") != pl.col("marker")).index,
    )
    bare = phrases.filter(pl.col("marker").is_null()).with_columns(filler="word")
    if trees.profile.marks_case:
        bare = _by_case(trees, verbs, bare)
    else:
        bare = bare.with_columns(slot=pl.lit(_NP_BY_ROLE).gather(role.to_physical()))
    return pl.concat([as_slots(bare), as_slots(prepositional_slots(trees.profile, marked))])


def _phrase_case(noun: Word) -> pl.Expr:
    """A numeral that puts its noun in the genitive has the phrase's case itself."""
    counted = noun.has("quantifier") & noun.is_a("Case=Gen")
    return pl.when(counted).then(_case("acc")).otherwise(noun["case"])


def _by_case(trees: Trees, verbs: pl.DataFrame, bare: pl.DataFrame) -> pl.DataFrame:
    word = trees.word("word")
    bare = bare.with_columns(tagged=word["case"], case=_phrase_case(word))
    is_subject, is_object = role == "subject", role == "object"
    # Nominative, accusative and vocative forms are often alike, and the relation settles it.
    direct = case.is_in(["nom", "acc", "voc"]) | case.is_null()
    bare = bare.with_columns(
        case=pl.when(is_subject & direct)
        .then(_case("nom"))
        .when(is_object & direct)
        .then(_case("acc"))
        .when((role == "indirect") & case.is_null())
        .then(_case("dat"))
        .otherwise(case)
    )
    if trees.profile.verbs.genitive:
        bare = _without_structural_genitives(trees, verbs, bare)
    if trees.profile.mistaken_cases:
        # Here a nominative is a subject or a predicate, and a locative needs a preposition.
        bare = bare.with_columns(
            case=pl.when((case == "nom") & ~is_subject & (role != "open"))
            .then(_case("acc"))
            .when(~case.is_in(["loc", "voc"]))
            .then(case)
        )
    tagged = pl.col("tagged")
    return bare.with_columns(
        slot=pl.lit(_NP_BY_CASE).gather(case.to_physical()),
        surface=pl.when(tagged != case).then(tagged),
        noise=pl.when(case.is_null()).then("np:" + tagged.cast(pl.String).fill_null("?")),
        role=pl.when(is_subject & (case != "nom")).then(pl.lit("indirect")).otherwise(role),
    )


def _without_structural_genitives(
    trees: Trees, verbs: pl.DataFrame, bare: pl.DataFrame
) -> pl.DataFrame:
    lists = trees.profile.verbs
    lemma = pl.col("lemma")
    governs_genitive = lemma.is_in(lists.genitive)
    may_replace = (
        (pl.col("negated") | lemma.is_in(lists.partitive))
        & ~governs_genitive
        & ~pl.col("reflexive")
        & ~pl.col("passive")
    )
    has_accusative = any_slot(verbs, bare, (case == "acc") & (role != "oblique"))
    is_object = role.is_in(["object", "indirect"]) | trees.word("word").is_a("deprel=obl:arg")
    genitive = case == "gen"
    return bare.with_columns(
        case=pl.when(genitive & (role == "subject") & ~of_verb(verbs, governs_genitive))
        .then(_case("nom"))
        .when(genitive & is_object & of_verb(verbs, may_replace) & ~has_accusative)
        .then(_case("acc"))
        .otherwise(case)
    )


def existentials(
    trees: Trees, verbs: pl.DataFrame, dependents: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give "nie ma wody" to `być`, with the genitive as its subject."""
    lemma = trees.profile.existential_verb
    if not lemma:
        return verbs, dependents
    verb, word = trees.word("verb"), trees.word("word")
    absent = word.is_a("Case=Gen") & ~word.has("adposition") & (role != "open") & (role != "clause")
    absent &= (role != "oblique") & ((role == "subject") | ~word.is_a("possessed"))
    has_owner = verb.has("rel=nsubj Case!=Gen") | (
        verb.is_a("rel=conj")
        & verb.head.has("rel=nsubj Case=Nom")
        & verb.head.is_a("Person=3 Number=Sing")
    )
    denies = verb.has("negation") & (
        (verb.is_a("existential") & ~has_owner & ~verb.has("rel=xcomp") & ~pl.col("reflexive"))
        | ((pl.col("lemma") == lemma) & ~verb.has("rel=nsubj"))
    )
    verbs = verbs.with_columns(exists=denies & any_slot(verbs, dependents, absent))
    dependents = dependents.with_columns(
        role=pl.when(of_verb(verbs, "exists") & absent).then(pl.lit("subject")).otherwise(role)
    )
    renamed = (
        pl.when("exists").then(pl.lit(lemma)).otherwise(name).alias(name)
        for name in ("lemma", "key")
    )
    return verbs.with_columns(renamed).drop("exists"), dependents
