"""Reading and writing verbs' entries."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from valgraph.cypher import records
from valgraph.cypher.connection import Connection, Step
from valgraph.model.categories import CATEGORIES
from valgraph.model.entry import Entry, Verb
from valgraph.model.errors import DatabaseError
from valgraph.model.progress import Advance

_NODES_A_TRANSACTION = 8_000
_VERBS_A_BATCH = 200
_READINGS = 8


def read_verbs(connection: Connection, lang: str | None) -> dict[Verb, str]:
    """The verbs that have an entry, with its digest."""
    rows = connection.read("read_verbs", lang=lang)
    return {Verb(lang, lemma, count): digest for lang, lemma, count, digest in rows}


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
        try:
            rows = connection.read("read_entries", uids=wanted)
        except DatabaseError as error:
            # So is an entry whose nodes were deleted under the reader.
            if getattr(error.__cause__, "code", "") == "Neo.ClientError.Statement.EntityNotFound":
                continue
            raise
        for row in rows:
            with suppress(KeyError, TypeError, ValueError):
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
    """Replace entries, each within one transaction."""
    for batch in _batches(entries):
        verbs = [records.verb_row(entry) for entry in batch]
        schemata = [row for entry in batch for row in records.schema_rows(entry)]
        steps: list[Step] = [
            ("clear_entries", {"uids": [verb["uid"] for verb in verbs]}),
            ("write_verbs", {"verbs": verbs}),
            ("write_schemata", {"schemata": schemata, "categories": CATEGORIES}),
        ]
        connection.write(steps)
        advance(len(batch))


def remove_entries(connection: Connection, lang: str, lemmas: Sequence[str]) -> None:
    """Delete entries, each within one transaction."""
    for start in range(0, len(lemmas), _VERBS_A_BATCH):
        uids = [records.verb_uid(lang, lemma) for lemma in lemmas[start : start + _VERBS_A_BATCH]]
        connection.write([("clear_entries", {"uids": uids}), ("retire_verbs", {"uids": uids})])


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    nodes = 0
    for entry in entries:
        batch.append(entry)
        nodes += 1 + len(entry.dropped) + sum(4 + len(each.frames) for each in entry.schemata)
        if nodes >= _NODES_A_TRANSACTION or len(batch) >= _VERBS_A_BATCH:
            yield batch
            batch, nodes = [], 0
    if batch:
        yield batch
