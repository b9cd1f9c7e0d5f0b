import csv
import io
import json
from itertools import combinations_with_replacement

import numpy as np
import polars as pl
import pytest
from corpora import counts
from hypothesis import given
from hypothesis import strategies as st
from paper import COMPOUND_FRAMES, as_counts
from scipy.stats import bootstrap
from sklearn import metrics

from valgraph.analytics.evaluate import compound_scores, schema_scores
from valgraph.jobs.evaluate import evaluate
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Example, Frame, Schema
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import CategoryLink


def listing(**verbs):
    rows = [(verb, schema) for verb, schemata in verbs.items() for schema in schemata]
    return pl.DataFrame(rows, {"verb": pl.String, "schema": pl.String}, orient="row")


def test_comparable_schemata_are_merged():
    table = listing(a=["np:nom sentp:że", "or sentp:o:loc:że", "np:nom xp:adl", "advp np:subj"])
    assert schema_scores.comparable(table).rows() == [("a", "_"), ("a", "sentp:że")]
    assert schema_scores.comparable(table.with_columns(count=1.0), adverbials=True).rows() == [
        ("a", "advp", 2),
        ("a", "sentp:że", 2),
    ]


PAIRS = [(verb, schema) for verb in "ab" for schema in "wxyz"]


@given(st.sets(st.sampled_from(PAIRS)), st.sets(st.sampled_from(PAIRS)))
def test_precision_recall_and_f_are_scikit_learns(found, gold):
    expected = metrics.precision_recall_fscore_support(
        *([pair in each for pair in PAIRS] for each in (gold, found)),
        average="binary",
        zero_division=0,
    )
    tables = (
        pl.DataFrame([*each, ("c", "x")], ["verb", "schema"], orient="row")
        for each in (found, gold)
    )
    assert schema_scores.score(*tables, ["a", "b"]) == pytest.approx(expected[:3])


def test_a_part_of_a_maximal_schema_is_right_but_recalls_nothing():
    gold = listing(a=["np:acc np:dat", "np:gen sie"])
    found = listing(a=["np:acc", "np:gen", "np:gen sie", "infp"])
    assert schema_scores.score(found, gold, ["a"])[:2] == (0.25, 0.5)
    assert schema_scores.score(found, gold, ["a"], maximal=True)[:2] == (0.5, 0.5)


def test_the_bootstrap_is_close_to_scipys_and_seeded():
    right, wrong, missed = np.random.default_rng(0).integers(0, 6, (3, 200))
    tallies = pl.DataFrame(
        {"right": right, "found": right + wrong, "recalled": right, "listed": right + missed}
    )
    expected = bootstrap(
        (right, wrong + missed),
        lambda hits, errors, axis: 2 * hits.sum(axis) / (2 * hits + errors).sum(axis),
        paired=True,
        method="percentile",
        rng=0,
    )
    low, high = schema_scores.bootstrap(tallies)
    assert (low.f, high.f) == pytest.approx(tuple(expected.confidence_interval), abs=0.006)
    assert (
        (low, high) == schema_scores.bootstrap(tallies) != schema_scores.bootstrap(tallies, seed=1)
    )


def test_the_vote_is_on_the_verbs_that_all_have():
    golds = [listing(a="xy", b="x"), listing(a="xz", b="x"), listing(a="yx")]
    assert schema_scores.majority_vote(golds).rows() == [("a", "x"), ("a", "y")]
    assert schema_scores.majority_vote(golds[:2]).rows() == [("a", "x"), ("b", "x")]


def test_token_recall():
    tokens = listing(a=["x y", "x", "z"], b=["x"]).with_columns(count=pl.Series([5.0, 3, 2, 7]))
    assert schema_scores.token_recall(tokens, listing(a=["x y"])) == (10, 7, 0.5, 0.8)


def test_subject_agreement():
    found = listing(a=["np:acc np:nom", "np:dat np:nom", "infp", "np:gen"], b=["np:nom"])
    gold = listing(a=["np:acc np:nom", "np:dat", "infp", "infp np:nom"], b=["_"])
    assert schema_scores.subject_agreement(found, gold, ["a"]) == (3, pytest.approx(2 / 3))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_where_no_frame_is_alone_the_indices_are_scikit_learns(labels):
    found, gold = zip(*labels * 2, strict=True)
    pairs = compound_scores.count_pairs(dict(enumerate(found)), dict(enumerate(gold)))
    confusion = metrics.pair_confusion_matrix(gold, found)
    assert compound_scores.indices(pairs) == pytest.approx(
        (
            metrics.rand_score(gold, found),
            confusion[1, 1] / (confusion.sum() - confusion[0, 0]),
            metrics.fowlkes_mallows_score(gold, found),
        )
    )


PARTITIONS = st.dictionaries(st.sampled_from("abcdefg"), st.integers(0, 3))


