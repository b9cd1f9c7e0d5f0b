"""What fills a slot: the head's lemma, its kind, and the nouns coordinated with it."""

import numpy as np
import polars as pl

from valgraph.loader.rules.verbs import CHAIN_LENGTH
from valgraph.loader.trees import Trees
from valgraph.model.observations import CONJUNCT_SEPARATOR, IS_TYPED, NONE, SEPARATOR
from valgraph.model.slots import MAX_WORD_LENGTH

_KINDS = {"propn": "name", "pron": "pronoun", "det": "pronoun", "num": "numeral"}
_MAX_CONJUNCTS = 10


def with_fillers(trees: Trees, slots: pl.DataFrame) -> pl.DataFrame:
    """The slots with `head`, `kind`, `trait`, `case` and `conjuncts`, as observations have them."""
    word, filler = trees.word("word"), trees.word("filler")
    # "pięć z nich" stays a numeral, but "tysiąc ludzi" is about people.
    counted = filler.when(filler.is_a("upos=NUM")).child("rel=nmod upos=NOUN Case=Gen")
    slots = slots.with_columns(filler=counted.otherwise(filler).index, typed=IS_TYPED)
    slots = _with_relatives_resolved(trees, slots)

    kinds, codes = trees.attribute("upos")
    kind = pl.lit(kinds.replace_strict(_KINDS, default="noun")).gather(
        pl.lit(codes).gather("filler")
    )
    # The `filler` of an implied subject is the verb whose ending tells who it is.
    implied = ~word.exists
    speaker = filler.is_a("speaker") | (implied & filler.child("rel=aux Person=1,2").exists)
    trait = (
        pl.when(speaker & (implied | filler.is_a("upos=PRON")))
        .then(pl.lit("speaker"))
        .when(filler.is_a("human") | (implied & filler.is_a("impersonal")))
        .then(pl.lit("human"))
        .when(filler.is_a("verbal_noun") & ~implied)
        .then(pl.lit("verbal"))
    )
    lemmas, lemma_codes = trees.attribute("written")
    heads = pl.lit(_storable(lemmas)).gather(pl.lit(lemma_codes).gather("filler"))
    return slots.with_columns(
        head=pl.when(~implied).then(heads),
        kind=pl.when("typed").then(
            pl.when(implied | ~filler.exists).then(pl.lit("implied")).otherwise(kind)
        ),
        trait=pl.when("typed").then(trait),
        case="surface",
        conjuncts=pl.when(pl.col("typed") & ~implied).then(
            pl.lit(_conjuncts(trees)).gather("filler")
        ),
    )


def _storable(lemmas: pl.Series) -> pl.Series:
    """Lemmas without the characters that separate them in an observation."""
    separators = {SEPARATOR: "¦", CONJUNCT_SEPARATOR: ","}
    return lemmas.str.replace_many(separators).str.head(MAX_WORD_LENGTH).replace([NONE, ""], None)


def _with_relatives_resolved(trees: Trees, slots: pl.DataFrame) -> pl.DataFrame:
    """In "książka, którą chciał przeczytać" the object is `książka`."""
    filler, clause = trees.word("filler"), trees.word("clause")
    relative = slots.with_row_index().filter(filler.is_a("relative_pronoun"))
    relative = relative.with_columns(clause=filler.head.index)
    for _ in range(CHAIN_LENGTH):
        inner = clause.is_a("rel=xcomp,conj")
        relative = relative.with_columns(clause=clause.head.when(inner).otherwise(clause).index)
    relative = relative.filter(clause.is_a("rel=acl"), clause.head.is_a("upos!=VERB,AUX"))
    nouns = relative.select(clause.head.index).to_series()
    return slots.with_columns(slots["filler"].clone().scatter(relative["index"], nouns))


def _conjuncts(trees: Trees) -> pl.Series:
    """For every word, the lemmas of the common nouns coordinated after it."""
    word = trees.word("word")
    later = pl.DataFrame({"word": trees.members("rel=conj upos=NOUN").astype(np.uint32)})
    later = later.select(first=word.head.index, lemma=word["written"])
    joined = (
        later.with_columns(_storable(later["lemma"]))
        .drop_nulls()
        .group_by("first")
        .agg(pl.col("lemma").head(_MAX_CONJUNCTS))
        .with_columns(pl.col("lemma").list.join(CONJUNCT_SEPARATOR))
    )
    place = pl.repeat(None, trees.size, dtype=pl.UInt32, eager=True)
    place.scatter(joined["first"], np.arange(len(joined), dtype=np.uint32))
    return joined["lemma"].gather(place)
