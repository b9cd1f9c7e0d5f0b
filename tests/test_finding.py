"""Search, find, compare and previews."""

import csv
import io
import json
import random

import pytest
from corpora import SHOPPING, counts, exported, random_counts
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, norm

from valgraph.analytics.differences import differences, wilson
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
def small(lexicon, write):
    lexicon.load(
        write("a.tsv", counts(*ROWS, columns="verb schema heads count")), "pl", filter="none"
    )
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
    assert {each.verb for each in differences(pairs) if each.surely} == {"planted"}
    assert differences(pairs)[0].verb == "planted"


def test_compare_tells_sources_from_verbs(small, valgraph, write):
    rows = ("pić", "np:nom", "person", 90), ("pić", "np:acc np:nom", "food|person", 10)
    small.load(write("b.tsv", counts(*rows)), "pl")
    printed = valgraph("compare", "a", "b", "--min-uses", 5, "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(printed))
    assert list(row.values())[:7] == ["pić", "np:acc np:nom", "9", "9", "10", "100", "0.9"]
    assert 0 < float(row["low"]) < 0.9 < float(row["high"])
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
def test_a_preview_is_what_a_build_would_make_and_changes_nothing(lexicon, write, settings):
    lexicon.load(write("a.tsv", random_counts(3, 400)), "pl", filter="none", rho=1)
    before = exported(lexicon)
    previews = [lexicon.preview(entry.lemma, **settings) for entry in before]
    assert exported(lexicon) == before != previews
    lexicon.build(**settings)
    assert exported(lexicon) == previews


def test_the_command_line_finds_previews_and_traces(lexicon, valgraph, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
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
