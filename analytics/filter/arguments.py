"""The filter as a stage: from observed slots to arguments, and the schemata that uses count for."""

from operator import itemgetter

import polars as pl

from valgraph.analytics.filter import backing, candidates, listing, matching, phrases, published
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses, Tallies, Weighed
from valgraph.model.entries.reasons import Reason
from valgraph.model.tables.fit import (
    Judgement,
    Knowledge,
    Listing,
    Usual,
    UsualCandidates,
    UsualSchemata,
    UsualSlots,
)
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import (
    CandidateScores,
    Counted,
    Evidence,
    ListedSchemata,
    Partners,
    Verdicts,
)
from valgraph.model.tables.tallies import commonest
from valgraph.support.lists import joined_by
from valgraph.support.parts import Parts

_KEY = ["verb", "schema"]


def learn(
    parts: Parts[Evidence],
    partners: Partners,
    knowledge: Knowledge,
    usual: Usual | UsualSchemata | None = None,
) -> tuple[Usual | UsualSchemata, Listing | Judgement]:
    """Find these verbs' schemata by the filter that the settings name, and count their uses.

    Unless it is given, what is `usual` is learnt from the same parts. They become `Counted`.
    """
    settings = knowledge.settings
    if settings.filter not in ("arguments", "dictionary"):
        seen = parts.tally(lambda evidence: evidence.uses.group_by(_KEY).agg(total()))
        if not isinstance(usual, UsualSchemata):
            usual = published.fit(seen, settings, knowledge.dictionary)
        verdicts = published.judge(seen, settings, knowledge.dictionary, usual).drop("count")
        parts.apply(apply, usual, judgement := Judgement(verdicts), knowledge)
        return usual, judgement

    kept = usual if isinstance(usual, Usual) else None
    tallied = parts.apply(_tallied, knowledge)
    slots = kept.slots if kept else phrases.fit(tallied.tally(itemgetter(1)), partners)
    weighed = tallied.apply(_weighed, slots, knowledge)
    if settings.filter == "dictionary":
        usual = Usual(slots, UsualCandidates(pl.DataFrame(), pl.DataFrame()))
        matched = weighed.apply(_by_user, knowledge)
    else:
        subsets = weighed.apply(candidates.subsets_of)
        usual = kept or Usual(slots, candidates.fit(subsets, partners))
        matched = subsets.apply(_by_trees, usual, knowledge)
    listed: Listing = matched.tally(itemgetter(0))
    matched.apply(itemgetter(1))
    return usual, listed


def apply(
    evidence: Evidence,
    usual: Usual | UsualSchemata,
    choice: Listing | Judgement,
    knowledge: Knowledge,
) -> Counted:
    """What each of these uses counts for, among the schemata that were found for its verb."""
    if isinstance(choice, Listing):
        assert isinstance(usual, Usual)
        clauses = phrases.clauses_of(evidence, knowledge)
        clauses = phrases.apply(clauses, choice.slots, usual.slots.heads, knowledge).clauses
        kinds = matching.kinds_of(
            clauses, choice.thresholds, knowledge.settings.filter == "dictionary"
        )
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


def _tallied(evidence: Evidence, knowledge: Knowledge) -> tuple[Clauses, Tallies]:
    clauses = phrases.clauses_of(evidence, knowledge)
    return clauses, phrases.tally(clauses)


def _weighed(part: tuple[Clauses, Tallies], usual: UsualSlots, knowledge: Knowledge) -> Weighed:
    slots = phrases.slot_statistics(part[1], usual, knowledge.priors)
    return phrases.apply(part[0], slots, usual.heads, knowledge)


def _by_user(weighed: Weighed, knowledge: Knowledge) -> tuple[Listing, Counted]:
    assert knowledge.dictionary is not None
    clauses, slots, _ = weighed
    listed = listing.from_dictionary(clauses, knowledge.dictionary, Reason.IN_DICTIONARY)
    scores = listed.select("verb", "lexeme", complements="schema", score="score").clear()
    thresholds = matching.thresholds_of(clauses.phrases, slots)
    counted = _matched(
        clauses, matching.kinds_of(clauses, thresholds, True), listed, scores, knowledge
    )
    return Listing(listed, scores, thresholds, slots.filter("oblique")), counted


def _by_trees(
    subsets: candidates.Subsets, usual: Usual, knowledge: Knowledge
) -> tuple[Listing, Counted]:
    clauses, slots, _ = subsets.weighed
    scored = listing.scored(candidates.apply(subsets, usual), clauses, knowledge)
    scores = scored.select("verb", "lexeme", "complements", "score")
    thresholds = matching.thresholds_of(clauses.phrases, subsets.slots)
    kinds = matching.kinds_of(clauses, thresholds)
    listed = backing.backed(listing.listed_schemata(scored, subsets.slots), scores, clauses, kinds)
    counted = _matched(clauses, kinds, listed, scores, knowledge)
    return Listing(listed, scores, thresholds, slots.filter("oblique")), counted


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
    markers = evidence.slots.filter(IS_MARKER).select("row", observed_as="slot", slot="slot")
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
    names = schemata.select("row", observed_as=pl.col("schema").str.split(" ")).explode(
        "observed_as"
    )
    return names.with_columns(slot="observed_as")


def _placed(
    evidence: Evidence, schemata: pl.DataFrame, names: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Uses, arguments and adjuncts, given each row's schema and each offered slot's name in it."""
    none = pl.lit(None, pl.String)
    uses = evidence.uses.rename({"schema": "observed"})
    uses = uses.join(schemata, on="row", how="left", maintain_order="left")
    uses = uses.with_columns(frame=none, idiom=none, placed_by=none)
    # Only the few columns that tell a slot's fate are joined, as the others are many.
    slots = evidence.slots.rename({"slot": "observed_as"})
    named = (
        slots.select("row", "observed_as")
        .with_row_index()
        .join(names, on=["row", "observed_as"], how="left")
        .join(uses.select("row", *_KEY, "count").drop_nulls(), on="row")
        .drop("row", "observed_as")
    )
    arguments, adjuncts = (
        slots[own["index"]].hstack(own.drop("index"))
        for own in (named.drop_nulls("slot"), named.filter(pl.col("slot").is_null()))
    )
    adjuncts = adjuncts.with_columns(slot="observed_as").drop("observed_as")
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
    others = uses.select("row", "verb", "count", schema="observed", target="schema")
    others = others.join(kept, on=_KEY, how="anti")
    others = commonest(others, _KEY, "target").join(others.unique(_KEY)[*_KEY, "row"], on=_KEY)
    phrases = clauses.phrases.select("row", complements="slot").join(others, on="row", how="semi")
    complements = joined_by(phrases, "row", "complements")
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
