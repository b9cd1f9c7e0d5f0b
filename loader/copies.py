"""Telling a text that is given twice from a sentence that really recurs.

*Nie wiem.* is in many novels, and counts in each. A sentence is a copy only together with its
surroundings: its document, or the sentences around it. docs/jobs.md states the rules.

An *owner* is a file or a source. Within one owner everything counts, and between two the copy of
the one with the lower number does.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations

import polars as pl

from valgraph.model.tables.observations import (
    FORMAT_1_FILE,
    IDENTITY,
    LATER_COLUMNS,
    row_hash,
    total,
)

SHARED_SENTENCES = 3
RUN = 5
# A sentence in more documents than this is a formula, and does not suggest that two are one text.
COMMON = 20
# So many rows are not all found in other corpora by chance.
TELLING_ROWS = 50

# The observations of those of the owners that are asked for, with a column `owner`.
Rows = Callable[[list[int]], Iterable[pl.DataFrame]]
_LINE = ["owner", "file", "line"]
_KEY = row_hash(name for name in IDENTITY if name not in {"group", *LATER_COLUMNS}).alias("key")


def copies(index: pl.DataFrame, rows: Rows, old_files: Collection[str] = ()) -> pl.Series:
    """Which rows of an index with a column `owner` repeat what counts elsewhere.

    `old_files` are the digests of the files that are counted in format 1.
    """
    is_copy = index["opening"].is_in(list(old_files)).fill_null(False)
    if index["owner"].n_unique() < 2:
        return is_copy
    lines = index.select(*_LINE, "document", "sentence").with_row_index("at")
    lines = lines.filter(pl.col("file") != FORMAT_1_FILE)
    sentences = lines.with_columns(_as_number(lines["file"]), _as_number(lines["document"]))
    sentences = sentences.drop_nulls("sentence").sort(_LINE)
    found = [_in_the_same_file(lines), _in_runs(sentences), _in_documents(sentences)]
    if len(counts := lines.filter(pl.col("sentence").is_null())):
        found.append(_in_tables(counts, sentences["owner"].unique().to_list(), rows))
    return is_copy.scatter(pl.concat(found).unique().sort(), True)


def _as_number(names: pl.Series) -> pl.Series:
    """In the same order, and a quarter of the memory."""
    return names.cast(pl.Enum(names.drop_nulls().unique().sort())).to_physical()


def _recurs(hashes: pl.Series) -> pl.Series:
    """Like `is_duplicated`, which would keep a list of rows for every value."""
    ordered = hashes.sort()
    return hashes.is_in(ordered.filter(ordered == ordered.shift()).implode())


def _is_later(*same: str) -> pl.Expr:
    return pl.col("owner") > pl.col("owner").min().over(same)


def _in_the_same_file(lines: pl.DataFrame) -> pl.Series:
    owned = lines.select("file", "owner").unique()["file"]
    lines = lines.filter(pl.col("file").is_in(owned.filter(owned.is_duplicated()).implode()))
    return lines.filter(_is_later("file")).filter(
        pl.struct("file", "line").is_in(
            lines.filter(~_is_later("file")).select(pl.struct("file", "line")).to_series().implode()
        )
    )["at"]


def _in_runs(sentences: pl.DataFrame) -> pl.Series:
    """The sentences of each run that an earlier owner has too, as often as it has it."""
    sentence, part = pl.col("sentence"), pl.struct("owner", "file").rle_id()
    following = {str(step): sentence.shift(-step) for step in range(RUN)}
    varies = (sentence.shift(-step) != sentence.shift(-step - 1) for step in range(RUN - 1))
    runs = (
        sentences.select("owner", part=part, **following, varies=pl.all_horizontal(varies))
        .with_row_index("start")
        .filter("varies", pl.col("part") == pl.col("part").shift(1 - RUN))
        .select("owner", "start", run=row_hash(following))
    )
    runs = runs.filter(_recurs(runs["run"])).with_columns(
        time=pl.int_range(pl.len()).over("owner", "run")
    )
    starts = runs.filter(_is_later("run", "time"))["start"]
    return sentences["at"].gather(pl.concat([starts + step for step in range(RUN)]))


def _in_documents(sentences: pl.DataFrame) -> pl.Series:
    """The sentences that two versions of a text share, as often as the earlier owner has them."""
    rows = sentences.select(
        "at", "owner", "file", "document", "sentence", text=row_hash(["owner", "file", "document"])
    )
    texts = (
        rows.group_by("text")
        .agg(pl.first("owner", "file", "document"), size=pl.n_unique("sentence"))
        .with_columns(is_file=pl.len().over("owner", "file") == 1)
    )
    rows = rows.filter(_recurs(rows["sentence"])).filter(
        pl.col("owner").min().over("sentence") < pl.col("owner").max().over("sentence")
    )
    shared = _shared(rows.unique(["text", "sentence"]).select("text", "sentence"), texts)
    is_first = pl.col("owner") < pl.col("owner_2")
    pairs = shared.select(
        "sentence",
        winner=pl.min_horizontal("owner", "owner_2"),
        loser=pl.max_horizontal("owner", "owner_2"),
        kept=pl.when(is_first).then("text").otherwise("text_2"),
        lost=pl.when(is_first).then("text_2").otherwise("text"),
    )
    between = ["winner", "loser", "sentence"]

    def occurrences(side: str) -> pl.DataFrame:
        return pairs.select(*between, text=side).unique().join(rows, on=["text", "sentence"])

    times = occurrences("kept").group_by(between).agg(times=pl.len())
    lost = occurrences("lost").join(times, on=between).sort("file", "at")
    return lost.filter(pl.int_range(pl.len()).over(between) < pl.col("times"))["at"]


def _shared(held: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Each pair of documents that are one text, the smaller first, with each sentence of both."""
    described = held.join(texts, on="text").sort("owner", "file", "document")
    # Only a document that shares over half of its sentences can be the smaller of a pair.
    described = described.with_columns(
        may=2 * pl.len().over("text") > pl.col("size"), is_rare=pl.len().over("sentence") <= COMMON
    )
    rare = described.with_columns(formulas=(~pl.col("is_rare")).sum().over("text")).filter(
        "is_rare"
    )
    # Most pairs share a stray sentence or two, and must not be compared sentence by sentence.
    alike = (
        rare.filter("may")
        .select("text", "sentence", needed=pl.col("size") / 2 - pl.col("formulas"))
        .join(rare.select("sentence", text_2="text"), on="sentence")
        .group_by("text", "text_2")
        .agg(may=pl.len() > pl.first("needed"))
        .filter("may")
        .drop("may")
    )
    namesakes = described.select("text", text_2=pl.first("text").over("document", "sentence"))
    pairs = (
        pl.concat([alike, namesakes, namesakes.select(text="text_2", text_2="text")])
        .unique()
        .join(texts, on="text")
        .join(texts, left_on="text_2", right_on="text", suffix="_2")
        .filter(pl.col("owner") != pl.col("owner_2"), pl.col("size") <= pl.col("size_2"))
    )
    both = pairs.join(held, on="text").join(
        held, left_on=["text_2", "sentence"], right_on=["text", "sentence"], how="semi"
    )
    common, size = pl.len().over("text", "text_2"), pl.col("size")
    has_one_id = pl.col("document") == pl.col("document_2")
    return both.filter(
        ((2 * common > size) & ((common >= SHARED_SENTENCES) | has_one_id))
        | ((common == size) & ((size > 1) | pl.col("is_file")))
    )


