"""What passes between the stages of a build."""

from typing import get_args, get_type_hints

import polars as pl
import pytest

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.stages import SENTENCES
from valgraph.support.parts import Parts


def declared_tables(value, hint):
    """Each table within a value, with the columns that its annotation declares."""
    if isinstance(value, pl.DataFrame) and hasattr(hint, "__metadata__"):
        yield value, get_args(hint)[1]
    elif hasattr(value, "_fields"):
        for name, inner in get_type_hints(type(value), include_extras=True).items():
            yield from declared_tables(getattr(value, name), inner)


@pytest.mark.parametrize("name", ["arguments", "backoff"])
def test_every_table_between_stages_has_its_declared_columns(monkeypatch, name):
    passed = []
    apply = Parts.apply

    def watched(parts, step, *given):
        passed.extend([*parts, *given])
        return apply(parts, step, *given)

    monkeypatch.setattr(Parts, "apply", watched)
    rows = extract(DEMO / "sentences.conllu", "pl").observations
    rows = rows.with_columns(source=pl.lit("demo")).with_row_index("row")
    fit, counted = pipeline.count(rows, knowledge_from("pl", Settings(filter=name)))
    assert dict(counted.uses.select(SENTENCES.names()).schema) == dict(SENTENCES)
    counted = counted._replace(uses=counted.uses.drop(SENTENCES.names()[1:]))
    tables = [each for value in (*passed, fit, counted) for each in declared_tables(value, None)]
    assert len({tuple(columns) for _, columns in tables}) > 20
    for table, columns in tables:
        assert dict(table.schema) == dict(columns)
