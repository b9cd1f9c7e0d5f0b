"""Restore the genitive objects that the rules wrongly put down to negation.

Extraction reads the genitive in "nie kupił chleba" as an accusative, unless the verb is listed as
one that governs the genitive. No list is complete, so a verb that is missing from it would seem to
take the accusative too. But the corpus tells: a verb whose affirmative uses have over twice as many
genitives as accusatives gets its negated genitives back.

>>> uses = pl.DataFrame({"row": [0, 1], "verb": "szukać", "schema": ["np:gen", "np:acc"]})
>>> uses = uses.with_columns(count=5.0, voice=pl.lit("active"), negated=pl.col("row") == 1)
>>> slots = pl.DataFrame({"row": [0, 1], "slot": ["np:gen", "np:acc"], "case": [None, "gen"]})
>>> evidence = Evidence(uses, slots)
>>> apply(evidence, tally(evidence)).uses["schema"].to_list()
['np:gen', 'np:gen']
"""

import polars as pl

from valgraph.analytics.repair.reflexives import MARKER
from valgraph.analytics.repair.replacing import corrected, in_rows_of
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Evidence, Verbs

# How many affirmative uses with a genitive a verb needs before it is taken to govern one.
_MIN_GENITIVES = 3


def tally(evidence: Evidence) -> Verbs:
    """Return the verbs whose affirmative, active, non-reflexive uses prefer a genitive object."""
    plain = evidence.uses.filter(
        ~pl.col("negated"),
        pl.col("voice") == "active",
        MARKER.is_null(),
    )
    objects = evidence.slots.filter(pl.col("slot").is_in(["np:acc", "np:gen"])).select(
        "row", "slot"
    )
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


def apply(evidence: Evidence, verbs: Verbs) -> Evidence:
    """Return the evidence with `np:gen` restored for the negated genitive objects of `verbs`."""
    uses, slots = evidence
    negated = uses.filter(
        "negated",
        pl.col("verb").is_in(verbs["verb"].implode()),
        ~pl.col("schema").str.contains("np:gen|np:acc#"),
    )
    is_restored = (pl.col("slot") == "np:acc") & pl.col("case").eq_missing("gen")
    rows = slots.filter(in_rows_of(negated), is_restored)
    restored = slots.filter(in_rows_of(rows)).with_columns(
        slot=pl.when(is_restored).then(pl.lit("np:gen")).otherwise("slot"),
        case=pl.when(~is_restored).then("case"),
    )
    return corrected(evidence, rows, restored)
