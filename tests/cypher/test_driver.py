"""What goes wrong between valgraph and Neo4j, and what a dead job leaves to an export."""

import json
import socket
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit

import pytest
from corpora import READING, SHOPPING
from neo4j import exceptions
from processes import obstacle, started, until

from valgraph import Address, Lexicon
from valgraph.cypher.connection import Connection, explained
from valgraph.model.errors import DatabaseError
from valgraph.support.garbage import seldom_collecting

COMMIT = b"\x00\x02\xb0\x12"  # Bolt's message, after its length


@contextmanager
def unreliable(address, cuts):
    """A way to the tests' server that breaks once at each of `cuts`, as the client sends it."""
    server = urlsplit(address.uri)

    def relay(source, target, cuts):
        with suppress(OSError), source:
            while data := source.recv(2**16):
                if cuts and cuts[0] in data:
                    del cuts[0]
                    break
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near, far = (
                    door.accept()[0],
                    socket.create_connection((server.hostname, server.port)),
                )
                Thread(target=relay, args=(near, far, cuts), daemon=True).start()
                Thread(target=relay, args=(far, near, []), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as door:
        Thread(target=accept, daemon=True).start()
        uri = f"bolt://127.0.0.1:{door.getsockname()[1]}"
        yield Address(uri, address.username, address.password, address.database)


def test_a_job_outlasts_broken_connections_in_taking_the_lock(lexicon, address, write, monkeypatch):
    monkeypatch.setattr("valgraph.cypher.connection._SECONDS_BETWEEN_TRIES", 0.1)
    cuts = [b"lock.held = true", b"SET lexicon.writer", b"TERMINATE TRANSACTIONS write"]
    with unreliable(address, cuts) as way, Lexicon(way) as far:
        far.load(write("a.conllu", SHOPPING), "pl")
    assert (cuts, lexicon.check(), len(lexicon.sources())) == ([], [], 1)


def test_a_broken_commit_is_told_as_uncertain(lexicon, address):
    with unreliable(address, [COMMIT]) as way:
        connection = Connection(way)
        with pytest.raises(DatabaseError, match="may or may not be stored"):
            connection.write([("mark_stale", {"lang": "pl"})])
        connection.close()


@pytest.mark.parametrize("given", ["soon", "-1", "nan", "inf"])
def test_a_bad_time_to_retry_is_named(given, address, monkeypatch):
    monkeypatch.setenv("VALGRAPH_RETRY_SECONDS", given)
    with pytest.raises(DatabaseError, match=f"VALGRAPH_RETRY_SECONDS is '{given}'"):
        Connection(address)


def test_a_missing_database_is_named(address):
    elsewhere = Address(address.uri, address.username, address.password, "absent")
    with Lexicon(elsewhere) as lexicon, pytest.raises(DatabaseError, match="NEO4J_DATABASE"):
        lexicon.sources()


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (exceptions.SessionExpired("x"), "cannot reach"),
        (exceptions.UnsupportedServerProduct("Other/1"), "these settings: Other/1"),
        (exceptions.ConnectionAcquisitionTimeoutError("x"), "no connection in time"),
        (exceptions.BrokenRecordError("torn"), "the driver failed.*torn"),
    ],
)
def test_only_an_absent_server_is_told_as_out_of_reach(error, words):
    with pytest.raises(DatabaseError, match=words):
        raise explained(error, Address("bolt://127.0.0.1:1"))


@pytest.mark.parametrize("killed", [True, False])
def test_an_export_has_all_of_a_killed_or_running_load(
    lexicon, preload, environment, cypher, write, killed
):
    preload("a.conllu", SHOPPING)
    more, path = write("b.conllu", READING), write("out.jsonl", "")
    waiting = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.valgraph_lock IS NOT NULL RETURN 1"
    with (
        ThreadPoolExecutor() as pool,
        started("load", more, "--lang", "pl", env=environment) as load,
    ):
        with obstacle(lexicon.address, "kupić"):
            until(lambda: len(lexicon.sources()) == 2 and lexicon.stale())
            export = pool.submit(lexicon.export, path)
            until(lambda: len(cypher(waiting)) == 2)
            if killed:
                load.kill()
        export.result()
        assert (load.wait() != 0) == killed
    lines = map(json.loads, path.read_text("utf-8").splitlines())
    assert {line["lemma"]: line["count"] for line in lines}["kupić"] == 4
    assert (lexicon.stale(), lexicon.check()) == ([], [])


def test_an_export_that_cannot_finish_the_build_is_refused(lexicon, preload, cypher, write):
    preload("a.conllu", SHOPPING)
    lexicon.export(path := write("out.jsonl", ""))
    before = path.read_bytes()
    cypher("MATCH (language:Language) SET language.stale = true")
    cypher("MATCH (chunk:Valgraph) WHERE chunk.bytes IS NOT NULL DETACH DELETE chunk")
    for ask in (lambda: lexicon.export(path), lexicon.to_dataframe, lexicon.to_networkx):
        with pytest.raises(DatabaseError, match="entries of pl are out of date"):
            ask()
    assert path.read_bytes() == before


def test_what_was_written_is_not_kept_until_garbage_is_collected(lexicon):
    class Row(list):
        pass

    connection, row = Connection(lexicon.address), Row(["verb:pl:pić", "pl", "pić"])
    kept = weakref.ref(row)
    with seldom_collecting():
        connection.write([("create_verbs", {"verbs": [row]})])
        del row
        assert kept() is None
    connection.close()
    assert lexicon.query("MATCH (verb:Verb) RETURN verb.lemma AS lemma") == [{"lemma": "pić"}]
