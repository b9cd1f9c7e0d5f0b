"""Score meanings against people's sense labels, by B-cubed F, beside their baselines.

Usage: uv run benchmarks/meanings.py DATA

EWT has PropBank rolesets and SemCor has WordNet senses. Each corpus makes a lexicon of its own,
which never sees the labels. Thresholds are tuned on one corpus and scored on the other. Those
that ship were chosen with both in sight, so their rows are not held out.
"""

import itertools
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import polars as pl

from valgraph.analytics import pipeline
from valgraph.analytics.aggregate import metric
from valgraph.analytics.drafts import gather
from valgraph.analytics.meanings.signs import (
    DEFAULT_THRESHOLDS,
    Thresholds,
    meaning_of,
    with_meanings,
)
from valgraph.analytics.meanings.usages import markers_of
from valgraph.loader.corpus.trees import Words
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.profile import load_profile
from valgraph.model.entry import Entry
from valgraph.model.report import Reading
from valgraph.model.settings import Settings
from valgraph.model.tables.observations import SEPARATOR
from valgraph.support.parts import Parts
from valgraph.views.verdicts import worded

LEAST_TOKENS = 20
BALANCED = 0.8
GRID = [
    Thresholds(least_uses=uses, least_predications=predications, proposition_share=share)
    for uses, predications, share in itertools.product(
        (10, 30, 60, 120), (3, 5, 10, 20), (0.25, 0.4, 0.5)
    )
]
METHODS = {
    "aggl": Settings(method="aggl"),
    "mst": Settings(method="mst"),
    "average": Settings(method="average"),
    "complete": Settings(method="complete"),
    "average, ρ = 4": Settings(method="average", rho=4),
    "complete, ρ = 4": Settings(method="complete", rho=4),
    "aggl, learned": Settings(method="aggl", distances="learned"),
    "average, learned": Settings(method="average", distances="learned"),
}


class Token(NamedTuple):
    observed: str
    schema: str | None
    frame: int | None
    sense: str


class Corpus(NamedTuple):
    """Every entry, and the labelled tokens of the verbs that are scored."""

    entries: list[Entry]
    tokens: dict[str, Counter[Token]]
    frames: pl.DataFrame


Grouping = Callable[[Entry, Token], Hashable]


def read(paths: Iterable[Path]) -> Corpus:
    def with_senses(analysis: Analysis) -> pl.DataFrame:
        misc = Words(analysis.trees, analysis.uses.verbs["word"].to_numpy()).column("misc")
        sense = misc.str.extract(r"(?:^|\|)(?:Roleset|Sense)=([^|]*)")
        return observe(analysis, with_sentences=False).with_columns(sense=sense)

    reader = CorpusReader(load_profile("en"), Reading())
    rows = pl.concat(reader.map(with_senses, map(InputFile.at, sorted(paths))))
    rows = rows.with_columns(source=pl.lit("corpus")).with_row_index("row")
    knowledge = knowledge_from("en")
    fit, (counted,) = pipeline.learn(Parts([rows.drop("sense")]), knowledge)
    entries = gather(counted, fit.surroundings, knowledge, worded)
    positions = {
        (entry.lemma, schema.key, SEPARATOR.join(frame.categories.values())): position
        for entry in entries
        for schema in entry.schemata
        for position, frame in enumerate(schema.frames)
    }
    labelled = (
        rows.select("row", "verb", "sense", observed="schema")
        .drop_nulls("sense")
        .filter(pl.len().over("verb") >= LEAST_TOKENS, pl.col("sense").n_unique().over("verb") > 1)
        .join(counted.uses.select("row", "schema", "frame"), on="row", how="left")
    )
    tokens: dict[str, Counter[Token]] = {}
    for _, verb, sense, observed, schema, frame in labelled.iter_rows():
        token = Token(observed, schema, positions.get((verb, schema, frame)), sense)
        tokens.setdefault(verb, Counter())[token] += 1
    return Corpus(entries, tokens, metric.tally(counted, knowledge))


def aggregated(corpus: Corpus, settings: Settings) -> Corpus:
    measure = metric.fit(corpus.frames, knowledge_from("en", settings))
    entries = pipeline.grouped(corpus.entries, measure, settings)
    return corpus._replace(entries=[entry for entry in entries if entry.lemma in corpus.tokens])


