"""What is in Neo4j, and how it changes."""

import gzip

import py2neo
import pytest
from corpora import READING, SHOPPING, exported, random_counts

from valgraph import Lexicon
from valgraph.model.errors import DatabaseError, FormatError, InputError


@pytest.fixture
def shopping(lexicon, preload):
    preload("shopping.conllu", SHOPPING)
    return lexicon


def test_the_graph_has_the_documented_shape(shopping, cypher, write):
    shopping.load(write("more.tsv", random_counts(1)), "pl", filter="cutoff", min_count=3)
    edges = cypher(
        "MATCH (a)-[edge]->(b) "
        "RETURN DISTINCT [l IN labels(a) WHERE l <> 'Valgraph'][0] + ' ' + type(edge)"
        " + ' ' + [l IN labels(b) WHERE l <> 'Valgraph'][0] AS edge"
    )
    assert {row["edge"] for row in edges} >= {
        "Verb HAS_SCHEMA Schema",
        "Verb HAS_DROPPED DroppedSchema",
        "Schema HAS_FRAME Frame",
        "Schema HAS_COMPOUND CompoundFrame",
        "Frame SELECTS Category",
        "Frame PART_OF CompoundFrame",
        "Frame SIMILAR_TO Frame",
        "CompoundFrame SELECTS Category",
        "Category SIMILAR_TO Category",
        "Example ILLUSTRATES CompoundFrame",
    }
    assert cypher("MATCH (n) WHERE NOT n:Valgraph RETURN n") == []


def test_frames_point_to_the_categories_that_the_entry_names(shopping, cypher):
    rows = cypher(
        "MATCH (:Verb {lemma: 'sprzedać'})-[:HAS_SCHEMA]->()-[:HAS_FRAME]->()-[s:SELECTS]->(c)"
        " RETURN s.slot AS slot, c.name AS name"
    )
    assert {row["slot"]: row["name"] for row in rows} == {"np:acc": "artifact", "np:nom": "person"}


def test_cypher_sees_a_schemas_count_in_each_source(shopping, cypher, write):
    shopping.load(write("reading.conllu", READING), "pl")
    (row,) = cypher("MATCH (:Verb {lemma: 'kupić'})-[:HAS_SCHEMA]->(s) RETURN s")
    assert (row["s"]["sources"], row["s"]["source_counts"], row["s"]["status"]) == (
        ["shopping", "reading"],
        [3, 1],
        "kept",
    )


def test_py2neo_reads_the_lexicon(shopping, address):
    graph = py2neo.Graph(address.uri, auth=(address.username, address.password))
    verb = graph.nodes.match("Verb", lang="pl", lemma="kupić").first()
    assert verb["count"] == 3
    assert [edge.end_node["key"] for edge in graph.match((verb,), "HAS_SCHEMA")] == [
        "np:acc np:nom"
    ]


def test_content_that_is_already_stored_is_reported_and_changes_no_entry(shopping, write):
    before = exported(shopping)
    again = write("twin/name.conllu.gz", gzip.compress(SHOPPING.encode()))
    report = shopping.load(again.parent, "pl")
    assert report.sources["twin"].repeated_files == [str(again)]
    assert (exported(shopping), [each.verb_uses for each in shopping.sources()]) == (before, [4, 0])


def test_each_path_is_a_source_unless_they_are_grouped(lexicon, wipe, write):
    paths = [write("a.conllu", SHOPPING), write("b/c.conllu", READING).parent]
    lexicon.load(paths, "pl")
    assert [source.name for source in lexicon.sources()] == ["a", "b"]
    wipe()
    lexicon.load(paths, "pl", source="both")
    assert [(source.name, len(source.files)) for source in lexicon.sources()] == [("both", 2)]


def test_one_bad_path_stops_the_whole_load(shopping, write):
    before = exported(shopping), shopping.sources(), shopping.settings()
    with pytest.raises(InputError, match=r"bad\.tsv, line 2"):
        shopping.load(
            [write("good.conllu", READING), write("bad.tsv", "verb,schema,count\nbyć,np:nom,x")],
            "pl",
            rho=5,
        )
    assert (exported(shopping), shopping.sources(), shopping.settings()) == before


def test_a_dry_run_reports_and_stores_nothing(lexicon, write):
    report = lexicon.load(write("a.conllu", SHOPPING), "pl", dry_run=True)
    assert (report.sources["a"].sentences, report.sources["a"].category_coverage) == (4, 1)
    assert lexicon.sources() == []


def test_a_repeated_load_finishes_a_stale_build(shopping, cypher, write):
    before = exported(shopping)
    cypher("MATCH (l:Language), (v:Verb {lemma: 'kupić'}) SET l.stale = true, v.digest = null")
    assert shopping.load(write("shopping.conllu", SHOPPING), "pl").build.written == 1
    assert exported(shopping) == before


def test_users_own_links_to_verbs_and_categories_outlive_builds(shopping, cypher, write):
    cypher(
        "MATCH (v:Verb {lemma: 'sprzedać'}), (c:Category {name: 'food'})"
        " CREATE (v)<-[:ABOUT]-(:Note)-[:ABOUT]->(c), (:Verb {lang: 'pl', lemma: 'kupić'})"
    )
    shopping.build(force=True)
    shopping.remove("shopping")
    assert shopping.verbs() == []
    assert cypher("MATCH (:Note)-[:ABOUT]->(x) RETURN count(x) AS n") == [{"n": 2}]
    assert cypher("MATCH (v:Verb {lemma: 'kupić'}) RETURN labels(v) AS labels") == [
        {"labels": ["Verb"]}
    ]


def test_coverage_does_not_count_users_own_links(shopping, cypher):
    before = shopping.query("coverage")
    cypher("MATCH (v:Verb) CREATE (v)-[:HAS_MEANING]->(:Sense), (v)-[:HAS_SCHEMA]->(:Pattern)")
    assert shopping.query("coverage") == before


def test_an_entry_is_read_from_its_packed_form_and_never_shown_damaged(shopping, cypher):
    before = shopping.entry("kupić")
    cypher("MATCH (f:Frame) SET f.count = 99")
    assert shopping.entry("kupić") == before
    for damage in ("SET p.entry = $junk", "DETACH DELETE p"):
        cypher(f"MATCH (p:Packed) {damage}", junk=b"junk")
        with pytest.raises(DatabaseError, match="build --force"):
            shopping.entry("kupić")
        shopping.build(force=True)
        assert shopping.entry("kupić") == before


def test_a_newer_format_is_refused_untouched(shopping, cypher, address, write):
    cypher("MATCH (l:Lexicon) SET l.format = 99")
    before = cypher("MATCH (n) RETURN count(n) AS n")
    with Lexicon(address) as later, pytest.raises(FormatError, match="upgrade valgraph"):
        later.load(write("a.conllu", READING), "pl")
    assert cypher("MATCH (n) RETURN count(n) AS n") == before
