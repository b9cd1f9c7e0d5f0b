"""A language's stored uses: those of some verbs, or all of them dealt out to parts."""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

import polars as pl

from valgraph.cypher.store import Store
from valgraph.jobs.stored.holdings import is_unfitted, repeats_of
from valgraph.model.entries.entry import Verb
from valgraph.model.loading.stored import Source
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import outside
from valgraph.model.tables.stages import Observations
from valgraph.support.cluster import Cluster, PartsOnCluster
from valgraph.support.parts import THREADS, Parts

PART_ROWS = 100_000
_PARTS_IN_MEMORY = 8
_ROWS_FOR_THREADS = 5_000  # with fewer, a second part costs more than it saves


def uses_of(store: Store, lang: str, verbs: Collection[str]) -> Observations:
    """The uses of these verbs that count, from every source of the language."""
    return _as_one(list(_counted(store, lang, verbs)))


def in_batches(verbs: Iterable[Verb]) -> Iterator[list[str]]:
    """Lemmas whose uses fit in memory together. Neighbours in the alphabet share their chunks."""
    batch, uses = [], 0.0
    for verb in verbs:
        batch.append(verb.lemma)
        uses += verb.count
        if uses >= PART_ROWS:
            yield batch
            batch, uses = [], 0
    yield batch


def unfitted_verbs(store: Store, lang: str) -> set[str]:
    """The verbs that have uses which came after the language's fit."""
    return {
        verb
        for source in _sources(store, lang)
        if source.unfitted_files
        for piece in store.pieces(source.table)
        for verb in piece.filter(is_unfitted(source))["verb"].unique()
    }


def dealt(
    store: Store,
    lang: str,
    verbs: Collection[str] | None = None,
    cluster: Cluster | None = None,
    together: Collection[str] = (),
) -> Parts[Observations]:
    """The uses of these verbs or, without any, all that are marked as fitted.

    They come in parts that lie on a cluster, or wait on disk if they are many. Verbs that pass
    uses to one another must be kept `together`.
    """
    runs: Parts[Observations] | Iterator[Observations] = _counted(store, lang, verbs)
    rows = sum(store.height(each.table) for each in _sources(store, lang))
    if verbs is not None:
        runs = Parts(runs, on_disk=rows > _PARTS_IN_MEMORY * PART_ROWS)
        rows = len(runs) and runs.tally(lambda run: run.select(pl.len())).sum().item()
    count = math.ceil(rows / PART_ROWS) or 1
    if rows > _ROWS_FOR_THREADS:
        count += -count % THREADS
    pieces: Parts[Observations] = Parts(on_disk=count > _PARTS_IN_MEMORY)
    if cluster:
        pieces, count = PartsOnCluster(cluster), max(count, cluster.threads)
    owned: defaultdict[object, list[int]] = defaultdict(list)
    numbers, verb = itertools.count(), pl.col("verb")
    for run in runs:
        shares = run.with_columns(part=(verb.hash() * ~verb.is_in(list(together))) % count)
        for owner, piece in shares.partition_by("part", as_dict=True, include_key=False).items():
            pieces.append(piece)
            owned[owner].append(next(numbers))
    return pieces.joined(list(owned.values()) or [[]], _as_one)


def _as_one(pieces: list[Observations]) -> Observations:
    return pl.concat([_nothing().with_row_index("row"), *pieces], rechunk=True)


def _counted(store: Store, lang: str, verbs: Collection[str] | None) -> Iterator[Observations]:
    first_row = 0
    for source in _sources(store, lang):
        repeats = repeats_of(store, source)
        for piece in store.pieces(source.table, verbs):
            if verbs is None and source.unfitted_files:
                piece = piece.filter(~is_unfitted(source))
            yield _named(outside(piece, repeats), source.name).with_row_index("row", first_row)
            first_row += len(piece)


def _sources(store: Store, lang: str) -> list[Source]:
    return [each for each in store.sources() if each.lang == lang]


def _named(rows: pl.DataFrame, source: str) -> pl.DataFrame:
    return observations.complete(rows).with_columns(source=pl.lit(source))


def _nothing() -> pl.DataFrame:
    return _named(pl.DataFrame(schema=observations.COLUMNS), "")
