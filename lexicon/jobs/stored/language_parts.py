"""Reading a language's stored uses, as one table or divided by verb into parts.

A large corpus does not fit in memory, but a stage needs all the uses of a verb together. So a build
works on parts, each of which has all the uses of some verbs.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import polars as pl

from valgraph.cypher.store import Store
from valgraph.jobs.stored.source_data import is_unfitted, repeats_of
from valgraph.model.entries.entry import Verb
from valgraph.model.loading.stored import Source
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import outside
from valgraph.model.tables.stages import Observations
from valgraph.support.cluster import Cluster, PartsOnCluster
from valgraph.support.parts import THREADS, Parts

PART_ROWS = 100_000  # about how many uses a part has
_PARTS_IN_MEMORY = 8  # if the uses would fill more parts than this, they wait on disk
# Above this many uses, each thread gets a part. With fewer, a second part costs more than it saves.
_ROWS_FOR_THREADS = 5_000


def uses_of(store: Store, lang: str, verbs: Collection[str]) -> Observations:
    """Return these verbs' uses from every source of the language, without the repeats."""
    return _as_one(list(_uses_that_count(store, lang, verbs)))


def in_batches(verbs: Iterable[Verb]) -> Iterator[list[str]]:
    """Yield the verbs' lemmas in batches whose uses fit in memory together.

    The order is kept. Alphabetical order is quickest, as neighbours share their stored chunks.

    >>> list(in_batches([Verb("pl", "być", 150_000), Verb("pl", "jeść", 9), Verb("pl", "pić", 7)]))
    [['być'], ['jeść', 'pić']]
    """
    batch, uses = [], 0.0
    for verb in verbs:
        batch.append(verb.lemma)
        uses += verb.count
        if uses >= PART_ROWS:
            yield batch
            batch, uses = [], 0
    yield batch


def unfitted_verbs(store: Store, lang: str) -> set[str]:
    """Return the verbs that have uses which were loaded after the language's fit."""
    return {
        verb
        for source in _sources(store, lang)
        if source.unfitted_files
        for piece in store.pieces(source.table)
        for verb in piece.filter(is_unfitted(source))["verb"].unique()
    }


def in_parts(
    store: Store,
    lang: str,
    verbs: Collection[str] | None = None,
    cluster: Cluster | None = None,
    together: Collection[str] = (),
) -> Parts[Observations]:
    """Read a language's uses, and divide them by verb into parts.

    With `verbs`, read all the uses of those verbs. Without, read all uses that are marked as
    fitted. The parts lie on the `cluster` if there is one, and otherwise wait on disk if they are
    many. The verbs in `together` share one part, as verbs that pass uses to one another must.
    """
    runs: Parts[Observations] | Iterator[Observations] = _uses_that_count(store, lang, verbs)
    rows = sum(store.height(each.table) for each in _sources(store, lang))
    if verbs is not None:
        runs = Parts(runs, on_disk=rows > _PARTS_IN_MEMORY * PART_ROWS)
        rows = len(runs) and runs.tally(lambda run: run.select(pl.len())).sum().item()
    count = math.ceil(rows / PART_ROWS) or 1
    # The first and the last part have half a share. Neo4j waits while the first one's entries are
    # made, and Python while the last one's are written.
    count += count > THREADS
    if rows > _ROWS_FOR_THREADS:
        count += -count % THREADS
    pieces: Parts[Observations] = Parts(on_disk=rows > _PARTS_IN_MEMORY * PART_ROWS)
    if cluster:
        pieces, count = PartsOnCluster(cluster), max(count, cluster.threads)
    owned: defaultdict[tuple[Any, ...], list[int]] = defaultdict(list)
    numbers, verb = itertools.count(), pl.col("verb")
    half_share = (verb.hash() * ~verb.is_in(list(together))) % max(2 * count - 2, 1)
    for run in runs:
        shares = run.with_columns(part=(half_share + 1) // 2)
        for owner, piece in shares.partition_by("part", as_dict=True, include_key=False).items():
            pieces.append(piece)
            owned[owner].append(next(numbers))
    return pieces.joined([owned[each] for each in sorted(owned)] or [[]], _as_one)


def _as_one(pieces: list[Observations]) -> Observations:
    return pl.concat([_no_uses().with_row_index("row"), *pieces], rechunk=True)


def _uses_that_count(
    store: Store, lang: str, verbs: Collection[str] | None
) -> Iterator[Observations]:
    """Yield the uses of `verbs`, or else all fitted uses, in pieces and without the repeats."""
    first_row = 0
    for source in _sources(store, lang):
        repeats = repeats_of(store, source)
        for piece in store.pieces(source.table, verbs):
            if verbs is None and source.unfitted_files:
                piece = piece.filter(~is_unfitted(source))
            yield _with_source(outside(piece, repeats), source.name).with_row_index(
                "row", first_row
            )
            first_row += len(piece)


def _sources(store: Store, lang: str) -> list[Source]:
    return [each for each in store.sources() if each.lang == lang]


def _with_source(rows: pl.DataFrame, source: str) -> pl.DataFrame:
    return observations.complete(rows).with_columns(source=pl.lit(source))


def _no_uses() -> pl.DataFrame:
    return _with_source(pl.DataFrame(schema=observations.COLUMNS), "")
