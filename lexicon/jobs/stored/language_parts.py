"""A language's stored uses: those of some verbs, or all of them dealt out to parts."""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterator

import polars as pl

from valgraph.cypher.store import Store
from valgraph.jobs.stored.holdings import repeats_of
from valgraph.model.stored import Source
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import outside
from valgraph.model.tables.stages import Observations
from valgraph.support.cluster import Cluster, PartsOnCluster
from valgraph.support.parts import THREADS, Parts

PART_ROWS = 100_000
_PARTS_IN_MEMORY = 8


def uses_of(store: Store, lang: str, verbs: Collection[str]) -> Observations:
    """The uses of these verbs that count, from every source of the language."""
    tables = (
        _named(outside(store.table(each.table, verbs), repeats_of(store, each)), each.name)
        for each in _sources(store, lang)
    )
    return pl.concat([_nothing(), *tables], rechunk=True).with_row_index("row")


def dealt(store: Store, lang: str, cluster: Cluster | None = None) -> Parts[Observations]:
    """All the uses that count, in parts that lie on a cluster, or wait on disk if they are many."""
    sources = _sources(store, lang)
    count = math.ceil(sum(store.height(each.table) for each in sources) / PART_ROWS) or 1
    if count > 1:
        count += -count % THREADS
    pieces: Parts[Observations] = Parts(on_disk=count > _PARTS_IN_MEMORY)
    if cluster:
        pieces, count = PartsOnCluster(cluster), max(count, cluster.threads)
    owned: defaultdict[object, list[int]] = defaultdict(list)
    numbers = itertools.count()
    for rows in _all_uses(store, sources):
        shares = rows.with_columns(part=pl.col("verb").hash() % count)
        for owner, piece in shares.partition_by("part", as_dict=True, include_key=False).items():
            pieces.append(piece)
            owned[owner].append(next(numbers))
    return pieces.joined(list(owned.values()) or [[]], _as_one)


def _as_one(pieces: list[Observations]) -> Observations:
    return pl.concat([_nothing().with_row_index("row"), *pieces], rechunk=True)


def _all_uses(store: Store, sources: list[Source]) -> Iterator[Observations]:
    first_row = 0
    for source in sources:
        repeats = repeats_of(store, source)
        for piece in store.pieces(source.table):
            yield _named(outside(piece, repeats), source.name).with_row_index("row", first_row)
            first_row += len(piece)


def _sources(store: Store, lang: str) -> list[Source]:
    return [each for each in store.sources() if each.lang == lang]


def _named(rows: pl.DataFrame, source: str) -> pl.DataFrame:
    return observations.complete(rows).with_columns(source=pl.lit(source))


def _nothing() -> pl.DataFrame:
    return _named(pl.DataFrame(schema=observations.COLUMNS), "")
