"""Reading and writing verbs' entries."""

import time
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from valgraph.cypher import records
from valgraph.cypher.connection import Connection, Step
from valgraph.model.categories import CATEGORIES
from valgraph.model.entry import Entry, Verb
from valgraph.model.errors import DatabaseError
from valgraph.model.progress import Advance
from valgraph.model.slots import without_accents

_NODES_A_TRANSACTION = 8_000
_VERBS_A_BATCH = 200
_BATCHES_AHEAD = 12
_READINGS = 8


def read_verbs(connection: Connection, lang: str | None) -> dict[Verb, str]:
    """The verbs that have an entry, with its digest."""
    rows = connection.read("read_verbs", lang=lang)
    return {Verb(lang, lemma, count): digest for lang, lemma, count, digest in rows}


def search_verbs(
    connection: Connection, text: str, lang: str | None, limit: int = 12
) -> list[Verb]:
    """The verbs whose lemma holds the text, accents aside, the best first."""
    rows = connection.read(
        "search_verbs", typed=text, text=without_accents(text), lang=lang, limit=limit
    )
    return [Verb(*row) for row in rows]


def read_entries(connection: Connection, verbs: Sequence[tuple[str, str]]) -> Iterator[Entry]:
    """The entries of those of these (language, lemma) pairs that have one, in the same order."""
    uids = [records.verb_uid(*verb) for verb in verbs]
    for start in range(0, len(uids), _VERBS_A_BATCH):
        yield from _read_whole(connection, uids[start : start + _VERBS_A_BATCH])


def _read_whole(connection: Connection, uids: list[str]) -> list[Entry]:
    """Neo4j lets a traversal straddle a commit, so what does not match its digest is read again."""
    whole: dict[str, Entry] = {}
    wanted = uids
    for attempt in range(_READINGS):
        time.sleep(0.05 * attempt)
        rows = connection.read("read_entries", uids=wanted)
        for row in rows:
            with suppress(KeyError, TypeError, ValueError, zlib.error):
                if (entry := records.entry_of(row)).digest() == row["digest"]:
                    whole[records.verb_uid(entry.lang, entry.lemma)] = entry
        found = (records.verb_uid(row["lang"], row["lemma"]) for row in rows)
        if not (wanted := [uid for uid in found if uid not in whole]):
            return [whole[uid] for uid in uids if uid in whole]
    raise DatabaseError(
        f"the entry of {wanted[0].split(':', 2)[2]} was changed by something other than valgraph; "
        "`valgraph build --force` writes it anew"
    )


def write_entries(connection: Connection, entries: Iterable[Entry], advance: Advance) -> None:
    """Replace entries, each within one transaction. More are made ready while some are written."""
    waiting: deque[tuple[Future[None], int]] = deque()

    def finish_one() -> None:
        writing, size = waiting.popleft()
        writing.result()
        advance(size)

    pool = ThreadPoolExecutor(1)
    try:
        for batch in _batches(entries):
            waiting.append((pool.submit(connection.write, steps_of(batch)), len(batch)))
            while waiting and (len(waiting) > _BATCHES_AHEAD or waiting[0][0].done()):
                finish_one()
        while waiting:
            finish_one()
    finally:
        pool.shutdown(cancel_futures=True)


def steps_of(entries: Sequence[Entry]) -> list[Step]:
    """The statements that replace these entries. A blank one is only cleared."""
    uid = records.verb_uid
    cleared = [uid(entry.lang, entry.lemma) for entry in entries]
    entries = [entry for entry in entries if not entry.is_blank]
    verbs = sorted(
        {(entry.lang, lemma) for entry in entries for lemma in (entry.lemma, *entry.similar)}
    )
    links = [
        (uid(entry.lang, entry.lemma), uid(entry.lang, other), similarity)
        for entry in entries
        for other, similarity in entry.similar.items()
    ]
    return [
        ("clear_entries", {"uids": cleared}),
        ("create_verbs", {"verbs": [(uid(*verb), *verb) for verb in verbs]}),
        (
            "write_entries",
            {"entries": list(map(records.entry_row, entries)), "categories": CATEGORIES},
        ),
        ("link_verbs", {"links": links}),
    ]


def remove_entries(connection: Connection, lang: str, lemmas: Sequence[str]) -> None:
    """Delete entries, each within one transaction, and then the verbs that have none."""
    for start in range(0, len(lemmas), _VERBS_A_BATCH):
        uids = [records.verb_uid(lang, lemma) for lemma in lemmas[start : start + _VERBS_A_BATCH]]
        connection.write([("clear_entries", {"uids": uids})])
    connection.write([("delete_empty_verbs", {})])


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    nodes = 0
    for entry in entries:
        batch.append(entry)
        nodes += 3 + sum(5 + 2 * len(each.frames) for each in entry.schemata)
        if nodes >= _NODES_A_TRANSACTION or len(batch) >= _VERBS_A_BATCH:
            yield batch
            batch, nodes = [], 0
    if batch:
        yield batch
