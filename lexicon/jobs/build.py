"""The build: from a language's stored uses, settings and decisions to its entries."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from valgraph.analytics import pipeline, placing, plain_words
from valgraph.analytics.curate import corrections, effects
from valgraph.analytics.curate.edits import edited
from valgraph.cypher.entry_writer import Batch, Digests, batches
from valgraph.cypher.store import Store
from valgraph.jobs.stored import learnt
from valgraph.jobs.stored.language_parts import dealt, uses_of
from valgraph.model.decisions import Decision, stored_under
from valgraph.model.entry import Entry
from valgraph.model.report import BuildReport
from valgraph.model.tables.fit import Fit, Knowledge, Metric
from valgraph.model.tables.stages import Counted
from valgraph.support.cluster import Cluster
from valgraph.support.garbage import seldom_collecting
from valgraph.support.program import program
from valgraph.support.progress import Progress
from valgraph.views.verdicts import worded

_VERBS_AT_ONCE = 300
_Decided = Mapping[str, Sequence[Decision]]


class Draft(NamedTuple):
    """A verb's entry before decisions edit it, and what each of its uses counts for."""

    entry: Entry
    placing: bytes = b""


def build(
    store: Store, lang: str, progress: Progress, force: bool = False, cluster: Cluster | None = None
) -> BuildReport:
    """Fit a language anew, and write what has changed. `force` also mends any damage."""
    decisions, keeper = store.decisions(lang), learnt.Keeper(store)
    decided = effects.by_verb(decisions)
    with seldom_collecting():
        with progress("Filtering and categorising"):
            knowledge = learnt.knowledge_of(store, store.languages()[lang])
            fit, parts = pipeline.learn(dealt(store, lang, cluster), knowledge, keeper.put_away)
            keeper.put(fit)
        knowledge = knowledge._replace(corrections=corrections.of(decisions))
        # These verbs are counted anew, as they were when the decisions about them were made.
        nouns = keeper.fetched(fit.nouns) if knowledge.corrections.categories else fit.nouns
        apart = corrections.touched(knowledge.corrections, fit._replace(nouns=nouns))
        apart |= decided.keys() - set(fit.headwords.verbs["verb"])
        # The encoder's vectors are kept on this machine, so it never goes to a cluster.
        apart |= {decision.lemma for decision in decisions if decision.action == "spread"}
        encoder = learnt.encoder_of(store, knowledge, progress)
        doubtful = set(corrections.withheld(fit.headwords, decisions)["verb"])
        apart -= doubtful
        writer = store.entry_writer(lang, force=force)
        others = parts.streamed(
            _ready_except, apart | doubtful, fit, knowledge, decided, writer.digests
        )
        knowledge = knowledge._replace(encoder=encoder)
        if apart:
            lemmas = stored_under(apart, decisions)
            fit = fit._replace(
                filter=keeper.fetched(fit.filter, lemmas), nouns=keeper.fetched(fit.nouns, lemmas)
            )
        recounted = _recounted(store, sorted(apart), fit, knowledge, decisions)
        with progress("Writing entries", len(fit.headwords.verbs) - len(doubtful)) as advance:
            writer.write(chain.from_iterable(others), advance)
            for drafts in recounted:
                writer.write(_ready(drafts, decided, writer.digests), advance)
            writer.finish()
    encoder.forget_others()
    store.finish_build(lang, keeper.keys, program())
    changes = writer.written, writer.removed, writer.nodes["created"], writer.nodes["deleted"]
    return BuildReport(lang, *store.size(lang), *changes, doubtful=len(doubtful))


def redraft(
    store: Store,
    lang: str,
    verbs: Collection[str],
    decisions: Sequence[Decision],
    progress: Progress,
) -> Iterator[Draft]:
    """The drafts of some verbs under these decisions, by the stored fit. Nothing is written."""
    corrected = corrections.of(decisions)
    language, fit = learnt.last(store, lang, Fit, stored_under(verbs, decisions))
    knowledge = learnt.knowledge_of(store, language)._replace(corrections=corrected)
    knowledge = knowledge._replace(encoder=learnt.encoder_of(store, knowledge, progress))
    with seldom_collecting():
        yield from chain.from_iterable(_recounted(store, sorted(verbs), fit, knowledge, decisions))


def _recounted(
    store: Store,
    verbs: Sequence[str],
    fit: Fit,
    knowledge: Knowledge,
    decisions: Sequence[Decision],
) -> Iterator[list[Draft]]:
    """A draft for each verb, a few at a time. It is blank if no use counts for the verb."""
    merged = knowledge.corrections.lemmas
    for start in range(0, len(verbs), _VERBS_AT_ONCE):
        some = verbs[start : start + _VERBS_AT_ONCE]
        stored = uses_of(store, knowledge.lang, stored_under(set(some) - merged.keys(), decisions))
        drafts = _drafts(pipeline.count(stored, fit, knowledge).of_verbs(some), fit, knowledge)
        found = {draft.entry.lemma: draft for draft in drafts}
        blanks = [effects.blank(knowledge.lang, verb) for verb in some if verb not in found]
        found |= {each.lemma: Draft(each) for each in plain_words.with_words(blanks, knowledge)}
        yield [found[verb] for verb in some]


def _drafts(counted: Counted, fit: Fit, knowledge: Knowledge) -> list[Draft]:
    entries, counted = pipeline.entries(counted, fit, knowledge, worded)
    placings = placing.packed(counted, knowledge)
    return [Draft(entry, placings[entry.lemma]) for entry in entries]


def _ready(drafts: list[Draft], decided: _Decided, digests: Digests) -> list[Batch]:
    """The drafts as decisions leave them, ready to be written."""
    pairs = [(edited(draft, decided.get(draft.lemma, ())), at) for draft, at in drafts]
    return list(batches((pair for pair in pairs if not pair[0].is_blank), digests))


def _ready_except(
    counted: Counted,
    verbs: Collection[str],
    fit: Fit,
    knowledge: Knowledge,
    decided: _Decided,
    digests: Digests,
) -> list[Batch]:
    others = set(counted.uses["verb"].unique()).difference(verbs)
    return _ready(_drafts(counted.of_verbs(others), fit, knowledge), decided, digests)


def finish_stale(
    store: Store, progress: Progress, cluster: Cluster | None = None
) -> dict[str, BuildReport]:
    """Build every language whose sources or settings have changed since its last finished build."""
    stale = [lang for lang, language in store.languages().items() if language.stale]
    return {lang: build(store, lang, progress, cluster=cluster) for lang in stale}


def preview(store: Store, entry: Entry, changes: Mapping[str, object]) -> Entry:
    """The entry as a build with another method, ρ or q would make it. Nothing is stored."""
    language, measure = learnt.last(store, entry.lang, Metric)
    (draft,) = pipeline.grouped([entry.draft or entry], measure, language.settings.changed(changes))
    decisions = effects.by_verb(store.decisions(entry.lang, entry.lemma))
    return edited(draft, decisions.get(entry.lemma, ()))
