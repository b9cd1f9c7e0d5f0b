"""Changes to a language's settings: read and checked first, and only then stored."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
import polars as pl

from valgraph import building
from valgraph.cypher.store import Store
from valgraph.loader.categories import read_categories, read_category_graph
from valgraph.loader.files import InputFile
from valgraph.loader.inputs import PathLike
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.packing import packed, unpacked
from valgraph.model.progress import Progress
from valgraph.model.report import BuildReport
from valgraph.model.settings import Settings
from valgraph.model.stored import Language, Source

DEFAULT = "default"


class Changes:
    """New settings. In place of a file, `default` goes back to what ships with valgraph."""

    def __init__(
        self,
        settings: Mapping[str, Any],
        categories: PathLike | None = None,
        category_graph: PathLike | None = None,
    ) -> None:
        Settings().changed(settings)
        self._settings = settings
        self.sets_categories = categories is not None
        self._categories = read_categories(file) if (file := _file(categories)) else None
        self._graph = None if category_graph is None else read_category_graph(_file(category_graph))

    def own_categories(self, store: Store | None, language: Language) -> pl.DataFrame | None:
        """The user's category table, as it will be."""
        stored = language.tables.get("categories")
        if self.sets_categories or not (store and stored):
            return self._categories
        return unpacked(store.read_table(stored))

    def only_regroup(self, language: Language) -> bool:
        """Whether the frames in the graph still hold, and only their grouping changes."""
        settings = language.settings.changed(self._settings)
        regrouped = settings.differs_only_in_aggregation(language.settings) or (
            settings == language.settings and self._graph is not None
        )
        return regrouped and not self.sets_categories and not language.stale

    def alter(self, language: Language) -> bool:
        """Whether anything is to change."""
        changed = language.settings.changed(self._settings) != language.settings
        return changed or self.sets_categories or self._graph is not None

    def apply(
        self,
        store: Store,
        language: Language,
        added: Iterable[Source] = (),
        removed: Iterable[str] = (),
    ) -> None:
        """Store the changes, in one transaction with those of the language's sources."""
        tables = dict(language.tables)
        if self._categories is not None:
            tables["categories"] = store.write_table(packed(self._categories))
        elif self.sets_categories:
            tables.pop("categories", None)
        graph = self._graph
        if graph is None and language.lang not in store.languages():
            graph = read_category_graph()
        changed = msgspec.structs.replace(
            language, settings=language.settings.changed(self._settings), tables=tables
        )
        store.change(changed, category_graph=graph, added=added, removed=removed)


def _file(path: PathLike | None) -> InputFile | None:
    return None if path is None or path == DEFAULT else InputFile.at(path)


def rebuild(
    store: Store, lang: str | None, changes: Changes, force: bool, progress: Progress
) -> list[BuildReport]:
    """Apply the changes to one language or to all, and build."""
    with store.writing(progress):
        languages = [each for each in store.languages().values() if lang in (None, each.lang)]
        if not languages:
            raise NotFoundError(
                f"nothing is loaded for {lang or 'any language'}; `valgraph load` adds a corpus"
            )
        if changes.sets_categories and len(languages) > 1:
            raise InputError("a category table is for one language; name it with --lang")
        reports = []
        for language in languages:
            changes.apply(store, language)
            if changes.only_regroup(language) and not force:
                reports.append(building.aggregate_anew(store, language.lang, progress))
            else:
                reports.append(building.build(store, language.lang, progress, force))
        return [*reports, *building.finish_stale(store, progress).values()]


def remove(store: Store, name: str, progress: Progress) -> BuildReport:
    """Withdraw a source, and build its language without it."""
    with store.writing(progress):
        sources = {source.name: source for source in store.sources()}
        if name in sources:
            store.change(store.languages()[sources[name].lang], removed=[name])
        reports = building.finish_stale(store, progress)
    if name not in sources:
        raise NotFoundError(f"there is no source {name!r}; `valgraph sources` lists them")
    return reports[sources[name].lang]
