"""Spread meanings from a few labelled uses to the uses that are clearly like them.

Nobody can label a thousand uses. Those that a person has labelled are called *seeds*, and a use
that takes its meaning from them *follows* them.

A use is described by its slots, what fills them, its verb's form and, given an encoder, its
sentence. A ridge regression on the seeds scores each meaning from 0 to 1. It is also taught that
the average use has none of the meanings, so what all the uses share is not enough to follow.

A use follows its best meaning if the score is high. It also follows if it *is bound*, because a
seed of that meaning has the same noun in the same slot:

>>> best = pl.DataFrame({"row": [0, 1, 2], "score": [0.8, 0.3, 0.3]})
>>> good_enough(best.with_columns(is_bound=pl.col("row") == 2))["row"].to_list()
[0, 2]

A use that is not stored, as in a text being annotated, can follow but teaches nothing.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack, vstack

from valgraph.analytics.meanings import cues
from valgraph.model.grammar.categories import BEINGS
from valgraph.model.grammar.slots import SUBJECT_SLOTS
from valgraph.model.loading.settings import NO_ENCODER
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import Counted, NounVectors, UseVectors, columns
from valgraph.support.arrays import ratio, unit_rows
from valgraph.support.matrices import numbering, sparse

MOST_ENCODED = 2_000  # how many of a verb's stored uses the encoder reads, besides the seeds
LEAST_SCORE = 0.5  # the score from which a use follows; benchmarks/spreading.py tunes and scores it

_GUESSES = columns("meaning", "confidence score", "is_bound", row=pl.UInt32())
_COMPARABLE = ["markers", "idiom"]  # a use follows only seeds that agree with it in these
_FORM = ["verb_form", "negated", "voice"]
_NOUNS = 2  # what a noun's vector weighs, where an argument's slot weighs 1
_SENTENCE = 2  # what the encoder's vector weighs
_RIDGE = 0.5  # the regression's penalty on large coefficients
_MOST_SEEDS = 300  # how many of a meaning's seeds the regression learns from

meaning, slot, is_stored = pl.col("meaning"), pl.col("slot"), pl.col("source").is_not_null()
_IS_BEING = pl.col("category").is_in(BEINGS)
# Whether a phrase's noun can tell meanings apart. A being as the subject cannot, since every
# meaning has the same people for its subjects.
_IS_DISTINCTIVE = ~(slot.is_in(SUBJECT_SLOTS) & _IS_BEING.fill_null(False))


def spread_with_encoder(
    counted: Counted, seeds: pl.DataFrame, fit: Fit, knowledge: Knowledge
) -> pl.DataFrame:
    """Call `spread`, with vectors from the language's encoder if it has one."""
    if knowledge.encoder is None or knowledge.settings.encoder == NO_ENCODER:
        return spread(counted, seeds, fit)
    uses = counted.uses.drop_nulls(["schema", "text"]).sort("sentence", "place")
    # Sentences are in the order of their hashes, so the first ones are a random sample.
    number = pl.struct("sentence", "place").rle_id().over(is_stored)
    is_seed = pl.col("row").is_in(seeds["row"].implode())
    wanted = uses.filter((number < MOST_ENCODED) | is_seed | ~is_stored)
    return spread(counted, seeds, fit, knowledge.encoder(wanted) if len(wanted) else None)


def spread(
    counted: Counted, seeds: pl.DataFrame, fit: Fit, vectors: UseVectors | None = None
) -> pl.DataFrame:
    """Return the `row`, `meaning` and `confidence` of one verb's uses that follow the `seeds`.

    `seeds` has the `row` and `meaning` of the labelled uses, and `vectors` is what an encoder made
    of the sentences. A use follows only seeds with its own markers. A use of an idiom follows only
    the seeds of that idiom, and only if they agree. The meaning "", which stands for "none of
    these", competes like any other.
    """
    return good_enough(guesses(counted, seeds, fit, vectors)).select("row", "meaning", "confidence")


def good_enough(guessed: pl.DataFrame, least: float = LEAST_SCORE) -> pl.DataFrame:
    """Keep the `guesses` that are good enough to follow: those that are bound or score `least`."""
    return guessed.filter(pl.col("is_bound") | (pl.col("score") >= least))


def guesses(
    counted: Counted, seeds: pl.DataFrame, fit: Fit, vectors: UseVectors | None = None
) -> pl.DataFrame:
    """Return the best meaning that each unlabelled use could follow, however low it scores.

    The arguments are those of `spread`. The columns are row, meaning, confidence, score and
    is_bound. A use is bound to the meaning if it shares its idiom, or an argument's noun, with a
    seed of it. The confidence grows from 0.5 to 1 with the meaning's lead over the next one.
    """
    own = counted.uses.select("row", USE_ID, "source", "file", "line", *_FORM)
    uses = (
        cues.uses_of(counted)
        .join(own, on="row")
        .join(seeds.select("row", "meaning"), on="row", how="left")
        .filter(is_stored | meaning.is_null())
        .sort("id", "source", "file", "line", "schema", "count", "row")
        .with_columns(weight=pl.col("count") * is_stored)
    )
    found = [pl.DataFrame(schema=_GUESSES)]
    for (_, idiom), group in uses.filter(meaning.count().over(_COMPARABLE) > 0).group_by(
        _COMPARABLE
    ):
        if idiom is None:
            found.append(_by_likeness(counted, group, fit.likeness.nouns, vectors))
        elif group["meaning"].drop_nulls().n_unique() == 1:
            found.append(
                group.select("row", meaning.max(), confidence=1.0, score=1.0, is_bound=True)
            )
    guessed = pl.concat(each.select(_GUESSES.names()) for each in found)
    return guessed.join(seeds, on="row", how="anti").sort("row")


