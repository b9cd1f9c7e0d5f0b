"""Verbs' entries as they are stored.

An entry is kept twice: whole, as compressed JSON on its verb's `Packed` node, from which valgraph
reads it; and projected onto the graph, for Cypher.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
from isal import isal_zlib as zlib

from valgraph.cypher.connection import Connection, Reader, Step
from valgraph.cypher.difference import Difference
from valgraph.cypher.graph import Node, digest, projection, verb_uid
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.outline import Outline
from valgraph.model.errors import DatabaseError
from valgraph.support.threads import in_threads

# An entry with its placing, which says what each of the verb's uses counts for.
Placed = tuple[Entry, bytes]
# The most entries that are read, or that a build writes, in one transaction.
VERBS_A_BATCH = 200
# How often an entry that cannot be unpacked is read before it is taken to be damaged.
_READ_ATTEMPTS = 5
_DAMAGE: tuple[Any, ...] = (TypeError, zlib.error, msgspec.DecodeError)
Read = TypeVar("Read", Entry, Outline)


class Stored(NamedTuple):
    """An entry with its placing, and in `digest` the hash of both.

    The entry's JSON is either in `text` or in `compressed`. `replaces` is the stored entry that
    this one is to replace, if the caller has it already, which saves reading it again.
    """

    entry: Entry
    placing: bytes
    digest: str
    text: bytes = b""
    compressed: bytes = b""
    replaces: "Stored | None" = None

    @classmethod
    def of(cls, entry: Entry, placing: bytes, replaces: "Stored | None" = None) -> Self:
        """Encode and hash an entry that is yet to be stored."""
        text = msgspec.json.encode(entry)
        return cls(entry, placing, digest(text, placing), text, replaces=replaces)

    @classmethod
    def unpacked(cls, compressed: bytes, placing: bytes) -> Self:
        """Decode the entry that a `Packed` node holds."""
        text = zlib.decompress(compressed)
        entry = msgspec.json.decode(text, type=Entry)
        return cls(entry, placing, digest(text, placing), compressed=compressed)

    def compact(self) -> Self:
        """Return a copy with its JSON compressed, which is worth doing only before writing it."""
        return self._replace(text=b"", compressed=self.compressed or zlib.compress(self.text, 1))

    def graph(self) -> Node:
        """Return the verb's node with all its parts, including the `Packed` node."""
        verb = projection(self.entry)
        if not self.entry.is_blank:
            verb.properties["digest"] = self.digest
            verb.add(
                "Packed", "", "", {"entry": self.compact().compressed, "placing": self.placing}
            )
        return verb


def read_entries(
    connection: Connection, verbs: Sequence[tuple[str, str]], kind: type[Read]
) -> Iterator[Read]:
    """Yield the entry of each (language, lemma) pair, in order, skipping those that have none.

    `kind` is Entry, or Outline to decode only some fields. A damaged entry raises DatabaseError.
    """
    for uids in _batches_of_uids(verbs):
        found: dict[str, Read] = {}
        wanted = uids
        # Neo4j may show a long value half replaced. Its checksum then fails, and it is read again.
        for attempt in range(_READ_ATTEMPTS):
            time.sleep(0.05 * attempt)
            rows = connection.collected("read_entries", uids=wanted)
            for uid, packed in rows:
                with suppress(*_DAMAGE):
                    found[uid] = msgspec.json.decode(zlib.decompress(packed), type=kind)
            if not (wanted := [uid for uid, _ in rows if uid not in found]):
                break
        else:
            raise _damaged(wanted[0])
        yield from (found[uid] for uid in uids if uid in found)


def read_stored(connection: Connection, verbs: Sequence[tuple[str, str]]) -> Iterator[list[Stored]]:
    """Yield the entries of these (language, lemma) pairs with their placings, in batches.

    The caller must hold the lock, since an entry that is being replaced is not read again.
    """

    def unpacked(uid: str, compressed: bytes, placing: bytes) -> Stored:
        try:
            return Stored.unpacked(compressed, placing)
        except _DAMAGE:
            raise _damaged(uid) from None

    for uids in _batches_of_uids(verbs):
        yield [unpacked(*row) for row in connection.collected("read_packed", uids=uids)]


def _damaged(uid: str) -> DatabaseError:
    return DatabaseError(
        f"the entry of {uid.split(':', 2)[2]} was changed by something other than valgraph; "
        "`valgraph build --force` writes it anew"
    )


def verified(
    connection: Connection, verbs: Sequence[tuple[str, str]]
) -> Iterator[tuple[str, Entry | None]]:
    """Yield the lemma and the entry of each (language, lemma) pair, checked against the graph.

    The entry is None if it cannot be read, or if the graph differs from its projection.
    """

    def of_batch(uids: list[str], read: Reader) -> list[tuple[str, Entry | None]]:
        stored = _stored(read, uids)
        differing = Difference([graph for _, graph in stored.values()]).compare(read, {})
        sound = {uid: entry for uid, (entry, _) in stored.items() if uid not in differing}
        return [(uid.split(":", 2)[2], sound.get(uid)) for uid in uids]

    # One batch is compared while the server reads the next.
    batches = (partial(of_batch, uids) for uids in _batches_of_uids(verbs))
    return chain.from_iterable(in_threads(connection.read_together, batches, 2))


def _stored(read: Reader, uids: list[str]) -> dict[str, tuple[Entry, Node]]:
    """Return each readable entry with the graph that it should have, by its verb's uid."""
    found = {}
    for uid, packed, placing in read("read_packed", uids=uids):
        with suppress(KeyError, *_DAMAGE):
            stored = Stored.unpacked(packed, placing)
            if (graph := stored.graph()).address == uid:
                found[uid] = stored.entry, graph
    return found


def _batches_of_uids(verbs: Sequence[tuple[str, str]]) -> Iterator[list[str]]:
    for start in range(0, len(verbs), VERBS_A_BATCH):
        yield [verb_uid(*verb) for verb in verbs[start : start + VERBS_A_BATCH]]


def steps_of(read: Reader, entries: Sequence[Placed]) -> list[Step]:
    """Return the statements that store these entries, and then delete unused word nodes.

    A blank entry removes the stored one. Run them in the transaction that `read` belongs to.
    """
    stored = [Stored.of(*each) for each in entries]
    return [*changes(read, stored, thorough=False), ("delete_loose_words", {})]


def changes(read: Reader, entries: Sequence[Stored], thorough: bool) -> list[Step]:
    """Return the statements that turn the stored graph into that of these entries.

    What the graph holds is normally worked out from the packed entries. With `thorough`, they are
    not fetched, and the graph itself is read. Run the statements in the transaction of `read`.
    """
    verbs = [each.graph() for each in entries]
    known = {
        old.address: old for old in (each.replaces.graph() for each in entries if each.replaces)
    }
    # A blank entry needs no comparison: all its stored parts are deleted, whatever they hold.
    if not thorough and (uids := [v.address for v in verbs if v.parts and v.address not in known]):
        known |= {uid: graph for uid, (_, graph) in _stored(read, uids).items()}
    difference = Difference(verbs)
    difference.compare(read, known)
    return difference.steps()
