"""The stage that finds idioms: from pairs of a verb and a noun to idioms with their schemata.

Without it, *brać udział w czymś* would count as taking a thing, and its `w` as an adjunct of
*brać*. The work goes through these modules:

    pairs         counts what the uses of each verb and noun show
    idiomaticity  turns the counts into signs, such as logDice
    scoring       turns the signs into a score from 0 to 1
    citation      words each idiom for a reader
    valence       finds each idiom's own schemata
    recounting    moves its uses to those schemata

`fit` scores the pairs of the whole language, and keeps the likely ones:

>>> from types import SimpleNamespace
>>> keys = ["np:acc=udział", "np:acc=książka"]
>>> scored = pl.DataFrame({"verb": "brać", "idiom": keys, "score": [0.9, 0.1], "count": 30})
>>> likely(scored.with_columns(reason=None), SimpleNamespace(pronouns={}))["idiom"].to_list()
['np:acc=udział']

`described` then works out the idioms of each verb from its own uses.
"""

import polars as pl

from valgraph.analytics.idioms import citation, idiomaticity, pairs, scoring, valence
from valgraph.analytics.idioms.fixed_words import HEAD, IDIOM, WORD, as_object, key_of, matched
from valgraph.analytics.idioms.recounting import by_precedence
from valgraph.model.entries.reasons import IdiomReason
from valgraph.model.grammar.shapes import Mark
from valgraph.model.grammar.slots import MAX_SLOTS
from valgraph.model.tables.fit import Headwords, Knowledge
from valgraph.model.tables.observations import MARKS, total
from valgraph.model.tables.stages import (
    IDIOM_SCHEMATA,
    IDIOMS,
    SCORED_PAIRS,
    Counted,
    IdiomPartners,
    Idioms,
    IdiomSchemata,
    Partners,
    ScoredPairs,
)
from valgraph.support.parts import Parts

LISTED = 0.3  # the score from which a pair is an idiom
NEAR_MISS = 0.2  # the score from which it is shown as a candidate that a person may accept
# A corpus with fewer pairs gets no idioms. The signs compare a pair with others, and there they
# would mean nothing.
_LEAST_PAIRS = 300
# What makes a second word fixed, as *sobie* is in *zdawać sobie sprawę*:
_LEAST_WITH_SECOND = 3  # how many of the pair's uses must have it
_NOUN_SHARE = 0.6  # the share of them that must have it, if it is a noun
_REFLEXIVE_SHARE = 0.3  # the share that must have it, if it is a reflexive pronoun
# If a smaller share of its uses lack the second word, the pair is no idiom without that word.
_SHARE_ALONE = 0.1
count, score = pl.col("count"), pl.col("score")


def fit(parts: Parts[Counted], headwords: Headwords, knowledge: Knowledge) -> ScoredPairs:
    """Score all pairs of a verb and a noun, and return those that are idioms or near misses."""
    tallied = parts.derived(pairs.tally, on_disk=True)
    if tallied.tally(lambda each: each.select(pl.len()))["len"].sum() < _LEAST_PAIRS:
        return pl.DataFrame(schema=SCORED_PAIRS)
    signs = idiomaticity.signs(tallied, headwords, knowledge.categories)
    scored = scoring.scores(signs, headwords.partners, knowledge.idiom_trees(), knowledge.word_list)
    return likely(scoring.among_few_verbs(scored, len(headwords.verbs)), knowledge)


def likely(scored: pl.DataFrame, knowledge: Knowledge) -> ScoredPairs:
    """Keep the `scored` pairs that are idioms or near misses. A single use is no near miss.

    `scored` has verb, idiom, count, score and reason. Of pairs that differ only in having their
    noun as a nominative, a genitive or an accusative, the best is kept.
    """
    found = scored.filter(
        score >= pl.when(count < pairs.LEAST_USES).then(LISTED).otherwise(NEAR_MISS),
        ~HEAD.is_in(list(knowledge.pronouns)),  # wrongly tagged as nouns
    )
    # A parser takes objects for subjects and the reverse, so "znak dał" shadows "dać znak".
    either = pl.col("idiom").str.replace("np:(nom|gen)=", "np:acc=")
    found = by_precedence(found).filter(pl.struct("verb", either).is_first_distinct())
    return found.select(*IDIOM, "score", "reason")


