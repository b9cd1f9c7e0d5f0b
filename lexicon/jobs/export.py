"""Choosing the entries that an export has, from its options."""

from collections.abc import Iterable
from functools import cache

from valgraph.cypher.store import Store
from valgraph.exports import selection
from valgraph.exports.selection import Export, Selection
from valgraph.jobs.ask import look_up
from valgraph.model.errors import DatabaseError, NotFoundError
from valgraph.model.search.lines import Metadata
from valgraph.support.progress import Progress


def chosen(
    store: Store,
    lang: str | None,
    verbs: Iterable[str] | None,
    accepted: bool,
    progress: Progress,
    without_sentences: Iterable[str] = (),
    reviewed: bool = False,
) -> Export:
    """Check the options of an export, and return its entries with all else that it needs.

    Args:
        lang: The language, or None for all.
        verbs: The verbs as they were typed, or None for all.
        accepted: Whether to keep only the schemata that somebody accepted or added.
        without_sentences: The names of the sources whose sentences are left out.
        reviewed: Whether to keep only the reviewed entries.
    """
    bring_up_to_date(store, lang, progress)
    sources, languages = store.sources(), store.languages()
    withheld = selection.named_sources(without_sentences, sources)
    if verbs is None:
        named = dict.fromkeys(((v.lang, v.lemma) for v in store.verbs(lang)), False)
    else:
        named = selection.named_verbs(verbs, lambda verb: look_up.entry(store, verb, lang))
    if not (keys := list(named)):  # or a wrong VALGRAPH_HOME would empty the last good export
        raise NotFoundError(look_up.not_found(store, "", lang))
    wanted = Selection(accepted, set(filter(named.get, keys)), withheld, reviewed)
    if reviewed:
        articles = ((code, *each) for code in languages for each in store.articles(code).items())
        done = {(code, verb) for code, verb, article in articles if article.status == "reviewed"}
        if not (keys := [key for key in keys if key in done]):
            raise NotFoundError(
                f"there is no reviewed entry {'among these verbs' if verbs else 'to export'}; "
                "`valgraph curate review` makes one"
            )
    if accepted:
        decided = {(each.lang, each.lemma) for each in store.decisions(lang)}
        candidates = store.entries([key for key in keys if key in decided])
        keys = selection.accepted_verbs(candidates, wanted)
    keys = look_up.alphabetically(store, keys)
    graphs = {each: store.category_graph(each) for each in languages}

    @cache
    def documents(lang: str) -> Metadata:
        from valgraph.jobs.ask import cite

        return cite.metadata(store, lang)

    rules = {name: each.rules for name, each in languages.items()}
    return Export(keys, store.entries(keys), wanted, sources, graphs, documents, rules)


def bring_up_to_date(store: Store, lang: str | None, progress: Progress) -> None:
    """Wait for a build that is under way, and finish one that a dead job or a decision left."""

    def stale() -> list[str]:
        languages = store.languages().values()
        return [each.lang for each in languages if each.stale and lang in (None, each.lang)]

    if not (waiting := stale()):
        return
    from valgraph.jobs import build

    try:
        with store.writing("export", progress):
            for each in stale():
                build.build(store, each, progress)
    except DatabaseError as error:
        raise type(error)(
            f"the entries of {', '.join(waiting)} are out of date until `valgraph build` has run, "
            f"and building them here failed: {error}"
        ) from error
