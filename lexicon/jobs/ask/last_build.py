"""Whether a language's last build still stands. Asking loads none of the stages."""

import hashlib
from functools import cache
from pathlib import Path

from valgraph.cypher.store import Store
from valgraph.jobs.ask import doubt
from valgraph.model.report import BuildReport
from valgraph.model.stored import Language


def is_current(language: Language) -> bool:
    """Whether a build would only make again what this very program has made."""
    return not language.stale and language.built_by == program()


def idle_report(store: Store, lang: str) -> BuildReport:
    """The report of a build that has nothing to do."""
    return BuildReport(lang, *store.size(lang), 0, 0, doubtful=len(doubt.counts(store, lang)))


@cache
def program() -> str:
    """A hash of the installed files, since methods and shipped tables change between releases."""
    root, found = Path(__file__).parents[2], hashlib.sha256()
    for path in sorted(root.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            found.update(path.read_bytes())
    return found.hexdigest()[:24]