@given(PARTITIONS, PARTITIONS)
def test_pairs_are_counted_as_by_listing_them(found, gold):
    def together(partition, one, other):
        members = [each for each in partition if partition[each] == partition.get(one)]
        return members == [one] if one == other else other in members

    cases = [
        (together(found, *pair), together(gold, *pair), pair[0] == pair[1])
        for pair in combinations_with_replacement(sorted(found.keys() | gold), 2)
    ]
    kinds = [case[:2] for case in cases if case != (False, False, True)]
    assert compound_scores.count_pairs(found, gold) == tuple(
        map(kinds.count, [(True, True), (True, False), (False, True), (False, False)])
    )


def entry(lemma, kept, dropped=None, frames=()):
    def schemata(part, status):
        return tuple(
            Schema(
                key=key,
                count=count,
                status=status,
                score=0,
                sources={},
                frames=tuple(Frame({"np:nom": name}, 1) for name in frames if key == "np:nom"),
                examples=(Example(f"{lemma} with {key}", "s", None, (), None),),
            )
            for key, count in part.items()
        )

    dropped = dropped or {}
    uses = sum((kept | dropped).values())
    return Entry("pl", lemma, uses, schemata(kept, "kept"), schemata(dropped, "dropped"))


ENTRIES = [
    entry(
        "dać",
        {"np:acc np:dat np:nom": 300, "np:acc np:nom": 100, "np:inst np:nom": 50},
        {"infp np:nom": 2, "np:gen np:nom prepnp:w:loc": 1},
    ),
    entry("spać", {"np:nom": 30}, frames=["animal", "person", "time", "unknown"]),
    entry("mżyć", {"_": 3}),
]
GOLD = """dać np:acc np:dat np:nom
dać infp np:nom
dać np:gen np:nom
dać np:nom sentp:że
spać np:nom
spać np:nom prepnp:z:inst
mżyć _
biec np:nom
"""


def test_only_shared_and_attested_verbs_are_scored(write):
    gold = write("gold.txt", GOLD)
    (result,) = evaluate(ENTRIES, gold, lang="pl").comparisons
    assert (result.verbs, result.exact) == (2, pytest.approx((2 / 4, 2 / 6, 0.4)))
    assert [(each.system, each.match, each.scores.precision) for each in result.measurements] == [
        ("lexicon", "exact", 0.5),
        ("lexicon", "contained", 0.75),
        ("two-frame baseline", "exact", 0.25),
        ("two-frame baseline", "contained", 0.75),
    ]
    assert evaluate(ENTRIES, gold, lang="pl", min_uses=0).comparisons[0].verbs == 3
    with pytest.raises(InputError, match=r"gold\.txt: .*--min-uses"):
        evaluate(ENTRIES, gold, lang="pl", min_uses=1000)
    with pytest.raises(InputError, match="give a gold"):
        evaluate(ENTRIES, [], lang="pl")


def test_several_golds_are_also_put_to_a_vote(write):
    golds = [write("a.txt", GOLD), write("b.txt", "spać\tV\t\n")]
    vote = evaluate(ENTRIES, golds, lang="pl").comparisons[-1]
    assert (vote.gold, vote.verbs, vote.exact) == ("majority vote", 1, (1, 1, 1))
    apart = [write("c.txt", "dać np:nom"), golds[1]]
    assert evaluate(ENTRIES, apart, lang="pl", audit=True).comparisons[-1].verbs == 0


def test_the_audit_tells_absent_from_too_rare(write):
    (result,) = evaluate(ENTRIES, write("gold.txt", GOLD), lang="pl", audit=True).comparisons
    assert [(each.kind, each.schema, each.count, each.example) for each in result.audit] == [
        ("not listed", "np:inst", 50, "dać with np:inst np:nom"),
        ("part of a listed schema", "np:acc", 100, "dać with np:acc np:nom"),
        ("seen, not kept", "infp", 2, "dać with infp np:nom"),
        ("seen, not kept", "np:gen", 1, "dać with np:gen np:nom prepnp:w:loc"),
        ("absent", "sentp:że", 0, None),
        ("too rare to tell", "prepnp:z:inst", 0, None),
    ]


def test_table_1_by_hand(write):
    graph = [
        CategoryLink("animal", "person", 1),
        CategoryLink("person", "group", 3),
        CategoryLink("group", "time", 6),
    ]
    gold = write("g.tsv", "verb\tschema\tcategories\nspać\tnp:nom\tanimal,person,group\n")
    (result,) = evaluate(ENTRIES, gold, lang="pl", category_graph=graph).comparisons
    aggl = {row.frames: row.average for row in result.compound_frames if row.method == "Aggl"}
    assert len(result.compound_frames) == 9
    # b, c, g, n are 1, 1 (time alone), 2, 3 on the union, and 1, 1 (group alone), 2, 0 by hand.
    assert aggl["union"] == pytest.approx((4 / 7, 1 / 4, 1 / 6**0.5))
    assert aggl["intersection"] == (1, 1, 1)
    assert aggl["hand"] == pytest.approx((1 / 4, 1 / 4, 1 / 6**0.5))


