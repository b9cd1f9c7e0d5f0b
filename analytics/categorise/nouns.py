"""Give each head one category: by rule for pronouns and numerals, and by EM for nouns and names.

English `date` is a time or a food, and Polish `pole` a place or a quantity. Always taking a noun's
commonest category would ignore the verb. So every noun shares its count among its candidate
categories, and the shares add up to what each slot of each verb prefers. A noun then shares its
count anew, by three things:

- its *prior*, from the category table or a guess;
- the *preference* of this slot, as shown by its other nouns. A rare verb leans on what the same
  slot prefers with all verbs;
- its *leaning*: what all the slots that it fills prefer. A `restaurant` that elsewhere serves and
  charges is a group here too.

Here a `date` may be a food or a time, and the `bread` in the same slot decides:

>>> lemmas, names = ["bread", "date", "date"], ["food", "food", "time"]
>>> table = pl.DataFrame({"lemma": lemmas, "name": False, "category": names, "weight": 1.0})
>>> seen = {"verb": "eat", "slot": "np:obj", "name": False, "trait": NONE, "count": 50.0}
>>> fit(pl.DataFrame({"lemma": ["bread", "date"], **seen}), table).in_slots["chosen"].to_list()
['food', 'food']
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.analytics.aggregate.protodictionary import frames_of_uses
from valgraph.analytics.categorise.priors import WORD, priors
from valgraph.model.grammar.categories import CATEGORIES, UNKNOWN
from valgraph.model.tables.fit import Knowledge, Nouns
from valgraph.model.tables.observations import IS_TYPED, NONE, row_hash, split_slots, total
from valgraph.model.tables.stages import (
    CATEGORY,
    Arguments,
    CategoryTable,
    Counted,
    NounCategories,
    NounCounts,
    WordCategories,
)
from valgraph.support.arrays import Floats, Integers

# The values of `certainty`, beside `unknown`.
KNOWN, GUESSED = "known", "guessed"

# The rounds, powers and weights were tuned on half of the labelled data, as docs/categories.md
# tells. More rounds of EM gain nothing.
_ROUNDS = 2
# A category's score is the product of its prior, preference and leaning, raised to these powers.
_PRIOR_POWER = 1.3
_PREFERENCE_POWER = 0.8
_LEANING_POWER = 2.0
# A preference is divided by the category's share of the corpus, raised to this power. At 1, a
# category would gain nothing from being common.
_COMMONNESS_DISCOUNT = 0.7
# What a slot prefers with all verbs is worth this many of the nouns that one verb has in it.
_SLOT_WEIGHT = 30
# What the whole corpus prefers is worth this many of the nouns that one slot has with all verbs.
_CORPUS_WEIGHT = 20
# A noun's leaning is averaged with this many imaginary uses that favour no category.
_NEUTRAL_USES = 2
# About how many rows of noun counts are joined with their candidate categories at a time.
_NOUNS_AT_ONCE = 200_000
# This is added to every preference, so that no category is ruled out in any slot.
_FLOOR = 0.001

_NOUN = ["verb", "slot", *WORD]
_IS_NOUN = pl.col("kind").is_in(["noun", "name"])
_NEEDS_CATEGORY = _IS_NOUN & pl.col("category").is_null()


def tally(counted: Counted) -> NounCounts:
    """Count the nouns and names in the `np` and `prepnp` arguments of one part, for `fit`."""
    return noun_counts(counted.arguments.filter(IS_TYPED))


def noun_counts(fillers: Arguments) -> NounCounts:
    """Count how often each noun or name without a given category fills each slot of each verb."""
    return _keyed(fillers).filter(_NEEDS_CATEGORY).group_by(_NOUN).agg(total())


def apply(counted: Counted, nouns: Nouns, knowledge: Knowledge) -> Counted:
    """Give each argument's head a category, and each use the frame that those categories make.

    `nouns` is the result of `fit`.
    """
    uses, arguments = counted.uses.drop("frame"), counted.arguments
    typed = categorise(
        arguments.filter(IS_TYPED),
        knowledge.categories,
        nouns,
        knowledge.pronouns,
        knowledge.corrections.categories,
    )
    untyped = arguments.filter(~IS_TYPED).with_columns(category=pl.lit(None, pl.String))
    return counted._replace(
        uses=uses.join(frames_of_uses(typed), on="row", how="left", maintain_order="left"),
        arguments=pl.concat([typed, untyped]),
    )


def categorise(
    fillers: Arguments,
    candidates: CategoryTable,
    nouns: Nouns,
    pronouns: Mapping[str, str],
    corrected: Mapping[str, str] | None = None,
) -> Arguments:
    """Return the fillers with their `category` and its `certainty`: known, guessed or unknown.

    Both are null where a slot came with neither a head nor a category.

    Args:
        fillers: the arguments in `np` and `prepnp` slots.
        candidates: the category table, for the nouns that `fit` did not see in their slot.
        nouns: the result of `fit`.
        pronouns: the category of each pronoun that the profile lists.
        corrected: the categories that people have decided on, by lemma. They override `nouns`.
    """
    keyed = _keyed(fillers)
    own = nouns.in_slots.join(keyed, on="verb", how="semi")
    keyed = keyed.with_columns(key=row_hash(_NOUN))
    fitted = own.select("chosen", "known", key=row_hash(_NOUN))
    if len(
        unseen := keyed.filter(_NEEDS_CATEGORY).join(fitted, on="key", how="anti").unique("key")
    ):
        fitted = pl.concat([fitted, _for_unseen(unseen, candidates, own, nouns.anywhere)])
    found = keyed.join(fitted, on="key", how="left", maintain_order="left")
    if corrected:
        given = pl.col("lemma").replace_strict(dict(corrected), default=None, return_dtype=CATEGORY)
        given = pl.when(_NEEDS_CATEGORY).then(given)
        found = found.with_columns(
            chosen=pl.coalesce(given, "chosen"), known=given.is_not_null() | pl.col("known")
        )
    listed = pl.col("lemma").replace_strict(dict(pronouns), default=None, return_dtype=pl.String)
    return fillers.with_columns(_by_rule(found.with_columns(listed=listed)))


def _for_unseen(
    unseen: pl.DataFrame, candidates: CategoryTable, own: NounCategories, anywhere: WordCategories
) -> pl.DataFrame:
    """Choose a category for each noun that `fit` did not see in this slot of this verb.

    The choice weighs the noun's prior, its categories in other slots (`anywhere`), and the
    categories of the other nouns in this slot (`own`). Return `chosen`, `known` and the noun's
    `key`.
    """
    words = unseen.select(WORD).unique().sort(WORD)
    options = priors(words, candidates).rename({"category": "chosen"})
    in_slot = own.group_by("verb", "slot", "chosen").agg(here=total())
    elsewhere, here = (pl.col(name).fill_null(0).sqrt() for name in ("count", "here"))
    return (
        unseen.select("key", *_NOUN)
        .join(words.with_row_index("word"), on=WORD)
        .join(options, on="word")
        .join(anywhere, on=[*WORD, "chosen"], how="left")
        .join(in_slot, on=["verb", "slot", "chosen"], how="left")
        .sort(-((pl.col("prior") + elsewhere) * (1 + here).sqrt()).round(9), "chosen")
        .unique("key", keep="first")
        .select("chosen", "known", "key")
    )


def noun_heads(observations: pl.DataFrame) -> pl.DataFrame:
    """Count the common nouns that head the observations' slots, by `head` and given `category`."""
    rows = observations.with_row_index("row")
    nouns = split_slots(rows, "heads", "kinds", "categories").filter(kind="noun")
    counted = nouns.with_columns(count=rows["count"].gather(nouns["row"]))
    return counted.group_by("head", "category").agg(total())


