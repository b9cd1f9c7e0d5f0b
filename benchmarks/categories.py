"""How often argument heads get the right category, and how many get one at all.

    python benchmarks/categories.py DATA

DATA holds the corpora and wordnets named below. Gold labels are read beside the observations,
which never see them. The filter is off, so that every extracted head is scored.
"""

import argparse
import io
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from valgraph.analytics.categorise.nouns import GUESSED, KNOWN, categorise, fit, noun_counts
from valgraph.jobs.extract import extract
from valgraph.loader.corpus.trees import Words
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.loader.shipped import DATA
from valgraph.loader.wordnets.category_tables import category_table, read_categories
from valgraph.loader.wordnets.synsets import category_weights, princeton, with_weights_by_breadth
from valgraph.model.loading.report import Reading
from valgraph.model.tables.observations import IS_TYPED, split_slots, total

LEMMA = pl.col("head").str.to_lowercase().alias("lemma")


def fillers_of(observations: pl.DataFrame) -> pl.DataFrame:
    rows = observations.with_row_index("row")
    return split_slots(rows).filter(IS_TYPED).join(rows.select("row", "verb", "count"), on="row")


def labelled(paths: Iterable[Path], lang: str) -> pl.DataFrame:
    """Every use's fillers; common-noun subjects and objects have their `gold` category."""

    def with_labels(analysis: Analysis) -> pl.DataFrame:
        verbs, slots = analysis.uses[:2]
        words = Words(analysis.trees, slots["word"].to_numpy())
        words = words.when(words.head.at == slots["verb_word"].to_numpy())
        words = words.when(words.are("upos=NOUN") & words.are("rel=nsubj,obj"))
        gold = words.column("misc").str.extract(r"Supersense=noun\.(\w+)").replace("Tops", None)
        labels = slots.select("row", gold=gold).group_by("row").agg("gold")
        by_use = verbs.select("row").join(labels, on="row", how="left", maintain_order="left")
        return observe(analysis, with_sentences=False).with_columns(by_use["gold"])

    files = [InputFile.at(path) for path in sorted(paths)]
    rows = pl.concat(CorpusReader(load_profile(lang), Reading()).map(with_labels, files))
    gold = pl.col("gold")
    labels = rows.with_row_index("row").select(
        "row", gold, position=pl.int_ranges(gold.list.len(), dtype=pl.UInt8)
    )
    return fillers_of(rows).join(
        labels.explode("gold", "position"), on=["row", "position"], how="left"
    )


def categorised(fillers: pl.DataFrame, table: pl.DataFrame, lang: str) -> pl.DataFrame:
    pronouns = load_profile(lang).pronoun_categories
    return categorise(fillers, table, fit(noun_counts(fillers), table), pronouns)


def heaviest(fillers: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    """The baseline: each lemma's heaviest row, whatever the context."""
    best = table.sort("name", -pl.col("weight"), "category").unique("lemma", keep="first")
    return fillers.drop("category").with_columns(LEMMA).join(best, on="lemma", how="left")


def report(title: str, fillers: pl.DataFrame) -> None:
    scored = fillers.drop_nulls("gold")
    right, early = (
        pl.col("category").eq_missing(pl.col("gold")),
        pl.col("row") <= pl.col("row").median(),
    )
    held_out, tuned, whole = scored.select(
        held_out=right.filter(early).mean(), tuned=right.filter(~early).mean(), whole=right.mean()
    ).row(0)
    print(f"  {title:<44}{held_out:9.3f}{tuned:9.3f}{whole:9.3f}")


def accuracy(data: Path) -> None:
    senses, synsets = pl.read_parquet(DATA / "categories" / "en.parquet"), princeton()
    shipped = category_table("en")
    first = category_weights(senses.filter(rank=1).with_columns(weight=1.0), synsets)
    uncounted = category_weights(senses.with_columns(weight=1.0), synsets)
    broad = with_weights_by_breadth(senses.with_columns(weight=1.0), synsets)
    # The part of Polish's weights that owes nothing to tagged texts: see `with_borrowed_weights`.
    languages = (synsets["languages"].gather(senses["synset"]) + 5.0) ** 0.4
    linked = category_weights(senses.with_columns(weight=languages), synsets)
    print(f"{'Accuracy':<46}{'1st half':>9}{'2nd half':>9}{'all':>9}   (tuned on the 2nd half)")
    for title, pattern in {"SemCor": "en_semcor-*.xz", "EWT's reviews": "en_ewt-*.xz"}.items():
        fillers = labelled((data / "en").glob(pattern), "en")
        print(f"{title}, {fillers['gold'].count():,} heads")
        report("first sense", heaviest(fillers, first))
        report("heaviest category", heaviest(fillers, shipped))
        report("valgraph", categorised(fillers, shipped, "en"))
        report("no order or counts: most senses", heaviest(fillers, uncounted))
        report(
            "no order or counts: valgraph",
            categorised(fillers, category_weights(broad, synsets), "en"),
        )
        report("the same, with Wiktionary's languages", categorised(fillers, linked, "en"))
    fillers = labelled((data / "fr").glob("*.xz"), "fr")
    wolf = category_table("fr", read_categories(InputFile.at(data / "wordnets" / "omw-fr.xml.xz")))
    print(f"French Sequoia with WOLF, {fillers['gold'].count():,} heads")
    report("heaviest category", heaviest(fillers, wolf))
    report("valgraph", categorised(fillers, wolf, "fr"))


def polish(data: Path) -> None:
    table = category_table("pl")
    with InputFile.at(data / "wordnet" / "plwn21_noun_sense_category.tsv.xz").open() as stream:
        senses = pl.read_csv(
            io.BytesIO(stream.read()), separator="\t", quote_char=None, infer_schema=False
        )
    theirs = senses.group_by(pl.col("lemma").str.to_lowercase()).agg(allowed="category")
    for title, path in {"PDB dev": "treebanks/pl_pdb-ud-dev.conllu.xz", "Novels": "novels"}.items():
        fillers = fillers_of(extract(data / path, "pl", with_sentences=False).observations)
        fillers = categorised(fillers, table, "pl")
        print(f"{title}: {fillers['count'].sum():,.0f} heads")
        nouns = fillers.filter(kind="noun").with_columns(LEMMA)
        for certainty in (KNOWN, GUESSED):
            part = nouns.filter(certainty=certainty)
            agree, baseline = (
                part.join(theirs, on="lemma")
                .select((pl.col("allowed").list.contains(answer) * pl.col("count")).sum() / total())
                .item()
                for answer in (pl.col("category"), pl.lit("act"))
            )
            share = part["count"].sum() / nouns["count"].sum()
            print(
                f"  {certainty:<8}{share:6.1%} of common nouns;"
                f" plWordNet 2.1 allows {agree:.1%} (always `act`: {baseline:.1%})"
            )


def main() -> None:
    """Print the figures of docs/categories.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    accuracy(data)
    polish(data / "pl")


if __name__ == "__main__":
    main()
