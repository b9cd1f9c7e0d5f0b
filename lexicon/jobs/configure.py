"""Changes to a language's settings: read and checked first, and only then stored."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
import polars as pl

from valgraph import jobs
from valgraph.cypher.store import Store
from valgraph.jobs.ask import last_build
from valgraph.jobs.stored import fits, source_data
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.encoder import use_vectors
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import Profile
from valgraph.loader.tables.idiom_list import read_idioms
from valgraph.loader.wordnets.category_tables import overlaid, read_categories, read_category_graph
from valgraph.model.errors import InputError
from valgraph.model.loading.report import BuildReport, CategoriesChange
from valgraph.model.loading.settings import NEED_A_DICTIONARY, Settings
from valgraph.model.loading.stored import DEMO_SOURCE, Language, Source, as_fitted
from valgraph.model.search.suggestions import no_source
from valgraph.support.cluster import Cluster
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress

DEFAULT = "default"
# The settings that affect only how frames are grouped into compound frames.
_OF_GROUPING = ("method", "rho", "percentile", "distances")


class Changes:
    """New settings for a language. Making this reads and checks their files, and stores nothing.

    Each named argument is a file, or `default` to go back to what ships with valgraph, or None for
    no change. `settings` are fields of Settings. `tables` has the tables that were read, with None
    for those that go back to the default.
    """

    def __init__(
        self,
        categories: PathLike | None = None,
        category_graph: PathLike | None = None,
        dictionary: PathLike | None = None,
        idioms: PathLike | None = None,
        **settings: Any,
    ) -> None:
        if isinstance(model := settings.get("encoder"), str | os.PathLike):
            settings["encoder"] = use_vectors.checked_model(os.fspath(model))
        Settings().changed(settings)
        self._settings = settings
        self._graph = None if category_graph is None else read_category_graph(_file(category_graph))
        self.tables: dict[str, pl.DataFrame | None] = {}
        if categories is not None:
            self.tables["categories"] = (
                read_categories(file) if (file := _file(categories)) else None
            )
        if dictionary is not None:
            self.tables["dictionary"] = (
                read_dictionary(file).schemata if (file := _file(dictionary)) else None
            )
        if idioms is not None:
            self.tables["idioms"] = read_idioms(file) if (file := _file(idioms)) else None

    def add_to_stored(self, store: Store, language: Language) -> CategoriesChange | None:
        """Lay the new noun categories over those that the user gave the language before.

        Return how many nouns were given, replaced and kept, or None if the categories do not
        change.
        """
        if "categories" not in self.tables:
            return None
        given = self.tables["categories"]
        if given is None:
            return CategoriesChange(given=0, replaced=0, kept=0)
        nouns = given["lemma"].n_unique()
        earlier = fits.own_table(store, language, "categories")
        if earlier is None:
            return CategoriesChange(nouns, replaced=0, kept=0)
        self.tables["categories"] = both = overlaid(earlier, given)
        kept = both["lemma"].n_unique() - nouns
        return CategoriesChange(nouns, earlier["lemma"].n_unique() - kept, kept)

    def check(self, language: Language) -> None:
        """Refuse settings with which the language could not be built."""
        name = language.settings.changed(self._settings).filter
        kept = "dictionary" in language.tables and "dictionary" not in self.tables
        if name in NEED_A_DICTIONARY and not kept and self.tables.get("dictionary") is None:
            raise InputError(f"--filter {name} needs a dictionary; give one with --dictionary FILE")

    def would_change(self, language: Language) -> bool:
        """Return whether a setting differs from the language's, or any file was given."""
        changed = language.settings.changed(self._settings) != language.settings
        return changed or bool(self.tables) or self._graph is not None

    def only_regroup(self, language: Language) -> bool:
        """Whether nothing is to change but how frames are grouped."""
        others = {name: each for name, each in self._settings.items() if name not in _OF_GROUPING}
        return not self.tables and language.settings.changed(others) == language.settings

    def apply(
        self,
        store: Store,
        language: Language,
        added: Sequence[Source] = (),
        removed: Sequence[str] = (),
    ) -> None:
        """Store the changes, and mark the language as needing a new fit to all its uses.

        The sources `added`, and the removal of those named in `removed`, share the transaction.
        """
        sources = {each.name: each for each in store.sources() if each.lang == language.lang}
        sources = {name: each for name, each in sources.items() if each.unfitted_files}
        sources |= {each.name: each for each in added}
        added = as_fitted(each for name, each in sources.items() if name not in removed)
        tables = {name: key for name, key in language.tables.items() if name not in self.tables}
        for name, table in self.tables.items():
            if table is not None:
                tables[name] = store.put_table(table)
        graph = self._graph
        if graph is None and language.lang not in store.languages():
            graph = read_category_graph()
        changed = msgspec.structs.replace(
            language,
            settings=language.settings.changed(self._settings),
            tables=tables,
            built_by=None,
        )
        store.change(changed, category_graph=graph, added=added, removed=removed)


