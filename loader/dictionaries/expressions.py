"""The verbal idioms and light-verb constructions that a PARSEME `.cupt` file marks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError

_COLUMN = "parseme:mwe"
# The kinds of expression that count: verbal idioms (`ID` in edition 1.0) and light-verb
# constructions.
_IDIOMATIC = ("VID", "LVC", "ID")
_MARK = re.compile(r"([0-9]+)(?::(\S+))?")

Words = dict[int, dict[str, str]]  # by line, and then by column


class MarkedVerb(NamedTuple):
    """Where the verb of a marked expression is.

    `line` is its line in the file, `sentence_line` is that of its sentence's first word, and
    `number` is its ID in the sentence.
    """

    line: int
    sentence_line: int
    number: int


def _columns(file: InputFile) -> list[str]:
    with closing(file.lines()) as lines:
        name, _, columns = next(lines, "").lower().partition("=")
    return columns.split() if "global.columns" in name else []


def is_cupt(file: InputFile) -> bool:
    """Decide whether a file's first line declares the column PARSEME:MWE."""
    return file.suffix not in (".xlsx", ".parquet") and _COLUMN in _columns(file)


def marked_verbs(file: InputFile) -> Iterator[MarkedVerb]:
    """Yield the verb of each marked idiom in which a noun of the idiom depends on that verb."""
    columns = _columns(file)
    sentence: dict[int, dict[str, str]] = {}
    for number, line in enumerate(chain(file.lines(), [""]), 1):
        word = dict(zip(columns, line.strip().split("\t"), strict=False))
        if not line.strip():
            for members in _idioms(sentence, file):
                heads = {each.get("head") for each in members.values() if each["upos"] == "NOUN"}
                for at, each in members.items():
                    if each["upos"] == "VERB" and each["id"] in heads:
                        yield MarkedVerb(at, min(sentence), int(each["id"]))
            sentence = {}
        elif word.keys() >= {"id", "upos", _COLUMN} and word["id"].isdecimal():
            sentence[number] = word


def _idioms(sentence: Words, file: InputFile) -> Iterable[Words]:
    """Return the words of each idiom or light-verb construction that a sentence marks."""
    idioms: dict[str, Words] = {}
    for line, word in sentence.items():
        for written in word[_COLUMN].split(";") if word[_COLUMN] not in ("*", "_") else ():
            if not (mark := _MARK.fullmatch(written)):
                cause = f"{written[:60]!r} is not a mark such as 1:VID, 1 or *"
                raise InputError(cause, file.name, line)
            # Only an expression's first word names its kind (`1:VID`). The others have just `1`.
            if (mark[2] or "").startswith(_IDIOMATIC) or mark[1] in idioms:
                idioms.setdefault(mark[1], {})[line] = word
    return idioms.values()
