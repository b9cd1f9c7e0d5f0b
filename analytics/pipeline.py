"""The stages of a build, in order: from observations to entries.

A language is worked through in *parts*, each with all the observations of some verbs. A stage may
`fit` something to the whole language, such as the cases that each word form can be in. It may find
a *habit* of each verb in that verb's own uses, such as the case that it prefers. It then `apply`s
both to each part. How verbs are dealt out to parts never changes a result.
"""

from functools import cache, partial
from operator import attrgetter
from typing import Any

import polars as pl

from valgraph.analytics.aggregate import compounds, metric
from valgraph.analytics.articles import sorting
from valgraph.analytics.categorise import nouns
from valgraph.analytics.curate import moves
from valgraph.analytics.curate import words as of_words
from valgraph.analytics.entries import assembling
from valgraph.analytics.filter import arguments
from valgraph.analytics.idioms import discovery, recounting, remainders
from valgraph.analytics.idioms.gathering import with_idioms
from valgraph.analytics.meanings import drafting, likeness, members, spreading
from valgraph.analytics.patterns import plain_words
from valgraph.analytics.relations import surroundings
from valgraph.analytics.repair import genitives, reflexives, rivals, syncretism
from valgraph.analytics.uses import sentences
from valgraph.analytics.verbs import headwords
from valgraph.analytics.verbs.partners import partners_among
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.reasons import Wording
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.fit import Fit, Habits, Headwords, Knowledge, Metric
from valgraph.model.tables.stages import (
    CUES,
    CasePreferences,
    Counted,
    Cues,
    FormCases,
    Markers,
    Observations,
    Verbs,
)
from valgraph.support.parts import Parts


def learn(
    parts: Parts[Any], knowledge: Knowledge, fit: Fit | None = None, habits: Habits | None = None
) -> Fit:
    """Take parts of observations through every stage, after which each part is `Counted`.

    Without a `fit`, the parts must be a whole language, and it is learnt from them. Without
    `habits`, they must have all the uses of their verbs. Only when both are given may `knowledge`
    have corrections, since a decision must change neither.
    """
    merged = knowledge.corrections.lemmas

    # Which lemmas are verbs, and which are partners.
    lemmas = cache(lambda: parts.tally(headwords.tally))
    spelling = fit.spelling if fit else headwords.spelling(lemmas(), knowledge)
    verbs = habits.verbs if habits else headwords.judged(lemmas(), spelling, knowledge)
    partners = fit.partners if fit else partners_among(verbs, knowledge, lemmas().schemata)
    words = Headwords(verbs, partners)

    # The parser's mistakes: rival analyses, lost or stray reflexive markers, and cases.
    cited = parts.derived(sentences.of, on_disk=True)
    winners = fit.winners if fit else rivals.fit(parts.tally(rivals.tally))
    parts.apply(sentences.without).apply(rivals.apply, winners)
    forms, *repairs = repair(parts, fit, habits)
    observed = parts.derived(attrgetter("slots")) if knowledge.corrections.moves else None

    # The filter: each verb's schemata, and the one that each use counts for.
    if fit and habits:
        usual, choice = fit.usual, habits.filter
        parts.apply(of_words.with_stand_ins, habits, merged)
        parts.apply(arguments.apply, usual, choice, knowledge)
    else:
        usual, choice = arguments.learn(parts, partners, knowledge, fit.usual if fit else None)

    # Each noun's category, and so each use's frame.
    categories = fit.nouns if fit else nouns.fit(parts.tally(nouns.tally), knowledge.categories)
    parts.apply(nouns.apply, categories, knowledge).apply(of_words.with_lemmas_merged, merged)

    # Idioms, whose uses leave the plain verb's schemata.
    pairs = fit.pairs if fit else discovery.fit(parts, words, knowledge)
    idioms = (
        (habits.idioms, habits.idiom_schemata)
        if habits
        else parts.tally(discovery.described, pairs, knowledge)
    )
    parts.apply(recounting.apply, *idioms, categories, knowledge)
    rare = habits.rare_slots if habits else parts.tally(remainders.tally, knowledge)
    parts.apply(remainders.apply, rare, categories, knowledge)

    habits = Habits._make((verbs, *repairs, choice, *idioms, rare))
    if not fit:  # What an entry is compared with.
        frames = parts.tally(metric.tally, knowledge)
        alike = likeness.fit(parts.tally(likeness.tally), words)
        parts.shelve()
        fit = Fit(
            *(spelling, partners, winners, forms, usual, categories, pairs),
            *(
                discovery.partners_of(habits.idioms, partners),
                surroundings.fit(parts, words, knowledge),
                alike,
            ),
            *(frames, metric.fit(frames, knowledge.settings, knowledge.category_graph), habits),
        )
    parts.apply_beside(cited, sentences.restored)
    if observed:
        parts.apply_beside(observed, partial(moves.apply, nouns=categories, knowledge=knowledge))
    return fit._replace(habits=habits)


