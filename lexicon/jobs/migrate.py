"""Bringing what an earlier release stored, in a database or a backup, to the present format.

Sources and decisions get their present form. Entries are derived from them, so they are built
anew. A migration that is killed starts again at the next opening, and each of its steps must
therefore be safe to repeat.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.curate.selections import with_use_keys
from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.jobs.stored import source_data
from valgraph.jobs.stored.migrations import format_1, old_decisions
from valgraph.model.curation.decisions import Decision
from valgraph.model.loading.stored import Source
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import FILE_NAME, as_index, by_letters
from valgraph.support.progress import Progress

_LETTERS_A_WORD = 5  # for estimating the length of a sentence whose text is not stored
# A function that yields the rows of the table with a given key, in batches.
Reader = Callable[[str], Iterator[pl.DataFrame]]


def migrate(store: Store, progress: Progress) -> None:
    """Migrate the lexicon, unless another process does so while this one waits for the lock."""
    with store.writing("migrate", progress):
        if not store.is_outdated():
            return
        with progress("Upgrading the stored lexicon, once"):
            store.begin_migration()
            sources = upgraded_sources(store, store.sources(), store.pieces, lambda key: key)
            decisions = list(map(old_decisions.upgraded, store.decision_rows(None, None, True)))
            store.replace_upgraded(sources, upgraded_decisions(store, decisions, sources))
        build.finish_stale(store, progress)
        store.finish_migration()


def upgraded_sources(
    store: Store, sources: Sequence[Source], read: Reader, stored: Callable[[str], str]
) -> list[Source]:
    """Store the tables of sources of any format in the present one, and return the new sources.

    `read` yields the rows of an old table. For a table that needs no change, `stored` turns its old
    key into the key under which the store has it.
    """
    result = []
    for source in sources:
        if not source.tables:
            result.append(format_1.converted(store, source, read(source.table)))
            continue
        tables = {role: stored(key) for role, key in source.tables.items() if role != "index"}
        tables["index"] = store.put_table(_with_letters(source, read))
        if source.keeps_sentences:
            table = stored(source.table)
        else:  # format 2 kept the wording of its phrases
            table = store.put_runs(map(observations.without_wording, read(source.table)))
        result.append(replace(source, table=table, tables=tables))
    by_language = groupby(sorted(result, key=attrgetter("lang")), attrgetter("lang"))
    return [
        each
        for _, own in by_language
        for each in source_data.with_repeats_resolved(store, list(own))
    ]


def _with_letters(source: Source, read: Reader) -> pl.DataFrame:
    """Return a source's index with the columns `letters` and `length`, which find repeats.

    `letters` can be worked out only for the sentences whose text is stored.
    """
    index = pl.concat(read(source.tables["index"]))
    if "letters" in index:
        return index
    texts = (run.select("sentence", "text").unique("sentence") for run in read(source.table))
    with_letters = (each.filter(pl.col("text").str.contains(r"\p{L}")) for each in texts)
    known = pl.concat(
        each.select("sentence").hstack(by_letters(each["text"])) for each in with_letters
    )
    return as_index(
        index.join(
            known.unique("sentence"), on="sentence", how="left", maintain_order="left"
        ).with_columns(
            pl.col("length").fill_null(pl.col("words") * _LETTERS_A_WORD),
            FILE_NAME,
        )
    )


def upgraded_decisions(
    store: Store, decisions: Sequence[Decision], sources: Sequence[Source]
) -> list[Decision]:
    """Return the decisions, with `use_keys` added to those that name uses and lack them.

    The keys, which identify a use in another parser's version too, are looked up in `sources`.
    """
    lacking = {each.number for each in decisions if each.named_uses and not each.use_keys}
    if not lacking or not sources:
        return list(decisions)
    ids = [use for each in decisions if each.number in lacking for use in each.named_uses]
    named = pl.concat(
        piece.select("sentence", "place", "text").filter(observations.USE_ID.is_in(ids))
        for source in sources
        for piece in store.pieces(source.table)
    ).unique()
    return [
        replace(with_use_keys(each, named), identical=0) if each.number in lacking else each
        for each in decisions
    ]