def b_cubed(cells: Counter[tuple[Hashable, str]]) -> float:
    """F of the mean precision and recall of tokens, from their counts by group and sense."""
    groups, senses = Counter(), Counter()
    for (group, sense), count in cells.items():
        groups[group] += count
        senses[sense] += count
    precision = sum(n * n / groups[group] for (group, _), n in cells.items()) / cells.total()
    recall = sum(n * n / senses[sense] for (_, sense), n in cells.items()) / cells.total()
    return 2 * precision * recall / (precision + recall)


def score(corpus: Corpus, grouping: Grouping) -> tuple[float, float]:
    """The mean over all verbs, and over the balanced ones. Tokens with no group make one."""
    every, balanced = [], []
    for entry in corpus.entries:
        cells, senses = Counter(), Counter()
        for token, count in corpus.tokens[entry.lemma].items():
            cells[grouping(entry, token), token.sense] += count
            senses[token.sense] += count
        every.append(b_cubed(cells))
        if max(senses.values()) <= BALANCED * senses.total():
            balanced.append(every[-1])
    return fmean(every), fmean(balanced)


def score_meanings(corpus: Corpus, thresholds: Thresholds) -> tuple[float, float]:
    entries = [with_meanings(entry, thresholds) for entry in corpus.entries]
    return score(
        corpus._replace(entries=entries),
        lambda entry, token: token.schema and meaning_of(entry, token.schema, token.frame),
    )


def particles(key: str) -> tuple[str, ...]:
    return tuple(marker for marker in markers_of(key) if marker.startswith("prt:"))


def compound_frame(entry: Entry, token: Token) -> Hashable:
    """A token with no frame goes with its schema's commonest compound frame."""
    compounds = next((s.compound_frames for s in entry.schemata if s.key == token.schema), ())
    places = (place for place, compound in enumerate(compounds) if token.frame in compound.frames)
    return token.schema, next(places, 0)


def ceiling(corpus: Corpus, unit: Grouping) -> tuple[float, float]:
    """The score when each unit is given its commonest sense, which takes the labels."""
    senses: dict[Hashable, Counter[str]] = {}
    for entry in corpus.entries:
        for token, count in corpus.tokens[entry.lemma].items():
            senses.setdefault((entry.lemma, unit(entry, token)), Counter())[token.sense] += count
    best = {key: max(sorted(counts), key=counts.get) for key, counts in senses.items()}
    return score(
        corpus, lambda entry, token: token.schema and best[entry.lemma, unit(entry, token)]
    )


def report(ewt: Corpus, semcor: Corpus) -> None:
    def row(name: str, on_ewt: tuple[float, float] | None, on_semcor: tuple[float, float] | None):
        figures = (*(on_ewt or (None, None)), on_semcor and on_semcor[0])
        print("|", " | ".join([name, *(f"{f:.3f}" if f else "tuned on" for f in figures)]), "|")

    print(f"| Grouping | EWT, {len(ewt.tokens)} verbs | EWT, balanced", end=" ")
    print(f"| SemCor, {len(semcor.tokens)} verbs |\n" + "| --- " * 4 + "|")
    both = [aggregated(corpus, Settings()) for corpus in (ewt, semcor)]
    baselines: dict[str, Grouping] = {
        "one group per verb": lambda entry, token: 0,
        "per verb and particle": lambda entry, token: particles(token.observed),
        "per schema": lambda entry, token: token.schema,
    }
    for name, grouping in baselines.items():
        row(name, *(score(corpus, grouping) for corpus in both))
    tuned = [max(GRID, key=lambda each: fmean(score_meanings(corpus, each))) for corpus in both]
    row("meanings, tuned on EWT", None, score_meanings(both[1], tuned[0]))
    row("meanings, tuned on SemCor", score_meanings(both[0], tuned[1]), None)
    row("meanings, as shipped", *(score_meanings(corpus, DEFAULT_THRESHOLDS) for corpus in both))
    row("oracle over schemata", *(ceiling(c, lambda entry, token: token.schema) for c in both))
    row("oracle over compound frames", *(ceiling(corpus, compound_frame) for corpus in both))
    for name, settings in METHODS.items():
        both = [aggregated(corpus, settings) for corpus in (ewt, semcor)]
        row(f"{name}: compound frames", *(score(corpus, compound_frame) for corpus in both))
        row(f"{name}: meanings", *(score_meanings(corpus, DEFAULT_THRESHOLDS) for corpus in both))
    print(f"\nEWT chose {tuned[0]}\nSemCor chose {tuned[1]}\nShipped: {DEFAULT_THRESHOLDS}")


if __name__ == "__main__":
    english = Path(sys.argv[1], "en")
    report(read(english.glob("en_ewt*")), read(english.glob("en_semcor*")))
