"""Repair the reflexive markers that the parser lost, or hung on the wrong verb.

Either mistake gives a verb a rare second lexeme: *bać* beside *bać się*, or *szukać się* beside
*szukać*. A rare lexeme that is real has a valence of its own, as in *mylić kogoś* and *minąć się z
kimś*. A false one takes just what the common lexeme takes, and its uses are given to that.

Only uses with a `voice` are judged. A table that lacks it was not made by our rules from a parse.

>>> from valgraph.model.tables.observations import complete, split_slots
>>> seen = {"verb": "bać", "schema": ["np:gen sie", "np:gen"], "count": [95, 5], "voice": "active"}
>>> uses = complete(pl.DataFrame(seen)).with_row_index("row")
>>> evidence = Evidence(uses, split_slots(uses))
>>> apply(evidence, tally(evidence)).uses["schema"].to_list()
['np:gen sie', 'np:gen sie']
"""

import polars as pl
from scipy.special import bdtrc

from valgraph.analytics.repair.replacing import corrected, in_rows_of
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Evidence, Markers, ObservedSlots

# The greatest share of a verb's uses in which a parser is taken to have lost the marker.
_LOST_SHARE = 0.2
# The greatest share of a verb's uses to which a parser is taken to have added a marker.
_STRAY_SHARE = 0.05
# Fewer uses than this, with the marker or with a slot, show nothing.
_LEAST_USES = 3
# A slot is the rare lexeme's own if at least this share of its uses have it,
_OWN_SHARE = 0.25
# and if the common lexeme's rate would give so many with a probability below this.
_OWN_CHANCE = 0.002
# A rare marker is also real if it takes the object's place. It does if the common lexeme's rate
# would give so many uses without an object with a probability below this.
_NO_OBJECT_CHANCE = 0.05
# An impersonal marker ("szuka się") displaces the object too, and a misparse can make an object.
# So evidence from objects counts only if it covers this share of all the verb's uses.
_LEAST_SHARE = 0.02

_SLOT = pl.col("slot")
_IS_MARKER = _SLOT.is_in(REFLEXIVE_SLOTS)
_IS_OBJECT = _SLOT.is_in([*OBJECT_SLOTS, "np:gen"])
# The reflexive marker in the column `schema`, or null if it has none.
MARKER = pl.col("schema").str.extract(rf"(?:^| )({'|'.join(REFLEXIVE_SLOTS)})(?: |$)")


def tally(evidence: Evidence) -> Markers:
    """Return the verbs whose rare lexeme is a parser's mistake.

    `marker` is the reflexive marker that all the verb's uses should have, or null if none should
    have one.
    """
    uses = evidence.uses.filter(pl.col("voice") != "passive").select(
        "row", "verb", "count", "schema", marker=MARKER
    )
    verbs = _nearly_always_or_never_marked(uses)
    uses = uses.drop("marker").join(verbs, on="verb")
    uses = uses.with_columns(is_rare=MARKER.is_null() != pl.col("marker").is_null())
    return verbs.join(_with_real_rare_lexeme(uses, evidence.slots), on="verb", how="anti")


def _nearly_always_or_never_marked(uses: pl.DataFrame) -> Markers:
    """Return the verbs that nearly always have a marker, and those that have one but seldom.

    `marker` is the marker for the first sort, and null for the second.
    """
    marked, share = pl.col("marked"), pl.col("marked") / pl.col("count")
    verbs = uses.group_by("verb").agg(
        total(),
        pl.col("marker").min(),
        marked=total(pl.col("count") * pl.col("marker").is_not_null()),
    )
    is_usual = share >= 1 - _LOST_SHARE
    return verbs.filter(marked >= _LEAST_USES, is_usual | (share <= _STRAY_SHARE)).select(
        "verb", pl.when(is_usual).then("marker")
    )


