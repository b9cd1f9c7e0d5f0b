"""The default filter, and the user's own dictionary in its place."""

import random

import numpy as np
import polars as pl
import pytest
from corpora import counts
from sentences import conllu

from valgraph.analytics import pipeline
from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.jobs.extract import extract
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.errors import InputError
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import TREE_NODES

POLISH = knowledge_from("pl")
READ_AT_HOME = "Czyta/czytać VERB 0 root Fin; w ADP 3 case; domu/dom NOUN 1 obl Loc"


@pytest.fixture(scope="module")
def demo():
    rows = extract(DEMO, "pl").observations.with_columns(source=pl.lit("demo"))
    rows = rows.with_row_index("row")
    fit, counted = pipeline.count(rows, POLISH)
    return rows, fit, counted


def schemata(filtered, verb):
    counted = filtered.uses.filter(pl.col("verb") == verb).group_by("schema").agg(total())
    return counted.drop_nulls().sort("count", descending=True)["schema"].to_list()


def test_a_place_is_an_argument_of_some_verbs_only(demo, write):
    _, model, filtered = demo
    assert schemata(filtered, "mieszkać")[0] == "np:nom xp:locat"
    assert "np:nom xp:dur xp:locat" in schemata(filtered, "spędzić")
    text = conllu(READ_AT_HOME, READ_AT_HOME.replace("Czyta/czytać", "Mieszka/mieszkać"))
    new = extract(write("a.conllu", text), "pl").observations.with_row_index("row")
    counted = dict(pipeline.count(new, POLISH, model)[1].uses.select("verb", "schema").rows())
    assert counted["czytać"] in ("np:nom", "np:acc np:nom")
    assert counted["mieszkać"] == "np:nom xp:locat"


def test_hardly_any_use_is_lost_and_every_schema_has_a_verdict(demo):
    _, _, filtered = demo
    lost = filtered.uses.filter(pl.col("schema").is_null())["count"].sum()
    assert lost < 0.02 * filtered.uses["count"].sum()
    observed = filtered.uses.select("verb", schema="observed").unique()
    verdicts = observed.join(filtered.verdicts, on=["verb", "schema"])
    assert len(verdicts) == len(observed)
    assert verdicts["score"].is_between(0, 1).all()
    assert verdicts["reason"].null_count() == 0


def test_the_stored_model_assigns_as_the_build_did_in_any_order(demo):
    rows, model, filtered = demo
    sample = rows.sample(3000, shuffle=True, seed=1)
    again = pipeline.count(sample, POLISH, model)[1].uses.select("row", "schema", "frame")
    built = filtered.uses.join(sample, on="row", how="semi").select(again.columns)
    assert again.sort("row").equals(built.sort("row"))


def test_trees_add_up_their_leaves():
    nodes = [
        (0, 0, None, None, None, None, 0.5),
        *((1, 0, "x", 1, 1, 2, None), (1, 1, None, None, None, None, -1)),
        *(
            (1, 2, "y", 0, 3, 4, None),
            (1, 3, None, None, None, None, 2),
            (1, 4, None, None, None, None, 4),
        ),
    ]
    trees = BoostedTrees(pl.DataFrame(random.Random(0).sample(nodes, 6), TREE_NODES, orient="row"))
    features = pl.DataFrame({"x": [1, 2, 2], "y": [True, False, True]})
    assert np.array_equal(trees.log_odds(features), [-0.5, 2.5, 4.5])


SEEN = counts(
    ("kupić", "np:acc np:nom", "chleb|chłopiec", 20),
    ("kupić", "np:acc np:nom prepnp:w:loc", "chleb|matka|piątek", 2),
    ("kupić", "np:nom sentp:że", "chłopiec|_", 9),
    ("mieszkać", "np:nom prepnp:u:gen", "chłopiec|matka", 6),
    ("spać", "np:nom", "chłopiec", 3),
    columns="verb schema heads count",
)
DICTIONARY = "kupić np:acc np:dat np:nom\nkupić np:nom prepnp:od:gen\nmieszkać advp np:nom\n"


