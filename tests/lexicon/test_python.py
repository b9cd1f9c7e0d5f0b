"""What only Python offers: dataframes, graphs, notebooks, plain data and the scorer."""

import networkx as nx
import polars as pl
import pytest
from corpora import SHOPPING, counts, random_counts, random_rows

import valgraph
from valgraph.model.errors import InputError

HEADS = "verb schema heads count"


def test_the_lexicon_as_a_dataframe_a_graph_and_html(lexicon, preload):
    preload("a.conllu", SHOPPING)
    table = lexicon.to_dataframe()
    assert dict(table.group_by("verb").agg(pl.sum("count")).rows()) == {"kupić": 3, "sprzedać": 1}
    graph = lexicon.to_networkx(verbs=["sprzedać"])
    (verb,) = (node for node, lemma in graph.nodes(data="lemma") if lemma)
    assert nx.shortest_path_length(graph, verb, "artifact") == 3
    assert "<b>sprzedał</b>" in lexicon.entry("sprzedać")._repr_html_()


def test_plain_rows_give_the_entries_that_a_load_does(lexicon, write):
    lexicon.load(write("counts.tsv", random_counts(5)), "pl", rho=3)
    rows = [dict(zip(HEADS.split(), row, strict=True)) for row in random_rows(5)]
    assert list(valgraph.analyse(rows, "pl", rho=3).values()) == list(lexicon.entries())


def test_observations_can_be_analysed_and_bad_rows_are_named(write):
    observations = valgraph.extract(write("a.conllu", SHOPPING), "pl").observations
    entry = valgraph.analyse(observations, "pl")["sprzedać"]
    assert entry.schemata[0].examples[0].text == "Ojciec sprzedał samochód."
    with pytest.raises(InputError, match=r"the counts, line \d: 'dative' is not a slot"):
        valgraph.analyse([{"verb": "dać", "schema": "dative", "count": 1}], "pl")
    with pytest.raises(InputError, match="no rows"):
        valgraph.analyse([], "pl")
    with pytest.raises(InputError, match="same number"):
        valgraph.aggregate({("food",): 1, ("food", "act"): 1})


def test_the_scorer_prefers_the_right_slots_and_the_right_kinds_of_noun(lexicon, write):
    rows = [
        ("pić", "np:acc np:nom", "herbata|ojciec", 40),
        ("pić", "np:acc np:nom", "mleko|matka", 30),
        ("bać", "np:gen np:nom sie", "pies|matka|_", 30),
    ]
    lexicon.load(write("a.tsv", counts(*rows, columns=HEADS)), "pl")
    score = lexicon.scorer()
    seen, alike, swapped, misparsed = (
        score("pić", slots)
        for slots in (
            {"np:nom": "ojciec", "np:acc": "Herbata"},
            {"np:nom": "uczeń", "np:acc": "piwo"},
            {"np:nom": "piwo", "np:acc": "uczeń"},
            {"np:nom": "ojciec", "np:dat": "herbata"},
        )
    )
    assert seen.score > alike.score > max(swapped.score, misparsed.score)
    assert seen.syntax == swapped.syntax > misparsed.syntax
    assert score("bać się", {"np:gen": None, "np:nom": "xyzzy"})[::2] == (
        "np:gen np:nom sie",
        {"np:nom": 0},
    )
    assert score("spać", {"np:nom": "ojciec"}).schema is None


def analysed(*rows, columns="verb schema count", lang="pl", **settings):
    named = [dict(zip(columns.split(), row, strict=True)) for row in rows]
    return valgraph.analyse(named, lang, **settings)


def keys(entry):
    return [each.key for each in entry.schemata]


def test_the_default_filter_keeps_the_slots_that_a_table_names():
    entries = analysed(
        ("mieszkać", "np:nom xp:locat", 500),
        ("pić", "np:acc np:nom", 500),
        ("spać", "np:subj", 50),
        ("bać się", "np:nom", 20),
        ("bać", "np:nom refl", 20),
    )
    assert keys(entries["mieszkać"]) == ["np:nom xp:locat"]
    assert keys(entries["spać"]) == ["np:subj"]
    assert keys(entries["bać"]) == ["np:nom sie"]


def test_a_rare_frame_whose_categories_are_given_is_kept():
    (schema,) = analysed(
        ("pić", "np:acc np:nom", "kawa|ojciec", None, 500),
        ("pić", "np:acc np:nom", "pies|ojciec", "animal|person", 1),
        columns="verb schema heads categories count",
    )["pić"].schemata
    assert "animal|person" in [frame.key for frame in schema.frames]


def test_rivals_that_differ_only_in_heads_are_decided_in_any_order():
    rows = [("pić", "np:acc np:nom", heads, "1", 1) for heads in ("kawa|ojciec", "ojciec|kawa")]
    columns = "verb schema heads group count"
    assert analysed(*rows, columns=columns) == analysed(*reversed(rows), columns=columns)


def test_what_cannot_be_honoured_is_refused():
    genres = [(verb, "np:nom", "news", 1) for verb in ("dać", "pić", "spać")]
    with pytest.raises(InputError, match="rename the column"):
        analysed(*genres, columns="verb schema group count")
    with pytest.raises(InputError, match="needs a dictionary"):
        analysed(("pić", "np:nom", 1), filter="dictionary")
    with pytest.raises(InputError, match="one kind of value"):
        analysed(("a", "np:nom", ["x"], 1), ("b", "np:nom", "y", 1), columns=HEADS)
    with pytest.raises(InputError, match="whole lexicon"):
        valgraph.aggregate({("food",): 1}, distances="learned")


def test_the_scorer_knows_capitalised_nouns_of_a_language_without_categories(lexicon, write):
    rows = [
        ("trinken", "np:acc np:nom", "Kaffee|Vater", 50),
        ("lesen", "np:acc np:nom", "Buch|Vater", 50),
    ]
    lexicon.load(write("a.tsv", counts(*rows, columns=HEADS)), "de")
    seen, other = (lexicon.scorer()("trinken", {"np:acc": noun}) for noun in ("Kaffee", "Buch"))
    assert seen.nouns["np:acc"] > 0 > other.nouns["np:acc"]
