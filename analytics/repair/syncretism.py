"""Choose the case of an ambiguous form by what its verb's other uses show.

*Go* is accusative in "widział go" and genitive in "szukał go", and a tagger that does not know the
verb has to guess. Its wrong guesses would give `szukać` an accusative schema. The corpus shows
which forms are ambiguous, because it tags them both ways. Such a form has rival analyses, and EM
selection learns from all of a lexeme's uses how often it takes each case.

A choice between the accusative and one rival case is called a *contest* here. There are three
kinds: whether an object is genitive, whether a clause's only noun is its subject ("zapadł zmrok"),
and whether a preposition has its other case ("zapomniał o nas", but "prosił o nas").

The first step finds which cases each form can be in:

>>> tagged = {"head_form": ["go", "go", "wodę"], "tagged": ["acc", "gen", "acc"], "count": 9.0}
>>> forms = fit_forms(pl.DataFrame({"head": ["on", "on", "woda"], "place": "", **tagged}))
>>> forms.filter(pl.col("form").is_in(["go", "wodę"])).select("form", pl.col("gen") > 0).rows()
[('go', True), ('wodę', False)]
"""

import numpy as np
import polars as pl

from valgraph.analytics.repair.reflexives import MARKER
from valgraph.analytics.repair.replacing import corrected, in_rows_of
from valgraph.analytics.repair.rivals import expected_counts
from valgraph.model.tables.observations import SEPARATOR, total
from valgraph.model.tables.stages import CasePreferences, Evidence, FormCases

_CASES = ("nom", "acc", "gen", "loc", "inst", "dat")
# This begins the key of a form after a preposition, which is tagged otherwise than a bare one.
_AFTER_PREPOSITION = "+"
# A form that is seen fewer times than this is judged by its ending alone.
_LEAST_SEEN = 3
# For any other form, what its ending shows is worth this many occurrences of the form.
_ENDING_WEIGHT = 2
# A case with less than this share of a form's tags is the tagger's slip.
_LEAST_SHARE = 0.03
# The parser saw the whole sentence, so another case must be this many times likelier to win.
_ODDS = 2.0
# The odds needed to make an object the subject. Here the parser also had agreement to go by.
_ODDS_FOR_SUBJECT = 10.0
# A case can win only if the lexeme has it this often in forms that leave no doubt.
_LEAST_CERTAIN = 2
# How many rounds of EM estimate a lexeme's odds.
_ROUNDS = 30

_KEY = ["verb", "reflexive", "rival"]
_CONTEST_COLUMNS = "row", "position", "verb", "reflexive", "count", "negated", "acc"
_SLOT, _FORM = pl.col("slot"), pl.col("head_form")
_IS_PREPOSITIONAL = _SLOT.str.starts_with("prepnp:")
_CASE_OF_SLOT = _SLOT.str.extract(r":(\w+)(?:#\d+)?$")
_WITHOUT_CASE = _SLOT.str.extract("^(.*:)")
_PLACE = pl.when(_IS_PREPOSITIONAL).then(pl.lit(_AFTER_PREPOSITION)).otherwise(pl.lit(""))
# The end of the lemma and of the form, which in most languages tell the cell of the paradigm.
_ENDING = pl.concat_str("place", pl.col("head").str.tail(1), _FORM.str.tail(2), separator=SEPARATOR)
_WHOLE_FORM = pl.concat_str("place", _FORM)


def tally_forms(evidence: Evidence) -> pl.DataFrame:
    """Count how often each `head_form` was `tagged` with each case.

    `place` is `+` for a form after a preposition, and empty for a bare one.
    """
    return (
        evidence.slots.filter(_FORM.is_not_null())
        .join(evidence.uses.select("row", "count"), on="row")
        .group_by("head", "head_form", "slot", "case")
        .agg(total())
        .select(
            "head", "head_form", "count", place=_PLACE, tagged=pl.coalesce("case", _CASE_OF_SLOT)
        )
    )


