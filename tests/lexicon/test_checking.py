"""`check`, and a database that valgraph shares with other data."""

import json

import pytest
from corpora import READING, SHOPPING, exported, random_counts

from valgraph.model.errors import DatabaseError

CHANGED = "other than valgraph"
# Each kind of damage, and what `check` says of it. These touch only what builds derive.
TO_ENTRIES = (
    ("MATCH (f:Frame) WITH f LIMIT 1 SET f.count = 99", CHANGED),
    ("MATCH (:Frame)-[r:PART_OF]->() WITH r LIMIT 1 DELETE r", CHANGED),
    ("MATCH (:Frame)-[r:SELECTS]->() WITH r LIMIT 1 DELETE r", CHANGED),
    ("MATCH (:CompoundFrame)-[r:SELECTS]->() WITH r LIMIT 1 SET r.count = 99", CHANGED),
    ("MATCH (f:Frame)-[:PART_OF]->(c) WITH f, c LIMIT 1 CREATE (f)-[:PART_OF]->(c)", CHANGED),
    ("MATCH ()-[r:EXPRESSES]->() WITH r LIMIT 1 DELETE r", CHANGED),
    ("MATCH (v:Verb) SET v.listed = 99", CHANGED),
    ("MATCH (p:Packed) SET p.placing = $bytes", CHANGED),
    ("MATCH (p:Packed) SET p.entry = $bytes", CHANGED),
    ("MATCH (m:Meaning) WITH m LIMIT 1 DETACH DELETE m", CHANGED),
    (
        "MATCH (s:Schema)-->(f:Frame) WITH s, f LIMIT 1"
        " CREATE (s)-[:HAS_FRAME]->(twin:Valgraph:Frame) SET twin = properties(f)",
        CHANGED,
    ),
    (
        "MATCH (s:Schema), (f:Frame) WHERE NOT (s)-->(f) CREATE (s)-[:HAS_FRAME]->(f)",
        "Frame nodes that are not of exactly one Schema",
    ),
    ("MATCH ()-[r:HAS_EXAMPLE]->() WITH r LIMIT 1 DELETE r", "exactly one Schema"),
    ("MATCH (v:Verb {lemma: 'sprzedać'}) DETACH DELETE v", "exactly one Verb"),
)
DAMAGE = (
    ("MATCH (s:Source) SET s.verb_uses = s.verb_uses + 1", "uses and the sources"),
    ("MATCH (l:Language) SET l.stale = true", "wait for a build"),
    ("MATCH (c:Category {name: 'shape'}) DETACH DELETE c", "category graph lacks shape"),
    ("MATCH (:Source)-->()-->(c:Chunk) SET c.bytes = $bytes", "source a: the stored table"),
    ("MATCH (:Source)-->()-[r:HAS_CHUNK]->() DELETE r", "chunks of no table"),
    ("MATCH (:Source)-[r:KEEPS]->() DELETE r", "without their observations"),
    ("MATCH (l:Language) DETACH DELETE l", "its language is missing"),
)


@pytest.mark.parametrize(("damage", "fault"), DAMAGE, ids=[fault for _, fault in DAMAGE])
def test_check_finds_damage(lexicon, preload, cypher, damage, fault):
    preload("a.conllu", SHOPPING)
    cypher(damage, bytes=b"junk")
    assert fault in "\n".join(lexicon.check())


def test_a_forced_build_mends_each_kind_of_damage_that_check_finds(lexicon, preload, cypher):
    preload("a.conllu", SHOPPING)
    for damage, fault in TO_ENTRIES:
        cypher(damage, bytes=b"junk")
        assert fault in "\n".join(lexicon.check()), damage
        lexicon.build(force=True)
        assert lexicon.check() == [], damage


def test_check_exits_with_8_until_a_build_has_mended_the_entries(
    lexicon, preload, valgraph, cypher
):
    preload("a.conllu", SHOPPING)
    before = exported(lexicon)
    for damage, _ in TO_ENTRIES:
        cypher(damage, bytes=b"junk")
    done = valgraph("check", "--json", fails=True)
    assert (done.returncode, len(json.loads(done.stdout)["faults"]) > 3) == (8, True)
    lexicon.build(force=True)
    assert (valgraph("check").stdout, exported(lexicon)) == ("All is well.\n", before)


