"""Which uses have an idiom's fixed words.

An idiom's key is its fixed slots and its markers, sorted: `np:acc=sprawa np:dat=siebie`. Slots are
named as in the active, affirmative clause, so that a passive or a negation changes nothing.
"""

import polars as pl

from valgraph.model.slots import REFLEXIVE_SLOTS
from valgraph.model.tables.observations import hung_slots
from valgraph.model.tables.stages import Counted

IDIOM = ["verb", "idiom"]
_MARKERS = rf"(?:^| )(?:prt:[^ ]+|(?:{'|'.join(REFLEXIVE_SLOTS)})\b)"

# The slot as it was observed, without the number of a repeated one.
NAME = pl.col("offer").str.split_exact("#", 1).struct[0].alias("name")
WORD = pl.concat_str("name", pl.col("head").str.to_lowercase(), separator="=").alias("word")


def markers_in(schemata: pl.Series) -> pl.Series:
    """The reflexive marker and the particles of each schema or key, as a key of their own."""
    distinct = schemata.unique()
    markers = distinct.str.extract_all(_MARKERS).list.join("").str.strip_chars()
    return schemata.replace_strict(distinct, markers, return_dtype=pl.String).alias("markers")


def key_of(*parts: str) -> pl.Expr:
    """The key that has the slots of these columns, each of which is a key, empty or null."""
    slots = pl.concat_str(parts, separator=" ", ignore_nulls=True).str.extract_all("[^ ]+")
    return slots.list.sort().list.join(" ")


def uses_of(counted: Counted) -> pl.DataFrame:
    """The uses that count for a schema, with their `markers`."""
    uses = counted.uses.drop_nulls("schema")
    return uses.with_columns(markers_in(uses["observed"]))


def phrases_of(counted: Counted, only: pl.Expr | bool = True) -> pl.DataFrame:
    """Arguments and adjuncts alike, with their `name`. An adjunct's `slot` is null."""
    adjuncts = counted.adjuncts.filter(only).rename({"slot": "offer"})
    adjuncts = adjuncts.with_columns(is_given=pl.col("category").is_not_null())
    phrases = pl.concat([counted.arguments.filter(only), adjuncts], how="diagonal")
    return phrases.with_columns(NAME)


def with_hung(phrases: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """The phrases, and the complements that hang on those of them which are `nouns`."""
    hung = hung_slots(nouns, "verb", "count").rename({"slot": "offer"})
    return pl.concat([phrases, hung.with_columns(NAME, is_given=False)], how="diagonal")


def matched(counted: Counted, idioms: pl.DataFrame) -> pl.DataFrame:
    """All the phrases of the uses of these idioms, with `idiom`, and whether each `is_fixed`.

    `idioms` has `verb` and `idiom`. A use that has the words of several goes to the first.
    """
    idioms = idioms.select(*IDIOM, markers_in(idioms["idiom"])).with_row_index("choice")
    words = idioms.with_columns(word=pl.col("idiom").str.extract_all("[^ ]+=[^ ]+"))
    words = words.with_columns(size=pl.col("word").list.len()).explode("word")
    heads = words["word"].str.splitn("=", 2).struct[1].implode()
    may_be_fixed = pl.col("head").str.to_lowercase().is_in(heads)
    may_be_fixed &= pl.col("verb").is_in(words["verb"].implode())

    nouns = phrases_of(counted, may_be_fixed).with_columns(WORD)
    nouns = nouns.join(words, on=["verb", "word"], how="semi")
    uses = counted.uses.join(nouns, on="row", how="semi")
    present = (
        with_hung(nouns, nouns)
        .select("row", "verb", "position", WORD)
        .join(uses.select("row", markers_in(uses["observed"])), on="row")
        .join(words, on=["verb", "markers", "word"])
        .sort("position")
        .unique(["row", "choice", "word"], keep="first")
        .filter(pl.len().over("row", "choice") == pl.col("size"))
        .filter(pl.col("choice") == pl.col("choice").min().over("row"))
    )
    phrases = phrases_of(counted, pl.col("row").is_in(present["row"].implode()))
    fixed = present.select("row", "position", is_fixed=True)
    return (
        with_hung(phrases, phrases.join(fixed, on=["row", "position"], how="semi"))
        .join(present.select("row", "idiom").unique(), on="row")
        .join(fixed, on=["row", "position"], how="left")
        .with_columns(pl.col("is_fixed").fill_null(False))
    )
