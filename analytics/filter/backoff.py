"""Sarkar and Zeman's back-off: a rejected schema hands its count down to a subset of itself.

`czytać` is seen once with `np:acc np:nom prepnp:w:loc`, once with `np:acc np:nom prepnp:po:loc`,
and so on. No test believes any of them, and a plain filter loses them all. Here the longest
schemata are tested first, and each that fails gives up one slot. So these uses gather in `np:acc
np:nom`, which can pass even if it was never seen by itself.

The test in this example passes any schema with two uses:

>>> seen = ["np:acc np:nom prepnp:po:loc", "np:acc np:nom prepnp:w:loc"]
>>> schemata = pl.DataFrame({"verb": "czytać", "schema": seen, "count": 1.0, "uses": 2.0})
>>> verdicts = back_off(schemata, lambda rows: (rows["count"] < 2).to_numpy() * 1.0, 0.05)
>>> verdicts.filter("kept")["schema"].to_list()
['np:acc np:nom']
"""

from collections.abc import Callable
from functools import lru_cache

import polars as pl

from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import (
    NO_SLOTS,
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    schema_key,
    slots_of,
)
from valgraph.model.tables.observations import total
from valgraph.support.arrays import Floats

_KEY = ["verb", "schema"]
_SIZE = (pl.col("schema") != NO_SLOTS) * (pl.col("schema").str.count_matches(" ") + 1)


def is_inalienable(slot: str) -> bool:
    """Decide whether a slot may never be given up: a subject, a reflexive marker or a particle.

    A use without it would be of another construction, or of another verb.
    """
    return slot in (*SUBJECT_SLOTS, *REFLEXIVE_SLOTS) or slot.startswith("prt:")


@lru_cache(maxsize=100_000)
def successors(schema: str) -> list[tuple[str, str]]:
    """Return each slot that a schema may give up, with the schema that is then left.

    Of repeated slots only the last may go.

    >>> successors("np:acc np:acc#2 np:nom sie")
    [('np:acc#2', 'np:acc np:nom sie')]
    """
    slots = slots_of(schema)
    last = {slot.partition("#")[0]: slot for slot in slots}.values()
    return [(slot, schema_key(set(slots) - {slot})) for slot in last if not is_inalienable(slot)]


def slot_counts(schemata: pl.DataFrame) -> pl.DataFrame:
    """Return `verb`, `slot`, and the `count` of the verb's uses that have that slot."""
    slots = schemata.filter(pl.col("schema") != NO_SLOTS).select(
        "verb", "count", slot=pl.col("schema").str.split(" ")
    )
    return slots.explode("slot").group_by("verb", "slot").agg(total())


def back_off(
    schemata: pl.DataFrame, chance: Callable[[pl.DataFrame], Floats], alpha: float
) -> pl.DataFrame:
    """Test the schemata from the longest down, and return verdicts as `published.judge` does.

    `schemata` has `verb`, `schema`, `count` and the verb's `uses`. `chance` gives the p-value of
    each row of such a table, and a schema is kept if that is below `alpha`.
    """
    by_slot = slot_counts(schemata).rename({"count": "slot count"})
    observed = schemata.select(*_KEY, "count", "uses")
    handed = observed.clear()
    levels = []
    for size in range(observed.select(_SIZE.max()).item() or 0, -1, -1):
        level = pl.concat([observed.filter(size == _SIZE), handed])
        level = level.group_by(_KEY).agg(total(), pl.col("uses").first())
        level = level.with_columns(score=chance(level)).with_columns(kept=pl.col("score") < alpha)
        handed_on = _with_successors(level.filter(~pl.col("kept")), observed, by_slot)
        handed = handed_on.select("verb", pl.col("successor").alias("schema"), "count", "uses")
        levels.append(level.join(handed_on.select(*_KEY, "successor"), on=_KEY, how="left"))
    verdicts = (
        _with_targets(levels)
        .rename({"count": "gathered"})
        .join(observed.select(*_KEY, "count"), on=_KEY, how="left")
        .filter(pl.col("kept") | pl.col("count").is_not_null())
        .with_columns(pl.col("count").fill_null(0))
    )
    return verdicts.with_columns(reason=_reason())


def _with_successors(
    rejected: pl.DataFrame, observed: pl.DataFrame, by_slot: pl.DataFrame
) -> pl.DataFrame:
    """Choose the `successor` that gets the count of each rejected schema.

    It is the one that the verb was seen with most often, or else the one that gives up the rarest
    slot. A schema that has no slot to give up is left out.
    """
    options = pl.DataFrame(
        [(key, *each) for key in rejected["schema"].unique() for each in successors(key)],
        dict.fromkeys(("schema", "slot", "successor"), pl.String),
        orient="row",
    )
    seen = observed.select("verb", successor="schema", seen="count")
    return (
        rejected.join(options, on="schema")
        .join(seen, on=["verb", "successor"], how="left")
        .join(by_slot, on=["verb", "slot"])
        .sort(-pl.col("seen").fill_null(0), "slot count", "successor")
        .unique(_KEY, keep="first")
    )


def _with_targets(levels: list[pl.DataFrame]) -> pl.DataFrame:
    """Give each schema its `target`: the first kept one in its chain of successors, or null.

    `levels` has a table for each length of schema, the longest first. They are returned as one
    table.
    """
    done: list[pl.DataFrame] = []
    below = pl.DataFrame(schema=dict.fromkeys(("verb", "successor", "target"), pl.String))
    for level in reversed(levels):
        level = level.join(below, on=["verb", "successor"], how="left")
        done.append(level.with_columns(target=pl.when("kept").then("schema").otherwise("target")))
        below = done[-1].select("verb", pl.col("schema").alias("successor"), "target")
    return pl.concat(done)


def _reason() -> pl.Expr:
    kept = pl.col("kept")
    return (
        pl.when(kept & (pl.col("gathered") > pl.col("count")))
        .then(pl.lit(Reason.GATHERED.value))
        .when(kept)
        .then(pl.lit(Reason.BEYOND_ERRORS.value))
        .when(pl.col("target").is_not_null())
        .then(pl.lit(Reason.BACKED_OFF.value))
        .otherwise(pl.lit(Reason.BACKED_OFF_IN_VAIN.value))
    )
