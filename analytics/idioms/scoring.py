"""From a pair's signs to its score, in two rounds of boosted trees.

The first round judges each pair by itself. The second also sees how the first judged its
relatives: the same noun with other verbs, the other nouns of its slot, and its aspect partners'
pairs. A rare pair such as `wydać szelest` is known mostly by these.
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

# A pair that the first round gives less is never an idiom, and is not judged again.
_HOPELESS = 0.04
# A listed idiom costs its reader the same however few uses it explains, so a rare pair must be
# likelier. So must one with no wordings, or whose noun may be a parser's invention. In log-odds:
_ENOUGH_USES, _FOR_EACH_HALVING, _IF_UNWORDED, _IF_NO_WORD = 4, 0.55, 1.6, 1.2
_ENOUGH_VERBS, _FOR_FEW_VERBS = 800, 0.7  # a tenth as many verbs leave a fifth of the odds
_USUAL_CHANCE = 0.1  # which stands in for relatives that there are not

count, chance, score = pl.col("count"), pl.col("chance"), pl.col("score")


def scores(
    signs: Parts[pl.DataFrame], partners: Partners, trees: IdiomTrees, words: WordList
) -> pl.DataFrame:
    """`verb`, `idiom`, `count`, `score` and `reason` of the pairs that have any chance."""
    every = signs.tally(lambda own: own.select(*IDIOM, "count", chances(own, trees.alone)))
    relatives = with_relatives(every.drop("chance"), every["chance"], partners).drop("count")
    return signs.tally(_second_round, relatives, trees.with_relatives, words)


def _second_round(
    signs: pl.DataFrame, relatives: pl.DataFrame, trees: TreeNodes, words: WordList
) -> pl.DataFrame:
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
    """The scores in a corpus of so many verbs. With few, any noun seems to keep to one of them."""
    if verbs >= _ENOUGH_VERBS:
        return scored
    odds = score * (verbs / _ENOUGH_VERBS) ** _FOR_FEW_VERBS
    return scored.with_columns(score=(odds / (odds + 1 - score)).round(3))


def chances(signs: pl.DataFrame, trees: TreeNodes) -> pl.Series:
    """How likely the trees take each pair to be an idiom."""
    return pl.Series("chance", expit(BoostedTrees(trees).log_odds(signs)).round(5))


def with_relatives(signs: pl.DataFrame, first: pl.Series, partners: Partners) -> pl.DataFrame:
    """The signs of the hopeful pairs, with the `first` round's chances of their relatives."""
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
    """The first of the plain signs that the pair shows clearly."""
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
