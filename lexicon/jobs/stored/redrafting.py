"""Making the entries of some verbs again from their stored uses, with the language's fit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from valgraph.analytics import pipeline
from valgraph.analytics.concordance import placing
from valgraph.analytics.entries import corrections
from valgraph.analytics.patterns import plain_words
from valgraph.cypher.entries import Placed
from valgraph.cypher.store import Store
from valgraph.jobs.stored import fits
from valgraph.jobs.stored.language_parts import in_parts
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
    """Yield new drafts of these verbs' entries with their placings, a part at a time.

    The uses are counted and sorted as `articles` and `decisions` say, but the drafts are not yet
    edited by them. A draft is blank if no use counts for its verb. Nothing is written.
    """
    if not verbs:
        return
    lang, corrected = language.lang, corrections.gathered(decisions, articles)
    knowledge = fits.knowledge_of(store, language)._replace(corrections=corrected, encoder=encoder)
    lemmas = stored_under(set(verbs) - corrected.lemmas.keys(), decisions)
    fit = fits.read(store, language.model, "Fit", lemmas)
    parts: Parts[Any] = in_parts(store, lang, lemmas, together={*chain(*transfers(decisions))})
    pipeline.learn(parts, knowledge, fit, fit.habits)
    missing = set(verbs)

    def drafted(part: Counted) -> Iterator[Placed]:
        """Being a generator, this runs on two parts at once. That pays if the verbs are few."""
        yield from drafts_of(part.of_verbs(verbs), fit, knowledge)

    for drafts in parts.streamed(drafted):
        missing -= {entry.lemma for entry, _ in drafts}
        yield drafts
    blanks = [blank(lang, verb) for verb in sorted(missing)]
    yield [(each, b"") for each in plain_words.with_words(blanks, knowledge)]


def transfers(decisions: Sequence[Decision]) -> set[tuple[str, str]]:
    """Return the pairs (giver, receiver) of lemmas between which a move or a merge passes uses."""
    return {*moves_between(decisions), *merged_lemmas(decisions).items()}


def drafts_of(counted: Counted, fit: Fit, knowledge: Knowledge) -> list[Placed]:
    """Return each verb's entry, before decisions edit it, together with its placing."""
    entries, counted = pipeline.entries(counted, fit, knowledge, worded)
    placings = placing.packed(counted, knowledge)
    return [(entry, placings[entry.lemma]) for entry in entries]
