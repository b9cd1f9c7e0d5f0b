"""Kinds of subject or object that come with other slots than the rest do.

One sees people, things and ideas in the same constructions, and that is one meaning. But one leads
(*prowadzić*) people somewhere and conversations with somebody, and a door leads nobody. A kind of
object may also stand out by itself, if its nouns keep to this one verb.

The functions here take the uses of *drafts*: meanings that may yet be divided. `members` has the
`row`, `draft`, `count` and `least` of each, which is the number of uses that a part of it needs.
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

_MOST_NOUNS = 150  # the commonest of a slot, since the work grows with their square
_LEAST_NOUNS = 5  # uses, before they are compared with others
ALIKE = 0.5  # the cosine from which two sets of nouns may be of one kind
_LEAST_IN_CLASS = 30  # uses: a small class is easily found by chance
_MOST_OF_NOUNS = 0.5  # of a slot are in a class that is a meaning by its nouns alone
_CATEGORY_WEIGHT = 0.5  # beside a vector of length 1
CLASS = ["draft", "class"]

count = pl.col("count")


def classes(fillers: pl.DataFrame, nouns: NounVectors, width: float) -> pl.DataFrame:
    """The fillers (draft, head, count, least) that are in a `class`, named by its commonest noun.

    A class has several nouns and enough uses, and the other nouns of its draft are unlike it.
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
    pairs = summed(large, CLASS, nouns).join(summed(others, CLASS, nouns), on=CLASS)
    large = large.join(with_cosine(pairs).filter(pl.col("cosine") > ALIKE), on=CLASS, how="anti")
    return fillers.join(large.select(*CLASS, "head"), on=["draft", "head"])


def clustered(
    heads: pl.DataFrame, key: list[str], width: float, by_category: bool = False
) -> pl.DataFrame:
    """Nouns with their `vector`, sorted by `key`, each with the first `head` of its `class`.

    The nouns of one key are joined into classes up to a mean cosine distance of `width`.
    `by_category` draws together those that have the same `category`, and parts the others.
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
    parts: pl.DataFrame, fillers: pl.DataFrame, words: WordTotals, least: float
) -> pl.DataFrame:
    """draft, class: the parts of these `fillers` whose nouns keep to the verb, at `least` so much.

    Clothes keep to *nosić*, and are worn where other things are carried. Drinks keep to *pić* too,
    but they are most of its objects, and so leave no other meaning. People are anybody's object.
    """
    nouns = fillers.drop_nulls("head").group_by("draft").agg(nouns=total())
    is_being = pl.col("category").is_in(BEINGS).fill_null(False)
    heads = parts.group_by(*CLASS, "head").agg(total(), beings=total(count * is_being))
    sums = heads.join(words, on="head").group_by(CLASS).agg(pl.sum("count", "anywhere", "beings"))
    return sums.join(nouns, on="draft").filter(
        count >= least * pl.col("anywhere"),
        count <= _MOST_OF_NOUNS * pl.col("nouns"),
        2 * pl.col("beings") < count,
    )[CLASS]


def contrasting(
    parts: pl.DataFrame, members: pl.DataFrame, slots: pl.DataFrame, thresholds: Thresholds
) -> pl.DataFrame:
    """draft, class, size: the parts (row, draft, class, count) whose `slots` (row, slot) differ.

    The contrast adds up how much more or less often each slot comes with the part than with the
    rest of its draft, less one standard error.
    """
    parts = parts.select("row", *CLASS, "count").unique(["row", "class"])
    drafts = members.group_by("draft").agg(pl.first("least"), whole=total())
    size, rest = pl.col("size"), pl.col("whole") - pl.col("size")
    large = parts.group_by(CLASS).agg(size=total()).join(drafts, on="draft")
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
        .join(counted(parts, CLASS, "inside"), on=[*CLASS, "slot"], how="left")
        .group_by(CLASS)
        .agg(size.first(), contrast=total(excess))
        .filter(pl.col("contrast") > thresholds.contrast)
        .drop("contrast")
    )


def summed(fillers: pl.DataFrame, key: list[str], nouns: NounVectors) -> pl.DataFrame:
    """For each key that has enough known nouns, the direction of their sum, as its `vector`."""
    known = fillers.group_by(*key, "head").agg(total())
    nouns = nouns.filter(pl.col("head").is_in(known["head"].unique().implode()))
    known = known.join(nouns.select("head").with_row_index("column"), on="head")
    known = known.filter(total().over(key) >= _LEAST_NOUNS).sort(key)
    known = known.with_columns(line=pl.struct(key).rle_id())
    lines = known.select(key).unique(maintain_order=True)
    counts = sparse(known, "line", "column", count, (len(lines), len(nouns)))
    return lines.with_columns(vector=unit_rows(counts @ nouns["vector"].to_numpy()))


def with_cosine(pairs: pl.DataFrame) -> pl.DataFrame:
    """The join of two tables that `summed` gave, with the `cosine` of each pair."""
    products = pairs["vector"].to_numpy() * pairs["vector_right"].to_numpy()
    return pairs.with_columns(cosine=products.sum(axis=1)).drop("vector", "vector_right")