def _file(path: PathLike | None) -> InputFile | None:
    return None if path is None or path == DEFAULT else InputFile.at(path)


def read_by_other_rules(profile: Profile, sources: Sequence[Source]) -> list[str]:
    """Return the names of the sources that were not read with the user's rules in `profile`."""
    fitting = [source for source in sources if profile.made(source.rules_version)]
    # Where a version does not name the user's rules, the latest source is taken to have them.
    unnamed = [source for source in fitting if "+" not in source.rules_version]
    latest = max(unnamed, key=lambda source: source.loaded, default=None)
    return [
        source.name
        for source in sources
        if source not in fitting
        or (latest and source in unnamed and source.rules_version != latest.rules_version)
    ]


def rebuild(
    store: Store,
    lang: str | None,
    changes: Changes,
    force: bool,
    progress: Progress,
    cluster: Cluster | None = None,
) -> list[BuildReport]:
    """Apply the changes to one language or to all, and build those that may be out of date.

    Return their reports. `force` builds even a language that is up to date, and mends any damage.
    """
    with store.writing(f"build {lang or ''}".strip(), progress):
        in_use = store.languages_in_use()
        languages = [each for each in store.languages().values() if each.lang in in_use]
        if lang or changes.tables or not languages:
            languages = [store.one_language(lang)]
        for language in languages:
            changes.check(language)
        reports = []
        for language in languages:
            is_current = not force and last_build.is_current(store, language)
            if is_current and not changes.would_change(language):
                reports.append(last_build.report(store, language.lang))
                continue
            categories = changes.add_to_stored(store, language)
            changes.apply(store, language)
            if is_current and changes.only_regroup(language):
                report = jobs.build.regroup(store, language.lang, progress)
            else:
                report = jobs.build.build(store, language.lang, progress, force, cluster)
            reports.append(replace(report, categories=categories))
        if any(each.stale for each in store.languages().values()):
            reports += jobs.build.finish_stale(store, progress, cluster).values()
        return reports


def remove(store: Store, name: str, progress: Progress) -> BuildReport:
    """Withdraw a source, and build its language without it."""
    what = f"remove {name}"
    with store.writing(what, progress):
        sources = {source.name: source for source in store.sources()}
        died = any(job.what == what and not job.finished for job in store.jobs()[-1:])
        if name in sources:
            lang = sources[name].lang
            if name == DEMO_SOURCE:
                jobs.demo_articles.withdraw(store, lang, progress)
            staying = [each for each in sources.values() if each.lang == lang and each.name != name]
            changed = [
                each
                for each in source_data.with_repeats_resolved(store, staying)
                if each not in staying
            ]
            Changes().apply(store, store.languages()[lang], changed, [name])
        reports = jobs.build.finish_stale(store, progress)
    if name in sources:
        return reports[sources[name].lang]
    if died and reports:
        return next(iter(reports.values()))
    raise no_source(name, sources)
