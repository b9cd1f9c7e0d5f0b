"""Derive the noun senses and the hierarchy that ship with valgraph.

Usage: python scripts/make_category_tables.py NLTK_DATA

NLTK_DATA is the folder of conda-forge's `nltk_data` package, which holds WordNet 3.0 and the Open
Multilingual Wordnet. A synset's category is its lexicographer file.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import polars as pl

from valgraph.loader.input_file import InputFile
from valgraph.loader.wordnets.synsets import (
    SENSES,
    counted_weight,
    hierarchy,
    with_borrowed_weights,
)
from valgraph.loader.wordnets.wordnet_formats import omw_senses
from valgraph.model.grammar.categories import KNOWN_CATEGORIES

TABLES = Path(__file__).parents[1] / "loader" / "data" / "categories"
POLISH_WORDNETS = ("omw-1.4/pol/wn-data-pol.tab", "extended_omw/wikt/wn-wikt-pol.tab")
# The tagged texts are few and old, so a sense gains from being a concept that many languages name.
LANGUAGES_PER_COUNT = 40

# `noun.Tops` holds the synset at the top of every other file, and that is the first sense of
# `person`, `animal` and `food`. Such a synset belongs with those below it.
TOPS = {name: name for name in KNOWN_CATEGORIES} | {
    "motivation": "motive",
    "natural_object": "object",
    "measure": "quantity",
    "space": "location",
    "matter": "substance",
    "nutrient": "food",
    "article": "artifact",
    "psychological_feature": "cognition",
}


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line[:1] not in " #"]


def english(corpora: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """WordNet's senses and synsets."""
    wordnet = corpora / "wordnet"
    files = dict(line.split()[:2] for line in lines(wordnet / "lexnames"))
    data = {line[:8]: line.partition("|")[0] for line in lines(wordnet / "data.noun")}
    numbers = {offset: number for number, offset in enumerate(data)}
    tagged, counts = {}, Counter()
    for key, offset, rank, count in map(str.split, lines(wordnet / "index.sense")):
        lemma, _, kind = key.partition("%")
        if kind.startswith("1"):
            tagged[offset, lemma] = int(count), int(rank)
            counts[offset] += int(count)

    languages = Counter(
        offset
        for path in (corpora / "extended_omw" / "wikt").glob("*.tab")
        for offset in set(re.findall(r"^(\d{8})-n", path.read_text("utf-8"), re.MULTILINE))
    )

    senses, categories, concepts, hypernyms = [], [], [], []
    for offset, line in data.items():
        _, file, _, size, *rest = line.split()
        words = rest[: 2 * int(size, 16) : 2]
        for lemma, word in {word.lower(): word for word in sorted(words)}.items():
            count, rank = tagged[offset, lemma]
            weight = counted_weight(count, rank) + languages[offset] / LANGUAGES_PER_COUNT
            senses.append((word, numbers[offset], weight, rank))
        category = files[file].removeprefix("noun.")
        categories.append(TOPS.get(words[0], category) if category == "Tops" else category)
        rank = tagged[offset, words[0].lower()][1]
        concepts.append(words[0].replace("_", " ") + (f".{rank}" if rank > 1 else ""))
        hypernyms.append([numbers[each] for each in re.findall(r" @i? (\d{8}) n", line)])

    synsets = hierarchy(categories, concepts, hypernyms).with_columns(
        offset=pl.Series(map(int, data), dtype=pl.UInt32),
        count=pl.Series([counts[offset] for offset in data], dtype=pl.UInt16),
        languages=pl.Series([languages[offset] for offset in data], dtype=pl.UInt16),
    )
    assert synsets["concept"].is_unique().all()
    return pl.DataFrame(senses, {**SENSES, "rank": pl.UInt8}, orient="row"), synsets


def polish(corpora: Path) -> pl.DataFrame:
    """A sense that both wordnets have is far likelier to be a main one."""
    senses = pl.concat(omw_senses(InputFile.at(corpora / path)) for path in POLISH_WORDNETS)
    return with_borrowed_weights(
        senses.group_by("lemma", "synset").agg(pl.col("weight").sum() ** 2)
    )


def write(name: str, table: pl.DataFrame) -> None:
    table.write_parquet(TABLES / f"{name}.parquet", compression_level=19, statistics=False)


def write_senses(lang: str, senses: pl.DataFrame) -> None:
    one_word = senses.filter(~pl.col("lemma").str.contains("[_ ]"))  # as every head is
    write(lang, one_word.with_columns(pl.col("weight").round_sig_figs(3)).sort("lemma", "synset"))


def main(nltk_data: Path) -> None:
    corpora = nltk_data / "corpora"
    senses, synsets = english(corpora)
    write("synsets", synsets.drop("synset"))
    write_senses("en", senses)
    write_senses("pl", polish(corpora))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
