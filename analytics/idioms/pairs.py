"""Count what the uses of each *pair* show. A pair is a lexeme and a noun in one of its slots.

Every pair, such as *brać* with the object *udział*, may be an idiom. The counts say how often its
noun is plural or has an adjective, how often it is worded alike, and so on. `idiomaticity.py` then
compares them with those of other pairs.
"""

import polars as pl

from valgraph.analytics.idioms.fixed_words import (
    as_object,
    phrases_of,
    uses_of,
    with_noun_complements,
)
from valgraph.model.grammar.shapes import Mark
from valgraph.model.grammar.slots import MAX_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import MARKS, WORDING, row_hash, total
from valgraph.model.tables.stages import Counted

LEAST_USES = 2  # the uses that a pair needs, unless it may be a light verb's
# The properties of a noun phrase that are counted, each with the marks of which it needs any one.
SHAPES = {
    "plural": [Mark.PLURAL],
    "adjective": [Mark.ADJECTIVE],
    "determined": [Mark.DETERMINER],
    "owned": [Mark.OWNER],
    "coordinated": [Mark.COORDINATED],
    "modified": [Mark.ADJECTIVE, Mark.DETERMINER, Mark.OWNER, Mark.CLAUSE, Mark.COORDINATED],
    "next": [Mark.NEXT_TO_VERB],
}
# The kinds of complement that may hang on the noun, each with a pattern for its slots.
HUNG = {"with_clause": "^(sentp|infp|gerp)", "with_phrase": "^prepnp"}

IS_WORD = pl.col("head").str.contains(r"^\p{L}[\p{L}\p{M}'’-]*$")
LEXEME, SLOT = ["verb", "markers"], ["verb", "markers", "name"]
PAIR = [*SLOT, "head"]
count = pl.col("count")


def tally(counted: Counted) -> pl.DataFrame:
    """Return a row for each pair, with its `count` and how many of its uses show each property.

    The properties are those of SHAPES and HUNG, and a few more such as `negated`. `same_words` is
    the count of the commonest wording, and `documents` is how many documents have the pair. `uses`
    and `all_documents` are those of its lexeme. A genitive and an accusative of one noun are one
    pair.
    """
    uses = uses_of(counted).select(
        *("row", "markers", "negated", "count"),
        lexeme=row_hash(LEXEME),
        passive=pl.col("voice") == "passive",
        document=pl.when(pl.col("document").is_not_null()).then(_document(counted)),
    )
    lexemes = uses.group_by("lexeme").agg(uses=total(), all_documents=_DOCUMENTS)
    nouns = phrases_of(counted, pl.col("kind") == "noun").join(uses.drop("count"), on="row")
    nouns = nouns.with_columns(pl.col("head").str.to_lowercase(), MARKS, WORDING)
    nouns = nouns.with_columns(pair=row_hash(["lexeme", "head"]) ^ as_object(pl.col("name")).hash())
    shown = {
        "genitive": pl.col("name") == "np:gen",
        "argument": pl.col("slot").is_not_null(),
        "negated": pl.col("negated"),
        "passive": pl.col("passive"),
        "verbal": pl.col("trait") == "verbal",
        "worded": pl.col("wording").is_not_null(),
        "shaped": pl.col("marks").is_not_null(),
        **{sign: pl.col("marks").str.contains("|".join(marks)) for sign, marks in SHAPES.items()},
        **{sign: pl.col("head_complement").str.contains(slot) for sign, slot in HUNG.items()},
    }
    parts = ((count * 1e6).round() * test.fill_null(False) for test in shown.values())
    sums = nouns.select(
        "pair", *(part.alias(sign) for sign, part in zip(shown, parts, strict=True))
    )
    sums = sums.group_by("pair").sum().with_columns(pl.col(shown) / 1e6)
    pairs = nouns.group_by("pair").agg(pl.first(*PAIR, "lexeme"), total()).filter(IS_WORD)
    nouns = nouns.join(pairs.filter(count >= LEAST_USES), on="pair", how="semi")
    wordings = nouns.drop_nulls("wording").group_by("pair", "wording").agg(total())
    return (
        pairs.join(lexemes, on="lexeme")
        .join(sums, on="pair")
        .join(nouns.group_by("pair").agg(documents=_DOCUMENTS), on="pair", how="left")
        .join(wordings.group_by("pair").agg(same_words=count.max()), on="pair", how="left")
        .join(_gain_in_other_slots(counted, uses, nouns), on="pair", how="left")
        .with_columns(
            name=pl.when(2 * pl.col("genitive") > count)
            .then(pl.lit("np:gen"))
            .otherwise(as_object(pl.col("name")))
        )
        .drop("pair", "lexeme", "genitive")
    )


_DOCUMENTS = pl.col("document").drop_nulls().n_unique()


def _document(counted: Counted) -> pl.Expr:
    """Return a number that identifies each use's document."""
    return row_hash(name for name in ("source", "document") if name in counted.uses.columns)


def _gain_in_other_slots(counted: Counted, uses: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Measure as `brings` how much commoner a pair makes some other slot of its verb.

    *Brać* seldom has `w`, but *brać udział* mostly does. The measure is the slot's share of the
    pair's uses, less one standard error, less its share of the lexeme's other uses. The greatest
    such gain is returned.
    """
    columns = "row", "count", "position"
    others = pl.concat(
        [
            counted.arguments.select(*columns, "observed_as"),
            counted.adjuncts.select(*columns, observed_as="slot"),
        ]
    ).filter(~pl.col("observed_as").is_in(SUBJECT_SLOTS))
    others = others.join(uses.select("row", "lexeme"), on="row")
    usual = others.group_by("lexeme", "observed_as").agg(anywhere=total())
    beside = nouns.select("row", "pair", "lexeme", own="position").join(others, on="row")
    hung = with_noun_complements(
        nouns.clear(), nouns.filter(pl.col("head_complement").str.contains("^prepnp"))
    )
    hung = hung.select("row", "count", "observed_as", own=pl.col("position") - MAX_SLOTS)
    hung = hung.join(nouns.select("row", "pair", "lexeme", own="position"), on=["row", "own"])
    key = "pair", "lexeme", "observed_as"
    beside = beside.filter(pl.col("position") != pl.col("own"))
    together = pl.concat(table.select(*key, "count") for table in (beside, hung))
    elsewhere = (pl.col("anywhere").fill_null(0) - count).clip(0) / (
        pl.col("uses") - pl.col("size") + 1
    ).clip(1)
    return (
        together.group_by(key)
        .agg(total())
        .filter(count >= LEAST_USES)
        .join(usual, on=["lexeme", "observed_as"], how="left")
        .join(uses.group_by("lexeme").agg(uses=total()), on="lexeme")
        .join(nouns.group_by("pair").agg(size=total()), on="pair")
        .group_by("pair")
        .agg(brings=((count - count.sqrt()) / pl.col("size") - elsewhere).max())
    )
