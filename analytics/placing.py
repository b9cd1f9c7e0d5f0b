"""A verb's *placing*: what each of its uses counts for, in a form that is stored with its entry.

With it a concordance needs neither the fit nor a build, and always agrees with the entry. It is
the verb's rows of the table PLACINGS, as compressed text with tabs.
"""

from collections.abc import Iterable

import polars as pl
from isal import isal_zlib as zlib

from valgraph.analytics.aggregate.protodictionary import believed
from valgraph.analytics.evidence.shown import FORM
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import PER_SLOT, hung_slots, split_slots
from valgraph.model.tables.stages import PLACINGS, Counted, Observations, Placings
from valgraph.support.lists import joined_by

_USE = PLACINGS.names()[:4]


def packed(counted: Counted, knowledge: Knowledge) -> dict[str, bytes]:
    """The placing of each verb."""
    written = pl.concat(
        [
            counted.arguments.select(
                "row", slots=pl.concat_str("position", "slot", FORM.fill_null(""), separator=",")
            ),
            counted.adjuncts.select("row", slots=pl.concat_str("position", "slot", separator=",,")),
        ]
    )
    slots = joined_by(written, "row", "slots")
    frames = believed(counted, knowledge.settings).select("row", "frame")
    uses = counted.uses.select("row", "verb", *(n for n in PLACINGS if n not in ("frame", "slots")))
    uses = uses.join(frames, on="row", how="left").join(slots, on="row", how="left")
    line = pl.concat_str(pl.col(PLACINGS.names()).cast(pl.String).fill_null(""), separator="\t")
    texts = joined_by(uses.select("verb", line=line), "verb", "line", "\n")
    return {verb: zlib.compress(text.encode(), 1) for verb, text in texts.iter_rows()}


def unpacked(placing: bytes, verb: str, stored: Observations) -> Counted:
    """Those of the stored uses that a verb's placing has, as the build counted them."""
    placed = _read(placing)
    uses = stored.drop(*PER_SLOT, "schema", "aspect").join(placed, on=_USE, nulls_equal=True)
    uses = uses.with_columns(verb=pl.lit(verb))
    part = pl.col("slots").str.splitn(",", 3)
    named = (
        uses.select("row", "verb", "schema", "count", pl.col("slots").str.split(" "))
        .explode("slots")
        .drop_nulls("slots")
        .with_columns(
            position=part.struct[0].cast(pl.UInt8, strict=False),
            slot=part.struct[1],
            offer=pl.coalesce(part.struct[2].replace("", None), part.struct[1]),
        )
    )
    slots = split_slots(stored)
    fillers = pl.concat([slots, hung_slots(slots)], how="diagonal").drop("slot")
    fillers = fillers.with_columns(case=pl.lit(None, pl.String))
    phrases = named.join(fillers, on=["row", "position"], how="left")
    arguments = phrases.filter(pl.col("slot") != "")
    adjuncts = phrases.filter(slot="").with_columns(slot="offer")
    return Counted(uses.drop("slots"), arguments, adjuncts, verdicts=pl.DataFrame())


def listed(placings: Iterable[tuple[str, list[str], bytes]], stored: Observations) -> pl.DataFrame:
    """Each use of a listed schema: its `verb`, `schema` and `count`, and where it is from.

    Each verb comes with the keys of its entry's schemata, and its placing.
    """
    placed = pl.concat(
        _read(placing)
        .filter(pl.col("schema").is_in(keys))
        .select(*_USE, "schema", verb=pl.lit(verb))
        for verb, keys, placing in (("", [], b""), *placings)
    )
    kept = "document", "sentence_fields", "count"
    uses = stored.select(*_USE, *kept).join(placed, on=_USE, nulls_equal=True)
    return uses.select("verb", "schema", "source", *kept)


def _read(placing: bytes) -> Placings:
    return pl.read_csv(
        zlib.decompress(placing) if placing else b"",
        separator="\t",
        has_header=False,
        quote_char=None,
        schema=PLACINGS,
        raise_if_empty=False,
    )
