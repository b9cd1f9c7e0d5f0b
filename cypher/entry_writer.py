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

_FRAMES_A_TRANSACTION = 1_500
_TIDYING: list[Step] = [
    ("delete_empty_verbs", {}),
    ("delete_loose_words", {}),
    ("delete_withdrawn_sources", {}),
]
_UNTRUSTED = "?"
# By lemma, for each verb that has a node: the hash of its entry, if it has one.
Digests = Mapping[str, str | None]


class Batch(NamedTuple):
    """The entries of some `lemmas`, of which so many have changed and are `written`.

    If none of their verbs is stored, `steps` make them, as bytes that take little memory while
    they wait. Otherwise the `changed` entries must first be compared with what is stored.
    """

    lemmas: list[str]
    written: int
    steps: bytes
    changed: list[Stored]


def batches(
    entries: Iterable[Placed], digests: Digests, earlier: Iterable[Stored] = ()
) -> Iterator[Batch]:
    """Entries with their placings, ready to be written. A blank one is removed.

    `earlier` may have the stored entries that they replace.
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
    """Replaces all of a language's entries with those that it is given before it `finish`es.

    `written` and `removed` count entries, and `nodes` has how many were `created` and `deleted`.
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
        """Store batches that were made with this writer's `digests`, each verb once."""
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
        """Delete the entries, of all or `among` some, that were not given, and what they needed."""
        concerned = self.digests.keys() if among is None else set(among)
        others = sorted(filter(self.digests.get, concerned - self._given))
        blanks = ((Entry(self._lang, lemma, 0, (), ()), b"") for lemma in others)
        self.write(batches(blanks, self.digests))
        self.removed = len(others)
        self.nodes += self._connection.write(_TIDYING)