def test_large_schemata_weigh_more_in_the_cumulative_indices():
    rows = [("a", "act", 1), ("b", "act", 2), ("b", "event", 2), ("b", "time", 2)]
    gold = pl.DataFrame(rows, ["verb", "frame", "compound"], orient="row")
    gold = gold.with_columns(schema=pl.lit("np:nom"))
    graph = [CategoryLink("act", "event", 3), CategoryLink("event", "time", 3)]
    row = compound_scores.validate(gold.drop("compound"), gold, graph)[0]
    assert (row.average.jaccard, row.cumulative.jaccard) == pytest.approx((1 / 2, 1 / 7))


def test_the_command_scores_the_papers_example(lexicon, valgraph, write):
    lexicon.load(write("paper.tsv", as_counts()), "pl", filter="none")
    key = ("proponować", "np:acc np:dat np:nom")
    rows = [(*key, "|".join(map(",".join, slots))) for slots in COMPOUND_FRAMES]
    gold = write("gold.tsv", counts(*rows, columns="verb schema categories"))
    tokens = [(*key, 3), ("proponować", "np:acc np:nom", 1)]
    corpus = write("tokens.tsv", counts(*tokens, columns="verb schema count"))

    printed = " ".join(valgraph("evaluate", gold, "--corpus", corpus).stdout.split())
    assert "lexicon exact 100.0 (100.0–100.0)" in printed
    assert "hand Aggl 1" + " 100.0" * 6 in printed
    assert "lexicon 4 0 75.0 100.0" in printed
    figures = json.loads(valgraph("evaluate", gold, "--corpus", corpus, "--format", "json").stdout)
    assert [row["value"] for row in figures if row["measure"] == "token recall"] == [
        0.75,
        1,
        0.25,
        0.25,
    ]

    other = write("other.txt", "proponować infp np:nom")
    audit = csv.DictReader(
        io.StringIO(valgraph("evaluate", other, "--audit", "--format", "csv").stdout)
    )
    assert [row["kind"] for row in audit] == ["not listed", "absent"]

    lexicon.export(gold.with_name("own.jsonl"))
    (own,) = lexicon.evaluate(gold.with_name("own.jsonl")).comparisons
    assert own.exact == own.compound_frames[0].cumulative == (1, 1, 1)


def audited(write, gold, *schemata, adverbials=False):
    """The audit of one verb, given each schema's key, count and evidence."""
    kept = tuple(
        Schema(key=key, count=count, status="kept", score=0.5, sources={}, evidence=evidence)
        for key, count, evidence in schemata
    )
    entry = Entry("pl", "skoczyć", sum(each.count for each in kept), kept, ())
    lines = "".join(f"skoczyć {schema}\n" for schema in gold)
    result = evaluate([entry], write("g.txt", lines), lang="pl", audit=True, adverbials=adverbials)
    return [(each.kind, each.schema, each.count) for each in result.comparisons[0].audit]


@pytest.mark.parametrize("adverbials", [False, True])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("prepnp:z:gen", "advp"),
        ("prepnp:z:gen", "xp:abl"),
        ("prepnp:przez:acc", "xp:perl"),
        ("xp:adl", "prepnp:do:gen"),
    ],
)
def test_a_phrase_of_place_agrees_with_an_adverbial(write, ours, theirs, adverbials):
    schema = f"np:nom {ours}", 30, {}
    assert audited(write, [f"np:nom {theirs}"], schema, adverbials=adverbials) == []


@pytest.mark.parametrize(("ours", "theirs"), [("prepnp:z:gen", "xp:adl"), ("prepnp:o:loc", "advp")])
def test_an_adverbial_covers_only_its_own_forms(write, ours, theirs):
    found = audited(write, [f"np:nom {theirs}"], (f"np:nom {ours}", 30, {}))
    assert found[0] == ("not listed", ours, 30)


def test_the_audit_counts_uses_that_show_a_schema_and_puts_new_prepositions_first(write):
    assert audited(
        write,
        ["np:nom"],
        ("np:nom", 500, {}),
        ("np:dat np:nom", 90, {}),
        ("np:nom prepnp:o:loc", 60, {"without prepnp:o:loc": 45}),
        ("np:nom prepnp:za:acc", 20, {}),
    ) == [
        ("not listed", "prepnp:za:acc", 20),
        ("not listed", "prepnp:o:loc", 15),
        ("not listed", "np:dat", 90),
    ]
