"""Fit the trees of the default filter, and write them to loader/data/filter.

Usage: python scripts/fit_filter.py DATA

docs/evaluation.md says what the folder DATA holds. Each model sees corpora of several sizes, with
and without noun categories, because users bring all of these.
"""

import sys
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from labelled import labelled, slot_labels, texts_of
from sklearn.ensemble import HistGradientBoostingClassifier

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.evaluate.schema_scores import project
from valgraph.analytics.filter import candidates, phrases
from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.analytics.filter.listing import schema_of
from valgraph.analytics.filter.phrases import IS_OBLIQUE, ScoredClauses, clauses_of, phrase_features
from valgraph.analytics.repair import rivals
from valgraph.analytics.verbs import headwords
from valgraph.analytics.verbs.partners import partners_among
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.input_file import InputFile
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.tables.fit import Knowledge, Usual, UsualSlots
from valgraph.model.tables.stages import TREE_NODES, Evidence, Partners, TreeNodes
from valgraph.support.parts import Parts

CHECKED_IN = Path(__file__).parents[1] / "loader" / "data" / "filter"
SWIDZINSKI, WALENTY = "swidzinski.txt", "walenty_2015_swigra.txt.xz"
NOT_FEATURES = {"row", "position", "count", "label", "with_subject", "plausible"}
# Walenty has five times the verbs, and other habits. The trees may ask which dictionary an example
# is from, and what they would say of Walenty is then cut off.
BY_WALENTY, WALENTY_WEIGHT = "by_walenty", 0.4
# Which way a feature may move a phrase's chance. It helps in languages that were not fitted on.
DIRECTIONS = {
    **dict.fromkeys(
        (
            "rate",
            "lift",
            "z",
            "choosiness",
            "lead",
            "relatives_lift",
            "family_rate",
            "seen",
            "prior",
        ),
        1,
    ),
    **dict.fromkeys(("time", "time_share", "slot_time_share", "head_lexemes"), -1),
    **dict.fromkeys(("repeated", "repeat_share", "beside"), -1),
}


class Data:
    """The corpora. No sentence of PDB's development set is in any but `pdb_dev`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pdb_dev = folder / "pl/treebanks/pl_pdb-ud-dev.conllu.xz"

    def treebanks(self, lang: str, *patterns: str) -> pl.DataFrame:
        paths = sorted(path for pattern in patterns for path in self.folder.glob(pattern))
        return labelled(paths, lang, texts_of(self._pdb_dev))

    def gold(self, name: str) -> pl.DataFrame:
        return read_dictionary(InputFile.at(self.folder / "pl/valence" / name)).schemata

    @cached_property
    def novels(self) -> pl.DataFrame:
        return valgraph.extract(self.folder / "pl/novels", "pl", with_sentences=False).observations

    @cached_property
    def pdb_dev(self) -> pl.DataFrame:
        return labelled([self._pdb_dev], "pl")

    @cached_property
    def polish_labelled(self) -> pl.DataFrame:
        return self.treebanks(
            "pl",
            "pl/treebanks/pl_pud*.xz",
            "pl/treebanks/*test.blind*.xz",
            "pl/treebanks/pl_mpdt*.xz",
        )

    @cached_property
    def polish_treebanks(self) -> pl.DataFrame:
        others = self.treebanks("pl", "pl/treebanks/pl_lfg*.xz", "pl/treebanks/parseme*dev*.xz")
        return together(self.polish_labelled, others.drop("relations", "roles"))

    @cached_property
    def english(self) -> pl.DataFrame:
        return self.treebanks("en", "en/en_ewt-gold-train*")


def together(*tables: pl.DataFrame) -> pl.DataFrame:
    """The tables as the observations of one source."""
    rows = pl.concat([table.drop("row", strict=False) for table in tables], how="diagonal")
    return rows.with_columns(source=pl.lit("data")).with_row_index("row")


def thinned(rows: pl.DataFrame, share: float) -> pl.DataFrame:
    counts = np.random.default_rng(0).binomial(rows["count"].to_numpy().astype(int), share)
    return rows.with_columns(count=counts.astype(float)).filter(pl.col("count") > 0)


def evidence_of(rows: pl.DataFrame) -> Evidence:
    """The rows as the filter gets them in a build: with the parser's mistakes put right."""
    observed = Parts([rows.drop("relations", "roles", strict=False)])
    winners = rivals.fit(observed.tally(rivals.tally))
    pipeline.repair(observed.apply(rivals.apply, winners))
    return observed[0]


