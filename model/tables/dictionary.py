"""A valence dictionary made elsewhere: a gold standard, or the one a user starts from."""

from typing import NamedTuple

import polars as pl

# A row for each verb and schema.
SCHEMATA = pl.Schema({"verb": pl.String(), "schema": pl.String()})
# A row for each simple frame of a verb's schema. `frame` has the categories of the schema's noun
# slots, joined by `|`, and `compound` is a number for the compound frame that it is in.
FRAMES = pl.Schema({**SCHEMATA, "frame": pl.String(), "compound": pl.Int64()})


class Dictionary(NamedTuple):
    """A dictionary that was read from a file and put into our notation.

    Attributes:
        schemata: A table of SCHEMATA, whose rows are distinct and sorted.
        frames: A table of FRAMES.
        inexpressible: How many of the file's schemata lost a phrase for which we have no slot.
        has_idioms: Whether it lists idioms. Their schemata are here without their fixed words.
    """

    schemata: pl.DataFrame
    frames: pl.DataFrame
    inexpressible: int = 0
    has_idioms: bool = False