def _in_tables(lines: pl.DataFrame, corpora: list[int], rows: Rows) -> pl.Series:
    """The lines of counts tables that open another table, or add up the uses of corpora."""
    parts = [
        part.filter(pl.col("document").is_null(), pl.col("file") != FORMAT_1_FILE).select(
            *_LINE, "place", _KEY, "count", has_voice=pl.col("voice").is_not_null()
        )
        for part in rows(lines["owner"].unique().to_list())
    ]
    tables = pl.concat(parts).sort(*_LINE, "place").partition_by("owner", "file")
    # `extract` gives every row a voice, so other tables need no look at the corpora.
    extracted = [table for table in tables if corpora and table["has_voice"].all()]
    found = [parts[0].clear(), *_openings(tables)]
    if extracted:
        uses = pl.concat(
            part.drop_nulls("document").group_by("owner", "file", _KEY).agg(total())
            for part in rows(corpora)
        )
        uses = uses.group_by("owner", "file", "key").agg(total())
        found += [table for table in extracted if _is_extract(table, uses)]
    return lines.join(pl.concat(found), on=_LINE, how="semi")["at"]


def _openings(tables: list[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    by_first_row: dict[tuple[object, ...], list[pl.DataFrame]] = {}
    for table in tables:
        by_first_row.setdefault(table["key", "count"].row(0), []).append(table)
    for alike in by_first_row.values():
        for first, second in combinations(alike, 2):
            size = min(len(first), len(second))
            is_same = first[:size, ["key", "count"]].equals(second[:size, ["key", "count"]])
            if is_same and first["owner"][0] != second["owner"][0]:
                yield second[:size]


def _is_extract(table: pl.DataFrame, uses: pl.DataFrame) -> bool:
    """Whether the corpora have all its rows. A short table must also have all of their files'."""
    counts = table.group_by("key").agg(given=total())
    if len(counts) < TELLING_ROWS:
        fits = (pl.col("count") <= pl.col("given")).fill_null(False).all().over("owner", "file")
        uses = uses.join(counts, on="key", how="left").filter(fits)
    both = counts.join(uses.group_by("key").agg(total()), on="key", how="left")
    return bool((both["given"] <= both["count"].fill_null(0)).all())
