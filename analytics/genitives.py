"""Genitives that negation only seemed to explain.

Extraction reads the genitive in "nie kupił chleba" as an accusative, unless the verb is listed as
one that governs the genitive. No list is complete, but the corpus tells: a verb whose affirmative
uses have over twice as many genitives as accusatives gets its negated genitives back.
"""

import polars as pl

from valgraph.model.observations import total

_MIN_GENITIVES = 3


def genitive_verbs(rows: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """The verbs whose affirmative, active, non-reflexive uses prefer a genitive object."""
    plain = rows.filter(
        ~pl.col("negated"),
        pl.col("voice") == "active",
        ~pl.col("schema").str.contains(r"(^| )(sie|refl)( |$)"),
    )
    objects = slots.filter(pl.col("slot").is_in(["np:acc", "np:gen"])).select("row", "slot")
    counts = (
        objects.join(plain.select("row", "verb", "count"), on="row")
        .group_by("verb", "slot")
        .agg(total())
    )
    genitives = pl.col("count").filter(pl.col("slot") == "np:gen").sum()
    preferring = counts.group_by("verb").agg(genitives=genitives, objects=pl.col("count").sum())
    genitives = pl.col("genitives")
    return preferring.filter(
        genitives >= _MIN_GENITIVES, 3 * genitives > 2 * pl.col("objects")
    ).select("verb")


def with_genitives_restored(
    rows: pl.DataFrame, slots: pl.DataFrame, verbs: pl.DataFrame
) -> pl.DataFrame:
    """The slots, with `np:gen` for the negated genitive objects of these verbs."""
    negated = rows.filter(
        "negated",
        pl.col("verb").is_in(verbs["verb"].implode()),
        ~pl.col("schema").str.contains("np:gen|np:acc#"),
    )
    restored = (
        pl.col("row").is_in(negated["row"].implode())
        & (pl.col("slot") == "np:acc")
        & pl.col("case").eq_missing("gen")
    )
    return slots.with_columns(
        slot=pl.when(restored).then(pl.lit("np:gen")).otherwise("slot"),
        case=pl.when(~restored).then("case"),
    )
