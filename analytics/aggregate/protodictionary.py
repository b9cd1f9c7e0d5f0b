"""Hajnicz's protodictionary: each schema's simple frames, with their counts.

A simple frame has one category for each noun or prepositional slot. *Ojciec pije kawę* has the
schema `np:acc np:nom` and the frame `food|person`:

>>> frames = ["food|person", "substance|person", "food|person"]
>>> uses = pl.DataFrame({"verb": "pić", "schema": "np:acc np:nom", "frame": frames, "count": 1.0})
>>> protodictionary(uses).select("frame", "count").rows()
[('food|person', 2.0), ('substance|person', 1.0)]
"""

import polars as pl

from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.observations import IS_TYPED, SEPARATOR, row_hash, total
from valgraph.model.tables.stages import Arguments, Counted, CountedUses, Protodictionary

# A frame that was seen once is dropped if its schema has this many uses with a frame.
_USES_FOR_SINGLES = 40
# A frame is also dropped if it has less than this share of those uses.
_LEAST_SHARE = 0.005
# A frame with this many uses is kept however small its share is.
_BELIEVED = 20
_SCHEMA = ["verb", "schema"]


def frames_of_uses(arguments: Arguments) -> pl.DataFrame:
    """Return each use's `row` and `frame`: its typed slots' categories, joined by `|`.

    The categories are in the schema's order. A slot that the use leaves out is `unknown`. A use
    that came with no heads and no categories has no frame, and is not returned.
    """
    given = arguments.drop_nulls("category").select("row", "schema", "slot", "category")
    slots = given.select(pl.col("schema").unique()).with_columns(
        slot=pl.col("schema").str.split(" ")
    )
    return (
        given.select("row", "schema")
        .unique("row")
        .join(slots.explode("slot").filter(IS_TYPED).with_row_index("order"), on="schema")
        .join(given.drop("schema"), on=["row", "slot"], how="left")
        .sort("row", "order")
        .group_by("row")
        .agg(frame=pl.col("category").fill_null(UNKNOWN))
        .with_columns(pl.col("frame").list.join(SEPARATOR))
    )


def protodictionary(uses: CountedUses) -> Protodictionary:
    """Count each schema's frames, and give each a `position`, from 0 for the commonest."""
    return (
        uses.drop_nulls("frame")
        .group_by("verb", "schema", "frame")
        .agg(total())
        .sort("verb", "schema", "count", "frame", descending=[False, False, True, False])
        .with_columns(position=pl.int_range(pl.len()).over("verb", "schema"))
    )


def without_rare_frames(counted: Counted, settings: Settings) -> pl.DataFrame:
    """Return the uses that count for a schema, with a null `frame` where it is too rare.

    The columns are row, verb, schema, frame and count. A rare frame is mostly a parser's mistake or
    a noun's wrong category, and it would link compound frames that have nothing in common. A use
    whose categories were given in a counts table keeps its frame. With `--filter none`, all uses
    keep theirs.
    """
    uses = counted.uses.select("row", "verb", "schema", "frame", "count").drop_nulls("schema")
    if settings.filter == "none":
        return uses
    framed, count = uses.select(
        framed=total(pl.col("count") * pl.col("frame").is_not_null()).over(row_hash(_SCHEMA)),
        count=total().over(row_hash([*_SCHEMA, "frame"])),
    )
    is_noise = ((count <= 1) & (framed >= _USES_FOR_SINGLES)) | (
        count < (framed * _LEAST_SHARE).clip(upper_bound=_BELIEVED)
    )
    given = counted.arguments["row"].filter(counted.arguments["is_given"])
    return uses.with_columns(
        frame=pl.when(pl.lit(~is_noise) | pl.col("row").is_in(given.implode())).then("frame")
    )
