"""Turn a pair's signs into its score as an idiom, in two rounds of boosted trees.

The first round judges each pair by itself. A rare pair such as `wydać szelest` shows too little for
that. So the second round also sees how the first judged the pair's *relatives*: the same noun with
other verbs, the other nouns of its slot, and its partners' pairs. Here `szelest` learns that the
other object of `wydać` is a likely idiom:

>>> keys = ["np:acc=szelest", "np:acc=okrzyk"]
>>> pairs = pl.DataFrame({"verb": "wydać", "idiom": keys, "count": [1.0, 81.0]})
>>> no_partners = pl.DataFrame(schema={"verb": pl.String, "partner": pl.String})
>>> judged = with_relatives(pairs, pl.Series([0.1, 0.9]), no_partners)
>>> judged.filter(idiom="np:acc=szelest")["same_slot"].item()
0.82
"""

import polars as pl
from scipy.special import expit

from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.analytics.idioms.fixed_words import HEAD, IDIOM
from valgraph.analytics.idioms.idiomaticity import MISSING
from valgraph.model.entries.reasons import IdiomReason
from valgraph.model.tables.fit import IdiomTrees
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Partners, TreeNodes, WordList
from valgraph.support.parts import Parts

# A pair to which the first round gives a lower chance is never an idiom, and is not judged again.
_HOPELESS = 0.04
# A listed idiom costs its reader the same however few uses it explains, so a pair with fewer uses
# than this must be likelier.
_ENOUGH_USES = 4
# What is taken off a pair's log-odds:
_FOR_EACH_HALVING = 0.55  # for each halving of its uses below _ENOUGH_USES
_IF_UNWORDED = 1.6  # if the sources do not show how its noun phrase is worded
_IF_NO_WORD = 1.2  # if the word list lacks its noun, which may be a parser's invention
_ENOUGH_VERBS = 800  # in a corpus with fewer verbs, all scores are lowered
_FOR_FEW_VERBS = 0.7  # the exponent for that: a tenth as many verbs leave a fifth of the odds
# Each mean over relatives includes one imagined relative with this chance, as there may be none.
_USUAL_CHANCE = 0.1

count, chance, score = pl.col("count"), pl.col("chance"), pl.col("score")


def scores(
    signs: Parts[pl.DataFrame], partners: Partners, trees: IdiomTrees, words: WordList
) -> pl.DataFrame:
    """Return the `verb`, `idiom`, `count`, `score` and `reason` of each pair that is not hopeless.

    `signs` is what `idiomaticity.signs` returns, and `words` lists the language's real words.
    """
    every = signs.tally(lambda own: own.select(*IDIOM, "count", chances(own, trees.alone)))
    relatives = with_relatives(every.drop("chance"), every["chance"], partners).drop("count")
    return signs.tally(_second_round, relatives, trees.with_relatives, words)


def _second_round(
    signs: pl.DataFrame, relatives: pl.DataFrame, trees: TreeNodes, words: WordList
) -> pl.DataFrame:
    """Score the pairs that have `relatives`, and lower the scores of the doubtful ones."""
    hopeful = signs.join(relatives, on=IDIOM)
    heads = hopeful.select(HEAD).to_series()
    nouns = words.filter(pl.col("word").is_in(heads.implode()), "is_noun")
    doubt = (
        _FOR_EACH_HALVING * (_ENOUGH_USES / count).log(2).clip(0)
        + _IF_UNWORDED * (pl.col("same_words") == MISSING)
        + _IF_NO_WORD * (~HEAD.is_in(nouns["word"].implode()) & (len(words) > 0))
    )
    odds = (pl.lit(BoostedTrees(trees).log_odds(hopeful)) - doubt).exp()
    return hopeful.select(*IDIOM, "count", score=(odds / (1 + odds)).round(3), reason=_reason())


def among_few_verbs(scored: pl.DataFrame, verbs: int) -> pl.DataFrame:
    """Lower the scores if the corpus has few `verbs`, where any noun seems to keep to one."""
    if verbs >= _ENOUGH_VERBS:
        return scored
    odds = score * (verbs / _ENOUGH_VERBS) ** _FOR_FEW_VERBS
    return scored.with_columns(score=(odds / (odds + 1 - score)).round(3))


def chances(signs: pl.DataFrame, trees: TreeNodes) -> pl.Series:
    """Return the probability that the trees give each pair of being an idiom."""
    return pl.Series("chance", expit(BoostedTrees(trees).log_odds(signs)).round(5))


def with_relatives(signs: pl.DataFrame, first: pl.Series, partners: Partners) -> pl.DataFrame:
    """Drop the hopeless pairs from `signs`, and add how the others' relatives were judged.

    `first` has the chance that the first round gave each pair. A new column such as `same_slot` is
    the mean chance of one kind of relative, each weighed by the square root of its count.
    """
    weight = count.sqrt()
    pairs = signs.select(
        *IDIOM,
        weight=weight,
        weighed=weight * first,
        chance=first,
        head=HEAD,
        slot=pl.col("idiom").str.replace("=[^ ]+", ""),
    )

    def others(*alike: str) -> pl.Expr:
        weighed, weights = (
            total(each).over(alike) - pl.col(each) for each in ("weighed", "weight")
        )
        return (weighed + _USUAL_CHANCE) / (weights + 1)

    theirs = partners.join(pairs.rename({"verb": "partner"}), on="partner")
    same_word = theirs.group_by(IDIOM).agg(with_partner=chance.max())
    same_slot = theirs.group_by("verb", "slot").agg(
        partners_slot=total("weighed") / (total("weight") + 1)
    )
    relatives = (
        pairs.with_columns(
            same_noun=others("head"),
            same_phrase=others("head", "slot"),
            same_slot=others("verb", "slot"),
            same_verb=others("verb"),
        )
        .filter(chance >= _HOPELESS)
        .join(same_word, on=IDIOM, how="left")
        .join(same_slot, on=["verb", "slot"], how="left")
        .drop("weight", "weighed", "chance", "head", "slot")
    )
    return signs.join(
        relatives.with_columns(pl.exclude(IDIOM).round(4).fill_null(MISSING)), on=IDIOM
    )


def _reason() -> pl.Expr:
    """Name the reason that an entry gives for an idiom: the first sign that it shows clearly."""
    sign = pl.col
    shows = {
        IdiomReason.OWN_COMPLEMENT: sign("brings") >= 0.2,
        IdiomReason.LIGHT_VERB: (sign("is_object") == 1) & (sign("abstract") >= 0.5),
        IdiomReason.FIXED_FORM: sign("same_words") >= 0.6,
        IdiomReason.UNLIKE_OTHER_FILLERS: sign("like_others").is_between(0, 0.1),
        IdiomReason.PARTNER: sign("with_partner") >= 0.5,
    }
    shown = (pl.when(test).then(pl.lit(reason.value)) for reason, test in shows.items())
    return pl.coalesce(*shown, pl.lit(IdiomReason.ASSOCIATION.value))
