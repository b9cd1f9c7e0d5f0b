"""The stage's `apply`: an idiom's uses leave the plain verb's schemata, and count for its own."""

import polars as pl

from valgraph.analytics.aggregate.protodictionary import frames_of_uses
from valgraph.analytics.categorise.nouns import categorise
from valgraph.analytics.idioms import valence
from valgraph.analytics.idioms.fixed_words import IDIOM, matched
from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import MAX_SLOTS
from valgraph.model.tables.fit import Knowledge, Nouns
from valgraph.model.tables.observations import IS_TYPED, WITHOUT_FIXED_WORDS, total
from valgraph.model.tables.stages import (
    Counted,
    CountedUses,
    Idioms,
    IdiomSchemata,
    Verdicts,
)
from valgraph.model.tables.tallies import commonest

_KEY = ["verb", "schema"]
_CERTAIN = 1.0  # the score of what a user asks for


def apply(
    counted: Counted, idioms: Idioms, schemata: IdiomSchemata, nouns: Nouns, knowledge: Knowledge
) -> Counted:
    """The uses with their `idiom` or null. Merged lemmas must have their right spelling by now."""
    spelt = pl.col("verb").replace(dict(knowledge.corrections.lemmas))
    wanted = in_force(idioms, knowledge)
    if wanted.is_empty():
        return counted
    phrases = matched(counted, wanted)
    fitted = schemata.group_by(spelt, "idiom", "schema").agg(total("support"))
    added = valence.schemata_of(phrases.join(fitted, on=IDIOM, how="anti"))
    phrases = valence.placed(phrases, pl.concat([fitted, added]))

    moved = phrases.select("row", "idiom", "schema").unique()
    result = with_phrases(counted, moved, phrases, nouns, knowledge)
    before = counted.uses.join(moved, on="row", how="semi")
    return result._replace(verdicts=_verdicts(counted.verdicts, before, result.uses, wanted))


def with_phrases(
    counted: Counted, moved: pl.DataFrame, phrases: pl.DataFrame, nouns: Nouns, knowledge: Knowledge
) -> Counted:
    """Some uses with new values, and with these phrases. One without a `slot` is an adjunct."""
    is_moved = pl.col("row").is_in(moved["row"].implode())
    arguments = _categorised(phrases.drop_nulls("slot"), nouns, knowledge)
    adjuncts = phrases.filter(pl.col("slot").is_null(), pl.col("position") < MAX_SLOTS)
    adjuncts = adjuncts.with_columns(
        slot="observed_as", category=pl.when("is_given").then("category")
    )
    frames = frames_of_uses(arguments.filter(IS_TYPED).with_columns(WITHOUT_FIXED_WORDS))
    uses = counted.uses.update(moved.join(frames, on="row", how="left"), "row", include_nulls=True)

    def replaced(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
        return pl.concat([old.filter(~is_moved), new.select(old.columns)])

    return counted._replace(
        uses=uses,
        arguments=replaced(counted.arguments, arguments),
        adjuncts=replaced(counted.adjuncts, adjuncts),
    )


def in_force(idioms: Idioms, knowledge: Knowledge) -> pl.DataFrame:
    """`verb`, `idiom` and `score` of the listed idioms as the user has changed them, in order."""
    spelt = pl.col("verb").replace(dict(knowledge.corrections.lemmas))
    found = idioms.filter("listed").select(*IDIOM, "score")
    every = pl.concat([found, knowledge.own_idioms.select(*IDIOM, score=_CERTAIN)])
    every = every.group_by(spelt, "idiom").agg(pl.max("score"))
    # A verb with a saved article has just the idioms that are in it.
    articles = knowledge.corrections.articles
    keys = [(verb, key) for verb, article in articles.items() for key in article.idioms]
    written = pl.DataFrame(keys, every.select(IDIOM).schema, orient="row")
    written = written.join(every, on=IDIOM, how="left").fill_null(_CERTAIN)
    return by_precedence(pl.concat([every.filter(~pl.col("verb").is_in(list(articles))), written]))


def by_precedence(idioms: pl.DataFrame) -> pl.DataFrame:
    """Of two idioms that a use has the words of, that with more of them wins, then the likelier."""
    return idioms.sort(
        -pl.col("idiom").str.count_matches("=").cast(pl.Int8), -pl.col("score"), *IDIOM
    )


def _categorised(arguments: pl.DataFrame, nouns: Nouns, knowledge: Knowledge) -> pl.DataFrame:
    """What was an adjunct, or hung on the noun, has had no category so far."""
    is_new = IS_TYPED & pl.col("certainty").is_null()
    new = categorise(
        arguments.filter(is_new),
        knowledge.categories,
        nouns,
        knowledge.pronouns,
        knowledge.corrections.categories,
    )
    typed_only = pl.when(IS_TYPED).then(pl.col("category", "certainty")).name.keep()
    return pl.concat([arguments.filter(~is_new).with_columns(typed_only), new])


def _verdicts(
    verdicts: Verdicts, moved: CountedUses, uses: CountedUses, idioms: pl.DataFrame
) -> Verdicts:
    """Idioms' schemata are kept, and a plain one that has lost all its uses to them is not."""
    own = uses.drop_nulls("idiom").select(*_KEY, "idiom").unique().join(idioms, on=IDIOM)
    own = own.with_columns(target="schema", reason=pl.lit(Reason.IDIOM.value), kept=True)
    return pl.concat([retargeted(verdicts, moved, uses), own.select(verdicts.columns)])


def retargeted(verdicts: Verdicts, moved: CountedUses, uses: CountedUses) -> Verdicts:
    """The verdicts once some uses, which are given as they were, count for other schemata."""
    emptied = moved.select(_KEY).unique().join(uses, on=_KEY, how="anti")
    seen = moved.select("verb", schema="observed").unique()
    stale = pl.concat([emptied, seen.join(verdicts.filter("kept"), on=_KEY, how="anti")])
    lines = uses.select("verb", "count", schema="observed", target="schema")
    targets = commonest(lines.join(stale, on=_KEY, how="semi"), _KEY, "target")
    before = pl.col("target_right")
    reason = pl.when(pl.col("target").eq_missing(before)).then("reason")
    dropped = targets.join(verdicts, on=_KEY).with_columns(
        kept=False, reason=reason.otherwise(pl.lit(Reason.COUNTS_FOR_ANOTHER.value))
    )
    others = verdicts.join(stale, on=_KEY, how="anti")
    return pl.concat(table.select(verdicts.columns) for table in (others, dropped))
