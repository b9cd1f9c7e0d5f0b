"""The build: from a language's stored observations and settings to its entries."""

from collections.abc import Sequence

import msgspec
import polars as pl

from valgraph.analytics.aggregation import aggregate
from valgraph.analytics.assignment import fit
from valgraph.analytics.distances import category_distances
from valgraph.analytics.entries import gather_entries
from valgraph.analytics.filtering import Knowledge, Tables
from valgraph.cypher.entries import read_entries, read_verbs, remove_entries, write_entries
from valgraph.cypher.store import Store
from valgraph.loader.categories import category_table
from valgraph.loader.knowledge import read_trees
from valgraph.loader.profile import load_profile
from valgraph.model import observations
from valgraph.model.entry import Entry
from valgraph.model.packing import packed, unpacked
from valgraph.model.progress import Progress
from valgraph.model.report import BuildReport
from valgraph.model.stored import Language


def build(store: Store, lang: str, progress: Progress, force: bool = False) -> BuildReport:
    """Recompute a language, and write the verbs that changed or, with `force`, all of them."""
    language = store.languages()[lang]
    with progress("Filtering and categorising"):
        knowledge = knowledge_of(store, language)
        model, filtered = fit(stored_observations(store, lang), knowledge, language.settings)
        entries = gather_entries(lang, filtered, model["verdicts"], knowledge.dictionary)
        del filtered
    report = _aggregate_and_write(store, language, entries, progress, force)
    store.finish_build(
        lang, {name: store.write_table(packed(table)) for name, table in model.items()}
    )
    return report


def aggregate_anew(store: Store, lang: str, progress: Progress) -> BuildReport:
    """Group the frames that are in the graph, without going back to the observations."""
    with progress("Reading frames"):
        verbs = sorted((lang, verb.lemma) for verb in read_verbs(store.connection, lang))
        entries = list(read_entries(store.connection, verbs))
    report = _aggregate_and_write(store, store.languages()[lang], entries, progress)
    store.finish_build(lang, None)
    return report


def finish_stale(store: Store, progress: Progress) -> dict[str, BuildReport]:
    """Build every language whose sources or settings have changed since its last finished build."""
    stale = [lang for lang, language in store.languages().items() if language.stale]
    return {lang: build(store, lang, progress) for lang in stale}


def stored_observations(store: Store, lang: str) -> pl.DataFrame:
    """All of a language's observations, with `source` and `row`."""
    tables = [
        observations.complete(unpacked(store.read_table(source.table))).with_columns(
            source=pl.lit(source.name)
        )
        for source in store.sources()
        if source.lang == lang
    ]
    none = pl.DataFrame(schema={**observations.COLUMNS, "source": pl.String})
    return pl.concat([none, *tables], rechunk=True).with_row_index("row")


def own_table(store: Store, language: Language, name: str) -> pl.DataFrame | None:
    """The user's `categories` or `dictionary`, if the language has one."""
    return unpacked(store.read_table(language.tables[name])) if name in language.tables else None


def knowledge_of(store: Store, language: Language) -> Knowledge:
    """What a language's settings give a build to start from."""
    categories, dictionary = (
        own_table(store, language, name) for name in ("categories", "dictionary")
    )
    return knowledge_from(language.lang, language.rules, categories, dictionary)


def knowledge_from(
    lang: str,
    rules: str | None = None,
    categories: pl.DataFrame | None = None,
    dictionary: pl.DataFrame | None = None,
) -> Knowledge:
    """What ships for a language, with whatever the user has added."""
    profile = load_profile(lang, rules)
    trees = read_trees("phrases"), read_trees("schemata")
    return Knowledge(
        category_table(lang, categories),
        profile.pronoun_categories,
        profile.adverbials,
        *trees,
        dictionary,
    )


def stored_model(store: Store, language: Language) -> Tables:
    """What the last finished build learnt."""
    return {name: unpacked(store.read_table(table)) for name, table in language.model.items()}


def _aggregate_and_write(
    store: Store,
    language: Language,
    entries: Sequence[Entry],
    progress: Progress,
    force: bool = False,
) -> BuildReport:
    lang, connection = language.lang, store.connection
    with progress("Aggregating"):
        distances = category_distances(store.category_graph(lang))
        schemata = aggregate(
            [each for entry in entries for each in entry.schemata], distances, language.settings
        )
        in_turn = iter(schemata)
        entries = [
            msgspec.structs.replace(entry, schemata=tuple(next(in_turn) for _ in entry.schemata))
            for entry in entries
        ]
    stored = {verb.lemma: digest for verb, digest in read_verbs(connection, lang).items()}
    changed = [entry for entry in entries if force or stored.get(entry.lemma) != entry.digest()]
    gone = sorted(stored.keys() - {entry.lemma for entry in entries})
    with progress("Writing entries", len(changed)) as advance:
        write_entries(connection, changed, advance)
        remove_entries(connection, lang, gone)
    return BuildReport(
        lang,
        verbs=len(entries),
        schemata=len(schemata),
        frames=sum(len(schema.frames) for schema in schemata),
        compound_frames=sum(len(schema.compound_frames) for schema in schemata),
        written=len(changed),
        removed=len(gone),
    )
