"""Score `spread` against sense labels: how many lines it places, and how many of those are right.

Usage: uv run benchmarks/spreading.py DATA [ENCODER]

The corpora are those of meanings.py. Some labelled lines of a verb are the seeds, and the others
are scored. A verb is scored with the least score at which 85% of the placed lines of the other
folds of verbs are right, as a mean over the corpora. An encoder is tried on the Polish lines.
"""

import sys
import tempfile
import zlib
from pathlib import Path

import polars as pl
from idioms import FOLDS, Data
from meanings import Corpus, by_verb, english, polish

from valgraph.analytics.meanings import cues, drafting, spreading
from valgraph.loader.encoder.use_vectors import Encoder
from valgraph.loader.knowledge import knowledge_from
from valgraph.support.progress import silent

LEAST_LINES, DRAWS, WANTED = 40, 5, 0.85
GRID = [step / 100 for step in range(30, 71, 2)]

sense, verb, meaning = pl.col("sense"), pl.col("verb"), pl.col("meaning")
_RANK = pl.struct(-pl.len().over("sense").cast(pl.Int64), sense).rank("dense")
_NUMBER = pl.int_range(pl.len())
RANDOM = "30 random lines"
# Which of a verb's shuffled lines are the seeds.
CASES = {
    RANDOM: _NUMBER < 30,
    "3 each of the 3 commonest senses": (_RANK <= 3) & (_NUMBER.over("sense") < 3),
    "8 of the commonest sense": (_RANK == 1) & (_NUMBER.over("sense") < 8),
}


def trials(corpus: Corpus, encoder: Encoder | None = None) -> pl.DataFrame:
    """For each case and draw, the lines that were no seeds, with their guesses and their drafts."""
    labels = corpus.labels.filter(pl.len().over("verb") >= LEAST_LINES).sort("verb", "row")
    wanted = corpus.counted.of_verbs(labels["verb"])
    draft = cues.placed(wanted, drafting.drafted(wanted, corpus.fit, knowledge_from(corpus.lang)))
    labels = labels.join(draft.rename({"meaning": "draft"}), on="row", how="left")
    found = []
    for (lemma,), own in labels.sort("verb", "row").group_by("verb", maintain_order=True):
        counted = wanted.of_verbs([lemma])
        vectors = encoder and encoder(
            counted.uses.join(own, on="row", how="semi").drop_nulls("text")
        )
        own = own.with_columns(fold=zlib.crc32(lemma.encode()) % FOLDS)
        for draw in range(DRAWS):
            lines = own.sample(fraction=1, shuffle=True, seed=draw)
            for case, is_seed in CASES.items():
                seeds = lines.filter(is_seed).select("row", meaning="sense").drop_nulls()
                guessed = spreading.guesses(counted, seeds, corpus.fit, vectors)
                others = lines.filter(~is_seed).join(guessed, on="row", how="left")
                is_taught = sense.is_in(seeds["meaning"].implode())
                found.append(others.with_columns(case=pl.lit(case), draw=draw, is_taught=is_taught))
    return pl.concat(found)


def followed(tried: pl.DataFrame, least: float) -> pl.DataFrame:
    """The same lines, of which only the followers keep their `meaning`."""
    tried = tried.with_row_index("number")
    is_clear = pl.col("number").is_in(spreading.good_enough(tried, least)["number"].implode())
    return tried.with_columns(meaning=pl.when(is_clear).then(meaning)).drop("number")


def thresholds(corpora: list[pl.DataFrame]) -> list[float]:
    """For each fold, the least score that the other folds call for."""

    def right(fold: int, least: float) -> float:
        others = (each.filter(pl.col("fold") != fold, case=RANDOM) for each in corpora)
        placed = (spreading.good_enough(each, least) for each in others)
        return sum(each.select((meaning == sense).mean()).item() for each in placed) / len(corpora)

    return [
        next((least for least in GRID if right(fold, least) >= WANTED), GRID[-1])
        for fold in range(FOLDS)
    ]


def b_cubed(corpus: Corpus, lines: pl.DataFrame, group: pl.Expr) -> pl.Series:
    """Each verb's F, as a mean over the draws."""
    draws = (own.with_row_index("number") for own in lines.partition_by("draw"))
    draws = (own.with_columns(row="number", meaning=group) for own in draws)
    scores = pl.concat(
        by_verb(corpus._replace(labels=own["row", "verb", "sense"]), own) for own in draws
    )
    return scores.group_by("verb").agg(pl.mean("f")).sort("verb")["f"]


def report(title: str, corpus: Corpus, tried: pl.DataFrame, chosen: list[float]) -> None:
    held_out = pl.concat(followed(tried.filter(fold=n), least) for n, least in enumerate(chosen))
    is_placed = meaning.is_not_null()
    for case in CASES:
        lines = held_out.filter(case=case)
        placed, right, strays = lines.select(
            placed=is_placed.mean(),
            right=(meaning == sense).mean(),
            strays=is_placed.filter(~pl.col("is_taught")).mean(),
        ).row(0)
        draft = b_cubed(corpus, lines, pl.col("draft"))
        result = b_cubed(corpus, lines, pl.coalesce("meaning", "draft"))
        print(
            f"{title}, {case}: placed {placed:.3f}, right {right:.3f}, "
            f"placed of the senses without seeds {strays:.3f}, F {result.mean():.3f}, "
            f"the draft's {draft.mean():.3f}, worse for {(result < draft - 1e-9).sum()} "
            f"of {len(draft)} verbs",
            flush=True,
        )


def report_all(corpora: dict[str, Corpus], model: str | None) -> None:
    tried = {title: trials(corpus) for title, corpus in corpora.items()}
    chosen = thresholds(list(tried.values()))
    print(f"Least score by fold: {chosen}. Shipped: {spreading.LEAST_SCORE}")
    for title, corpus in corpora.items():
        report(title, corpus, tried[title], chosen)
    if model:
        with tempfile.TemporaryDirectory() as folder:
            encoded = trials(corpora["Polish"], Encoder(model, Path(folder), silent))
        report("Polish, encoded", corpora["Polish"], encoded, chosen)


if __name__ == "__main__":
    given = Path(sys.argv[1])
    ewt, semcor = (english(given.glob(f"en/en_{name}*")) for name in ("ewt", "semcor"))
    named = {"Polish": polish(Data(given)), "EWT": ewt, "SemCor": semcor}
    report_all(named, model=sys.argv[2] if sys.argv[2:] else None)
