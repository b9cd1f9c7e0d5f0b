"""Find the verbs whose valence is most like each verb's.

A verb's *profile* says how many of its uses have each schema, each slot, each category in a slot
and each word in a slot. Nearly every verb has a person for a subject, so a feature weighs more the
fewer verbs have it. Two verbs are as similar as the cosine of their profiles, shrunk if either is
rare. A rare verb shows only the commonest features, and would otherwise be everyone's neighbour.

Here three verbs have the very same profile, but *nabyć* is rare:

>>> verbs = pl.DataFrame({"verb": ["kupić", "kupować", "nabyć"], "uses": [900.0, 900.0, 25.0]})
>>> profiles = verbs.with_columns(part=pl.lit("head"), feature=pl.lit("chleb"), count="uses")
>>> nearest_verbs(profiles).filter(verb="kupić").select("other", "similarity").rows()
[('kupować', 0.9), ('nabyć', 0.42)]
"""

import polars as pl
from scipy.sparse import csr_array

from valgraph.analytics.uses.fillers import HAS_CATEGORY, filler_lines
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Arguments, CountedUses, NearestVerbs
from valgraph.support.matrices import cells, numbering, row_products, sparse

LEAST_USES = 20  # a verb with fewer uses has no profile
# What each part of a profile contributes to the cosine. The weights were chosen by eye.
_PARTS = {"schema": 0.05, "slot": 0.15, "category": 0.2, "head": 0.6}
_DISCOUNT = 0.5  # is taken off every count, since what was seen once is often a parser's slip
_HALF_TRUSTED = 100  # two verbs with this many uses each get half of their cosine
_CHAMPIONS = 120  # how many verbs the search can reach through one feature; see `_shortlist`
_SHORTLIST = 6  # how many verbs are compared in full, for each neighbour that is wanted
_BATCH = 500  # how many verbs are searched for at once

weight = pl.col("weight")


def features(uses: CountedUses, arguments: Arguments) -> pl.DataFrame:
    """Count the features of each verb that has enough uses for a profile.

    The columns are verb, uses, part, feature and count. `part` is "schema", "slot", "category" or
    "head", and `feature` is a hash of one such thing, such as the head *kawa* in `np:acc`.
    """
    verbs = uses.drop_nulls("schema").group_by("verb").agg(uses=total())
    verbs = verbs.filter(pl.col("uses") >= LEAST_USES)
    parts = {
        "schema": uses.lazy().drop_nulls("schema").with_columns(slot=pl.lit("")),
        "slot": arguments.lazy(),
        "category": arguments.lazy().filter(HAS_CATEGORY),
        "head": filler_lines(arguments),
    }
    counts = pl.concat(
        lines.select(
            "verb", "count", feature=pl.concat_str(pl.lit(part), "slot", part, separator=" ").hash()
        )
        .join(verbs.lazy(), on="verb", how="semi")
        .group_by("verb", "feature")
        .agg(total())
        .with_columns(part=pl.lit(part, pl.Enum(list(_PARTS))))
        for part, lines in parts.items()
    )
    return counts.filter(pl.col("count") > _DISCOUNT).collect().join(verbs, on="verb")


def nearest_verbs(features: pl.DataFrame, k: int = 8) -> NearestVerbs:
    """Return the `k` nearest verbs of each verb, the most similar first.

    `features` is what the function of that name returns. The search is approximate.
    """
    verbs = features.select("verb", "uses").unique("verb").sort("verb").with_row_index("line")
    profiles = _profiles(
        features.drop("uses").join(verbs.drop("uses"), on="verb").drop("verb"), verbs
    )
    if profiles.is_empty():
        return verbs.select("verb", other="verb", similarity="uses").clear()
    vectors = sparse(profiles, "line", "column", weight)
    pairs = _shortlist(profiles, vectors, _SHORTLIST * k)
    cosine = pl.Series(row_products(vectors, pairs["line"], vectors, pairs["column"]))
    nearest = _greatest(pairs.with_columns(weight=cosine), "line", "column", k)
    lemma = pl.lit(verbs["verb"])
    return nearest.select(
        verb=lemma.gather("line"), other=lemma.gather("column"), similarity=weight.round(2)
    ).filter(pl.col("similarity") > 0)


def _profiles(counts: pl.DataFrame, verbs: pl.DataFrame) -> pl.DataFrame:
    """Return the verbs' vectors as cells: a verb's `line`, a feature's `column`, a `weight`.

    A rarer verb gets a shorter vector, which shrinks its similarity to every other.
    """
    features = pl.concat(_weighted(counts.filter(part=part), part, verbs) for part in _PARTS)
    uses = pl.lit(verbs["uses"]).gather("line")
    trust = uses / (uses + _HALF_TRUSTED)
    scaled = features.with_columns(weight * (trust / total(weight**2).over("line")).sqrt())
    # A feature that only one verb has counts towards its vector's length, but can match nothing.
    return scaled.filter("shared").select("line", weight, column=numbering("feature"))


def _weighted(counts: pl.DataFrame, part: str, verbs: pl.DataFrame) -> pl.DataFrame:
    """Weigh one part of the profiles: square roots of counts, times inverse verb frequency."""
    count, having = pl.col("count"), pl.col("having")
    weighted = counts.with_columns(having=pl.len().over("feature")).select(
        "line",
        "feature",
        weight=(count - _DISCOUNT).sqrt() * (1 + len(verbs) / having).log(),
        shared=having > 1,
    )
    return weighted.with_columns(weight * (_PARTS[part] / total(weight**2).over("line")).sqrt())


def _shortlist(profiles: pl.DataFrame, vectors: csr_array, size: int) -> pl.DataFrame:
    """Return for each verb (`line`) up to `size` others (`column`) worth comparing in full.

    A verb meets only the *champions* of its features, which are the verbs in which each weighs
    most. So the work grows with the number of verbs, and not with its square.
    """
    strongest = _greatest(profiles.select("line", "column", weight), "column", "line", _CHAMPIONS)
    champions = sparse(strongest, "column", "line", weight, vectors.shape[::-1])
    batches = []
    for start in range(0, vectors.shape[0], _BATCH):
        met = cells(vectors[start : start + _BATCH] @ champions, "weight")
        others = met.with_columns(pl.col("line") + start).filter(pl.col("line") != pl.col("column"))
        batches.append(_greatest(others, "line", "column", size))
    return pl.concat(batches)


def _greatest(table: pl.DataFrame, group: str, member: str, size: int) -> pl.DataFrame:
    """Keep the `size` rows of greatest weight in each `group`, in order. `member` breaks ties."""
    # One integer is much quicker to rank by than a weight and then a member.
    rank = (-weight * 1e6).round().cast(pl.Int64) * 2**32 + pl.col(member)
    ranked = table.with_columns(rank=rank)
    cut = ranked.group_by(group).agg(last=pl.col("rank").bottom_k(size).max())
    kept = ranked.join(cut, on=group).filter(pl.col("rank") <= pl.col("last"))
    return kept.sort(group, "rank").select(table.columns)
