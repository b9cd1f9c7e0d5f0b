"""Semantic valence dictionaries from parsed corpora, kept in Neo4j."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from valgraph.jobs.extract import extract
    from valgraph.lexicon import Lexicon
    from valgraph.model.curation.article import (
        Article,
        ArticleExample,
        ArticleMeaning,
        ArticlePattern,
    )
    from valgraph.model.entries.entry import Entry
    from valgraph.model.errors import ValgraphError
    from valgraph.support.address import Address
    from valgraph.without_database import aggregate, analyse

__all__ = [
    "Address",
    "Article",
    "ArticleExample",
    "ArticleMeaning",
    "ArticlePattern",
    "Entry",
    "Lexicon",
    "ValgraphError",
    "aggregate",
    "analyse",
    "extract",
]

_HOMES = {
    "Address": "support.address",
    **dict.fromkeys(
        ("Article", "ArticleExample", "ArticleMeaning", "ArticlePattern"), "model.article"
    ),
    "Entry": "model.entry",
    "Lexicon": "lexicon",
    "ValgraphError": "model.errors",
    "aggregate": "without_database",
    "analyse": "without_database",
    "extract": "jobs.extract",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that `valgraph --help` does not wait for polars and the driver."""
    if name not in _HOMES:
        raise AttributeError(f"module 'valgraph' has no attribute {name!r}")
    return getattr(import_module(f"valgraph.{_HOMES[name]}"), name)
