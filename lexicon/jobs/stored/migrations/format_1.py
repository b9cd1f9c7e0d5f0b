"""Sources of format 1, which kept only counts, a few examples and the digests of their files.

Such a source does not say which sentences it counted, so loading one of its *old files* again,
perhaps grown, would count them twice. The digests are the remedy: a new file whose first lines hash
to an old file's digest has those lines marked, in the index's column `opening`.

>>> index = as_index(pl.DataFrame({"file": "new", "line": [1, 20, 40], "sentence": None}))
>>> with_old_prefixes(index, {"new": {"old": 30}})["opening"].to_list()
['old', 'old', None]
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping

import polars as pl
from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.loader.input_file import CORPUS_SUFFIXES, InputFile
from valgraph.model.loading.stored import Source
from valgraph.model.tables import observations
from valgraph.model.tables.observations import FILE_DIGITS, FORMAT_1_FILE
from valgraph.model.tables.source_tables import as_index

_WHOLE = 2**32 - 1  # stands for a file's last line, as no line has a higher number
# A file is taken for an edited copy of an old one if it passes both of these thresholds.
_LEAST_EXAMPLES = 3  # old examples in the file; fewer if the file or the source has fewer
_LEAST_SHARE_OF_EXAMPLES = 0.02  # the share of the file's sentences that are old examples
_EXAMPLE = ["sentence", "sentence_id"]

# For each new file's digest: the digests of the old files that it starts with, each with the number
# of the line at which that old file ends.
OldPrefixes = Mapping[str, Mapping[str, int]]


def converted(store: Store, source: Source, runs: Iterable[pl.DataFrame]) -> Source:
    """Store a format 1 source's rows in the present form, and return the updated source.

    `runs` are its rows, in batches. They are stored as if they were one table of counts.
    """
    figures = {"sentences": source.sentences, "words": source.words, "uses": source.verb_uses}
    index = as_index(pl.DataFrame({"file": FORMAT_1_FILE, "sentence": None, **figures}))
    table, tables = store.put_runs(_numbered(runs)), {"index": store.put_table(index)}
    return replace(source, table=table, tables=tables, old_files=source.files)


def _numbered(runs: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    before = 0
    for run in runs:
        rows = observations.numbered(observations.complete(run), FORMAT_1_FILE)
        yield rows.with_columns(pl.col("line") + before)
        before += len(run)


def old_prefixes(files: Mapping[str, InputFile], old_files: Collection[str]) -> OldPrefixes:
    """Find, for each of `files`, the old files that it is identical to or has grown from.

    `files` are keyed by their digests, and `old_files` are digests.
    """
    missing = set(old_files) - files.keys()
    return {
        digest: {digest: _WHOLE} if digest in old_files else _grown_from(file, missing)
        for digest, file in files.items()
    }


def _grown_from(file: InputFile, digests: Collection[str]) -> dict[str, int]:
    """Return those of the digests that the file's first lines hash to, each with how many lines."""
    if not digests:
        return {}
    found, so_far = {}, hashlib.sha256()
    # A corpus cannot have ended within a sentence.
    starts = (b"\n", b"\r", b"#", b"1\t", b"1-") if file.suffix in CORPUS_SUFFIXES else b""
    with file.open() as stream:
        for number, line in enumerate(stream):
            if line.startswith(starts) and (digest := so_far.hexdigest()) in digests:
                found[digest] = number
            so_far.update(line)
    return found


def with_old_prefixes(index: pl.DataFrame, found: OldPrefixes) -> pl.DataFrame:
    """Return the index with `opening` set, on each line that an old file had, to its digest."""
    longest = pl.DataFrame(
        [
            (digest[:FILE_DIGITS], *max(old.items(), key=lambda each: each[1]))
            for digest, old in found.items()
            if old
        ],
        {"file": pl.String, "old": pl.String, "last": pl.UInt32},
        orient="row",
    )
    both = index.join(longest, on="file", how="left", maintain_order="left")
    opening = pl.when(pl.col("line") <= pl.col("last")).then("old")
    return both.with_columns(opening=opening).select(index.columns)


def file_with_examples(store: Store, source: Source, uses: Iterable[pl.DataFrame]) -> str | None:
    """Find a file among `uses` that seems to be an edited copy of one of the source's old files.

    Such a file has enough of the source's examples, under the same sentence ids. Return its
    shortened digest, as in the column `file`, or None.
    """
    given = [part.select("file", *_EXAMPLE).drop_nulls("sentence").unique() for part in uses]
    examples = pl.concat(
        piece.filter(file=FORMAT_1_FILE).select(_EXAMPLE).drop_nulls("sentence")
        for piece in store.pieces(source.table)
    ).unique()
    if not given or examples.is_empty():
        return None
    sentences = pl.concat(given).with_columns(size=pl.len().over("file"))
    known = sentences.join(examples, on=_EXAMPLE, how="semi", nulls_equal=True)
    found, size = pl.len().over("file"), pl.col("size")
    files = known.filter(
        found >= size.clip(upper_bound=min(_LEAST_EXAMPLES, len(examples))),
        found >= size * _LEAST_SHARE_OF_EXAMPLES,
    )["file"]
    return min(files, default=None)
