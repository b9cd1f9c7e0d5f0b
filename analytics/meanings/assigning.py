"""Which meaning each use has, once people have had their say. From the strongest claim down:

line    a person assigned this very use
rule    the latest assignment by schema, idiom or pattern that fits it
spread  it follows the assigned uses that it is most like
draft   the draft as it stood when its meaning was first decided on, or else as it stands now
"""

from collections.abc import Callable, Sequence
from functools import partial

import polars as pl

from valgraph.analytics.curate.meaning_plan import Plan, plan_of
from valgraph.analytics.curate.selections import followed, picked
from valgraph.analytics.idioms.fixed_words import IDIOM, markers_in
from valgraph.analytics.meanings import cues as by_cues
from valgraph.model.decisions import Decision
from valgraph.model.search.lines import ASSIGNING
from valgraph.model.tables.fit import Corrections
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import Counted, Cues, IdiomDecisions

# From a verb's uses and the `row` and `meaning` of some, to those of others, with a `confidence`.
Spreader = Callable[[Counted, pl.DataFrame], pl.DataFrame]

# A drafted meaning that has fewer assigned uses than this is stood for by some of its others.
_ENOUGH_ASSIGNED, _STAND_INS = 3, 30
_STRAY = 0.2
_PLACED = "row", "meaning", "placed_by", "confidence"

meaning, placed_by = pl.col("meaning"), pl.col("placed_by")
IS_ASSIGNED = placed_by.is_in(ASSIGNING).fill_null(False)


def apply(counted: Counted, cues: Cues, corrections: Corrections, spread: Spreader) -> Counted:
    """The uses with their `meaning`, what it was `placed_by`, and the one that was `drafted`."""
    drafted = by_cues.placed(counted, cues).select("row", drafted="meaning")
    uses = counted.uses.join(drafted, on="row", how="left", maintain_order="left").with_columns(
        pl.coalesce(placed_by, pl.when(pl.col("drafted").is_not_null()).then(pl.lit("draft"))),
        meaning="drafted",
        confidence=pl.lit(None, pl.Float64),
    )
    counted = counted._replace(uses=uses)
    spread = partial(_sparing, spread, corrections.idioms.filter("wanted"))
    decided = [
        _decided(counted.of_verbs([verb]), cues.filter(verb=verb), decisions, spread)
        for verb in sorted(corrections.meanings.keys() & set(uses["verb"].unique()))
        if (decisions := corrections.meanings[verb])
    ]
    if decided:
        uses = uses.update(pl.concat(decided), on="row", include_nulls=True)
    return counted._replace(uses=uses)


def _sparing(
    spread: Spreader, idioms: IdiomDecisions, counted: Counted, seeds: pl.DataFrame
) -> pl.DataFrame:
    """An idiom that a person wants stays a meaning, unless they assign some of its uses."""
    seeded = counted.uses.join(seeds, on="row", how="semi")
    spared = counted.uses.join(idioms.join(seeded, on=IDIOM, how="anti"), on=IDIOM)
    return spread(counted, seeds).join(spared, on="row", how="anti")


def _decided(
    counted: Counted, cues: Cues, decisions: Sequence[Decision], spread: Spreader
) -> pl.DataFrame:
    plan = plan_of(followed(decisions, counted.uses), cues["meaning"])
    uses = _as_drafted(counted, cues, plan)
    for each in plan.decisions:
        if not any(map(plan.is_gone, each.meanings[-1:])):
            uses = _after(each, uses, counted)
    uses = _put(uses, pl.col("by_line").is_not_null(), pl.col("by_line"), "line")
    uses = uses.with_columns(meaning.replace(plan.merged))
    if any(each.action == "spread" for each in plan.decisions):
        uses = _spread(uses, counted, plan, spread)
    by = pl.when(meaning.is_not_null() | (placed_by == "misparse")).then(placed_by)
    return uses.with_columns(by).select(_PLACED)


