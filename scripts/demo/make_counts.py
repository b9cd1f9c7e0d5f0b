"""Write the demo's counts: a sample of some verbs' uses in a Polish corpus, without sentences.

Usage: python scripts/demo/make_counts.py NOVELS

The demo must load in seconds. So it has few verbs, and a verb's sample grows only with the square
root of its frequency. Run make_sentences.py first: the verbs of the sentences get counts too.
"""

import sys
from pathlib import Path

import polars as pl

import valgraph
from valgraph.loader.shipped import DEMO
from valgraph.model.loading.stored import DEMO_VERBS
from valgraph.model.tables.observations import SENTENCE

COUNTS = Path(__file__).parents[2] / "loader" / "data" / "demo" / "counts.parquet"
COMMONEST = 120
SHOWN = (*DEMO_VERBS, "czytać")  # the manual's examples need it too
ALSO = (
    *("wydawać", "policzyć", "zagrać", "wypić", "kupować", "zaproponować", "zainteresować"),
    *("przeczytać", "pisać", "napisać", "jeść", "sprzedać", "spędzić", "gasnąć", "ginąć"),
    *("lękać", "uczyć", "zająć", "trzymać", "zwrócić", "zwracać", "dziwić", "lecieć", "przynieść"),
)
# Times the square root of a verb's uses.
SAMPLED, SAMPLED_IF_SHOWN = 4, 22


def sampled(uses: pl.DataFrame) -> pl.DataFrame:
    """The uses that the demo keeps. A sentence's hash stands in for chance."""
    commonest = uses["verb"].value_counts().sort("count", "verb").tail(COMMONEST)["verb"]
    written = valgraph.extract(DEMO / "sentences.conllu", "pl").observations["verb"]
    verb = pl.col("verb")
    factor = pl.when(verb.is_in(SHOWN)).then(SAMPLED_IF_SHOWN).otherwise(SAMPLED)
    return uses.filter(verb.is_in([*commonest, *written, *SHOWN, *ALSO])).filter(
        pl.col("sentence").rank("ordinal").over(verb) <= factor * pl.len().over(verb) ** 0.5
    )


def main(novels: Path) -> None:
    uses = valgraph.extract(novels, "pl").observations.drop(SENTENCE.names())
    sampled(uses).write_parquet(COUNTS, compression_level=19, statistics=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
