"""The verbal idioms and light-verb constructions that a PARSEME `.cupt` file marks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError

_COLUMN = "parseme:mwe"
_IDIOMATIC = ("VID", "LVC", "ID")  # edition 1.0 says ID
_MARK = re.compile(r"([0-9]+)(?::(\S+))?")

Words = dict[int, dict[str, str]]  # by line, and then by column


class MarkedVerb(NamedTuple):
    """A verb's `line`, that of its sentence's first word, and its `number` in the sentence."""

    line: int
    sentence_line: int
    number: int


def _columns(file: InputFile) -> list[str]:
    with closing(file.lines()) as lines:
        name, _, columns = next(lines, "").lower().partition("=")
    return columns.split() if "global.columns" in name else []


def is_cupt(file: InputFile) -> bool:
    """Whether it declares PARSEME's column."""
    return file.suffix not in (".xlsx", ".parquet") and _COLUMN in _columns(file)


def marked_verbs(file: InputFile) -> Iterator[MarkedVerb]:
    """The verb of each idiom that has a noun which depends on that verb."""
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
    idioms: dict[str, Words] = {}
    for line, word in sentence.items():
        for written in word[_COLUMN].split(";") if word[_COLUMN] not in ("*", "_") else ():
            if not (mark := _MARK.fullmatch(written)):
                cause = f"{written[:60]!r} is not a mark such as 1:VID, 1 or *"
                raise InputError(cause, file.name, line)
            # Only an expression's first word has its kind.
            if (mark[2] or "").startswith(_IDIOMATIC) or mark[1] in idioms:
                idioms.setdefault(mark[1], {})[line] = word
    return idioms.values()
