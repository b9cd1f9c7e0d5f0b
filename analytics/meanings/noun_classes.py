"""Find classes of subjects or objects that come with other slots than the rest do.

One sees people, things and ideas in the same constructions, and that is one meaning. But one leads
(*prowadzić*) people somewhere and conversations with somebody, and a door leads nobody. Here the
last 20 of 60 uses have a conversation for their object, and only they have *z kimś*:

>>> members = pl.DataFrame({"row": range(60), "draft": "prowadzić", "count": 1.0, "least": 15})
>>> talks = members.tail(20).with_columns(pl.lit("rozmowa").alias("class"))
>>> slots = talks.select("row", slot=pl.lit("prepnp:z:inst"))
>>> contrasting(talks, members, slots, Thresholds()).rows()
[('prowadzić', 'rozmowa', 20.0)]

A class of objects may also stand out by itself, if its nouns keep to this one verb.

The functions here take the uses of *drafts*, which are meanings that may yet be divided. The column
`least` is the number of uses that a class needs to become a meaning of its own.
"""

import numpy as np
import polars as pl

from valgraph.analytics.aggregate.linkage import clusters
from valgraph.analytics.meanings.thresholds import Thresholds
from valgraph.model.grammar.categories import BEINGS, UNKNOWN
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import NounVectors, WordTotals
from valgraph.support.arrays import unit_rows
from valgraph.support.matrices import sparse

# Only this many of a slot's commonest nouns are clustered, since the work grows with their square.
_MOST_NOUNS = 150
_LEAST_NOUNS = 5  # the uses that a set of nouns needs before it is compared with another
ALIKE = 0.5  # the cosine above which two sets of nouns may be of one kind
_LEAST_IN_CLASS = 30  # the uses that a class needs, since a small one is easily found by chance
# The greatest share of a slot's nouns that a class may have, if only `loyal` makes it a meaning.
_MOST_OF_NOUNS = 0.5
_CATEGORY_WEIGHT = 0.5  # what a noun's category weighs beside its vector, whose length is 1
CLASS = ["draft", "class"]

count = pl.col("count")


def classes(fillers: pl.DataFrame, nouns: NounVectors, width: float) -> pl.DataFrame:
    """Cluster each draft's nouns, and return the `fillers` that are in a `class`.

    `fillers` has draft, head, count and least, and `width` is as in `clustered`. A class is named
    by its commonest noun. It has several nouns and enough uses, and the draft's other nouns are
    unlike it.
    """
    heads = (
        fillers.group_by("draft", "head")
        .agg(total(), pl.first("least").clip(_LEAST_IN_CLASS))
        .join(nouns, on="head")
        .filter(total().over("draft") >= 1.5 * pl.col("least"), pl.len().over("draft") > 1)
        .sort("draft", -count, "head")
        .filter(pl.int_range(pl.len()).over("draft") < _MOST_NOUNS)
    )
    heads = clustered(heads, ["draft"], width)
    large = heads.filter(pl.len().over(CLASS) > 1, total().over(CLASS) >= pl.col("least"))
    others = large.select(CLASS).unique().join(heads, on="draft")
    others = others.filter(pl.col("class") != pl.col("class_right"))
    pairs = mean_vectors(large, CLASS, nouns).join(mean_vectors(others, CLASS, nouns), on=CLASS)
    large = large.join(with_cosine(pairs).filter(pl.col("cosine") > ALIKE), on=CLASS, how="anti")
    return fillers.join(large.select(*CLASS, "head"), on=["draft", "head"])


def clustered(
    heads: pl.DataFrame, key: list[str], width: float, by_category: bool = False
) -> pl.DataFrame:
    """Cluster nouns by average linkage, and add each one's `class`, named by its first noun.

    Args:
        heads: Nouns with their `head` and `vector`, sorted by the columns of `key`.
        key: The columns whose values two nouns must share to be in one class.
        width: The mean cosine distance up to which nouns are joined.
        by_category: Whether to draw together nouns with the same `category`, and part the others.
    """
    vectors = unit_rows(heads["vector"].to_numpy().astype(np.float64))
    if by_category and len(heads):
        categories = heads["category"].fill_null(UNKNOWN).to_dummies().to_numpy()
        vectors = np.hstack([vectors, _CATEGORY_WEIGHT * categories])
    starts = heads.select(pl.struct(key).is_first_distinct().arg_true()).to_series().to_numpy()
    numbers = [
        clusters(own, "average", width) if len(own) > 1 else np.ones(1, np.int32)
        for own in np.split(vectors, starts)[1:]
    ]
    heads = heads.with_columns(number=np.concatenate([np.zeros(0, np.int32), *numbers]))
    return heads.with_columns(pl.first("head").over(*key, "number").alias("class")).drop("number")


