"""What a build knows of a language before it has seen a corpus."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import polars as pl

from valgraph.loader.profile import load_profile
from valgraph.loader.shipped import DATA, for_language
from valgraph.loader.tables.idiom_list import usual_idioms
from valgraph.loader.tables.variants import usual_schemata
from valgraph.loader.verb_list import verb_list
from valgraph.loader.wordnets.category_tables import category_table, read_category_graph, taxonomy
from valgraph.model.grammar.categories import CategoryLink
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import IdiomTrees, Knowledge
from valgraph.model.tables.stages import (
    IDIOM_LIST,
    PRIORS,
    TREE_NODES,
    WORD_LIST,
    IdiomList,
    Priors,
    Schemata,
    TreeNodes,
    WordList,
)

TREES = DATA / "filter"
IDIOM_TREES = DATA / "idioms"


class _Taxonomy:
    """Made when it is first asked for. Unlike a cached function, it can be sent to a cluster."""

    def __init__(self, lang: str, own: pl.DataFrame | None) -> None:
        self._lang, self._own = lang, own

    @cached_property
    def _table(self) -> pl.DataFrame:
        return taxonomy(self._lang, self._own)

    def __call__(self) -> pl.DataFrame:
        return self._table


def knowledge_from(
    lang: str,
    settings: Settings = Settings(),  # noqa: B008
    rules: str | None = None,
    category_graph: Sequence[CategoryLink] = (),
    categories: pl.DataFrame | None = None,
    dictionary: Schemata | None = None,
    idioms: IdiomList | None = None,
) -> Knowledge:
    """What ships for a language, with the user's own rules, category graph and tables."""
    profile = load_profile(lang, rules)
    return Knowledge(
        lang,
        settings,
        category_table(lang, categories),
        _Taxonomy(lang, categories),
        category_graph or read_category_graph(),
        profile.pronoun_categories,
        {str(kind): fillers for kind, fillers in profile.adverbials.items()},
        profile.alternations.get("recipients", ()),
        profile.alternations.get("means", ()),
        read_priors(lang),
        read_trees("phrases"),
        read_trees("schemata"),
        read_idiom_trees,
        read_word_list(lang),
        None if dictionary is None else usual_schemata(dictionary, profile),
        verb_list=verb_list(lang),
        aspect_rules=profile.aspects,
        citing=profile.citing,
        own_idioms=pl.DataFrame(schema=IDIOM_LIST)
        if idioms is None
        else usual_idioms(idioms, profile),
        before_vowel=profile.before_vowel,
        any_adjective=profile.any_adjective,
        third_person=profile.third_person,
        verb_slots=profile.verb_slots,
    )


@cache
def read_word_list(lang: str) -> WordList:
    """The citation forms of a language's nouns, adjectives and adverbs; none if no list ships."""
    path = for_language("words", lang, ".parquet")
    return pl.read_parquet(path, glob=False) if path else pl.DataFrame(schema=WORD_LIST)


@cache
def read_priors(lang: str) -> Priors:
    """How many of a lexeme's phrases in a slot another corpus labels, and as arguments."""
    path = for_language("filter", lang, ".tsv")
    return (
        pl.read_csv(path, separator="\t", schema=PRIORS, glob=False)
        if path
        else pl.DataFrame(schema=PRIORS)
    )


def read_idiom_trees() -> IdiomTrees:
    """The trees that scripts/fit_idioms.py made."""
    return IdiomTrees._make(read_trees(name, IDIOM_TREES) for name in IdiomTrees._fields)


@cache
def read_trees(name: str, folder: Path = TREES) -> TreeNodes:
    """The trees for `phrases` or for `schemata`, which scripts/fit_filter.py made."""
    return pl.read_csv(folder / f"{name}.tsv", separator="\t", schema=TREE_NODES, glob=False)
