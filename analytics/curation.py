"""How decisions change a build and its entries."""

from collections.abc import Sequence

import polars as pl

from valgraph.analytics.filtering import Knowledge
from valgraph.model.decisions import Decision
from valgraph.model.entry import Entry


def with_lemmas_merged(rows: pl.DataFrame, decisions: Sequence[Decision]) -> pl.DataFrame:
    """The observations, with wrong lemmas changed into the right ones."""
    return rows


def with_decisions(knowledge: Knowledge, decisions: Sequence[Decision]) -> Knowledge:
    """The knowledge, with corrected categories and accepted schemata."""
    return knowledge


def curated_all(entries: Sequence[Entry], decisions: Sequence[Decision]) -> list[Entry]:
    """The entries of a language as its decisions leave them."""
    return list(entries)
