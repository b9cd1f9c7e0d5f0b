"""Give shorter schemata to the plain uses that idioms leave behind.

`odwrócić` may have an object only in *odwrócić głowę*. Once those uses have gone to the idiom, the
entry would list an object that none of the remaining uses has. So they count for the schema without
it, as in `filter/backing.py`:

>>> left = pl.DataFrame({"verb": "odwrócić", "schema": "np:acc np:nom", "filled": [["np:nom"]]})
>>> _rare_slots(left.with_columns(count=30.0)).select("slot", "shorter").rows()
[('np:acc', 'np:nom')]
"""

import polars as pl

from valgraph.analytics.filter.backing import is_rare
from valgraph.analytics.idioms.fixed_words import phrases_of
from valgraph.analytics.idioms.recounting import retargeted, with_phrases
from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import NO_SLOTS, is_marker, schema_key, slots_of
from valgraph.model.tables.fit import Knowledge, Nouns
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import RARE_SLOTS, Counted, CountedUses, RareSlots

_KEY = ["verb", "schema"]
_HAS_SLOT = pl.col("filled").list.contains(pl.col("slot"))


def tally(counted: Counted, knowledge: Knowledge) -> RareSlots:
    """Find the slots that too few uses still have, in the plain schemata of verbs with idioms.

    Each comes with the `shorter` schema that lacks it. Only the default filter has any.
    """
    rare, verbs = pl.DataFrame(schema=RARE_SLOTS), counted.uses.drop_nulls("idiom")["verb"]
    # The other filters keep schemata as they were seen, or as a dictionary has them.
    if knowledge.settings.filter != "arguments" or verbs.is_empty():
        return rare
    plain = counted.uses.select("row", *_KEY, "count", "idiom").filter(
        pl.col("verb").is_in(verbs.implode()),
        pl.col("idiom").is_null(),
        pl.col("schema") != NO_SLOTS,
    )
    groups = (
        _with_filled(plain, counted).group_by(*_KEY, "filled").agg(total()).with_row_index("row")
    )
    # Uses that move change what is rare, both where they were and where they go.
    while len(more := _rare_slots(_shortened(groups, rare))):
        rare = pl.concat([rare, more])
    return rare.sort(*_KEY, "slot")


def apply(counted: Counted, rare: RareSlots, nouns: Nouns, knowledge: Knowledge) -> Counted:
    """Move each use that lacks a `rare` slot to the schema without that slot.

    Such a schema is kept from now on, even if the filter had dropped it.
    """
    before = counted.uses.join(rare, on=_KEY, how="semi")
    if before.is_empty():
        return counted
    moved = _shortened(_with_filled(before, counted), rare).select("row", *_KEY)
    moved = moved.join(before, on=["row", "schema"], how="anti")
    is_moved = pl.col("row").is_in(moved["row"].implode())
    phrases = phrases_of(counted, is_moved).update(moved, on="row")
    result = with_phrases(counted, moved, phrases, nouns, knowledge)
    new = moved.select(_KEY).unique().join(counted.verdicts.filter("kept"), on=_KEY, how="anti")
    new = new.with_columns(
        target="schema", reason=pl.lit(Reason.AS_USED.value), score=0.0, kept=True
    )
    others = counted.verdicts.join(new, on=_KEY, how="anti")
    verdicts = pl.concat([others, new.select(others.columns)])
    return result._replace(verdicts=retargeted(verdicts, before.filter(is_moved), result.uses))


def _with_filled(uses: CountedUses, counted: Counted) -> pl.DataFrame:
    """Return these uses with `filled`, the list of the slots that each really has."""
    own = counted.arguments.select("row", "slot").join(uses, on="row", how="semi")
    filled = own.group_by("row").agg(filled="slot")
    known = uses.select("row", *_KEY, "count").join(filled, on="row", how="left")
    return known.with_columns(pl.col("filled").fill_null([]))


def _rare_slots(groups: pl.DataFrame) -> RareSlots:
    """Find the slots that too few of a schema's uses have `filled`. A marker is never rare."""
    lines = groups.with_columns(slot=pl.col("schema").str.split(" ")).explode("slot")
    sums = lines.group_by(*_KEY, "slot").agg(
        uses=total(), having=total(pl.col("count") * _HAS_SLOT)
    )
    rare = sums.filter(is_rare(pl.col("having"), pl.col("uses")), pl.col("having") < pl.col("uses"))
    rows = [
        (verb, schema, slot, schema_key(each for each in slots_of(schema) if each != slot))
        for verb, schema, slot in rare.select(*_KEY, "slot").iter_rows()
        if slot != NO_SLOTS and not is_marker(slot)
    ]
    return pl.DataFrame(rows, RARE_SLOTS, orient="row")


def _shortened(uses: pl.DataFrame, rare: RareSlots) -> pl.DataFrame:
    """Take from each use's schema the rare slots that the use lacks, one at a time."""
    while len(lacking := uses.join(rare, on=_KEY).filter(~_HAS_SLOT)):
        first = lacking.sort("slot").unique("row", keep="first")
        uses = uses.update(first.select("row", schema="shorter"), on="row")
    return uses
