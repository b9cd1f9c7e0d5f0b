"""Comparing two verbs, or two sources."""

import unicodedata

from valgraph.analytics.differences import differences
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.model.comparison import Difference, as_compared
from valgraph.model.errors import InputError, NotFoundError


def compare_verbs(store: Store, first: str, second: str, lang: str | None) -> list[Difference]:
    """Every schema of either verb, the one with the greatest shares first."""
    one, other = entries = [
        as_compared(look_up.entry(store, verb, lang), verb) for verb in (first, second)
    ]
    ours, theirs = ({schema.key: schema.count for schema in each.all_schemata} for each in entries)
    pair = {f"{one.lemma} / {other.lemma}": (ours, theirs)}
    return _by_share(differences(pair, (one.count, other.count)))


def compare_sources(
    store: Store, first: str, second: str, verb: str | None, min_uses: float
) -> list[Difference]:
    """Each verb's surest difference, the greatest first; or every schema of one verb."""
    stored = {source.name: source for source in store.sources()}
    names = [unicodedata.normalize("NFC", name) for name in (first, second)]
    if missing := [name for name in names if name not in stored]:
        raise NotFoundError(f"there is no source {missing[0]!r}; `valgraph sources` lists them")
    if len(langs := {stored[name].lang for name in names}) > 1:
        raise InputError("the two sources are in different languages")
    lang = langs.pop()
    entry = look_up.entry(store, verb, lang) if verb else None
    counts = store.source_counts(lang, names[0], names[1], entry, 0 if verb else min_uses)
    found = differences(counts)
    if verb:
        return _by_share(found)
    surest: dict[str, Difference] = {}
    for each in found:
        surest.setdefault(each.verb, each)
    return list(surest.values())


def _by_share(found: list[Difference]) -> list[Difference]:
    return sorted(
        found,
        key=lambda each: -each.first_count / each.first_uses - each.second_count / each.second_uses,
    )