def prepared(
    rows: pl.DataFrame, knowledge: Knowledge
) -> tuple[ScoredClauses, UsualSlots, Partners]:
    clauses, lemmas = clauses_of(evidence_of(rows), knowledge), headwords.tally(rows)
    verbs = headwords.judged(lemmas, headwords.unlisted_verb_pattern(lemmas, knowledge), knowledge)
    partners, tallies = partners_among(verbs, knowledge, lemmas.schemata), phrases.tally(clauses)
    usual = phrases.fit(tallies, partners)
    slots = phrases.slot_statistics(tallies, usual, knowledge.priors)
    return ScoredClauses(clauses, slots, usual.heads), usual, partners


def profile_alone(knowledge: Knowledge) -> Knowledge:
    """What most languages with a profile have: neither noun categories nor priors."""
    return knowledge._replace(
        categories=knowledge.categories.clear(), priors=knowledge.priors.clear()
    )


def polish_priors(data: Data) -> pl.DataFrame:
    """What the parser of the novels, which learnt from PDB, took for arguments."""
    rows = together(data.treebanks("pl", "pl/novels/*"))
    clauses = clauses_of(evidence_of(rows), knowledge_from("und"))
    return (
        clauses.phrases.filter(IS_OBLIQUE)
        .join(slot_labels(rows), on=["row", "position"])
        .group_by("lexeme", "name")
        .agg(labelled=pl.len(), arguments=pl.col("is_argument").sum())
        .filter(pl.col("labelled") >= 3)
        .sort("lexeme", "name")
    )


def fit_phrases(data: Data) -> TreeNodes:
    french = data.treebanks("fr", "fr/*train*")
    polish, english, general = map(knowledge_from, ("pl", "en", "und"))
    corpora = [
        (together(data.polish_treebanks, data.novels), polish),
        (data.polish_treebanks, polish),
        (data.polish_labelled.head(2_500), polish),
        (data.polish_treebanks, general),
        *((part, profile_alone(polish)) for part in data.polish_labelled.iter_slices(2_500)),
        (data.english, english),
        (data.english.head(2_500), english),
        (data.english, general),
        (french, knowledge_from("fr")),
        (french.head(2_000), general),
    ]
    examples = []
    for corpus, knowledge in corpora:
        (clauses, *statistics), _, _ = prepared(rows := together(corpus), knowledge)
        labels = slot_labels(rows).select("row", "position", label="is_argument")
        features = phrase_features(clauses.phrases, *statistics).join(
            labels, on=["row", "position"]
        )
        examples.append(features.sort("row", "position"))
    return boosted(
        examples, DIRECTIONS, learning_rate=0.1, max_iter=90, min_samples_leaf=80, max_features=0.4
    )


def fit_schemata(data: Data, phrase_trees: TreeNodes, held_out: Collection[str] = ()) -> TreeNodes:
    swidzinski, walenty = (labels_of(data.gold(name), held_out) for name in (SWIDZINSKI, WALENTY))
    corpora = [
        (together(data.polish_treebanks, data.novels), "pl", [swidzinski, walenty]),
        (thinned(data.novels, 0.15), "pl", [swidzinski]),
        (data.polish_treebanks, "pl", [swidzinski, walenty]),
        (data.polish_labelled.head(2_500), "pl", [swidzinski]),
        (together(data.polish_treebanks, thinned(data.novels, 0.04)), "und", [swidzinski]),
    ]
    examples = []
    for corpus, lang, golds in corpora:
        found = as_swidzinski(candidates_of(corpus, lang, phrase_trees))
        examples += [
            found.join(gold, on="verb", how="semi")
            .join(gold, on=["verb", "schema"], how="left")
            .with_columns(pl.col("label").fill_null(False), by_walenty=gold is walenty)
            .sort("lexeme", "complements")
            for gold in golds
        ]
    return boosted(
        examples, {}, learning_rate=0.06, max_iter=220, min_samples_leaf=40, max_features=0.2
    )


