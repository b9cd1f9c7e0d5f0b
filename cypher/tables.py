"""Tables in Neo4j, as chunks that are each a whole Parquet file.

A table with a column `verb` is sorted by it, a run at a time, and each chunk knows its first and
last verb. So a few verbs' rows are fetched without the rest.
"""

import hashlib
import uuid
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

import polars as pl

from valgraph.cypher.connection import Connection
from valgraph.model.errors import DatabaseError
from valgraph.support.packing import packed, unpacked

# Sizes before compression. A chunk that is found by its verbs is read for a single entry.
_VERB_CHUNK_BYTES = 1_000_000
_OTHER_CHUNK_BYTES = 4_000_000
_CHUNKS_A_TRANSACTION = 32
_CHUNKS_A_READING = 256


def write(connection: Connection, runs: Iterable[pl.DataFrame]) -> str:
    """Store one or more runs of rows as a table, and give its key."""
    key, chunks, written, rows = f"table:{uuid.uuid4().hex}", _chunks(runs), 0, 0
    while some := list(islice(chunks, _CHUNKS_A_TRANSACTION)):
        numbered = [_stored(chunk, written + place) for place, chunk in enumerate(some)]
        written, rows = written + len(some), rows + sum(map(len, some))
        values = {"table": key, "chunks": numbered, "size": written, "rows": rows}
        connection.write([("write_chunks", values)])
    return key


def read(connection: Connection, key: str, verbs: Collection[str] | None = None) -> pl.DataFrame:
    """A table. If it has a column `verb`, then `verbs` may choose among its rows."""
    if verbs is None:
        return pl.concat(pieces(connection, key), rechunk=True)
    table = unpacked(*_contents(connection, key, verbs=[_bound(verb) for verb in verbs])[0])
    return table.filter(pl.col("verb").is_in(list(verbs))) if "verb" in table.columns else table


def pieces(connection: Connection, key: str) -> Iterator[pl.DataFrame]:
    """A table's rows, so many at a time as fit in memory."""
    start, size = 0, 1
    while start < size:
        contents, size = _contents(connection, key, span=[start, start + _CHUNKS_A_READING])
        start += _CHUNKS_A_READING
        yield unpacked(*contents)


def _chunks(runs: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    for number, run in enumerate(runs):
        by_verb = "verb" in run.columns
        if number == 0 and (by_verb or run.is_empty()):
            yield run.clear()  # every reading fetches this one, and so learns the columns
        size = _VERB_CHUNK_BYTES if by_verb else _OTHER_CHUNK_BYTES
        rows = max(1, len(run) * size // max(1, int(run.estimated_size())))
        ordered = run.sort(pl.col("verb").cast(pl.String), maintain_order=True) if by_verb else run
        yield from ordered.iter_slices(rows)


def _stored(chunk: pl.DataFrame, position: int) -> dict[str, Any]:
    content = packed(chunk)
    stored = {"position": position, "bytes": content, "crc": zlib.crc32(content)}
    if "verb" in chunk.columns and len(chunk):
        stored |= {"first": _bound(chunk["verb"][0]), "last": _bound(chunk["verb"][-1])}
    return stored


def _bound(verb: str | None) -> str:
    """In hexadecimal, which Neo4j is sure to put in the order that polars gives the verbs."""
    return (verb or "").encode(errors="replace").hex()


def _contents(
    connection: Connection, key: str, verbs: list[str] | None = None, span: list[int] | None = None
) -> tuple[list[bytes], int]:
    """The chosen chunks, checked, and how many the table has."""
    rows = connection.read("read_chunks", table=key, verbs=verbs, span=span)
    # A transaction that was tried again may have written its chunks twice.
    chunks = {row["position"]: row for row in sorted(rows, key=lambda row: row["position"])}
    contents = [row["bytes"] for row in chunks.values()]
    if rows and rows[0]["sha256"]:  # format 1 cut a single Parquet file into chunks
        if hashlib.sha256(whole := b"".join(contents)).hexdigest() == rows[0]["sha256"]:
            return [whole], 1
    elif rows and all(
        row["found"] == row["size"] and row["crc"] == zlib.crc32(row["bytes"]) for row in rows
    ):
        return contents, rows[0]["size"]
    raise DatabaseError(f"the stored {key} is damaged, or another job has just replaced it")
