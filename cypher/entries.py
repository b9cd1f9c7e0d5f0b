"""Reading and writing verbs' entries.

An entry is kept twice: whole, as compressed JSON on its verb's `Packed` node, from which valgraph
reads it; and projected onto the graph, for Cypher.
"""

import time
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec

from valgraph.cypher.connection import Connection, Step
from valgraph.cypher.difference import Difference
from valgraph.cypher.graph import Node, digest, projection, verb_uid
from valgraph.model.entry import Entry
from valgraph.model.errors import DatabaseError
from valgraph.support.progress import Advance

Placed = tuple[Entry, bytes]
_NODES_A_TRANSACTION = 8_000
_VERBS_A_BATCH = 200
_BATCHES_AHEAD = 12
_READINGS = 5
_TIDYING: list[Step] = [
    ("delete_empty_verbs", {}),
    ("delete_loose_words", {}),
    ("delete_withdrawn_sources", {}),
]
_DECODER = msgspec.json.Decoder(Entry)


class _Stored(NamedTuple):
    """An entry with its JSON, its placing and their hash."""

    entry: Entry
    text: bytes
    placing: bytes
    digest: str

    @classmethod
    def of(cls, entry: Entry, placing: bytes, text: bytes | None = None) -> Self:
        text = text or msgspec.json.encode(entry)
        return cls(entry, text, placing, digest(text, placing))

    def graph(self, packed: bytes | None = None) -> Node:
        verb = projection(self.entry)
        if not self.entry.is_blank:
            verb.properties["digest"] = self.digest
            own = {"entry": packed or zlib.compress(self.text, 1), "placing": self.placing}
            verb.add("Packed", "", "", own)
        return verb


def read_entries(connection: Connection, verbs: Sequence[tuple[str, str]]) -> Iterator[Entry]:
    """The entries of those of these (language, lemma) pairs that have one, in the same order."""
    for uids in _batches_of_uids(verbs):
        found: dict[str, Entry] = {}
        wanted = uids
        # Neo4j may show a long value half replaced. Its checksum then fails, and it is read again.
        for attempt in range(_READINGS):
            time.sleep(0.05 * attempt)
            rows = connection.read("read_entries", uids=wanted)
            for uid, packed in rows:
                with suppress(TypeError, zlib.error, msgspec.DecodeError):
                    found[uid] = _DECODER.decode(zlib.decompress(packed))
            if not (wanted := [uid for uid, _ in rows if uid not in found]):
                break
        else:
            raise DatabaseError(
                f"the entry of {wanted[0].split(':', 2)[2]} was changed by something other than "
                "valgraph; `valgraph build --force` writes it anew"
            )
        yield from (found[uid] for uid in uids if uid in found)


def verified(
    connection: Connection, verbs: Sequence[tuple[str, str]]
) -> Iterator[tuple[str, Entry | None]]:
    """Each lemma with its entry, or with None if that is unreadable or its graph differs."""
    for uids in _batches_of_uids(verbs):
        stored = _stored(connection, uids)
        differing = Difference([graph for _, graph in stored.values()]).compare(connection, {})
        for uid in uids:
            is_sound = uid in stored and uid not in differing
            yield uid.split(":", 2)[2], stored[uid][0] if is_sound else None


def _stored(connection: Connection, uids: list[str]) -> dict[str, tuple[Entry, Node]]:
    """Those of these verbs' entries that can be read, each with the graph that it should have."""
    found = {}
    for uid, packed, placing in connection.read("read_packed", uids=uids):
        with suppress(TypeError, KeyError, zlib.error, msgspec.DecodeError):
            text = zlib.decompress(packed)
            stored = _Stored.of(_DECODER.decode(text), placing, text)
            if (graph := stored.graph(packed)).address == uid:
                found[uid] = stored.entry, graph
    return found


def _batches_of_uids(verbs: Sequence[tuple[str, str]]) -> Iterator[list[str]]:
    for start in range(0, len(verbs), _VERBS_A_BATCH):
        yield [verb_uid(*verb) for verb in verbs[start : start + _VERBS_A_BATCH]]


