"""The stages of a build, in order: from observations to entries.

An *observation* is one use of a verb as the parser saw it. *Ojciec pije kawę* is the verb `pić`
with the slots `np:acc np:nom`, whose heads are `kawa` and `ojciec`. Two functions below take such
observations through the stages. `learn` decides what each use counts for (stages 1 to 6), and
`entries` gathers the uses into dictionary entries (stages 7 to 10). docs/methods.md explains the
stages with examples.

The published formulas are in these functions, under analytics/:

    Stage  Formula                                Function
    2      EM selection (Dębowski)                repair.rivals.select
    3      cut-off (Briscoe and Carroll)          filter.published.cut_off
    3      binomial test (Brent)                  filter.published.binomial_test
    3      t test                                 filter.published.t_score
    3      log-likelihood ratio                   filter.published.log_likelihood_ratio
    3      back-off (Sarkar and Zeman)            filter.backoff.back_off
    3      matrix (Dębowski and Woliński)         filter.cooccurrence.cooccurrence_matrix
    5, 8   logDice (Rychlý)                       uses.fillers.log_dice
    6      distance d of categories (Hajnicz)     aggregate.distances.category_distances
    6, 8   protodictionary (Hajnicz)              aggregate.protodictionary.protodictionary
    6      selectional association (Resnik)       uses.fillers.covering_concepts
    8      selectional strength (Resnik)          uses.fillers.selectional_strength
    10     distance D of frames (Hajnicz)         aggregate.distances.frame_distances
    10     Aggl (Hajnicz)                         aggregate.compounds.aggl_thresholds
    10     MST-q (Hajnicz)                        aggregate.compounds.mst_thresholds

A language may not fit in memory, so it is worked through in *parts*, each with all the observations
of some verbs. Most stages have up to three steps, under the same names in each module:

    tally  counts something in one part
    fit    learns from the tallies of all parts, such as the cases that each word form can be in
    apply  changes the uses of one part by what was learnt

What is learnt from the whole language is the *fit*. What is learnt from one verb's own uses, such
as the case that it prefers, is a *habit* of that verb. Both are stored, so that a later job can
skip the learning: hence each `fit.x if fit else ...` below. How verbs are dealt out to parts never
changes a result.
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
    """Decide what each use counts for, and return what was learnt on the way.

    Args:
        parts: Tables of observations. They are changed in place, and each ends as a `Counted`.
        knowledge: What ships for the language, with the user's settings. It may have corrections
            only if `fit` and `habits` are both given, since a decision must change neither.
        fit: What was learnt from the whole language before. Without it, the parts must be a whole
            language.
        habits: What was learnt of these verbs before. Without them, the parts must have all the
            uses of their verbs.
    """
    merged = knowledge.corrections.lemmas

    # 1. Headwords. Decide which lemmas are verbs, and pair aspect partners: *kupić*, *kupować*.
    lemmas = cache(lambda: parts.tally(headwords.tally))
    spelling = fit.spelling if fit else headwords.unlisted_verb_pattern(lemmas(), knowledge)
    verbs = habits.verbs if habits else headwords.judged(lemmas(), spelling, knowledge)
    partners = fit.partners if fit else partners_among(verbs, knowledge, lemmas().schemata)
    words = Headwords(verbs, partners)

    # No fit needs the sentences, so they wait elsewhere until the end.
    set_aside = parts.derived(sentences.of, on_disk=True)

    # 2. Repairs. Choose among rival analyses by EM selection, then mend markers and cases.
    winners = fit.winners if fit else rivals.fit(parts.tally(rivals.tally))
    parts.apply(sentences.without).apply(rivals.apply, winners)
    forms, markers, cases, genitive_verbs = repair(parts, fit, habits)
    observed = parts.derived(attrgetter("slots")) if knowledge.corrections.moves else None

    # 3. The filter. Choose each verb's schemata, and the one that each use counts for:
    # *czytał książkę w domu* counts for `np:acc np:nom`, and *w domu* is an adjunct.
    if fit and habits:
        usual, schemata = fit.usual, habits.filter
        parts.apply(of_words.with_stand_ins, habits, merged)
        parts.apply(arguments.apply, usual, schemata, knowledge)
    else:
        usual, schemata = arguments.learn(parts, partners, knowledge, fit.usual if fit else None)

    # 4. Categories. Give each noun a category, and so each use a simple frame: `food|person`.
    categories = fit.nouns if fit else nouns.fit(parts.tally(nouns.tally), knowledge.categories)
    parts.apply(nouns.apply, categories, knowledge).apply(of_words.with_lemmas_merged, merged)

    # 5. Idioms. Find pairs such as *brać udział*, and move their uses to schemata of their own.
    # The plain verb then loses any slot that only its idioms had.
    pairs = fit.pairs if fit else discovery.fit(parts, words, knowledge)
    idioms, idiom_schemata = (
        (habits.idioms, habits.idiom_schemata)
        if habits
        else parts.tally(discovery.described, pairs, knowledge)
    )
    parts.apply(recounting.apply, idioms, idiom_schemata, categories, knowledge)
    rare_slots = habits.rare_slots if habits else parts.tally(remainders.tally, knowledge)
    parts.apply(remainders.apply, rare_slots, categories, knowledge)

    habits = Habits(
        verbs, markers, cases, genitive_verbs, schemata, idioms, idiom_schemata, rare_slots
    )

    # 6. Comparisons. Learn what one verb's entry must know of all the others: which nouns and
    # which verbs are alike, what usually fills a slot, and how far apart the categories are.
    if not fit:
        frames = parts.tally(metric.tally, knowledge)
        alike = likeness.fit(parts.tally(likeness.tally), words)
        parts.spill_to_disk()
        fit = Fit(
            spelling=spelling,
            partners=partners,
            winners=winners,
            forms=forms,
            usual=usual,
            nouns=categories,
            pairs=pairs,
            idiom_partners=discovery.partners_of(idioms, partners),
            surroundings=surroundings.fit(parts, words, knowledge),
            likeness=alike,
            frames=frames,
            metric=metric.fit(frames, knowledge.settings, knowledge.category_graph),
            habits=habits,
        )

    # The sentences come back. Last, the uses that a person has moved go to their new schemata.
    parts.apply_pairwise(set_aside, sentences.restored)
    if observed:
        parts.apply_pairwise(observed, partial(moves.apply, nouns=categories, knowledge=knowledge))
    return fit._replace(habits=habits)


def entries(
    counted: Counted, fit: Fit, knowledge: Knowledge, words: Wording
) -> tuple[list[Entry], Counted]:
    """Make the entries of some verbs, and return them with the uses, which now have meanings.

    `counted` is a part that `learn` has been through. `words` puts the reason for each verdict
    into words.
    """
    counted = headwords.with_own_aspect(counted, knowledge.verb_list)

    # 7. Meanings. Draft them for each verb that has no saved article, and put every use in one.
    verbs = set(counted.uses["verb"].unique())
    unwritten = verbs - knowledge.corrections.articles.keys()
    own = counted if unwritten == verbs else counted.of_verbs(unwritten)
    cues = drafting.drafted(own, fit, knowledge) if unwritten else pl.DataFrame(schema=CUES)
    counted = with_meanings(counted, cues, fit, knowledge)

    # 8. Schemata. Add up each one's frames and fillers, choose examples, and find alternations.
    simple = assembling.gather(counted, fit.surroundings, knowledge, words)

    # 9. Patterns. Add the idioms and meanings, worded as in *pytać (kogoś) (o coś / czy…)*.
    simple = plain_words.with_words(simple, knowledge)
    simple = with_idioms(simple, counted, fit, knowledge, words)
    simple = members.with_meanings(simple, counted, cues, fit, knowledge)
    simple = headwords.with_aspect_and_partners(simple, fit.headwords, knowledge)

    # 10. Aggregation. Group each schema's simple frames into compound frames, by Aggl or MST-q.
    return grouped(simple, fit.metric, knowledge.settings), counted


def repair(
    parts: Parts[Any], fit: Fit | None = None, habits: Habits | None = None
) -> tuple[FormCases, Markers, CasePreferences, Verbs]:
    """Mend the reflexive markers and the cases that the parser got wrong. This is part of stage 2.

    The parts are changed in place. Return what was learnt: the cases that each word form can be in,
    the marker that a verb's uses should all have or lack, the cases that each verb prefers, and the
    verbs whose object is a genitive.
    """
    markers = habits.markers if habits else parts.tally(reflexives.tally)
    parts.apply(reflexives.apply, markers)
    forms = fit.forms if fit else syncretism.fit_forms(parts.tally(syncretism.tally_forms))
    cases = habits.cases if habits else parts.tally(syncretism.tally_verbs, forms)
    parts.apply(syncretism.apply, forms, cases)
    genitive_verbs = habits.genitive_verbs if habits else parts.tally(genitives.tally)
    parts.apply(genitives.apply, genitive_verbs)
    return forms, markers, cases, genitive_verbs


def with_meanings(counted: Counted, cues: Cues, fit: Fit, knowledge: Knowledge) -> Counted:
    """Give each use a meaning: by its verb's saved article, or else by the drafted `cues`."""
    spread = partial(spreading.spread_with_encoder, fit=fit, knowledge=knowledge)
    return sorting.apply(counted, cues, knowledge.corrections.articles, spread)


def grouped(simple: list[Entry], measure: Metric, settings: Settings) -> list[Entry]:
    """Group the `simple` entries' frames into compound frames, and link those to the meanings.

    `measure` has the distances between categories. A compound frame belongs to the meaning that
    most of its uses have.
    """
    grouping = compounds.apply(simple, measure, settings)
    return [entry.with_meanings(entry.meanings) for entry in grouping]


def count(
    observed: Observations, knowledge: Knowledge, fit: Fit | None = None
) -> tuple[Fit, Counted]:
    """Run `learn` on one table, and return the fit and the counted uses.

    Without a `fit`, the table must be a whole language. With one, it may have any uses of the verbs
    whose habits the fit has.
    """
    parts: Parts[Any] = Parts([observed])
    return learn(parts, knowledge, fit, fit.habits if fit else None), parts[0]


def for_entries(fit: Fit) -> Fit:
    """Return the fit without its largest tables, which `entries` does not need."""
    unneeded: Any = None
    habits = fit.habits._replace(filter=unneeded)
    return fit._replace(usual=unneeded, nouns=unneeded, frames=unneeded, habits=habits)
