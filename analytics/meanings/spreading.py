"""From a few uses that a person has assigned, the meanings of a verb's other uses."""

import numpy as np
import polars as pl

from valgraph.analytics.meanings import cues
from valgraph.model.tables.fit import Fit
from valgraph.model.tables.stages import Counted
from valgraph.support.arrays import Floats, ratio
from valgraph.support.matrices import numbering, sparse

SPREAD = pl.Schema({"row": pl.UInt32, "meaning": pl.String, "confidence": pl.Float64})
_SHARPNESS = 10


def spread(
    counted: Counted, seeds: pl.DataFrame, fit: Fit, vectors: pl.DataFrame | None = None
) -> pl.DataFrame:
    """row, meaning, confidence: the uses of one verb that follow the `seeds` (row, meaning).

    A use follows only seeds of its own idiom or, if it is no idiom's, of its own lexeme.
    """
    kin = pl.when(pl.col("idiom").is_null()).then(cues.BARE).otherwise(cues.OF_IDIOM)
    uses = cues.uses_of(counted).with_columns(kin=kin)
    uses = uses.join(seeds.select("row", "meaning"), on="row", how="left").sort("row")
    shown = cues.shown(counted)
    found = [pl.DataFrame(schema=SPREAD)]
    for own in uses.partition_by("kin"):
        meanings = own["meaning"].drop_nulls().unique().sort()
        if meanings.is_empty():
            continue
        chances = _chances(own, shown, meanings)
        followed = own.select(
            "row",
            meaning=meanings.gather(chances.argmax(axis=1)),
            confidence=pl.Series(chances.max(axis=1)).round(3),
        )
        found.append(followed.filter(own["meaning"].is_null()))
    return pl.concat(found).sort("row")


def _chances(uses: pl.DataFrame, shown: pl.DataFrame, meanings: pl.Series) -> Floats:
    cells = shown.join(uses.select("row"), on="row")
    cells = cells.select(line=numbering("row"), column=numbering("cue"))
    weight = pl.lit(1.0) / pl.len().over("line").sqrt()
    features = sparse(cells, "line", "column", weight)
    members = np.array([(uses["meaning"] == each).fill_null(False) for each in meanings], float)
    centroids = members @ features
    centroids = ratio(centroids, np.linalg.norm(centroids, axis=1, keepdims=True))
    odds = np.exp(_SHARPNESS * (features @ centroids.T))
    return ratio(odds, odds.sum(axis=1, keepdims=True))
