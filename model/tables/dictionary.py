"""A valence dictionary made elsewhere: a gold standard, or the one a user starts from."""

from typing import NamedTuple

import polars as pl

SCHEMATA = pl.Schema({"verb": pl.String(), "schema": pl.String()})
FRAMES = pl.Schema({**SCHEMATA, "frame": pl.String(), "compound": pl.Int64()})


class Dictionary(NamedTuple):
    """A dictionary in our notation.

    schemata       verb, schema: distinct and sorted
    frames         verb, schema, frame, compound: each simple frame once, as its typed slots'
                   categories joined by `|`, with a number for the compound frame that it is in
    inexpressible  how many of the file's schemata lost a phrase that no slot of ours stands for
    has_idioms     whether it lists idioms, whose schemata are here without their fixed words
    """

    schemata: pl.DataFrame
    frames: pl.DataFrame
    inexpressible: int = 0
    has_idioms: bool = False
