"""The entries of some verbs, made again from their stored uses by the language's fit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from valgraph.analytics import pipeline
from valgraph.analytics.concordance import placing
from valgraph.analytics.entries import corrections
from valgraph.analytics.patterns import plain_words
from valgraph.cypher.entries import Placed
from valgraph.cypher.store import Store
from valgraph.jobs.stored import learnt
from valgraph.jobs.stored.language_parts import dealt
from valgraph.loader.encoder.use_vectors import Encoder
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision, merged_lemmas, moves_between, stored_under
from valgraph.model.entries.entry import blank
from valgraph.model.loading.stored import Language
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.stages import Counted
from valgraph.support.parts import Parts
from valgraph.views.verdicts import worded


def redraft(
    store: Store,
    language: Language,
    verbs: Collection[str],
    articles: Mapping[str, Article],
    decisions: Sequence[Decision],
    encoder: Encoder,
) -> Iterator[list[Placed]]:
    """The drafts of some verbs under these articles and decisions, by the language's fit.

    Nothing is written. They come a part at a time. A draft is blank if no use counts for its verb.
    """
    if not verbs:
        return
    lang, corrected = language.lang, corrections.of(decisions, articles)
    knowledge = learnt.knowledge_of(store, language)._replace(
        corrections=corrected, encoder=encoder
    )
    lemmas = stored_under(set(verbs) - corrected.lemmas.keys(), decisions)
    fit = learnt.read(store, language.model, "Fit", lemmas)
    parts: Parts[Any] = dealt(store, lang, lemmas, together={*chain(*exchanges(decisions))})
    pipeline.learn(parts, knowledge, fit, fit.habits)
    missing = set(verbs)
    for drafts in parts.streamed(lambda each: drafts_of(each.of_verbs(verbs), fit, knowledge)):
        missing -= {entry.lemma for entry, _ in drafts}
        yield drafts
    blanks = [blank(lang, verb) for verb in sorted(missing)]
    yield [(each, b"") for each in plain_words.with_words(blanks, knowledge)]


def exchanges(decisions: Sequence[Decision]) -> set[tuple[str, str]]:
    """Each lemma that gives uses to another, with that one."""
    return {*moves_between(decisions), *merged_lemmas(decisions).items()}


def drafts_of(counted: Counted, fit: Fit, knowledge: Knowledge) -> list[Placed]:
    """The entry of each verb before decisions edit it, and what each of its uses counts for."""
    entries, counted = pipeline.entries(counted, fit, knowledge, worded)
    placings = placing.packed(counted, knowledge)
    return [(entry, placings[entry.lemma]) for entry in entries]
