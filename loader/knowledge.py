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
    """A function that returns a language's taxonomy, which it makes on the first call.

    Unlike a function wrapped in `cache`, it can be sent to a cluster.
    """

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
    """Combine the data that ships for a language with the user's own settings and tables.

    Args:
        lang: The language's code.
        settings: The settings of the build.
        rules: The user's rules as TOML text, which are laid over the language's profile.
        category_graph: Distances between noun categories, in place of the shipped graph.
        categories: The user's category table, which replaces the shipped one for its lemmas.
        dictionary: The verbs and schemata of a dictionary that the user starts from.
        idioms: The user's own list of idioms.
    """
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
    """Read the citation forms of a language's nouns, adjectives and adverbs, if a list ships."""
    path = for_language("words", lang, ".parquet")
    return pl.read_parquet(path, glob=False) if path else pl.DataFrame(schema=WORD_LIST)


@cache
def read_priors(lang: str) -> Priors:
    """Read how often another corpus labels each lexeme's phrases as arguments, if a table ships.

    For each `lexeme` and slot `name`, `labelled` counts the phrases that have a label, and
    `arguments` counts those that are labelled as arguments.
    """
    path = for_language("filter", lang, ".tsv")
    return (
        pl.read_csv(path, separator="\t", schema=PRIORS, glob=False)
        if path
        else pl.DataFrame(schema=PRIORS)
    )


def read_idiom_trees() -> IdiomTrees:
    """Read the boosted decision trees that judge idioms, which scripts/fit_idioms.py made."""
    return IdiomTrees._make(read_trees(name, IDIOM_TREES) for name in IdiomTrees._fields)


@cache
def read_trees(name: str, folder: Path = TREES) -> TreeNodes:
    """Read a set of boosted decision trees from the file `name`.tsv in `folder`.

    The default folder has the filter's `phrases` and `schemata`, which scripts/fit_filter.py made.
    """
    return pl.read_csv(folder / f"{name}.tsv", separator="\t", schema=TREE_NODES, glob=False)
