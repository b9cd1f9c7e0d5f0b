"""Reflexive markers that the parser lost, or hung on the wrong verb.

Either mistake makes a rare twin of a common lexeme: *bać* beside *bać się*, *szukać się* beside
*szukać*. A real twin has a valence of its own, as in *mylić kogoś* and *minąć się z kimś*. A false
one takes just what the common lexeme takes, and its uses are given to that.

Only uses with a `voice` are judged. A table that lacks it was not made by our rules from a parse.
"""

import polars as pl
from scipy.special import bdtrc

from valgraph.analytics.repair.replacing import among, corrected
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Evidence, Markers, ObservedSlots

# The greatest share of a verb's uses in which a parser loses the marker, and in which it adds one.
_LOST_SHARE, _STRAY_SHARE = 0.2, 0.05
# Fewer uses than this show nothing.
_LEAST_USES = 3
# A slot is the twin's own if this share of its uses have it, and chance would hardly give so many.
_OWN_SHARE, _OWN_CHANCE = 0.25, 0.002
# A marker that takes the object's place is real too, but so is an impersonal one: "szuka się".
# That, and an object made by a misparse, are told from a lexeme by their share of the verb's uses.
_NO_OBJECT_CHANCE, _LEAST_SHARE = 0.05, 0.02

_SLOT = pl.col("slot")
_IS_MARKER = _SLOT.is_in(REFLEXIVE_SLOTS)
_IS_OBJECT = _SLOT.is_in([*OBJECT_SLOTS, "np:gen"])
MARKER = pl.col("schema").str.extract(rf"(?:^| )({'|'.join(REFLEXIVE_SLOTS)})(?: |$)")


def tally(evidence: Evidence) -> Markers:
    """The verbs with a false twin, and the `marker` that all their uses have, or null for none."""
    uses = evidence.uses.filter(pl.col("voice") != "passive").select(
        "row", "verb", "count", "schema", marker=MARKER
    )
    verbs = _lopsided(uses)
    uses = uses.drop("marker").join(verbs, on="verb")
    uses = uses.with_columns(is_twin=MARKER.is_null() != pl.col("marker").is_null())
    return verbs.join(_real_twins(uses, evidence.slots), on="verb", how="anti")


def _lopsided(uses: pl.DataFrame) -> Markers:
    """The verbs that nearly always have a marker, and those that have one but seldom."""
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


def _real_twins(uses: pl.DataFrame, slots: ObservedSlots) -> pl.DataFrame:
    """The verbs whose rare lexeme has a slot of its own, or has a marker for its object."""
    # The marker of a verb with an infinitive is often the infinitive's.
    uses = uses.filter(~pl.col("schema").str.contains(r"\binfp\b"))
    count, is_twin = pl.col("count"), pl.col("is_twin")
    sides = {"twin": total(count * is_twin), "usual": total(count * ~is_twin)}
    sizes = uses.group_by("verb", "marker").agg(**{f"{s}_uses": n for s, n in sides.items()})
    # Objects go under one name, because a marker changes how a genitive is read.
    named = slots.filter(among(uses), ~_IS_MARKER, ~_SLOT.is_in(SUBJECT_SLOTS)).select(
        "row", slot=pl.when(_IS_OBJECT).then(pl.lit("np:obj")).otherwise("slot")
    )
    seen = named.unique().join(uses, on="row").group_by("verb", "slot").agg(**sides)
    seen = seen.join(sizes, on="verb")

    twin, size = pl.col("twin"), pl.col("twin_uses")
    rate = (pl.col("usual") + 0.5) / (pl.col("usual_uses") + 1)
    every, is_bare = size + pl.col("usual_uses"), pl.col("marker").is_not_null()
    # Other phrases prove nothing of a bare twin: they are what parts a marker from its verb.
    is_own = (
        (twin >= _LEAST_USES)
        & (twin >= _OWN_SHARE * size)
        & (_chance(seen, twin, size, rate) < _OWN_CHANCE)
        & (~is_bare | (_IS_OBJECT & (twin >= _LEAST_SHARE * every)))
    )
    replaces_object = (
        (_IS_OBJECT & ~is_bare)
        & (size >= _LEAST_SHARE * every)
        & (_chance(seen, size - twin, size, 1 - rate) < _NO_OBJECT_CHANCE)
    )
    return seen.filter(is_own | replaces_object)


def _chance(table: pl.DataFrame, hits: pl.Expr, trials: pl.Expr, rate: pl.Expr) -> pl.Expr:
    """For each line, the binomial chance of so many hits or more."""
    given = table.select(
        k=hits.round().cast(pl.Int64) - 1, n=trials.round().cast(pl.Int64), p=rate
    ).get_columns()
    return pl.lit(pl.Series(bdtrc(*(column.to_numpy() for column in given))))


def apply(evidence: Evidence, markers: Markers) -> Evidence:
    """The evidence, with the markers that these verbs lost and without the stray ones."""
    uses = evidence.uses.select("row", "verb", "schema", "voice").join(markers, on="verb")
    wrong = uses.filter(
        pl.col("voice").is_not_null(),
        MARKER.is_null() != pl.col("marker").is_null(),
        pl.col("schema").str.count_matches(" ") + 1 < MAX_SLOTS,
    )
    slots = evidence.slots.filter(among(wrong)).join(wrong, on="row")
    # A passive that names its agent is one indeed.
    agents = slots.filter(
        _SLOT.is_in(SUBJECT_SLOTS), pl.col("kind") != "implied", voice="passive"
    ).drop_nulls("marker")
    wrong, slots = wrong.filter(~among(agents)), slots.filter(~among(agents))
    added = wrong.drop_nulls("marker").select(
        "row",
        slot="marker",
        position=pl.col("schema").str.count_matches(r"[^ _]\S*").cast(pl.UInt8),
    )
    stripped = slots.filter(pl.col("marker").is_null(), ~_IS_MARKER)
    marked = _as_reflexive(slots.drop_nulls("marker"))
    return corrected(evidence, wrong, pl.concat([stripped, marked, added], how="diagonal"))


def _as_reflexive(slots: pl.DataFrame) -> pl.DataFrame:
    """Undo what the rules made of a use because they saw no marker.

    Its negated genitive is no accusative, and the one who is "uśmiechnięty" is no object.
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
