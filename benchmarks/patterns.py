"""How many patterns a drafted meaning has, and random entries for a reader to judge.

Usage: uv run benchmarks/patterns.py DATA SEED

It prints what an entry shows at first, a numbered line each: a pattern (P) with its first example
(E), or an idiom (I). The verbs are drawn from those on which no rule was set.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from exports import built, is_held_out

from valgraph.model.entries.entry import Entry
from valgraph.views.articles.article import headwords

COMMON = 300  # uses
# From how many uses to how many, and the number of verbs.
BANDS = {
    "pl": [(20, 100, 10), (100, 1000, 10), (1000, float("inf"), 10)],
    "en": [(20, 50, 5), (50, 200, 5), (200, float("inf"), 5)],
}


def report_sizes(entries: list[Entry]) -> None:
    common = [entry for entry in entries if entry.count >= COMMON]
    words = [word for entry in common for word in headwords(entry)]
    senses = [sense for word in words for sense in word.senses]
    covered = sum(p.uses for w in words for s in (*w.senses, *w.idioms) for p in s.patterns)
    counted = sum(schema.count for entry in common for schema in entry.all_schemata)
    print(
        f"{len(common)} verbs with {COMMON} uses: "
        f"{sum(len(each.patterns) for each in senses) / len(senses):.2f} patterns a meaning, "
        f"idioms aside; patterns cover {covered / counted:.1%} of the uses that count for a schema"
    )


def shown(entry: Entry) -> Iterator[tuple[str, str]]:
    for word in headwords(entry):
        for sense in word.main_senses()[0]:
            for pattern in sense.main_patterns()[0]:
                yield "P", pattern.text
                yield from (("E", each.text) for each in pattern.main_examples)
        yield from (("I", each.title) for each in word.main_idioms()[0])


def print_sample(entries: list[Entry], lang: str, seed: int) -> None:
    draw, number = random.Random(seed), 0
    unseen = [each for each in entries if is_held_out(each.lemma)]
    for least, most, size in BANDS[lang]:
        for entry in draw.sample([each for each in unseen if least <= each.count < most], size):
            print(f"\n{entry.lemma}")
            for kind, text in shown(entry):
                number += 1
                print(f"{lang}{number}\t{kind}\t{text}")


if __name__ == "__main__":
    for language in BANDS:
        drafts = built(Path(sys.argv[1]), language)
        report_sizes(drafts)
        print_sample(drafts, language, int(sys.argv[2]))
