"""Derive the noun-category tables that ship with valgraph.

Usage: python scripts/make_category_tables.py NLTK_DATA

NLTK_DATA is the folder of conda-forge's `nltk_data` package, which holds WordNet 3.0 and the Open
Multilingual Wordnet. A synset's category is its lexicographer file.
"""

import lzma
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from valgraph.model.categories import KNOWN_CATEGORIES

TABLES = Path(__file__).parents[1] / "loader" / "data" / "categories"
POLISH_WORDNETS = ("omw-1.4/pol/wn-data-pol.tab", "extended_omw/wikt/wn-wikt-pol.tab")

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

Sense = tuple[str, str, float]  # lemma, synset, weight


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line[:1] not in " #"]


def synset_categories(wordnet: Path) -> dict[str, str]:
    files = dict(line.split()[:2] for line in lines(wordnet / "lexnames"))
    categories = {}
    for line in lines(wordnet / "data.noun"):
        synset, file, _, _, first_word, *_ = line.split()
        category = files[file].removeprefix("noun.")
        categories[synset] = TOPS.get(first_word, category) if category == "Tops" else category
    return categories


def english_senses(wordnet: Path) -> Iterator[Sense]:
    """A sense weighs its count in WordNet's tagged texts, plus a share that falls with its rank."""
    spellings = {}
    for line in lines(wordnet / "data.noun"):
        synset, _, _, size, *rest = line.split()
        for word in sorted(rest[: 2 * int(size, 16) : 2]):
            spellings[synset, word.lower()] = word
    for line in lines(wordnet / "index.sense"):
        key, synset, rank, count = line.split()
        lemma, _, kind = key.partition("%")
        if kind.startswith("1"):
            yield spellings[synset, lemma], synset, int(count) + 1 / int(rank)


def polish_senses(corpora: Path) -> Iterator[Sense]:
    """No frequencies are known, so a sense weighs 1 for each wordnet that has it."""
    for path in POLISH_WORDNETS:
        for synset, kind, lemma, *_ in (line.split("\t") for line in lines(corpora / path)):
            if synset.endswith("-n") and kind.endswith("lemma"):
                yield lemma, synset[:-2], 1


def write(lang: str, senses: Iterator[Sense], categories: dict[str, str]) -> None:
    weights: Counter[tuple[str, str, str]] = Counter()
    for lemma, synset, weight in senses:
        # A head is one word.
        if synset in categories and not set(lemma) & set("_ "):
            weights[lemma.lower(), str(lemma[0].isupper()).lower(), categories[synset]] += weight
    rows = ["\t".join([*key, f"{weight:.4g}"]) for key, weight in sorted(weights.items())]
    text = "\n".join(["lemma\tname\tcategory\tweight", *rows, ""])
    (TABLES / f"{lang}.tsv.xz").write_bytes(lzma.compress(text.encode()))


def main(nltk_data: Path) -> None:
    corpora = nltk_data / "corpora"
    categories = synset_categories(corpora / "wordnet")
    write("en", english_senses(corpora / "wordnet"), categories)
    write("pl", polish_senses(corpora), categories)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
