"""What the meanings of one verb need of the whole corpus: which nouns are alike, and its partner.

A noun's *profile* has the slots of verbs that it fills more often than chance would have it, and
its categories, which are all that is known of a rare noun. Profiles are cut down to their main
dimensions, so that two nouns can be alike without sharing any one slot.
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

_LEAST_USES, _LEAST_NOUNS = 2, 3  # of a noun that is judged by its slots; of a slot that tells
_CATEGORY_WEIGHT = 0.3
_ROUNDS = 4

count, weight = pl.col("count"), pl.col("weight")


class Tally(NamedTuple):
    """Each common noun's uses in each verb's slot and in each category, which are its `feature`s.

    `complements` has the uses of each complement of a lexeme.
    """

    in_slots: pl.DataFrame
    categories: pl.DataFrame
    complements: pl.DataFrame


def tally(counted: Counted) -> Tally:
    """What some verbs take."""
    nouns = counted.arguments.filter(kind="noun").drop_nulls("head")
    head = pl.col("head").str.to_lowercase()
    in_slots = nouns.group_by(head, feature=row_hash(["verb", "slot"])).agg(total())
    categories = nouns.filter(HAS_CATEGORY).group_by(head, feature=row_hash(["category"]))
    slots = counted.arguments.group_by("verb", "schema", "slot").agg(total())
    slots = slots.filter(~pl.col("schema").str.contains("=", literal=True))  # an idiom's
    slots = slots.with_columns(markers_in(slots["schema"]), is_argument=True).filter(~IS_MARKER)
    return Tally(
        in_slots, categories.agg(total()), complements.governed(complements.of_slots(slots))
    )


def fit(tallied: Tally, headwords: Headwords) -> Likeness:
    """The nouns' vectors, and what each verb's aspect partners take."""
    pairs = headwords.partners.select("verb", "partner").unique()
    theirs = pairs.join(tallied.complements.rename({"verb": "partner"}), on="partner")
    theirs = theirs.group_by(complements.OF_LEXEME).agg(total())
    own = tallied.complements.select(complements.OF_LEXEME)
    theirs = theirs.join(own, on=complements.OF_LEXEME, how="semi")
    return Likeness(_noun_vectors(tallied), theirs.sort(complements.OF_LEXEME))


def _noun_vectors(tallied: Tally) -> NounVectors:
    heads = tallied.in_slots["head"].unique().sort()
    numbered = pl.col("head").cast(pl.Enum(heads)).to_physical()
    profiles = _profiles(*(table.with_columns(numbered) for table in tallied[:2]))
    if profiles.is_empty():
        return pl.DataFrame(schema=NOUN_VECTORS)
    heads = heads.gather(profiles["head"].unique().sort())
    profiles = profiles.select(weight, line=numbering("head"), column=numbering("feature"))
    vectors = unit_rows(_reduced(sparse(profiles, "line", "column", weight)))
    # Without what all nouns share, two that have nothing else in common are at right angles.
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    stored = np.zeros((len(vectors), NOUN_DIMENSIONS), np.int8)
    stored[:, : vectors.shape[1]] = np.round(vectors * np.iinfo(np.int8).max)
    table = pl.DataFrame({"head": heads, "vector": stored})
    return table.filter(np.count_nonzero(stored, axis=1) > 0).cast(NOUN_VECTORS)


def _profiles(in_slots: pl.DataFrame, categories: pl.DataFrame) -> pl.DataFrame:
    """head, feature, weight: each noun's profile."""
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
    positive = features.filter(weight > 0.01).select("head", "feature", weight)
    return positive.with_columns(weight * length / total(weight**2).over("head").sqrt())


def _reduced(profiles: csr_array) -> Floats:
    """The rows in their main dimensions, by Halko's randomised singular value decomposition."""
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
