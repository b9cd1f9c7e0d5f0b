"""One portable file with all that a lexicon is derived from.

It is a zip archive: `manifest.json` has the format version, the languages, the sources and the
decisions, and names the Parquet tables beside it.
"""

import zipfile
import zlib
from pathlib import Path

import msgspec
import polars as pl
from msgspec import Struct

from valgraph import building
from valgraph.cypher.store import FORMAT_VERSION, Store, unknown_format
from valgraph.exports import output
from valgraph.loader.inputs import PathLike
from valgraph.model.categories import CategoryLink
from valgraph.model.decisions import Decision
from valgraph.model.errors import InputError
from valgraph.model.packing import unpacked
from valgraph.model.progress import Progress
from valgraph.model.report import BuildReport
from valgraph.model.stored import DEMO_SOURCE, Language, Source

_MANIFEST = "manifest.json"


class _Versioned(Struct):
    format: int


class _Manifest(_Versioned):
    languages: list[Language]
    category_graphs: dict[str, list[CategoryLink]]
    sources: list[Source]
    decisions: list[Decision]

    @property
    def tables(self) -> list[str]:
        own = (table for language in self.languages for table in language.tables.values())
        return [*own, *(source.table for source in self.sources)]

    def with_tables(self, renamed: dict[str, str]) -> "_Manifest":
        languages = [
            Language(
                each.lang,
                each.settings,
                each.rules,
                tables={role: renamed[table] for role, table in each.tables.items()},
            )
            for each in self.languages
        ]
        sources = [
            msgspec.structs.replace(each, table=renamed[each.table]) for each in self.sources
        ]
        return msgspec.structs.replace(self, languages=languages, sources=sources)


def _manifest_of(store: Store) -> _Manifest:
    languages = store.languages()
    graphs = {lang: store.category_graph(lang) for lang in languages}
    return _Manifest(
        FORMAT_VERSION, list(languages.values()), graphs, store.sources(), store.decisions()
    )


def back_up(store: Store, path: PathLike, progress: Progress) -> None:
    """Write the file. It holds the lock, so that no job changes the lexicon meanwhile."""
    with (
        store.writing("backup", progress),
        output(path) as file,
        zipfile.ZipFile(file, "w") as archive,
    ):
        manifest = _manifest_of(store)
        if not manifest.languages:
            raise InputError("the lexicon is empty, so no backup was written")
        names = {table: f"tables/{number}.parquet" for number, table in enumerate(manifest.tables)}
        archive.writestr(
            _MANIFEST, msgspec.json.encode(manifest.with_tables(names)), zipfile.ZIP_DEFLATED
        )
        for table, name in names.items():
            archive.writestr(name, store.read_table(table))


def restore(store: Store, path: PathLike, replace: bool, progress: Progress) -> list[BuildReport]:
    """Make the lexicon that of the file, in one transaction, and build it."""
    manifest, contents = _read(path)
    with store.writing(f"restore {Path(path).name}", progress):
        present = _manifest_of(store)
        # Running a restore again, after it died in the build, loses nothing.
        is_kept = _identity(present.sources) <= _identity(manifest.sources) and set(
            present.decisions
        ) <= set(manifest.decisions)
        if not (is_kept or replace):
            raise InputError(
                "the lexicon has sources or decisions that the backup lacks; --replace drops them"
            )
        manifest = manifest.with_tables(
            {name: store.write_table(content) for name, content in contents.items()}
        )
        languages: list[tuple[Language, list[CategoryLink] | None]] = [
            (each, None) for each in present.languages if each.lang not in manifest.category_graphs
        ]
        languages += [(each, manifest.category_graphs[each.lang]) for each in manifest.languages]
        store.replace_all(languages, manifest.sources, manifest.decisions)
        return list(building.finish_stale(store, progress).values())


def _identity(sources: list[Source]) -> set[tuple[str, str]]:
    return {(source.name, source.digest) for source in sources if source.name != DEMO_SOURCE}


def _read(path: PathLike) -> tuple[_Manifest, dict[str, bytes]]:
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            text = archive.read(_MANIFEST)
            if (version := msgspec.json.decode(text, type=_Versioned).format) != FORMAT_VERSION:
                raise unknown_format(str(path), version)
            manifest = msgspec.json.decode(text, type=_Manifest)
            contents = {name: archive.read(name) for name in manifest.tables}
        for content in contents.values():
            unpacked(content)
    except FileNotFoundError:
        raise InputError("there is no such file", path) from None
    except (
        OSError,
        EOFError,
        KeyError,
        zipfile.BadZipFile,
        zlib.error,
        msgspec.DecodeError,
        pl.exceptions.PolarsError,
    ) as error:
        raise InputError(f"this is not a whole valgraph backup ({error})", path) from None
    return manifest, contents
