"""Decisions about words: a wrong lemma, a doubtful one, and the category of a noun.

A decision never changes the fit. So after two lemmas are merged, each use is still counted by what
was learnt for its own lemma. The exception is a lemma with under a tenth of the merged verb's uses.
Its few uses taught little, so they are counted as those of the commonest lemma are.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

import polars as pl

from valgraph.analytics.curate.proposals import Fields, VerbState, lemma_of, text_of
from valgraph.model.curation.decisions import (
    Action,
    Decision,
    Proposal,
    by_verb,
    in_force,
    merged_lemmas,
    moves_between,
)
from valgraph.model.errors import InputError, NoChangeError
from valgraph.model.grammar.categories import parse_category
from valgraph.model.tables.fit import Habits, Listing
from valgraph.model.tables.stages import Counted, Evidence, JudgedVerbs, Verbs

# A lemma with under this share of a merged verb's uses is counted as the commonest lemma is.
_MINOR_SHARE = 0.1


def check(action: Action, proposal: Proposal, state: VerbState) -> Fields:
    """Check a `category`, a `merge-lemma` or an `admit`, and return the fields of its decision."""
    lemma = state.entry.lemma
    if action == "category":
        category = parse_category(text_of(proposal.value, "the category"))
        if categories(state.earlier).get(lemma) == category:
            raise NoChangeError(f"{lemma} has been given the category {category} already")
        return {"value": category}
    if action == "admit":
        if lemma not in withheld(state.fitted("habits.verbs"), state.earlier)["verb"]:
            raise NoChangeError(f"{lemma} has an entry already")
        return {}
    if (right := lemma_of(proposal.value)) == lemma:
        raise InputError(f"{right} cannot be merged into itself")
    return {"value": state.receiver(right).lemma}


def categories(decisions: Sequence[Decision]) -> dict[str, str]:
    """The category that was last given to each noun."""
    own = (each for each in in_force(decisions) if each.action == "category")
    return {each.lemma: each.value for each in own if each.value}


def recounted(
    before: Sequence[Decision],
    after: Sequence[Decision],
    state: VerbState,
    corrected_with: Callable[[str], set[str]],
) -> set[str]:
    """Return the verbs to count again when a language's decisions go from `before` to `after`.

    Only merged lemmas and nouns' categories are considered. The fit tells which verbs have a noun
    in a slot, but other decisions may have put it in further slots. `corrected_with` takes a noun,
    and returns the verbs for which that may be so.
    """
    verbs: set[str] = set()
    then, now = merged_lemmas(before), merged_lemmas(after)
    if moved := [wrong for wrong, _ in then.items() ^ now.items()]:
        verbs.update(moved, (each.get(wrong, wrong) for wrong in moved for each in (then, now)))
        for name, other in (("surroundings.nearest", "other"), ("partners", "partner")):
            verbs.update(state.fitted(name).filter(pl.col(other).is_in(moved))["verb"])
    for noun, category in categories(before).items() ^ categories(after).items():
        differs = pl.col("chosen").cast(pl.String).ne_missing(category) | ~pl.col("known")
        verbs.update(state.fitted("nouns").in_slots.filter(differs, lemma=noun)["verb"])
        verbs.update(corrected_with(noun))
    return verbs


def with_nouns(counted: Counted, nouns: Collection[str]) -> Verbs:
    """The verbs that have one of these nouns as an argument."""
    own = counted.arguments.filter(pl.col("head").str.to_lowercase().is_in(list(nouns)))
    return own.select("verb").unique()


def withheld(verbs: JudgedVerbs, decisions: Sequence[Decision]) -> JudgedVerbs:
    """Return the doubtful lemmas that get no entry.

    Any decision about a lemma admits it, and so does a merge or a move into it.
    """
    merged = merged_lemmas(decisions)
    receivers = [to for _, to in moves_between(decisions)]
    decided = [*by_verb(decisions), *merged, *merged.values(), *receivers]
    return verbs.filter("doubtful", ~pl.col("verb").is_in(decided))


def with_stand_ins(evidence: Evidence, habits: Habits, merged: Mapping[str, str]) -> Evidence:
    """Rename each rare lemma of a merged verb to the commonest, whose habits will count its uses.

    `merged` maps each wrong lemma to the right one. Under a published filter nothing is renamed.
    """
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
    """Rename each wrong lemma to the right one in all the tables, as `merged` maps them.

    A schema that was kept for any of the merged lemmas is kept.
    """
    if not merged:
        return counted
    verb = pl.col("verb").replace(dict(merged))
    renamed = Counted._make(table.with_columns(verb) for table in counted)
    verdicts = renamed.verdicts.sort("kept", "score", "target", "reason", descending=True)
    return renamed._replace(verdicts=verdicts.unique(["verb", "schema"], keep="first"))
