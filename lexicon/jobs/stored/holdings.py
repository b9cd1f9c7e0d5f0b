"""What each source holds, and which source's copy of a text counts.

A source holds all that it was given. Which copy counts follows from the set of sources alone, so
it does not matter in which order they came.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.loader.repeats.in_counts import repeated_rows
from valgraph.loader.repeats.in_texts import repeated_sentences
from valgraph.model.counts import tidy
from valgraph.model.loading.stored import Source
from valgraph.model.tables.observations import FORMAT_1_FILE, total
from valgraph.model.tables.source_tables import HAS_NO_ID, INDEX, REPEATS, as_ranges


class Holding(NamedTuple):
    """The content of a source, or some that is about to join it."""

    name: str
    lines: pl.DataFrame  # its index
    uses: Callable[[], Iterable[pl.DataFrame]]
    keeps_sentences: bool
    old_files: tuple[str, ...] = ()
    is_new: bool = False

    def precedence(self) -> tuple[bool | int | str, ...]:
        """Kept sentences first, then a corpus before an extract, then the larger, then the name."""
        words = int(self.lines["words"].sum())
        return not self.keeps_sentences, not words, self.is_new, -len(self.lines), -words, self.name


def holding(store: Store, source: Source) -> Holding:
    """What a stored source holds."""
    index, uses = store.table(source.tables["index"]), partial(store.pieces, source.table)
    return Holding(source.name, index, uses, source.keeps_sentences, source.old_files)


def repeats_of(store: Store, source: Source) -> pl.DataFrame:
    """The lines of a source that count under another."""
    key = source.tables.get("repeats")
    return store.table(key) if key else pl.DataFrame(schema=REPEATS)


def settled(store: Store, sources: Sequence[Source]) -> list[Source]:
    """All of a language's sources, with the repeats and figures that they have together."""
    held = [holding(store, source) for source in sources]
    result = []
    for source, each, is_copy in zip(sources, held, between_sources(held), strict=True):
        tables, repeats = dict(source.tables), as_ranges(each.lines, is_copy)
        if repeats.is_empty():
            tables.pop("repeats", None)
        elif not repeats.equals(repeats_of(store, source)):
            tables["repeats"] = store.put_table(repeats)
        sentences, words, uses = figures(each.lines.filter(~is_copy))
        result.append(
            replace(
                source,
                tables=tables,
                sentences=sentences,
                words=words,
                verb_uses=uses,
                repeated_uses=figures(each.lines.filter(is_copy))[2],
                unfitted_uses=figures(each.lines.filter(~is_copy, is_unfitted(source)))[2],
            )
        )
    return result


def is_unfitted(source: Source) -> pl.Expr:
    """Whether a row of a source came after the language's fit."""
    return pl.col("file").is_in(source.unfitted_files)


def figures(index: pl.DataFrame) -> tuple[int, int, float]:
    """The sentences, words and uses of some rows of an index."""
    sentences, words, uses = index.select(pl.sum("sentences", "words"), total("uses")).row(0)
    return sentences, words, tidy(uses)


def between_sources(held: Sequence[Holding]) -> list[pl.Series]:
    """For each holding, the rows of its index that count elsewhere. New files stand alone."""
    owners = [pl.DataFrame(schema={"holding": pl.Int32, "file": pl.String})]
    for number in sorted(range(len(held)), key=lambda number: held[number].precedence()):
        files = _files(held, [number])
        owners += [files[[each]] for each in range(len(files))] if held[number].is_new else [files]
    numbered = (files.with_columns(owner=pl.lit(owner)) for owner, files in enumerate(owners))
    return _copies(held, pl.concat(numbered)) if held else []


def between_files(held: Sequence[Holding]) -> list[pl.Series]:
    """The same for the holdings of one source, where a file with ids wins, then the larger."""
    return _copies(held, _files(held, range(len(held))).with_row_index("owner"))


def _files(held: Sequence[Holding], numbers: Iterable[int]) -> pl.DataFrame:
    """`holding` and `file`, those whose copies count first."""
    files = pl.concat(
        held[number]
        .lines.group_by("file")
        .agg(
            pl.first("file_name"),
            has_ids=(~HAS_NO_ID).any(),
            is_table=pl.sum("words") == 0,
            size=pl.len().cast(pl.Int64),
        )
        .with_columns(holding=pl.lit(number), is_new=held[number].is_new)
        for number in numbers
    )
    # A file that has grown leaves its stored lines in place, as they may have been fitted.
    size = pl.col("size").max().over(pl.coalesce("file_name", "file"))
    return files.sort(
        "is_table", ~pl.col("has_ids"), -size, "is_new", -pl.col("size"), "file"
    ).select("holding", "file")


def _copies(held: Sequence[Holding], owners: pl.DataFrame) -> list[pl.Series]:
    def owned(rows: pl.DataFrame, number: int) -> pl.DataFrame:
        own = owners.filter(holding=number)
        return rows.with_columns(
            owner=pl.col("file").replace_strict(
                own["file"], own["owner"], default=None, return_dtype=pl.UInt32
            )
        )

    def rows(wanted: list[int]) -> Iterator[pl.DataFrame]:
        for number in owners.filter(pl.col("owner").is_in(wanted))["holding"].unique():
            yield from (owned(part, number) for part in held[number].uses())

    index = pl.concat(owned(each.lines[INDEX.names()], number) for number, each in enumerate(held))
    old_files = [digest for each in held for digest in each.old_files]
    found = index["opening"].is_in(old_files).fill_null(False)
    if index["owner"].n_unique() > 1:
        lines = index.with_row_index("at").filter(pl.col("file") != FORMAT_1_FILE)
        sentences, counts = lines.drop_nulls("sentence"), lines.filter(pl.col("sentence").is_null())
        repeats = [repeated_sentences(sentences)]
        if len(counts):
            repeats.append(repeated_rows(counts, sentences["owner"].unique().to_list(), rows))
        found.scatter(pl.concat(repeats).unique().sort(), True)
    ends = accumulate(len(each.lines) for each in held)
    return [found[end - len(each.lines) : end] for each, end in zip(held, ends, strict=True)]
