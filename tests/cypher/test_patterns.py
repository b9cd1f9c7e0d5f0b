"""The links from schemata to their words and their sources."""

import pytest
from corpora import READING, SHOPPING, exported, random_counts

from valgraph.cypher.connection import Connection
from valgraph.cypher.store import Store
from valgraph.support.progress import silent

DRINKING = """verb\tschema\theads\tcount
pić\tnp:acc np:nom\twino|ojciec\t7
pić\tnp:acc\twino\t2
pić\tnp:acc np:nom\twoda|matka\t1
lać\tnp:acc np:nom\twino|matka\t3
szumieć\tnp:nom\twino\t2.5
"""


@pytest.fixture
def drinking(lexicon, preload):
    preload("drinking.tsv", DRINKING, filter="none")
    return lexicon


def linked(cypher, link, name):
    rows = cypher(
        f"MATCH (v:Verb)-[:HAS_SCHEMA]->(s)-[link:{link}]->(other)"
        f" RETURN [v.lemma, s.key, link.slot, other.{name}, link.count] AS row"
    )
    return sorted(row["row"] for row in rows)


def assert_links_follow_entries(lexicon, cypher):
    schemata = [(entry.lemma, each) for entry in exported(lexicon) for each in entry.all_schemata]
    assert linked(cypher, "SEEN_IN", "name") == sorted(
        [verb, schema.key, None, name, count]
        for verb, schema in schemata
        for name, count in schema.sources.items()
    )
    fillers = sorted(
        [verb, schema.key, slot, word, count]
        for verb, schema in schemata
        for slot, words in schema.fillers.items()
        for word, count in words.items()
        if count >= 2
    )
    assert linked(cypher, "FILLED_BY", "lemma") == fillers
    uids = cypher("MATCH (n:Valgraph) WHERE n.uid =~ '(word|source):.*' RETURN n.uid AS uid")
    assert {row["uid"] for row in uids} == {
        *(f"word:pl:{row[3]}" for row in fillers),
        *(f"source:{source.name}" for source in lexicon.sources()),
    }
    assert lexicon.check() == []


def test_which_verbs_take_a_word(drinking):
    assert [tuple(row.values()) for row in drinking.query("takes-word", {"word": "wino"})] == [
        ("pić", "np:acc", 9),
        ("lać", "np:acc", 3),
        ("szumieć", "np:nom", 2.5),
    ]
    assert drinking.query("takes-word", {"word": "wino", "lang": "en"}) == []


def test_how_often_in_each_source(lexicon, write):
    lexicon.load([write("b.conllu", SHOPPING), write("a: 1.conllu", READING)], "pl")
    assert lexicon.query("by-source", {"verb": "kupić"}) == [
        {"schema": "np:acc np:nom", "source": "b", "count": 3},
        {"schema": "np:acc np:nom", "source": "a: 1", "count": 1},
    ]


def test_the_links_follow_loads_decisions_and_removals(drinking, cypher, write):
    drinking.load(write("more.tsv", random_counts(1, 60)), "pl")
    assert_links_follow_entries(drinking, cypher)
    drinking.decide("reject", "pić", schema="np:acc np:nom")
    assert_links_follow_entries(drinking, cypher)
    drinking.remove("more")
    assert_links_follow_entries(drinking, cypher)


def test_a_source_that_comes_back_before_a_build_has_its_links(drinking, cypher, address, tmp_path):
    drinking.backup(tmp_path / "backup.zip")
    store = Store(Connection(address))
    with pytest.raises(KeyboardInterrupt), store.writing("remove", silent):  # noqa: PT012
        store.change(store.one_language("pl"), removed=["drinking"])
        raise KeyboardInterrupt
    store.connection.close()
    assert cypher("MATCH (source:Source) RETURN source") == []
    (report,) = drinking.restore(tmp_path / "backup.zip", replace=True)
    assert report.written == 0
    assert_links_follow_entries(drinking, cypher)


def test_a_word_that_users_have_linked_to_stays(drinking, cypher):
    cypher("MATCH (word:Word {lemma: 'wino'}) CREATE (:Note)-[:ABOUT]->(word)")
    drinking.remove("drinking")
    assert cypher("MATCH (word:Word) RETURN word.lemma AS lemma") == [{"lemma": "wino"}]
