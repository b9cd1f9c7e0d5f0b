"""Hajnicz's layout: a line for a verb's schema, and under it one for each compound frame."""

from collections.abc import Iterator
from typing import IO

from valgraph.exports.selection import Export
from valgraph.model.entries.entry import Entry
from valgraph.support.text.characters import one_line


def write_text(export: Export, file: IO[bytes]) -> None:
    """Write the entries as text. With several languages, a line such as `% pl` begins each one."""
    unopened = set(export.langs) if len(export.langs) > 1 else set()
    for entry in export.entries():
        if entry.lang in unopened:
            unopened.remove(entry.lang)
            file.write(f"% {entry.lang}\n".encode())
        file.write("".join(_lines(entry)).encode())


def _lines(entry: Entry) -> Iterator[str]:
    for schema in entry.all_schemata:
        yield f"{one_line(entry.lemma)} {schema.key}\t{schema.count}\n"
        for compound in schema.compound_frames:
            slots = ";\t".join(
                f"{slot.removeprefix('np:')}: {','.join(sorted(names))}"
                for slot, names in compound.categories.items()
            )
            yield f"\t{slots}\t{compound.count}\n"
