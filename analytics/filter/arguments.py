"""Run the filter that the settings name, and split each use's slots into arguments and adjuncts.

Without a filter, every combination of phrases that was ever seen would be a schema. The package's
docstring lists the steps of the default one. `learn` finds the verbs' schemata, and `apply` counts
uses for schemata that were found before.

Here a published filter has decided that the uses of one schema count for a shorter one:

>>> from types import SimpleNamespace
>>> from valgraph.model.tables.fit import Corrections
>>> from valgraph.model.tables.observations import complete, split_slots
>>> seen = pl.DataFrame({"verb": ["czytać"], "schema": "np:nom prepnp:w:loc", "count": 1.0})
>>> uses = complete(seen).with_row_index("row")
>>> choice = Judgement(seen.with_columns(kept=False, target=pl.lit("np:nom"), reason=pl.lit("")))
>>> knowledge = SimpleNamespace(corrections=Corrections())
>>> counted = apply(Evidence(uses, split_slots(uses)), None, choice, knowledge)
>>> counted.arguments["slot"].to_list(), counted.adjuncts["slot"].to_list()
(['np:nom'], ['prepnp:w:loc'])
"""

from operator import itemgetter

import polars as pl

from valgraph.analytics.filter import backing, candidates, listing, matching, phrases, published
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses, ScoredClauses, Tallies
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

    Return what is usual in the language, and what the filter chose for each verb. `apply` takes
    both.

    Args:
        parts: the evidence. Each part is replaced by its `Counted` uses.
        partners: the variants and aspect partners, which share evidence.
        knowledge: the settings, the shipped trees and any dictionary of the user's.
        usual: the statistics of the whole language. If None, they are learnt from `parts`.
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
        matched = weighed.apply(_by_dictionary, knowledge)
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
    """Count each use for one of the schemata that `learn` found for its verb.

    `usual` and `choice` are what `learn` returned. A schema that a person has accepted is kept too.
    """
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
    return Counted(*_split_by_schemata(evidence, targets, _own_slot_names(targets)), verdicts)


def _tallied(evidence: Evidence, knowledge: Knowledge) -> tuple[Clauses, Tallies]:
    """Return one part's clauses, and what they add to the statistics of the language."""
    clauses = phrases.clauses_of(evidence, knowledge)
    return clauses, phrases.tally(clauses)


def _weighed(
    part: tuple[Clauses, Tallies], usual: UsualSlots, knowledge: Knowledge
) -> ScoredClauses:
    """Give each phrase of one part its probability of being an argument."""
    slots = phrases.slot_statistics(part[1], usual, knowledge.priors)
    return phrases.apply(part[0], slots, usual.heads, knowledge)


def _by_dictionary(weighed: ScoredClauses, knowledge: Knowledge) -> tuple[Listing, Counted]:
    """List the schemata of the user's dictionary for one part, and count its uses for them."""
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
    """List the schemata that the trees and rules choose for one part, and count its uses."""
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
    """Count each use for one of the `listed` schemata, and give each schema its verdict.

    A schema that a person has accepted is listed too, if no use would otherwise count for it.
    """
    evidence, by_dictionary = clauses.evidence, knowledge.settings.filter == "dictionary"
    listed = listed.join(clauses.uses, on="verb", how="semi")
    schemata, names = matching.match(clauses, kinds, listed, must_fit=by_dictionary)
    used = schemata.join(clauses.uses.select("row", "verb"), on="row")
    unlisted = knowledge.corrections.accepted.join(used, on=_KEY, how="anti")
    if len(accepted := listing.from_dictionary(clauses, unlisted, Reason.ACCEPTED)):
        listed = pl.concat([listed.join(accepted, on=_KEY, how="anti"), accepted])
        schemata, names = matching.match(clauses, kinds, listed, must_fit=by_dictionary)
    markers = evidence.slots.filter(IS_MARKER).select("row", observed_as="slot", slot="slot")
    names = pl.concat([names, markers])
    # Whatever its phrases' chances, a use that shows an accepted schema counts for it.
    exact = evidence.uses.join(unlisted, on=_KEY, how="semi").select("row", "schema")
    if len(exact):
        schemata = pl.concat([schemata.join(exact, on="row", how="anti"), exact])
        names = pl.concat([names.join(exact, on="row", how="anti"), _own_slot_names(exact)])
    uses, arguments, adjuncts = _split_by_schemata(evidence, schemata, names)
    verdicts = _verdicts(uses, clauses, listed, scores, by_dictionary)
    return Counted(uses, arguments, adjuncts, verdicts)


def _own_slot_names(schemata: pl.DataFrame) -> pl.DataFrame:
    """Return `row`, `observed_as` and an equal `slot` for each slot of each row's `schema`."""
    names = schemata.select("row", observed_as=pl.col("schema").str.split(" ")).explode(
        "observed_as"
    )
    return names.with_columns(slot="observed_as")


def _split_by_schemata(
    evidence: Evidence, schemata: pl.DataFrame, names: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Return three tables: the uses with the schema that each counts for, arguments and adjuncts.

    `schemata` has `row` and `schema`. `names` has `row`, `observed_as` and `slot` for each observed
    slot that is an argument, and the other slots are adjuncts. A use without a schema has neither.
    """
    none = pl.lit(None, pl.String)
    uses = evidence.uses.rename({"schema": "observed"})
    uses = uses.join(schemata, on="row", how="left", maintain_order="left")
    uses = uses.with_columns(frame=none, idiom=none, placed_by=none)
    # The slots have many columns, so only those that identify a slot take part in the joins.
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
    by_dictionary: bool,
) -> Verdicts:
    """Return a verdict for each schema: kept if it is listed and some use counts for it.

    Every other observed schema is dropped. Its `target` is the schema that its uses most often
    count for.
    """
    kept = listed.join(uses, on=_KEY, how="semi").select(
        *_KEY, "score", "reason", kept=True, target="schema"
    )
    others = uses.select("row", "verb", "count", schema="observed", target="schema")
    others = others.join(kept, on=_KEY, how="anti")
    others = commonest(others, _KEY, "target").join(others.unique(_KEY)[*_KEY, "row"], on=_KEY)
    phrases = clauses.phrases.select("row", complements="slot").join(others, on="row", how="semi")
    complements = joined_by(phrases, "row", "complements")
    lost = Reason.MISFIT if by_dictionary else Reason.RARE_MARKERS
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
