"""Fit the trees that score idioms, and write them to loader/data/idioms.

Usage: python scripts/fit_idioms.py DATA

The examples are the pairs of idiom-labels.tsv, which a model labelled, and those of the labelled
senses in DATA. PARSEME's labels are never read, and nor are the sentences of its Polish dev set.
The trees see a large corpus, slices of it and small ones, with and without categories and shapes.
"""

import sys
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import polars as pl
from fit_filter import boosted, together
from labelled import labelled, texts_of

from valgraph.analytics import pipeline
from valgraph.analytics.idioms import idiomaticity, pairs, scoring
from valgraph.analytics.idioms.fixed_words import IDIOM, WORD, key_of, phrases_of, uses_of
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.profile import load_profile
from valgraph.model.loading.report import Reading
from valgraph.model.tables.fit import Fit, IdiomTrees
from valgraph.model.tables.observations import NOUN_PHRASES
from valgraph.model.tables.stages import TREE_NODES, Counted, Partners
from valgraph.support.parts import Parts

HERE = Path(__file__).parent
CHECKED_IN = HERE.parent / "loader" / "data" / "idioms"
NEVER = pl.DataFrame([{"tree": 0, "node": 0, "value": -20.0}], TREE_NODES)
# More of these never makes an idiom less likely. It helps in languages that were not fitted on.
DIRECTIONS = dict.fromkeys(
    (
        *("log_dice", "slot_dice", "of_noun", "of_noun_in_slot", "of_slot", "spread", "brings"),
        *("times", "same_words", "next", "noun_clausal", "partner_dice", "with_partner"),
        *("same_noun", "same_phrase", "same_slot", "same_verb", "partners_slot"),
    ),
    1,
)


class Corpus(NamedTuple):
    """Uses, each with the `word` number of its verb, as they count when there are no idioms."""

    lang: str
    fit: Fit
    counted: Counted


class Sample(NamedTuple):
    """The signs of a corpus's pairs, of which each `nth` labelled one is an example."""

    lang: str
    signs: pl.DataFrame
    partners: Partners
    nth: int


def observed(paths: Iterable[Path], lang: str) -> pl.DataFrame:
    def numbered(analysis: Analysis) -> pl.DataFrame:
        words = analysis.trees.numbers.take(analysis.uses.verbs["word"].to_numpy())
        return observe(analysis).with_columns(word=words)

    reader = CorpusReader(load_profile(lang), Reading())
    return pl.concat(reader.map(numbered, map(InputFile.at, sorted(paths))))


def without_idioms(lang: str, *tables: pl.DataFrame) -> Corpus:
    knowledge = knowledge_from(lang)._replace(idiom_trees=lambda: IdiomTrees(NEVER, NEVER))
    rows = together(*tables).with_columns(source=pl.lit("corpus"))
    fit, counted = pipeline.count(rows, knowledge)
    return Corpus(lang, fit, counted)


def sampled(corpus: Corpus, *nths: int) -> list[Sample]:
    """With its noun categories and, given a second number, as in a language that has none."""
    tallied, headwords = pairs.tally(corpus.counted), corpus.fit.headwords
    categories = knowledge_from(corpus.lang).categories
    tables = categories, categories.clear()
    signs = (idiomaticity.signs(Parts([tallied]), headwords, table)[0] for table in tables)
    return [
        Sample(corpus.lang, own, headwords.partners, nth)
        for nth, own in zip(nths, signs, strict=False)
    ]


def as_counts(corpus: Corpus) -> Corpus:
    """What is left of a corpus in a counts table."""
    uses, arguments, adjuncts, verdicts = corpus.counted
    blank = [pl.lit(None, pl.String).alias(name) for name in NOUN_PHRASES.values()]
    uses = uses.with_columns(document=pl.lit(None, pl.String))
    counted = Counted(uses, arguments.with_columns(blank), adjuncts.with_columns(blank), verdicts)
    return corpus._replace(counted=counted)


def some_verbs(corpus: Corpus, which: int) -> Corpus:
    """An eighth of the verbs, as in a table that was made for a study of those."""
    verbs = corpus.fit.habits.verbs["verb"].sort().gather_every(8, which).implode()
    own = (table.filter(pl.col("verb").is_in(verbs)) for table in corpus.counted)
    return corpus._replace(counted=Counted._make(own))


