"""Score every filter against Świdziński's dictionary and Walenty, and the default's other figures.

Usage: uv run benchmarks/filters.py DATA

A third of the dictionaries' verbs, chosen by a hash, was kept out of all development of the default
filter. Here its trees are fitted again without them, the published filters are tuned without them,
and every score is on them.
"""

import sys
import zlib
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from fit_filter import SWIDZINSKI, WALENTY, Data, fit_schemata, together
from labelled import slot_labels

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.evaluate import schema_scores
from valgraph.analytics.filter import published
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import join_slots, split_slots, total
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts

LEAST_USES = 20
ALPHAS = (1e-6, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7)
PUBLISHED = {
    "none": [Settings(filter="none")],
    "cut-off, 10 uses": [Settings(filter="cutoff")],
    "cut-off, best share": [
        Settings(filter="cutoff", min_count=0, min_share=share)
        for share in (0.02, 0.03, 0.05, 0.08)
    ],
    **{
        f"{name}, best alpha": [Settings(filter=name, alpha=alpha) for alpha in ALPHAS]
        for name in ("binomial", "t", "llr", "backoff")
    },
    "matrix": [Settings(filter="matrix")],
}


def learnt(corpus: pl.DataFrame, knowledge: Knowledge) -> tuple[Fit, Counted]:
    fit, counted = pipeline.count(corpus.drop("relations", "roles", strict=False), knowledge)
    return fit, counted


def f_score(
    found: pl.DataFrame, gold: pl.DataFrame, verbs: Iterable[str], adverbials: bool = False
) -> float:
    return schema_scores.score(
        schema_scores.comparable(found, adverbials),
        schema_scores.comparable(gold, adverbials),
        verbs,
    ).f


def dictionaries(data: Data, knowledge: Knowledge, held_out: set[str]) -> None:
    swidzinski, walenty = data.gold(SWIDZINSKI), data.gold(WALENTY)
    fitted = swidzinski.filter(~pl.col("verb").is_in(held_out))
    treebanks = together(data.polish_treebanks, data.pdb_dev)
    for title, corpus in (
        ("novels and treebanks", together(treebanks, data.novels)),
        ("treebanks", treebanks),
    ):
        _, counted = learnt(corpus, knowledge)
        counts = counted.uses.group_by("verb", schema="observed").agg(total())
        frequent = set(counts.filter(total().over("verb") >= LEAST_USES)["verb"])
        tuning, test = frequent & set(fitted["verb"]), frequent & held_out & set(swidzinski["verb"])
        unseen = frequent & held_out & set(walenty["verb"])
        found = {"two-frame baseline": schema_scores.two_frame_baseline(frequent)}
        for name, choices in PUBLISHED.items():
            results = (published.judge(counts, each, fitted).filter("kept") for each in choices)
            found[name] = max(results, key=lambda kept: f_score(kept, fitted, tuning))
        found["**arguments** (default)"] = counted.verdicts.filter("kept")

        print(f"\n{title}: {len(test)} verbs of Świdziński, {len(unseen)} of Walenty\n")
        print("| Filter | P | R | F | 95% interval | F with adverbials | F, Walenty |")
        print("| --- " * 7 + "|")
        for name, kept in found.items():
            tallies = schema_scores.tally(
                schema_scores.comparable(kept), schema_scores.comparable(swidzinski), test
            )
            low, high = schema_scores.bootstrap(tallies)
            cells = [f"{figure:.3f}" for figure in schema_scores.micro(tallies)]
            cells += [f"{low.f:.2f}–{high.f:.2f}", f"{f_score(kept, swidzinski, test, True):.3f}"]
            print("|", " | ".join([name, *cells, f"{f_score(kept, walenty, unseen):.3f}"]), "|")
        print(
            f"\nThe default's subjects: {schema_scores.subject_agreement(kept, swidzinski, test)}"
        )


