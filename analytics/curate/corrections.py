"""The decisions that change what a verb's uses count for, rather than edit its finished entry.

They never change the fit, so only the verbs that they touch must be counted again. The uses of
merged lemmas are counted each by what was fitted for its own lemma. A lemma that has under a tenth
of them is counted as the commonest one is, since its few uses have taught the fit little.
"""

from collections.abc import Collection, Mapping, Sequence

import polars as pl

from valgraph.analytics.curate.edits import idiom_statuses
from valgraph.analytics.curate.effects import by_verb, vouched_for
from valgraph.model.decisions import (
    MEANING_ACTIONS,
    MOVING_ACTIONS,
    Decision,
    in_force,
    merged_lemmas,
    moves_between,
    spellings,
)
from valgraph.model.slots import fixed_words
from valgraph.model.tables.dictionary import SCHEMATA
from valgraph.model.tables.fit import Corrections, Habits, Listing, Nouns
from valgraph.model.tables.stages import (
    IDIOM_DECISIONS,
    Counted,
    Evidence,
    JudgedVerbs,
    NearestVerbs,
    Partners,
    Verbs,
)

_MINOR_SHARE = 0.1


def of(decisions: Sequence[Decision]) -> Corrections:
    """What these decisions correct."""
    merged, standing, decided = merged_lemmas(decisions), in_force(decisions), by_verb(decisions)
    accepted = [
        (lemma, key)
        for verb, own in decided.items()
        for key in vouched_for(own)
        if not fixed_words(key)  # the filter has no say in an idiom's schemata
        for lemma in spellings([verb], merged)
    ]
    idioms = [
        (verb, key, status != "rejected")
        for verb, own in decided.items()
        for key, status in idiom_statuses(own).items()
    ]
    # An idiom whose meaning or uses were decided on stays one, whatever its score becomes.
    implied = {
        (verb, key, True)
        for verb, own in decided.items()
        for each in own
        for key in (*each.seen_idioms, each.idiom if each.meanings else None)
        if key and key not in idiom_statuses(own)
    }
    meanings = {
        verb: about_meanings
        for verb, own in decided.items()
        if (about_meanings := [each for each in own if each.action in MEANING_ACTIONS])
    }
    return Corrections(
        merged,
        {each.lemma: each.value for each in standing if each.action == "category" and each.value},
        pl.DataFrame(sorted(accepted), SCHEMATA, orient="row"),
        [each for each in standing if each.action == "pin"],
        pl.DataFrame(sorted([*idioms, *implied]), IDIOM_DECISIONS, orient="row"),
        [each for each in standing if each.action in MOVING_ACTIONS and each.lemma in decided],
        meanings,
    )


def touched(corrections: Corrections) -> set[str]:
    """The verbs whose uses are counted otherwise for the corrections, nouns' categories aside."""
    merged = corrections.lemmas
    verbs = {*corrections.accepted["verb"], *corrections.idioms["verb"], *merged}
    verbs |= {verb for each in corrections.moves for verb in (each.lemma, each.value) if verb}
    return set(spellings({merged.get(verb, verb) for verb in verbs}, merged))


def filled_by(categories: Mapping[str, str], nouns: Nouns) -> set[str]:
    """The verbs with which some of these nouns are not already known to be of these categories."""
    own = nouns.in_slots.filter(pl.col("lemma").is_in(list(categories)))
    given = pl.col("lemma").replace(dict(categories))
    differs = pl.col("chosen").cast(pl.String).ne_missing(given) | ~pl.col("known")
    return set(own.filter(differs)["verb"])


def with_nouns(counted: Counted, nouns: Collection[str]) -> Verbs:
    """The verbs that have one of these nouns as an argument."""
    own = counted.arguments.filter(pl.col("head").str.to_lowercase().is_in(list(nouns)))
    return own.select("verb").unique()


def near(lemmas: Collection[str], nearest: NearestVerbs) -> set[str]:
    """The verbs that have one of these among their nearest."""
    return set(nearest.filter(pl.col("other").is_in(list(lemmas)))["verb"])


def partnered(lemmas: Collection[str], partners: Partners) -> set[str]:
    """The verbs that have one of these as a partner."""
    return set(partners.filter(pl.col("partner").is_in(list(lemmas)))["verb"])


def withheld(verbs: JudgedVerbs, decisions: Sequence[Decision]) -> JudgedVerbs:
    """The doubtful lemmas without an entry. A decision about one, or a merge into it, admits it."""
    merged = merged_lemmas(decisions)
    receivers = [to for _, to in moves_between(decisions)]
    decided = [*by_verb(decisions), *merged, *merged.values(), *receivers]
    return verbs.filter("doubtful", ~pl.col("verb").is_in(decided))


def with_stand_ins(evidence: Evidence, habits: Habits, merged: Mapping[str, str]) -> Evidence:
    """The evidence, with the minor lemmas of a merged verb under its commonest one."""
    if not merged or not isinstance(habits.filter, Listing):
        return evidence
    count = pl.col("count")
    sizes = habits.verbs.with_columns(right=pl.col("verb").replace(dict(merged))).sort(
        -count, "verb"
    )
    minor = sizes.with_columns(main=pl.col("verb").first().over("right")).filter(
        count < _MINOR_SHARE * count.sum().over("right")
    )
    verb = pl.col("verb").replace(minor["verb"], minor["main"])
    return evidence._replace(uses=evidence.uses.with_columns(verb))


def with_lemmas_merged(counted: Counted, merged: Mapping[str, str]) -> Counted:
    """The same under the right lemmas. A schema that was kept with any of them is kept."""
    if not merged:
        return counted
    verb = pl.col("verb").replace(dict(merged))
    renamed = Counted._make(table.with_columns(verb) for table in counted)
    verdicts = renamed.verdicts.sort("kept", "score", "target", "reason", descending=True)
    return renamed._replace(verdicts=verdicts.unique(["verb", "schema"], keep="first"))
