"""Tables in Neo4j, as chunks that are each a whole Parquet file.

A table with a column `verb` is sorted by it, a run at a time, and each chunk knows its first and
last verb. So a few verbs' rows are fetched without the rest.
"""

import hashlib
import uuid
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import polars as pl

from valgraph.cypher.connection import Connection
from valgraph.model.errors import DatabaseError
from valgraph.support.packing import packed, unpacked
from valgraph.support.threads import in_threads

# Sizes before compression. A chunk that is found by its verbs is read for a single entry.
_VERB_CHUNK_BYTES = 1_000_000
_OTHER_CHUNK_BYTES = 4_000_000
_CHUNKS_A_TRANSACTION = 32
_CHUNKS_A_READING = 64
_THREADS = 2


def write(connection: Connection, tables: Sequence[Iterable[pl.DataFrame]]) -> list[str]:
    """Store tables, each of which comes as one or more runs of rows, and give their keys."""
    keys = [f"table:{uuid.uuid4().hex}" for _ in tables]
    chunks = in_threads(_packed, chain.from_iterable(map(_additions, keys, tables)), _THREADS)
    while some := list(islice(chunks, _CHUNKS_A_TRANSACTION)):
        connection.write([("write_chunks", {"additions": some})])
    return keys


def read(
    connection: Connection, keys: Sequence[str], verbs: Collection[str] | None = None
) -> list[pl.DataFrame]:
    """Some tables. Of those that have a column `verb`, `verbs` may choose among the rows."""
    bounds = None if verbs is None else list(map(_bound, verbs))
    rows = connection.read("read_chunks", tables=keys, verbs=bounds, span=None)
    return [of_verbs(unpacked(*_contents(key, rows)[0]), verbs) for key in keys]


def pieces(
    connection: Connection, key: str, verbs: Collection[str] | None = None
) -> Iterator[pl.DataFrame]:
    """The same for one table, so many rows at a time as fit in memory."""
    bounds = None if verbs is None else list(map(_bound, verbs))
    start, size = 0, 1
    while start < size:
        span = [start, start + _CHUNKS_A_READING]
        rows = connection.read("read_chunks", tables=[key], verbs=bounds, span=span)
        contents, size = _contents(key, rows)
        start += _CHUNKS_A_READING
        yield of_verbs(unpacked(*contents), verbs)


def of_verbs(table: pl.DataFrame, verbs: Collection[str] | None) -> pl.DataFrame:
    """The rows that a reading with these verbs gives."""
    is_whole = verbs is None or "verb" not in table.columns
    return table if is_whole else table.filter(pl.col("verb").is_in(list(verbs or ())))


def _additions(key: str, runs: Iterable[pl.DataFrame]) -> Iterator[dict[str, Any]]:
    """Each chunk, with the size that the table has once it is added."""
    rows = 0
    for position, chunk in enumerate(_chunks(runs)):
        rows += len(chunk)
        yield {"key": key, "chunk": chunk, "size": position + 1, "rows": rows}


def _chunks(runs: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    for number, run in enumerate(runs):
        by_verb = "verb" in run.columns
        if number == 0 and (by_verb or run.is_empty()):
            yield run.clear()  # every reading fetches this one, and so learns the columns
        size = _VERB_CHUNK_BYTES if by_verb else _OTHER_CHUNK_BYTES
        rows = max(1, len(run) * size // max(1, int(run.estimated_size())))
        if by_verb:  # a sorted copy of the whole run would double the memory
            order = run.select(pl.arg_sort_by(pl.col("verb").cast(pl.String), maintain_order=True))
            yield from (run[some.to_series()] for some in order.iter_slices(rows))
        else:
            yield from run.iter_slices(rows)


def _packed(addition: dict[str, Any]) -> dict[str, Any]:
    return addition | {"chunk": _stored(addition["chunk"], addition["size"] - 1)}


def _stored(chunk: pl.DataFrame, position: int) -> dict[str, Any]:
    content = packed(chunk)
    stored = {"position": position, "bytes": content, "crc": zlib.crc32(content)}
    if "verb" in chunk.columns and len(chunk):
        stored |= {"first": _bound(chunk["verb"][0]), "last": _bound(chunk["verb"][-1])}
    return stored


def _bound(verb: str | None) -> str:
    """In hexadecimal, which Neo4j is sure to put in the order that polars gives the verbs."""
    return (verb or "").encode(errors="replace").hex()


def _contents(key: str, found: list[Any]) -> tuple[list[bytes], int]:
    """A table's chunks among those that were read, checked, and how many the table has."""
    rows = [row for row in found if row["key"] == key]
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