def steps_of(connection: Connection, entries: Iterable[Placed]) -> list[Step]:
    """The statements that make these the stored entries. A blank one is removed."""
    verbs = [_Stored.of(*each).graph() for each in entries]
    return [*_steps(connection, verbs, thorough=False), ("delete_loose_words", {})]


def _steps(connection: Connection, verbs: Sequence[Node], thorough: bool) -> list[Step]:
    stored = {} if thorough else _stored(connection, [verb.address for verb in verbs])
    difference = Difference(verbs)
    difference.compare(connection, {uid: graph for uid, (_, graph) in stored.items()})
    return difference.steps()


class EntryWriter:
    """Writes a language's entries, each within one transaction, while more are being made.

    `written` and `removed` count entries, and `nodes` has how many nodes were `created` and
    `deleted`. They are final when the `with` block has ended.
    """

    def __init__(self, connection: Connection, lang: str, force: bool, advance: Advance) -> None:
        self._connection, self._lang, self._force, self._advance = connection, lang, force, advance
        # The verbs that have a node and have not been put. One without an entry has no digest.
        self._others: dict[str, str | None] = dict(
            map(tuple, connection.read("read_digests", lang=lang))
        )
        self._put: set[str] = set()
        self._batch: list[Node] = []
        self._size = self._entries = 0
        self._all_new = True
        self._pool = ThreadPoolExecutor(1)
        self._waiting: deque[tuple[Future[Counter[str]], int]] = deque()
        self.written = self.removed = 0
        self.nodes: Counter[str] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        try:
            if not error:
                self._send(ahead=0)
                self.nodes += self._connection.write(_TIDYING)
        finally:
            self._pool.shutdown(cancel_futures=True)

    def put(self, entries: Iterable[Placed]) -> None:
        """Store entries with their placings, each verb once. A blank entry is removed."""
        for entry, placing in entries:
            if entry.lemma in self._put:
                raise ValueError(f"{entry.lemma} was put twice")
            self._put.add(entry.lemma)
            stored = _Stored.of(entry, placing)
            if not self._force and self._others.get(entry.lemma) == stored.digest:
                del self._others[entry.lemma]
                self._advance(1)
            else:
                self._entries += 1
                self._add(stored)

    def remove_others(self) -> None:
        """Delete the language's entries that were not put."""
        for lemma in sorted(lemma for lemma, known in self._others.items() if known):
            self._add(_Stored.of(Entry(self._lang, lemma, 0, (), ()), b""))

    def _add(self, stored: _Stored) -> None:
        entry = stored.entry
        self._all_new &= entry.lemma not in self._others
        had_entry = self._others.pop(entry.lemma, None) is not None
        self.written += not entry.is_blank
        self.removed += entry.is_blank and had_entry
        self._batch.append(stored.graph())
        for schema in entry.all_schemata:
            self._size += 1 + sum(
                map(len, (schema.frames, schema.compound_frames, schema.examples))
            )
        if self._size >= _NODES_A_TRANSACTION or len(self._batch) >= _VERBS_A_BATCH:
            self._send(_BATCHES_AHEAD)

    def _send(self, ahead: int) -> None:
        """Hand the batch to the writing thread, and wait until it is at most `ahead` behind."""
        if verbs := self._batch:
            # A stored graph is read between writes, since a traversal can straddle a commit.
            ready = Difference(verbs).steps() if self._all_new else None
            writing = self._pool.submit(self._write, ready, [] if ready else verbs)
            self._waiting.append((writing, self._entries))
            self._batch, self._size, self._entries, self._all_new = [], 0, 0, True
        while self._waiting and (len(self._waiting) > ahead or self._waiting[0][0].done()):
            writing, entries = self._waiting.popleft()
            self.nodes += writing.result()
            self._advance(entries)

    def _write(self, ready: list[Step] | None, verbs: Sequence[Node]) -> Counter[str]:
        return self._connection.write(ready or _steps(self._connection, verbs, self._force))
