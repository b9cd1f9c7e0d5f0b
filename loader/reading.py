"""Any files in, one table of observations out."""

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

_RUN_ROWS = 800_000
_LINES_TO_TELL = 200
# A comment that only CoNLL-U has, or a first word, even with its tabs turned into spaces.
_CONLLU = re.compile(
    r"#\s*(global\.columns|sent_id|text)\s*=|1(\t[^\t]*){7}|1( +\S+){5} +[0-9]+ +\S+( +\S+){2}\s*$"
)


class ReadOptions(NamedTuple):
    """How to read. `strict` stops at a broken sentence, and `parser` is a spaCy model for text."""

    profile: Profile
    strict: bool = False
    parser: str | None = None
    with_sentences: bool = True


class Format(Enum):
    """What a file holds."""

    CORPUS = auto()
    COUNTS = auto()
    SLIDES = auto()
    TEXT = auto()


def format_of(file: InputFile) -> Format:
    """By the file's ending where that settles it, and otherwise by its first lines."""
    if file.suffix in CORPUS_SUFFIXES:
        return Format.CORPUS
    if file.suffix in TABLE_SUFFIXES[2:]:
        return Format.COUNTS
    refuse_unsupported(file)
    with closing(file.lines()) as lines:
        start = list(islice(lines, _LINES_TO_TELL))
    if separator_of(start, counts.REQUIRED) or is_json(start):
        return Format.COUNTS
    if any(map(_CONLLU.match, start)):
        return Format.CORPUS
    if any(slides.OPENING.search(line) for line in start):
        return Format.SLIDES
    # A table with one column misnamed is told so, and not parsed as prose.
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
    """The files as CoNLL-U: raw text is parsed into a file in `scratch`."""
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
    """Unmerged observations of some files, given by their digests. `advance` is told of bytes.

    With `folders`, these are only some of their files, and the caller judges each folder.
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
    """The parts joined into runs, which are long enough to sort and short enough for memory."""
    run: list[Contents] = []
    for part in parts:
        run.append(part)
        if sum(len(each.uses) for each in run) >= _RUN_ROWS:
            part, run = joined(run), []
            yield part
    if run:
        yield joined(run)


def merged(runs: Iterable[Contents]) -> pl.DataFrame:
    """Such runs as one table, merged as they come so that memory follows what is distinct."""
    parts: list[pl.DataFrame] = []
    for run in runs:
        parts.append(observations.merge([run.uses]))
        if sum(map(len, parts[1:])) > len(parts[0]):
            parts = [observations.merge(parts)]
    return parts[0] if len(parts) == 1 else observations.merge(parts)
