"""Complements that exclude each other, and so belong to different meanings of a lexeme.

One counts days (*liczyć dni*) or counts on help (*liczyć na pomoc*), and never both at once. But
one talks *to* somebody *about* something, so these two are companions in one meaning.

A *complement* is one or more slots. A clause stands for a noun phrase, so it is one complement
with the object, or with the phrase that has its preposition. Infinitives, gerunds and predicative
words are one too. A subject, a recipient or an adverbial can be added to nearly any verb, and is
none.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby

import polars as pl

from valgraph.analytics.meanings.cues import LEXEME
from valgraph.analytics.meanings.noun_classes import summed, with_cosine
from valgraph.analytics.meanings.thresholds import Thresholds
from valgraph.model.slots import SUBJECT_SLOTS
from valgraph.model.tables.fit import Likeness
from valgraph.model.tables.observations import total

OBJECT, PREDICATE = "object", "predicate"
OF_LEXEME = [*LEXEME, "complement"]

_FREE = (*SUBJECT_SLOTS, "np:dat", "np:iobj", "np:obl", "np:voc", "xp:", "advp", "+")
_LEAST_OWN_USES = 4  # of a complement that has the rest from the aspect partner
_PREDICATE_SHARE = 0.4

count = pl.col("count")
Pairs = Mapping[tuple[str, str, str, str], float]  # by lexeme and two of its complements


@cache
def complement_of(slot: str) -> str | None:
    """The complement that a slot is a form of.

    >>> [complement_of(slot) for slot in ("np:gen", "sentp:że", "infp", "np:dat")]
    ['object', 'object', 'predicate', None]
    >>> complement_of("sentp:na:acc:że")
    'prepnp:na:acc'
    """
    kind, *words = (name := slot.partition("#")[0]).split(":")
    if name.startswith(_FREE):
        return None
    if name.startswith(("infp", "gerp", "adjp", "np:pred")):
        return PREDICATE
    if kind == "sentp" and len(words) > 1:
        return ":".join(["prepnp", *words[:-1]])
    return name if kind == "prepnp" else OBJECT


def with_complement(phrases: pl.DataFrame) -> pl.DataFrame:
    """The phrases that are a `complement`."""
    named = {slot: complement_of(slot) for slot in phrases["slot"].unique()}
    complement = pl.col("slot").replace_strict(named, return_dtype=pl.String)
    return phrases.with_columns(complement=complement).drop_nulls("complement")


def governed(phrases: pl.DataFrame) -> pl.DataFrame:
    """verb, markers, complement, count: how often the filter took each for an argument."""
    return phrases.filter("is_argument").group_by(OF_LEXEME).agg(total())


def rivals(
    phrases: pl.DataFrame, lexemes: pl.DataFrame, likeness: Likeness, thresholds: Thresholds
) -> pl.DataFrame:
    """verb, markers, complement, leader, count: the complements that have enough uses.

    The `leader` is the commonest complement of its meaning. `lexemes` has the `uses` of each.
    """
    theirs = likeness.partners.rename({"count": "theirs"})
    frequent = (
        governed(phrases)
        .join(lexemes, on=LEXEME)
        .join(theirs, on=OF_LEXEME, how="left")
        .filter(
            count >= pl.max_horizontal(_LEAST_OWN_USES, thresholds.least_share * pl.col("uses")),
            count + pl.col("theirs").fill_null(0) >= thresholds.least_uses,
        )
    )
    phrases = phrases.join(frequent.select(OF_LEXEME), on=OF_LEXEME, how="semi")
    having = phrases.select("row", *OF_LEXEME, "count").unique(["row", "complement"])
    sizes = having.group_by(OF_LEXEME).agg(total()).join(lexemes, on=LEXEME)
    sizes = sizes.sort(*LEXEME, -count, "complement")
    several = sizes.filter(pl.len().over(LEXEME) > 1).select(OF_LEXEME)
    together = _together(having.join(several, on=OF_LEXEME, how="semi"))
    alike = _alike(phrases.join(several, on=OF_LEXEME, how="semi"), likeness)
    leaders = [
        leader
        for _, own in groupby(sizes.iter_rows(), lambda line: line[:2])
        for leader in _leaders(own, together, alike, thresholds)
    ]
    return sizes.select(*OF_LEXEME, "count", leader=pl.Series(leaders, dtype=pl.String))


def _leaders(
    lines: Iterable[tuple[str, str, str, float, float]],
    together: Pairs,
    alike: Pairs,
    thresholds: Thresholds,
) -> list[str]:
    """Each complement joins the first commoner one that it comes with, or whose nouns it has."""
    leaders: dict[str, str] = {}
    takes_all = False
    for verb, markers, complement, size, uses in lines:
        joined = (
            leader
            for other, leader in leaders.items()
            if takes_all
            or together.get(pair := (verb, markers, complement, other), 0)
            > thresholds.companion_share * size
            or alike.get(pair, 0) > thresholds.same_nouns
        )
        leaders[complement] = next(joined, complement)
        # What else such a verb takes stands for its predicate: *begin to work*, *begin the job*.
        takes_all |= (
            len(leaders) == 1 and complement == PREDICATE and size > _PREDICATE_SHARE * uses
        )
    return list(leaders.values())


def _together(having: pl.DataFrame) -> Pairs:
    pairs = having.join(having.select("row", other="complement"), on="row")
    pairs = pairs.filter(pl.col("complement") != pl.col("other"))
    return {row[:4]: row[4] for row in pairs.group_by(*OF_LEXEME, "other").agg(total()).iter_rows()}


def _alike(phrases: pl.DataFrame, likeness: Likeness) -> Pairs:
    """The cosine of the summed nouns of two complements."""
    vectors = summed(phrases, OF_LEXEME, likeness.nouns)
    pairs = with_cosine(vectors.join(vectors, on=LEXEME))
    return {
        row[:4]: row[4] for row in pairs.select(*OF_LEXEME, "complement_right", "cosine").rows()
    }