def _by_likeness(
    counted: Counted, uses: pl.DataFrame, nouns: NounVectors, vectors: UseVectors | None
) -> pl.DataFrame:
    """Guess meanings by ridge regression, for uses that have the same markers and no idiom."""
    uses = uses.with_columns(line=pl.int_range(pl.len()))
    phrases = cues.phrases_of(counted, uses).join(uses.select("row", "line", "meaning"), on="row")
    parts = [_cues(uses, phrases, nouns)]
    if vectors is not None:
        parts.append(_sentences(uses, vectors))
    rows = csr_array(hstack(parts))
    rows = csr_array(rows.multiply(rows.multiply(rows).sum(axis=1)[:, None] ** -0.5))

    seeds = uses.drop_nulls("meaning").filter(pl.int_range(pl.len()).over("meaning") < _MOST_SEEDS)
    meanings, weights = seeds["meaning"].unique().sort(), uses["weight"].to_numpy()
    average = csr_array(ratio(weights @ rows, weights.sum())[None])
    taught = csr_array(vstack([rows[seeds["line"].to_numpy()], average]))
    wanted = np.array([[*(seeds["meaning"] == each), 0.0] for each in meanings]).T
    # The average use weighs more among more seeds, but never enough to drown them.
    against = min(len(seeds) / 4, (len(seeds) / 2) ** 0.5)
    slack = _RIDGE / np.array([*np.ones(len(seeds)), against])
    solved = np.linalg.solve((taught @ taught.T).toarray() + np.diag(slack), wanted)
    scores = (rows @ (taught.T @ solved)).round(9)

    second, first = np.sort(np.pad(scores, ((0, 0), (0, 1))).clip(0, 1))[:, -2:].T
    best = uses.select(
        "row",
        meaning=meanings.gather(scores.argmax(axis=1)),
        confidence=((1 + first - second) / 2).round(3),
        score=first,
    )
    telling = phrases.filter("is_argument", _IS_DISTINCTIVE).select(
        "row", "slot", "head", "meaning"
    )
    alike = telling.drop("meaning").join(best, on="row")
    alike = alike.join(telling, on=["slot", "head", "meaning"], how="semi")
    return best.with_columns(is_bound=pl.col("row").is_in(alike["row"].implode()))


def _cues(uses: pl.DataFrame, phrases: pl.DataFrame, nouns: NounVectors) -> csr_array:
    """Return a row of features for each use: its weighted cues, and its nouns' summed vectors."""
    telling = phrases.filter(_IS_DISTINCTIVE)
    kinds = [
        (uses, [pl.col("markers")], 1),
        (uses, [pl.col("schema")], 0.5),
        *((uses, [pl.col(name)], 0.3) for name in _FORM),
        (phrases.filter("is_argument"), [slot], 1),
        (phrases.filter(~pl.col("is_argument")), [slot], 0.5),
        (phrases, [slot, _IS_BEING], 0.5),
        (phrases, [slot, pl.col("category")], 0.3),
        (telling, [slot, pl.col("head")], 0.3),
    ]
    cells = pl.concat(
        table.select("line", cue=pl.concat_str(kind + pl.lit(0), *parts), weight=float(weight))
        for kind, (table, parts, weight) in enumerate(kinds)
    )
    cells = cells.drop_nulls().unique().with_columns(column=numbering("cue"))
    telling = telling.join(nouns.select("head").with_row_index("column"), on="head")
    telling = telling.with_columns(weight=_NOUNS**0.5 / np.iinfo(np.int8).max)
    filled = sparse(telling, "line", "column", pl.col("weight"), (len(uses), len(nouns)))
    shown = sparse(cells, "line", "column", pl.col("weight").sqrt())
    return csr_array(hstack([shown, csr_array(filled @ nouns["vector"].to_numpy())]))


def _sentences(uses: pl.DataFrame, vectors: UseVectors) -> csr_array:
    """Return a row for each use: how its encoder's vector differs from the mean, or zeros."""
    own = uses.join(vectors, on="row").sort("line")
    given, weights = own["vector"].to_numpy().astype(np.float64), own["weight"].to_numpy()
    rows = np.zeros((len(uses), given.shape[1]))
    rows[own["line"]] = unit_rows(given - ratio(weights @ given, weights.sum()))
    return csr_array(rows * _SENTENCE**0.5)
