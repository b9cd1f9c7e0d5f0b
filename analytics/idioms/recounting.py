"""Move each use of an idiom from the plain verb's schemata to the idiom's own.

Otherwise every *brać udział* would count as an object of *brać*, and distort its frames and
fillers. A use may have the words of two idioms. It then goes to the one with more fixed words:

>>> keys = ["np:acc=sprawa", "np:acc=sprawa np:dat=siebie"]
>>> by_precedence(pl.DataFrame({"verb": "zdawać", "idiom": keys, "score": [0.9, 0.8]}))["idiom"][0]
'np:acc=sprawa np:dat=siebie'
"""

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
_CERTAIN = 1.0  # the score of an idiom that a person has asked for


def apply(
    counted: Counted, idioms: Idioms, schemata: IdiomSchemata, nouns: Nouns, knowledge: Knowledge
) -> Counted:
    """Give each use of an idiom its `idiom`, and make it count for one of that idiom's schemata.

    `idioms` and `schemata` are what `discovery.described` returned. An idiom that a person has
    added gets its schemata from these uses. `nouns` gives categories to phrases that become
    arguments. Merged lemmas must have their right spelling by now.
    """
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
    """Give some uses new values and new phrases, and work out their frames again.

    Args:
        counted: All the uses.
        moved: The `row` of each use that changes, and the columns that change, such as `schema`.
        phrases: All the phrases of those uses. One with a null `slot` becomes an adjunct.
        nouns: The fitted categories, for phrases that had none so far.
        knowledge: The language's category table and pronouns, and people's corrections.
    """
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
    """Return the `verb`, `idiom` and `score` of the idioms that apply, sorted `by_precedence`.

    They are the listed `idioms` and those of the user's own list, except where an article overrules
    them.
    """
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
    """Sort idioms as they claim uses: those with more fixed words first, then by score."""
    return idioms.sort(
        -pl.col("idiom").str.count_matches("=").cast(pl.Int8), -pl.col("score"), *IDIOM
    )


def _categorised(arguments: pl.DataFrame, nouns: Nouns, knowledge: Knowledge) -> pl.DataFrame:
    """Give a category to each argument that lacks one, having been an adjunct or on a noun."""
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
    """Keep the idioms' schemata, and drop each plain one that has lost all its uses to them."""
    own = uses.drop_nulls("idiom").select(*_KEY, "idiom").unique().join(idioms, on=IDIOM)
    own = own.with_columns(target="schema", reason=pl.lit(Reason.IDIOM.value), kept=True)
    return pl.concat([retargeted(verdicts, moved, uses), own.select(verdicts.columns)])


def retargeted(verdicts: Verdicts, moved: CountedUses, uses: CountedUses) -> Verdicts:
    """Bring the verdicts up to date after some uses have gone to other schemata.

    `moved` has those uses as they were, and `uses` has all uses as they are now. A schema that is
    left without uses is dropped. A dropped schema's `target` becomes the schema that most of the
    uses which were observed with it now count for.
    """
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
