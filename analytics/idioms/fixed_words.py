"""Find the uses that have an idiom's fixed words.

An idiom's key is its fixed slots and its markers, sorted: `np:acc=sprawa np:dat=siebie`. Slots are
named as in the active, affirmative clause, so that a passive or a negation changes nothing. The
same noun as a genitive and as an accusative is one fixed word too, because a parser often misses
the negation or the quantity that explains the genitive, as in "nie mógł dać rady":

>>> pl.select(as_object(pl.lit("np:gen=rada"))).item()
'np:acc=rada'
"""

import polars as pl

from valgraph.model.grammar.slots import REFLEXIVE_SLOTS
from valgraph.model.tables.observations import noun_complements
from valgraph.model.tables.stages import Counted

IDIOM = ["verb", "idiom"]
_MARKERS = rf"(?:^| )(?:prt:[^ ]+|(?:{'|'.join(REFLEXIVE_SLOTS)})\b)"

# The slot as it was observed, without the number of a repeated one.
NAME = pl.col("observed_as").str.split_exact("#", 1).struct[0].alias("name")
# A phrase written as a fixed word of a key: `np:acc=udział`.
WORD = pl.concat_str("name", pl.col("head").str.to_lowercase(), separator="=").alias("word")
HEAD = pl.col("idiom").str.extract("=([^ ]+)")  # the first fixed word of a key


def as_object(slot: pl.Expr) -> pl.Expr:
    """Rewrite `np:gen` as `np:acc`, in a slot's name or in a fixed word."""
    return slot.str.replace("^np:gen", "np:acc")


def markers_in(schemata: pl.Series) -> pl.Series:
    """Return only the reflexive marker and the particles of each schema or idiom's key.

    >>> markers_in(pl.Series(["np:gen np:nom sie", "np:obj prt:up", "np:nom"])).to_list()
    ['sie', 'prt:up', '']
    """
    distinct = schemata.unique()
    markers = distinct.str.extract_all(_MARKERS).list.join("").str.strip_chars()
    return schemata.replace_strict(distinct, markers, return_dtype=pl.String).alias("markers")


def key_of(*parts: str) -> pl.Expr:
    """Join the slots in the columns named by `parts` into one sorted key.

    Each column holds a key, an empty string or null.
    """
    slots = pl.concat_str(parts, separator=" ", ignore_nulls=True).str.extract_all("[^ ]+")
    return slots.list.sort().list.join(" ")


def uses_of(counted: Counted) -> pl.DataFrame:
    """Return the uses that count for a schema, with the `markers` that they were seen with."""
    uses = counted.uses.drop_nulls("schema")
    return uses.with_columns(markers_in(uses["observed"]))


def phrases_of(counted: Counted, only: pl.Expr | bool = True) -> pl.DataFrame:
    """Return arguments and adjuncts in one table, keeping those for which `only` is true.

    Each has the `name` of the slot that it was observed as. An adjunct's `slot` is null.
    """
    adjuncts = counted.adjuncts.filter(only).rename({"slot": "observed_as"})
    adjuncts = adjuncts.with_columns(is_given=pl.col("category").is_not_null())
    phrases = pl.concat([counted.arguments.filter(only), adjuncts], how="diagonal")
    return phrases.with_columns(NAME)


def with_noun_complements(phrases: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Return the `phrases`, and a row for each complement that hangs on the `nouns`.

    In *brać udział w rozmowie*, a parser may hang *w rozmowie* on *udział*. Such a complement has a
    `position` of MAX_SLOTS or more.
    """
    hung = noun_complements(nouns, "verb", "count").rename({"slot": "observed_as"})
    return pl.concat([phrases, hung.with_columns(NAME, is_given=False)], how="diagonal")


def matched(counted: Counted, idioms: pl.DataFrame) -> pl.DataFrame:
    """Find the uses that have an idiom's fixed words and markers, and return all their phrases.

    Each phrase has its use's `idiom`, and says whether it `is_fixed`. The complements of fixed
    nouns are among the phrases. `idioms` has `verb` and `idiom`. A use that has the words of
    several idioms goes to the first of them.
    """
    idioms = idioms.select(*IDIOM, markers_in(idioms["idiom"])).with_row_index("choice")
    word = pl.col("word")
    words = idioms.with_columns(word=pl.col("idiom").str.extract_all("[^ ]+=[^ ]+"))
    words = words.with_columns(size=word.list.len()).explode("word")
    slot, head = (word.str.splitn("=", 2).struct[place] for place in (0, 1))
    words = words.with_columns(as_object(word), fixed_name=slot, lemma=head)
    is_wanted = pl.col("head").str.to_lowercase().hash() ^ pl.col("verb").hash(1)
    wanted = words.select(pl.col("lemma").hash() ^ pl.col("verb").hash(1)).to_series()

    nouns = phrases_of(counted, is_wanted.is_in(wanted.implode()))
    uses = counted.uses.select("row", "observed").join(nouns, on="row", how="semi")
    present = (
        with_noun_complements(
            nouns, nouns.filter(pl.col("head_complement").str.starts_with("prepnp"))
        )
        .select("row", "verb", "position", "name", as_object(WORD))
        .join(uses.select("row", markers_in(uses["observed"])), on="row")
        .join(words, on=["verb", "markers", "word"])
        .sort(pl.col("name") != pl.col("fixed_name"), "position")
        .unique(["row", "choice", "word"], keep="first")
        .filter(pl.len().over("row", "choice") == pl.col("size"))
        .filter(pl.col("choice") == pl.col("choice").min().over("row"))
    )
    phrases = phrases_of(counted, pl.col("row").is_in(present["row"].implode()))
    fixed = present.select("row", "position", "fixed_name")
    return (
        with_noun_complements(phrases, phrases.join(fixed, on=["row", "position"], how="semi"))
        .join(present.select("row", "idiom").unique(), on="row")
        .join(fixed, on=["row", "position"], how="left")
        .with_columns(
            name=pl.coalesce("fixed_name", "name"), is_fixed=pl.col("fixed_name").is_not_null()
        )
        .drop("fixed_name")
    )
