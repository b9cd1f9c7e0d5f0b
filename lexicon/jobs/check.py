"""`valgraph check`: whether the graph is what the stored counts say it must be."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from valgraph.cypher.store import Store
from valgraph.jobs.ask import doubt
from valgraph.jobs.configure import read_by_other_rules
from valgraph.loader.profile import load_profile
from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import DatabaseError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.support.garbage import seldom_collecting
from valgraph.support.progress import Progress

_TOLERANCE = 1e-3  # by how many uses two sums may differ, as counts can be fractions
_CHANGED = "changed by something other than valgraph; `valgraph build --force` writes it anew"


def check(store: Store, progress: Progress) -> list[str]:
    """Return a sentence for each fault in the stored lexicon, or none if it is sound.

    It holds the lock, so that it never sees a job half done.
    """
    with store.writing("check", progress), progress("Checking"), seldom_collecting():
        strays = [f"{nodes:,} {fault}" for fault, nodes in store.strays().items()]
        return [*strays, *_of_tables(store), *_of_languages(store)]


def _of_tables(store: Store) -> Iterator[str]:
    owners = {
        table: f"source {source.name}"
        for source in store.sources()
        for table in (source.table, *source.tables.values())
    }
    for lang, language in store.languages().items():
        owners |= {
            table: f"{lang}, {role}" for role, table in (language.tables | language.model).items()
        }
    damaged = {}
    for table, owner in owners.items():
        try:
            deque(store.pieces(table), maxlen=0)
        except DatabaseError:
            damaged[owner] = f"{owner}: the stored table is damaged; restore a backup"
    yield from damaged.values()


def _of_languages(store: Store) -> Iterator[str]:
    languages, sources = store.languages(), store.sources()
    for source in sources:
        if source.lang not in languages:
            yield f"source {source.name}: its language is missing; restore a backup"
    for lang, language in languages.items():
        stored = sum(source.verb_uses for source in sources if source.lang == lang)
        counted = sum(verb.count for verb in store.verbs(lang))
        with suppress(DatabaseError):  # a damaged table has its own line
            counted += sum(doubt.counts(store, lang).values())
        rivals = any(source.has_rivals for source in sources if source.lang == lang)
        linked = {end for link in store.category_graph(lang) for end in link[:2]}
        if unlinked := [name for name in KNOWN_CATEGORIES if name not in linked]:
            yield f"{lang}: the category graph lacks {', '.join(unlinked)}"
        profile = load_profile(lang, language.rules)
        for name in read_by_other_rules(profile, [each for each in sources if each.lang == lang]):
            yield (
                f"source {name}: it was read with other rules than {lang} has now; "
                "load it again with --replace"
            )
        if language.stale:
            yield f"{lang}: the entries wait for a build; run `valgraph build`"
        elif counted > stored + _TOLERANCE or not (
            rivals or math.isclose(counted, stored, abs_tol=_TOLERANCE)
        ):
            yield f"{lang}: the verbs have {figure(counted)} uses and the sources {figure(stored)}"
        for lemma, entry in store.verified_entries(lang):
            faults = _of_entry(entry.draft or entry) if entry else [_CHANGED]
            yield from (f"{lang} {lemma}: {fault}" for fault in faults)


def _of_entry(entry: Entry) -> Iterator[str]:
    schemata = entry.all_schemata
    if sum(schema.count for schema in schemata) > entry.count + _TOLERANCE:
        yield "its schemata have more uses than it has"
    for schema in schemata:
        shares = (each.shares[schema.key] for each in entry.meanings if schema.key in each.shares)
        if sum(share.count for share in shares) > schema.count + _TOLERANCE:
            yield f"its meanings have more uses of {schema.key} than there are"
    for idiom in entry.idioms:
        uses = sum(schema.count for schema in idiom.schemata)
        if not math.isclose(uses, idiom.count, abs_tol=_TOLERANCE):
            yield f"the schemata of {idiom.label} do not add up to its count"
    for schema in schemata:
        if sum(frame.count for frame in schema.frames) > schema.count + _TOLERANCE:
            yield f"the frames of {schema.key} have more uses than it has"
        if not math.isclose(sum(schema.sources.values()), schema.count, abs_tol=_TOLERANCE):
            yield f"the sources of {schema.key} do not add up to its count"
        for compound in schema.compound_frames:
            members = sum(schema.frames[place].count for place in compound.frames)
            if not math.isclose(members, compound.count, abs_tol=_TOLERANCE):
                yield f"a compound frame of {schema.key} is not the sum of its frames"
