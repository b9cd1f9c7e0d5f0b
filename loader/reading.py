"""Reading observations from files of any kind: corpora, counts tables and raw text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import polars as pl

from valgraph.loader.corpus.raw_text import Parser
from valgraph.loader.corpus.small_files import Folders
from valgraph.loader.corpus_reader import CorpusReader, contents
from valgraph.loader.input_file import (
    CORPUS_SUFFIXES,
    TABLE_SUFFIXES,
    TEXT_SUFFIX,
    InputFile,
    refuse_unsupported,
)
from valgraph.loader.profile import Profile
from valgraph.loader.tables import counts, slides
from valgraph.loader.tables.table import Table, is_json, separator_of
from valgraph.model.errors import InputError
from valgraph.model.loading.report import Reading
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import Contents, index_of_counts, joined
from valgraph.support.progress import Advance

# How many observations `in_runs` gathers before it yields them.
_RUN_ROWS = 800_000
# How many of a file's first lines are read to detect its format.
_LINES_TO_DETECT = 200
# Matches a comment that only CoNLL-U has, or the line of word 1, even with spaces for its tabs.
_CONLLU = re.compile(
    r"#\s*(global\.columns|sent_id|text)\s*=|1(\t[^\t]*){7}|1( +\S+){5} +[0-9]+ +\S+( +\S+){2}\s*$"
)


class ReadOptions(NamedTuple):
    """The options for reading files.

    Attributes:
        profile: The language's rules.
        strict: Whether a broken sentence is an error, and is not just skipped.
        parser: The spaCy model for raw text, in place of the profile's.
        with_sentences: Whether each use keeps its sentence and where it is from.
    """

    profile: Profile
    strict: bool = False
    parser: str | None = None
    with_sentences: bool = True


class Format(Enum):
    """The format of a file. SLIDES is counts in the notation of Przepiórkowski's slides."""

    CORPUS = auto()
    COUNTS = auto()
    SLIDES = auto()
    TEXT = auto()


def format_of(file: InputFile) -> Format:
    """Detect a file's format by its ending where that settles it, or else by its first lines."""
    if file.suffix in CORPUS_SUFFIXES:
        return Format.CORPUS
    if file.suffix in TABLE_SUFFIXES[2:]:  # .xlsx, .jsonl and .parquet
        return Format.COUNTS
    refuse_unsupported(file)
    with closing(file.lines()) as lines:
        start = list(islice(lines, _LINES_TO_DETECT))
    if separator_of(start, counts.REQUIRED) or is_json(start):
        return Format.COUNTS
    if any(map(_CONLLU.match, start)):
        return Format.CORPUS
    if any(slides.ENTRY_START.search(line) for line in start):
        return Format.SLIDES
    # A table with one misnamed column is to get an error that says so, and not be parsed as prose.
    pairs = combinations(counts.REQUIRED, 2)
    if file.suffix in TABLE_SUFFIXES or any(separator_of(start[:5], pair) for pair in pairs):
        return Format.COUNTS
    if not "".join(start).strip():
        return Format.CORPUS
    if file.suffix in (TEXT_SUFFIX, "") and not any(
        "\0" in line or line.strip().count("\t") > 1 for line in start
    ):
        return Format.TEXT
    raise InputError(
        "this is neither CoNLL-U, nor a table with the columns verb, schema and count, "
        f"nor running text in a {TEXT_SUFFIX} file",
        file.name,
        1,
    )


def corpora_of(
    files: Iterable[InputFile], options: ReadOptions, scratch: Path
) -> Iterator[InputFile]:
    """Yield each file as CoNLL-U, parsing raw text into a new file in the folder `scratch`.

    A counts table raises InputError.
    """
    parser = None
    for number, file in enumerate(files):
        match format_of(file):
            case Format.CORPUS:
                yield file
            case Format.TEXT:
                parser = parser or Parser(options.parser or options.profile.parser, file)
                parsed = parser.parse(file, scratch / f"{number}.conllu")
                yield replace(parsed, digest=file.digest)
            case _:
                raise InputError(
                    "this is a table of counts, and sentences are needed here", file.name
                )


def read_observations(
    files: Mapping[str, InputFile],
    options: ReadOptions,
    reading: Reading,
    advance: Advance = lambda steps: None,
    folders: Folders | None = None,
) -> Iterator[Contents]:
    """Yield the observations of some files, a table or a block at a time, without adding them up.

    Args:
        files: The files, by the digest of their content.
        options: How to read them.
        reading: The report to which the numbers of files, sentences and faults are added.
        advance: A function that is told how many bytes of a corpus were just read.
        folders: Give this if the files are only some of those in their folders. The folders'
            counts are then added to it, and the caller must check them.
    """
    formats = {digest: format_of(file) for digest, file in files.items()}
    counted = [digest for digest in files if formats[digest] in (Format.COUNTS, Format.SLIDES)]
    reading.files += len(files)
    for digest in counted:
        cells = slides.rows_of(files[digest]) if formats[digest] is Format.SLIDES else None
        table = counts.read_counts(
            Table(files[digest], counts.REQUIRED, cells), options.profile, digest
        )
        if options.with_sentences:
            yield Contents(table, index_of_counts(table))
        else:
            yield Contents(observations.complete(table.select(*observations.IDENTITY, "count")))
    with TemporaryDirectory() as scratch:
        texts = [replace(files[each], digest=each) for each in files if each not in counted]
        yield from CorpusReader(options.profile, reading, options.strict).map(
            partial(contents, with_sentences=options.with_sentences),
            corpora_of(texts, options, Path(scratch)),
            advance,
            folders,
        )


def in_runs(parts: Iterable[Contents]) -> Iterator[Contents]:
    """Join consecutive contents into larger *runs*, each of about _RUN_ROWS observations.

    A run is long enough to be worth sorting, and short enough to fit in memory.
    """
    run: list[Contents] = []
    for part in parts:
        run.append(part)
        if sum(len(each.uses) for each in run) >= _RUN_ROWS:
            part, run = joined(run), []
            yield part
    if run:
        yield joined(run)


def merged(runs: Iterable[Contents]) -> pl.DataFrame:
    """Return the observations of all the runs as one table, with equal ones added up.

    They are merged as they come, so memory grows only with the number of distinct observations.
    """
    parts: list[pl.DataFrame] = []
    for run in runs:
        parts.append(observations.merge([run.uses]))
        if sum(map(len, parts[1:])) > len(parts[0]):
            parts = [observations.merge(parts)]
    return parts[0] if len(parts) == 1 else observations.merge(parts)
