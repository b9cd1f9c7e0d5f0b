"""Wordnets as two tables, and the noun categories and concepts that valgraph takes from them.

    senses   lemma (as spelt), synset, weight
    synsets  synset (its row number), category, concept (a unique name), depth,
             above (itself and all its hypernyms)

Princeton WordNet 3.0's synsets ship with three more columns: `offset`, `count` in its tagged
texts, and the number of `languages` in which Wiktionary has a word for the synset.

A noun may have senses in several categories, and to treat them all as equally likely would give
rare senses too much say. So senses are weighted, and a category weighs as much as its senses:

>>> synsets = hierarchy(["artifact", None, "act"], ["device", "lock", "hold"], [[], [0], []])
>>> senses = pl.DataFrame({"lemma": "lock", "synset": [1, 2], "weight": [6.0, 0.5]})
>>> category_weights(senses, synsets).select("category", "weight").rows()
[('artifact', 6.0), ('act', 0.5)]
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
# The search for a synset's hypernyms stops at this many, which is far more than any real one has.
_MAX_ABOVE = 100


def princeton(*columns: str) -> pl.DataFrame:
    """Read the noun synsets of WordNet 3.0, in the order of their offsets.

    The table has `synset` and the named `columns`, or all of them if none is named.
    """
    table = pl.read_parquet(PRINCETON, columns=list(columns) or None, glob=False)
    return table.with_row_index("synset")


def hierarchy(
    categories: Sequence[str | None], concepts: Sequence[str], hypernyms: Sequence[Iterable[int]]
) -> pl.DataFrame:
    """Build the table of synsets from each one's category, unique name and direct hypernyms.

    The three sequences are indexed by the synset's number. A synset without a category takes that
    of its nearest hypernym that has one.
    """
    rows = []
    for synset, concept in enumerate(concepts):
        above, level = [synset], [synset]
        # Climb a level at a time, and not by recursion, because some wordnets have cycles.
        while len(above) < _MAX_ABOVE and (
            level := sorted({each for lower in level for each in hypernyms[lower]} - set(above))
        ):
            above += level
        category = next(filter(None, (categories[each] for each in above)), None)
        rows.append((category, concept, min(len(above) - 1, _MAX_ABOVE), above))
    return pl.DataFrame(rows, _SYNSETS, orient="row").with_row_index("synset")


def counted_weight(count: float, rank: int) -> float:
    """Return a sense's weight from its `count` in tagged texts and its `rank` among its lemma's."""
    return count + 1 / rank


def with_borrowed_weights(senses: pl.DataFrame) -> pl.DataFrame:
    """Weight senses that are linked to Princeton WordNet by how common their concepts are.

    Commonness is estimated from the synset's count in tagged English texts, and from the number of
    languages in which Wiktionary has a word for it.
    """
    commonness = (pl.col("count") + 1) ** 0.6 * (pl.col("languages") + 5) ** 0.4
    table = princeton("count", "languages").select(commonness).to_series()
    return senses.with_columns(pl.col("weight") * table.gather(senses["synset"]))


def with_weights_by_breadth(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Weight senses that have no counts, so that those with many hyponyms weigh more."""
    at_or_below = np.bincount(synsets["above"].explode().drop_nulls().to_numpy())
    breadth = pl.Series(1 + np.log(at_or_below)).gather(senses["synset"])
    return senses.with_columns((pl.col("weight") * breadth).round(6))


def category_weights(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Return `lemma`, `name`, `category` and `weight`, the sum over the senses in that category.

    `name` says whether the row is for the lemma as a proper name.
    """
    return (
        _keyed(senses, synsets)
        .group_by("lemma", "name", "category", maintain_order=True)
        .agg(pl.col("weight").sum())
    )


def concept_shares(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Return `lemma`, `concept`, `weight` and `depth` for each concept at or above a sense.

    `weight` is the weighted share of the lemma's senses that are at or under the concept. Its
    senses as a proper name count only if it has none as a common noun.
    """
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
    """Return the senses that have a `category`, in lower case, with `name` marking proper names."""
    lemma = pl.col("lemma")
    is_name = lemma.str.contains(r"^\p{Lu}")
    # If nearly all lemmas have a capital, as in German, each counts as a name and a common noun.
    if (senses.select(is_name.mean()).item() or 0) > 0.9:
        senses = pl.concat([senses, senses.with_columns(lemma.str.to_lowercase())])
    return senses.with_columns(
        lemma.str.to_lowercase(),
        name=is_name,
        category=synsets["category"].gather(senses["synset"]),
    ).drop_nulls("category")
