"""Forms that may be in either of two cases, read as their verb's other uses suggest.

*Go* is accusative in "widział go" and genitive in "szukał go", and a tagger that does not know the
verb has to guess. The corpus shows which forms are like that, because it tags them both ways. Such
a form has rival analyses, and EM selection learns from all of a lexeme's uses how often it takes
each case. There are two *contests*: whether an object is accusative or genitive, and whether a
clause's only noun is its object or its subject ("zapadł zmrok").
"""

import numpy as np
import polars as pl

from valgraph.analytics.evidence.reflexives import MARKER
from valgraph.analytics.evidence.replacing import among, corrected
from valgraph.analytics.evidence.rivals import expected_counts
from valgraph.model.tables.observations import SEPARATOR, total
from valgraph.model.tables.stages import CasePreferences, Evidence, FormCases

_CASES = ("nom", "acc", "gen")
# A rarer form is judged by its ending, which counts as so many uses of any other form.
_LEAST_SEEN, _ENDING_WEIGHT = 3, 2
# A case that a form has more seldom than this is the tagger's slip.
_LEAST_SHARE = 0.03
# The parser saw the whole sentence, so the accusative's rival must be so many times likelier to
# replace its reading, or the other way round. For a subject it also had agreement to go by.
_ODDS = {"gen": 2.0, "nom": 10.0}
# A lexeme must show a case so often in forms that leave no doubt.
_LEAST_CERTAIN = 2
_ROUNDS = 30

_KEY = ["verb", "reflexive", "rival"]
_SLOT, _FORM = pl.col("slot"), pl.col("head_form")
# The end of the lemma and of the form, which in most languages tell the cell of the paradigm.
_ENDING = pl.concat_str(pl.col("head").str.tail(1), _FORM.str.tail(2), separator=SEPARATOR)


def tally_forms(evidence: Evidence) -> pl.DataFrame:
    """How often each form was tagged with each case."""
    tagged = pl.coalesce("case", _SLOT.str.slice(len("np:"), 3))
    return (
        evidence.slots.filter(_FORM.is_not_null())
        .select("row", "head", "head_form", tagged=tagged)
        .join(evidence.uses.select("row", "count"), on="row")
        .group_by("head", "head_form", "tagged")
        .agg(total())
    )


def fit_forms(tallied: pl.DataFrame) -> FormCases:
    """For each form and ending, how well it fits each case: 0 if it cannot be in it.

    That is the square root of how much more often than other forms it is tagged so. The root
    tempers the tagger's habit of guessing the commoner case.
    """
    summed = tallied.group_by("head", "head_form", "tagged").agg(total())
    counts = summed.with_columns(
        (pl.col("count") * (pl.col("tagged") == case)).alias(case) for case in _CASES
    ).with_columns(ending=_ENDING)
    sums, count = [total(name).alias(name) for name in ("count", *_CASES)], pl.col("count")
    endings = counts.drop_nulls("ending").group_by("ending").agg(sums)
    endings = endings.select("ending", *(pl.col(case) / count for case in _CASES))
    forms = (
        counts.group_by("head_form")
        .agg(*sums, pl.col("ending").filter(count == count.max()).min())
        .filter(count >= _LEAST_SEEN)
        .join(endings, on="ending", how="left", suffix="_by_ending")
        .select(
            _FORM.alias("form"),
            *(
                (pl.col(case) + _ENDING_WEIGHT * pl.col(f"{case}_by_ending").fill_null(0))
                / (count + _ENDING_WEIGHT)
                for case in _CASES
            ),
        )
    )
    overall = counts.select(sums).row(0, named=True)
    return (
        pl.concat([forms, endings.rename({"ending": "form"})])
        .with_columns(
            pl.when(pl.col(case) >= _LEAST_SHARE)
            .then((pl.col(case) * overall["count"] / overall[case]).sqrt())
            .otherwise(0)
            .round(3)
            for case in _CASES
        )
        .sort("form")
    )


