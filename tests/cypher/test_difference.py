"""Entries as they are stored, and writing only the difference."""

import json
import random
import zlib

import pytest
from corpora import READING, SHOPPING, exported, random_counts, rebuilt
from msgspec.structs import replace

from valgraph.cypher.connection import Connection
from valgraph.cypher.entry_writer import batches
from valgraph.cypher.graph import KINDS, OWNED_KINDS, digest, projection
from valgraph.cypher.store import Store
from valgraph.model.entries.entry import Entry
from valgraph.support.progress import silent

IN_ENTRIES = "|".join(["Verb", *OWNED_KINDS])


@pytest.fixture
def store(lexicon, address, write):
    lexicon.load([write("a.conllu", SHOPPING + READING), write("b.tsv", random_counts(1))], "pl")
    opened = Store(Connection(address))
    yield opened
    opened.connection.close()


def put(store, pairs, force=False):
    with store.writing("test", silent):
        writer = store.entry_writer("pl", force=force)
        writer.write(batches(pairs, writer.digests))
        writer.finish()
    return writer.written, writer.removed, writer.nodes["created"], writer.nodes["deleted"]


def graph(cypher):
    """Every node of the entries, named by the keys on its way from the verb, with its links."""
    name = (
        "coalesce({0}.uid, head([path = (:Verb)-[:{1}*]->({0}) |"
        " [each IN nodes(path) | [labels(each), coalesce(each.uid, each.part)]]]))"
    )
    owned = "|".join(kind.owned_by for kind in OWNED_KINDS.values())
    rows = cypher(
        f"MATCH (n:{IN_ENTRIES}) RETURN {name.format('n', owned)} AS name,"
        " n {.*, revision: 0} AS own,"
        f" COLLECT {{ MATCH (n)-[r]->(m) RETURN [type(r), {name.format('m', owned)}, properties(r)]"
        " } AS links"
    )

    def text(value):
        return json.dumps(value, sort_keys=True, default=bytes.hex)

    return sorted(text([row["name"], row["own"], sorted(map(text, row["links"]))]) for row in rows)


def test_any_series_of_differences_gives_the_graph_of_a_first_writing(
    store, lexicon, cypher, write
):
    states = [exported(lexicon)]
    lexicon.load(write("c.tsv", random_counts(2)), "pl", rho=4)
    states.append(exported(lexicon))
    lexicon.build(filter="none", method="average")
    lexicon.decide("reject", "kupić", schema="np:nom")
    states.append(exported(lexicon))
    draw = random.Random(0)
    for _ in range(3):
        lemmas = draw.sample([entry.lemma for entry in states[0]], 7)
        pairs = [(e, b"") for lemma in lemmas for e in draw.choice(states) if e.lemma == lemma]
        put(store, pairs)
        changed = graph(cypher)
        put(store, [])
        assert graph(cypher) == []
        put(store, pairs)
        assert changed == graph(cypher)
        assert {entry.lemma: entry for entry in exported(lexicon)} == {e.lemma: e for e, _ in pairs}


def test_only_nodes_whose_keys_come_or_go_are_created_or_deleted(store, lexicon, cypher, write):
    def keys(entries):
        parts = [part for entry in entries for part in projection(entry).parts.values()]
        words = {link[1] for part in parts for link in part.links if link[0] == "FILLED_BY"}
        return words | {address for part in parts for address in (part.address, *part.parts)}

    before = exported(lexicon)
    lexicon.load(write("c.conllu", SHOPPING.replace("samochód", "psa/pies")), "pl")
    after = exported(lexicon)
    cypher("MATCH (n:Valgraph) SET n.marked = true")
    written, _, created, deleted = put(store, [(entry, b"") for entry in before])
    assert written > len(before) / 2  # scores have moved in verbs without a new use
    assert (created, deleted) == (len(keys(before) - keys(after)), len(keys(after) - keys(before)))
    assert 0 < created + deleted < len(keys(before)) / 10
    assert cypher(f"MATCH (n:{IN_ENTRIES}|Word) WHERE n.marked IS NULL RETURN count(n) AS n") == [
        {"n": created}
    ]


