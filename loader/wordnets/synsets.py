"""Wordnets as two tables, and what valgraph takes from them.

    senses   lemma (as spelt), synset, weight
    synsets  synset (its row number), category, concept (a unique name), depth,
             above (itself and all its hypernyms)

Princeton WordNet 3.0's synsets ship with three more columns: `offset`, `count` in its tagged
texts, and the number of `languages` in which Wiktionary has a word for the synset.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from valgraph.loader.shipped import DATA

PRINCETON = DATA / "categories" / "synsets.parquet"
# The interlingual index numbers the nouns of WordNet 3.0 from here on, in the order of offsets.
FIRST_NOUN_ILI = 35545

SENSES = pl.Schema({"lemma": pl.String(), "synset": pl.UInt32(), "weight": pl.Float64()})
_SYNSETS = pl.Schema(
    {
        "category": pl.String(),
        "concept": pl.String(),
        "depth": pl.UInt8(),
        "above": pl.List(pl.UInt32()),
    }
)
_MAX_ABOVE = 100  # far more than any real synset has


def princeton(*columns: str) -> pl.DataFrame:
    """The noun synsets of WordNet 3.0, in the order of their offsets."""
    table = pl.read_parquet(PRINCETON, columns=list(columns) or None, glob=False)
    return table.with_row_index("synset")


def hierarchy(
    categories: Sequence[str | None], concepts: Sequence[str], hypernyms: Sequence[Iterable[int]]
) -> pl.DataFrame:
    """The table of synsets. One without a category has that of the nearest hypernym with one."""
    rows = []
    for synset, concept in enumerate(concepts):
        above, level = [synset], [synset]
        # Levels and not recursion, because some wordnets have cycles.
        while len(above) < _MAX_ABOVE and (
            level := sorted({each for lower in level for each in hypernyms[lower]} - set(above))
        ):
            above += level
        category = next(filter(None, (categories[each] for each in above)), None)
        rows.append((category, concept, min(len(above) - 1, _MAX_ABOVE), above))
    return pl.DataFrame(rows, _SYNSETS, orient="row").with_row_index("synset")


def counted_weight(count: float, rank: int) -> float:
    """A sense weighs its count in tagged texts, plus a share that falls with its rank."""
    return count + 1 / rank


def with_borrowed_weights(senses: pl.DataFrame) -> pl.DataFrame:
    """Senses that are linked to Princeton's, with those of common concepts made heavier."""
    commonness = (pl.col("count") + 1) ** 0.6 * (pl.col("languages") + 5) ** 0.4
    table = princeton("count", "languages").select(commonness).to_series()
    return senses.with_columns(pl.col("weight") * table.gather(senses["synset"]))


def with_weights_by_breadth(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Senses that nobody has counted, with those that have many hyponyms made heavier."""
    at_or_below = np.bincount(synsets["above"].explode().drop_nulls().to_numpy())
    breadth = pl.Series(1 + np.log(at_or_below)).gather(senses["synset"])
    return senses.with_columns((pl.col("weight") * breadth).round(6))


def category_weights(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """`lemma`, `name`, `category` and `weight`: a category weighs as much as its senses."""
    return (
        _keyed(senses, synsets)
        .group_by("lemma", "name", "category", maintain_order=True)
        .agg(pl.col("weight").sum())
    )


def concept_shares(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """`lemma`, `concept`, `weight` and `depth`. Names count only where no common noun does."""
    weight, synset = pl.col("weight"), pl.col("synset")
    keyed = _keyed(senses, synsets).with_row_index("first")
    keyed = keyed.with_columns(pl.col("first").min().over("lemma"))
    shares = (
        keyed.filter(pl.col("name") == pl.col("name").all().over("first"))
        .select(
            "first",
            weight / weight.sum().over("first"),
            synset=pl.lit(synsets["above"]).gather(synset),
        )
        .explode("synset")
        .group_by("first", "synset", maintain_order=True)
        .agg(weight.sum().round(6))
    )
    named = synsets.select("concept", "depth")[shares["synset"]]
    return named.select(
        keyed["lemma"].gather(shares["first"]), "concept", shares["weight"], pl.col("depth")
    )


def _keyed(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    lemma = pl.col("lemma")
    is_name = lemma.str.contains(r"^\p{Lu}")
    # German writes every noun with a capital, which then tells nothing.
    if (senses.select(is_name.mean()).item() or 0) > 0.9:
        senses = pl.concat([senses, senses.with_columns(lemma.str.to_lowercase())])
    return senses.with_columns(
        lemma.str.to_lowercase(),
        name=is_name,
        category=synsets["category"].gather(senses["synset"]),
    ).drop_nulls("category")