def fit_forms(tallied: pl.DataFrame) -> FormCases:
    """Return a weight for each form or ending in each case, from what `tally_forms` counted.

    The weight is 0 if the form cannot be in the case. Otherwise it is the square root of how many
    times more often this form is tagged so than forms in general. The root tempers the tagger's
    tendency to guess the commoner case.
    """
    summed = tallied.group_by("head", "head_form", "place", "tagged").agg(total())
    counts = summed.with_columns(
        (pl.col("count") * (pl.col("tagged") == case)).alias(case) for case in _CASES
    ).with_columns(ending=_ENDING)
    sums, count = [total(name).alias(name) for name in ("count", *_CASES)], pl.col("count")
    endings = counts.drop_nulls("ending").group_by("place", "ending").agg(sums)
    endings = endings.select("place", "ending", *(pl.col(case) / count for case in _CASES))
    forms = (
        counts.group_by("place", "head_form")
        .agg(*sums, pl.col("ending").filter(count == count.max()).min())
        .filter(count >= _LEAST_SEEN)
        .join(endings, on="ending", how="left", suffix="_by_ending")
        .select(
            "place",
            _WHOLE_FORM.alias("form"),
            *(
                (pl.col(case) + _ENDING_WEIGHT * pl.col(f"{case}_by_ending").fill_null(0))
                / (count + _ENDING_WEIGHT)
                for case in _CASES
            ),
        )
    )
    overall = counts.group_by("place").agg(sums)
    return (
        pl.concat([forms, endings.rename({"ending": "form"})])
        .join(overall, on="place", suffix="_overall")
        .select(
            "form",
            *(
                pl.when(pl.col(case) >= _LEAST_SHARE)
                .then((pl.col(case) * count / pl.col(f"{case}_overall")).sqrt())
                .otherwise(0)
                .round(3)
                for case in _CASES
            ),
        )
        .sort("form")
    )


def _with_case_weights(slots: pl.DataFrame, forms: FormCases) -> pl.DataFrame:
    """Return `row`, `position` and `slot`, with the case weights of the form or else its ending."""
    is_known = _WHOLE_FORM.is_in(forms["form"].implode())
    form = pl.when(is_known).then(_WHOLE_FORM).otherwise(_ENDING)
    nouns = slots.select("row", "position", "slot", "head", "head_form", place=_PLACE)
    return nouns.select("row", "position", "slot", form=form).join(forms, on="form")


