"""Time writing a lexicon's graph beside py2neo's bulk merge and batched UNWIND … MERGE.

Usage: uv run benchmarks/writing.py DATA

Each writes the same nodes, relationships and properties into a new server, and is checked to have
done so. The peers get keys with a constraint, and their rows are made before the clock starts;
valgraph's clock includes making its own from entries.
"""

import gc
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import neo4j
import py2neo
from measuring import CORPORA, new_server
from py2neo.bulk import merge_nodes, merge_relationships

from valgraph import Lexicon
from valgraph.cypher import entry_writer
from valgraph.cypher.connection import Connection
from valgraph.cypher.graph import OWNED_KINDS
from valgraph.cypher.store import Store
from valgraph.support.address import Address
from valgraph.support.progress import silent
from valgraph.support.threads import in_threads

BATCH = 10_000
IN_ENTRIES = "|".join(["Verb", *OWNED_KINDS])
NODES = f"""MATCH (n:{IN_ENTRIES}|Category|Word|Source)
RETURN [l IN labels(n) WHERE l <> 'Valgraph'][0], elementId(n),
CASE WHEN n:Source THEN n {{.uid}} ELSE properties(n) END"""
EDGES = f"MATCH (a:{IN_ENTRIES})-[r]->(b) RETURN type(r), elementId(a), elementId(b), properties(r)"
SIZE = f"""MATCH (n:{IN_ENTRIES}) RETURN count(n), sum(size([k IN keys(n) WHERE k <> 'k'])),
sum(COUNT {{ (n)-->() }})"""


def rows(address: Address, query: str) -> list[list]:
    with driver_of(address) as driver, driver.session() as session:
        return session.run(query).values()


def driver_of(address: Address) -> neo4j.Driver:
    auth = address.username, address.password
    return neo4j.GraphDatabase.driver(address.uri, auth=auth, notifications_min_severity="OFF")


def batches(groups: dict) -> Iterator[tuple]:
    for kind, members in groups.items():
        for start in range(0, len(members), BATCH):
            yield kind, members[start : start + BATCH]


def race(data: Path, lang: str) -> None:
    with new_server(), Lexicon() as lexicon:
        lexicon.load(sorted(data.glob(CORPORA[lang])), lang, source="corpus")
        entries, address = list(lexicon.entries()), lexicon.address
        nodes, edges, keys, size = defaultdict(list), defaultdict(list), {}, rows(address, SIZE)
        for label, id, properties in rows(address, NODES):
            nodes[label].append(properties | {"k": keys.setdefault(id, len(keys))})
        for kind, start, end, properties in rows(address, EDGES):
            # A frame may select one category in two slots, so the slot is part of that key.
            edges[kind, "slot" in properties].append((keys[start], properties, keys[end]))

    def by_valgraph(address: Address) -> None:
        store = Store(Connection(address))
        with store.writing("benchmark", silent):
            writer = store.entry_writer(lang)
            ready = entry_writer.batches(((entry, b"") for entry in entries), writer.digests)
            for _ in in_threads(lambda batch: writer.write([batch]), ready, threads=1):
                pass
            writer.finish()
        store.connection.close()

    def by_unwind(address: Address) -> None:
        with driver_of(address) as driver:
            for label, batch in batches(nodes):
                merge = (
                    f"UNWIND $rows AS row MERGE (n:Valgraph {{k: row.k}}) SET n:{label}, n += row"
                )
                driver.execute_query(merge, rows=batch)
            for (kind, has_slot), batch in batches(edges):
                driver.execute_query(
                    "UNWIND $rows AS row "
                    "MATCH (a:Valgraph {k: row[0]}) MATCH (b:Valgraph {k: row[2]}) "
                    f"MERGE (a)-[r:{kind} {'{slot: row[1].slot}' * has_slot}]->(b) "
                    "SET r += row[1]",
                    rows=batch,
                )

    def by_py2neo(address: Address) -> None:
        graph, key = py2neo.Graph(address.uri, auth=("neo4j", address.password)), ("Valgraph", "k")
        for label, batch in batches(nodes):
            merge_nodes(graph.auto(), batch, key, labels={label})
        for (kind, has_slot), batch in batches(edges):
            merge_relationships(graph.auto(), batch, (kind, *["slot"] * has_slot), key, key)

    def seconds(write: Callable[[Address], None]) -> float:
        with new_server() as server:
            address = server.start()
            if write is not by_valgraph:
                rows(address, "CREATE CONSTRAINT FOR (n:Valgraph) REQUIRE n.k IS UNIQUE")
            start = time.perf_counter()
            write(address)
            taken = time.perf_counter() - start
            assert rows(address, SIZE) == size, write
        return taken

    ours = seconds(by_valgraph)
    print(f"{lang}: {size[0][0]:,} nodes, {size[0][2]:,} relationships\n  valgraph: {ours:.1f} s")
    for name, peer in {"UNWIND … MERGE": by_unwind, "py2neo": by_py2neo}.items():
        theirs = seconds(peer)
        print(f"  {name}: {theirs:.1f} s, {theirs / ours:.1f}×", flush=True)


if __name__ == "__main__":
    gc.disable()
    for language in sys.argv[2:] or CORPORA:
        race(Path(sys.argv[1]), language)
