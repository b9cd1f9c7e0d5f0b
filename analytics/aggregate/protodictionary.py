"""Hajnicz's protodictionary: each schema's simple frames, with their counts."""

import polars as pl

from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.observations import IS_TYPED, SEPARATOR, row_hash, total
from valgraph.model.tables.stages import Arguments, Counted, CountedUses, Protodictionary

_USES_FOR_SINGLES = 40
_LEAST_SHARE = 0.005
_BELIEVED = 20
_SCHEMA = ["verb", "schema"]


def frames_of_uses(arguments: Arguments) -> pl.DataFrame:
    """Each use's `row` and `frame`: its typed slots' categories, in the schema's order, joined.

    A slot that it leaves out is unknown. A use that came with no heads and no
    categories has no frame.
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
    """Each frame's count, and its position in its schema: the commonest comes first."""
    return (
        uses.drop_nulls("frame")
        .group_by("verb", "schema", "frame")
        .agg(total())
        .sort("verb", "schema", "count", "frame", descending=[False, False, True, False])
        .with_columns(position=pl.int_range(pl.len()).over("verb", "schema"))
    )


def believed(counted: Counted, settings: Settings) -> pl.DataFrame:
    """row, verb, schema, frame, count of the uses of schemata. A frame that is too rare is null.

    Such a frame is mostly a parser's mistake or a noun's wrong category, and it would link compound
    frames that have nothing in common. Frames whose categories were given are believed.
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
