"""Search, find, compare and previews."""

import csv
import io
import json
import random

import polars as pl
import pytest
from corpora import SHOPPING, counts, exported, random_counts
from findable import BECOMING, load_goals
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, norm

from valgraph import Lexicon
from valgraph.analytics.evaluate.differences import differences_by_document, wilson
from valgraph.model.errors import InputError, NotFoundError

ROWS = [
    ("dać", "np:acc np:dat np:nom", "wino|ojciec|matka", 6),
    ("dać", "np:acc np:dat np:nom", "chleb|pies|matka", 3),
    ("dać", "np:acc np:dat np:nom", "samochód|ojciec|matka", 1),
    ("pić", "np:acc np:nom", "wino|ojciec", 9),
    ("płacić", "np:nom prepnp:za:acc", "ojciec|wino", 2),
    ("pląsać", "np:nom", "matka", 2),
]


@pytest.fixture
def small(lexicon, preload):
    preload("a.tsv", counts(*ROWS, columns="verb schema heads count"), filter="none")
    return lexicon


def test_search_forgives_case_and_accents(small):
    assert [verb.lemma for verb in small.search("PLA")] == ["pląsać", "płacić"]
    assert [verb.lemma for verb in small.search("ic")] == ["pić", "płacić"]
    assert small.entry("Placic").lemma == "płacić"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("prepnp:za:acc", {"płacić": 2}),
        ("za+np(acc)", {"płacić": 2}),
        ("np:acc np:nom", {"dać": 10, "pić": 9}),
        ("np:dat=person", {"dać": 7}),
        ("np:dat = Person, np:acc=food", {"dać": 6}),
        ("np:acc=wino", {"pić": 9, "dać": 6}),
        ("*=wino", {"pić": 9, "dać": 6, "płacić": 2}),
        ("*=animal", {"dać": 3}),
        ("np:acc~food", {}),
        ("np:nom=wino", {}),
    ],
)
def test_find_counts_the_uses_that_fit(small, pattern, expected):
    assert [(each.verb, each.count) for each in small.find(pattern)] == list(expected.items())


@pytest.mark.parametrize("pattern", ["", "np:acc=", "dative", "infp=person", "*", "=wino"])
def test_a_bad_pattern_is_refused(lexicon, pattern):
    with pytest.raises(InputError):
        lexicon.find(pattern)


@given(st.integers(1, 500), st.floats(0, 1))
def test_wilsons_interval_agrees_with_scipy(uses, share):
    count = round(uses * share)
    expected = binomtest(count, uses).proportion_ci(0.95, "wilson")
    assert wilson(count, uses, norm.ppf(0.975)) == pytest.approx(tuple(expected), abs=1e-9)


def test_samples_of_one_distribution_do_not_differ_and_a_planted_difference_comes_first():
    draw = random.Random(0)

    def sample(weights):
        drawn = draw.choices("abc", weights, k=200)
        return {key: drawn.count(key) for key in "abc"}

    pairs = {f"verb{n}": (sample((5, 3, 1)), sample((5, 3, 1))) for n in range(300)}
    pairs["planted"] = sample((8, 1, 1)), sample((1, 8, 1))
    rows = [
        {"verb": verb, "schema": key, "side": side, "document": side, "count": count}
        for verb, sides in pairs.items()
        for side, own in enumerate(sides)
        for key, count in own.items()
    ]
    found = differences_by_document(pl.DataFrame(rows), 0, by_document=False)
    assert {each.verb for each in found if each.surely} == {"planted"}
    assert found[0].verb == "planted"