def test_a_graph_is_read_whole_where_its_packed_entry_cannot_be_trusted(
    store, lexicon, cypher, write
):
    before = exported(lexicon)
    packed = cypher("MATCH (v:Verb)-[:HAS_PACKED]->(p) RETURN v.uid AS uid, p.entry AS entry")
    lexicon.load(write("c.tsv", random_counts(2)), "pl")
    # Each verb now claims to hold the very entry that is about to be written.
    cypher(
        "UNWIND $rows AS row MATCH (:Valgraph {uid: row.uid})-[:HAS_PACKED]->(p)"
        " SET p.entry = row.entry",
        rows=packed,
    )
    put(store, [(entry, b"") for entry in before])
    assert [entry for _, entry in store.verified_entries("pl")] == before


def test_only_declared_properties_are_stored(store, cypher):
    for label in ("Verb", *OWNED_KINDS):
        rows = cypher(f"MATCH (n:{label}) UNWIND keys(n) AS name RETURN DISTINCT name")
        assert {row["name"] for row in rows} <= {*KINDS[label].properties, "uid", "revision"}


def test_a_placing_is_stored_and_compared_and_the_revision_rises_with_each_writing(store, lexicon):
    def revision():
        return lexicon.query("MATCH (v:Verb {lemma: 'kupić'}) RETURN v.revision AS n")[0]["n"]

    entries = exported(lexicon)
    put(store, [(each, b"") for each in entries])
    first = revision()
    pairs = [(each, b"\0where" if each.lemma == "kupić" else b"") for each in entries]
    assert put(store, pairs) == (1, 0, 0, 0)
    assert put(store, pairs) == (0, 0, 0, 0)
    assert (store.placing("pl", "kupić"), store.placing("pl", "nic")) == (b"\0where", b"")
    assert revision() == first + 1
    assert put(store, pairs, force=True) == (len(entries), 0, 0, 0)
    assert (revision(), lexicon.check()) == (first + 2, [])


def test_a_decision_removes_a_blank_entry(store, lexicon):
    kept = replace(lexicon.entry("sprzedać"), comments=("So.",))
    with store.writing("test", silent):
        store.decide([], [(Entry("pl", "kupić", 0, (), ()), b""), (kept, b"x")])
    assert list(store.entries([("pl", "kupić"), ("pl", "sprzedać")])) == [kept]
    assert (store.strays(), store.placing("pl", "sprzedać")) == ({}, b"x")


def test_an_entry_stored_with_other_fields_than_todays_is_not_damaged(store, lexicon, cypher):
    before = lexicon.entry("sprzedać")
    match = "MATCH (v:Verb {lemma: 'sprzedać'})-[:HAS_PACKED]->(p)"
    (row,) = cypher(f"{match} RETURN p.entry AS entry, p.placing AS placing")
    fields = json.loads(zlib.decompress(row["entry"])) | {"withdrawn": 1}
    del fields["comments"]
    text = json.dumps(fields).encode()
    cypher(
        f"{match} SET p.entry = $packed, v.digest = $digest",
        packed=zlib.compress(text),
        digest=digest(text, row["placing"]),
    )
    assert (lexicon.entry("sprzedać"), lexicon.check()) == (before, [])


def test_only_the_best_examples_and_the_pinned_ones_are_nodes(store, lexicon):
    entry = lexicon.entry("kupić")
    schema = entry.schemata[0]
    many = tuple(replace(schema.examples[0], id=str(n), pinned=n == 4) for n in range(6))

    def positions(count):
        own = entry.with_schemata([replace(schema, count=count, examples=many)])
        verb = projection(replace(own, meanings=(), alternations=()))
        parts = verb.part("Schema", schema.key).parts.values()
        return [each.properties["position"] for each in parts if each.label == "Example"]

    assert (positions(19), positions(20)) == ([0, 4], [0, 1, 2, 4])


def test_the_driver_does_not_print_what_it_writes(store):
    class Unprintable(str):
        def __repr__(self):
            raise AssertionError

    word = [Unprintable("word:pl:nowość"), "pl", "nowość"]
    assert store.connection.write([("create_words", {"words": [word]})])["created"] == 1


def test_a_build_rewrites_a_graph_that_another_projection_made(store, lexicon, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("valgraph.cypher.graph._VERSION", 0)
        patch.setattr("valgraph.cypher.graph._LEAST_FOR_A_LINK", 1)
        lexicon.build(force=True)
    assert lexicon.check()
    rebuilt(lexicon)
    assert lexicon.check() == []
