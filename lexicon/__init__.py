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

# The module, under `valgraph`, that defines each public name.
_MODULES = {
    "Address": "support.address",
    "Article": "model.curation.article",
    "ArticleExample": "model.curation.article",
    "ArticleMeaning": "model.curation.article",
    "ArticlePattern": "model.curation.article",
    "Entry": "model.entries.entry",
    "Lexicon": "lexicon",
    "ValgraphError": "model.errors",
    "aggregate": "without_database",
    "analyse": "without_database",
    "extract": "jobs.extract",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used.

    That keeps `valgraph --help` from waiting for polars and the Neo4j driver.
    """
    if name not in _MODULES:
        raise AttributeError(f"module 'valgraph' has no attribute {name!r}")
    return getattr(import_module(f"valgraph.{_MODULES[name]}"), name)
