"""The build: from a language's stored uses, settings and decisions to its entries."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from valgraph.analytics import pipeline, placing, plain_words
from valgraph.analytics.curate import corrections, effects
from valgraph.analytics.curate.edits import edited
from valgraph.cypher.store import Store
from valgraph.jobs.ask import doubt
from valgraph.jobs.stored import learnt
from valgraph.jobs.stored.language_parts import dealt, uses_of
from valgraph.model.decisions import Decision, stored_under
from valgraph.model.entry import Entry
from valgraph.model.report import BuildReport
from valgraph.model.stored import Language
from valgraph.model.tables.fit import Fit, Knowledge, Metric
from valgraph.model.tables.stages import Counted
from valgraph.support.cluster import Cluster
from valgraph.support.garbage import seldom_collecting
from valgraph.support.progress import Progress
from valgraph.views.verdicts import worded

_VERBS_AT_ONCE = 300


class Draft(NamedTuple):
    """A verb's entry before decisions edit it, and what each of its uses counts for."""

    entry: Entry
    placing: bytes = b""


def build(
    store: Store, lang: str, progress: Progress, force: bool = False, cluster: Cluster | None = None
) -> BuildReport:
    """Fit a language anew, and write what has changed. `force` also mends any damage."""
    decisions, size = store.decisions(lang), Counter[str]()
    decided = effects.by_verb(decisions)
    with seldom_collecting():
        with progress("Filtering and categorising"):
            knowledge = learnt.knowledge_of(store, store.languages()[lang])
            fit, parts = pipeline.learn(dealt(store, lang, cluster), knowledge)
            keys = learnt.put(store, fit)
        knowledge = knowledge._replace(corrections=corrections.of(decisions))
        # These verbs are counted anew, as they were when the decisions about them were made.
        apart = corrections.touched(knowledge.corrections, fit)
        apart |= decided.keys() - set(fit.headwords.verbs["verb"])
        # The encoder's vectors are kept on this machine, so it never goes to a cluster.
        apart |= {decision.lemma for decision in decisions if decision.action == "spread"}
        encoder = learnt.encoder_of(store, knowledge, progress)
        doubtful = set(corrections.withheld(fit.headwords, decisions)["verb"])
        apart -= doubtful
        others = parts.streamed(_drafts_except, apart | doubtful, fit, knowledge)
        knowledge = knowledge._replace(encoder=encoder)
        with (
            progress("Writing entries", len(fit.headwords.verbs) - len(doubtful)) as advance,
            store.entry_writer(lang, force=force, advance=advance) as writer,
        ):
            for drafts in chain(
                others, _recounted(store, sorted(apart), fit, knowledge, decisions)
            ):
                pairs = [(edited(draft, decided.get(draft.lemma, ())), at) for draft, at in drafts]
                pairs = [pair for pair in pairs if not pair[0].is_blank]
                writer.put(pairs)
                size += _size([entry for entry, _ in pairs])
            writer.remove_others()
    encoder.forget_others()
    store.finish_build(lang, keys, _program())
    sizes = size["verbs"], size["schemata"], size["frames"], size["compound_frames"]
    nodes = writer.nodes["created"], writer.nodes["deleted"]
    return BuildReport(lang, *sizes, writer.written, writer.removed, *nodes, doubtful=len(doubtful))


def is_current(language: Language) -> bool:
    """Whether a build would only make again what this very program has made."""
    return not language.stale and language.built_by == _program()


def idle_report(store: Store, lang: str) -> BuildReport:
    """The report of a build that has nothing to do."""
    return BuildReport(lang, *store.size(lang), 0, 0, doubtful=len(doubt.counts(store, lang)))


@cache
def _program() -> str:
    """A hash of the installed files, since methods and shipped tables change between releases."""
    root, found = Path(__file__).parents[1], hashlib.sha256()
    for path in sorted(root.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            found.update(path.read_bytes())
    return found.hexdigest()[:24]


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


def _drafts_except(
    counted: Counted, verbs: Collection[str], fit: Fit, knowledge: Knowledge
) -> list[Draft]:
    others = set(counted.uses["verb"].unique()).difference(verbs)
    return _drafts(counted.of_verbs(others), fit, knowledge)


def _size(entries: list[Entry]) -> Counter[str]:
    schemata = [schema for entry in entries for schema in entry.all_schemata]
    return Counter(
        verbs=len(entries),
        schemata=len(schemata),
        frames=sum(len(each.frames) for each in schemata),
        compound_frames=sum(len(each.compound_frames) for each in schemata),
    )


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
