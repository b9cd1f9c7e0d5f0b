"""A meaning's label: the verb with its markers, and what most sets its uses apart."""

import polars as pl

from valgraph.analytics.meanings import cues
from valgraph.model.slots import REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted

_MEANING = ["verb", "meaning"]


def labelled(
    counted: Counted, placed: pl.DataFrame, knowledge: Knowledge
) -> dict[tuple[str, str], str]:
    """The label of each (verb, meaning) that has a use which is no idiom's."""
    uses = cues.uses_of(counted).filter(pl.col("idiom").is_null())
    uses = uses.join(placed.select("row", "meaning"), on="row")
    lexemes = uses.group_by(*_MEANING, "markers").agg(total())
    lexemes = lexemes.sort(-pl.col("count"), "markers", "meaning").unique(
        _MEANING, keep="first", maintain_order=True
    )
    nouns = (
        cues.phrases_of(counted, uses)
        .filter("is_argument", ~pl.col("slot").is_in(SUBJECT_SLOTS))
        .drop_nulls("head")
        .join(uses.select("row", "meaning"), on="row")
        .group_by(*_MEANING, "head")
        .agg(total())
        .filter(pl.col("count") >= 2)
        .sort(-pl.col("count"), "head")
        .group_by(_MEANING)
        .agg(pl.col("head").head(2))
    )
    labels: dict[tuple[str, str], str] = {}
    taken = set()
    every = lexemes.join(nouns, on=_MEANING, how="left", maintain_order="left")
    for verb, meaning, markers, _, heads in every.iter_rows():
        words = (
            knowledge.citing.reflexive if each in REFLEXIVE_SLOTS else each.removeprefix("prt:")
            for each in markers.split()
        )
        label = plain = " ".join([verb, *words]) + (f" ({', '.join(heads)})" if heads else "")
        number = 1
        while label in taken:
            number += 1
            label = f"{plain} {number}"
        taken.add(label)
        labels[verb, meaning] = label
    return labels
