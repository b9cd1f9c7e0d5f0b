"""Shorter schemata for the uses that a full one would misdescribe.

A use may count for a schema of which it leaves something out. But if a verb's only schema were
`np:nom prepnp:z:gen`, a hundred bare uses would count for it beside the two that have the phrase.
So where nearly all of a schema's uses lack a slot, what they do show is listed too, and takes them.

>>> pl.select(is_rare(having=pl.lit(2), uses=pl.lit(102))).item()
True
"""

import polars as pl

from valgraph.analytics.filter import matching
from valgraph.analytics.filter.listing import schema_of
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses
from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import NO_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import CandidateScores, ListedSchemata

# A slot is rare unless more than this share of its schema's uses have it.
_LEAST_SHARE = 0.2
# In a schema with fewer uses than this, one use that has the slot is enough.
_MANY_USES = 20
# A lexeme whose uses mostly have no complement gets a schema for them if there are this many.
_LEAST_BARE = 5
_KEY = ["lexeme", "schema"]

count, slot = pl.col("count"), pl.col("slot")


def backed(
    listed: ListedSchemata, scores: CandidateScores, clauses: Clauses, grouped: matching.Kinds
) -> ListedSchemata:
    """Return the listed schemata, with shorter ones added for the uses that lack a rare slot.

    Schemata are added until no new one is called for. `scores` gives an added schema its score, and
    `grouped` is the uses of `clauses` as `matching.kinds_of` groups them.
    """
    _, kinds, options = grouped
    lexemes = clauses.uses.select("verb", "lexeme", "markers").unique()
    # An added schema takes uses from others, so its lexeme is looked at again.
    while len(kinds):
        shown = _shown(kinds, options, listed.join(kinds, on="lexeme", how="semi"))
        wanted = pl.concat([_without_rare_slots(shown), _mostly_bare(shown)])
        added = _as_listed(wanted, lexemes, scores).join(listed, on=_KEY, how="anti")
        listed = pl.concat([listed, added.select(listed.columns)])
        kinds = kinds.join(added, on="lexeme", how="semi")
    return listed


def _shown(kinds: pl.DataFrame, options: pl.DataFrame, listed: ListedSchemata) -> pl.DataFrame:
    """Match the uses to schemata, and count them by the `subject` and `complements` they fill."""
    best, filled = matching.best_schemata(kinds, options, listed)
    is_subject = slot.is_in(SUBJECT_SLOTS)
    others = filled.filter(~is_subject).sort("slot").group_by("kind").agg(complements=slot)
    return (
        kinds.join(best, on="kind")
        .join(others, on="kind", how="left")
        .join(filled.filter(is_subject).select("kind", subject=slot), on="kind", how="left")
        .group_by(*_KEY, "subject", pl.col("complements").list.join(" ").fill_null(""))
        .agg(total())
    )


def _without_rare_slots(shown: pl.DataFrame) -> pl.DataFrame:
    """For each schema with a rare slot, return the commonest slots of the uses that lack it."""
    has = pl.col("complements").str.split(" ").list.contains(slot) | slot.eq_missing(
        pl.col("subject")
    )
    lines = (
        shown.filter(pl.col("schema") != NO_SLOTS)
        .with_columns(slot=pl.col("schema").str.split(" "))
        .explode("slot")
        .filter(~IS_MARKER)
        .with_columns(has=has)
    )
    uses, having = (total(each).over(*_KEY, "slot") for each in (count, count * pl.col("has")))
    return _commonest(lines.filter(is_rare(having, uses) & ~pl.col("has")), _KEY)


def is_rare(having: pl.Expr, uses: pl.Expr) -> pl.Expr:
    """Decide whether a slot is too rare in a schema, when `having` of its `uses` have the slot."""
    return having <= (uses >= _MANY_USES) * _LEAST_SHARE * uses + 1e-6


def _mostly_bare(shown: pl.DataFrame) -> pl.DataFrame:
    """Return a schema without complements for each lexeme that has none in most of its uses."""
    is_bare = pl.col("complements") == ""
    bare = total(count * is_bare).over("lexeme")
    mostly = (2 * bare > total().over("lexeme")) & (bare >= _LEAST_BARE)
    return _commonest(shown.filter(is_bare & mostly), ["lexeme"])


def _commonest(shown: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """Keep the row with the greatest count for each key."""
    ranked = shown.sort(-count, "complements", "subject").unique(key, keep="first")
    return ranked.select("lexeme", "complements", "subject", "count")


def _as_listed(
    wanted: pl.DataFrame, lexemes: pl.DataFrame, scores: CandidateScores
) -> ListedSchemata:
    """Turn wanted sets of slots into listed schemata, with the lexeme's markers and a score."""
    return (
        wanted.join(lexemes, on="lexeme")
        .join(scores, on=["verb", "lexeme", "complements"], how="left")
        .group_by("verb", "lexeme", schema=schema_of(pl.col("subject")))
        .agg(pl.col("score").max().fill_null(0), support=count.max())
        .with_columns(reason=pl.lit(Reason.AS_USED.value))
    )