def test_compare_tells_sources_from_verbs(small, valgraph, write):
    rows = ("pić", "np:nom", "person", 90), ("pić", "np:acc np:nom", "food|person", 10)
    small.load(write("b.tsv", counts(*rows)), "pl")
    printed = valgraph("compare", "a", "b", "--min-uses", 5, "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(printed))
    assert list(row.values())[:7] == ["pić", "np:acc np:nom", "9", "9", "10", "100", "0.9"]
    assert 0 < float(row["low"]) < 0.9 < float(row["high"])
    assert (
        "cannot go with"
        in valgraph("compare", "a", "b", "--verbs", "--verb", "pić", fails=True).stderr
    )
    verbs = json.loads(valgraph("compare", "pić", "dać", "--format", "json").stdout)
    assert [(each["first_count"], each["second_count"]) for each in verbs] == [
        (0, 10),
        (90, 0),
        (19, 0),
    ]
    assert len(small.compare_sources("a", "b", verb="pic")) == 2
    with pytest.raises(NotFoundError, match="no source 'c'"):
        small.compare_sources("a", "c")


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "aggl", "rho": 4},
        {"method": "mst", "percentile": 60},
        {"method": "average", "rho": 5},
    ],
)
def test_a_preview_is_what_a_build_would_make_and_changes_nothing(lexicon, preload, settings):
    preload("a.tsv", random_counts(3, 400), filter="none", rho=1)
    before = exported(lexicon)
    previews = [lexicon.preview(entry.lemma, **settings) for entry in before]
    assert exported(lexicon) == before != previews
    lexicon.build(**settings)
    assert exported(lexicon) == previews


def test_the_command_line_finds_previews_and_traces(preload, valgraph):
    preload("a.conllu", SHOPPING)
    found = valgraph("--trace", "find", "np:acc=mleko")
    assert "kupić" in found.stdout
    assert "MATCH (schema" in found.stderr
    assert "food, artifact" in valgraph("show", "kupić", "--rho", 9).stdout
    matrix = json.loads(valgraph("distances", "--format", "json").stdout)
    assert all(row[row["category"]] == 0 < row["Tops"] for row in matrix[1:])


def test_sources_are_compared_on_the_headword_that_is_named(lexicon, write):
    for name, count in (("a", 5), ("b", 9)):
        rows = [("uczyć", "np:acc np:nom", "_|_", count), ("uczyć się", "np:nom", "_", 7)]
        lexicon.load(write(f"{name}.tsv", counts(*rows)), "pl", filter="none")
    assert [each.schema for each in lexicon.compare_sources("a", "b", verb="uczyć się")] == [
        "np:nom sie"
    ]


@pytest.fixture
def goals(lexicon, prepare):
    prepare(load_goals)
    return lexicon


def counted(matches):
    return {each.verb: each.count for each in matches}


def test_a_phrase_is_found_in_an_adverbial_with_only_its_own_uses(goals, valgraph):
    assert [(each.key, each.count) for each in goals.entry("iść").schemata] == [
        ("np:nom xp:adl", 70)
    ]
    assert [
        (each.verb, each.count, each.share, each.via, each.at_most)
        for each in goals.find("prepnp:na:acc")
    ] == [("czekać", 40, 1, "", False), ("iść", 21, 0.3, "xp:adl as prepnp:na:acc", False)]
    assert counted(goals.find("prepnp:*:acc")) == {"czekać": 40, "iść": 35}
    assert not goals.find("prepnp:na:acc prepnp:do:gen")  # one goal is not both
    printed = valgraph("find", "na", "--limit", 1)
    assert "Read as prepnp:na. Found 2 schemata of 2 verbs." in printed.stderr
    assert "xp:adl as prepnp:na:acc" in valgraph("find", "prepnp:na:acc").stdout


def test_a_word_of_an_adverbial_is_not_put_in_another_of_its_phrases(goals):
    found = goals.finding("prepnp:na:acc=dom")  # only "do domu" was seen
    assert (found.matches, found.left_out) == ([], ())
    (match,) = goals.find("do dom")
    assert (match.count, match.via, match.at_most) == (35, "xp:adl as prepnp:do:gen", False)
    assert goals.finding("do artifact").left_out == ("xp:adl",)
    assert counted(goals.find("xp:adl=dom")) == {"iść": 35}


