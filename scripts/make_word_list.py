"""Make the list of Polish words, loader/data/words/pl.parquet, from Morfeusz's dictionary.

    python scripts/make_word_list.py

It has the citation form of each common noun, verbal noun, adjective and adverb. A filler that it
lacks is taken for a parser's wrong lemma, and is never shown as typical.
"""

from collections.abc import Iterator
from pathlib import Path

import morfeusz2
import polars as pl
from make_verb_list import lemmas

from valgraph.model.tables.stages import WORD_LIST

TARGET = Path(__file__).parent.parent / "loader/data/words/pl.parquet"


def words_of(lemma: str, morfeusz: morfeusz2.Morfeusz) -> Iterator[tuple[str, bool]]:
    """The words that a lemma gives, and whether each is a noun."""
    word = lemma.partition(":")[0]
    if not (word.islower() and word.replace("-", "").isalpha() and len(word) > 1):
        return
    kinds = {
        tag.partition(":")[0]
        for _, _, (_, base, tag, _, _) in morfeusz.analyse(word)
        if base.partition(":")[0] == word  # homonyms are told apart after a colon: `rok:Sm3~lata`
    }
    if "subst" in kinds:
        yield word, True
    if kinds & {"adj", "adv"}:
        yield word, False
    if "inf" in kinds:
        for form, _, tag, _, _ in morfeusz.generate(lemma):
            if tag.startswith("ger:sg:nom") and tag.endswith("aff"):
                yield form, True


def main() -> None:
    morfeusz = morfeusz2.Morfeusz()
    words = {word for lemma in lemmas() for word in words_of(lemma, morfeusz)}
    table = pl.DataFrame(sorted(words), schema=WORD_LIST, orient="row")
    table.write_parquet(TARGET, compression_level=19)


if __name__ == "__main__":
    main()
