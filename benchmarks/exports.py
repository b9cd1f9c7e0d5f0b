"""The novels' TEI against the schema of TEI Lex-0, and their Walenty export against Walenty.

    python benchmarks/exports.py DATA [--patterns SEED]

The rules that join positions were set on these same verbs, so their figures are optimistic.
With --patterns it also prints random patterns of the novels and of EWT, for a reader to judge.
"""

import argparse
import lzma
import random
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from lxml import etree

import valgraph
from valgraph import exports
from valgraph.exports.selection import Export
from valgraph.loader.dictionaries import notations
from valgraph.model.entry import Entry
from valgraph.model.slots import parse_headword
from valgraph.views.articles.article import headwords

SAMPLES = {"pl": ("pl/novels", 100), "en": ("en/en_ewt*", 50)}
LEAST_USES = 20  # of a verb whose patterns are drawn

# For each lemma, without the reflexive marker and with it, the slots of each position.
Positions = dict[tuple[str, bool], list[set[str]]]


def built(data: Path, lang: str) -> list[Entry]:
    paths = sorted(data.glob(SAMPLES[lang][0]))
    observed = pl.concat(valgraph.extract(path, lang).observations for path in paths)
    return list(valgraph.analyse(observed, lang).values())


def written(entries: list[Entry], path: Path) -> Path:
    exports.write(Export([(each.lang, each.lemma) for each in entries], entries), path, None)
    return path


def check_tei(path: Path, data: Path) -> None:
    tree = etree.parse(path)
    schema = etree.RelaxNG(etree.parse(data / "schemas/TEILex0.rng"))
    sizes = Counter(etree.QName(each).localname for each in tree.iter("{*}*"))
    ids = tree.xpath("//@xml:id")
    loose = {target[1:] for target in tree.xpath("//@target")} - set(ids)
    print(
        f"TEI: {path.stat().st_size / 1e6:.0f} MB, {sizes['entry']:,} entries, "
        f"{sizes['sense']:,} senses, {sizes['cit']:,} examples; "
        f"{len(ids) - len(set(ids))} repeated ids, {len(loose)} loose references"
    )
    print("valid" if schema.validate(tree) else f"NOT VALID: {str(schema.error_log)[:2000]}")


def of_walenty(data: Path) -> Positions:
    found: Positions = defaultdict(list)
    with lzma.open(data / "pl/valence/walenty_2015_swigra.txt.xz", "rt", encoding="utf-8") as file:
        for line in filter(None, map(notations.SWIGRA.fullmatch, map(str.strip, file))):
            for schema in notations.swigra_positions(line[2]):
                own = [{slot for phrase in position for slot in phrase} for position in schema]
                found[line[1], any("sie" in each for each in own)] += own
    return found


def of_export(path: Path) -> Positions:
    found: Positions = defaultdict(list)
    for line in map(notations.WALENTY.fullmatch, path.read_text("utf-8").splitlines()):
        if line and not line[0].startswith("%") and "lex(" not in line[3]:
            found[parse_headword(line[1])] += (
                {slot for phrase in position for slot in phrase}
                for position in notations.walenty_positions(line[3])
            )
    return found


def kind_of(pair: tuple[str, str]) -> str:
    clauses = [slot for slot in pair if slot.startswith("sentp")]
    if any(slot.count(":") == 1 for slot in clauses):
        return "with a bare clause"
    return "with a clause after its pronoun" if clauses else "without a clause"


def score_positions(ours: Positions, gold: Positions) -> None:
    """Of the pairs of phrases that both have for a headword: which of them share a position."""
    tallies: defaultdict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for word in ours.keys() & gold.keys():
        for pair in combinations(sorted(set().union(*ours[word]) & set().union(*gold[word])), 2):
            joined = [any(each >= set(pair) for each in side[word]) for side in (ours, gold)]
            for name in ("all", kind_of(pair)):
                tallies[name][joined[0], joined[1]] += 1
    for name, tally in sorted(tallies.items()):
        both = tally[True, True]
        made, wanted = both + tally[True, False], both + tally[False, True]
        print(
            f"{name}: {tally.total():,} pairs; we join {made}, Walenty {wanted}, both {both}; "
            f"precision {both / max(made, 1):.2f}, recall {both / max(wanted, 1):.2f}"
        )


def print_patterns(entries: list[Entry], size: int, seed: int) -> None:
    patterns = [
        (pattern.text, pattern.key, pattern.uses)
        for entry in entries
        if entry.count >= LEAST_USES
        for word in headwords(entry)
        for sense in (*word.senses, *word.idioms)
        for pattern in sense.patterns
    ]
    for number, row in enumerate(random.Random(seed).sample(patterns, size), 1):
        print(number, *row, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--patterns", type=int, metavar="SEED")
    given = parser.parse_args()
    entries = built(given.data, "pl")
    with TemporaryDirectory() as scratch:
        check_tei(written(entries, Path(scratch, "a.tei.xml")), given.data)
        walenty = written(entries, Path(scratch, "a.walenty.txt"))
        score_positions(of_export(walenty), of_walenty(given.data))
    if given.patterns is not None:
        print_patterns(entries, SAMPLES["pl"][1], given.patterns)
        print_patterns(built(given.data, "en"), SAMPLES["en"][1], given.patterns)


if __name__ == "__main__":
    main()
