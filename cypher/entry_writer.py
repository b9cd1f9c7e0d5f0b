"""Writing a language's entries, a batch in each transaction.

`batches` needs no database, so it runs wherever the entries are made.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import msgspec

from valgraph.cypher.connection import Connection, Step
from valgraph.cypher.difference import Difference
from valgraph.cypher.entries import VERBS_A_BATCH, Placed, Stored, changes
from valgraph.model.entries.entry import Entry
from valgraph.support.progress import Advance

# A batch is closed once its changed entries have this many frames and schemata together.
_FRAMES_A_TRANSACTION = 1_500
_TIDYING: list[Step] = [
    ("delete_empty_verbs", {}),
    ("delete_loose_words", {}),
    ("delete_withdrawn_sources", {}),
]
_UNTRUSTED = "?"  # equals no real hash, so the entry is taken to have changed
# By lemma, for each verb that has a node: the hash of its entry, if it has one.
Digests = Mapping[str, str | None]


class Batch(NamedTuple):
    """The entries of some `lemmas`, prepared for one transaction.

    `written` counts those that have changed and are not blank. If none of the changed verbs is
    stored yet, `steps` has the statements that create them, encoded so that they take little memory
    while they wait. Otherwise `changed` has the entries, which must first be compared with the
    graph.
    """

    lemmas: list[str]
    written: int
    steps: bytes
    changed: list[Stored]


def batches(
    entries: Iterable[Placed], digests: Digests, earlier: Iterable[Stored] = ()
) -> Iterator[Batch]:
    """Group entries, each with its placing, into batches for `EntryWriter.write`.

    An entry whose hash is already in `digests` is not written, and a blank one removes the stored
    entry. `earlier` may have the stored entries that are replaced, to save reading them again.
    """
    replaced = {each.entry.lemma: each for each in earlier}
    lemmas: list[str] = []
    changed: list[Stored] = []
    frames = 0
    for entry, placing in entries:
        lemmas.append(entry.lemma)
        stored = Stored.of(entry, placing, replaced.get(entry.lemma))
        if stored.digest != digests.get(entry.lemma):
            changed.append(stored)
            frames += sum(1 + len(schema.frames) for schema in entry.all_schemata)
        if frames >= _FRAMES_A_TRANSACTION or len(changed) >= VERBS_A_BATCH:
            yield _batch(lemmas, changed, digests)
            lemmas, changed, frames = [], [], 0
    yield _batch(lemmas, changed, digests)


def _batch(lemmas: list[str], changed: list[Stored], digests: Digests) -> Batch:
    written = sum(not each.entry.is_blank for each in changed)
    if not changed or any(each.entry.lemma in digests for each in changed):
        return Batch(lemmas, written, b"", [each.compact() for each in changed])
    steps = Difference([each.graph() for each in changed]).steps()
    return Batch(lemmas, written, msgspec.msgpack.encode(steps), [])


class EntryWriter:
    """Replaces a language's entries: call `write` with the new ones, and then `finish`.

    `digests` has the hashes of the stored entries. With `force` they are not trusted, and each
    entry is compared with the graph itself. `written` and `removed` count entries, and `nodes` has
    how many nodes were `created` and `deleted`.
    """

    def __init__(self, connection: Connection, lang: str, force: bool) -> None:
        self._connection, self._lang, self._force = connection, lang, force
        self.digests: Digests = {
            lemma: _UNTRUSTED if force and digest else digest
            for lemma, digest in connection.collected("read_digests", lang=lang)
        }
        self._given: set[str] = set()
        self.written = self.removed = 0
        self.nodes: Counter[str] = Counter()

    def write(self, ready: Iterable[Batch], advance: Advance = lambda steps: None) -> None:
        """Store batches that were made with this writer's `digests`. No verb may come twice.

        `advance` is told how many verbs each batch had.
        """
        for lemmas, written, steps, changed in ready:
            if twice := self._given.intersection(lemmas):
                raise ValueError(f"{min(twice)} was given twice")
            self._given.update(lemmas)
            if changed:
                planned = partial(changes, entries=changed, thorough=self._force)
                self.nodes += self._connection.write(planned)
            elif steps:
                self.nodes += self._connection.write(msgspec.msgpack.decode(steps))
            self.written += written
            advance(len(lemmas))

    def finish(self, among: Collection[str] | None = None) -> None:
        """Delete the stored entries that `write` was not given, and the nodes left unused.

        If `among` is given, only the entries of those lemmas can be deleted.
        """
        concerned = self.digests.keys() if among is None else set(among)
        others = sorted(filter(self.digests.get, concerned - self._given))
        blanks = ((Entry(self._lang, lemma, 0, (), ()), b"") for lemma in others)
        self.write(batches(blanks, self.digests))
        self.removed = len(others)
        self.nodes += self._connection.write(_TIDYING)
