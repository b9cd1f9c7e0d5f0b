"""A verb's *placing*: what each of its uses counts for, in a form that is stored with its entry.

A source keeps only what was observed. To learn which schema and meaning each use has, a concordance
would need the fit and a build of the verb, and might still disagree with the stored entry. With the
placing it needs neither, and always agrees.

A placing is the verb's rows of the table PLACINGS, as compressed text with tabs between the values:

>>> use = "novels a1b2 17 4".split()
>>> counts_for = ["np:nom", "np:acc np:nom", "", "0,np:nom,,person", "imp", "m1", "draft", ""]
>>> placing = zlib.compress("\\t".join(use + counts_for).encode())
>>> _read({"pić": placing}).select("verb", "line", "observed", "schema", "meaning").rows()
[('pić', 17, 'np:nom', 'np:acc np:nom', 'm1')]
"""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl
from isal import isal_zlib as zlib

from valgraph.analytics.aggregate.protodictionary import without_rare_frames
from valgraph.analytics.uses.signs import FORM
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import PER_SLOT, noun_complements, split_slots, total
from valgraph.model.tables.stages import PLACINGS, Counted, Observations, Placings
from valgraph.support.lists import joined_by

_USE = PLACINGS.names()[:4]  # the columns that identify a stored use
_PHRASE = "position", "slot", "observed_as", "category"


def packed(counted: Counted, knowledge: Knowledge) -> dict[str, bytes]:
    """Make the placing of each verb that has uses in `counted`."""
    argument = "position", "slot", FORM.fill_null(""), pl.col("category").fill_null("")
    written = pl.concat(
        [
            counted.arguments.select("row", slots=pl.concat_str(argument, separator=",")),
            counted.adjuncts.select("row", slots=pl.concat_str("position", "slot", separator=",,")),
        ]
    )
    slots = joined_by(written, "row", "slots")
    frames = without_rare_frames(counted, knowledge.settings).select("row", "frame")
    uses = counted.uses.select("row", "verb", *(n for n in PLACINGS if n not in ("frame", "slots")))
    uses = uses.join(frames, on="row", how="left").join(slots, on="row", how="left")
    line = pl.concat_str(pl.col(PLACINGS.names()).cast(pl.String).fill_null(""), separator="\t")
    texts = joined_by(uses.select("verb", line=line), "verb", "line", "\n")
    return {verb: zlib.compress(text.encode(), 1) for verb, text in texts.iter_rows()}


def unpacked(placing: bytes, verb: str, stored: Observations) -> Counted:
    """Rebuild a verb's counted uses from its placing and the `stored` observations.

    An observation that the placing lacks is left out. The result has no verdicts.
    """
    uses, named = placed({verb: placing}, stored)
    slots = split_slots(stored)
    fillers = pl.concat([slots, noun_complements(slots)], how="diagonal").drop("slot", "category")
    fillers = fillers.with_columns(case=pl.lit(None, pl.String))
    phrases = named.join(fillers, on=["row", "position"], how="left")
    arguments = phrases.filter(pl.col("slot") != "")
    adjuncts = phrases.filter(slot="").with_columns(slot="observed_as")
    return Counted(uses, arguments, adjuncts, verdicts=pl.DataFrame())


def placed(
    placings: Mapping[str, bytes], stored: Observations
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Join the `stored` observations to the placings of some verbs, and return uses and phrases.

    The second table has a row for each phrase, with its `position`, `slot`, `observed_as` and
    `category`. An adjunct's `slot` is empty. In a use that counts for no schema, every phrase is an
    adjunct, as the parser gave it.
    """
    own = stored.drop(*PER_SLOT, "verb", "schema", "aspect")
    uses = own.join(_read(placings), on=_USE, nulls_equal=True)
    is_bare = pl.col("slots").is_null() & pl.col("schema").is_null()
    bare = split_slots(stored.join(uses.filter(is_bare), on="row", how="semi"), "heads")
    written = pl.concat(
        [
            uses.select("row", pl.col("slots").str.split(" ")).explode("slots").drop_nulls(),
            bare.select("row", slots=pl.concat_str("position", "slot", separator=",,")),
        ]
    )
    parts = pl.col("slots").str.splitn(",", 4).struct.rename_fields(_PHRASE)
    phrases = (
        written.select("row", parts)
        .unnest("slots")
        .with_columns(
            pl.col("position").cast(pl.UInt8, strict=False),
            pl.col("category").replace("", None),
            observed_as=pl.coalesce(pl.col("observed_as").replace("", None), "slot"),
        )
    )
    phrases = phrases.join(uses.select("row", "verb", "schema", "count"), on="row")
    return uses.drop("slots"), phrases


def moves(
    before: bytes, after: bytes, verb: str, stored: Observations
) -> dict[tuple[str | None, str | None], float]:
    """Count the uses whose meaning differs between two placings of a verb.

    The keys are pairs of meanings' ids (from, to), where None stands for no meaning.
    """
    old, new = (_read({verb: each}).select(*_USE, "meaning") for each in (before, after))
    moved = old.join(new, on=_USE, nulls_equal=True).filter(
        pl.col("meaning").ne_missing(pl.col("meaning_right"))
    )
    uses = moved.join(stored.select(*_USE, "count"), on=_USE, nulls_equal=True)
    sums = uses.group_by("meaning", "meaning_right").agg(total())
    return {(start, end): count for start, end, count in sums.rows()}


def listed(placings: Iterable[tuple[str, list[str], bytes]], stored: Observations) -> pl.DataFrame:
    """Return a row for each stored use that counts for one of its entry's schemata.

    Each item of `placings` is a verb, the keys of its entry's schemata, and its placing. The
    columns are `verb`, `schema`, `source`, `document`, `sentence_fields` and `count`.
    """
    given = list(placings)
    keys = [(verb, key) for verb, own, _ in given for key in own]
    schemata = pl.DataFrame(keys, {"verb": str, "schema": str}, orient="row")
    rows = _read({verb: placing for verb, _, placing in given}).join(schemata, on=schemata.columns)
    kept = "document", "sentence_fields", "count"
    uses = stored.select(*_USE, *kept).join(rows, on=_USE, nulls_equal=True)
    return uses.select("verb", "schema", "source", *kept)


def _read(placings: Mapping[str, bytes]) -> Placings:
    """The rows of several placings, each with its `verb`."""
    texts = {verb: zlib.decompress(placing) for verb, placing in placings.items() if placing}
    rows = pl.read_csv(
        b"\n".join(texts.values()),
        separator="\t",
        has_header=False,
        quote_char=None,
        schema=PLACINGS,
        raise_if_empty=False,
    )
    sizes = [text.count(b"\n") + 1 for text in texts.values()]
    verbs = pl.Series(list(texts), dtype=pl.String).gather(np.repeat(np.arange(len(sizes)), sizes))
    return rows.with_columns(verb=verbs)
