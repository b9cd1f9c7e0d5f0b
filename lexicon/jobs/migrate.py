"""Bringing a database that an earlier release wrote to the present format.

Sources get their tables in the present form. Entries are derived from them, so they are built
anew. A migration that is killed starts again at the next opening, and each of its steps must
therefore be safe to repeat.
"""

import msgspec
from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.jobs.stored import format_1
from valgraph.model.contents.schemata import Example
from valgraph.model.decisions import Decision
from valgraph.model.tables import observations
from valgraph.support.progress import Progress


def migrate(store: Store, progress: Progress) -> None:
    """Migrate the lexicon, unless another process does so while this one waits for the lock."""
    with store.writing("migrate", progress):
        if not store.is_outdated():
            return
        with progress("Upgrading the stored lexicon, once"):
            store.begin_migration()
            for source in store.sources():
                if not source.tables:
                    rows = store.pieces(source.table)
                    store.replace_sources([format_1.converted(store, source, rows)])
            store.rewrite_pins([with_use_id(each) for each in store.decisions() if each.example])
        build.finish_stale(store, progress)
        store.finish_migration()


def with_use_id(decision: Decision) -> Decision:
    """A pin of format 1, which held its sentence, as one that holds the id of its use."""
    if not decision.example:
        return decision
    example = msgspec.json.decode(decision.example, type=Example)
    place = next((span.start for span in example.spans if span.label == "verb"), 0)
    use = observations.use_id(example.text, place)
    return replace(decision, value=use, example=None, frames=())