def repair(
    parts: Parts[Any], fit: Fit | None = None, habits: Habits | None = None
) -> tuple[FormCases, Markers, CasePreferences, Verbs]:
    """Put right the reflexive markers and the cases that the parser got wrong, as `learn` does."""
    markers = habits.markers if habits else parts.tally(reflexives.tally)
    parts.apply(reflexives.apply, markers)
    forms = fit.forms if fit else syncretism.fit_forms(parts.tally(syncretism.tally_forms))
    cases = habits.cases if habits else parts.tally(syncretism.tally_verbs, forms)
    parts.apply(syncretism.apply, forms, cases)
    genitive_verbs = habits.genitive_verbs if habits else parts.tally(genitives.tally)
    parts.apply(genitives.apply, genitive_verbs)
    return forms, markers, cases, genitive_verbs


def count(
    observed: Observations, knowledge: Knowledge, fit: Fit | None = None
) -> tuple[Fit, Counted]:
    """`learn` for one table: a whole language, or any uses of the verbs whose habits `fit` has."""
    parts: Parts[Any] = Parts([observed])
    return learn(parts, knowledge, fit, fit.habits if fit else None), parts[0]


def for_entries(fit: Fit) -> Fit:
    """The fit without its largest tables, which `entries` does not need."""
    unneeded: Any = None
    habits = fit.habits._replace(filter=unneeded)
    return fit._replace(usual=unneeded, nouns=unneeded, frames=unneeded, habits=habits)


def with_meanings(counted: Counted, cues: Cues, fit: Fit, knowledge: Knowledge) -> Counted:
    """Each use in the meaning that these cues draft for it, or that its verb's article gives it."""
    spread = partial(spreading.spread_with_encoder, fit=fit, knowledge=knowledge)
    return sorting.apply(counted, cues, knowledge.corrections.articles, spread)


def entries(
    counted: Counted, fit: Fit, knowledge: Knowledge, words: Wording
) -> tuple[list[Entry], Counted]:
    """The entries of some verbs, and their uses as those count them. `words` phrases reasons."""
    counted = headwords.with_own_aspect(counted, knowledge.verb_list)
    verbs = set(counted.uses["verb"].unique())
    unwritten = verbs - knowledge.corrections.articles.keys()
    own = counted if unwritten == verbs else counted.of_verbs(unwritten)
    cues = drafting.drafted(own, fit, knowledge) if unwritten else pl.DataFrame(schema=CUES)
    counted = with_meanings(counted, cues, fit, knowledge)
    simple = assembling.gather(counted, fit.surroundings, knowledge, words)
    simple = plain_words.with_words(simple, knowledge)
    simple = with_idioms(simple, counted, fit, knowledge, words)
    simple = members.with_meanings(simple, counted, cues, fit, knowledge)
    simple = headwords.described(simple, fit.headwords, knowledge)
    return grouped(simple, fit.metric, knowledge.settings), counted


def grouped(simple: list[Entry], measure: Metric, settings: Settings) -> list[Entry]:
    """Entries with their frames grouped into compound frames, each expressing a meaning."""
    grouping = compounds.apply(simple, measure, settings)
    return [entry.with_meanings(entry.meanings) for entry in grouping]
