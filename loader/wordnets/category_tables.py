"""Noun-category tables and the category graph, shipped or the user's.

A category table has a row for each category that a lemma may have:

    lemma     in lower case
    name      whether the row is for the lemma as a proper name
    category
    weight    how likely this category is for the lemma, before any context is seen

A table that was read from a wordnet also has `concepts`. In each lemma's first row, that column
holds the lemma's rows of the taxonomy (see `taxonomy`).
"""

from functools import cache

import polars as pl

from valgraph.loader.input_file import InputFile, refuse_unsupported
from valgraph.loader.shipped import CATEGORY_GRAPH, for_language
from valgraph.loader.tables.table import Table
from valgraph.loader.wordnets.synsets import SENSES, category_weights, concept_shares, princeton
from valgraph.loader.wordnets.wordnet_formats import Wordnet, read_wordnet
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import (
    KNOWN_CATEGORIES,
    UNKNOWN,
    CategoryLink,
    parse_category,
)

COLUMNS = pl.Schema(
    {"lemma": pl.String(), "name": pl.Boolean(), "category": pl.String(), "weight": pl.Float64()}
)


def category_table(lang: str, own: pl.DataFrame | None = None) -> pl.DataFrame:
    """Return a language's category table: the user's `own` for its lemmas, else the shipped one."""
    table = _shipped_categories(lang)
    if own is None:
        return table
    return overlaid(table, own.select(COLUMNS.names()))


def overlaid(earlier: pl.DataFrame, later: pl.DataFrame) -> pl.DataFrame:
    """Combine two tables. For a lemma that both have, only the rows of `later` are kept."""
    kept = earlier.join(later, on="lemma", how="anti", maintain_order="left")
    return pl.concat([kept, later], how="diagonal_relaxed")


def taxonomy(lang: str, own: pl.DataFrame | None = None) -> pl.DataFrame:
    """Return a row for each lemma and each concept that one of its senses is, or lies under.

        lemma    in lower case
        concept  a synset's unique name, such as `beverage` or `bank.2`
        weight   the weighted share of the lemma's senses that are at or under the concept
        depth    how many concepts lie above it

    `own` is the user's category table. If it was read from a wordnet, it replaces the shipped
    taxonomy for its lemmas. A plain table has no concepts, and changes nothing.
    """
    table = _shipped_concepts(lang)
    if own is None or "concepts" not in own.columns:
        return table
    theirs = own.select("lemma", "concepts").drop_nulls().explode("concepts").unnest("concepts")
    return overlaid(table, theirs)


@cache
def _shipped_categories(lang: str) -> pl.DataFrame:
    return category_weights(_shipped_senses(lang), princeton("category"))


@cache
def _shipped_concepts(lang: str) -> pl.DataFrame:
    return concept_shares(_shipped_senses(lang), princeton("category", "concept", "depth", "above"))


def _shipped_senses(lang: str) -> pl.DataFrame:
    path = for_language("categories", lang, ".parquet")
    return pl.read_parquet(path, glob=False) if path else pl.DataFrame(schema=SENSES)


def read_categories(file: InputFile) -> pl.DataFrame:
    """Read a user's wordnet or plain table, whichever the file holds, as a category table."""
    refuse_unsupported(file)
    wordnet = read_wordnet(file)
    return _plain_table(file) if wordnet is None else _wordnet_table(wordnet, file)


def _wordnet_table(wordnet: Wordnet, file: InputFile) -> pl.DataFrame:
    table = category_weights(*wordnet).sort(COLUMNS.names())
    if table.is_empty():
        cause = "the wordnet has no noun with a category, or with a link to Princeton WordNet"
        raise InputError(cause, file.name)
    concepts = (
        concept_shares(*wordnet).group_by("lemma").agg(concepts=pl.struct(pl.exclude("lemma")))
    )
    return table.join(concepts, on="lemma", maintain_order="left").with_columns(
        pl.when(pl.col("lemma").is_first_distinct()).then("concepts")
    )


def _plain_table(file: InputFile) -> pl.DataFrame:
    """Read a table of `lemma`, `category` and perhaps `weight`.

    Each row applies to the lemma both as a common noun and as a proper name.
    """
    table = Table(file, ("lemma", "category"))
    table.rows = table.rows.with_columns(pl.col("lemma", "category").cast(pl.String))
    weight = (
        table.numbers("weight").fill_null(1.0) if "weight" in table.rows.columns else pl.lit(1.0)
    )
    table.rows = table.rows.with_columns(
        pl.col("lemma").str.replace_all(r"\s+", " "),
        pl.col("category").str.strip_chars(",;| ").str.replace_all("[;|]", ",").str.split(","),
        weight=weight,
    ).explode("category")
    category = pl.col("category").replace(table.parsed("category", parse_category))
    rows = (
        table.rows.group_by(pl.col("lemma").str.to_lowercase(), category)
        .agg(pl.col("weight").max())
        .filter(pl.col("weight") > 0)
    )
    if rows.is_empty():
        raise InputError("the table gives no noun a category", file.name)
    both = (rows.with_columns(name=name).select(COLUMNS.names()) for name in (False, True))
    return pl.concat(both).sort(COLUMNS.names())


def read_category_graph(file: InputFile | None = None) -> list[CategoryLink]:
    """Read a graph's edges from a table of `from`, `to` and `distance`, by default the shipped one.

    The graph must connect all the categories.
    """
    table = Table(file or InputFile.at(CATEGORY_GRAPH), ("from", "to", "distance"))
    ends = [
        pl.col(end).cast(pl.String).replace(table.parsed(end, parse_category))
        for end in ("from", "to")
    ]
    table.rows = table.rows.with_columns(
        first=pl.min_horizontal(ends),
        second=pl.max_horizontal(ends),
        distance=table.numbers("distance"),
    )
    first, second, distance = pl.col("first"), pl.col("second"), pl.col("distance")
    table.refuse(distance <= 0, "a distance must be greater than 0")
    table.refuse(first == second, "an edge must join two different categories")
    table.refuse((first == UNKNOWN) | (second == UNKNOWN), f"{UNKNOWN} has no place in the graph")
    table.refuse(
        distance != distance.first().over(first, second), "this edge has another distance above"
    )
    if table.rows.is_empty():
        raise InputError("the graph has no edges", table.file.name)
    links = sorted(
        {CategoryLink(*row) for row in table.rows.select(first, second, distance).rows()}
    )

    reached = {KNOWN_CATEGORIES[1]}
    for _ in KNOWN_CATEGORIES:
        reached |= {end for link in links if reached & set(link[:2]) for end in link[:2]}
    if unreached := [name for name in KNOWN_CATEGORIES if name not in reached]:
        cause = f"the graph is not connected: no path leads from act to {', '.join(unreached)}"
        raise InputError(cause, table.file.name)
    return links
