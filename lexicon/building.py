"""The build: from a language's stored observations and settings to its entries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import polars as pl

from valgraph.analytics import curation, grouping
from valgraph.analytics.aggregation import edge_lengths
from valgraph.analytics.assignment import fit_parts
from valgraph.analytics.editing import edited
from valgraph.analytics.entries import gather_entries
from valgraph.analytics.filtering import Knowledge, Tables
from valgraph.cypher.store import Store
from valgraph.loader.categories import category_table, taxonomy
from valgraph.loader.knowledge import read_priors, read_trees
from valgraph.loader.profile import load_profile
from valgraph.loader.variants import usual_schemata
from valgraph.model.categories import CATEGORIES
from valgraph.model.entry import Entry
from valgraph.model.errors import DatabaseError, NotFoundError
from valgraph.model.garbage import seldom_collecting
from valgraph.model.packing import packed, unpacked
from valgraph.model.parts import Keep, in_memory
from valgraph.model.progress import Advance, Progress
from valgraph.model.report import BuildReport
from valgraph.model.settings import Settings
from valgraph.model.stored import Language
from valgraph.parts import PARTS_IN_MEMORY, Shelf, dealt

_VERBS_A_PART = 4_000


def build(store: Store, lang: str, progress: Progress, force: bool = False) -> BuildReport:
    """Recompute a language, and write the verbs that changed or, with `force`, all of them."""
    language = store.languages()[lang]
    with seldom_collecting():
        with progress("Filtering and categorising"):
            knowledge = knowledge_of(store, language)
            sources = (each for each in store.sources() if each.lang == lang)
            parts, keep = dealt(
                {source.name: store.read_table(source.table) for source in sources},
                curation.merged_lemmas(store.decisions(lang)),
            )
            model, drafts = drafted(lang, parts, knowledge, language.settings, keep)
            verbs, keys = model["verdicts"]["verb"].n_unique(), _written(store, model)
            del parts, model
        with progress("Writing entries", verbs) as advance:
            return _group_and_write(store, language, drafts, keys, keep, advance, force)


def drafted(
    lang: str,
    parts: Iterable[pl.DataFrame],
    knowledge: Knowledge,
    settings: Settings,
    keep: Keep = in_memory,
) -> tuple[Tables, Iterator[list[Entry]]]:
    """What is learnt from observations, and their entries with frames that are not yet grouped."""
    model, filtered = fit_parts(parts, knowledge, settings, keep)
    prune = settings.filter != "none"
    return model, gather_entries(lang, filtered, model["verdicts"], knowledge, prune)


def aggregate_anew(store: Store, lang: str, progress: Progress) -> BuildReport:
    """Group the frames that are in the graph, without going back to the observations."""
    verbs = sorted((lang, verb.lemma) for verb in store.verbs(lang))
    parts = (
        [each.draft or each for each in store.entries(verbs[at : at + _VERBS_A_PART])]
        for at in range(0, len(verbs), _VERBS_A_PART)
    )
    language = store.languages()[lang]
    keep: Keep = in_memory if len(verbs) <= _VERBS_A_PART * PARTS_IN_MEMORY else Shelf
    with seldom_collecting(), progress("Grouping frames", len(verbs)) as advance:
        return _group_and_write(store, language, parts, language.model, keep, advance)


def finish_stale(store: Store, progress: Progress) -> dict[str, BuildReport]:
    """Build every language whose sources or settings have changed since its last finished build."""
    stale = [lang for lang, language in store.languages().items() if language.stale]
    return {lang: build(store, lang, progress) for lang in stale}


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
        None if dictionary is None else usual_schemata(dictionary, profile),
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
    (draft,) = grouping.grouped([entry.draft or entry], distances, settings, model["edges"])
    decisions = curation.by_verb(store.decisions(entry.lang, entry.lemma))
    return edited(draft, decisions.get(entry.lemma, ()))


def _group_and_write(
    store: Store,
    language: Language,
    drafts: Iterable[Sequence[Entry]],
    model: Mapping[str, str],
    keep: Keep,
    advance: Advance,
    force: bool = False,
) -> BuildReport:
    lang = language.lang
    graph = store.category_graph(lang)
    distances, parts = grouping.grouped_parts(drafts, graph, language.settings, keep)
    edges = [edge_lengths([])]
    sizes = dict.fromkeys(("verbs", "schemata", "frames", "compound_frames"), 0)

    def measured() -> Iterator[Entry]:
        for part in parts:
            edges.append(edge_lengths(grouping.schemata_of(part)))
            yield from part

    def counted() -> Iterator[tuple[Entry, bytes]]:
        for entry in curation.curated(lang, measured(), store.decisions(lang)):
            sizes["verbs"] += 1
            sizes["schemata"] += len(entry.schemata)
            sizes["frames"] += sum(len(each.frames) for each in entry.schemata)
            sizes["compound_frames"] += sum(len(each.compound_frames) for each in entry.schemata)
            yield entry, b""

    with store.entry_writer(lang, force=force, advance=advance) as writer:
        writer.put(counted())
        writer.remove_others()
    matrix = pl.DataFrame(distances, CATEGORIES, orient="row")
    tables = _written(store, {"distances": matrix, "edges": pl.concat(edges)})
    store.finish_build(lang, {**model, **tables})
    return BuildReport(
        lang, **sizes, written=writer.written, removed=writer.removed, resting=(), categories=None
    )


def _written(store: Store, tables: Tables) -> dict[str, str]:
    return {name: store.write_table(packed(table)) for name, table in tables.items()}
