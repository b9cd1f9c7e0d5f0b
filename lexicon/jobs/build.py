"""The build: from a language's stored uses, settings and decisions to its entries.

Fitting a language takes all its uses, which is too slow to do for each small load or decision. Yet
the entries must not depend on which job wrote them. So a build has three steps:

1. Unless the stored fit is still valid, fit the language to the uses that are marked as fitted,
   and write their verbs' entries.
2. Use that fit to analyse the verbs that have later uses, and write their entries.
3. No stage may learn from a decision, so count the verbs that decisions correct once more, just as
   they were counted when the decisions were made, and write their entries.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from valgraph.analytics import pipeline
from valgraph.analytics.aggregate import metric
from valgraph.analytics.curate import words
from valgraph.analytics.entries import corrections
from valgraph.cypher.entries import Placed, Stored
from valgraph.cypher.entry_writer import Batch, Digests, EntryWriter, batches
from valgraph.cypher.store import Store
from valgraph.jobs.ask import last_build
from valgraph.jobs.stored import fits
from valgraph.jobs.stored.language_parts import in_parts, unfitted_verbs
from valgraph.jobs.stored.migrations import old_decisions
from valgraph.jobs.stored.redrafting import drafts_of, redraft, transfers
from valgraph.model.curation.decisions import reached
from valgraph.model.entries.entry import Entry
from valgraph.model.loading.report import BuildReport
from valgraph.model.tables.fit import Corrections, Fit, Knowledge
from valgraph.model.tables.stages import Counted
from valgraph.support.cluster import Cluster
from valgraph.support.garbage import seldom_collecting
from valgraph.support.parts import Parts
from valgraph.support.program import program
from valgraph.support.progress import Progress
from valgraph.support.threads import in_threads


def build(
    store: Store,
    lang: str,
    progress: Progress,
    force: bool = False,
    cluster: Cluster | None = None,
    changed: set[str] | None = None,
) -> BuildReport:
    """Bring a language's entries up to date with what is stored. The caller holds the lock.

    `force` also mends any damage to the graph. `changed` are the verbs that a small load brought:
    if the fit is kept, only they and the verbs that they pass uses to are made again. Without it,
    all verbs with unfitted uses are.
    """
    language, decisions = store.one_language(lang), store.decisions(lang)
    knowledge, decided = (
        fits.knowledge_of(store, language),
        corrections.gathered(decisions, store.articles(lang)),
    )
    corrected = knowledge._replace(corrections=decided)
    writer, is_whole = store.entry_writer(lang, force=force), language.built_by != program()
    later = unfitted_verbs(store, lang) if is_whole or changed is None else changed
    # The verbs that decisions correct are left out of the parts' entries, and drafted at the end.
    # That includes all with an article, as the encoder's vectors are here and not on a cluster.
    to_redraft = corrections.touched(decided) | (
        unconverted := old_decisions.unconverted_verbs(decisions)
    )
    concerned = reached(later, transfers(decisions))

    def write(parts: Parts[Any], fit: Fit, others: set[str]) -> None:
        """Write the entries of the parts' verbs, except `others` and those left for later."""
        if nouns := decided.categories:
            to_redraft.update(parts.tally(words.with_nouns, nouns)["verb"])
        others |= to_redraft | set(words.withheld(fit.habits.verbs, decisions)["verb"])
        ready = parts.streamed(_batches_of_part, others, fit, corrected, writer.digests)
        with progress("Writing entries", len(set(fit.habits.verbs["verb"]) - others)) as advance:
            writer.write(chain.from_iterable(ready), advance)

    with seldom_collecting():
        if is_whole:
            with progress("Filtering and categorising"):
                parts = in_parts(store, lang, None, cluster)
                store.free_tables()
                fit = pipeline.learn(parts, knowledge)
                language = replace(language, model=fits.put(store, fit, "Fit"))
                fit = pipeline.for_entries(fit)
            write(parts, fit, set(later))
        if later:
            with progress("Filtering and categorising"):
                parts = in_parts(store, lang, later, cluster)
                kept = fits.read(store, language.model, "Fit", later)
                fit = pipeline.learn(parts, knowledge, kept)
                language = replace(language, model=fits.put_later(store, language, fit.habits))
            write(parts, fit, set())
        verbs = fits.read(store, language.model, "Fit.habits.verbs", None)
        to_redraft |= decided.decided.keys() - set(verbs["verb"])
        to_redraft -= set(words.withheld(verbs, decisions)["verb"])
        encoder = fits.encoder_of(store, language, progress)
        again = partial(redraft, store, language, decisions=decisions, encoder=encoder)
        if unconverted:
            old_decisions.convert(store, lang, unconverted, again)
            decided = corrections.gathered(decisions, store.articles(lang))
        for drafts in again(to_redraft if is_whole else to_redraft & concerned, decided.articles):
            writer.write(batches(_edited(drafts, decided), writer.digests))
        writer.finish(None if is_whole else concerned)
    if is_whole:
        encoder.forget_others()
    return _finished(store, lang, language.model, writer)