def _with_real_rare_lexeme(uses: pl.DataFrame, slots: ObservedSlots) -> pl.DataFrame:
    """Return a row for each `verb` and `slot` that shows the verb's rare lexeme to be real.

    Either the slot is the rare lexeme's own, or it is an object whose place the marker takes. In
    `uses`, `is_rare` picks the uses of the rare lexeme, and `marker` is that of the common one.
    """
    # The marker of a verb with an infinitive is often the infinitive's.
    uses = uses.filter(~pl.col("schema").str.contains(r"\binfp\b"))
    count, is_rare = pl.col("count"), pl.col("is_rare")
    sides = {"rare": total(count * is_rare), "usual": total(count * ~is_rare)}
    sizes = uses.group_by("verb", "marker").agg(**{f"{s}_uses": n for s, n in sides.items()})
    # Objects go under one name, because a marker changes how a genitive is read.
    named = slots.filter(in_rows_of(uses), ~_IS_MARKER, ~_SLOT.is_in(SUBJECT_SLOTS)).select(
        "row", slot=pl.when(_IS_OBJECT).then(pl.lit("np:obj")).otherwise("slot")
    )
    seen = named.unique().join(uses, on="row").group_by("verb", "slot").agg(**sides)
    seen = seen.join(sizes, on="verb")

    rare, size = pl.col("rare"), pl.col("rare_uses")
    rate = (pl.col("usual") + 0.5) / (pl.col("usual_uses") + 1)
    every, is_bare = size + pl.col("usual_uses"), pl.col("marker").is_not_null()
    # If the rare lexeme is the one without a marker, only an object proves it real. Other phrases
    # are just what separates a marker from its verb, so that the parser loses it.
    is_own = (
        (rare >= _LEAST_USES)
        & (rare >= _OWN_SHARE * size)
        & (_binomial_tail(seen, rare, size, rate) < _OWN_CHANCE)
        & (~is_bare | (_IS_OBJECT & (rare >= _LEAST_SHARE * every)))
    )
    replaces_object = (
        (_IS_OBJECT & ~is_bare)
        & (size >= _LEAST_SHARE * every)
        & (_binomial_tail(seen, size - rare, size, 1 - rate) < _NO_OBJECT_CHANCE)
    )
    return seen.filter(is_own | replaces_object)


def _binomial_tail(table: pl.DataFrame, hits: pl.Expr, trials: pl.Expr, rate: pl.Expr) -> pl.Expr:
    """For each row of `table`, return P(X ≥ `hits`) for X ~ B(`trials`, `rate`)."""
    given = table.select(
        k=hits.round().cast(pl.Int64) - 1, n=trials.round().cast(pl.Int64), p=rate
    ).get_columns()
    return pl.lit(pl.Series(bdtrc(*(column.to_numpy() for column in given))))


def apply(evidence: Evidence, markers: Markers) -> Evidence:
    """Return the evidence with lost markers added and stray ones removed, as `tally` found them."""
    uses = evidence.uses.select("row", "verb", "schema", "voice").join(markers, on="verb")
    wrong = uses.filter(
        pl.col("voice").is_not_null(),
        MARKER.is_null() != pl.col("marker").is_null(),
        pl.col("schema").str.count_matches(" ") + 1 < MAX_SLOTS,
    )
    slots = evidence.slots.filter(in_rows_of(wrong)).join(wrong, on="row")
    # A passive that names its agent is a true passive, and gets no marker.
    agents = slots.filter(
        _SLOT.is_in(SUBJECT_SLOTS), pl.col("kind") != "implied", voice="passive"
    ).drop_nulls("marker")
    wrong, slots = wrong.filter(~in_rows_of(agents)), slots.filter(~in_rows_of(agents))
    added = wrong.drop_nulls("marker").select(
        "row",
        slot="marker",
        position=pl.col("schema").str.count_matches(r"[^ _]\S*").cast(pl.UInt8),
    )
    stripped = slots.filter(pl.col("marker").is_null(), ~_IS_MARKER)
    marked = _as_reflexive(slots.drop_nulls("marker"))
    return corrected(evidence, wrong, pl.concat([stripped, marked, added], how="diagonal"))


def _as_reflexive(slots: pl.DataFrame) -> pl.DataFrame:
    """Return the slots of some uses as the rules would have named them, had they seen the marker.

    A negated genitive is `np:gen` again, and not an accusative. The subject of a seeming passive is
    the subject again: somebody who is "uśmiechnięty" (smiling) is no object.
    """
    is_passive, is_object = pl.col("voice") == "passive", _SLOT.is_in(OBJECT_SLOTS)
    is_subject = is_passive & is_object
    is_genitive = (
        is_object & pl.col("case").eq_missing("gen") & ~pl.col("schema").str.contains("np:gen")
    )
    is_alone = ~pl.col("schema").str.contains("np:(acc|obj)#")
    subject = _SLOT.replace({"np:acc": "np:nom", "np:obj": "np:subj"})
    has_object = (is_object & is_alone).any().over("row")
    return slots.filter(~(is_passive & has_object & _SLOT.is_in(SUBJECT_SLOTS))).with_columns(
        slot=pl.when(is_alone & is_subject)
        .then(subject)
        .when(is_alone & is_genitive)
        .then(pl.lit("np:gen"))
        .otherwise("slot"),
        case=pl.when(~(is_alone & (is_subject | is_genitive))).then("case"),
    )
