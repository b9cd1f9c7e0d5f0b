"""Gather people's decisions and saved articles into the `Corrections` that the stages read.

Corrections never change the fit, so only the verbs that they touch must be counted again.
"""

from collections.abc import Mapping, Sequence

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.articles import evidence
from valgraph.analytics.curate import schemata, words
from valgraph.analytics.meanings.labelling import with_patterns
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import (
    MOVING_ACTIONS,
    Decision,
    by_verb,
    in_force,
    merged_lemmas,
    with_merged_lemmas,
)
from valgraph.model.entries.entry import Entry
from valgraph.model.tables.dictionary import SCHEMATA
from valgraph.model.tables.fit import Corrections


def gathered(decisions: Sequence[Decision], articles: Mapping[str, Article]) -> Corrections:
    """Sort a language's `decisions` by what they correct, and add its saved `articles` by verb."""
    merged, decided = merged_lemmas(decisions), by_verb(decisions)
    accepted = [
        (lemma, key)
        for verb, own in decided.items()
        for key in schemata.accepted(own)
        for lemma in with_merged_lemmas([verb], merged)
    ]
    moves = (each for each in in_force(decisions) if each.action in MOVING_ACTIONS)
    return Corrections(
        merged,
        words.categories(decisions),
        pl.DataFrame(sorted(accepted), SCHEMATA, orient="row"),
        [each for each in moves if each.lemma in decided],
        {verb: article for verb, article in articles.items() if verb not in merged},
        decided,
    )


def touched(corrections: Corrections) -> set[str]:
    """Return the lemmas whose uses the corrections may count differently, merged ones included.

    A corrected category of a noun is not considered, since any verb may have that noun.
    """
    merged = corrections.lemmas
    verbs = {*corrections.accepted["verb"], *corrections.articles, *merged}
    verbs |= {verb for each in corrections.moves for verb in (each.lemma, each.value) if verb}
    return set(with_merged_lemmas({merged.get(verb, verb) for verb in verbs}, merged))


def edited(draft: Entry, corrections: Corrections) -> Entry:
    """Return the entry with its verb's decisions applied, and with the text of its article.

    `draft` is the entry as the verb's uses gave it. If anything changes, the result keeps that in
    its field `draft`.
    """
    if not (decisions := corrections.decided.get(draft.lemma)):
        return draft
    if article := corrections.articles.get(draft.lemma):
        entry = schemata.applied(evidence.with_idioms_judged(draft, article), decisions)
        entry = evidence.with_text(entry, article)
    else:
        entry = with_patterns(schemata.applied(draft, decisions))
    return draft if entry == draft else replace(entry, draft=draft)
