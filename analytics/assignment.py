"""From observations to the schema and frame that each counts for.

`fit_parts` learns a model from a language's observations, and `assign` applies it to others. A
build calls the one and `annotate` the other, and both go through the same steps, so a token is
treated alike in either. The model is a few tables, by name.
"""

from collections.abc import Iterable

import polars as pl

from valgraph.analytics import categorisation, genitives, selection
from valgraph.analytics.filtering import (
    Filtered,
    Knowledge,
    Split,
    Tables,
    apply_filter,
    fit_filter,
)
from valgraph.analytics.protodictionary import frames_of_rows
from valgraph.model.observations import IS_TYPED, PER_SLOT, join_slots, split_slots
from valgraph.model.parts import Keep, in_memory
from valgraph.model.settings import Settings


def fit_parts(
    parts: Iterable[pl.DataFrame], knowledge: Knowledge, settings: Settings, keep: Keep
) -> tuple[Tables, Iterable[Filtered]]:
    """The model of a language's observations, which have a `row` number, and their assignment."""
    genitive_verbs = []

    def prepared(part: pl.DataFrame) -> Split:
        rows, slots = _split(part)
        genitive_verbs.append(genitives.genitive_verbs(rows, slots))
        return _reanalysed(rows, slots, genitive_verbs[-1])

    split = keep(map(prepared, selection.selected(parts)))
    del parts
    model, filtered = fit_filter(split, knowledge, settings, keep)
    del split
    counts = pl.concat(categorisation.noun_counts(each.slots.filter(IS_TYPED)) for each in filtered)
    nouns = categorisation.chosen(counts, knowledge.categories)
    model |= {"genitive_verbs": pl.concat(genitive_verbs), "nouns": nouns}
    return model, keep(
        _categorised(each, knowledge, nouns.join(each.rows, on="verb", how="semi"))
        for each in filtered
    )


def fit(
    observations: pl.DataFrame, knowledge: Knowledge, settings: Settings
) -> tuple[Tables, Filtered]:
    """The same for observations that are all in one part."""
    model, (filtered,) = fit_parts([observations], knowledge, settings, in_memory)
    return model, filtered


def assign(observations: pl.DataFrame, knowledge: Knowledge, model: Tables) -> Filtered:
    """Give each observation its `schema` and `frame`, and each of its heads a category."""
    rows, slots = _reanalysed(*_split(observations), model["genitive_verbs"])
    return _categorised(apply_filter(rows, slots, knowledge, model), knowledge, model["nouns"])


def _split(observations: pl.DataFrame) -> Split:
    return observations.drop(*PER_SLOT), split_slots(observations)


def _reanalysed(rows: pl.DataFrame, slots: pl.DataFrame, genitive_verbs: pl.DataFrame) -> Split:
    restored = genitives.with_genitives_restored(rows, slots, genitive_verbs)
    changed = restored["row"].filter(restored["slot"] != slots["slot"])
    schemata = join_slots(
        restored.filter(pl.col("row").is_in(changed.implode()))
        .select("row", "slot")
        .sort("row", "slot")
    )
    return rows.update(schemata, on="row"), restored


def _categorised(filtered: Filtered, knowledge: Knowledge, nouns: pl.DataFrame) -> Filtered:
    rows, slots, adjuncts = filtered
    slots = slots.with_columns(is_given=pl.col("category").is_not_null())
    typed = categorisation.categorise(
        slots.filter(IS_TYPED), knowledge.categories, nouns, knowledge.pronouns
    )
    rows = rows.join(frames_of_rows(typed), on="row", how="left", maintain_order="left")
    none = pl.lit(None, pl.String)
    others = slots.filter(~IS_TYPED).with_columns(category=none, certainty=none)
    return Filtered(rows, pl.concat([typed, others]), adjuncts)