def test_loose_patterns_are_read_as_what_was_meant(small, write):
    rows = (
        ("prosić", "np:nom sentp:żeby", "ojciec|_", 4),
        ("stać", "np:nom prepnp:za:inst", "_|_", 1),
    )
    small.load(write("b.tsv", counts(*rows, columns="verb schema heads count")), "pl")
    for typed, read, expected in [
        ("za", "prepnp:za", {"płacić": 2, "stać": 1}),
        ("prepnp:za", "prepnp:za", {"płacić": 2, "stać": 1}),
        ("za=wino", "prepnp:za=wino", {"płacić": 2}),
        ("Wino", "*=wino", {"pić": 9, "dać": 6, "płacić": 2}),
        ("animal", "*=animal", {"dać": 3}),
        ("dative", "np:dat", {"dać": 10}),
        ("sentp:zeby", "sentp:żeby", {"prosić": 4}),
        ("sentp", "sentp", {"prosić": 4}),
        ("np:dat=people", "np:dat=person", {"dać": 7}),
        ("np:acc=samochod", "np:acc=samochód", {"dać": 1}),
    ]:
        found = small.finding(typed)
        assert (found.pattern, counted(found.matches)) == (read, expected)
    for typed, meant in [
        ("np:dat=persn", "np:dat=person"),
        ("np:acc=wina", "np:acc=wino"),
        ("np:nom=wino", "*=wino"),
        ("prepnp:za:gen", "prepnp:za"),
    ]:
        found = small.finding(typed)
        assert (found.total, meant in found.suggestions) == (0, True), found
    for typed, meant in [("winno", r"\*=wino"), ("np:datt", "np:dat")]:
        with pytest.raises(InputError, match=f"did you mean {meant}"):
            small.find(typed)


def test_the_slots_and_words_follow_what_somebody_else_changes(small, write):
    def found():
        return "np:inst" in small.slots("pl").slots, small.finding("*=noz").pattern

    assert found() == (False, "*=noz")
    with Lexicon(small.address) as other:
        added = other.decide("add", "pić", schema="np:inst np:nom")
        assert found() == (True, "*=noz")
        other.decide("undo", value=added.number)
        assert found() == (False, "*=noz")
        row = "ciąć", "np:inst", "nóż", 3
        other.load(write("b.tsv", counts(row, columns="verb schema heads count")), "pl")
        assert found() == (True, "*=nóż")
        other.remove("b")
        assert found() == (False, "*=noz")


def test_the_total_is_of_all_rows_and_a_bound_is_marked(small):
    found = small.finding("np:nom", limit=2)
    assert (len(found.matches), found.total, found.verbs) == (2, 4, 4)
    assert small.find("np:nom", limit=None)[:2] == found.matches
    assert [(m.count, m.at_most) for m in small.find("np:acc=chleb np:dat=person")] == [(3, True)]
    assert [(m.count, m.at_most) for m in small.find("np:acc=food np:dat=person")] == [(6, False)]


def test_a_category_is_counted_as_the_entries_frames_have_it(lexicon, write):
    lexicon.load(write("a.tsv", random_counts(5, 120)), "pl", filter="none")
    entries = exported(lexicon)
    for slot, category in [("np:acc", "person"), ("np", "animal"), ("*", "time"), ("np", "body")]:
        expected = {
            (entry.lemma, schema.key): pytest.approx(sum(fitting))
            for entry in entries
            for schema in entry.schemata
            if (
                fitting := [
                    frame.count
                    for frame in schema.frames
                    if any(
                        name == category and own.startswith(slot.strip("*"))
                        for own, name in frame.categories.items()
                    )
                ]
            )
        }
        found = lexicon.find(f"{slot}={category}", limit=None)
        assert {(each.verb, each.schema): each.count for each in found} == expected != {}


def test_a_verbs_shares_are_of_its_uses_and_a_reflexives_of_those_with_the_marker(lexicon, preload):
    preload("a.tsv", BECOMING, filter="none")
    lexicon.decide("reject", "złożyć", schema="np:nom")
    found = lexicon.compare_verbs("złożyć", "stać się")
    assert {(each.first_uses, each.second_uses) for each in found} == {(100, 25)}
    assert {(each.first_count, each.second_count) for each in found} == {
        *((73, 0), (18, 0), (0, 12), (0, 13))
    }
