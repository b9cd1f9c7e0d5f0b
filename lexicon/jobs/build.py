"""The build: from a language's stored observations and settings to its entries."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

from valgraph.analytics import pipeline
from valgraph.analytics.curate import effects
from valgraph.analytics.curate.edits import edited
from valgraph.cypher.store import Store
from valgraph.jobs.stored import learnt
from valgraph.jobs.stored.language_parts import dealt
from valgraph.model.entry import Entry
from valgraph.model.report import BuildReport
from valgraph.model.tables.fit import Metric
from valgraph.support.garbage import seldom_collecting
from valgraph.support.progress import Progress
from valgraph.views.verdicts import worded


def build(store: Store, lang: str, progress: Progress, force: bool = False) -> BuildReport:
    """Recompute a language, and write the verbs that changed or, with `force`, all of them."""
    decisions, size = store.decisions(lang), Counter[str]()
    decided = effects.by_verb(decisions)
    with seldom_collecting():
        with progress("Filtering and categorising"):
            knowledge = learnt.knowledge_of(store, store.languages()[lang])
            fit, parts = pipeline.learn(dealt(store, lang), knowledge)
            keys = learnt.put(store, fit)
            verbs = set(parts.tally(lambda part: part.uses.select("verb").unique())["verb"])
        with (
            progress("Writing entries", len(verbs)) as advance,
            store.entry_writer(lang, force=force, advance=advance) as writer,
        ):
            drafts = (pipeline.entries(part, fit, knowledge, worded) for part in parts.drained())
            unseen = [effects.blank(lang, lemma) for lemma in decided.keys() - verbs]
            for part in chain(drafts, [unseen]):
                entries = [edited(draft, decided.get(draft.lemma, ())) for draft in part]
                entries = [entry for entry in entries if not entry.is_blank]
                writer.put((entry, b"") for entry in entries)
                size += _size(entries)
            writer.remove_others()
    store.finish_build(lang, keys)
    sizes = size["verbs"], size["schemata"], size["frames"], size["compound_frames"]
    return BuildReport(lang, *sizes, writer.written, writer.removed)


def _size(entries: list[Entry]) -> Counter[str]:
    schemata = [schema for entry in entries for schema in entry.schemata]
    return Counter(
        verbs=len(entries),
        schemata=len(schemata),
        frames=sum(len(each.frames) for each in schemata),
        compound_frames=sum(len(each.compound_frames) for each in schemata),
    )


def finish_stale(store: Store, progress: Progress) -> dict[str, BuildReport]:
    """Build every language whose sources or settings have changed since its last finished build."""
    stale = [lang for lang, language in store.languages().items() if language.stale]
    return {lang: build(store, lang, progress) for lang in stale}


def preview(store: Store, entry: Entry, changes: Mapping[str, object]) -> Entry:
    """The entry as a build with another method, ρ or q would make it. Nothing is stored."""
    language, measure = learnt.last(store, entry.lang, Metric)
    (draft,) = pipeline.grouped([entry.draft or entry], measure, language.settings.changed(changes))
    decisions = effects.by_verb(store.decisions(entry.lang, entry.lemma))
    return edited(draft, decisions.get(entry.lemma, ()))
