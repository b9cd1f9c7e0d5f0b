"""One category for each head, chosen among its candidates by EM.

`zamek` is a building or a lock, and `pole` a place or a quantity. Which one a verb's slot wants is
learnt from all the nouns seen there: every noun shares its count among its candidate categories,
in proportion to the candidate's own weight and to the slot's preference; the shares add up to new
preferences; and so on. A rare verb leans on what the same slot prefers with all verbs.

The tables here:

    fillers      verb, slot, head, kind, trait, category (if given), count
    candidates   lemma, name, category, weight: a category table
    preferences  verb, slot, category, expected: how many nouns of that category the slot had
"""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
import polars as pl

from valgraph.model.categories import UNKNOWN
from valgraph.model.observations import total

_ROUNDS = 8
_SLOT_WEIGHT = 10  # how many of a verb's own nouns the slot's general preference is worth
_SLOT_FLOOR = 0.02  # no category is ruled out in any slot
_NOUN = ["verb", "slot", "lemma", "name"]

Numbers = TypeVar("Numbers", pl.Expr, np.ndarray[tuple[int, ...], np.dtype[np.float64]])


def fit_preferences(fillers: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """What each slot of each verb prefers."""
    nouns = _nouns(fillers).group_by(_NOUN).agg(total())
    options = _options(nouns, candidates).sort(*_NOUN, "category")
    noun, own, general, slot = (
        options.select(pl.struct(key).rank("dense") - 1).to_series().to_numpy()
        for key in (_NOUN, ["verb", "slot", "category"], ["slot", "category"], ["slot"])
    )
    count, weight = options["count"].to_numpy(), options["weight"].to_numpy()

    def summed(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
        return np.bincount(groups, values).take(groups)

    score = weight
    for _ in range(_ROUNDS):
        share = count * score / summed(score, noun)
        score = _score(weight, summed(share, own), summed(share, general) / summed(share, slot))
    expected = options.with_columns(count=share).group_by("verb", "slot", "category")
    return expected.agg(expected=total()).sort("verb", "slot", "category")


def _score(weight: Numbers, expected: Numbers, slot_share: Numbers) -> Numbers:
    return weight * (expected + _SLOT_WEIGHT * (slot_share + _SLOT_FLOOR))


def categorise(
    fillers: pl.DataFrame,
    candidates: pl.DataFrame,
    preferences: pl.DataFrame,
    pronouns: Mapping[str, str],
) -> pl.DataFrame:
    """The fillers with a `category` each. It stays null where a slot came without any head."""
    general = preferences.group_by("slot", "category").agg(expected=total("expected"))
    general = general.select(
        "slot", "category", share=pl.col("expected") / total("expected").over("slot")
    )
    chosen = (
        _options(_nouns(fillers).select(_NOUN).unique(), candidates)
        .join(preferences, on=["verb", "slot", "category"], how="left")
        .join(general, on=["slot", "category"], how="left")
        .with_columns(
            score=_score(
                pl.col("weight"),
                pl.col("expected").fill_null(0),
                pl.col("share").fill_null(0).fill_nan(0),
            )
        )
        .sort("score", "category", descending=[True, False])
        .unique(_NOUN, keep="first")
        .select(*_NOUN, chosen="category")
    )
    kind, trait = pl.col("kind"), pl.col("trait")
    listed = (
        pl.col("lemma")
        .replace_strict(dict(pronouns), default=None, return_dtype=pl.String)
        .replace(UNKNOWN, None)
    )
    is_person = trait.is_in(["speaker", "human"])
    found = pl.coalesce(
        pl.when(kind == "pronoun").then(listed),
        pl.when(is_person & (kind != "noun")).then(pl.lit("person")),
        pl.when(kind.is_in(["noun", "name"])).then("chosen"),
        pl.when(is_person).then(pl.lit("person")),
        pl.when(trait == "verbal").then(pl.lit("act")),
        pl.when(kind == "numeral").then(pl.lit("quantity")),
        pl.when(kind.is_not_null()).then(pl.lit(UNKNOWN)),
    )
    return (
        _keyed(fillers)
        .join(chosen, on=_NOUN, how="left", maintain_order="left")
        .with_columns(category=pl.coalesce("category", found))
        .select(fillers.columns)
    )


def coverage(fillers: pl.DataFrame, candidates: pl.DataFrame) -> float | None:
    """The share of common-noun heads that the table knows."""
    nouns = fillers.filter(pl.col("kind") == "noun")
    known = pl.col("head").str.to_lowercase().is_in(candidates["lemma"].implode())
    known = known.fill_null(False) | pl.col("category").is_not_null()
    return (
        float(nouns.select((known * pl.col("count")).sum() / total()).item())
        if len(nouns)
        else None
    )


def _keyed(fillers: pl.DataFrame) -> pl.DataFrame:
    return fillers.with_columns(
        lemma=pl.col("head").str.to_lowercase(), name=pl.col("kind") == "name"
    )


def _nouns(fillers: pl.DataFrame) -> pl.DataFrame:
    return _keyed(
        fillers.filter(pl.col("kind").is_in(["noun", "name"]), pl.col("category").is_null())
    )


def _options(nouns: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """Each noun's candidates. Names have their own, so that `Bush` is no plant."""
    only_names = candidates.filter(pl.col("name").all().over("lemma")).with_columns(name=False)
    return nouns.join(pl.concat([candidates, only_names]), on=["lemma", "name"])
