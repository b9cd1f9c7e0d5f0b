"""Bringing a database that an earlier release wrote to the present format.

Sources, settings and decisions stay where they are. Entries are derived from them, so they are
built anew. A migration that is killed starts again at the next opening, and each of its steps must
therefore be safe to repeat.
"""

from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.support.progress import Progress


def migrate(store: Store, progress: Progress) -> None:
    """Migrate the lexicon, unless another process does so while this one waits for the lock."""
    with store.writing("migrate", progress):
        if not store.is_outdated():
            return
        with progress("Upgrading the stored lexicon, once"):
            store.begin_migration()
        build.finish_stale(store, progress)
        store.finish_migration()
