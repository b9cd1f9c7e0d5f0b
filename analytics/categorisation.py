"""One category for each head: by rule for pronouns and numerals, and by EM for nouns and names.

`zamek` is a building or a lock, and `pole` a place or a quantity. Every noun shares its count among
its candidate categories, and the shares add up to what each slot of each verb prefers. A noun then
shares its count anew, by three things:

- its *prior*, from the category table or a guess;
- the *preference* of this slot, as shown by its other nouns. A rare verb leans on what the same
  slot prefers with all verbs;
- its *leaning*: what all the slots that it fills prefer. A `restaurant` that elsewhere serves and
  charges is a group here too.

The tables here:

    fillers     verb, slot, head, kind, trait, category (if given), count
    candidates  lemma, name, category, weight: a category table
    nouns       verb, slot, lemma, name, trait, count, and the `chosen` category, `known` or not
"""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valgraph.analytics.guessing import CATEGORY, WORD, priors
from valgraph.model.categories import CATEGORIES, UNKNOWN
from valgraph.model.observations import NONE, row_hash, total

KNOWN, GUESSED = "known", "guessed"

# Tuned as docs/categories.md tells. More rounds gain nothing.
_ROUNDS = 2
_PRIOR_POWER = 1.3
_PREFERENCE_POWER = 0.8
_LEANING_POWER = 2.0
_COMMONNESS_DISCOUNT = 0.7  # at 1, a category gains nothing from being common in the corpus
_SLOT_WEIGHT = 30  # how many of a verb's own nouns the slot's general preference is worth
_CORPUS_WEIGHT = 20  # the same for a slot, and the corpus as a whole
_LEANING_DOUBT = 2  # in uses that lean no way
_FLOOR = 0.001  # no category is ruled out in any slot

_NOUN = ["verb", "slot", *WORD]
_IS_NOUN = pl.col("kind").is_in(["noun", "name"])
_IS_OPEN = _IS_NOUN & pl.col("category").is_null()

Floats = NDArray[np.float64]
Groups = NDArray[np.intp]


