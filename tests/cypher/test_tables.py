"""Tables as chunks, and a verb's uses without the rest."""

import polars as pl
import pytest
from corpora import SHOPPING

from valgraph.cypher import tables
from valgraph.cypher.connection import Connection
from valgraph.cypher.store import Store
from valgraph.jobs.stored.language_parts import in_parts, uses_of
from valgraph.model.errors import DatabaseError
from valgraph.model.tables.observations import USE_ID, use_id
from valgraph.support.progress import silent


@pytest.fixture
def store(lexicon, address):
    connection = Connection(address)
    yield Store(connection)
    connection.close()


def test_some_verbs_are_read_without_the_chunks_of_others(store, cypher, monkeypatch):
    monkeypatch.setattr(tables, "_VERB_CHUNK_BYTES", 100)
    monkeypatch.setattr(tables, "_CHUNKS_A_READING", 7)
    verbs = ["żąć", "a", "𠮷", "ﬁt", "b", "ab"] * 20
    table = pl.DataFrame({"verb": verbs}).with_row_index()
    with store.writing("test", silent):
        key, empty = store.put_runs([table[:70], table[70:]]), store.put_table(table.clear())
        assert store.table(empty, ["a"]).equals(table.clear())
        assert store.table(key).sort("index").equals(table)
        for chosen in ([], ["none"], ["a", "żąć"], *([verb] for verb in set(verbs))):
            assert (
                store.table(key, chosen)
                .sort("index")
                .equals(table.filter(pl.col("verb").is_in(chosen)))
            )
        cypher("MATCH ()-[:HAS_CHUNK {first: '61'}]->(chunk) SET chunk.bytes = $b", b=b"x")
        assert len(store.table(key, ["żąć"])) == 20
        with pytest.raises(DatabaseError, match="damaged"):
            store.table(key, ["a"])
        cypher("MATCH ()-[:HAS_CHUNK {first: '61'}]->(chunk) DETACH DELETE chunk")
        with pytest.raises(DatabaseError, match="damaged"):
            store.table(key, ["a"])


def test_a_source_keeps_every_use(lexicon, store, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    uses = uses_of(store, "pl", ["kupić"])
    assert len(uses) == uses["text"].count() == lexicon.entry("kupić").count
    assert uses.select(USE_ID).rows() == [(use_id(*use),) for use in uses["text", "place"].rows()]
    assert uses["source", "document"].unique().rows() == [("a", "a.conllu")]
    (everything,) = in_parts(store, "pl")
    assert everything.select("file", "line", "place").is_unique().all()
    assert everything.filter(verb="kupić").drop("row").equals(uses.drop("row"))