class Data:
    """The corpora and the labels."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parseme = folder / "pl/treebanks/parseme11-pl-dev.cupt.xz"

    @cached_property
    def novel_rows(self) -> pl.DataFrame:
        return observed(self.folder.glob("pl/novels/*.xz"), "pl")

    @cached_property
    def english_rows(self) -> pl.DataFrame:
        names = "en_ewt-gold-train.conllu.xz", "en_semcor-brown1.conllu.xz"
        return observed((self.folder / "en" / name for name in names), "en")

    @cached_property
    def novels(self) -> Corpus:
        return without_idioms("pl", self.novel_rows)

    @cached_property
    def samples(self) -> list[Sample]:
        """The novels come first."""
        patterns = "*blind*.xz", "pl_pud*.xz", "pl_lfg*.xz"
        paths = sorted(path for each in patterns for path in self.parseme.parent.glob(each))
        modern = labelled(paths, "pl", texts_of(self.parseme)).drop("relations", "roles")
        return [
            *sampled(self.novels, 1),
            *sampled(as_counts(self.novels), 5),
            *(sampled(as_counts(some_verbs(self.novels, each)), 1)[0] for each in range(3)),
            *sampled(without_idioms("pl", modern), 1, 2),
            *sampled(without_idioms("en", self.english_rows), 1, 2),
        ]

    @cached_property
    def senses(self) -> pl.DataFrame:
        """The labelled uses of the novels: `sentence_id`, `word`, `verb`, `is_idiom`, `noun`."""
        table = pl.read_csv(self.folder / "pl/senses/novels.tsv", separator="\t", quote_char=None)
        return table.select(
            "word", "noun", sentence_id="sent_id", verb="lemma", is_idiom=pl.col("idiom") != "-"
        )

    @cached_property
    def labels(self) -> pl.DataFrame:
        """A pair of the senses is there twice, since its label was given in context."""
        counted = self.novels.counted
        uses = uses_of(counted).join(self.senses.drop("verb"), on=["sentence_id", "word"])
        is_fixed = pl.col("head").str.to_lowercase() == pl.col("noun").str.to_lowercase()
        in_context = (
            phrases_of(counted, pl.col("row").is_in(uses["row"].implode()))
            .filter(kind="noun")
            .join(uses.select("row", "markers", "noun"), on="row")
            .with_columns(WORD)
            .group_by("verb", idiom=key_of("markers", "word"))
            .agg(label=is_fixed.mean() >= 0.5, lang=pl.lit("pl"))
        )
        listed = pl.read_csv(HERE / "idiom-labels.tsv", separator="\t", quote_char=None)
        return pl.concat([listed, in_context, in_context], how="diagonal")


def fit_trees(data: Data, held_out: Collection[str] = ()) -> IdiomTrees:
    labels = data.labels.filter(~pl.col("verb").is_in(list(held_out)))

    def examples(sample: Sample, signs: pl.DataFrame) -> pl.DataFrame:
        own = signs.join(labels.filter(lang=sample.lang), on=IDIOM).sort(*IDIOM, "label")
        return own.gather_every(sample.nth)

    def second_round(sample: Sample) -> pl.DataFrame:
        first = scoring.chances(sample.signs, alone)
        return examples(sample, scoring.with_relatives(sample.signs, first, sample.partners))

    alone = boosted(
        (examples(sample, sample.signs) for sample in data.samples),
        DIRECTIONS,
        learning_rate=0.15,
        max_iter=50,
        min_samples_leaf=30,
        max_features=0.2,
    )
    again = boosted(
        map(second_round, data.samples),
        DIRECTIONS,
        learning_rate=0.05,
        max_iter=180,
        min_samples_leaf=15,
        max_features=0.1,
    )
    return IdiomTrees(alone, again)


def write(trees: IdiomTrees) -> None:
    for name, nodes in trees._asdict().items():
        nodes.write_csv(CHECKED_IN / f"{name}.tsv", separator="\t")


if __name__ == "__main__":
    write(fit_trees(Data(Path(sys.argv[1]))))