def _contests(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    """A line for each noun in each contest, with how well its form fits `acc` and the `other`."""
    uses, slots = evidence
    kinds = uses.select(pl.col("schema").unique()).with_columns(
        reflexive=MARKER.is_not_null(),
        has_accusative=pl.col("schema").str.contains("np:acc"),
        has_genitive=pl.col("schema").str.contains("np:gen"),
    )
    uses = uses.filter(pl.col("voice").ne_missing("passive")).select(
        "row", "verb", "schema", "count", pl.col("negated").fill_null(False)
    )
    nouns = slots.filter(
        _SLOT.is_in([f"np:{case}" for case in _CASES]),
        _FORM.is_not_null(),
        # A genitive that the rules explained, as by negation, is no longer in question.
        pl.col("case").ne_missing("gen"),
    ).select("row", "position", "slot", "head", "head_form")
    is_known = _FORM.is_in(forms["form"].implode())
    nouns = (
        nouns.select(
            "row", "position", "slot", form=pl.when(is_known).then(_FORM).otherwise(_ENDING)
        )
        .join(forms, on="form")
        .join(uses, on="row")
        .join(kinds.filter(~pl.col("schema").str.contains("np:(nom|acc|gen)#")), on="schema")
    )
    # An unspoken "I" or "they" is known from the verb's ending, and no noun can replace it.
    vacant = slots.filter(pl.col("trait").is_null(), slot="np:nom", kind="implied")
    has_accusative = pl.col("has_accusative")
    taking_part = {
        "gen": (_SLOT != "np:nom") & (has_accusative != pl.col("has_genitive")),
        "nom": pl.when(has_accusative)
        .then((_SLOT == "np:acc") & among(vacant))
        .otherwise(_SLOT == "np:nom"),
    }
    kept = ("row", "position", "verb", "reflexive", "count", "negated", "acc")
    return pl.concat(
        nouns.filter(takes_part).select(
            *kept, rival=pl.lit(rival), other=rival, is_accusative=_SLOT == "np:acc"
        )
        for rival, takes_part in taking_part.items()
    )


def tally_verbs(evidence: Evidence, forms: FormCases) -> CasePreferences:
    """For each lexeme and contest, the `odds` of the rival case against the accusative."""
    # Negation has its own say in an object's case.
    lines = _contests(evidence, forms).filter(
        ~pl.col("negated"), pl.col("acc") + pl.col("other") > 0
    )
    groups = lines.group_by(*_KEY, "acc", "other").agg(total()).sort(*_KEY, "acc", "other")
    contest = groups.select(pl.struct(_KEY).rle_id()).to_series().to_numpy().astype(np.intp)
    # Each group of nouns has two candidates. One use of either case is assumed beforehand.
    accusative, other = expected_counts(
        np.tile(np.arange(len(groups)), 2),
        np.concatenate([2 * contest, 2 * contest + 1]),
        np.tile(groups["count"].to_numpy(), 2),
        np.ones(2 * len(groups)),
        _ROUNDS,
        np.concatenate([groups["acc"].to_numpy(), groups["other"].to_numpy()]),
    ).reshape(2, -1)

    def is_shown(without: str) -> pl.Expr:
        return total(pl.col("count") * (pl.col(without) == 0)) >= _LEAST_CERTAIN

    return (
        groups.with_columns(odds=pl.Series(other / accusative).round_sig_figs(4))
        .group_by(_KEY, maintain_order=True)
        .agg(
            pl.col("odds").first(), shows_accusative=is_shown("other"), shows_rival=is_shown("acc")
        )
        .filter(pl.col("shows_accusative") | pl.col("shows_rival"))
    )


def apply(evidence: Evidence, forms: FormCases, preferences: CasePreferences) -> Evidence:
    """The evidence, with each noun in the case that is by far the likelier for form and lexeme."""
    for_rival, for_accusative = pl.col("odds") * pl.col("other"), pl.col("acc")
    needed, is_accusative = pl.col("rival").replace_strict(_ODDS), pl.col("is_accusative")
    rival_wins = pl.col("shows_rival") & (for_rival > needed * for_accusative)
    accusative_wins = pl.col("shows_accusative") & (for_accusative > needed * for_rival)
    # A subject is never made an object, for it may well stand without one: "czas pokaże".
    winners = (
        _contests(evidence, forms)
        .join(preferences, on=_KEY)
        .filter(pl.when(is_accusative).then(rival_wins).otherwise(accusative_wins))
        .filter(is_accusative | (pl.col("rival") == "gen"))
        .sort(for_rival, "rival", descending=True)
        .unique("row", keep="first")
        .select(
            "row",
            won="position",
            winner="np:" + pl.when(is_accusative).then("rival").otherwise(pl.lit("acc")),
        )
    )
    has_won = pl.col("position") == pl.col("won")
    slots = (
        evidence.slots.join(winners, on="row")
        .filter(pl.col("winner") != _SLOT)  # the implied subject makes way
        .with_columns(
            slot=pl.when(has_won).then("winner").otherwise("slot"),
            case=pl.when(~has_won).then("case"),
        )
    )
    return corrected(evidence, winners, slots)
