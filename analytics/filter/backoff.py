"""Sarkar and Zeman's back-off: a rejected schema hands its count down to a subset of itself.

`czytać` is seen once with `np:acc np:nom prepnp:w:loc`, once with `np:acc np:nom prepnp:po:loc`,
and so on. No test believes any of them, and a plain filter loses them all. Here the longest
schemata are tested first, and each that fails gives up one slot. So these uses gather in
`np:acc np:nom`, which can pass even if it was never seen by itself.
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
    """Whether a use without this slot would be of another construction, or of another verb."""
    return slot in (*SUBJECT_SLOTS, *REFLEXIVE_SLOTS) or slot.startswith("prt:")


@lru_cache(maxsize=100_000)
def successors(schema: str) -> list[tuple[str, str]]:
    """Each slot that may be given up, and what is then left. Of repeated slots the last goes.

    >>> successors("np:acc np:acc#2 np:nom sie")
    [('np:acc#2', 'np:acc np:nom sie')]
    """
    slots = slots_of(schema)
    last = {slot.partition("#")[0]: slot for slot in slots}.values()
    return [(slot, schema_key(set(slots) - {slot})) for slot in last if not is_inalienable(slot)]


def slot_counts(schemata: pl.DataFrame) -> pl.DataFrame:
    """`verb`, `slot`, and the `count` of the verb's uses that have that slot."""
    slots = schemata.filter(pl.col("schema") != NO_SLOTS).select(
        "verb", "count", slot=pl.col("schema").str.split(" ")
    )
    return slots.explode("slot").group_by("verb", "slot").agg(total())


def back_off(
    schemata: pl.DataFrame, chance: Callable[[pl.DataFrame], Floats], alpha: float
) -> pl.DataFrame:
    """Verdicts. `chance` gives the p-values of rows of `verb`, `schema`, `count` and `uses`."""
    by_slot = slot_counts(schemata).rename({"count": "slot count"})
    observed = schemata.select(*_KEY, "count", "uses")
    handed = observed.clear()
    levels = []
    for size in range(observed.select(_SIZE.max()).item() or 0, -1, -1):
        level = pl.concat([observed.filter(size == _SIZE), handed])
        level = level.group_by(_KEY).agg(total(), pl.col("uses").first())
        level = level.with_columns(score=chance(level)).with_columns(kept=pl.col("score") < alpha)
        heirs = _heirs(level.filter(~pl.col("kept")), observed, by_slot)
        handed = heirs.select("verb", pl.col("heir").alias("schema"), "count", "uses")
        levels.append(level.join(heirs.select(*_KEY, "heir"), on=_KEY, how="left"))
    verdicts = (
        _with_targets(levels)
        .rename({"count": "gathered"})
        .join(observed.select(*_KEY, "count"), on=_KEY, how="left")
        .filter(pl.col("kept") | pl.col("count").is_not_null())
        .with_columns(pl.col("count").fill_null(0))
    )
    return verdicts.with_columns(reason=_reason())


def _heirs(rejected: pl.DataFrame, observed: pl.DataFrame, by_slot: pl.DataFrame) -> pl.DataFrame:
    """The `heir` is the successor seen most often, or else the one without the rarest slot."""
    options = pl.DataFrame(
        [(key, *each) for key in rejected["schema"].unique() for each in successors(key)],
        dict.fromkeys(("schema", "slot", "heir"), pl.String),
        orient="row",
    )
    seen = observed.select("verb", heir="schema", seen="count")
    return (
        rejected.join(options, on="schema")
        .join(seen, on=["verb", "heir"], how="left")
        .join(by_slot, on=["verb", "slot"])
        .sort(-pl.col("seen").fill_null(0), "slot count", "heir")
        .unique(_KEY, keep="first")
    )


def _with_targets(levels: list[pl.DataFrame]) -> pl.DataFrame:
    """Follow each line of heirs down to the first that was kept."""
    done: list[pl.DataFrame] = []
    below = pl.DataFrame(schema=dict.fromkeys(("verb", "heir", "target"), pl.String))
    for level in reversed(levels):
        level = level.join(below, on=["verb", "heir"], how="left")
        done.append(level.with_columns(target=pl.when("kept").then("schema").otherwise("target")))
        below = done[-1].select("verb", pl.col("schema").alias("heir"), "target")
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
