"""Exports of the lexicon, in the formats that docs/formats.md describes.

Each format has a module, which is imported only when that format is asked for. The module's
function `write_FORMAT`, such as `write_tei`, writes an export to an open file.
"""

import os
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from valgraph.exports.selection import Export
from valgraph.model.errors import InputError
from valgraph.support.output import folders, overwriting
from valgraph.support.paths import PathLike
from valgraph.views.formats import SUFFIXES, Format

# The module of each format whose module is not simply named after it.
_MODULES = {"tsv": "csv_tsv", "csv": "csv_tsv", "html": "site.website"}
_MODULES |= {"tei": "dictionaries.tei", "walenty": "dictionaries.walenty"}
_BINARY = ("parquet", "html")
_ADVICE = f"an export is written as {', '.join(SUFFIXES.values())}, or as --format says"


def format_of(path: PathLike | None) -> Format:
    """Return the format that a path's ending stands for, or `jsonl` if it stands for none.

    >>> [format_of(path) for path in ("a.CSV.gz", "a.walenty.txt", "a.txt", "site/", "a", None)]
    ['csv', 'walenty', 'text', 'html', 'jsonl', 'jsonl']
    """
    name = overwriting.plain_name(path)
    if name.endswith(".html") or os.fspath(path or "").endswith(("/", os.sep)):
        return "html"
    fitting = (kind for kind, suffix in SUFFIXES.items() if name.endswith(suffix))
    return max(fitting, key=lambda kind: len(SUFFIXES[kind]), default="jsonl")


def json_schema() -> str:
    """Return the JSON Schema that describes one line of the JSON Lines export."""
    return files(__name__).joinpath("entry.schema.json").read_text("utf-8")


def write_json_schema(path: PathLike | None, force: bool = False) -> None:
    """Write the JSON Schema to a path, or to standard output. `force` may replace any file."""
    kind = overwriting.Kind("a JSON Schema", (".json", ".txt"))
    overwriting.check_name(path, kind, "the JSON Schema is written as .json", force)
    with overwriting.recorded_output(path, kind, force) as file:
        file.write(json_schema().encode())


def write(export: Export, path: PathLike | None, format: str | None, force: bool = False) -> None:
    """Write an export to a path, or to standard output if `path` is None.

    Without a `format`, the path's ending decides it. Without `force`, the only file that may be
    replaced is an export in the same format that nobody has edited.
    """
    chosen = format or format_of(path)
    if chosen not in SUFFIXES:
        raise InputError(f"{chosen!r} is not an export format; there are {', '.join(SUFFIXES)}")
    endings = [Path(f"a{end}").suffix for name, end in SUFFIXES.items() if name == chosen]
    kind = overwriting.Kind(
        f"an export as {chosen}",
        [*endings, ".html"] if chosen == "html" else endings,
        is_text=chosen not in _BINARY,
    )
    overwriting.check_name(path, kind, _ADVICE, allow_other_text=force or format is not None)
    module = import_module(f"{__name__}.{_MODULES.get(chosen, chosen)}")
    if chosen != "html" or os.fspath(path or "").lower().endswith(SUFFIXES["html"]):
        with overwriting.recorded_output(path, kind, force) as file:
            getattr(module, f"write_{chosen}")(export, file)
    elif not path or path == "-":
        raise InputError("the HTML dictionary is a folder of pages; name it with -o")
    else:
        overwriting.check_content(path, kind, force)
        folders.write_folder(path, module.site_files(export), force)
