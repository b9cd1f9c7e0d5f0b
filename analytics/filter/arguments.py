"""The filter as a stage: from observed slots to arguments, and the schemata that uses count for."""

from typing import NamedTuple

import polars as pl

from valgraph.analytics.filter import backing, candidates, listing, matching, phrases, published
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses
from valgraph.model.reasons import Reason
from valgraph.model.tables.fit import Judgement, Knowledge, Listing, Statistics
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import (
    Bars,
    CandidateScores,
    Counted,
    Evidence,
    ListedSchemata,
    Partners,
    Verdicts,
)
from valgraph.support.lists import joined_by
from valgraph.support.parts import Parts

_KEY = ["verb", "schema"]


class _Listed(NamedTuple):
    schemata: ListedSchemata
    scores: CandidateScores
    bars: Bars


def fit(
    parts: Parts[Evidence], partners: Partners, knowledge: Knowledge
) -> tuple[Listing | Judgement, Parts[Counted]]:
    """Learn the filter that the settings name, and apply it to the same parts."""
    if knowledge.settings.filter not in ("arguments", "dictionary"):
        seen = parts.tally(lambda evidence: evidence.uses.group_by(_KEY).agg(total()))
        verdicts = published.judge(seen, knowledge.settings, knowledge.dictionary)
        judgement = Judgement(verdicts.drop("count"))
        return judgement, parts.apply(apply, judgement, knowledge)

    clauses = parts.apply(phrases.clauses_of, knowledge)
    statistics = phrases.fit(clauses.tally(phrases.tally), knowledge.priors, partners)
    clauses = clauses.apply(phrases.apply, statistics, knowledge)
    if knowledge.settings.filter == "dictionary":
        matched = clauses.apply(_by_user, statistics, knowledge)
    else:
        subsets = clauses.apply(candidates.subsets_of, statistics)
        usual = candidates.fit(subsets.tally(candidates.tally), partners)
        matched = subsets.apply(_by_trees, usual, knowledge)
    statistics = statistics._replace(slots=statistics.slots.filter("oblique"))
    listed = matched.tally(lambda each: each[0])
    return Listing(*listed, statistics), matched.apply(lambda each: each[1])


def apply(evidence: Evidence, choice: Listing | Judgement, knowledge: Knowledge) -> Counted:
    """What each of these uses counts for."""
    if isinstance(choice, Listing):
        clauses = _clauses(evidence, choice.statistics, knowledge)
        kinds = matching.kinds_of(clauses, choice.bars, knowledge.settings.filter == "dictionary")
        return _matched(clauses, kinds, choice.schemata, choice.scores, knowledge)
    verdicts = choice.verdicts.join(evidence.uses, on="verb", how="semi")
    accepted = verdicts.filter(~pl.col("kept")).join(
        knowledge.corrections.accepted, on=_KEY, how="semi"
    )
    accepted = accepted.with_columns(
        kept=True, target="schema", reason=pl.lit(Reason.ACCEPTED.value)
    )
    verdicts = verdicts.update(accepted, on=_KEY)
    targets = evidence.uses.join(verdicts, on=_KEY).select("row", schema="target").drop_nulls()
    return Counted(*_placed(evidence, targets, _as_they_are(targets)), verdicts)


def _clauses(evidence: Evidence, statistics: Statistics, knowledge: Knowledge) -> Clauses:
    return phrases.apply(phrases.clauses_of(evidence, knowledge), statistics, knowledge)


def _by_user(
    clauses: Clauses, statistics: Statistics, knowledge: Knowledge
) -> tuple[_Listed, Counted]:
    assert knowledge.dictionary is not None
    schemata = listing.from_dictionary(clauses, knowledge.dictionary, Reason.IN_DICTIONARY)
    scores = schemata.select("verb", "lexeme", complements="schema", score="score").clear()
    bars = matching.bars_of(clauses.phrases, statistics.slots)
    kinds = matching.kinds_of(clauses, bars, any_place=True)
    return _Listed(schemata, scores, bars), _matched(clauses, kinds, schemata, scores, knowledge)


def _by_trees(
    subsets: candidates.Subsets, usual: candidates.Usual, knowledge: Knowledge
) -> tuple[_Listed, Counted]:
    clauses = subsets.clauses
    scored = listing.scored(candidates.apply(subsets, usual), clauses, knowledge)
    scores = scored.select("verb", "lexeme", "complements", "score")
    bars = matching.bars_of(clauses.phrases, subsets.slots)
    kinds = matching.kinds_of(clauses, bars)
    listed = backing.backed(listing.listed_schemata(scored, subsets.slots), scores, clauses, kinds)
    return _Listed(listed, scores, bars), _matched(clauses, kinds, listed, scores, knowledge)


