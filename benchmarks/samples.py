"""Random samples of what the Polish novels' entries show: typical fillers and first examples.

    python benchmarks/samples.py DATA [--seed N] [--schema-uses N]

Both are drawn from the verbs with 20 uses, and are for a reader to judge.
"""

import argparse
import random
import time
from pathlib import Path

import polars as pl

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.aggregate.protodictionary import protodictionary, without_rare_frames
from valgraph.analytics.entries.examples import examples_of
from valgraph.analytics.uses.fillers import SLOT, fillers
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.entries.schemata import Example
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.stages import Counted

SAMPLE, LEAST_USES, FILLERS_OF_A_SLOT = 100, 20, 4


def marked(example: Example) -> str:
    """The sentence, with the verb between stars and each slot in brackets."""
    marks = [
        (place, "*" if span.label == "verb" else bracket)
        for span in example.spans
        for place, bracket in ((span.start, "["), (span.end, "]"))
    ]
    text = example.text
    for place, mark in sorted(marks, reverse=True):
        text = text[:place] + mark + text[place:]
    return text


def report(counted: Counted, knowledge: Knowledge, seed: int, schema_uses: int) -> None:
    uses = counted.uses.drop_nulls("schema")
    frames = protodictionary(without_rare_frames(counted, knowledge.settings))
    heads = fillers(counted.arguments, words=knowledge.word_list)
    start = time.process_time()
    examples = examples_of(uses, counted.arguments, frames, heads)
    print(
        f"{sum(map(len, examples.values())):,} examples of {len(uses):,} uses, for "
        f"{len(examples):,} of {uses.select('verb', 'schema').n_unique():,} schemata, "
        f"in {time.process_time() - start:.1f} s of CPU"
    )
    verbs = set(uses.group_by("verb").len().filter(pl.col("len") >= LEAST_USES)["verb"])
    shown = heads.filter("typical", pl.col("verb").is_in(verbs))
    shown = shown.group_by(SLOT, maintain_order=True).head(FILLERS_OF_A_SLOT)
    print(*shown.sample(SAMPLE, seed=seed)["head"])
    used = uses.group_by("verb", "schema").len().filter(pl.col("len") >= schema_uses)
    keys = sorted(key for key in used.select("verb", "schema").iter_rows() if key[0] in verbs)
    for number, key in enumerate(random.Random(seed).sample(keys, SAMPLE), 1):
        print(number, *key, "|", marked(examples[key][0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--schema-uses", type=int, default=1)
    given = parser.parse_args()
    novels = valgraph.extract(given.data / "pl/novels", "pl").observations
    rows = novels.with_columns(source=pl.lit("novels")).with_row_index("row")
    knowledge = knowledge_from("pl")
    _, counted = pipeline.count(rows, knowledge)
    report(counted, knowledge, given.seed, given.schema_uses)


if __name__ == "__main__":
    main()
