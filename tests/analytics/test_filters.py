import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom, chi2_contingency, norm, ttest_ind_from_stats

from valgraph.analytics import pipeline
from valgraph.analytics.filter import cooccurrence, published
from valgraph.analytics.filter.cooccurrence import Relation
from valgraph.analytics.repair import rivals as selection
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import schema_key, slots_of
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.observations import complete
from valgraph.views.verdicts import worded


def table(rows):
    return pl.DataFrame(
        rows, {"verb": pl.String, "schema": pl.String, "count": pl.Float64}, orient="row"
    )


def judged(rows, dictionary=None, **settings):
    return published.judge(table(rows), Settings(**settings), dictionary)


def kept(rows, **settings):
    return set(judged(rows, **settings).filter("kept").select("verb", "schema").rows())


def listing(**verbs):
    rows = [(verb, schema) for verb, schemata in verbs.items() for schema in schemata]
    return pl.DataFrame(rows, ["verb", "schema"], orient="row")


ROWS = [("a", "x", 89), ("a", "y", 10), ("a", "z", 1), ("b", "z", 2)]


@given(st.integers(1, 500), st.integers(0, 500), st.floats(0.001, 0.5))
def test_the_binomial_tail_is_scipys(k, more, p):
    assert published.binomial_tail(k, k + more, p) == pytest.approx(binom.sf(k - 1, k + more, p))


def test_cut_offs_by_count_and_by_share():
    assert kept(ROWS, filter="cutoff") == {("a", "x"), ("a", "y")}
    assert kept(ROWS, filter="cutoff", min_count=0, min_share=0.5) == {("a", "x"), ("b", "z")}
    assert len(kept(ROWS, filter="none")) == len(ROWS)


def test_the_binomial_test_weighs_a_count_against_the_verbs_uses():
    assert kept(ROWS, filter="binomial") == {("a", "x"), ("a", "y"), ("b", "z")}


def test_the_error_rate_is_that_of_the_verbs_that_lack_the_schema():
    draw = np.random.default_rng(1)
    seen = np.concatenate([draw.binomial(300, 0.06, 70), draw.binomial(300, 0.6, 30)])
    rows = pl.DataFrame({"verb": [str(n) for n in range(100)], "count": seen.astype(float)})
    rates = published.error_rates(rows.with_columns(schema=pl.lit("x"), uses=300.0))
    assert rates["x"] == pytest.approx(0.06, abs=0.005)


@given(st.lists(st.integers(1, 300), min_size=4, max_size=4))
def test_t_and_the_log_likelihood_ratio_are_scipys(cells):
    k1, rest1, k2, rest2 = cells
    n1, n2 = k1 + rest1, k2 + rest2
    samples = [(k / n, np.sqrt(k / n * (1 - k / n)), n) for k, n in ((k1, n1), (k2, n2))]
    t = ttest_ind_from_stats(*samples[0], *samples[1], equal_var=False).statistic
    g = chi2_contingency([[k1, rest1], [k2, rest2]], correction=False, lambda_="log-likelihood")
    assert published.t_score(k1, n1, k2, n2) == pytest.approx(t)
    assert published.log_likelihood_ratio(k1, n1, k2, n2) == pytest.approx(g.statistic, abs=1e-9)

    rows = [("a", "x", k1), ("a", "y", rest1), ("b", "x", k2), ("b", "y", rest2)]
    one_sided = g.pvalue / 2 if t > 0 else 1 - g.pvalue / 2
    assert judged(rows, filter="t")["score"][0] == pytest.approx(norm.sf(t))
    assert judged(rows, filter="llr")["score"][0] == pytest.approx(one_sided, abs=1e-6)


@pytest.mark.parametrize("name", ["t", "llr"])
def test_a_schema_that_a_verb_avoids_is_not_kept(name):
    rows = [("a", "x", 90), ("a", "y", 10), ("b", "x", 10), ("b", "y", 90)]
    assert kept(rows, filter=name) == {("a", "x"), ("b", "y")}


def test_back_off_gathers_rare_schemata_in_a_part_that_was_never_seen_alone():
    rare = [("a", f"np:acc np:nom prepnp:p{n}", 1) for n in range(10)]
    lost = [("a", "np:dat np:nom sie", 1)]
    verdicts = judged([("a", "np:nom", 89), *rare, *lost], filter="backoff")
    assert verdicts.filter("kept").select("schema", "count").rows() == [
        ("np:acc np:nom", 0),
        ("np:nom", 89),
    ]
    assert verdicts["score"][0] == pytest.approx(binom.sf(9, 100, 0.02))
    dropped = verdicts.filter(~pl.col("kept"))
    assert dropped["target"].to_list() == ["np:acc np:nom"] * 10 + [None]


def test_back_off_falls_to_the_commoner_part():
    rows = [
        ("a", "np:acc np:nom", 30),
        ("a", "np:dat np:nom", 69),
        ("a", "np:acc np:dat np:nom", 1),
    ]
    assert judged(rows, filter="backoff")["target"][0] == "np:dat np:nom"


DICTIONARY = listing(
    a=["np:acc np:nom", "np:acc np:dat np:nom", "np:nom sie"], b=["np:nom"], c=["infp np:nom"]
)


