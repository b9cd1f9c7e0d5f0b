"""Reading valence dictionaries made elsewhere, in any format that docs/evaluation.md lists."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice

import polars as pl

from valgraph.loader.dictionaries import notations
from valgraph.loader.dictionaries.notations import Line, Listed
from valgraph.loader.input_file import InputFile, refuse_unsupported
from valgraph.loader.tables.table import LINE, Table, is_json, separator_of
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.grammar.slots import (
    MAX_WORD_LENGTH,
    NO_SLOTS,
    REFLEXIVE_SLOTS,
    parse_fixed,
    parse_headword,
    parse_slots,
    schema_key,
    typed,
)
from valgraph.model.tables.dictionary import FRAMES, SCHEMATA, Dictionary
from valgraph.model.tables.observations import NONE, SEPARATOR

# How many of a file's first lines are searched for a table's header.
_HEADER_LINES = 50

Notation = Callable[[str], Line]


def read_dictionary(file: InputFile) -> Dictionary:
    """Read a dictionary and convert it to valgraph's slots. Its format is told from its content."""
    refuse_unsupported(file)
    notation = _notation_of(file)
    schemata: set[tuple[str, str]] = set()
    compounds: list[tuple[tuple[str, str], Sequence[str]]] = []
    inexpressible, has_idioms = 0, False
    for number, line in _parsed_lines(file, notation) if notation else _table_rows(file):
        inexpressible += line.inexpressible
        has_idioms |= line.has_idioms
        with _at(file, number):
            for listed in line.schemata:
                key = _key(listed.headword, tuple(listed.slots))
                schemata.add(key)
                compounds += ((key, frames) for frames in listed.compounds)
    if not schemata:
        raise InputError("the dictionary lists no schema", file.name)
    table = pl.DataFrame(sorted(schemata), SCHEMATA, orient="row")
    return Dictionary(table, _frames(compounds), inexpressible, has_idioms)


def _notation_of(file: InputFile) -> Notation | None:
    """Return the function that parses a line of this file, or None if the file is a table."""
    if file.suffix in (".xlsx", ".parquet"):
        return None
    with closing(file.lines()) as lines:
        if separator_of(islice(lines, _HEADER_LINES), list(SCHEMATA)):
            return None
    first = next((text for _, text in _content(file)), "")
    if is_json([first]):
        return notations.export if re.search(r'"schemata"\s*:', first) else None
    if first.startswith("slowczas("):
        return notations.swigra
    if notations.SWIDZINSKI.fullmatch(first):
        return notations.swidzinski
    return notations.walenty if notations.WALENTY.fullmatch(first) else notations.plain


def _content(file: InputFile) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is neither blank nor a comment."""
    for number, line in enumerate(file.lines(), 1):
        text = unicodedata.normalize("NFC", line).strip().lstrip("\ufeff")
        if text and not text.startswith(("%", "#")):
            yield number, text


@contextmanager
def _at(file: InputFile, line: int) -> Iterator[None]:
    """Add the file and line to any InputError that the block raises."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, file.name, line) from None


def _parsed_lines(file: InputFile, notation: Notation) -> Iterator[tuple[int, Line]]:
    for number, text in _content(file):
        with _at(file, number):
            line = notation(text)
        yield number, line


def _table_rows(file: InputFile) -> Iterator[tuple[int, Line]]:
    table = Table(file, list(SCHEMATA))
    slots = table.parsed("schema", parse_fixed)
    for row in table.rows.iter_rows(named=True):
        written = tuple(slot.partition("=")[0] for slot in slots[row["schema"]])
        is_idiom = written != slots[row["schema"]]
        with _at(file, row[LINE]):
            compounds = _compound(written, row.get("categories"))
        yield row[LINE], Line([Listed(str(row["verb"]), written, compounds)], has_idioms=is_idiom)


def _compound(slots: Sequence[str], cell: object) -> list[list[str]]:
    """Parse a `categories` cell into a list of at most one compound frame, as its simple frames.

    A cell such as `act,event|person` gives categories for every slot, or for just the `np` and
    `prepnp` slots, in the order in which the slots are written.
    """
    if cell is None or cell == NONE:
        return []
    values = cell if isinstance(cell, list) else str(cell).split(SEPARATOR)
    named = slots if len(values) == len(slots) else typed(slots)
    if len(values) != len(named):
        raise InputError(
            f"{str(cell)[:60]!r} does not give categories for each slot, joined by {SEPARATOR}"
        )
    categories = {
        slot: [UNKNOWN] if str(value or NONE).strip() == NONE else str(value).split(",")
        for slot, value in zip(named, values, strict=True)
    }
    return [notations.expand(slots, categories)]


def _key(headword: str, slots: tuple[str, ...]) -> tuple[str, str]:
    """Return the lemma and the schema. The marker of a headword like *bać się* becomes a slot."""
    lemma, reflexive = parse_headword(headword)
    if not (0 < len(lemma) <= MAX_WORD_LENGTH and lemma.isprintable()):
        raise InputError(f"{headword[:60]!r} is not a verb")
    if reflexive and not any(slot in REFLEXIVE_SLOTS for slot in slots):
        slots += ("sie" if re.search(r"\bsi[eę]\b", headword.lower()) else "refl",)
    return lemma, _schema(slots)


@lru_cache(maxsize=10_000)
def _schema(slots: tuple[str, ...]) -> str:
    # One się serves both as the verb's own marker and as its reflexive object.
    return schema_key(set(parse_slots(" ".join(slots) or NO_SLOTS)) - {"sie#2", "sie#3"})


def _frames(compounds: list[tuple[tuple[str, str], Sequence[str]]]) -> pl.DataFrame:
    """Return the FRAMES. A simple frame that is in several compound frames goes to the smallest."""
    rows = [
        (*key, frame, number)
        for number, (key, frames) in enumerate(sorted(compounds, key=lambda each: len(each[1])))
        for frame in frames
    ]
    table = pl.DataFrame(rows, FRAMES, orient="row")
    return table.unique([*SCHEMATA, "frame"], keep="first").sort(*SCHEMATA, "frame")
