"""The dictionary notation of Przepiórkowski's slides: 'gadać' => { 'np(nom)' => 58, … }."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from valgraph.loader.input_file import InputFile
from valgraph.loader.tables.counts import REQUIRED
from valgraph.loader.tables.table import Row
from valgraph.model.errors import InputError

_QUOTED = r"""['"‘’“”]([^'"‘’“”]*)['"‘’“”]\s*=>\s*"""
# Matches the start of a verb's entry: `'gadać' => {`.
ENTRY_START = re.compile(_QUOTED + r"\{")
_TOKEN = re.compile(rf"{_QUOTED}(\{{|[^\s,;{{}}]+)|(\}})|#.*|[\s,;]+|(.)")


def rows_of(file: InputFile) -> Iterator[Row]:
    """Yield a file's counts as the rows of a counts table, each with its line, the header first."""
    yield 0, REQUIRED
    verb, number = None, 0
    below_title = dropwhile(lambda line: "=>" not in line[1], enumerate(file.lines(), 1))
    for number, line in below_title:
        for key, value, closing, stray in _TOKEN.findall(line):
            if stray or (closing and verb is None) or (value and (value == "{") == bool(verb)):
                cause = "expected 'verb' => { 'schema' => count, … }"
                raise InputError(cause, file.name, number)
            if value == "{":
                verb = key
            elif value:
                yield number, (verb, key or "_", value)
            elif closing:
                verb = None
    if verb is not None:
        raise InputError(f"the entry of {verb!r} has no closing }}", file.name, number)
