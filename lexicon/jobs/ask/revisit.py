"""What a change of the corpus has done to the articles and the decisions."""

from collections.abc import Sequence

from valgraph.analytics.articles.evidence import revisits
from valgraph.analytics.curate import schemata, selections
from valgraph.analytics.uses.use_ids import ids_of
from valgraph.cypher.store import Store
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.curation.decisions import Decision, Revisit, by_verb, stored_under
from valgraph.model.entries.entry import blank


def worklist(store: Store, langs: Sequence[str], lemma: str | None = None) -> list[Revisit]:
    """List the reviewed entries that have new uses to look at, and any that lost an example."""
    found: list[Revisit] = []
    for lang in langs:
        last = {each.lemma: each for each in store.decisions(lang, lemma) if each.changes}
        articles = store.articles(lang, last)
        for entry in store.entries([(lang, verb) for verb in sorted(articles)]):
            found += revisits(entry, articles[entry.lemma], last[entry.lemma])
    return found


def resting(store: Store, langs: Sequence[str], lemma: str | None = None) -> list[Decision]:
    """Return the decisions in force that name a schema, a frame or a use which the corpus lacks.

    They have no effect until a source has that again.
    """
    found: list[Decision] = []
    for lang in langs:
        decisions = store.decisions(lang)
        decided = {verb: own for verb, own in by_verb(decisions).items() if lemma in (None, verb)}
        entries = {each.lemma: each for each in store.entries([(lang, verb) for verb in decided])}
        for verb, own in decided.items():
            found += (
                each for each in own if schemata.rests(each, entries.get(verb) or blank(lang, verb))
            )
        if naming := [each for own in decided.values() for each in own if each.named_uses]:
            uses = uses_of(store, lang, stored_under({each.lemma for each in naming}, decisions))
            ids = set(ids_of(uses))
            lost = (each for each in naming if not ids.issuperset(each.named_uses))
            found += (
                each
                for each in lost
                if not ids.issuperset(selections.with_current_ids(each, uses).uses)
            )
    return sorted(found, key=lambda decision: decision.number)
