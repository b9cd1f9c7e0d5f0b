"""The novels' TEI against the schema of TEI Lex-0, and their Walenty export against Walenty.

Usage: uv run benchmarks/exports.py DATA

The rules for positions were set on half of the verbs, and the other half is scored.
"""

import lzma
import sys
import zlib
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

CORPORA = {"pl": "pl/novels", "en": "en/en_*"}

# For each lemma, without the reflexive marker and with it, the slots of each position.
Positions = dict[tuple[str, bool], list[set[str]]]


def built(data: Path, lang: str) -> list[Entry]:
    paths = sorted(data.glob(CORPORA[lang]))
    observed = pl.concat(valgraph.extract(path, lang).observations for path in paths)
    return list(valgraph.analyse(observed, lang).values())


def is_held_out(lemma: str) -> bool:
    return zlib.crc32(lemma.encode()) % 2 == 1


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
    for word in (each for each in ours.keys() & gold.keys() if is_held_out(each[0])):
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


def main(data: Path) -> None:
    entries = built(data, "pl")
    with TemporaryDirectory() as scratch:
        check_tei(written(entries, Path(scratch, "a.tei.xml")), data)
        walenty = written(entries, Path(scratch, "a.walenty.txt"))
        score_positions(of_export(walenty), of_walenty(data))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
