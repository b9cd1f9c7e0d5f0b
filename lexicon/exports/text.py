"""Hajnicz's layout: a line for a verb's schema, and under it one for each compound frame."""

import re
from collections.abc import Iterator
from pathlib import Path

from valgraph.exports.selection import Export
from valgraph.model.entry import Entry
from valgraph.support.output.destinations import output
from valgraph.support.output.overwriting import beginning
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import one_line

_LINE = re.compile(r"% \S+|([^\t]+ \S+|\t.*)\t[\d.e+-]+")
_LAST_SLOT = re.compile(r" (_|advp|infp|or|refl|sie|[a-z]+:\S+)\t")


def write_text(export: Export, path: PathLike | None) -> None:
    """Write the entries. Where there are several languages, a comment opens each."""
    unopened = set(export.langs) if len(export.langs) > 1 else set()
    with output(path) as file:
        for entry in export.entries():
            if entry.lang in unopened:
                unopened.remove(entry.lang)
                file.write(f"% {entry.lang}\n".encode())
            file.write("".join(_lines(entry)).encode())


def is_text(file: Path) -> bool:
    """Whether it has this layout, with slots where a mere list of frequencies has words."""
    lines = beginning(file).split("\n")[:-1]
    return all(map(_LINE.fullmatch, lines)) and any(map(_LAST_SLOT.search, lines))


def _lines(entry: Entry) -> Iterator[str]:
    for schema in entry.all_schemata:
        yield f"{one_line(entry.lemma)} {schema.key}\t{schema.count}\n"
        for compound in schema.compound_frames:
            slots = ";\t".join(
                f"{slot.removeprefix('np:')}: {','.join(sorted(names))}"
                for slot, names in compound.categories.items()
            )
            yield f"\t{slots}\t{compound.count}\n"
