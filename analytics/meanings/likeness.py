"""The stage that learns from the whole corpus which nouns are alike, for drafting meanings.

The 26 categories are too coarse for that: a dress and a door are both artifacts. So a noun gets a
*profile*. It has the slots of verbs that the noun fills more often than chance would have it, and
the noun's categories, which are all that is known of a rare noun. Profiles are cut down to their
main dimensions, so that two nouns can be alike without sharing any one slot.

>>> profiles = csr_array([[1.0, 1, 0], [2, 2, 0], [0, 0, 1]])  # three nouns in three slots
>>> dress, wig, door = unit_rows(_reduced(profiles))
>>> bool(dress @ wig > 0.99), bool(dress @ door > 0.01)
(True, False)

The stage also counts the complements that each verb's partners take.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from valgraph.analytics.filter.phrases import IS_MARKER
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.meanings import complements
from valgraph.analytics.uses.fillers import HAS_CATEGORY
from valgraph.model.tables.fit import Headwords, Likeness
from valgraph.model.tables.observations import row_hash, total
from valgraph.model.tables.stages import NOUN_DIMENSIONS, NOUN_VECTORS, Counted, NounVectors
from valgraph.support.arrays import Floats, unit_rows
from valgraph.support.matrices import numbering, sparse

_LEAST_USES = 2  # a noun with fewer uses is judged by its categories alone
_LEAST_NOUNS = 3  # a verb's slot with fewer different nouns is left out of the profiles
_CATEGORY_WEIGHT = 0.3  # the length of a profile's categories, where that of its slots is 1
_ROUNDS = 4  # the power iterations of the decomposition

count, weight = pl.col("count"), pl.col("weight")


class Tally(NamedTuple):
    """The counts that `fit` needs from each part of a language.

    `in_slots` counts each common noun in each verb's slot, and `categories` counts it in each
    category. In both, `feature` is a hash of that slot or category. `complements` counts each
    lexeme's uses with each complement.
    """

    in_slots: pl.DataFrame
    categories: pl.DataFrame
    complements: pl.DataFrame


def tally(counted: Counted) -> Tally:
    """Count the nouns and the complements that some verbs take."""
    nouns = counted.arguments.filter(kind="noun").drop_nulls("head")
    head = pl.col("head").str.to_lowercase()
    in_slots = nouns.group_by(head, feature=row_hash(["verb", "slot"])).agg(total())
    categories = nouns.filter(HAS_CATEGORY).group_by(head, feature=row_hash(["category"]))
    slots = counted.arguments.group_by("verb", "schema", "slot").agg(total())
    slots = slots.filter(~pl.col("schema").str.contains("=", literal=True))  # no idioms
    slots = slots.with_columns(markers_in(slots["schema"]), is_argument=True).filter(~IS_MARKER)
    return Tally(
        in_slots, categories.agg(total()), complements.governed(complements.of_slots(slots))
    )


def fit(tallied: Tally, headwords: Headwords) -> Likeness:
    """Return a vector for each noun, and how often each lexeme's partners have its complements."""
    pairs = headwords.partners.select("verb", "partner").unique()
    theirs = pairs.join(tallied.complements.rename({"verb": "partner"}), on="partner")
    theirs = theirs.group_by(complements.OF_LEXEME).agg(total())
    own = tallied.complements.select(complements.OF_LEXEME)
    theirs = theirs.join(own, on=complements.OF_LEXEME, how="semi")
    return Likeness(_noun_vectors(tallied), theirs.sort(complements.OF_LEXEME))


def _noun_vectors(tallied: Tally) -> NounVectors:
    """Return each noun's reduced profile, as a vector of length 127 in whole bytes."""
    heads = tallied.in_slots["head"].unique().sort()
    numbered = pl.col("head").cast(pl.Enum(heads)).to_physical()
    profiles = _profiles(*(table.with_columns(numbered) for table in tallied[:2]))
    if profiles.is_empty():
        return pl.DataFrame(schema=NOUN_VECTORS)
    heads = heads.gather(profiles["head"].unique().sort())
    profiles = profiles.select(weight, line=numbering("head"), column=numbering("feature"))
    vectors = unit_rows(_reduced(sparse(profiles, "line", "column", weight)))
    # Subtract what all nouns share, so that two with nothing else in common are at right angles.
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    stored = np.zeros((len(vectors), NOUN_DIMENSIONS), np.int8)
    stored[:, : vectors.shape[1]] = np.round(vectors * np.iinfo(np.int8).max)
    table = pl.DataFrame({"head": heads, "vector": stored})
    return table.filter(np.count_nonzero(stored, axis=1) > 0).cast(NOUN_VECTORS)


def _profiles(in_slots: pl.DataFrame, categories: pl.DataFrame) -> pl.DataFrame:
    """Return the nouns' profiles, as rows of head, feature and weight.

    A slot weighs by its positive pointwise mutual information with the noun, over damped counts.
    """
    uses = in_slots.group_by("head").agg(total())
    in_slots = in_slots.filter(
        total().over("head") >= _LEAST_USES, pl.len().over("feature") >= _LEAST_NOUNS
    ).with_columns(count.log1p())
    lift = count * total() / total().over("head") / total().over("feature")
    in_slots = in_slots.with_columns(weight=lift.log() * count.sqrt())
    categories = categories.group_by("head", "feature").agg(weight=total())
    profiles = pl.concat([_scaled(in_slots, 1), _scaled(categories, _CATEGORY_WEIGHT)])
    # Frequent nouns have more say in what the main dimensions are.
    return profiles.join(uses, on="head").select("head", "feature", weight * count.log1p())


def _scaled(features: pl.DataFrame, length: float) -> pl.DataFrame:
    """Drop the features that weigh next to nothing, and scale each noun's others to `length`."""
    positive = features.filter(weight > 0.01).select("head", "feature", weight)
    return positive.with_columns(weight * length / total(weight**2).over("head").sqrt())


def _reduced(profiles: csr_array) -> Floats:
    """Project the rows on their main dimensions, by Halko's randomised SVD."""
    size = min(NOUN_DIMENSIONS, *profiles.shape)
    basis = np.random.default_rng(0).standard_normal((profiles.shape[0], size))
    for _ in range(_ROUNDS):
        basis = profiles @ (profiles.T @ basis)
        squares, axes = np.linalg.eigh(basis.T @ basis)
        is_real = squares > squares.max() * 1e-12
        basis = basis @ (axes[:, is_real] / np.sqrt(squares[is_real]))
    reach = profiles.T @ basis
    squares, axes = np.linalg.eigh(reach.T @ reach)
    return np.asarray(basis @ axes * squares.clip(0) ** 0.25)
