"""One portable file with all that a lexicon is derived from.

It is a zip archive: `manifest.json` has the format version, the languages, the sources and the
decisions, and names the Parquet tables beside it.
"""

import io
import lzma
import os
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import IO

import msgspec
import polars as pl
from msgspec import Struct

from valgraph.cypher.store import FORMAT_VERSION, KNOWN_FORMATS, Store, unknown_format
from valgraph.jobs import build, migrate
from valgraph.jobs.stored.documents import metadata_of
from valgraph.jobs.stored.migrations.old_decisions import upgraded
from valgraph.loader.wordnets.category_tables import read_category_graph
from valgraph.model.curation.decisions import Decision
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import CategoryLink
from valgraph.model.loading.report import BuildReport
from valgraph.model.loading.settings import Settings
from valgraph.model.loading.stored import DEMO_SOURCE, Kept, Language, Source
from valgraph.support.output import overwriting
from valgraph.support.output.destinations import output
from valgraph.support.packing import packed, unpacked
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress

_MANIFEST = "manifest.json"
_RUN_ROWS = 800_000  # how many rows of a backup's table are unpacked at a time
# The errors that reading a damaged backup can raise.
_DAMAGE = (
    OSError,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,  # a damaged header can claim encryption, or an unknown compression
    lzma.LZMAError,
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    pl.exceptions.PolarsError,
)


class _Versioned(Struct):
    format: int


class _Manifest(_Versioned):
    languages: list[Language]
    category_graphs: dict[str, list[CategoryLink]]
    sources: list[Source]
    decisions: list[Decision]

    def __post_init__(self) -> None:
        langs = {language.lang for language in self.languages}
        if langs != set(self.category_graphs) or any(s.lang not in langs for s in self.sources):
            raise ValueError("a language is missing")

    @property
    def tables(self) -> list[str]:
        own = (table for language in self.languages for table in language.tables.values())
        of_sources = (key for each in self.sources for key in (each.table, *each.tables.values()))
        return [*own, *of_sources]

    @property
    def has_own_sources(self) -> bool:
        return any(source.name != DEMO_SOURCE for source in self.sources)

    def with_tables(self, renamed: Callable[[str], str]) -> "_Manifest":
        """Return a copy with each table's key passed through `renamed`, and without the fits."""
        languages = [
            Language(
                each.lang,
                each.settings,
                each.rules,
                tables={role: renamed(table) for role, table in each.tables.items()},
            )
            for each in self.languages
        ]
        sources = [
            msgspec.structs.replace(
                each,
                table=renamed(each.table),
                tables={role: renamed(key) for role, key in each.tables.items()},
            )
            for each in self.sources
        ]
        return msgspec.structs.replace(self, languages=languages, sources=sources)


def _manifest_of(store: Store) -> _Manifest:
    languages = store.languages()
    graphs = {lang: store.category_graph(lang) for lang in languages}
    return _Manifest(
        FORMAT_VERSION,
        list(languages.values()),
        graphs,
        store.sources(),
        store.decisions(whole=True),
    )


@contextmanager
def _private_output(path: PathLike) -> Iterator[IO[bytes]]:
    """Open a file that only its owner can read, and sync it before it replaces an older backup."""
    with output(path) as file:
        is_file = path != "-" and Path(file.name).is_file()
        if is_file:
            with suppress(PermissionError):  # some file systems have no permissions
                Path(file.name).chmod(0o600)
        yield file
        if is_file:
            file.flush()
            os.fsync(file.fileno())


def _manifest_in(file: Path) -> _Manifest | None:
    try:
        with zipfile.ZipFile(file) as archive:
            return msgspec.json.decode(archive.read(_MANIFEST), type=_Manifest)
    except _DAMAGE:
        return None


_BACKUP = overwriting.Kind(
    "a backup", (".zip",), lambda file: bool(_manifest_in(file)), is_text=False
)


def _check_not_emptier(manifest: _Manifest, path: PathLike, force: bool) -> None:
    """Refuse to back up an empty lexicon, or to replace a backup with one that lost all sources.

    A lexicon that was emptied by mistake must not take its last backup with it.
    """
    if not manifest.languages:
        raise InputError("the lexicon is empty, so no backup was written")
    file = overwriting.existing(path)
    if manifest.has_own_sources or not file or not (old := _manifest_in(file)):
        return
    if not (manifest.sources or manifest.decisions) and (old.sources or old.decisions):
        raise InputError("the lexicon is empty and this backup is not; choose another name", path)
    if old.has_own_sources and not force:
        raise InputError(
            "this backup has sources of yours and the lexicon has none; "
            "choose another name, or replace it with --force",
            path,
        )


def back_up(store: Store, path: PathLike, progress: Progress, force: bool = False) -> None:
    """Write a backup to `path`, holding the lock so that no job changes the lexicon meanwhile.

    `force` allows replacing a file that is not a backup, or a backup with the user's sources when
    the lexicon has none.
    """
    overwriting.check_name(path, _BACKUP, "a backup is written as .zip", force)
    overwriting.check_content(path, _BACKUP, force)
    with (
        store.writing("backup", progress),
        _private_output(path) as file,
        zipfile.ZipFile(file, "w") as archive,
    ):
        manifest = _manifest_of(store)
        _check_not_emptier(manifest, path, force)
        names = {table: f"tables/{number}.parquet" for number, table in enumerate(manifest.tables)}
        archive.writestr(
            _MANIFEST,
            msgspec.json.encode(manifest.with_tables(names.__getitem__)),
            zipfile.ZIP_DEFLATED,
        )
        for table, name in names.items():
            archive.writestr(name, _as_one_file(store.pieces(table)))


