"""The stages of a build, in order: from observations to entries.

A language is worked through in *parts*, each with all the observations of some verbs. A stage has
up to three functions. `tally` sums over one part, `fit` learns from the tallies of all the parts,
and `apply` uses what was learnt on one part. How verbs are dealt out never changes a result.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from valgraph.analytics import drafts, plain_words, sentences, surroundings
from valgraph.analytics.aggregate import compounds, metric
from valgraph.analytics.categorise import nouns
from valgraph.analytics.curate import corrections, moves
from valgraph.analytics.evidence import genitives, headwords, reflexives, rivals, syncretism
from valgraph.analytics.filter import arguments
from valgraph.analytics.idioms import discovery, recounting, remainders
from valgraph.analytics.idioms.gathering import with_idioms
from valgraph.analytics.meanings import assigning, drafting, likeness, members, spreading
from valgraph.model.entry import Entry
from valgraph.model.settings import Settings
from valgraph.model.tables.fit import Fit, Knowledge, Metric, Repairs
from valgraph.model.tables.stages import Counted, Cues, Evidence, Observations, Protodictionary
from valgraph.support.parts import Parts


def learn(
    observed: Parts[Observations],
    knowledge: Knowledge,
    put_away: Callable[[Any], Any] = lambda learnt: learnt,
) -> tuple[Fit, Parts[Counted]]:
    """Fit every stage to a whole language, and give its uses with what they count for.

    The filter and the nouns' categories are most of a fit, and `entries` needs neither. Each goes
    to `put_away` once it has served, and the fit has what that gives back.
    """
    lemmas, analyses = observed.tally(lambda part: (headwords.tally(part), rivals.tally(part)))
    verbs, winners = headwords.fit(lemmas, knowledge), rivals.fit(analyses)
    cited = observed.derived(sentences.of)
    repairs, evidence = repair(observed.apply(sentences.without).apply(rivals.apply, winners))
    choice, counted = arguments.fit(evidence, verbs.partners, knowledge)
    choice = put_away(choice)
    categories = nouns.fit(counted.tally(nouns.tally), knowledge.categories)
    counted = counted.apply(nouns.apply, categories, knowledge)
    idioms = discovery.fit(counted, verbs, knowledge)
    counted = counted.apply(recounting.apply, *idioms, categories, knowledge)
    rare = counted.tally(remainders.tally, knowledge)
    counted = counted.apply(remainders.apply, rare, categories, knowledge)
    # The last tallies are the largest. They wait on disk with the parts, and come one at a time.
    counted.shelve()
    tallies = counted.derived(partial(_last_tallies, knowledge=knowledge))
    categories = put_away(categories)
    around = surroundings.fit(tallies.derived(attrgetter("fillers")), verbs, knowledge)
    measure = metric.fit(tallies.tally(attrgetter("frames")), knowledge)
    alike = likeness.fit(tallies.tally(attrgetter("nouns")), verbs)
    fit = Fit(verbs, winners, repairs, choice, categories, *idioms, rare, around, measure, alike)
    return fit, counted.apply_beside(cited, sentences.restored)


class _LastTallies(NamedTuple):
    fillers: surroundings.Tally
    frames: Protodictionary
    nouns: likeness.Tally


def _last_tallies(counted: Counted, knowledge: Knowledge) -> _LastTallies:
    around = surroundings.tally(counted, knowledge)
    return _LastTallies(around, metric.tally(counted, knowledge), likeness.tally(counted))


def repair(evidence: Parts[Evidence]) -> tuple[Repairs, Parts[Evidence]]:
    """Learn which markers and cases the parser got wrong, and put them right."""
    markers = evidence.tally(reflexives.tally)
    evidence = evidence.apply(reflexives.apply, markers)
    forms = syncretism.fit_forms(evidence.tally(syncretism.tally_forms))
    cases = evidence.tally(syncretism.tally_verbs, forms)
    evidence = evidence.apply(syncretism.apply, forms, cases)
    genitive_verbs = evidence.tally(genitives.tally)
    evidence = evidence.apply(genitives.apply, genitive_verbs)
    return Repairs(markers, forms, cases, genitive_verbs), evidence


def count(observed: Observations, fit: Fit, knowledge: Knowledge) -> Counted:
    """Take some observations through the same stages as fitted, and through the corrections."""
    markers, forms, cases, genitive_verbs = fit.repairs
    evidence = reflexives.apply(rivals.apply(sentences.without(observed), fit.winners), markers)
    evidence = genitives.apply(syncretism.apply(evidence, forms, cases), genitive_verbs)
    evidence = corrections.with_stand_ins(evidence, fit, knowledge.corrections.lemmas)
    counted = nouns.apply(arguments.apply(evidence, fit.filter, knowledge), fit.nouns, knowledge)
    counted = corrections.with_lemmas_merged(counted, knowledge.corrections.lemmas)
    counted = recounting.apply(counted, fit.idioms, fit.idiom_schemata, fit.nouns, knowledge)
    counted = remainders.apply(counted, fit.rare_slots, fit.nouns, knowledge)
    counted = sentences.restored(counted, sentences.of(observed))
    return moves.apply(counted, evidence.slots, fit.nouns, knowledge)


def with_meanings(counted: Counted, cues: Cues, fit: Fit, knowledge: Knowledge) -> Counted:
    """Each use in the meaning that these cues draft for it, or that people gave it."""
    spread = partial(spreading.spread_with_encoder, fit=fit, knowledge=knowledge)
    return assigning.apply(counted, cues, knowledge.corrections, spread)


def entries(
    counted: Counted, fit: Fit, knowledge: Knowledge, words: drafts.Wording
) -> tuple[list[Entry], Counted]:
    """The entries of some verbs, and their uses as those count them. `words` phrases reasons."""
    counted = headwords.with_own_aspect(counted, knowledge.verb_list)
    cues = drafting.drafted(counted, fit, knowledge)
    counted = with_meanings(counted, cues, fit, knowledge)
    simple = drafts.gather(counted, fit.surroundings, knowledge, words)
    simple = plain_words.with_words(simple, knowledge)
    simple = with_idioms(simple, counted, fit.idioms, knowledge, words)
    simple = members.with_meanings(simple, counted, cues, fit.surroundings.word_totals, knowledge)
    simple = headwords.described(simple, fit.headwords, knowledge)
    return grouped(simple, fit.metric, knowledge.settings), counted


def grouped(simple: list[Entry], measure: Metric, settings: Settings) -> list[Entry]:
    """Entries with their frames grouped into compound frames, each expressing a meaning."""
    grouping = compounds.apply(simple, measure, settings)
    return [entry.with_meanings(entry.meanings) for entry in grouping]
