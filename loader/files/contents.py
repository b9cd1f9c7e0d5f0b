"""Recognising what a file in a folder holds, from its name and its first lines."""

import re
from enum import Enum, auto
from pathlib import PurePosixPath

from valgraph.loader.input_file import (
    CORPUS_SUFFIXES,
    TABLE_SUFFIXES,
    TEXT_SUFFIX,
    InputFile,
    refuse_unsupported,
)
from valgraph.loader.tables import slides
from valgraph.loader.tables.counts import REQUIRED
from valgraph.loader.tables.table import possible_headers
from valgraph.model.loading.report import Unread
from valgraph.model.tables.observations import IDENTITY, OPTIONAL_COLUMNS, SENTENCE

_NOTES = re.compile(r"\d*(readme|licen[cs]e|copying|changelog|contributing|citation)\b", re.I)
_COPY_SUFFIXES = (".bak", ".orig", ".old", ".tmp", ".part", ".crdownload")
# The start of CoNLL-U: any comments, and then the line of word 1. A manual that only quotes a
# sentence does not start like that.
_CONLLU = re.compile(r"#\s*global\.columns\s*=|(#[^\n]*\n|\r?\n)*1(-\d+)?(\t[^\t\n]*){7}")
# The start of a dictionary that valgraph exported as text.
_TEXT_EXPORT = re.compile(
    r"%[^\n]*written by valgraph"
    r"|(% \S+\r?\n)?[^\t\n]+ (_|\w+:\S+|infp|gerp|adjp|advp|or|sie|refl)\t[\d.e-]+\r?\n"
)
# Each set of columns marks a table that valgraph wrote as a result. Most of them include the
# columns of a counts table, and would otherwise be read as one.
_RESULTS = (
    {"lang", "lemma", "schemata"},  # export, as JSON Lines
    {"lang", *REQUIRED, "status", "opinion"},  # export, as a table
    {"lang", *REQUIRED, "share"},  # find
    {"gold", *REQUIRED, "kind", "uses"},  # evaluate --audit
    {*REQUIRED, "reason"},  # query misfits
)


class Content(Enum):
    """The kinds of content that can be read.

    EXTRACTED is a counts table that `extract` wrote. MISNAMED_COUNTS is a table with only two of
    the three columns that counts need.
    """

    CORPUS = auto()
    COUNTS = auto()
    EXTRACTED = auto()
    MISNAMED_COUNTS = auto()
    TEXT = auto()


def content_of(file: InputFile, place: PurePosixPath) -> Content | Unread:
    """Return what a file holds, or else the reason not to read it.

    `place` is the file's path within its folder or archive.
    """
    if file.suffix in CORPUS_SUFFIXES:
        return Content.CORPUS
    if _NOTES.match(place.name):
        return Unread.NOTES
    if file.suffix in _COPY_SUFFIXES or place.name.endswith("~"):
        return Unread.COPY
    if any(suffix.lower() in CORPUS_SUFFIXES for suffix in place.suffixes):
        refuse_unsupported(file)  # such as a.conllu.zst
    beginning = file.beginning()
    if _CONLLU.match(beginning):
        return Content.CORPUS
    if _TEXT_EXPORT.match(beginning) and file.suffix not in TABLE_SUFFIXES:
        return Unread.RESULT
    if file.suffix not in (*TABLE_SUFFIXES, TEXT_SUFFIX):
        return Unread.OTHER_FORMAT
    headers = possible_headers(file)
    if any(names <= header for header in headers for names in _RESULTS):
        return Unread.RESULT
    extracted = {*IDENTITY, "count", *(SENTENCE if file.suffix == ".parquet" else ())}
    if any(header >= extracted - OPTIONAL_COLUMNS for header in headers):
        return Content.EXTRACTED
    if any(header >= set(REQUIRED) for header in headers) or slides.ENTRY_START.search(beginning):
        return Content.COUNTS
    if any(len(header.intersection(REQUIRED)) > 1 for header in headers):
        return Content.MISNAMED_COUNTS
    return Content.TEXT if file.suffix == TEXT_SUFFIX else Unread.OTHER_TABLE