def _as_one_file(pieces: Iterator[pl.DataFrame]) -> bytes:
    """Join the pieces of a table into one Parquet file.

    Uses are put in the order of their files, where the copies of one sentence compress to one.
    """
    parts = [
        packed(piece.sort("file", "line", "place") if "place" in piece.columns else piece)
        for piece in pieces
    ]
    if len(parts) == 1:
        return parts[0]
    pl.scan_parquet(parts).sink_parquet(whole := io.BytesIO(), statistics=False)
    return whole.getvalue()


def _runs(content: bytes) -> Iterator[pl.DataFrame]:
    table = pl.scan_parquet(content)
    for start in range(0, table.select(pl.len()).collect().item() or 1, _RUN_ROWS):
        yield table.slice(start, _RUN_ROWS).collect()


def restore(store: Store, path: PathLike, replace: bool, progress: Progress) -> list[BuildReport]:
    """Replace the lexicon with a backup's in one transaction, build it, and return the reports.

    Unless `replace` is true, refuse if the lexicon has anything that the backup lacks.
    """
    manifest, contents = _read(path)
    with store.writing(f"restore {Path(path).name}", progress):
        present = _manifest_of(store)
        if not replace and (lost := next(_losses(store, present, manifest, contents), None)):
            raise InputError(f"the lexicon has {lost}; --replace gives up what the backup lacks")
        stored = cache(lambda name: store.put_runs(_runs(contents[name])))
        if manifest.format == FORMAT_VERSION:
            manifest = manifest.with_tables(stored)
            sources, decisions = manifest.sources, manifest.decisions
        else:
            sources = migrate.upgraded_sources(
                store, manifest.sources, lambda name: _runs(contents[name]), stored
            )
            decisions = migrate.upgraded_decisions(store, manifest.decisions, sources)
            manifest = msgspec.structs.replace(manifest, sources=[]).with_tables(stored)
        languages: list[tuple[Language, list[CategoryLink]]] = [
            (Language(each.lang), read_category_graph())
            for each in present.languages
            if each.lang not in manifest.category_graphs
        ]
        languages += [(each, manifest.category_graphs[each.lang]) for each in manifest.languages]
        store.replace_all(languages, sources, decisions)
        return list(build.finish_stale(store, progress).values())


def _losses(
    store: Store, present: _Manifest, backup: _Manifest, contents: dict[str, bytes]
) -> Iterator[str]:
    """Yield, in words, each thing that the lexicon has and the backup lacks.

    There is none when a restore that died is run again.
    """
    kept = {(source.name, source.lang, source.digest): source for source in backup.sources}
    for source in present.sources:
        if source.name == DEMO_SOURCE:
            continue
        if not (saved := kept.get((source.name, source.lang, source.digest))):
            yield f"a source of its own, {source.name!r}"
        elif (
            source.kept is Kept.ALL
            and source.sentences
            and (not saved.tables or saved.kept is not Kept.ALL)
        ):
            yield f"all the sentences of {source.name!r}"
        elif values := _row_hashes(metadata_of(store, source)):
            key = saved.tables.get("metadata")
            if not key or not set(values) <= set(_row_hashes(unpacked(contents[key]))):
                yield f"metadata of its own for {source.name!r}"
    made = attrgetter("number", "content", "who", "when")
    if not set(map(made, present.decisions)) <= set(map(made, backup.decisions)):
        yield "decisions of its own"
    theirs = {
        each.lang: (
            each.settings,
            each.rules,
            backup.category_graphs[each.lang],
            {role: _row_hashes(unpacked(contents[table])) for role, table in each.tables.items()},
        )
        for each in backup.languages
    }
    for each in present.languages:
        tables = {role: _row_hashes(store.table(table)) for role, table in each.tables.items()}
        ours = each.settings, each.rules, present.category_graphs[each.lang], tables
        if ours not in (theirs.get(each.lang), (Settings(), None, read_category_graph(), {})):
            yield f"settings of its own for {each.lang}"


def _row_hashes(table: pl.DataFrame) -> list[int]:
    """Return the sorted hashes of a table's rows, to compare tables whatever their order."""
    return table.hash_rows().sort().to_list()


def _read(path: PathLike) -> tuple[_Manifest, dict[str, bytes]]:
    """Read and check a whole backup. Return its manifest, and each table's bytes by name."""
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            text = archive.read(_MANIFEST)
            if (version := msgspec.json.decode(text, type=_Versioned).format) not in KNOWN_FORMATS:
                raise unknown_format(str(path), version)
            manifest = msgspec.json.decode(text, type=_Manifest)
            manifest.decisions = list(map(upgraded, msgspec.json.decode(text)["decisions"]))
            contents = {name: archive.read(name) for name in manifest.tables}
        for content in contents.values():
            deque(_runs(content), maxlen=0)
    except FileNotFoundError:
        raise InputError("there is no such file", path) from None
    except _DAMAGE as error:
        raise InputError(f"this is not a whole valgraph backup ({error})", path) from None
    return manifest, contents
