"""The novels' TEI against the schema of TEI Lex-0, and their Walenty export against Walenty.

Usage: uv run benchmarks/exports.py DATA

Each verb's positions are scored with the thresholds that suit the other folds of verbs best.
"""

import lzma
import sys
import zlib
from collections import Counter, defaultdict
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from lxml import etree

import valgraph
from valgraph import exports
from valgraph.analytics.patterns import positions
from valgraph.exports.selection import Export
from valgraph.loader.dictionaries import notations
from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.slots import parse_headword

CORPORA = {"pl": "pl/novels", "en": "en/en_*"}
FOLDS, WANTED_PRECISION = 5, 0.8
GRID = {"_LEAST_TO_JOIN": (10, 20, 30, 45), "_LEAST_ABSTRACT": (0.25, 0.35, 0.45)}

# For each lemma, without the reflexive marker and with it, the slots of each position.
Positions = dict[tuple[str, bool], list[set[str]]]


def built(data: Path, lang: str) -> list[Entry]:
    paths = sorted(data.glob(CORPORA[lang]))
    observed = pl.concat(valgraph.extract(path, lang).observations for path in paths)
    return list(valgraph.analyse(observed, lang).values())


def is_held_out(lemma: str) -> bool:
    """Whether it is in the half of the verbs that the gold dictionaries of DATA lack."""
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


def pairs_of(ours: Positions, gold: Positions) -> pl.DataFrame:
    """The pairs of phrases that both have for a headword, and whether each joins them."""
    rows = [
        (
            zlib.adler32(word[0].encode()) % FOLDS,
            kind_of(pair),
            *(any(each >= set(pair) for each in side[word]) for side in (ours, gold)),
        )
        for word in sorted(ours.keys() & gold.keys())
        for pair in combinations(sorted(set().union(*ours[word]) & set().union(*gold[word])), 2)
    ]
    return pl.DataFrame(rows, ["fold", "kind", "ours", "gold"], orient="row")


def scores(pairs: pl.DataFrame) -> tuple[float, float]:
    both = (pairs["ours"] & pairs["gold"]).sum()
    return both / max(pairs["ours"].sum(), 1), both / max(pairs["gold"].sum(), 1)


def report(name: str, pairs: pl.DataFrame) -> None:
    for (kind,), own in [(("all",), pairs), *pairs.sort("kind").group_by("kind")]:
        print(
            f"{name}, {kind}: {len(own):,} pairs; we join {own['ours'].sum()}, "
            f"Walenty {own['gold'].sum()}; precision %.2f, recall %.2f" % scores(own)
        )


def merit(pairs: pl.DataFrame) -> tuple[float, float]:
    """The greatest recall at the wanted precision is best."""
    precision, recall = scores(pairs)
    return min(precision, WANTED_PRECISION), recall


def main(data: Path) -> None:
    entries, gold = built(data, "pl"), of_walenty(data)
    known = [each for each in entries if {(each.lemma, False), (each.lemma, True)} & gold.keys()]
    with TemporaryDirectory() as scratch:
        check_tei(written(entries, Path(scratch, "a.tei.xml")), data)

        def pairs() -> pl.DataFrame:
            return pairs_of(of_export(written(known, Path(scratch, "a.walenty.txt"))), gold)

        report("shipped thresholds", pairs())
        tried = []
        for values in product(*GRID.values()):
            vars(positions).update(zip(GRID, values, strict=True))
            tried.append(pairs())
            print(values, "precision {:.2f}, recall {:.2f}".format(*scores(tried[-1])))
    held_out = (
        max(tried, key=lambda each: merit(each.filter(pl.col("fold") != fold))).filter(fold=fold)
        for fold in range(FOLDS)
    )
    report("thresholds of other verbs", pl.concat(held_out))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
