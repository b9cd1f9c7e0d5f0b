"""From scored pairs of a verb and a noun to idioms, with their citation forms and schemata."""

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

LISTED, NEAR_MISS = 0.3, 0.2
# The signs compare a pair with others, and in a smaller corpus they would mean nothing.
_LEAST_PAIRS = 300
# A second word is fixed if so many of a pair's uses have it. `sobie` is, sooner than a noun.
_LEAST_WITH_SECOND, _NOUN_SHARE, _REFLEXIVE_SHARE = 3, 0.6, 0.3
# With fewer of its uses left than this, the pair is no idiom without the second word.
_SHARE_ALONE = 0.1
count, score = pl.col("count"), pl.col("score")


def fit(parts: Parts[Counted], headwords: Headwords, knowledge: Knowledge) -> ScoredPairs:
    """The pairs of a language that are idioms, or come near it."""
    tallied = parts.derived(pairs.tally, on_disk=True)
    if tallied.tally(lambda each: each.select(pl.len()))["len"].sum() < _LEAST_PAIRS:
        return pl.DataFrame(schema=SCORED_PAIRS)
    signs = idiomaticity.signs(tallied, headwords, knowledge.categories)
    scored = scoring.scores(signs, headwords.partners, knowledge.idiom_trees(), knowledge.word_list)
    return likely(scoring.among_few_verbs(scored, len(headwords.verbs)), knowledge)


def likely(scored: pl.DataFrame, knowledge: Knowledge) -> ScoredPairs:
    """The same, given each pair's `count`, `score` and `reason`."""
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
    """Those of the pairs and of the user's idioms that these uses show, and their schemata."""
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
    """The pairs, and beside or instead of each the same with a word that usually comes with it."""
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
    """Of the verb's partners that have the same idiom listed, the one that has it most often."""
    theirs = idioms.filter("listed").select("idiom", "count", partner="verb")
    return (
        partners.filter(kind="aspect")
        .join(theirs, on="partner")
        .sort(-count, "partner")
        .unique(IDIOM, keep="first")
        .select(*IDIOM, "partner")
    )
