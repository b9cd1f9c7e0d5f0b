"""Sources of format 1, which kept counts and a few examples, and know their files by digest."""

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

_WHOLE = 2**32 - 1
_LEAST_EXAMPLES, _LEAST_SHARE_OF_EXAMPLES = 3, 0.02
_EXAMPLE = ["sentence", "sentence_id"]

# By a file's digest: the digests of old files that it starts with, and the last line of each.
Openings = Mapping[str, Mapping[str, int]]


def converted(store: Store, source: Source, runs: Iterable[pl.DataFrame]) -> Source:
    """The source with its rows stored in the present form, as if they were one counts table."""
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


def openings(files: Mapping[str, InputFile], old_files: Collection[str]) -> Openings:
    """The old files that these are, or have grown from."""
    missing = set(old_files) - files.keys()
    return {
        digest: {digest: _WHOLE} if digest in old_files else _grown_from(file, missing)
        for digest, file in files.items()
    }


def _grown_from(file: InputFile, digests: Collection[str]) -> dict[str, int]:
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


def with_openings(index: pl.DataFrame, found: Openings) -> pl.DataFrame:
    """The index, with each line that an old file had marked by that file's digest."""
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
    """A file among these uses that has the source's old examples, with their very ids."""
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