def test_the_matrix_of_a_small_dictionary():
    matrix = cooccurrence.cooccurrence_matrix(DICTIONARY)
    assert matrix["np:dat", "np:acc"] == Relation.IMPLIES
    assert matrix["np:acc", "np:dat"] == Relation.IMPLIED_BY
    assert matrix["np:acc", "sie"] == Relation.EXCLUDES
    assert matrix["infp", "np:nom"] == Relation.ALWAYS_WITH
    assert cooccurrence.relation({"x", "x y"}, {"y", "x y"}) == Relation.INDEPENDENT


def test_the_matrix_filter_recomposes_the_schemata_of_a_verb_it_has_not_learnt():
    rows = [
        *(("a", "np:acc np:nom", 40), ("a", "np:acc np:dat np:nom", 30), ("a", "np:nom sie", 30)),
        *(("b", "np:nom", 98), ("b", "np:nom sie", 2)),
        *(("z", "np:acc np:nom", 50), ("z", "np:dat np:nom", 48), ("z", "np:nom sie", 2)),
    ]
    verdicts = judged(rows, DICTIONARY, filter="matrix").filter(verb="z")
    assert verdicts.select("schema", "count", "target").rows() == [
        ("np:acc np:dat np:nom", 0, "np:acc np:dat np:nom"),
        ("np:acc np:nom", 50, "np:acc np:nom"),
        ("np:dat np:nom", 48, "np:nom"),
        ("np:nom", 0, "np:nom"),
        ("np:nom sie", 2, None),
    ]
    observed = complete(table(rows)).with_columns(source=pl.lit("a")).with_row_index("row")
    knowledge = knowledge_from("pl", Settings(filter="matrix"), dictionary=DICTIONARY)
    fit, counted = pipeline.count(observed, knowledge)
    entries, _ = pipeline.entries(counted, fit, knowledge, worded)
    assert ("np:acc np:dat np:nom", 0) in [(each.key, each.count) for each in entries[-1].schemata]


def test_the_matrix_filter_needs_a_dictionary_with_verbs_that_were_seen():
    with pytest.raises(InputError, match="--dictionary"):
        judged(ROWS, filter="matrix")
    with pytest.raises(InputError, match="no verb"):
        judged(ROWS, listing(other=["x"]), filter="matrix")


NAMES = ["none", "cutoff", "binomial", "t", "llr", "backoff", "matrix"]
SLOTS = st.sets(st.sampled_from(["np:nom", "np:acc", "np:dat", "sie", "infp"])).map(schema_key)
COUNTS = st.dictionaries(
    st.tuples(st.sampled_from("abz"), SLOTS), st.sampled_from([0.1, 0.7, 1, 2, 30, 500])
)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=12)
@given(COUNTS)
def test_every_filter_accounts_for_every_schema_in_any_order(name, counts):
    counts = {("a", "np:nom"): 3} | counts
    rows = [(*key, count) for key, count in counts.items()]
    verdicts = judged(rows, DICTIONARY, filter=name)
    assert verdicts.equals(judged(rows[::-1], DICTIONARY, filter=name))
    assert verdicts.schema == published.VERDICTS
    assert verdicts["score"].is_finite().all()
    assert sorted(verdicts.filter(pl.col("count") > 0).select(pl.nth(0, 1, 2)).rows()) == sorted(
        rows
    )
    believed = verdicts.filter("kept").select("verb", "schema").rows()
    for verb, schema, count, _, is_kept, target, reason in verdicts.rows():
        assert reason
        assert count or is_kept
        assert is_kept == (target == schema)
        if target:
            assert (verb, target) in believed
            assert set(slots_of(target)) <= set(slots_of(schema))
            assert not {"np:nom", "sie"} & (set(slots_of(schema)) - set(slots_of(target)))


@pytest.mark.parametrize("name", NAMES)
def test_no_rows_give_no_verdicts(name):
    assert judged([], DICTIONARY, filter=name).is_empty()


def selected(*rows):
    frame = pl.DataFrame(rows, ["schema", "count", "group"], orient="row")
    frame = frame.with_columns(verb=pl.lit("v")).with_row_index("row")
    assert selection.select(frame.reverse()).reverse().equals(selection.select(frame))
    return selection.select(frame).select("schema", "group").rows()


def test_em_by_hand():
    # One use is x or y, and x was seen once by itself: y's share is ½, ¼, ⅛.
    expected = selection.expected_counts(
        np.array([0, 0]), np.array([0, 1]), np.ones(2), np.array([1.0, 0.0]), rounds=3
    )
    assert expected.tolist() == [1.875, 0.125]


def test_em_chooses_what_the_other_uses_support():
    rivals = [("x", 1, "1"), ("y", 1, "1"), ("y", 1, "2"), ("z", 1, "2")]
    assert selected(*rivals) == [("y", "1"), ("y", "2")]
    assert selected(*rivals, ("x", 9, None)) == [("x", "1"), ("y", "2"), ("x", None)]


def test_of_equal_rivals_em_chooses_the_shortest_once():
    assert selected(("a b", 1, "1"), ("c", 1, "1"), ("c", 1, "1")) == [("c", "1")]
