"""From observations to the schema and frame that each counts for.

`fit` learns a model from a language's observations, and `assign` applies it. A build calls both,
and `annotate` calls `assign` with the stored model, so a token is treated alike in either.
"""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from valgraph.analytics import categorisation, filters, genitives
from valgraph.analytics.protodictionary import frames_of_rows
from valgraph.model.observations import IS_TYPED, join_slots, total
from valgraph.model.settings import Settings


class Nouns(NamedTuple):
    """What is known of heads beforehand: a category table, and the categories of pronouns."""

    candidates: pl.DataFrame
    pronouns: Mapping[str, str]


class Model(NamedTuple):
    """What a build learns.

    genitive_verbs  verb
    verdicts        verb, schema, count, score, kept
    preferences     verb, slot, category, expected
    """

    genitive_verbs: pl.DataFrame
    verdicts: pl.DataFrame
    preferences: pl.DataFrame


class Assignment(NamedTuple):
    """Observations with their final `schema`, `kept` and `frame`, and the kept ones' slots."""

    rows: pl.DataFrame
    slots: pl.DataFrame


def fit(rows: pl.DataFrame, slots: pl.DataFrame, nouns: Nouns, settings: Settings) -> Model:
    """Learn from observations and their long form."""
    genitive_verbs = genitives.genitive_verbs(rows, slots)
    rows, slots = _reanalysed(rows, slots, genitive_verbs)
    verdicts = filters.judge(rows.group_by("verb", "schema").agg(total()), settings)
    _, slots = _judged(rows, slots, verdicts)
    preferences = categorisation.fit_preferences(slots.filter(IS_TYPED), nouns.candidates)
    return Model(genitive_verbs, verdicts, preferences)


def assign(rows: pl.DataFrame, slots: pl.DataFrame, nouns: Nouns, model: Model) -> Assignment:
    """Give each observation its schema, and each of its heads a category."""
    rows, slots = _judged(*_reanalysed(rows, slots, model.genitive_verbs), model.verdicts)
    typed = categorisation.categorise(
        slots.filter(IS_TYPED), nouns.candidates, model.preferences, nouns.pronouns
    )
    rows = rows.join(frames_of_rows(typed), on="row", how="left", maintain_order="left")
    return Assignment(rows, pl.concat([typed, slots.filter(~IS_TYPED)]))


def _reanalysed(
    rows: pl.DataFrame, slots: pl.DataFrame, genitive_verbs: pl.DataFrame
) -> Assignment:
    restored = genitives.with_genitives_restored(rows, slots, genitive_verbs)
    changed = restored["row"].filter(restored["slot"] != slots["slot"])
    schemata = join_slots(
        restored.filter(pl.col("row").is_in(changed.implode()))
        .select("row", "slot")
        .sort("row", "slot")
    )
    return Assignment(rows.update(schemata, on="row"), restored)


def _judged(rows: pl.DataFrame, slots: pl.DataFrame, verdicts: pl.DataFrame) -> Assignment:
    rows = rows.join(
        verdicts.select("verb", "schema", "kept"),
        on=["verb", "schema"],
        how="left",
        maintain_order="left",
    )
    rows = rows.with_columns(pl.col("kept").fill_null(False))
    kept = rows.filter("kept").select("row", "verb", "schema", "count")
    return Assignment(rows, slots.join(kept, on="row", maintain_order="left"))
