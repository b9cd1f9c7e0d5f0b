"""Which copy of a text counts, when several sources or files have it.

A novel that is in two sources would have each of its uses counted twice. A source stores all that
it was given, so that it is still whole if the other is removed, but the lines that count elsewhere
are marked as *repeats*. Which copy counts follows from the set of sources alone, so it does not
matter in which order they came. Here the larger source wins:

>>> from valgraph.model.tables.source_tables import as_index
>>> def source(name, sentences):
...     rows = {"line": sentences, "sentence": sentences, "letters": sentences, "length": 400}
...     index = as_index(pl.DataFrame({"file": name, "document": name, "words": 80, **rows}))
...     return SourceData(name, index, list, keeps_sentences=True)
>>> masks = repeats_between_sources([source("chapter", [1, 2]), source("novel", [1, 2, 3])])
>>> [mask.to_list() for mask in masks]
[[True, True], [False, False, False]]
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


class SourceData(NamedTuple):
    """The index and the uses of a stored source, or of files that have just been read for one.

    Attributes:
        name: The source's name.
        lines: The index, which has a row for each sentence and each line of a counts table.
        uses: A function that yields the uses, in pieces that fit in memory.
        keeps_sentences: Whether the uses have their sentences.
        old_files: The digests of the files that the source has only in format 1.
        is_new: Whether this comes from files that are not stored yet.
    """

    name: str
    lines: pl.DataFrame
    uses: Callable[[], Iterable[pl.DataFrame]]
    keeps_sentences: bool
    old_files: tuple[str, ...] = ()
    is_new: bool = False

    def precedence(self) -> tuple[bool | int | str, ...]:
        """Return a sort key that puts first the source whose copy of a text should count.

        Prefer one that keeps its sentences, then a corpus to a table of counts, then stored data to
        new, then the larger, and then the first by name.
        """
        words = int(self.lines["words"].sum())
        return not self.keeps_sentences, not words, self.is_new, -len(self.lines), -words, self.name


def data_of(store: Store, source: Source) -> SourceData:
    """Read a stored source's index. Its uses are read only when they are asked for."""
    index, uses = store.table(source.tables["index"]), partial(store.pieces, source.table)
    return SourceData(source.name, index, uses, source.keeps_sentences, source.old_files)


def repeats_of(store: Store, source: Source) -> pl.DataFrame:
    """Return the ranges of a source's lines that are repeats, as `file`, `first` and `last`."""
    key = source.tables.get("repeats")
    return store.table(key) if key else pl.DataFrame(schema=REPEATS)


def with_repeats_resolved(store: Store, sources: Sequence[Source]) -> list[Source]:
    """Decide which copy of each shared text counts, given all of a language's sources.

    Return the sources with their tables of repeats and their figures brought up to date. New tables
    are stored, but the sources themselves are not.
    """
    data = [data_of(store, source) for source in sources]
    result = []
    for source, each, is_copy in zip(sources, data, repeats_between_sources(data), strict=True):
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
    """Return an expression for whether a source's row was loaded after the language's fit."""
    return pl.col("file").is_in(source.unfitted_files)


def figures(index: pl.DataFrame) -> tuple[int, int, float]:
    """Add up the sentences, words and uses of some rows of an index."""
    sentences, words, uses = index.select(pl.sum("sentences", "words"), total("uses")).row(0)
    return sentences, words, tidy(uses)


def repeats_between_sources(data: Sequence[SourceData]) -> list[pl.Series]:
    """Return, for each item of `data`, a mask of the rows of its index that count elsewhere.

    A stored source is compared as a whole. New files are compared one by one, so they can also
    repeat each other.
    """
    owners = [pl.DataFrame(schema={"data": pl.Int32, "file": pl.String})]
    for number in sorted(range(len(data)), key=lambda number: data[number].precedence()):
        files = _files_by_precedence(data, [number])
        owners += [files[[each]] for each in range(len(files))] if data[number].is_new else [files]
    numbered = (files.with_columns(owner=pl.lit(owner)) for owner, files in enumerate(owners))
    return _repeats(data, pl.concat(numbered)) if data else []


def repeats_between_files(data: Sequence[SourceData]) -> list[pl.Series]:
    """Return, for each item of one source's `data`, a mask of the rows that repeat another file.

    The copy that counts is in a corpus rather than a table, then in a file with document ids, and
    then in the larger file.
    """
    return _repeats(data, _files_by_precedence(data, range(len(data))).with_row_index("owner"))


def _files_by_precedence(data: Sequence[SourceData], numbers: Iterable[int]) -> pl.DataFrame:
    """List the files of the items of `data` with these `numbers`, those whose copies count first.

    The columns are `data`, which is the item's number, and `file`.
    """
    files = pl.concat(
        data[number]
        .lines.group_by("file")
        .agg(
            pl.first("file_name"),
            has_ids=(~HAS_NO_ID).any(),
            is_table=pl.sum("words") == 0,
            size=pl.len().cast(pl.Int64),
        )
        .with_columns(data=pl.lit(number), is_new=data[number].is_new)
        for number in numbers
    )
    # A file that has grown leaves its stored lines in place, as they may have been fitted.
    size = pl.col("size").max().over(pl.coalesce("file_name", "file"))
    return files.sort(
        "is_table", ~pl.col("has_ids"), -size, "is_new", -pl.col("size"), "file"
    ).select("data", "file")


def _repeats(data: Sequence[SourceData], owners: pl.DataFrame) -> list[pl.Series]:
    """Return, for each item of `data`, a mask of the rows of its index that are repeats.

    `owners` gives each file an `owner`, which is a rank: of two copies, that of the lower owner
    counts. A line that was in one of the `old_files` is a repeat too.
    """

    def owned(rows: pl.DataFrame, number: int) -> pl.DataFrame:
        own = owners.filter(data=number)
        return rows.with_columns(
            owner=pl.col("file").replace_strict(
                own["file"], own["owner"], default=None, return_dtype=pl.UInt32
            )
        )

    def rows(wanted: list[int]) -> Iterator[pl.DataFrame]:
        for number in owners.filter(pl.col("owner").is_in(wanted))["data"].unique():
            yield from (owned(part, number) for part in data[number].uses())

    index = pl.concat(owned(each.lines[INDEX.names()], number) for number, each in enumerate(data))
    old_files = [digest for each in data for digest in each.old_files]
    found = index["opening"].is_in(old_files).fill_null(False)
    if index["owner"].n_unique() > 1:
        lines = index.with_row_index("at").filter(pl.col("file") != FORMAT_1_FILE)
        sentences, counts = lines.drop_nulls("sentence"), lines.filter(pl.col("sentence").is_null())
        repeats = [repeated_sentences(sentences)]
        if len(counts):
            repeats.append(repeated_rows(counts, sentences["owner"].unique().to_list(), rows))
        found.scatter(pl.concat(repeats).unique().sort(), True)
    ends = accumulate(len(each.lines) for each in data)
    return [found[end - len(each.lines) : end] for each, end in zip(data, ends, strict=True)]
