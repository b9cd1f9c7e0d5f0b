"""How often extraction gives a verb token exactly the right slots.

    python benchmarks/slots.py DATA

DATA holds the two treebanks named below. The tables beside this file are model-labelled: for each
sampled token the right schema, or `-` where the word is tagged as a verb but is no use of one.
"""

import argparse
import csv
import lzma
import random
from collections.abc import Iterator
from pathlib import Path

from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.model.loading.report import Reading

# The file, the size of a sample, and how many earlier samples were spent on correcting the rules.
TREEBANKS = {
    "pl": ("pl/treebanks/pl_pdb-ud-dev.conllu.xz", 200, 2),
    "en": ("en/en_ewt-gold-dev.conllu.xz", 100, 3),
}
SEED = 1
NO_USE = "-"

Token = tuple[str, str]


def verb_tokens(path: Path) -> Iterator[Token]:
    """Words tagged VERB or heading a passive, read without valgraph so that its misses count."""
    for sentence in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = sentence.split("\n")
        name = next(line for line in lines if line.startswith("# sent_id")).partition("=")[2]
        words = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
        passives = {word[6] for word in words if word[7] == "aux:pass"}
        yield from ((name.strip(), w[0]) for w in words if w[3] == "VERB" or w[0] in passives)


def sample(path: Path, size: int, spent: int) -> list[Token]:
    """The tokens that were labelled, from sentences that no spent sample has touched."""
    tokens, generator = list(verb_tokens(path)), random.Random(SEED)
    for _ in range(spent):
        seen = {sentence for sentence, _ in generator.sample(tokens, size)}
        tokens = [token for token in tokens if token[0] not in seen]
    return generator.sample(tokens, size)


def extracted(path: Path, lang: str) -> dict[Token, str]:
    """The schema of every use of a verb."""

    def schemata(analysis: Analysis) -> dict[Token, str]:
        rows = observe(analysis)
        numbers = analysis.trees.numbers[analysis.uses.verbs["word"].to_numpy()]
        tokens = zip(rows["sentence_id"], map(str, numbers), strict=True)
        return dict(zip(tokens, rows["schema"], strict=True))

    blocks = CorpusReader(load_profile(lang), Reading()).map(schemata, [InputFile.at(path)])
    return {token: schema for block in blocks for token, schema in block.items()}


def main() -> None:
    """Print each language's accuracy and its errors."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for lang, (file, size, spent) in TREEBANKS.items():
        with Path(__file__).with_name(f"slots-{lang}.tsv").open(encoding="utf-8") as table:
            rows = csv.DictReader(table, delimiter="\t")
            labels = {(row["sent_id"], row["word"]): row["schema"] for row in rows}
        if set(labels) != set(sample(data / file, size, spent)):
            raise SystemExit(f"{file} is not the release that was labelled")
        found = extracted(data / file, lang)
        wrong = [token for token, label in labels.items() if found.get(token, NO_USE) != label]
        print(f"{lang}: {size - len(wrong)} of {size} right ({1 - len(wrong) / size:.1%})")
        for token in wrong:
            print(f"  {' '.join(token)}: {found.get(token, NO_USE)}, should be {labels[token]}")


if __name__ == "__main__":
    main()
