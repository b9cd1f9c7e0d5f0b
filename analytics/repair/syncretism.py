"""Forms that may be in either of two cases, read as their verb's other uses suggest.

*Go* is accusative in "widział go" and genitive in "szukał go", and a tagger that does not know the
verb has to guess. The corpus shows which forms are like that, because it tags them both ways. Such
a form has rival analyses, and EM selection learns from all of a lexeme's uses how often it takes
each case. There are three kinds of *contest*, each between the accusative and a rival: whether an
object is genitive, whether a clause's only noun is its subject ("zapadł zmrok"), and whether a
preposition has its other case ("zapomniał o nas", but "prosił o nas").
"""

import numpy as np
import polars as pl

from valgraph.analytics.repair.reflexives import MARKER
from valgraph.analytics.repair.replacing import among, corrected
from valgraph.analytics.repair.rivals import expected_counts
from valgraph.model.tables.observations import SEPARATOR, total
from valgraph.model.tables.stages import CasePreferences, Evidence, FormCases

_CASES = ("nom", "acc", "gen", "loc", "inst", "dat")
_AFTER_PREPOSITION = "+"  # begins the key of such a form, which is tagged otherwise than a bare one
# A rarer form is judged by its ending, which counts as so many uses of any other form.
_LEAST_SEEN, _ENDING_WEIGHT = 3, 2
# A case that a form has more seldom than this is the tagger's slip.
_LEAST_SHARE = 0.03
# The parser saw the whole sentence, so the accusative's rival must be so many times likelier to
# replace its reading, or the other way round. For a subject it also had agreement to go by.
_ODDS, _ODDS_FOR_SUBJECT = 2.0, 10.0
# A lexeme must show a case so often in forms that leave no doubt.
_LEAST_CERTAIN = 2
_ROUNDS = 30

_KEY = ["verb", "reflexive", "rival"]
_OF_A_LINE = "row", "position", "verb", "reflexive", "count", "negated", "acc"
_SLOT, _FORM = pl.col("slot"), pl.col("head_form")
_IS_PREPOSITIONAL = _SLOT.str.starts_with("prepnp:")
_CASE_OF_SLOT = _SLOT.str.extract(r":(\w+)(?:#\d+)?$")
_WITHOUT_CASE = _SLOT.str.extract("^(.*:)")
_PLACE = pl.when(_IS_PREPOSITIONAL).then(pl.lit(_AFTER_PREPOSITION)).otherwise(pl.lit(""))
# The end of the lemma and of the form, which in most languages tell the cell of the paradigm.
_ENDING = pl.concat_str("place", pl.col("head").str.tail(1), _FORM.str.tail(2), separator=SEPARATOR)
_WHOLE_FORM = pl.concat_str("place", _FORM)


def tally_forms(evidence: Evidence) -> pl.DataFrame:
    """How often each form was tagged with each case, bare and after a preposition."""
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
    """For each form and ending, how well it fits each case: 0 if it cannot be in it.

    That is the square root of how much more often than other forms it is tagged so. The root
    tempers the tagger's habit of guessing the commoner case.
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


def _with_fits(slots: pl.DataFrame, forms: FormCases) -> pl.DataFrame:
    """`row`, `position` and `slot`, with how well the noun's form fits each case."""
    is_known = _WHOLE_FORM.is_in(forms["form"].implode())
    form = pl.when(is_known).then(_WHOLE_FORM).otherwise(_ENDING)
    nouns = slots.select("row", "position", "slot", "head", "head_form", place=_PLACE)
    return nouns.select("row", "position", "slot", form=form).join(forms, on="form")


def _contests(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    """A line for each noun in each contest, with how well its form fits `acc` and the `other`.

    The contest is named by the `rival` slot.
    """
    return pl.concat([_of_bare_nouns(evidence, forms), _after_prepositions(evidence, forms)])


def _after_prepositions(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
    uses, slots = evidence
    phrases = slots.filter(_FORM.is_not_null(), _IS_PREPOSITIONAL)
    names = phrases.select(_SLOT.unique()).with_columns(start=_WITHOUT_CASE, own=_CASE_OF_SLOT)
    rivals = names.join(pl.DataFrame({"against": _CASES[2:]}), how="cross").filter(
        (pl.col("own") == "acc") | (pl.col("own") == pl.col("against"))
    )
    marked = uses.select(pl.col("schema").unique()).with_columns(reflexive=MARKER.is_not_null())
    return (
        _with_fits(phrases, forms)
        .join(uses.select("row", "verb", "schema", "count").join(marked, on="schema"), on="row")
        .join(rivals, on="slot")
        # With the preposition twice, a change could give both phrases one name.
        .filter(pl.col("schema").str.count_matches(pl.col("start"), literal=True) == 1)
        .with_columns(negated=False)
        .select(
            *_OF_A_LINE,
            rival=pl.concat_str("start", "against"),
            other=pl.coalesce(pl.when(pl.col("against") == case).then(case) for case in _CASES),
            is_accusative=pl.col("own") == "acc",
        )
    )


def _of_bare_nouns(evidence: Evidence, forms: FormCases) -> pl.DataFrame:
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
        _with_fits(nouns, forms)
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
    return pl.concat(
        nouns.filter(takes_part).select(
            *_OF_A_LINE, rival=pl.lit(f"np:{rival}"), other=rival, is_accusative=_SLOT == "np:acc"
        )
        for rival, takes_part in taking_part.items()
    )


def tally_verbs(evidence: Evidence, forms: FormCases) -> CasePreferences:
    """For each lexeme and contest, the `odds` of the rival case against the accusative."""
    # Negation has its own say in an object's case.
    lines = _contests(evidence, forms).filter(
        ~pl.col("negated"), pl.col("acc") + pl.col("other") > 0
    )
    # An accusative is offered every case as a rival, but only one that was seen can win.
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
    """The evidence, with each noun in the case that is by far the likelier for form and lexeme."""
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
        evidence.slots.filter(among(winners))
        # The implied subject makes way.
        .join(winners.select("row", slot=winner), on=["row", "slot"], how="anti")
        .join(winners, on=["row", "position"], how="left")
        .with_columns(slot=pl.coalesce(winner, "slot"), case=pl.when(winner.is_null()).then("case"))
    )
    uses, slots = corrected(evidence, winners, slots)
    # Later stages take a form for the whole of its phrase, which after a preposition it is not.
    return Evidence(uses, slots.with_columns(pl.when(~_IS_PREPOSITIONAL).then(_FORM).name.keep()))
