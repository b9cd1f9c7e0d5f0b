"""The three steps together, with the trees' choice of schemata or with the user's dictionary."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl
from scipy.special import expit

from valgraph.analytics.arguments import listing, matching
from valgraph.analytics.arguments.candidates import candidate_features
from valgraph.analytics.arguments.phrases import (
    IS_MARKER,
    IS_OBLIQUE,
    Clauses,
    Tallies,
    head_statistics,
    phrase_features,
    slot_statistics,
    tallies_of,
)
from valgraph.model.boosting import BoostedTrees
from valgraph.model.observations import total
from valgraph.model.parts import Keep


class Statistics(NamedTuple):
    """What the corpus shows of each lexeme's slots, and of each slot's heads."""

    slots: pl.DataFrame
    heads: pl.DataFrame


def statistics_of(parts: Iterable[Clauses], priors: pl.DataFrame) -> Statistics:
    """The statistics of a whole language."""
    tallies = Tallies(*map(pl.concat, zip(*map(tallies_of, parts), strict=True)))
    return Statistics(slot_statistics(tallies, priors), head_statistics(tallies))


def with_chances(clauses: Clauses, statistics: Statistics, trees: BoostedTrees) -> Clauses:
    """The clauses, with each phrase's chance of being an `argument`.

    It is 1 for a phrase that cannot be an adjunct, and 0 for one never seen with the lexeme.
    """
    features = phrase_features(clauses.phrases, *statistics)
    chances = features.select("row", "position", argument=expit(trees.log_odds(features)))
    phrases = clauses.phrases.join(chances, on=["row", "position"], how="left")
    return clauses._replace(
        phrases=phrases.with_columns(pl.col("argument").fill_null((~IS_OBLIQUE).cast(pl.Float64)))
    )


def judged_slots(clauses: Clauses, statistics: Statistics) -> pl.DataFrame:
    """The statistics of slots, with their phrases' mean chance and whether they are `plausible`."""
    phrases = clauses.phrases.select("lexeme", "name", "alias", "count", "argument")
    lines = pl.concat([phrases, phrases.drop_nulls("alias").with_columns(name="alias")])
    chances = lines.group_by("lexeme", "name").agg(
        argument=total(pl.col("count") * pl.col("argument")) / total()
    )
    return statistics.slots.join(chances, on=["lexeme", "name"]).with_columns(
        plausible=listing.is_plausible()
    )


def choose(
    parts: Iterable[Clauses], statistics: Statistics, trees: BoostedTrees, keep: Keep
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """For each part, the schemata to list and the `score` of each `lexeme` and `complements`."""
    slots = keep(judged_slots(clauses, statistics) for clauses in parts)
    features = candidate_features(parts, slots, keep)
    for candidates, own, clauses in zip(features, slots, parts, strict=True):
        subjects = clauses.uses.drop_nulls("subject").group_by("lexeme", "subject").agg(total())
        usual = subjects.sort(-pl.col("count"), "subject").unique("lexeme", keep="first")
        candidates = candidates.with_columns(score=expit(trees.log_odds(candidates))).join(
            usual.select("lexeme", "subject"), on="lexeme", how="left", maintain_order="left"
        )
        scores = candidates.select("lexeme", "complements", "score")
        yield listing.listed_schemata(candidates, own), scores


def from_dictionary(clauses: Clauses, dictionary: pl.DataFrame) -> pl.DataFrame:
    """The user's schemata as the listed ones. A schema's support is the uses of its slots."""
    dictionary = dictionary.join(clauses.uses, on="verb", how="semi")
    slots = dictionary.with_columns(slot=pl.col("schema").str.split(" ")).explode("slot")
    markers = (
        slots.filter(IS_MARKER).group_by("verb", "schema").agg(markers=pl.col("slot").str.join(" "))
    )
    listed = dictionary.join(markers, on=["verb", "schema"], how="left").with_columns(
        lexeme=pl.concat_str("verb", "markers", separator=" ", ignore_nulls=True)
    )
    seen = clauses.phrases.group_by("lexeme", "slot").agg(total())
    support = (
        slots.join(listed, on=["verb", "schema"])
        .join(seen, on=["lexeme", "slot"])
        .group_by("verb", "schema")
        .agg(support=total())
    )
    return listed.join(support, on=["verb", "schema"], how="left").select(
        "verb",
        "lexeme",
        pl.lit(1.0).alias("score"),
        pl.lit("the dictionary lists it").alias("reason"),
        pl.col("support").fill_null(0),
        "schema",
    )


def place(
    clauses: Clauses, listed: pl.DataFrame, bars: pl.DataFrame, must_fit: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`row` with `schema`, and `row`, `offer`, `slot`: what each use and its arguments count for.

    With `must_fit`, a use counts for nothing if that would leave out a likely argument.
    """
    schemata, arguments = matching.match(clauses, listed, bars, any_place=must_fit)
    if must_fit:
        likely = clauses.phrases.filter(pl.col("argument") > 0.5).select("row", offer="slot")
        schemata = schemata.join(
            likely.join(arguments, on=["row", "offer"], how="anti"), on="row", how="anti"
        )
    return schemata, arguments