def described(
    counted: Counted, found: ScoredPairs, knowledge: Knowledge
) -> tuple[Idioms, IdiomSchemata]:
    """Return the idioms that these uses show, with their labels, and the idioms' schemata.

    They come from the pairs that `fit` has `found` and from the user's own list. A pair may gain a
    second fixed word here. Near misses are returned too, with `listed` false.
    """
    if found.is_empty() and knowledge.own_idioms.is_empty():
        return pl.DataFrame(schema=IDIOMS), pl.DataFrame(schema=IDIOM_SCHEMATA)
    own = knowledge.own_idioms.select(*IDIOM, score=1.0, reason=pl.lit(IdiomReason.OWN_LIST.value))
    verbs = pl.col("verb").is_in(counted.uses["verb"].unique().implode())
    found = found.filter(verbs)
    found = _with_second_words(matched(counted, by_precedence(found)), found)
    found = pl.concat([own, found.join(own, on=IDIOM, how="anti")])
    found = by_precedence(found).with_columns(listed=score >= LISTED)
    phrases = matched(counted, found.sort(~pl.col("listed"), maintain_order=True))
    idioms = found.join(phrases.unique("row").group_by(IDIOM).agg(total()), on=IDIOM)
    idioms = idioms.join(citation.cited(phrases, counted.uses, knowledge), on=IDIOM)
    # The same words twice differ only in a case that the parser had to guess.
    is_first = pl.struct("verb", "label").is_first_distinct()
    is_own = pl.col("reason") == IdiomReason.OWN_LIST.value
    idioms = idioms.sort(~is_own, ~pl.col("listed"), -count, "idiom").filter(is_first | is_own)
    schemata = valence.schemata_of(phrases).join(idioms, on=IDIOM, how="semi")
    return idioms.select(IDIOMS.names()).sort(IDIOM), schemata.sort(*IDIOM, "schema")


def _with_second_words(phrases: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """Add to each pair a longer idiom, if a second word usually comes with it.

    The longer idiom replaces the pair if nearly all of the pair's uses have that word. `phrases` is
    what `matched` returns for the pairs that were `found`.
    """
    sizes = phrases.unique("row").group_by(IDIOM).agg(uses=total())
    is_reflexive = MARKS.str.contains(Mark.REFLEXIVE).fill_null(False) & (
        pl.col("kind") == "pronoun"
    )
    is_free = ~pl.col("is_fixed").any().over("row", as_object(pl.col("name")))
    is_free &= (pl.col("position") < MAX_SLOTS) | pl.col("name").str.starts_with("prepnp")
    share = pl.when("is_reflexive").then(_REFLEXIVE_SHARE).otherwise(_NOUN_SHARE)
    seconds = (
        phrases.filter(is_free, pairs.IS_WORD, is_reflexive | (pl.col("kind") == "noun"))
        .select(*IDIOM, "row", "count", WORD, is_reflexive=is_reflexive)
        .unique()
        .group_by(*IDIOM, "word")
        .agg(total(), pl.any("is_reflexive"))
        .join(sizes, on=IDIOM)
        .filter(count >= _LEAST_WITH_SECOND, count >= share * pl.col("uses"))
        .sort(-count, "word")
        .unique(IDIOM, keep="first")
        .join(found, on=IDIOM)
    )
    replaced = seconds.filter(count > (1 - _SHARE_ALONE) * pl.col("uses"))
    longer = seconds.with_columns(idiom=key_of("idiom", "word")).select(found.columns)
    longer = longer.sort(-score, "reason").unique(IDIOM, keep="first")
    return pl.concat([found.join(replaced, on=IDIOM, how="anti"), longer])


def partners_of(idioms: Idioms, partners: Partners) -> IdiomPartners:
    """Return for each verb and idiom the aspect partner that has that idiom most often.

    For *brać udział* this is *wziąć*. Only listed idioms of the partner count.
    """
    theirs = idioms.filter("listed").select("idiom", "count", partner="verb")
    return (
        partners.filter(kind="aspect")
        .join(theirs, on="partner")
        .sort(-count, "partner")
        .unique(IDIOM, keep="first")
        .select(*IDIOM, "partner")
    )
