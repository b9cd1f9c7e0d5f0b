"""Score the drafted meanings against sense labels, beside their baselines.

Usage: uv run benchmarks/meanings.py DATA

The novels have model-labelled senses, EWT has PropBank rolesets and SemCor has WordNet senses. Each
corpus makes a lexicon of its own. A verb is scored with the thresholds that suit the other folds of
verbs best and, in Polish, with the idioms of trees that were fitted without it.
"""

import itertools
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl
from idioms import FOLDS, Data, cross_validated, with_idioms

from valgraph.analytics import pipeline
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.meanings import cues, drafting, likeness
from valgraph.analytics.meanings.thresholds import THRESHOLDS, Thresholds
from valgraph.loader.corpus.trees import Words
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.profile import load_profile
from valgraph.model.loading.report import Reading
from valgraph.model.tables.fit import Fit
from valgraph.model.tables.stages import Counted

LEAST_TOKENS, BALANCED = 20, 0.8
GRID = [
    Thresholds(least_uses=uses, contrast=contrast, loyalty=loyalty)
    for uses, contrast, loyalty in itertools.product((15, 30), (0.2, 0.4, 0.6), (0.015, 0.03, 1))
]


class Corpus(NamedTuple):
    """The uses of the scored verbs, and the `row`, `verb` and `sense` of those with a label."""

    lang: str
    fit: Fit
    counted: Counted
    labels: pl.DataFrame


def polish(data: Data) -> Corpus:
    fit, counted = with_idioms(data.novels, cross_validated(data))
    fit = fit._replace(likeness=likeness.fit(likeness.tally(counted), fit.headwords))
    table = pl.read_csv(data.folder / "pl/senses/novels.tsv", separator="\t", quote_char=None)
    labels = table.select("word", "sense", sentence_id="sent_id", verb="lemma")
    labels = labels.join(counted.uses, on=["sentence_id", "word", "verb"], how="left")
    return Corpus("pl", fit, counted.of_verbs(labels["verb"]), labels["row", "verb", "sense"])


def english(paths: Iterable[Path]) -> Corpus:
    def with_senses(analysis: Analysis) -> pl.DataFrame:
        misc = Words(analysis.trees, analysis.uses.verbs["word"].to_numpy()).column("misc")
        sense = misc.str.extract(r"(?:^|\|)(?:Roleset|Sense)=([^|]*)")
        return observe(analysis).with_columns(sense=sense)

    reader = CorpusReader(load_profile("en"), Reading())
    rows = pl.concat(reader.map(with_senses, map(InputFile.at, sorted(paths))))
    rows = rows.with_columns(source=pl.lit("corpus")).with_row_index("row")
    fit, counted = pipeline.count(rows.drop("sense"), knowledge_from("en"))
    labels = rows.select("row", "verb", "sense").drop_nulls()
    labels = labels.filter(
        pl.len().over("verb") >= LEAST_TOKENS, pl.col("sense").n_unique().over("verb") > 1
    )
    return Corpus("en", fit, counted, labels)


def by_verb(corpus: Corpus, placed: pl.DataFrame) -> pl.DataFrame:
    """B-cubed F, and the senses with three uses that lead some group. No meaning is one group."""
    tokens = corpus.labels.join(placed.select("row", "meaning"), on="row", how="left")
    both, group, sense = (
        pl.len().over("verb", *key) for key in (["meaning", "sense"], ["meaning"], ["sense"])
    )
    tokens = tokens.with_columns(
        precision=both / group,
        recall=both / sense,
        size=sense,
        leads=(group > 1) & (2 * both > group),
    )
    precision, recall, is_large = pl.mean("precision"), pl.mean("recall"), pl.col("size") >= 3
    return tokens.group_by("verb").agg(
        f=2 * precision * recall / (precision + recall),
        is_balanced=pl.max("size") <= BALANCED * pl.len(),
        senses=pl.col("sense").filter(is_large).n_unique(),
        found=pl.col("sense").filter(is_large & pl.col("leads")).n_unique(),
        groups=pl.col("meaning").n_unique(),
    )


def drafted(corpus: Corpus, thresholds: Thresholds) -> pl.DataFrame:
    counted = corpus.counted.of_verbs(corpus.labels["verb"])
    listed = drafting.drafted(counted, corpus.fit, knowledge_from(corpus.lang), thresholds)
    return by_verb(corpus, cues.placed(counted, listed))


def held_out(corpora: list[Corpus]) -> list[pl.DataFrame]:
    """Each fold of verbs under the thresholds that are best for the rest of all the corpora."""
    fold = pl.col("verb").map_elements(lambda verb: zlib.crc32(verb.encode()) % FOLDS, pl.Int64)
    scores = pl.concat(
        drafted(corpus, thresholds).with_columns(corpus=number, choice=choice, fold=fold)
        for (number, corpus), (choice, thresholds) in itertools.product(
            enumerate(corpora), enumerate(GRID)
        )
    )
    chosen = []
    for own in range(FOLDS):
        others = scores.filter(pl.col("fold") != own).group_by("choice", "corpus").agg(pl.mean("f"))
        best = others.group_by("choice").agg(pl.mean("f")).sort("f", "choice")["choice"][-1]
        chosen.append(scores.filter(fold=own, choice=best))
    return [pl.concat(chosen).filter(corpus=number) for number in range(len(corpora))]


def baseline(corpus: Corpus, group: pl.Expr) -> pl.DataFrame:
    uses = corpus.counted.uses
    return by_verb(
        corpus, uses.with_columns(markers_in(uses["observed"])).with_columns(meaning=group)
    )


def report_drafts(corpora: list[Corpus]) -> None:
    baselines = {
        "verb and markers": pl.col("markers"),
        "schema": pl.col("schema"),
        "verb, markers and idioms": pl.coalesce("idiom", "markers"),
    }
    rows = {name: [baseline(each, group) for each in corpora] for name, group in baselines.items()}
    rows["drafts, held out"] = held_out(corpora)
    rows["drafts, as shipped"] = [drafted(each, THRESHOLDS) for each in corpora]
    print("F, F of the balanced verbs, senses found and groups a verb: Polish | EWT | SemCor")
    for name, tables in rows.items():
        cells = (
            f"{each['f'].mean():.3f} {each.filter('is_balanced')['f'].mean():.3f} "
            f"{each['found'].sum() / each['senses'].sum():.2f} {each['groups'].mean():.1f}"
            for each in tables
        )
        print(f"{name:26}", " | ".join(cells), flush=True)


if __name__ == "__main__":
    given = Path(sys.argv[1])
    both = (english(given.glob(f"en/en_{name}*")) for name in ("ewt", "semcor"))
    report_drafts([polish(Data(given)), *both])
