"""From observations to the schema and frame that each counts for.

`fit` learns a model from a language's observations, and `assign` applies it to others. A build
calls the one and `annotate` the other, and both go through the same steps, so a token is treated
alike in either. The model is a few tables, by name.
"""

import polars as pl

from valgraph.analytics import categorisation, genitives, selection
from valgraph.analytics.filtering import Filtered, Knowledge, Tables, apply_filter, fit_filter
from valgraph.analytics.protodictionary import frames_of_rows
from valgraph.model.observations import IS_TYPED, PER_SLOT, join_slots, split_slots
from valgraph.model.settings import Settings


def fit(
    observations: pl.DataFrame, knowledge: Knowledge, settings: Settings
) -> tuple[Tables, Filtered]:
    """The model of some observations, which have a `row` number, and their assignment."""
    rows, slots = _split(selection.select(observations))
    genitive_verbs = genitives.genitive_verbs(rows, slots)
    model, filtered = fit_filter(*_reanalysed(rows, slots, genitive_verbs), knowledge, settings)
    nouns = categorisation.fit_nouns(filtered.slots.filter(IS_TYPED), knowledge.categories)
    model |= {"genitive_verbs": genitive_verbs, "nouns": nouns}
    return model, _categorised(filtered, knowledge, model)


def assign(
    observations: pl.DataFrame, knowledge: Knowledge, model: Tables, settings: Settings
) -> Filtered:
    """Give each observation its `schema` and `frame`, and each of its heads a category."""
    rows, slots = _reanalysed(*_split(observations), model["genitive_verbs"])
    return _categorised(apply_filter(rows, slots, knowledge, model, settings), knowledge, model)


def _split(observations: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    return observations.drop(*PER_SLOT), split_slots(observations)


def _reanalysed(
    rows: pl.DataFrame, slots: pl.DataFrame, genitive_verbs: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    restored = genitives.with_genitives_restored(rows, slots, genitive_verbs)
    changed = restored["row"].filter(restored["slot"] != slots["slot"])
    schemata = join_slots(
        restored.filter(pl.col("row").is_in(changed.implode()))
        .select("row", "slot")
        .sort("row", "slot")
    )
    return rows.update(schemata, on="row"), restored


def _categorised(filtered: Filtered, knowledge: Knowledge, model: Tables) -> Filtered:
    rows, slots, adjuncts = filtered
    typed = categorisation.categorise(
        slots.filter(IS_TYPED), knowledge.categories, model["nouns"], knowledge.pronouns
    )
    rows = rows.join(frames_of_rows(typed), on="row", how="left", maintain_order="left")
    none = pl.lit(None, pl.String)
    others = slots.filter(~IS_TYPED).with_columns(category=none, certainty=none)
    return Filtered(rows, pl.concat([typed, others]), adjuncts)