def labels_of(gold: pl.DataFrame, held_out: Collection[str]) -> pl.DataFrame:
    """The corpus may show `np:acc` alone where the gold has it with a place, which is right too."""
    gold = gold.filter(~pl.col("verb").is_in(list(held_out)))
    placeless = gold.with_columns(pl.col("schema").str.replace_all(r"(advp|xp:)\S*|\bor\b", ""))
    return as_swidzinski(pl.concat([gold, placeless])).select("verb", "schema", label=True).unique()


def candidates_of(corpus: pl.DataFrame, lang: str, phrase_trees: TreeNodes) -> pl.DataFrame:
    knowledge = knowledge_from(lang)._replace(phrase_trees=phrase_trees)
    unweighed, usual, partners = prepared(together(corpus), knowledge)
    subsets = candidates.subsets_of(phrases.apply(*unweighed, knowledge))
    found = candidates.apply(subsets, Usual(usual, candidates.fit(Parts([subsets]), partners)))
    # The gold's one `advp` would otherwise be credited to every kind of place.
    found = found.filter(pl.col("plausible") | (pl.col("number_is_adverbial") == 0))
    return found.with_columns(schema=schema_of(pl.lit(None, pl.String)))


def as_swidzinski(table: pl.DataFrame) -> pl.DataFrame:
    """Schemata as that dictionary tells them apart: with every place as `advp`."""

    def key(schema: str) -> str:
        others = (slot for slot in schema.split() if slot == "or" or slot.startswith("adjp"))
        repeated = (slot for slot in schema.split() if "#" in slot)
        places = sum(slot.startswith(("xp:", "advp")) for slot in schema.split())
        return " ".join(
            [
                project(" ".join(schema.split()) or "_", adverbials=True),
                *others,
                *repeated,
                str(places),
            ]
        )

    return table.with_columns(
        pl.col("schema").replace({each: key(each) for each in table["schema"].unique()})
    )


def boosted(
    tables: Iterable[pl.DataFrame], directions: dict[str, int], **options: float
) -> TreeNodes:
    examples = pl.concat(
        table.select(pl.selectors.numeric().cast(pl.Float32), pl.selectors.boolean())
        for table in tables
    )
    names = sorted(set(examples.columns) - NOT_FEATURES)
    features = examples.select(pl.col(names).cast(pl.Float32)).to_numpy()
    model = HistGradientBoostingClassifier(
        max_depth=5,
        max_leaf_nodes=20,
        l2_regularization=10,
        early_stopping=False,
        random_state=0,
        monotonic_cst=[directions.get(name, 0) for name in names],
        **options,
    )
    aside = examples.get_column(BY_WALENTY, default=pl.repeat(False, len(examples), eager=True))
    model.fit(features, examples["label"], np.where(aside, WALENTY_WEIGHT, 1))
    nodes = [(0, 0, None, None, None, None, model._baseline_prediction.item())]
    for tree, (predictor,) in enumerate(model._predictors, 1):
        nodes += [(tree, *node) for node in nodes_of(predictor.nodes, names)]
    trees = BoostedTrees(pl.DataFrame(nodes, TREE_NODES, orient="row"))
    expected = model.decision_function(features[~aside.to_numpy()])
    differs = np.abs(trees.log_odds(examples.filter(~aside)) - expected) > 0.01
    assert differs.mean() < 0.01, "the table does not say what the model does"
    return trees.nodes


def nodes_of(fitted: np.ndarray, names: list[str], place: int = 0, number: int = 0) -> list[tuple]:
    """The subtree at a `place` of scikit-learn's tree, as rows that are numbered from `number`."""
    node = fitted[place]
    if node["is_leaf"]:
        return [(number, None, None, None, None, round(node["value"], 5))]
    if (feature := names[node["feature_idx"]]) == BY_WALENTY:
        return nodes_of(fitted, names, node["left"], number)
    left = nodes_of(fitted, names, node["left"], number + 1)
    right = nodes_of(fitted, names, node["right"], otherwise := number + 1 + len(left))
    return [(number, feature, node["num_threshold"], number + 1, otherwise, None), *left, *right]


def main(folder: Path) -> None:
    data = Data(folder)
    polish_priors(data).write_csv(CHECKED_IN / "pl.tsv", separator="\t")
    first = fit_phrases(data)
    for name, trees in (("phrases", first), ("schemata", fit_schemata(data, first))):
        trees.write_csv(CHECKED_IN / f"{name}.tsv", separator="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
