"""From the options of an export to the entries that it has."""

from collections.abc import Iterable

from valgraph import lookup
from valgraph.cypher.entries import read_entries, read_verbs
from valgraph.cypher.store import Store
from valgraph.exports import selection
from valgraph.exports.selection import Export, Selection
from valgraph.model.errors import NotFoundError


def chosen(
    store: Store,
    lang: str | None,
    verbs: Iterable[str] | None,
    accepted: bool,
    without_sentences: Iterable[str] = (),
) -> Export:
    """What was asked for. Every name in it has been checked."""
    sources, languages, connection = store.sources(), store.languages(), store.connection
    withheld = selection.named_sources(without_sentences, sources)
    if verbs is None:
        named = dict.fromkeys(
            sorted((v.lang, v.lemma) for v in read_verbs(connection, lang)), False
        )
    else:
        named = selection.named_verbs(verbs, lambda verb: lookup.entry(store, verb, lang))
    if not (keys := list(named)):  # or a wrong VALGRAPH_HOME would empty the last good export
        raise NotFoundError(lookup.not_found(store, "", lang))
    wanted = Selection(accepted, set(filter(named.get, keys)), withheld)
    if accepted:
        decided = {(each.lang, each.lemma) for each in store.decisions(lang)}
        candidates = read_entries(connection, [key for key in keys if key in decided])
        keys = selection.accepted_verbs(candidates, wanted)
    graphs = {each: store.category_graph(each) for each in languages}
    return Export(keys, read_entries(connection, keys), wanted, sources, graphs)
