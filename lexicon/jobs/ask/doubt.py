"""The *doubtful* lemmas: those that may not be verbs at all, and so have no entry."""

from collections.abc import Collection, Sequence

import polars as pl

from valgraph.analytics.curate.words import withheld
from valgraph.cypher.store import Store
from valgraph.jobs.stored import fits
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.counts import Count, tidy
from valgraph.model.curation.decisions import Doubtful
from valgraph.model.tables.observations import VERB_FORM


def counts(store: Store, lang: str, among: Collection[str] | None = None) -> dict[str, Count]:
    """Return the number of uses of each doubtful lemma, the commonest first.

    `among` narrows them to some lemmas.
    """
    if not store.one_language(lang).model:
        return {}
    verbs = withheld(
        fits.read_latest(store, lang, "Fit.habits.verbs", among), store.decisions(lang)
    )
    ordered = verbs.sort(-pl.col("count"), "verb").select("verb", "count")
    return {verb: tidy(count) for verb, count in ordered.iter_rows()}


def doubtful(store: Store, langs: Sequence[str], limit: int | None) -> list[Doubtful]:
    """Return the `limit` commonest doubtful lemmas of each language, with their best sentences."""
    found = []
    for lang in langs:
        lemmas = dict(list(counts(store, lang).items())[:limit])
        uses = uses_of(store, lang, lemmas).drop_nulls("text").sort("rank", "text")
        best = uses.unique("verb", keep="first").select("verb", VERB_FORM.alias("form"), "text")
        shown = {verb: (form, text) for verb, form, text in best.iter_rows()}
        found += [
            Doubtful(lang, lemma, count, *shown.get(lemma, (None, None)))
            for lemma, count in lemmas.items()
        ]
    return found