def coverage(nouns: pl.DataFrame, candidates: CategoryTable) -> float | None:
    """Return the share of common-noun heads that are in the table or have a given category.

    `nouns` is the result of `noun_heads`. If it is empty, the result is None.
    """
    known = pl.col("head").str.to_lowercase().is_in(candidates["lemma"].implode())
    known = known.fill_null(False) | pl.col("category").is_not_null()
    return (
        float(nouns.select(total(known * pl.col("count")) / total()).item()) if len(nouns) else None
    )


def _by_rule(found: pl.DataFrame) -> pl.DataFrame:
    """Return each filler's `category` and `certainty`, from the first rule that gives a category.

    docs/categories.md lists the rules. In `found`, `listed` is a pronoun's category in the profile,
    `chosen` is the choice of EM, and `known` tells whether that choice came from the category
    table.
    """
    kind, trait, listed = pl.col("kind"), pl.col("trait"), pl.col("listed")
    # Parsers tag `to` as a noun, and a wordnet has an abbreviation of that spelling.
    is_pronoun = (kind == "pronoun") | ((kind == "noun") & listed.is_not_null())
    likeliest = pl.when(_IS_NOUN & ~is_pronoun).then(pl.col("chosen").cast(pl.String))
    known = pl.coalesce(
        "category",
        pl.when(is_pronoun, listed != UNKNOWN).then(listed),
        pl.when(trait == "speaker").then(pl.lit("person")),
        pl.when("known").then(likeliest),
        pl.when(kind == "numeral", trait != "human").then(pl.lit("quantity")),
    )
    guessed = pl.coalesce(
        likeliest,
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


def _keyed(fillers: Arguments) -> pl.DataFrame:
    """Return the fillers with the columns that identify a noun in a slot (_NOUN)."""
    return fillers.select(
        *("verb", "slot", "kind", "category", "count"),
        pl.col("trait").fill_null(NONE),
        lemma=pl.col("head").str.to_lowercase().fill_null(""),
        name=pl.col("kind") == "name",
    )


def fit(nouns: NounCounts, candidates: CategoryTable) -> Nouns:
    """Choose each noun's likeliest category in each slot of each verb, by EM.

    `candidates` is the category table. In the result, `chosen` is the category, and `known` tells
    whether it came from that table and not from a guess.
    """
    nouns = nouns.sort(*WORD, "slot", "verb")  # so that floats are always added in one order
    numbered = nouns.select(
        uses=pl.col("count").sqrt(),  # a phrase said over and over is not that much more evidence
        word=pl.struct(WORD).rle_id(),
        slot=_numbers(nouns["slot"]),
        verb=_numbers(nouns["verb"]),
    ).with_columns(
        verb_slot=(pl.col("verb").cast(pl.UInt64) * 2**32 + pl.col("slot")).rank("dense") - 1
    )
    options = priors(nouns.select(WORD).filter(numbered["word"].is_first_distinct()), candidates)
    batch = pl.col("noun").min().over("word") // _NOUNS_AT_ONCE
    batches = numbered.with_row_index("noun").with_columns(batch=batch).partition_by("batch")
    slot_of = numbered.unique("verb_slot").sort("verb_slot")["slot"].to_numpy()

    def joined(batch: pl.DataFrame) -> pl.DataFrame:
        own = options.filter(pl.col("word").is_between(batch["word"][0], batch["word"][-1]))
        return batch.join(own, on="word", maintain_order="left_right")

    shares: list[Floats | None] = [None] * len(batches)
    preferences = None
    for _ in range(_ROUNDS):
        totals = np.zeros((len(slot_of), len(CATEGORIES)))
        for number, rows in enumerate(map(joined, batches)):
            share = rows["uses"].to_numpy() * _chances(rows, shares[number], preferences)
            np.add.at(totals.reshape(-1), _cells(rows, "verb_slot"), share)
            shares[number] = share
        preferences = _preferences(totals, slot_of)

    best = [
        rows.select("noun", "known", chosen="category", chance=_chances(rows, share, preferences))
        .filter(pl.col("chance") == pl.col("chance").max().over("noun"))
        .unique("noun", keep="first")
        for rows, share in zip(map(joined, batches), shares, strict=True)
    ]
    none = pl.DataFrame(schema={"noun": pl.UInt32, "known": pl.Boolean, "chosen": CATEGORY})
    found = pl.concat([none, *(each.drop("chance") for each in best)])
    ordered = numbered.with_row_index("noun").join(
        found, on="noun", how="left", maintain_order="left"
    )
    nouns = nouns.with_columns(ordered.select("chosen", pl.col("known").fill_null(False)))
    return Nouns(nouns, nouns.group_by(*WORD, "chosen").agg(total()))


def _numbers(names: pl.Series) -> pl.Series:
    """Number the distinct names from 0 in sorted order, and return the number of each."""
    return names.cast(pl.Enum(names.unique().sort())).to_physical().cast(pl.UInt32)


class _Preferences(NamedTuple):
    """What slots prefer after a round of EM. The first three have a column for each category."""

    common: Floats  # each category's share of the whole corpus
    general: Floats  # its share of each slot, with all verbs
    own: Floats  # its count in each slot of each verb
    size: Floats  # the sum of each row of `own`


def _preferences(own: Floats, slot_of: Integers) -> _Preferences:
    """Derive the preferences from `own`, the counts of categories in each slot of each verb.

    `slot_of` gives the number of the slot for each row of `own`.
    """
    by_slot = np.zeros((slot_of.max(initial=0) + 1, len(CATEGORIES)))
    np.add.at(by_slot, slot_of, own)
    common = (by_slot.sum(axis=0) + 1) / (by_slot.sum() + len(CATEGORIES))
    general = _smoothed(by_slot, by_slot.sum(axis=1, keepdims=True), common, _CORPUS_WEIGHT)
    return _Preferences(common, general, own, own.sum(axis=1))


def _cells(rows: pl.DataFrame, name: str) -> Integers:
    """Return each row's index in a flattened matrix that has a column for each category.

    The column `name` of `rows` gives the row of the matrix.
    """
    category = rows["category"].to_physical().to_numpy()
    return np.asarray(rows[name].to_numpy().astype(np.intp) * len(CATEGORIES) + category, np.intp)


def _chances(rows: pl.DataFrame, share: Floats | None, preferences: _Preferences | None) -> Floats:
    """Return the probability of each candidate category for its noun in its slot.

    `rows` has a row for each noun and candidate. `share` is the count that each got in the last
    round. In the first round it and `preferences` are None, and only the prior counts.
    """
    rows = rows.with_columns(pl.col("noun", "word") - pl.col("noun", "word").min())
    noun, uses = rows["noun"].to_numpy().astype(np.intp), rows["uses"].to_numpy()
    score = rows["prior"].to_numpy() ** _PRIOR_POWER
    if share is not None and preferences is not None:
        common = preferences.common.take(rows["category"].to_physical().to_numpy())
        general = preferences.general.take(_cells(rows, "slot"))
        # A noun is left out of its own evidence, or it would only confirm its prior.
        others = preferences.own.take(_cells(rows, "verb_slot")) - share
        size = preferences.size.take(rows["verb_slot"].to_numpy()) - uses
        preference = _smoothed(others, size, general, _SLOT_WEIGHT) + _FLOOR
        word = _cells(rows, "word")
        leaning = _summed(uses * np.log(preference / common), word) / (
            _summed(uses, word) + _NEUTRAL_USES
        )
        score *= (preference / common**_COMMONNESS_DISCOUNT) ** _PREFERENCE_POWER
        score *= np.exp(leaning * _LEANING_POWER)
    return np.asarray(score / _summed(score, noun), np.float64)


def _summed(values: Floats, groups: Integers) -> Floats:
    """For each value, return the sum of all the values in its group."""
    return np.bincount(groups, values).astype(np.float64, copy=False).take(groups)


def _smoothed(part: Floats, whole: Floats, expected: Floats, weight: float) -> Floats:
    """Return `part / whole`, as if `weight` more cases had been seen at the `expected` rate."""
    return (part + weight * expected) / (whole + weight)
