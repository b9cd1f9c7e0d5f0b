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
        listed = clauses.tally(_listed_by_user, statistics, knowledge)
    else:
        subsets = clauses.apply(candidates.subsets_of, statistics)
        usual = candidates.fit(subsets.tally(candidates.tally), partners)
        listed = subsets.tally(_listed_by_trees, usual, knowledge)
        clauses = subsets.apply(lambda each: each.clauses)
    choice = Listing(*listed, statistics._replace(slots=statistics.slots.filter("oblique")))
    return choice, clauses.apply(_matched, choice, knowledge)


def apply(evidence: Evidence, choice: Listing | Judgement, knowledge: Knowledge) -> Counted:
    """What each of these uses counts for."""
    if isinstance(choice, Listing):
        return _matched(_clauses(evidence, choice.statistics, knowledge), choice, knowledge)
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


def _listed_by_user(clauses: Clauses, statistics: Statistics, knowledge: Knowledge) -> _Listed:
    assert knowledge.dictionary is not None
    schemata = listing.from_dictionary(clauses, knowledge.dictionary, Reason.IN_DICTIONARY)
    scores = schemata.select("verb", "lexeme", complements="schema", score="score").clear()
    return _Listed(schemata, scores, matching.bars_of(clauses.phrases, statistics.slots))


def _listed_by_trees(
    subsets: candidates.Subsets, usual: candidates.Usual, knowledge: Knowledge
) -> _Listed:
    scored = listing.scored(candidates.apply(subsets, usual), subsets.clauses, knowledge)
    scores = scored.select("verb", "lexeme", "complements", "score")
    bars = matching.bars_of(subsets.clauses.phrases, subsets.slots)
    listed = listing.listed_schemata(scored, subsets.slots)
    return _Listed(backing.backed(listed, scores, subsets.clauses, bars), scores, bars)


def _matched(clauses: Clauses, choice: Listing, knowledge: Knowledge) -> Counted:
    evidence, by_user = clauses.evidence, knowledge.settings.filter == "dictionary"
    listed = choice.schemata.join(clauses.uses, on="verb", how="semi")
    schemata, names = matching.match(clauses, listed, choice.bars, must_fit=by_user)
    used = schemata.join(clauses.uses.select("row", "verb"), on="row")
    unlisted = knowledge.corrections.accepted.join(used, on=_KEY, how="anti")
    if len(accepted := listing.from_dictionary(clauses, unlisted, Reason.ACCEPTED)):
        listed = pl.concat([listed.join(accepted, on=_KEY, how="anti"), accepted])
        schemata, names = matching.match(clauses, listed, choice.bars, must_fit=by_user)
    markers = evidence.slots.filter(IS_MARKER).select("row", offer="slot", slot="slot")
    names = pl.concat([names, markers])
    # Whatever its phrases' chances, a use that shows an accepted schema counts for it.
    exact = evidence.uses.join(unlisted, on=_KEY, how="semi").select("row", "schema")
    if len(exact):
        schemata = pl.concat([schemata.join(exact, on="row", how="anti"), exact])
        names = pl.concat([names.join(exact, on="row", how="anti"), _as_they_are(exact)])
    uses, arguments, adjuncts = _placed(evidence, schemata, names)
    verdicts = _verdicts(uses, clauses, listed, choice.scores, by_user)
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
    named = (
        evidence.slots.rename({"slot": "offer"})
        .join(names, on=["row", "offer"], how="left")
        .join(uses.select("row", *_KEY, "count").drop_nulls(), on="row")
    )
    adjuncts = named.filter(pl.col("slot").is_null()).with_columns(slot="offer").drop("offer")
    is_given = pl.col("category").is_not_null()
    return uses, named.drop_nulls("slot").with_columns(is_given=is_given, certainty=none), adjuncts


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
        clauses.phrases.join(others, on="row", how="semi")
        .group_by("row")
        .agg(complements=pl.col("slot").sort().str.join(" "))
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