def loyal(
    classed: pl.DataFrame, fillers: pl.DataFrame, words: WordTotals, least: float
) -> pl.DataFrame:
    """Return the `draft` and `class` of each class of objects whose nouns keep to this verb.

    Clothes keep to *nosić*, and are worn where other things are carried. Drinks keep to *pić* too,
    but they are most of its objects, and so leave no other meaning. People are anybody's object.

    Args:
        classed: The objects that are in a class, as `classes` returns them.
        fillers: All the objects of the drafts.
        words: How often each word occurs in the whole language.
        least: The share of those occurrences that must be objects of this draft.
    """
    nouns = fillers.drop_nulls("head").group_by("draft").agg(nouns=total())
    is_being = pl.col("category").is_in(BEINGS).fill_null(False)
    heads = classed.group_by(*CLASS, "head").agg(total(), beings=total(count * is_being))
    sums = heads.join(words, on="head").group_by(CLASS).agg(pl.sum("count", "anywhere", "beings"))
    return sums.join(nouns, on="draft").filter(
        count >= least * pl.col("anywhere"),
        count <= _MOST_OF_NOUNS * pl.col("nouns"),
        2 * pl.col("beings") < count,
    )[CLASS]


def contrasting(
    classed: pl.DataFrame, members: pl.DataFrame, slots: pl.DataFrame, thresholds: Thresholds
) -> pl.DataFrame:
    """Return the `draft`, `class` and `size` of each class that comes with other slots.

    The contrast adds up how much more or less often each slot comes with the class than with the
    rest of its draft, less one standard error for each slot.

    Args:
        classed: The uses that are in a class, with row, draft, class and count.
        members: All the uses of the drafts, with row, draft, count and least.
        slots: The `row` and `slot` of each phrase to compare.
        thresholds: Its `contrast` is what the sum must exceed.
    """
    classed = classed.select("row", *CLASS, "count").unique(["row", "class"])
    drafts = members.group_by("draft").agg(pl.first("least"), whole=total())
    size, rest = pl.col("size"), pl.col("whole") - pl.col("size")
    large = classed.group_by(CLASS).agg(size=total()).join(drafts, on="draft")
    large = large.filter(size >= pl.col("least"), rest >= pl.col("least"))

    def counted(uses: pl.DataFrame, key: list[str], name: str) -> pl.DataFrame:
        wanted = uses.join(large, on=key, how="semi").join(slots, on="row")
        return wanted.group_by(*key, "slot").agg(total().alias(name))

    inside, anywhere = pl.col("inside").fill_null(0), pl.col("anywhere")
    pooled = (anywhere / pl.col("whole")).clip(0, 1)
    error = (pooled * (1 - pooled) * (1 / size + 1 / rest)).sqrt()
    excess = ((inside / size - (anywhere - inside) / rest).abs() - error).clip(0)
    return (
        large.join(counted(members, ["draft"], "anywhere"), on="draft")
        .join(counted(classed, CLASS, "inside"), on=[*CLASS, "slot"], how="left")
        .group_by(CLASS)
        .agg(size.first(), contrast=total(excess))
        .filter(pl.col("contrast") > thresholds.contrast)
        .drop("contrast")
    )


def mean_vectors(fillers: pl.DataFrame, key: list[str], nouns: NounVectors) -> pl.DataFrame:
    """Return a unit `vector` for each value of `key`: the mean direction of its nouns.

    Each noun of the `fillers` weighs its count. A key with too few known nouns is left out.
    """
    known = fillers.group_by(*key, "head").agg(total())
    nouns = nouns.filter(pl.col("head").is_in(known["head"].unique().implode()))
    known = known.join(nouns.select("head").with_row_index("column"), on="head")
    known = known.filter(total().over(key) >= _LEAST_NOUNS).sort(key)
    known = known.with_columns(line=pl.struct(key).rle_id())
    lines = known.select(key).unique(maintain_order=True)
    counts = sparse(known, "line", "column", count, (len(lines), len(nouns)))
    return lines.with_columns(vector=unit_rows(counts @ nouns["vector"].to_numpy()))


def with_cosine(pairs: pl.DataFrame) -> pl.DataFrame:
    """Replace the two vectors in a join of two `mean_vectors` tables by their `cosine`."""
    products = pairs["vector"].to_numpy() * pairs["vector_right"].to_numpy()
    return pairs.with_columns(cosine=products.sum(axis=1)).drop("vector", "vector_right")