def fit_nouns(fillers: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """The category of each noun in each slot of each verb."""
    return _chosen(_keyed(fillers).filter(_IS_OPEN).group_by(_NOUN).agg(total()), candidates)


def categorise(
    fillers: pl.DataFrame,
    candidates: pl.DataFrame,
    nouns: pl.DataFrame,
    pronouns: Mapping[str, str],
) -> pl.DataFrame:
    """The fillers with `category` and `certainty`, both null where a slot came without a head."""
    keyed = _keyed(fillers)
    fitted = nouns.select("chosen", "known", key=row_hash(_NOUN))
    found = keyed.with_columns(key=row_hash(_NOUN)).join(
        fitted, on="key", how="left", maintain_order="left"
    )
    unseen = found.filter(_IS_OPEN, pl.col("known").is_null()).select(_NOUN).unique()
    if len(unseen):
        # With a count of 0 they are judged by what was fitted, and change nothing in it.
        counts = pl.concat([nouns.select(*_NOUN, "count"), unseen.with_columns(count=0.0)])
        return categorise(fillers, candidates, _chosen(counts, candidates), pronouns)
    listed = pl.col("lemma").replace_strict(dict(pronouns), default=None, return_dtype=pl.String)
    return fillers.with_columns(_by_rule(found.with_columns(listed=listed)))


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


def _by_rule(found: pl.DataFrame) -> pl.DataFrame:
    """The category and the certainty that the first fitting rule gives."""
    kind, trait, listed = pl.col("kind"), pl.col("trait"), pl.col("listed")
    # Parsers tag `to` as a noun, and a wordnet has an abbreviation of that spelling.
    is_pronoun = (kind == "pronoun") | ((kind == "noun") & listed.is_not_null())
    chosen = pl.when(_IS_NOUN & ~is_pronoun).then(pl.col("chosen").cast(pl.String))
    known = pl.coalesce(
        "category",
        pl.when(is_pronoun, listed != UNKNOWN).then(listed),
        pl.when(trait == "speaker").then(pl.lit("person")),
        pl.when("known").then(chosen),
        pl.when(kind == "numeral", trait != "human").then(pl.lit("quantity")),
    )
    guessed = pl.coalesce(
        chosen,
        pl.when(trait == "human").then(pl.lit("person")),
        pl.when(trait == "verbal").then(pl.lit("act")),
    )
    unknown = pl.when(kind.is_not_null()).then(pl.lit(UNKNOWN))
    answers = found.select(sure=known, category=pl.coalesce(known, guessed, unknown))
    category = pl.col("category")
    return answers.select(
        category,
        certainty=pl.when(category.is_null() | (category == UNKNOWN))
        .then(category)
        .when(pl.col("sure").is_null())
        .then(pl.lit(GUESSED))
        .otherwise(pl.lit(KNOWN)),
    )


def _keyed(fillers: pl.DataFrame) -> pl.DataFrame:
    return fillers.select(
        *("verb", "slot", "kind", "category", "count"),
        pl.col("trait").fill_null(NONE),
        lemma=pl.col("head").str.to_lowercase().fill_null(""),
        name=pl.col("kind") == "name",
    )


def _chosen(nouns: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """The nouns in a fixed order, so that sums are the same, each with its likeliest category."""
    nouns = nouns.sort(*WORD, "slot", "verb")
    numbered = nouns.with_row_index("noun").select(
        "noun",
        "count",
        word=pl.struct(WORD).rle_id(),
        slot=pl.col("slot").rank("dense"),
        verb=pl.col("verb").rank("dense"),
    )
    numbered = numbered.with_columns(
        verb_slot=(pl.col("verb").cast(pl.UInt64) * 2**32 + pl.col("slot")).rank("dense")
    )
    words = nouns.filter(numbered["word"].is_first_distinct())
    options = numbered.join(priors(words, candidates), on="word", maintain_order="left_right")
    chance = pl.Series(_posteriors(options))
    best = (
        options.select("noun", "known", chosen="category", chance=chance)
        .filter(pl.col("chance") == pl.col("chance").max().over("noun"))
        .unique("noun", keep="first")
    )
    found = numbered.select("noun").join(best, on="noun", how="left", maintain_order="left")
    return nouns.with_columns(
        found.select(pl.col("chosen").cast(CATEGORY), pl.col("known").fill_null(False))
    )


def _posteriors(options: pl.DataFrame) -> Floats:
    """How likely each candidate is for its noun."""
    noun, word, slot, verb_slot, category = (
        options[name].to_physical().to_numpy().astype(np.intp)
        for name in ("noun", "word", "slot", "verb_slot", "category")
    )
    word_category, slot_category, own_category = (
        groups * len(CATEGORIES) + category for groups in (word, slot, verb_slot)
    )
    # A phrase that is said over and over is not that much more evidence.
    uses = np.sqrt(options["count"].to_numpy())
    prior = options["prior"].to_numpy() ** _PRIOR_POWER
    word_uses = _summed(uses, word_category) + _LEANING_DOUBT

    chance = prior / _summed(prior, noun)
    for _ in range(_ROUNDS):
        share = uses * chance
        common = (_summed(share, category) + 1) / (share.sum() + len(CATEGORIES))
        general = _smoothed(
            _summed(share, slot_category), _summed(share, slot), common, _CORPUS_WEIGHT
        )
        # A noun is left out of its own evidence, or it would only confirm its prior.
        others = _summed(share, own_category) - share, _summed(share, verb_slot) - uses
        preference = _smoothed(*others, general, _SLOT_WEIGHT) + _FLOOR
        leaning = np.exp(_summed(uses * np.log(preference / common), word_category) / word_uses)
        score = (
            prior
            * (preference / common**_COMMONNESS_DISCOUNT) ** _PREFERENCE_POWER
            * leaning**_LEANING_POWER
        )
        chance = score / _summed(score, noun)
    return np.asarray(chance, np.float64)


def _summed(values: Floats, groups: Groups) -> Floats:
    """For each value, the sum of its group."""
    return np.bincount(groups, values).astype(np.float64, copy=False).take(groups)


def _smoothed(part: Floats, whole: Floats, expected: Floats, weight: float) -> Floats:
    return (part + weight * expected) / (whole + weight)
