"""Score the discovery of idioms: on the labelled senses, on PARSEME, and by the dictionaries.

Usage: uv run benchmarks/idioms.py DATA

On the novels every verb is scored by trees that were fitted without it. PARSEME is scored with the
shipped trees. docs/idioms.md has the results.
"""

import sys
import zlib
from pathlib import Path

import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

import fit_filter
from filters import LEAST_USES, f_score
from fit_idioms import Corpus, Data, fit_trees, observed, without_idioms

from valgraph.analytics import pipeline
from valgraph.analytics.idioms import discovery, recounting, remainders, scoring
from valgraph.analytics.idioms.fixed_words import IDIOM
from valgraph.loader.dictionaries.expressions import marked_verbs
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from, read_word_list
from valgraph.model.tables.fit import Fit
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts

FOLDS = 5
JUDGED = Path(__file__).with_name("idioms-pl.tsv")
WELL_KNOWN = {
    "pl": ["brać udział", "zdawać sobie sprawę", "dać radę", "mieć nadzieję"],
    "en": ["take care", "take place"],
}


def report(title: str, right: int, marked: int, gold: int) -> None:
    precision, recall, f = right / max(marked, 1), right / gold, 2 * right / (marked + gold)
    print(f"{title}: P {precision:.3f}, R {recall:.3f}, F {f:.3f} ({gold} idioms)", flush=True)


def with_idioms(corpus: Corpus, scored: pl.DataFrame | None = None) -> tuple[Fit, Counted]:
    """The corpus after the stage, with these scores or else with those of the shipped trees."""
    knowledge, parts, fit = knowledge_from(corpus.lang), Parts([corpus.counted]), corpus.fit
    pairs = (
        discovery.fit(parts, fit.headwords, knowledge)
        if scored is None
        else discovery.likely(scored, knowledge)
    )
    idioms, schemata = discovery.described(corpus.counted, pairs, knowledge)
    counted = recounting.apply(corpus.counted, idioms, schemata, fit.nouns, knowledge)
    counted = remainders.apply(counted, remainders.tally(counted, knowledge), fit.nouns, knowledge)
    return fit._replace(habits=fit.habits._replace(idioms=idioms, idiom_schemata=schemata)), counted


def cross_validated(data: Data) -> pl.DataFrame:
    novels = data.samples[0]
    verbs = {*data.labels["verb"], *novels.signs["verb"]}
    scored = []
    for fold in range(FOLDS):
        own = [verb for verb in verbs if zlib.crc32(verb.encode()) % FOLDS == fold]
        every = scoring.scores(
            Parts([novels.signs]), novels.partners, fit_trees(data, own), read_word_list("pl")
        )
        scored.append(every.filter(pl.col("verb").is_in(own)))
    return pl.concat(scored)


def senses(data: Data, counted: Counted) -> None:
    uses = counted.uses.select("sentence_id", "word", "idiom")
    rows = data.senses.join(uses, on=["sentence_id", "word"], how="left")
    marked, gold = rows["idiom"].is_not_null(), rows["is_idiom"]
    report("Senses, cross-validated", (marked & gold).sum(), marked.sum(), gold.sum())


def best_scored(fit: Fit) -> None:
    best = fit.habits.idioms.sort("score", "count", *IDIOM, descending=True).head(100)
    best = best.join(pl.read_csv(JUDGED, separator="\t"), on=IDIOM, how="left")
    listed = fit.habits.idioms["listed"].sum()
    print(f"Of {listed} listed, the best 100 have {best['real'].sum()} real")
    if len(unjudged := best.filter(pl.col("real").is_null())):
        print(f"Not in {JUDGED.name}:\n{unjudged.select(*IDIOM, 'label').write_csv(separator='|')}")


def dictionaries(data: Data, before: Counted, after: Counted) -> None:
    sizes = before.uses.group_by("verb").len().filter(pl.col("len") >= LEAST_USES)
    for name in ("swidzinski.txt", "walenty_2015_swigra.txt.xz"):
        gold = fit_filter.Data(data.folder).gold(name)
        verbs = set(sizes["verb"]) & set(gold["verb"])
        is_plain = pl.col("kept") & ~pl.col("schema").str.contains("=")
        old, new = (
            f_score(each.verdicts.filter(is_plain), gold, verbs) for each in (before, after)
        )
        print(f"{name}, {len(verbs)} verbs: F {old:.4f} without idioms, {new:.4f} with them")


def well_known(fit: Fit, lang: str) -> None:
    wanted = fit.habits.idioms.filter("listed", pl.col("label").is_in(WELL_KNOWN[lang]))
    schemata = wanted.join(fit.habits.idiom_schemata, on=IDIOM).sort(-pl.col("support"))
    for label in WELL_KNOWN[lang]:
        print(f"  {label}:", "; ".join(schemata.filter(label=label)["schema"]) or "NOT FOUND")


def parseme(title: str, path: Path, uses: pl.DataFrame) -> None:
    gold = {(verb.sentence_line, verb.number) for verb in marked_verbs(InputFile.at(path))}
    marked = set(uses.drop_nulls("idiom").select("line", "word").iter_rows())
    report(f"PARSEME, {title}", len(gold & marked), len(marked), len(gold))


def loaded_with(title: str, path: Path, lang: str, rows: pl.DataFrame) -> Fit:
    own = observed([path], lang)
    fit, counted = with_idioms(without_idioms(lang, own, rows))
    parseme(title, path, counted.uses.filter(pl.col("row") < len(own)))
    return fit


def novels(data: Data) -> None:
    fit, counted = with_idioms(data.novels, cross_validated(data))
    senses(data, counted)
    best_scored(fit)
    dictionaries(data, data.novels.counted, counted)


def polish(data: Data) -> None:
    """The dev set's uses are filtered as the novels teach, and idioms are then found in both."""
    fit, counted = data.novels[1:]
    first = len(counted.uses)
    rows = observed([data.parseme], "pl").with_columns(source=pl.lit("dev"))
    own = pipeline.count(rows.with_row_index("row", first), knowledge_from("pl"), fit)[1]
    both = Counted._make(pl.concat(each, how="diagonal") for each in zip(counted, own, strict=True))
    fit, both = with_idioms(Corpus("pl", fit, both))
    parseme("Polish, with the novels", data.parseme, both.uses.filter(pl.col("row") >= first))
    well_known(fit, "pl")


def other_languages(data: Data) -> None:
    english, french = (next(data.folder.glob(f"idioms/*-{each}-*.xz")) for each in ("en", "fr"))
    well_known(loaded_with("English, with EWT and SemCor", english, "en", data.english_rows), "en")
    sequoia = observed(data.folder.glob("fr/*train*"), "fr")
    loaded_with("French, with Sequoia", french, "fr", sequoia)


if __name__ == "__main__":
    given = Data(Path(sys.argv[1]))
    novels(given)
    polish(given)
    other_languages(given)