def _contests(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    """Return a row for each noun in each contest that it takes part in.

    `rival` is the slot that competes with the accusative, such as `np:gen` or `prepnp:o:loc`. `acc`
    and `other` are the weights of the noun's form in the two cases. `is_accusative` tells which it
    has now.
    """
    return pl.concat(
        [_contests_of_bare_nouns(evidence, forms), _contests_after_prepositions(evidence, forms)]
    )


def _contests_after_prepositions(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    """Return the rows of `_contests` for the nouns of prepositional phrases."""
    uses, slots = evidence
    phrases = slots.filter(_FORM.is_not_null(), _IS_PREPOSITIONAL)
    names = phrases.select(_SLOT.unique()).with_columns(start=_WITHOUT_CASE, own=_CASE_OF_SLOT)
    rivals = names.join(pl.DataFrame({"against": _CASES[2:]}), how="cross").filter(
        (pl.col("own") == "acc") | (pl.col("own") == pl.col("against"))
    )
    marked = uses.select(pl.col("schema").unique()).with_columns(reflexive=MARKER.is_not_null())
    return (
        _with_case_weights(phrases, forms)
        .join(uses.select("row", "verb", "schema", "count").join(marked, on="schema"), on="row")
        .join(rivals, on="slot")
        # With the preposition twice, a change could give both phrases one name.
        .filter(pl.col("schema").str.count_matches(pl.col("start"), literal=True) == 1)
        .with_columns(negated=False)
        .select(
            *_CONTEST_COLUMNS,
            rival=pl.concat_str("start", "against"),
            other=pl.coalesce(pl.when(pl.col("against") == case).then(case) for case in _CASES),
            is_accusative=pl.col("own") == "acc",
        )
    )


def _contests_of_bare_nouns(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    """Return the rows of `_contests` for bare nouns, whose rival is `np:gen` or `np:nom`."""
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
        _SLOT.is_in([f"np:{case}" for case in _CASES[:3]]),
        _FORM.is_not_null(),
        # A genitive that the rules explained, as by negation, is no longer in question.
        pl.col("case").ne_missing("gen"),
    )
    nouns = (
        _with_case_weights(nouns, forms)
        .join(uses, on="row")
        .join(kinds.filter(~pl.col("schema").str.contains("np:(nom|acc|gen)#")), on="schema")
    )
    # An unspoken "I" or "they" is known from the verb's ending, and no noun can replace it.
    vacant = slots.filter(pl.col("trait").is_null(), slot="np:nom", kind="implied")
    has_accusative = pl.col("has_accusative")
    taking_part = {
        "gen": (_SLOT != "np:nom") & (has_accusative != pl.col("has_genitive")),
        "nom": pl.when(has_accusative)
        .then((_SLOT == "np:acc") & in_rows_of(vacant))
        .otherwise(_SLOT == "np:nom"),
    }
    return pl.concat(
        nouns.filter(takes_part).select(
            *_CONTEST_COLUMNS,
            rival=pl.lit(f"np:{rival}"),
            other=rival,
            is_accusative=_SLOT == "np:acc",
        )
        for rival, takes_part in taking_part.items()
    )


def tally_verbs(evidence: Evidence, forms: FormCases) -> CasePreferences:
    """Estimate, for each lexeme and `rival` slot, the `odds` of that slot against the accusative.

    `shows_accusative` and `shows_rival` tell whether the lexeme has that case often enough in forms
    that leave no doubt. A row in which neither holds is left out.
    """
    # Negated uses are left out, because negation itself can change the case of an object.
    lines = _contests(evidence, forms).filter(
        ~pl.col("negated"), pl.col("acc") + pl.col("other") > 0
    )
    # An accusative after a preposition was paired with every case. Keep only the rivals that the
    # lexeme was seen with.
    is_seen = ~pl.col("is_accusative") | pl.col("rival").str.starts_with("np:")
    lines = lines.join(lines.filter(is_seen), on=_KEY, how="semi")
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
    """Return the evidence with a noun's case changed where another is by far the likelier.

    A case's likelihood combines the weight of the noun's form, from `forms`, with the odds of its
    lexeme, from `preferences`.
    """
    for_rival, for_accusative = pl.col("odds") * pl.col("other"), pl.col("acc")
    rival, is_accusative = pl.col("rival"), pl.col("is_accusative")
    needed = pl.when(rival == "np:nom").then(_ODDS_FOR_SUBJECT).otherwise(_ODDS)
    rival_wins = pl.col("shows_rival") & (for_rival > needed * for_accusative)
    accusative_wins = pl.col("shows_accusative") & (for_accusative > needed * for_rival)
    # A subject is never made an object, for it may well stand without one: "czas pokaże".
    winners = (
        _contests(evidence, forms)
        .join(preferences, on=_KEY)
        .filter(pl.when(is_accusative).then(rival_wins).otherwise(accusative_wins))
        .filter(is_accusative | (rival != "np:nom"))
        .with_columns(start=rival.str.extract("^(.*:)"))
        .sort(for_rival, "rival", descending=True)
        .unique(["row", "start"], keep="first")
        .select(
            "row",
            "position",
            winner=pl.when(is_accusative).then(rival).otherwise(pl.col("start") + "acc"),
        )
    )
    winner = pl.col("winner")
    slots = (
        evidence.slots.filter(in_rows_of(winners))
        # If an object becomes the subject, the implied subject is dropped.
        .join(winners.select("row", slot=winner), on=["row", "slot"], how="anti")
        .join(winners, on=["row", "position"], how="left")
        .with_columns(slot=pl.coalesce(winner, "slot"), case=pl.when(winner.is_null()).then("case"))
    )
    uses, slots = corrected(evidence, winners, slots)
    # Later stages take `head_form` for the whole phrase, so it is cleared after a preposition.
    return Evidence(uses, slots.with_columns(pl.when(~_IS_PREPOSITIONAL).then(_FORM).name.keep()))
