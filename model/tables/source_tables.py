"""The tables that a source keeps beside its observations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.model.tables.observations import COLUMNS, letters, sentence_hashes, total

# A source's index, by which repeated text is found. It has a row for each sentence, with a verb or
# without, and for each line of a counts table.
INDEX = pl.Schema(
    {
        **{name: COLUMNS[name] for name in ("file", "line", "document", "sentence")},
        "file_name": pl.String(),  # with its path, if it was in a loaded folder
        "letters": pl.UInt64(),  # a hash of the sentence's letters and digits
        "length": pl.UInt32(),  # the number of those letters and digits
        # What the row adds to the source's totals of sentences, words and uses.
        "sentences": pl.UInt32(),
        "words": pl.UInt64(),
        "uses": pl.Float64(),
        # If this file begins with one that was loaded in format 1, and that one had this line, then
        # the digest of that older file.
        "opening": pl.String(),
    }
)
FILE_ENDINGS = r"\.(?i:conllup?|conll|cupt|txt)(?i:\.gz|\.bz2|\.xz)?"
# A document without an id of its own is named after its file, as in `a.conllu` or `a.conllu#2`.
# FILE_NAME reads the file's name out of such an id, and HAS_NO_ID tells whether an id is one.
FILE_NAME = pl.col("document").str.extract(rf"^(.+{FILE_ENDINGS})(#\d+)?$").alias("file_name")
HAS_NO_ID = pl.col("document").str.replace(r"#\d+$", "").eq_missing(pl.col("file_name"))
_FIGURES = ("sentences", "words", "uses")
# A row for each range of a file's lines, from `first` to `last`, that do not count because another
# source's copy of them does.
REPEATS = pl.Schema({"file": pl.String(), "first": pl.UInt32(), "last": pl.UInt32()})
# A row for each field of each document, such as its author.
METADATA = pl.Schema(dict.fromkeys(("document", "field", "value"), pl.String()))


# A row for each comment of a corpus that starts a document (its `field` is `newdoc`), or that may
# describe one.
COMMENTS = pl.Schema(
    {
        **{name: COLUMNS[name] for name in ("file", "line")},
        "first_word": pl.UInt32(),  # the line at which its sentence's words start, if it has any
        "field": pl.String(),
        "value": pl.String(),
        "is_opening": pl.Boolean(),  # it stands above a document's first sentence
        "is_late": pl.Boolean(),  # it follows that sentence's id or text
        "is_declared": pl.Boolean(),  # it says that it is about the document: `# newdoc author =`
    }
)


class Contents(NamedTuple):
    """What was read from some files: their observations, their INDEX (`listed`) and COMMENTS.

    Until the comments have been interpreted, each corpus file is taken for one document.
    """

    uses: pl.DataFrame
    listed: pl.DataFrame = pl.DataFrame(schema=INDEX)
    comments: pl.DataFrame = pl.DataFrame(schema=COMMENTS)


def joined(parts: Iterable[Contents]) -> Contents:
    """Concatenate the contents of several files."""
    nothing = Contents(pl.DataFrame(schema=COLUMNS))
    return Contents._make(map(pl.concat, zip(nothing, *parts, strict=True)))


def as_index(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with just the columns of INDEX. Missing counts are 0, and the rest null."""
    return rows.select(
        (pl.col(name) if name in rows else pl.lit(0 if name in _FIGURES else None))
        .cast(kind)
        .alias(name)
        for name, kind in INDEX.items()
    )


def by_letters(texts: pl.Series) -> pl.DataFrame:
    """The columns `letters` and `length` of an index, for sentences with these texts."""
    bare = pl.select(letters(pl.lit(texts))).to_series()
    return pl.DataFrame({"letters": sentence_hashes(bare), "length": bare.str.len_chars()})


def index_of_counts(rows: pl.DataFrame) -> pl.DataFrame:
    """Make the INDEX of a counts table from its observations.

    Only the rows that `extract` wrote, which name their documents, are indexed with sentences.
    """
    known = pl.when(pl.col("document").is_not_null()).then(pl.col("sentence", "text"))
    lines = rows.with_columns(known).group_by("file", "line")
    listed = lines.agg(pl.first("document", "sentence", "text"), uses=total()).sort("file", "line")
    return as_index(listed.with_columns(FILE_NAME, *by_letters(listed["text"])))


def as_ranges(index: pl.DataFrame, chosen: pl.Series) -> pl.DataFrame:
    """Return the rows of an index for which `chosen` is true, as REPEATS: ranges of lines."""
    is_concerned = pl.col("file").is_in(index["file"].filter(chosen).unique().implode())
    lines = index.select("file", "line", chosen=chosen).filter(is_concerned).sort("file", "line")
    runs = lines.with_columns(run=pl.col("chosen").rle_id()).filter("chosen")
    ranges = runs.group_by("file", "run").agg(first=pl.min("line"), last=pl.max("line"))
    return ranges.drop("run").sort("file", "first")


def outside(rows: pl.DataFrame, ranges: pl.DataFrame) -> pl.DataFrame:
    """Return the rows whose `file` and `line` lie in none of the `ranges`, a table of REPEATS."""
    if ranges.is_empty() or rows.is_empty():
        return rows
    files = pl.Enum(ranges["file"].unique().sort())
    file = pl.col("file").cast(files, strict=False).to_physical().cast(pl.Int64).fill_null(-1)
    firsts, lasts, lines = (
        table.select(file * 2**32 + pl.col(name)).to_series().to_numpy()
        for table, name in ((ranges, "first"), (ranges, "last"), (rows, "line"))
    )
    return rows.filter(np.searchsorted(firsts, lines, "right") == np.searchsorted(lasts, lines))
