"""Entries and tables in the formats that other programs read."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from valgraph.model.entry import Entry, Schema
from valgraph.model.errors import InputError


@contextmanager
def output(path: str | os.PathLike[str] | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that replaces the old one only when it is complete."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    given = Path(path).expanduser()
    is_stream = given.exists() and not given.is_file()  # such as /dev/stdout
    target = given if is_stream else given.resolve()
    partial = target if is_stream else target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        if not is_stream:
            partial.replace(target)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", path) from None
    finally:
        if not is_stream:
            partial.unlink(missing_ok=True)


def write_json_lines(entries: Iterable[Entry], file: IO[bytes]) -> None:
    """One verb a line."""
    for entry in entries:
        file.write(msgspec.json.encode(as_json(entry)) + b"\n")


def as_json(entry: Entry) -> dict[str, Any]:
    """An entry as docs/formats.md describes it."""
    return {
        "lang": entry.lang,
        "lemma": entry.lemma,
        "count": entry.count,
        "schemata": [_schema(schema) for schema in entry.schemata],
    }


def _schema(schema: Schema) -> dict[str, Any]:
    return {
        "slots": schema.slots,
        "count": schema.count,
        "score": schema.score,
        "reason": schema.reason,
        "in_dictionary": schema.in_dictionary,
        "evidence": schema.evidence,
        "fillers": schema.fillers,
        "frames": schema.frames,
        "compound_frames": [
            {
                "categories": {
                    slot: sorted(counts) for slot, counts in compound.categories.items()
                },
                "count": compound.count,
                "frames": compound.frames,
            }
            for compound in schema.compound_frames
        ],
        "sources": schema.sources,
        "examples": [
            {
                "text": example.text,
                "source": example.source,
                "sentence_id": example.sentence_id,
                "spans": [span._asdict() for span in example.spans],
            }
            for example in schema.examples
        ],
    }
