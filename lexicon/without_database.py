"""Build entries and group frames from data in memory, with no database."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from valgraph.analytics import pipeline
from valgraph.analytics.aggregate import compounds
from valgraph.analytics.aggregate.distances import category_distances
from valgraph.jobs.extract import extract
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.wordnets.category_tables import read_category_graph
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Frame, Schema
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import parse_category
from valgraph.model.loading.languages import usual_code
from valgraph.model.loading.settings import NEED_A_DICTIONARY, Settings
from valgraph.views.articles import article_markup
from valgraph.views.verdicts import worded

article_markup.show_entries_in_notebooks()


def analyse(
    counts: pl.DataFrame | Iterable[Mapping[str, Any]], lang: str, **settings: Any
) -> dict[str, Entry]:
    """Return the entries that a build would make of some counts, by lemma. Nothing is stored.

    `counts` is the table of observations that `extract` gives, or any table or rows with the
    columns of docs/input.md#counts. The rules and categories are those that ship for the language
    `lang`. `settings` are any fields of `Settings`. Doubtful lemmas get no entry.
    """
    lang, chosen = usual_code(lang), Settings().changed(settings)
    if chosen.filter in NEED_A_DICTIONARY:
        raise InputError(f"the filter {chosen.filter} needs a dictionary, which a Lexicon can hold")
    table = counts if isinstance(counts, pl.DataFrame) else _table(list(counts))
    with TemporaryDirectory() as scratch:
        table.write_parquet(path := Path(scratch, "counts.parquet"))
        try:
            rows = extract(path, lang).observations
        except InputError as error:
            raise InputError(error.cause, "the counts", error.line) from None
    rows = rows.with_columns(source=pl.lit("counts")).with_row_index("row")
    knowledge = knowledge_from(lang, chosen)
    fit, counted = pipeline.count(rows, knowledge)
    doubtful = set(fit.habits.verbs.filter("doubtful")["verb"])
    entries, _ = pipeline.entries(counted, fit, knowledge, worded)
    return {entry.lemma: entry for entry in entries if entry.lemma not in doubtful}


def _table(rows: list[Mapping[str, Any]]) -> pl.DataFrame:
    if not rows:
        raise InputError("the counts have no rows")
    try:
        return pl.from_dicts(rows, infer_schema_length=None, strict=False)
    except pl.exceptions.PolarsError:
        raise InputError("each column of the counts must hold one kind of value") from None


def aggregate(
    frames: Mapping[tuple[str, ...], float], **settings: Any
) -> list[list[tuple[str, ...]]]:
    """Group one schema's simple frames into compound frames, and return the groups.

    A simple frame is a tuple with a category for each slot, and `frames` gives the count of each.
    `settings` may be `method`, `rho` and `percentile`, as in `Settings`.

    >>> aggregate({("animal",): 5, ("location",): 4, ("person",): 2}, method="aggl", rho=2)
    [[('animal',), ('person',)], [('location',)]]
    """
    if len(set(map(len, frames))) > 1 or () in frames:
        raise InputError("every frame must have the same number of categories, and at least one")
    if (chosen := Settings().changed(settings)).distances == "learned":
        raise InputError("distances are learned from a whole lexicon, not from one schema")
    given: Sequence[tuple[str, ...]] = sorted(frames, key=lambda frame: (-frames[frame], frame))
    simple = tuple(
        Frame({str(slot): parse_category(name) for slot, name in enumerate(each)}, frames[each])
        for each in given
    )
    (schema,) = compounds.aggregate(
        [Schema(key="", count=0, status="kept", score=0, sources={}, frames=simple)],
        category_distances(read_category_graph()),
        chosen,
    )
    return [[given[place] for place in each.frames] for each in schema.compound_frames]
