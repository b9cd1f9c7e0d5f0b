"""The categories that a word may have, before any context is seen.

Most words are in the category table. The others would have no category, but the table still tells
much about them: nearly all of its Polish nouns in `-ość` are attributes or states, and those in
`-arz` are people. The tags help too. Here `kowal` is not in the table, but is tagged as human:

>>> table = pl.DataFrame({"lemma": ["chleb"], "name": False, "category": "food", "weight": 1.0})
>>> words = pl.DataFrame({"lemma": ["chleb", "kowal"], "name": False, "trait": ["_", "human"]})
>>> priors(words, table)["category", "known"].rows()
[('food', True), ('person', False)]
"""

import numpy as np
import polars as pl

from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.tables.stages import CATEGORY, CategoryTable

# A word is a lemma, whether it is used as a proper name, and what its tags say, such as `human`.
WORD = ["lemma", "name", "trait"]

# The weights of the categories of a name that is not in the table.
_OF_NAMES = {"person": 0.6, "location": 0.2, "group": 0.2}
# The categories that may be guessed for a common noun.
_OF_NOUNS = tuple(name for name in KNOWN_CATEGORIES if name != "Tops")
# A word that is tagged as human has its weight for `person` multiplied by this. It is no greater,
# because parsers often get animacy wrong.
_HUMAN_ODDS = 10
# Guessing from endings, or for names, needs a table with this many lemmas. A shorter table is
# somebody's selection, and no sample of the language.
_MIN_LEMMAS = 1_000
# The length in letters of the longest ending that is compared.
_LONGEST_ENDING = 7
# What the next shorter ending shows is worth this many lemmas with the longer one.
_SHORTER_ENDING_WEIGHT = 10
# How many of the likeliest categories are kept for a word that is judged by its ending.
_GUESSES = 8


def priors(words: pl.DataFrame, candidates: CategoryTable) -> pl.DataFrame:
    """Return the categories that each word may have, each with its probability, `prior`.

    `words` has the columns in WORD, and `candidates` is the category table. In the result, `word`
    is a row number of `words`, and `known` tells whether the category is from the table or is a
    guess. A word about which nothing can be said has no rows.
    """
    words = words.select(WORD).with_row_index("word")
    is_human, is_name = pl.col("trait").eq_missing("human"), pl.col("name")
    listed = words.join(_with_names_as_nouns(candidates), on=["lemma", "name"])
    # A surname is often a town too, so for names the tag decides.
    listed = listed.filter(~(is_human & is_name) | (pl.col("category") == "person"))
    favoured = is_human & (pl.col("category") == "person")
    listed = listed.with_columns(
        pl.col("weight") * pl.when(favoured).then(_HUMAN_ODDS).otherwise(1)
    )

    rest = words.join(listed, on="word", how="anti").with_columns(
        category=pl.col("trait").replace_strict(
            {"human": "person", "verbal": "act"}, default=None, return_dtype=pl.String
        ),
        weight=1.0,
    )
    untagged = rest.filter(pl.col("category").is_null())
    guesses = [rest.drop_nulls("category")]
    if candidates["lemma"].n_unique() >= _MIN_LEMMAS:
        nouns = candidates.filter(~is_name)
        guesses += [
            _guessed_by_ending(untagged.filter(~is_name), nouns),
            _guessed_for_names(untagged.filter(is_name), nouns),
        ]
    return (
        pl.concat(
            table.select("word", pl.col("category").cast(CATEGORY), "weight", known=table is listed)
            for table in (listed, *guesses)
        )
        .filter(pl.col("weight") > 0)
        .sort("word", "category")
        .select("word", "category", "known", prior=_share("word"))
    )


def _share(group: str) -> pl.Expr:
    """Return each row's share of the `weight` of all the rows with its value in the column `group`.

    It is rounded, so that the order in which the weights were added leaves no trace.
    """
    return (pl.col("weight") / pl.col("weight").sum().over(group)).round(9)


def _with_names_as_nouns(candidates: CategoryTable) -> pl.DataFrame:
    """Return the table, with each lemma that it has only as a name added as a common noun too."""
    names = candidates.filter("name")
    only_names = names.join(candidates.filter(~pl.col("name")), on="lemma", how="anti")
    return pl.concat([candidates, only_names.with_columns(name=False)])


def _guessed_for_names(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Guess weighted categories for the names that are not in the table.

    Most names are people's, but `Sejm` and `Valley` are as likely to be what their common nouns
    are. Endings mislead here: the names that a wordnet has in `-ia` are countries, not women.
    """
    usual = pl.DataFrame({"category": list(_OF_NAMES), "weight": list(_OF_NAMES.values())})
    common = words.select("word", "lemma").join(nouns, on="lemma")
    common = common.select("word", "category", weight=_share("word"))
    both = [
        words.select("word").join(usual, how="cross"),
        common.join(usual, on="category", how="semi"),
    ]
    return pl.concat(both).group_by("word", "category").agg(pl.col("weight").sum())


def _guessed_by_ending(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Guess weighted categories for unlisted common nouns, from the table's nouns that end alike.

    The estimate for each ending is smoothed by that for the ending one letter shorter.
    """
    examples = (
        nouns.with_columns(weight=_share("lemma"))
        .filter(pl.col("category").is_in(_OF_NOUNS))
        .with_columns(pl.col("category").cast(pl.Enum(_OF_NOUNS)).to_physical())
    )
    lemma = pl.col("lemma")
    words = words.filter(lemma.str.tail(1).is_in(examples["lemma"].str.tail(1).implode()))
    chances = np.full((len(words), len(_OF_NOUNS)), 1 / len(_OF_NOUNS))
    for length in range(1, _LONGEST_ENDING + 1):
        ending = lemma.str.tail(length).alias("ending")
        endings = (
            words.select(ending).with_row_index().filter(words["lemma"].str.len_chars() >= length)
        )
        examples = examples.with_columns(ending).join(endings, on="ending", how="semi")
        seen = endings.join(
            examples.group_by("ending", "category").agg(pl.col("weight").sum().round(6)),
            on="ending",
        )
        chances *= _SHORTER_ENDING_WEIGHT
        chances[seen["index"].to_numpy(), seen["category"].to_numpy()] += seen["weight"].to_numpy()
        chances /= chances.sum(axis=1, keepdims=True)
    best = np.argsort(-chances, axis=1, kind="stable")[:, :_GUESSES]
    return pl.DataFrame(
        {
            "word": words["word"].to_numpy().repeat(best.shape[1]),
            "category": pl.Series(_OF_NOUNS).gather(best.ravel()),
            "weight": np.take_along_axis(chances, best, axis=1).ravel(),
        }
    )