def _matched(
    clauses: Clauses,
    kinds: matching.Kinds,
    listed: ListedSchemata,
    scores: CandidateScores,
    knowledge: Knowledge,
) -> Counted:
    evidence, by_user = clauses.evidence, knowledge.settings.filter == "dictionary"
    listed = listed.join(clauses.uses, on="verb", how="semi")
    schemata, names = matching.match(clauses, kinds, listed, must_fit=by_user)
    used = schemata.join(clauses.uses.select("row", "verb"), on="row")
    unlisted = knowledge.corrections.accepted.join(used, on=_KEY, how="anti")
    if len(accepted := listing.from_dictionary(clauses, unlisted, Reason.ACCEPTED)):
        listed = pl.concat([listed.join(accepted, on=_KEY, how="anti"), accepted])
        schemata, names = matching.match(clauses, kinds, listed, must_fit=by_user)
    markers = evidence.slots.filter(IS_MARKER).select("row", offer="slot", slot="slot")
    names = pl.concat([names, markers])
    # Whatever its phrases' chances, a use that shows an accepted schema counts for it.
    exact = evidence.uses.join(unlisted, on=_KEY, how="semi").select("row", "schema")
    if len(exact):
        schemata = pl.concat([schemata.join(exact, on="row", how="anti"), exact])
        names = pl.concat([names.join(exact, on="row", how="anti"), _as_they_are(exact)])
    uses, arguments, adjuncts = _placed(evidence, schemata, names)
    verdicts = _verdicts(uses, clauses, listed, scores, by_user)
    return Counted(uses, arguments, adjuncts, verdicts)


def _as_they_are(schemata: pl.DataFrame) -> pl.DataFrame:
    names = schemata.select("row", offer=pl.col("schema").str.split(" ")).explode("offer")
    return names.with_columns(slot="offer")


def _placed(
    evidence: Evidence, schemata: pl.DataFrame, names: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Uses, arguments and adjuncts, given each row's schema and each offered slot's name in it."""
    none = pl.lit(None, pl.String)
    uses = evidence.uses.rename({"schema": "observed"})
    uses = uses.join(schemata, on="row", how="left", maintain_order="left")
    uses = uses.with_columns(frame=none, idiom=none, placed_by=none)
    # Only the few columns that tell a slot's fate are joined, as the others are many.
    slots = evidence.slots.rename({"slot": "offer"})
    named = (
        slots.select("row", "offer")
        .with_row_index()
        .join(names, on=["row", "offer"], how="left")
        .join(uses.select("row", *_KEY, "count").drop_nulls(), on="row")
        .drop("row", "offer")
    )
    arguments, adjuncts = (
        slots[own["index"]].hstack(own.drop("index"))
        for own in (named.drop_nulls("slot"), named.filter(pl.col("slot").is_null()))
    )
    adjuncts = adjuncts.with_columns(slot="offer").drop("offer")
    is_given = pl.col("category").is_not_null()
    return uses, arguments.with_columns(is_given=is_given, certainty=none), adjuncts


def _verdicts(
    uses: pl.DataFrame,
    clauses: Clauses,
    listed: ListedSchemata,
    scores: CandidateScores,
    by_user: bool,
) -> Verdicts:
    """The listed schemata that some use counts for, and every other observed one."""
    kept = listed.join(uses, on=_KEY, how="semi").select(
        *_KEY, "score", "reason", kept=True, target="schema"
    )
    others = (
        uses.select("row", "verb", "count", schema="observed", target="schema")
        .join(kept, on=_KEY, how="anti")
        .group_by(*_KEY, "target")
        .agg(total(), pl.col("row").first())
        .sort("count", "target", descending=[True, False], nulls_last=True)
        .unique(_KEY, keep="first")
    )
    complements = (
        clauses.phrases.select("row", complements="slot")
        .join(others, on="row", how="semi")
        .pipe(joined_by, "row", "complements")
    )
    lost = Reason.MISFIT if by_user else Reason.RARE_MARKERS
    dropped = (
        others.join(clauses.uses.select("row", "lexeme"), on="row")
        .join(complements, on="row", how="left")
        .with_columns(pl.col("complements").fill_null(""))
        .join(scores, on=["verb", "lexeme", "complements"], how="left")
        .with_columns(
            pl.col("score").fill_null(0),
            kept=False,
            reason=pl.when(pl.col("target").is_null())
            .then(pl.lit(lost.value))
            .otherwise(pl.lit(Reason.COUNTS_FOR_ANOTHER.value)),
        )
    )
    return pl.concat([kept, dropped.select(kept.columns)])