def _edited(drafts: list[Placed], decided: Corrections) -> Iterator[Placed]:
    """Yield each draft as its decisions edit it, with its placing. Blank entries are left out."""
    pairs = ((corrections.edited(draft, decided), at) for draft, at in drafts)
    return (pair for pair in pairs if not pair[0].is_blank)


def _batches_of_part(
    counted: Counted,
    left_out: Collection[str],
    fit: Fit,
    knowledge: Knowledge,
    digests: Digests,
) -> Iterator[Batch]:
    """Make a part's entries, except those `left_out`, and return a generator of their batches.

    Neither needs a database, so both can run on a worker of a cluster. Batching is all Python, so
    it runs well beside the next part's first steps, which are all polars.
    """
    own = counted.of_verbs(set(counted.uses["verb"].unique()).difference(left_out))
    return batches(_edited(drafts_of(own, fit, knowledge), knowledge.corrections), digests)


def regroup(store: Store, lang: str, progress: Progress) -> BuildReport:
    """Group the stored frames by the language's present settings. No earlier stage is run."""
    language, decided = (
        store.one_language(lang),
        corrections.gathered(store.decisions(lang), store.articles(lang)),
    )
    frames = fits.read(store, language.model, "Fit.frames", None)
    measure = metric.fit(frames, language.settings, store.category_graph(lang))
    writer = store.entry_writer(lang)

    def regrouped(stored: list[Stored]) -> list[Batch]:
        drafts = [each.entry.draft or each.entry for each in stored]
        grouped = pipeline.grouped(drafts, measure, language.settings)
        pairs = [(draft, each.placing) for draft, each in zip(grouped, stored, strict=True)]
        return list(batches(_edited(pairs, decided), writer.digests, stored))

    with seldom_collecting(), progress("Writing entries", len(store.verbs(lang))) as advance:
        ready = in_threads(regrouped, store.stored_entries(lang), threads=1)
        writer.write(chain.from_iterable(ready), advance)
    return _finished(store, lang, language.model | fits.put(store, measure, "Fit.metric"), writer)


def _finished(
    store: Store, lang: str, model: Mapping[str, str], writer: EntryWriter
) -> BuildReport:
    """Mark the language as built, with `model` as its fit's tables, and return the report."""
    store.finish_build(lang, model, program())
    changes = writer.written, writer.removed, writer.nodes["created"], writer.nodes["deleted"]
    return last_build.report(store, lang, *changes)


def finish_stale(
    store: Store, progress: Progress, cluster: Cluster | None = None
) -> dict[str, BuildReport]:
    """Build every language whose sources or settings have changed since its last finished build."""
    stale = [lang for lang, language in store.languages().items() if language.stale]
    return {lang: build(store, lang, progress, cluster=cluster) for lang in stale}


def preview(store: Store, entry: Entry, changes: Mapping[str, object]) -> Entry:
    """Return the entry as a build with these `changes` to its settings would group its frames.

    The changes may be to `method`, `rho` and `percentile`. Nothing is stored.
    """
    settings = store.one_language(entry.lang).settings.changed(changes)
    measure = fits.read_latest(store, entry.lang, "Fit.metric")
    (draft,) = pipeline.grouped([entry.draft or entry], measure, settings)
    decisions, articles = (
        store.decisions(entry.lang, entry.lemma),
        store.articles(entry.lang, [entry.lemma]),
    )
    return corrections.edited(draft, corrections.gathered(decisions, articles))