def _as_drafted(counted: Counted, cues: Cues, plan: Plan) -> pl.DataFrame:
    """A deleted meaning's cues are passed over, so its uses get the next that they show."""

    def placed(listed: pl.DataFrame) -> pl.DataFrame:
        gone = list(filter(plan.is_gone, listed["meaning"].unique()))
        return by_cues.placed(counted, listed.filter(~meaning.is_in(gone)))

    uses = counted.uses.drop("meaning").join(placed(cues), on="row", how="left")
    for each in reversed([each for each in plan.decisions if each.seen_cues]):
        then = pl.DataFrame({"cue": each.seen_cues, "meaning": each.seen_meanings})
        then = then.with_row_index("rank").with_columns(verb=pl.lit(each.lemma))
        held = placed(then)
        uses = uses.update(held.filter(meaning.is_in(each.meanings)), on="row")
    return uses.with_columns(placed_by.fill_null("draft"), by_line=pl.lit(None, pl.String))


def _after(decision: Decision, uses: pl.DataFrame, counted: Counted) -> pl.DataFrame:
    """What is assigned `by_line` is kept apart, so that it hides a rule and does not undo it."""
    new = pl.lit(decision.meaning, pl.String)
    match decision.action:
        case "assign" | "split-meaning" | "unassign" if decision.uses:
            is_named = picked(decision, counted) & (placed_by != "misparse")
            return uses.with_columns(by_line=pl.when(is_named).then(new).otherwise("by_line"))
        case "assign" | "split-meaning":
            fits = picked(decision, counted) & pl.col("schema").is_not_null()
            if decision.action == "split-meaning":
                fits &= meaning == decision.meanings[0]
            return _put(uses, fits, new, "rule")
        case "merge-meanings":
            into = dict.fromkeys(decision.meanings[1:], decision.meanings[0])
            return uses.with_columns(meaning.replace(into))
    return uses


def _put(uses: pl.DataFrame, which: pl.Expr, where: pl.Expr, by: str) -> pl.DataFrame:
    return uses.with_columns(
        meaning=pl.when(which).then(where).otherwise(meaning),
        placed_by=pl.when(which).then(pl.lit(by)).otherwise(placed_by),
        confidence=pl.when(~which.fill_null(False)).then("confidence"),
    )


def _spread(uses: pl.DataFrame, counted: Counted, plan: Plan, spread: Spreader) -> pl.DataFrame:
    # A use that is not stored, as in a text that is being annotated, teaches nothing.
    stored = uses.filter(pl.col("schema").is_not_null(), pl.col("source").is_not_null())
    # A few uses with other markers fit a rule by accident, and must not draw their like after them.
    markers = markers_in(stored["schema"])
    by_rule = (placed_by == "rule").cast(pl.Float64) * pl.col("count")
    is_stray = by_rule.sum().over("meaning", "markers") < _STRAY * by_rule.sum().over("meaning")
    stored = stored.with_columns(markers).filter(~(is_stray & (placed_by == "rule")))
    stand_ins = (
        stored.filter(IS_ASSIGNED.sum().over("meaning") < _ENOUGH_ASSIGNED)
        .filter(~IS_ASSIGNED, meaning.is_in(list(plan.curated)), pl.col("idiom").is_null())
        .sort(USE_ID, "source", "file", "line", nulls_last=True)
        .filter(pl.int_range(pl.len()).over("meaning") < _STAND_INS)
    )
    seeds = pl.concat([stored.filter(IS_ASSIGNED), stand_ins]).select("row", "meaning")
    if seeds.is_empty():
        return uses
    followers = spread(counted, seeds).join(uses.filter(IS_ASSIGNED), on="row", how="anti")
    followers = followers.with_columns(pl.col("confidence").round(3), placed_by=pl.lit("spread"))
    uses = uses.update(followers, on="row")
    # What was split off a meaning is also split off the uses that have followed into it.
    for each in plan.decisions:
        if each.action == "split-meaning" and not (each.uses or plan.is_gone(each.meanings[1])):
            source, new = (plan.merged.get(name, name) for name in each.meanings)
            fits = picked(each, counted) & (placed_by == "spread") & (meaning == source)
            uses = _put(uses, fits, pl.lit(new), "rule")
    return uses
