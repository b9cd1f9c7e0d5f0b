"""The build: from a language's stored observations and settings to its entries."""

from collections.abc import Mapping, Sequence
from itertools import islice

import msgspec
import polars as pl

from valgraph.analytics import curation
from valgraph.analytics.aggregation import aggregate, edge_lengths
from valgraph.analytics.assignment import fit
from valgraph.analytics.distances import Floats, category_distances, learned_distances
from valgraph.analytics.editing import edited
from valgraph.analytics.entries import gather_entries
from valgraph.analytics.filtering import Knowledge, Tables
from valgraph.analytics.meanings import with_meanings
from valgraph.cypher.entries import read_entries, read_verbs, remove_entries, write_entries
from valgraph.cypher.store import Store
from valgraph.loader.categories import category_table, taxonomy
from valgraph.loader.knowledge import read_priors, read_trees
from valgraph.loader.profile import load_profile
from valgraph.model import observations
from valgraph.model.categories import CATEGORIES, CategoryLink
from valgraph.model.entry import Entry, Schema
from valgraph.model.errors import DatabaseError, NotFoundError
from valgraph.model.packing import packed, unpacked
from valgraph.model.progress import Progress
from valgraph.model.report import BuildReport
from valgraph.model.settings import Settings
from valgraph.model.stored import Language


def build(store: Store, lang: str, progress: Progress, force: bool = False) -> BuildReport:
    """Recompute a language, and write the verbs that changed or, with `force`, all of them."""
    language = store.languages()[lang]
    with progress("Filtering and categorising"):
        knowledge = knowledge_of(store, language)
        rows = curation.with_lemmas_merged(stored_observations(store, lang), store.decisions(lang))
        model, entries = drafted(lang, rows, knowledge, language.settings)
        del rows
    report, grouping = _aggregate_and_write(store, language, entries, progress, force)
    store.finish_build(lang, _written(store, model | grouping))
    return report


def drafted(
    lang: str, rows: pl.DataFrame, knowledge: Knowledge, settings: Settings
) -> tuple[Tables, list[Entry]]:
    """What is learnt from observations, and their entries with frames that are not yet grouped."""
    model, filtered = fit(rows, knowledge, settings)
    prune = settings.filter != "none"
    return model, gather_entries(lang, filtered, model["verdicts"], knowledge, prune)


def _written(store: Store, tables: Tables) -> dict[str, str]:
    return {name: store.write_table(packed(table)) for name, table in tables.items()}


def aggregate_anew(store: Store, lang: str, progress: Progress) -> BuildReport:
    """Group the frames that are in the graph, without going back to the observations."""
    with progress("Reading frames"):
        verbs = sorted((lang, verb.lemma) for verb in read_verbs(store.connection, lang))
        entries = [entry.draft or entry for entry in read_entries(store.connection, verbs)]
    language = store.languages()[lang]
    report, grouping = _aggregate_and_write(store, language, entries, progress)
    store.finish_build(lang, language.model | _written(store, grouping))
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
    knowledge = knowledge_from(language.lang, language.rules, categories, dictionary)
    return curation.with_decisions(knowledge, store.decisions(language.lang))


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
        taxonomy(lang, categories),
        profile.pronoun_categories,
        {str(kind): fillers for kind, fillers in profile.adverbials.items()},
        read_priors(lang),
        *trees,
        dictionary,
    )


def last_build(store: Store, lang: str, *names: str) -> tuple[Language, Tables]:
    """A language with what its last finished build learnt, even while another is under way."""
    while (language := store.one_language(lang)).model:
        try:
            keys = {name: language.model[name] for name in names or language.model}
            return language, {name: unpacked(store.read_table(key)) for name, key in keys.items()}
        except DatabaseError:
            if store.one_language(lang) == language:
                raise
    raise NotFoundError(f"no build of {lang} has finished; wait for it, or run `valgraph build`")


def preview(store: Store, entry: Entry, changes: Mapping[str, object]) -> Entry:
    """The entry as a build with another method, ρ or q would make it. Nothing is stored."""
    language, model = last_build(store, entry.lang, "distances", "edges")
    distances, settings = model["distances"].to_numpy(), language.settings.changed(changes)
    (draft,) = _regrouped([entry.draft or entry], distances, settings, model["edges"])
    decisions = curation.by_verb(store.decisions(entry.lang, entry.lemma))
    return edited(draft, decisions.get(entry.lemma, ()))


def regrouped(
    entries: Sequence[Entry], graph: Sequence[CategoryLink], settings: Settings
) -> list[Entry]:
    """A language's entries with their compound frames and meanings."""
    return _regrouped(entries, _distances(entries, graph, settings), settings)


def _distances(
    entries: Sequence[Entry], graph: Sequence[CategoryLink], settings: Settings
) -> Floats:
    if settings.distances == "learned":
        return learned_distances(_schemata(entries))
    return category_distances(graph)


def _schemata(entries: Sequence[Entry]) -> list[Schema]:
    return [schema for entry in entries for schema in entry.schemata]


def _regrouped(
    entries: Sequence[Entry],
    distances: Floats,
    settings: Settings,
    edges: pl.DataFrame | None = None,
) -> list[Entry]:
    in_turn = iter(aggregate(_schemata(entries), distances, settings, edges))
    return [
        with_meanings(
            msgspec.structs.replace(entry, schemata=tuple(islice(in_turn, len(entry.schemata))))
        )
        for entry in entries
    ]


def _aggregate_and_write(
    store: Store,
    language: Language,
    entries: Sequence[Entry],
    progress: Progress,
    force: bool = False,
) -> tuple[BuildReport, Tables]:
    lang, connection = language.lang, store.connection
    with progress("Aggregating"):
        distances = _distances(entries, store.category_graph(lang), language.settings)
        entries = _regrouped(entries, distances, language.settings)
        grouping = {
            "distances": pl.DataFrame(distances, CATEGORIES, orient="row"),
            "edges": edge_lengths(_schemata(entries)),
        }
        entries = curation.curated_all(lang, entries, store.decisions(lang))
        schemata = _schemata(entries)
    stored = {verb.lemma: digest for verb, digest in read_verbs(connection, lang).items()}
    changed = [entry for entry in entries if force or stored.get(entry.lemma) != entry.digest()]
    gone = sorted(stored.keys() - {entry.lemma for entry in entries})
    with progress("Writing entries", len(changed)) as advance:
        write_entries(connection, changed, advance)
        remove_entries(connection, lang, gone)
    report = BuildReport(
        lang,
        verbs=len(entries),
        schemata=len(schemata),
        frames=sum(len(schema.frames) for schema in schemata),
        compound_frames=sum(len(schema.compound_frames) for schema in schemata),
        written=len(changed),
        removed=len(gone),
    )
    return report, grouping