def test_entries_show_where_the_corpus_and_the_users_dictionary_agree(lexicon, valgraph, write):
    lexicon.load(write("a.tsv", SEEN), "pl", filter="cutoff", min_count=5)
    valgraph("load", "--lang", "pl", "--dictionary", write("mine.txt", DICTIONARY))
    entry = lexicon.entry("kupić")
    assert {each.key: each.in_dictionary for each in entry.schemata} == {
        "np:acc np:nom": "part",
        "np:nom sentp:że": "absent",
    }
    assert {each.key for each in entry.dropped if not each.count} == {
        "np:acc np:dat np:nom",
        "np:nom prepnp:od:gen",
    }
    assert lexicon.entry("spać").dropped[0].in_dictionary is None


def test_the_dictionary_filter_adds_frames_to_it_and_lists_what_did_not_fit(
    lexicon, valgraph, write
):
    with pytest.raises(InputError, match="--dictionary"):
        lexicon.load(write("a.tsv", SEEN), "pl", filter="dictionary")
    assert lexicon.sources() == []
    lexicon.load(
        write("a.tsv", SEEN), "pl", filter="dictionary", dictionary=write("mine.txt", DICTIONARY)
    )
    (bought,) = lexicon.entry("kupić").schemata
    assert (bought.key, bought.count, bought.evidence["without np:dat"]) == (
        "np:acc np:dat np:nom",
        22,
        22,
    )
    assert bought.frames[0].categories == {
        "np:acc": "food",
        "np:dat": "unknown",
        "np:nom": "person",
    }
    assert lexicon.entry("mieszkać").schemata[0].key == "advp np:nom"
    assert [(row["verb"], row["schema"]) for row in lexicon.query("misfits")] == [
        ("kupić", "np:nom sentp:że"),
        ("spać", "np:nom"),
    ]
    assert "it fits no schema of the dictionary" in valgraph("show", "kupić", "--explain").stdout


OBJECT, PLACE, CLAUSE = "np:acc np:nom", "np:acc np:nom prepnp:w:loc", "np:nom sentp:że"


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        # Two uses in 31 are too few for an error rate of 2%, which is the least there is.
        ("binomial", {OBJECT: 20, CLAUSE: 9}),
        ("backoff", {OBJECT: 22, CLAUSE: 9}),
        # Against nine uses of other verbs, two prove nothing.
        ("t", {OBJECT: 20, CLAUSE: 9}),
        ("llr", {OBJECT: 20, CLAUSE: 9}),
        ("cutoff", {OBJECT: 20}),
        # The dictionary has no clause and no place, so those uses count for what is left.
        ("matrix", {OBJECT: 22, "np:nom": 9}),
        ("dictionary", {"np:acc np:dat np:nom": 22}),
        ("none", {OBJECT: 20, CLAUSE: 9, PLACE: 2}),
    ],
)
def test_every_filter_can_be_chosen_without_the_corpus(lexicon, write, name, kept):
    corpus = write("a.tsv", SEEN)
    lexicon.load(corpus, "pl", dictionary=write("mine.txt", DICTIONARY))
    corpus.unlink()
    lexicon.build(filter=name)
    entry = lexicon.entry("kupić")
    assert entry.count == 31
    assert {schema.key: schema.count for schema in entry.schemata} == kept
    assert {each.key for each in entry.dropped if each.count} == {OBJECT, PLACE, CLAUSE} - {*kept}


def test_of_rival_analyses_the_likeliest_counts(lexicon, write):
    rows = [
        ("pić", "np:acc np:nom", "", 5),
        ("pić", "np:acc np:nom", "s1", 1),
        ("pić", "np:gen np:nom", "s1", 1),
    ]
    lexicon.load(
        write("a.tsv", counts(*rows, columns="verb schema group count")), "pl", filter="none"
    )
    assert [(each.key, each.count) for each in lexicon.entry("pić").schemata] == [
        ("np:acc np:nom", 6)
    ]
