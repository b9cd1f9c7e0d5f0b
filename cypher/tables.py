"""Tables in Neo4j, as chunks that are each a whole Parquet file.

A corpus's table can be too large for memory, and a concordance needs the rows of only one verb. So
a table is written in *runs*, which are batches of rows that do fit in memory, and each run is cut
into chunks. If the table has a column `verb`, each run is sorted by it, and each chunk records its
first and last verb. A few verbs' rows can then be fetched without the rest.

>>> [chunk["verb"].to_list() for chunk in _chunks([pl.DataFrame({"verb": ["pić", "brać"]})])]
[[], ['brać', 'pić']]

The empty first chunk gives the table's columns to a read that finds no rows.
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

# The size of a chunk before compression. Tables with a column `verb` have smaller chunks, since a
# whole chunk is read for the sake of a single entry.
_VERB_CHUNK_BYTES = 1_000_000
_OTHER_CHUNK_BYTES = 4_000_000
_CHUNKS_A_TRANSACTION = 32
_CHUNKS_A_READING = 64
_THREADS = 2


def write(connection: Connection, tables: Sequence[Iterable[pl.DataFrame]]) -> list[str]:
    """Store tables, each given as one or more runs of rows, and return their keys in order."""
    keys = [f"table:{uuid.uuid4().hex}" for _ in tables]
    chunks = in_threads(_packed, chain.from_iterable(map(_numbered_chunks, keys, tables)), _THREADS)
    while some := list(islice(chunks, _CHUNKS_A_TRANSACTION)):
        connection.write([("write_chunks", {"additions": some})])
    return keys


def read(
    connection: Connection, keys: Sequence[str], verbs: Collection[str] | None = None
) -> list[pl.DataFrame]:
    """Return the tables with these keys.

    If `verbs` is given, a table that has a column `verb` is cut down to the rows of those verbs.
    """
    bounds = None if verbs is None else list(map(_bound, verbs))
    rows = connection.read("read_chunks", tables=keys, verbs=bounds, span=None)
    return [of_verbs(unpacked(*_checked_chunks(key, rows)[0]), verbs) for key in keys]


def pieces(
    connection: Connection, key: str, verbs: Collection[str] | None = None
) -> Iterator[pl.DataFrame]:
    """Yield the table with this key in pieces that each fit in memory.

    If `verbs` is given and the table has a column `verb`, only the rows of those verbs come.
    """
    bounds = None if verbs is None else list(map(_bound, verbs))
    start, size = 0, 1
    while start < size:
        span = [start, start + _CHUNKS_A_READING]
        rows = connection.read("read_chunks", tables=[key], verbs=bounds, span=span)
        contents, size = _checked_chunks(key, rows)
        start += _CHUNKS_A_READING
        yield of_verbs(unpacked(*contents), verbs)


def of_verbs(table: pl.DataFrame, verbs: Collection[str] | None) -> pl.DataFrame:
    """Return the rows of these verbs, or all rows if `verbs` is None or no column is `verb`."""
    is_whole = verbs is None or "verb" not in table.columns
    return table if is_whole else table.filter(pl.col("verb").is_in(list(verbs or ())))


def _numbered_chunks(key: str, runs: Iterable[pl.DataFrame]) -> Iterator[dict[str, Any]]:
    """Yield each chunk with its table's `size` in chunks, and its `rows`, once it is added."""
    rows = 0
    for position, chunk in enumerate(_chunks(runs)):
        rows += len(chunk)
        yield {"key": key, "chunk": chunk, "size": position + 1, "rows": rows}


def _chunks(runs: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    for number, run in enumerate(runs):
        by_verb = "verb" in run.columns
        if number == 0 and (by_verb or run.is_empty()):
            yield run.clear()  # every read fetches this empty chunk, and so learns the columns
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
    """Return what is stored for a chunk: its position, bytes and checksum, and its verbs' range."""
    content = packed(chunk)
    stored = {"position": position, "bytes": content, "crc": zlib.crc32(content)}
    if "verb" in chunk.columns and len(chunk):
        stored |= {"first": _bound(chunk["verb"][0]), "last": _bound(chunk["verb"][-1])}
    return stored


def _bound(verb: str | None) -> str:
    """Encode a verb in hexadecimal, so that Neo4j is sure to order verbs as polars does."""
    return (verb or "").encode(errors="replace").hex()


def _checked_chunks(key: str, found: list[Any]) -> tuple[list[bytes], int]:
    """Return the bytes of one table's chunks among the rows `found`, and its size in chunks.

    Raise DatabaseError if a chunk is missing or fails its checksum.
    """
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