def kept_fit(data: Data, knowledge: Knowledge, held_out: set[str]) -> None:
    """Schema F when the last eleventh of the novels comes after the fit, and when it is in it."""
    corpus, gold = together(data.novels), data.gold(SWIDZINSKI)
    frequent = corpus.group_by("verb").agg(total()).filter(pl.col("count") >= LEAST_USES)
    test = set(frequent["verb"]) & held_out & set(gold["verb"])
    files = sorted((data.folder / "pl/novels").iterdir())
    ends = list(accumulate(file.stat().st_size for file in files))
    early = [file for file, end in zip(files, ends, strict=True) if 1.1 * end <= ends[-1]]
    fitted = together(valgraph.extract(early, "pl", with_sentences=False).observations)
    more = corpus["count"].sum() / fitted["count"].sum() - 1
    for name, fit in (("a kept fit", learnt(fitted, knowledge)[0]), ("a new fit", None)):
        pipeline.learn(parts := Parts([corpus]), knowledge, fit)
        score = f_score(parts[0].verdicts.filter("kept"), gold, test)
        print(f"With {more:.0%} more uses and {name}: F {score:.3f}")


def obliques(name: str, test: pl.DataFrame, counted: Counted) -> None:
    """`test` is the first part of the filtered corpus, so its rows have the same numbers."""
    labels = slot_labels(together(test)).filter(pl.col("relation").str.starts_with("obl"))
    kept = labels.join(
        counted.arguments.with_columns(pl.col("row").cast(pl.UInt32)),
        on=["row", "position"],
        how="left",
    )
    slot, is_argument = pl.col("slot"), pl.col("is_argument")
    is_governed = (~slot.str.starts_with("xp:")).fill_null(False)
    # The first of every two runs of 20 uses was looked at while the filter was developed.
    for part, rows in (("all", kept), ("unread half", kept.filter(pl.col("row") // 20 % 2 == 1))):
        figures = rows.select(
            (slot.is_not_null() == is_argument).mean().alias("xp as arguments"),
            (is_governed == is_argument).mean().alias("xp as adjuncts"),
            (~is_argument).mean().alias("always adjunct"),
        ).row(0, named=True)
        listed = ", ".join(f"{way} {figure:.3f}" for way, figure in figures.items())
        print(f"{name}, {part}, {len(rows)} obliques: {listed}")


def coverage(corpus: pl.DataFrame, test: pl.DataFrame, knowledge: Knowledge) -> None:
    """Whether the dictionary has the schemata of the test set's marked arguments."""
    fit, counted = learnt(corpus, knowledge)
    rows = together(test)
    adjuncts = slot_labels(rows).filter(~pl.col("is_argument"))
    slots = split_slots(rows).join(
        adjuncts, on=["row", "position"], how="anti", maintain_order="left"
    )
    tokens = (
        rows.drop("schema")
        .join(join_slots(slots.select("row", "slot")), on="row", how="left")
        .fill_null("_")
    )
    listed = schema_scores.comparable(counted.verdicts.filter("kept"))
    print(
        "PDB dev, not loaded:", schema_scores.token_recall(schema_scores.comparable(tokens), listed)
    )
    kept = pipeline.count(rows, knowledge, fit)[1].arguments
    left = slots.join(kept, on=["row", "position"], how="anti").filter(
        pl.col("slot").str.contains("^(prep)?np:|^sentp|^infp"), pl.col("slot") != "np:nom"
    )
    known = rows.filter(pl.col("verb").is_in(listed["verb"].implode()))
    whole = 1 - known.join(left, on="row", how="semi").height / known.height
    print(f"  tokens whose arguments all get a slot, xp slots included: {whole:.3f}")


def main(folder: Path) -> None:
    data = Data(folder)
    verbs = {verb for name in (SWIDZINSKI, WALENTY) for verb in data.gold(name)["verb"]}
    held_out = {verb for verb in verbs if zlib.crc32(verb.encode()) % 3 == 0}
    polish = knowledge_from("pl")
    unspoilt = polish._replace(schema_trees=fit_schemata(data, polish.phrase_trees, held_out))
    dictionaries(data, unspoilt, held_out)
    kept_fit(data, unspoilt, held_out)

    print()
    loaded = together(data.polish_treebanks, data.novels)
    obliques("PDB dev", data.pdb_dev, learnt(together(data.pdb_dev, loaded), polish)[1])
    for lang, test, rest in (
        ("en", data.treebanks("en", "en/*ewt*dev*", "en/*ewt*test*"), [data.english]),
        ("cs", data.treebanks("cs", "other-languages/cs_*"), []),
    ):
        obliques(lang, test, learnt(together(test, *rest), knowledge_from(lang))[1])
    coverage(loaded, data.pdb_dev, polish)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
