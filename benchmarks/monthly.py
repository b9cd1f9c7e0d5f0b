"""Ten loads of five novels each, beside one fresh load of all 50; then the halves compared.

Usage: uv run benchmarks/monthly.py DATA

The second part loads two random halves of the novels' sentences and the 17th-century MPDT, and
counts the verbs that `compare` finds to differ beyond chance.
"""

import random
import sys
from pathlib import Path

from measuring import CORPORA, new_server, plain_copy, valgraph

from valgraph import Lexicon


def schemata(lexicon: Lexicon) -> list[tuple]:
    return [
        (entry.lemma, each.key, each.count, each.compound_frames)
        for entry in lexicon.entries()
        for each in entry.schemata
    ]


def loads(novels: list[Path]) -> None:
    with new_server(), Lexicon() as lexicon:
        fresh = valgraph("load", *novels, "--lang", "pl", "--source", "all")
        expected = schemata(lexicon)
    print(f"one load: {fresh}")
    with new_server(), Lexicon() as lexicon:
        for month in range(10):
            five = novels[5 * month : 5 * month + 5]
            run = valgraph("load", *five, "--lang", "pl", "--source", f"month {month}")
        print(f"the tenth: {run}, {run.seconds / fresh.seconds:.2f} times that")
        print(run.output.splitlines()[-1], flush=True)
        lexicon.build()
        assert schemata(lexicon) == expected


def comparisons(data: Path) -> None:
    draw = random.Random(0)
    with plain_copy(data, "pl") as corpus, new_server(), Lexicon() as lexicon:
        halves = [corpus.with_name(f"{name}.conllu") for name in ("a", "b")]
        with halves[0].open("w") as first, halves[1].open("w") as second:
            for path in sorted(corpus.iterdir()):
                for sentence in path.read_text("utf-8").split("\n\n"):
                    draw.choice((first, second)).write(sentence + "\n\n")
        (old := corpus.with_name("mpdt")).mkdir()
        for path in data.glob("pl/treebanks/pl_mpdt*.xz"):
            (old / path.name).symlink_to(path.resolve())
        lexicon.load([*halves, old], "pl")
        for other in ("b", "mpdt"):
            found = lexicon.compare_sources("a", other)
            sure = [
                f"{each.verb} {each.schema} {each.difference:+.2f}" for each in found if each.surely
            ]
            print(f"a and {other}: {len(sure)} of {len(found)} verbs differ:", "; ".join(sure[:8]))


if __name__ == "__main__":
    loads(sorted(Path(sys.argv[1]).glob(CORPORA["pl"])))
    comparisons(Path(sys.argv[1]))
