"""From a few uses that a person has assigned, the meanings of a verb's other uses.

A use is described by its markers, its slots, what fills them and, given an encoder, its sentence.
What the verb's uses share is taken away, and each use follows the meaning whose centre it then has
the greatest cosine with. The centres are those of the assigned uses, moved a little towards the
uses that follow them. Each meaning's nearest assigned use has a say too, so a use is unsure if
its likes were assigned differently. A use that is not stored, as in a text being annotated, moves
nothing.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from valgraph.analytics.meanings import cues
from valgraph.model.categories import BEINGS
from valgraph.model.settings import NO_ENCODER
from valgraph.model.slots import SUBJECT_SLOTS
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import Counted, NounVectors, UseVectors, columns
from valgraph.support.arrays import Floats, Mask, ratio, unit_rows
from valgraph.support.matrices import numbering, sparse

MOST_ENCODED = 2_000  # of a verb's stored uses, besides the assigned ones

_FOLLOWERS = columns("meaning", "confidence", row=pl.UInt32())
_NOUNS, _SENTENCE = 3, 5  # what their vectors weigh, where an argument's slot weighs 1
_SHARPNESS = 7  # turns cosines into odds
_ROUNDS, _DOUBT = 2, 3  # so many followers move a centre half as far as any number would
_NEAREST_SHARE, _MOST_NEAREST = 1 / 3, 50  # the say of the nearest seed, among so many a meaning
_SURE_IDIOM = 0.7  # the score from which an idiom is no form of another meaning

meaning, slot, is_stored = pl.col("meaning"), pl.col("slot"), pl.col("source").is_not_null()


def spread_with_encoder(
    counted: Counted, seeds: pl.DataFrame, fit: Fit, knowledge: Knowledge
) -> pl.DataFrame:
    """As `spread`, with the vectors of the language's encoder, if it has one."""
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
    """row, meaning, confidence: the uses of one verb that follow the `seeds` (row, meaning).

    A use follows only seeds with its own markers, and an idiom that has seeds only those. A sure
    idiom without any is left out. So is a use that is unlike the one meaning it could follow.
    """
    origins = counted.uses.select("row", USE_ID, "source", "file", "line")
    uses = (
        cues.uses_of(counted)
        .join(origins, on="row")
        .join(seeds.select("row", "meaning"), on="row", how="left")
        .sort("id", "source", "file", "line", "schema", "count", "row")
        .with_columns(line=pl.int_range(pl.len()), weight=pl.col("count") * is_stored)
    )
    meanings = uses["meaning"].drop_nulls().unique().sort()
    if meanings.is_empty():
        return pl.DataFrame(schema=_FOLLOWERS)
    seeded = np.array([uses["meaning"].eq_missing(each) for each in meanings])
    is_open, is_bound = _open_meanings(uses, seeded, fit)
    parts = [_cues(counted, uses, fit.likeness.nouns)]
    if vectors is not None:
        parts.append(_sentences(uses, vectors))
    cosines, nearest = _cosines(csr_array(hstack(parts)), uses, seeded, is_open)
    chances = _chances(cosines, is_open)
    chances += _NEAREST_SHARE * (_chances(nearest, is_open) - chances)
    fits = is_bound | (is_open.sum(axis=1) > 1) | (is_open & (cosines >= 0)).any(axis=1)
    followers = uses.select(
        "row",
        meaning=meanings.gather(chances.argmax(axis=1)),
        confidence=np.where(is_bound & (is_open.sum(axis=1) == 1), 1, chances.max(axis=1).round(3)),
    )
    return followers.filter(fits & ~seeded.any(axis=0)).sort("row")


def _open_meanings(uses: pl.DataFrame, seeded: Mask, fit: Fit) -> tuple[Mask, Mask]:
    """Which meanings each use may follow, and whether it is bound to by its idiom's seeds."""

    def seeded_among(name: str) -> Mask:
        kin = uses.select(pl.col(name).rank("dense").fill_null(0)).to_series().to_numpy()
        return np.array([np.isin(kin, kin[own & (kin > 0)]) for own in seeded]).T

    of_idiom = seeded_among("idiom")
    is_bound = np.asarray(of_idiom.any(axis=1))
    weak = fit.habits.idioms.filter("listed", pl.col("score") < _SURE_IDIOM, verb=uses["verb"][0])
    is_free = uses["idiom"].is_in(weak["idiom"].implode()).fill_null(True).to_numpy() & ~is_bound
    return np.where(is_free[:, None], seeded_among("markers"), of_idiom), is_bound


