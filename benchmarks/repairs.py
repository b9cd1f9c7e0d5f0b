"""Measure the repairs of case and of the reflexive marker, with and without them.

Usage: uv run benchmarks/repairs.py DATA [NOVELS.parquet]

Walenty says which cases a verb takes, and whether it has `się`. The thresholds were chosen with its
verbs in view, so those figures are not a held-out score. Treebanks are taken to be right, so that
every change in them is a false alarm.
"""

import sys
import time
from pathlib import Path

import polars as pl

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.filter import arguments
from valgraph.analytics.repair import genitives
from valgraph.analytics.repair.reflexives import MARKER
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.tables.observations import PER_SLOT, split_slots
from valgraph.model.tables.stages import Evidence
from valgraph.support.parts import Parts

NAMED = ("szukać", "oczekiwać", "unikać", "pilnować")
TREEBANKS = {
    "pl": "pl/treebanks/pl_*.xz",
    "cs": "other-languages/cs_*",
    "de": "other-languages/de_*",
    "fi": "other-languages/fi_*",
    "es": "other-languages/es_*",
}
LEAST_USES = 20
MARKED = MARKER.is_not_null()
ACCUSATIVE, GENITIVE = (pl.col("schema").str.contains(f"np:{case}") for case in ("acc", "gen"))

NO_PARTNERS = pl.DataFrame(schema=dict.fromkeys(("verb", "partner", "kind"), pl.String))


def repaired(evidence: Evidence) -> Evidence:
    pipeline.repair(parts := Parts([evidence]))
    return parts[0]


def evidence_of(rows: pl.DataFrame) -> Evidence:
    rows = rows.with_row_index("row")
    return Evidence(rows.drop(*PER_SLOT), split_slots(rows))


def uses(condition: pl.Expr) -> pl.Expr:
    return pl.col("count").filter(condition).sum()


def kinds_of_verbs(walenty: pl.DataFrame, observed: pl.DataFrame) -> pl.DataFrame:
    verbs = walenty.group_by("verb").agg(
        has_marked=MARKED.any(),
        has_bare=(~MARKED).any(),
        accusative=(ACCUSATIVE & ~MARKED).any(),
        genitive=(GENITIVE & ~ACCUSATIVE & ~MARKED).any(),
    )
    active = pl.col("voice") != "passive"
    seen = observed.group_by("verb").agg(
        uses=uses(active),
        marked=uses(active & MARKED),
        objects=uses(active & ~MARKED & (ACCUSATIVE | GENITIVE)),
    )
    return seen.filter(pl.col("uses") >= LEAST_USES).join(verbs, on="verb", how="left")


def figures(evidence: Evidence, verbs: pl.DataFrame) -> dict[str, str]:
    arguments.learn(parts := Parts([evidence]), NO_PARTNERS, knowledge_from("pl"))
    counted = parts[0].uses
    found = counted.group_by("verb").agg(
        counted=pl.col("count").sum(),
        accusatives=uses(ACCUSATIVE & ~MARKED),
        genitives=uses(GENITIVE & ~MARKED),
        lists_marked=(MARKED & pl.col("schema").is_not_null()).any(),
        lists_bare=(~MARKED & pl.col("schema").is_not_null()).any(),
    )
    found = verbs.join(found, on="verb")
    col, share = pl.col, pl.col("accusatives") / pl.col("counted")
    result = {
        f"{verb}: accusatives": f"{found.filter(verb=verb).select(share).item():.1%}"
        for verb in NAMED
    }
    scored, marked_share = col("has_bare").is_not_null(), col("marked") / col("uses")
    objects = scored & (col("objects") >= LEAST_USES)
    rare = scored & (col("marked") >= 3) & (marked_share < 0.1)
    for title, among, test in (
        (
            "genitive only: 5% accusatives or more",
            objects & col("genitive") & ~col("accusative"),
            share >= 0.05,
        ),
        (
            "accusative only: 5% genitives or more",
            objects & col("accusative") & ~col("genitive"),
            col("genitives") >= 0.05 * col("counted"),
        ),
        (
            "both cases: keep both",
            objects & col("accusative") & col("genitive"),
            (col("accusatives") > 0) & (col("genitives") > 0),
        ),
        (
            "neither case: have an accusative",
            scored & col("has_bare") & ~col("accusative") & ~col("genitive"),
            col("accusatives") > 0,
        ),
        ("się in 90% of uses: a schema without", marked_share >= 0.9, col("lists_bare")),
        ("się in 95% of uses: a schema without", marked_share >= 0.95, col("lists_bare")),
        ("reflexive only: a schema without", scored & ~col("has_bare"), col("lists_bare")),
        (
            "mostly reflexive, but not only: a schema without",
            scored & col("has_bare") & (marked_share >= 0.8),
            col("lists_bare"),
        ),
        ("never reflexive: a schema with się", scored & ~col("has_marked"), col("lists_marked")),
        ("really but rarely reflexive: the same", rare & col("has_marked"), col("lists_marked")),
    ):
        hits, size = found.filter(among).select(test.sum().alias("hits"), pl.len()).row(0)
        result[title] = f"{hits} of {size}"
    return result


def main(data: Path, extracted: Path | None = None) -> None:
    if extracted:
        rows = pl.read_parquet(extracted)
    else:
        rows = valgraph.extract(data / "pl/novels", "pl", with_sentences=False).observations
    walenty = read_dictionary(InputFile.at(data / "pl/valence/walenty_2015_swigra.txt.xz"))
    verbs, observed = kinds_of_verbs(walenty.schemata, rows), evidence_of(rows)
    start = time.process_time()
    corrected = repaired(observed)
    print(f"The repairs took {time.process_time() - start:.1f} s of CPU.\n")
    before = figures(genitives.apply(observed, genitives.tally(observed)), verbs)
    print("| Verbs | Without | With |\n| --- | --- | --- |")
    for title, figure in figures(corrected, verbs).items():
        print(f"| {title} | {before[title]} | {figure} |")

    print()
    for lang, pattern in TREEBANKS.items():
        rows = valgraph.extract(sorted(data.glob(pattern)), lang, with_sentences=False).observations
        gold = evidence_of(rows)
        was = genitives.apply(gold, genitives.tally(gold)).uses
        now = repaired(gold).uses
        changed = was["count"].filter(was["schema"] != now["schema"]).sum()
        print(f"{lang} treebanks: {changed:.0f} of {was['count'].sum():.0f} uses changed")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
