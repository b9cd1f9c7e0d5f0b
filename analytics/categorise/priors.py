"""The categories that a word may have, before any context is seen.

Most words are in the category table. For the others the table still tells much: nearly all of its
Polish nouns in `-ość` are attributes or states, and those in `-arz` are people.

    words  lemma, name, trait: a lemma as a common noun or as a name, and what its tags say
"""

import numpy as np
import polars as pl

from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.tables.stages import CATEGORY, CategoryTable

WORD = ["lemma", "name", "trait"]

_OF_NAMES = {"person": 0.6, "location": 0.2, "group": 0.2}
_OF_NOUNS = tuple(name for name in KNOWN_CATEGORIES if name != "Tops")
_HUMAN_ODDS = 10  # no more, because parsers often get animacy wrong
_MIN_LEMMAS = 1_000  # a shorter table is somebody's selection, and no sample of the language
_LONGEST_ENDING = 7
_SHORTER_ENDING_WEIGHT = 10  # in lemmas
_GUESSES = 8


def priors(words: pl.DataFrame, candidates: CategoryTable) -> pl.DataFrame:
    """`word` (a row number), `category`, `prior` and `known`, where there is any evidence."""
    words = words.select(WORD).with_row_index("word")
    is_human, is_name = pl.col("trait").eq_missing("human"), pl.col("name")
    listed = words.join(_listed(candidates), on=["lemma", "name"])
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
            _by_ending(untagged.filter(~is_name), nouns),
            _of_names(untagged.filter(is_name), nouns),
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
    """Rounded, so that the order in which the weights were added leaves no trace."""
    return (pl.col("weight") / pl.col("weight").sum().over(group)).round(9)


def _listed(candidates: CategoryTable) -> pl.DataFrame:
    """The table, where a lemma known only as a name also serves as a common noun."""
    names = candidates.filter("name")
    only_names = names.join(candidates.filter(~pl.col("name")), on="lemma", how="anti")
    return pl.concat([candidates, only_names.with_columns(name=False)])


def _of_names(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Mostly people, but `Sejm` and `Valley` are as likely to be what their common nouns are.

    Endings mislead here: the names that a wordnet has in `-ia` are countries, not women.
    """
    usual = pl.DataFrame({"category": list(_OF_NAMES), "weight": list(_OF_NAMES.values())})
    common = words.select("word", "lemma").join(nouns, on="lemma")
    common = common.select("word", "category", weight=_share("word"))
    both = [
        words.select("word").join(usual, how="cross"),
        common.join(usual, on="category", how="semi"),
    ]
    return pl.concat(both).group_by("word", "category").agg(pl.col("weight").sum())


def _by_ending(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """The categories of the lemmas that end alike; each ending is smoothed by the next shorter."""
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