def test_what_is_not_ours_is_neither_changed_nor_taken_for_ours(lexicon, write, cypher, tmp_path):
    lexicon.load([write("a.conllu", SHOPPING), write("b.tsv", random_counts(1, 40))], "pl")
    lexicon.decide("comment", "kupić", value="See to it.")
    lexicon.backup(tmp_path / "backup.zip")
    parameters = {"verb": "kupić", "slot": "np:acc", "category": "food"}
    names = ("examples", "misfits", "schemata", "selects", "takes", "verbs")

    def ours():
        answers = [lexicon.query(name, parameters) for name in names]
        sources = [(source.name, source.digest) for source in lexicon.sources()]
        return exported(lexicon), sources, lexicon.settings(), lexicon.decisions(), answers

    def theirs():
        return cypher(
            "MATCH (node:Theirs) RETURN labels(node) AS labels, properties(node) AS properties"
            " ORDER BY node.original"
        ), cypher(
            "MATCH (a)-[link {theirs: true}]->(b) RETURN elementId(link) AS id, properties(link),"
            " elementId(a), elementId(b) ORDER BY id"
        )

    before = ours()
    # A twin of the whole graph that lacks only our label, tied to the nodes of ours that last.
    cypher(
        "MATCH (node:Valgraph) CREATE (twin:Theirs) SET twin = properties(node),"
        " twin.original = elementId(node), twin:$([l IN labels(node) WHERE l <> 'Valgraph'])"
    )
    twins = {
        row["original"]: row["id"]
        for row in cypher("MATCH (n:Theirs) RETURN n.original AS original, elementId(n) AS id")
    }
    cypher(
        "MATCH (a:Valgraph)-[link]->(b:Valgraph)"
        " UNWIND [[$twins[elementId(a)], $twins[elementId(b)]]]"
        " + CASE WHEN a:Verb|Language THEN [[elementId(a), $twins[elementId(b)]]] ELSE [] END"
        " + CASE WHEN b:Verb|Category THEN [[$twins[elementId(a)], elementId(b)]] ELSE [] END"
        " AS ends MATCH (x) WHERE elementId(x) = ends[0] MATCH (y) WHERE elementId(y) = ends[1]"
        " CREATE (x)-[twin:$(type(link))]->(y)"
        " SET twin = properties(link), twin.theirs = true, twin.by = null",
        twins=twins,
    )
    cypher(
        "MATCH (v:Valgraph {uid: 'verb:pl:kupić'}),"
        " (w:Valgraph {uid: 'verb:pl:sprzedać'}), (c:Valgraph:Category {name: 'food'}),"
        " (d:Valgraph:Category {name: 'act'})"
        " CREATE (v)-[:HAS_MEANING {theirs: true}]->(c), (v)-[:SIMILAR_TO {theirs: true}]->(w),"
        " (c)-[:SIMILAR_TO {theirs: true, lang: 'pl', distance: 0.1}]->(d)"
    )
    foreign = theirs()
    assert (ours(), lexicon.check()) == (before, [])

    lexicon.load(write("a.conllu", READING), "pl", replace=True)
    lexicon.build(force=True, category_graph="default", rho=4)
    lexicon.remove("a")
    lexicon.remove("b")
    assert lexicon.verbs() == []
    lexicon.restore(tmp_path / "backup.zip", replace=True)
    assert theirs() == foreign
    assert (ours(), lexicon.check()) == (before, [])


def test_regrouping_a_damaged_entry_says_how_to_mend_it(lexicon, preload, cypher):
    preload("a.conllu", SHOPPING)
    cypher("MATCH (packed:Packed) SET packed.entry = $junk", junk=b"junk")
    with pytest.raises(DatabaseError, match="build --force"):
        lexicon.build(rho=3)
    lexicon.build(force=True)
    assert lexicon.check() == []
