"""The lexicon in the formats that people and other programs read; docs/formats.md has them all.

Each format has a module, which is imported only when it is asked for.
"""

import os
from importlib import import_module

from valgraph.exports.selection import Export
from valgraph.model.errors import InputError
from valgraph.model.formats import SUFFIXES, Format
from valgraph.model.paths import PathLike

__all__ = ["format_of", "json_schema", "write"]

_MODULES = {"tsv": "delimited", "csv": "delimited", "html": "website"}


def format_of(path: PathLike | None) -> Format:
    """The format that a path's ending tells.

    >>> [format_of(path) for path in ("a.CSV", "a.walenty.txt", "a.txt", "site/", "a", None)]
    ['csv', 'walenty', 'text', 'html', 'jsonl', 'jsonl']
    """
    name = os.fspath(path or "").lower()
    if name.endswith((".html", "/", os.sep)):
        return "html"
    fitting = (kind for kind, suffix in SUFFIXES.items() if name.endswith(suffix))
    return max(fitting, key=lambda kind: len(SUFFIXES[kind]), default="jsonl")


def json_schema() -> str:
    """The JSON Schema of a line of the JSON Lines export."""
    from importlib.resources import files

    return files(__name__).joinpath("entry.schema.json").read_text("utf-8")


def write(export: Export, path: PathLike | None, format: str) -> None:
    """Write to a path, or to standard output."""
    if format not in SUFFIXES:
        raise InputError(f"{format!r} is not an export format; there are {', '.join(SUFFIXES)}")
    module = import_module(f"{__name__}.{_MODULES.get(format, format)}")
    getattr(module, f"write_{format}")(export, path)