def _cues(counted: Counted, uses: pl.DataFrame, nouns: NounVectors) -> csr_array:
    """A row for each use: what it shows, and the sum of its nouns."""
    phrases = cues.phrases_of(counted, uses).join(uses.select("row", "line"), on="row")
    is_being = pl.col("category").is_in(BEINGS)
    kinds = [
        (uses, [pl.col("markers")], 1),
        (phrases.filter("is_argument"), [slot], 1),
        (phrases.filter(~pl.col("is_argument")), [slot], 0.5),
        (phrases, [slot, is_being], 0.5),
        (phrases, [slot, pl.col("category")], 0.3),
        (phrases, [slot, pl.col("head")], 0.3),
    ]
    cells = pl.concat(
        table.select("line", cue=pl.concat_str(kind + pl.lit(0), *parts), weight=float(weight))
        for kind, (table, parts, weight) in enumerate(kinds)
    )
    cells = cells.drop_nulls().unique().with_columns(column=numbering("cue"))
    # Every meaning has the same people for its subjects.
    telling = phrases.filter(~(slot.is_in(SUBJECT_SLOTS) & is_being.fill_null(False)))
    telling = telling.join(nouns.select("head").with_row_index("column"), on="head")
    telling = telling.with_columns(weight=_NOUNS**0.5 / np.iinfo(np.int8).max)
    filled = sparse(telling, "line", "column", pl.col("weight"), (len(uses), len(nouns)))
    shown = sparse(cells, "line", "column", pl.col("weight").sqrt())
    return csr_array(hstack([shown, csr_array(filled @ nouns["vector"].to_numpy())]))


def _sentences(uses: pl.DataFrame, vectors: UseVectors) -> csr_array:
    """A row for each use: how its vector differs from the usual one, or zeros if it has none."""
    own = uses.join(vectors, on="row").sort("line")
    given, weights = own["vector"].to_numpy().astype(np.float64), own["weight"].to_numpy()
    rows = np.zeros((len(uses), given.shape[1]))
    rows[own["line"]] = unit_rows(given - ratio(weights @ given, weights.sum()))
    return csr_array(rows * _SENTENCE**0.5)


def _cosines(
    rows: csr_array, uses: pl.DataFrame, seeded: Mask, is_open: Mask
) -> tuple[Floats, Floats]:
    """Of each use with each meaning's centre, and with its nearest seed.

    The mean is never taken from `rows` themselves, to keep them sparse.
    """
    weights = uses["weight"].to_numpy()
    mean = ratio(weights @ rows, weights.sum())
    squares = rows.multiply(rows).sum(axis=1) - 2 * (rows @ mean) + mean @ mean
    lengths = np.sqrt(squares.round(9).clip(0))

    def with_centres(members: Floats) -> Floats:
        members = ratio(members, lengths)
        centres = unit_rows(members @ rows - np.outer(members.sum(axis=1), mean))
        return ratio(rows @ centres.T - mean @ centres.T, lengths[:, None]).round(9)

    assigned = seeded / seeded.sum(axis=1, keepdims=True)
    teaching = weights * uses["idiom"].is_null().to_numpy()
    cosines = with_centres(assigned)
    for _ in range(_ROUNDS):
        following = _chances(cosines, is_open).T ** 2 * teaching
        cosines = with_centres(assigned + following / (following.sum(axis=1)[:, None] + _DOUBT))

    def with_nearest(own: Mask) -> Floats:
        lines = np.flatnonzero(own)[:_MOST_NEAREST]
        return np.asarray(
            with_centres(np.equal.outer(lines, np.arange(len(own))) * 1.0).max(axis=1)
        )

    return cosines, np.array([with_nearest(own) for own in seeded]).T


def _chances(cosines: Floats, is_open: Mask) -> Floats:
    """A softmax, in which one more rival at right angles stands for every other meaning."""
    odds = np.exp(_SHARPNESS * cosines) * is_open
    return ratio(odds, odds.sum(axis=1, keepdims=True) + 1)
