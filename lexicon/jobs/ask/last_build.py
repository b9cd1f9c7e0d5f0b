"""The state of a language's last build. This module does not import the build's stages."""

from typing import Any

from valgraph.cypher.store import Store
from valgraph.jobs.ask import doubt
from valgraph.model.counts import tidy
from valgraph.model.loading.report import BuildReport
from valgraph.model.loading.stored import Language
from valgraph.support.program import program


def is_current(store: Store, language: Language) -> bool:
    """Return whether this very program made the entries, with a fit to all the language's uses."""
    is_fitted = not any(
        each.unfitted_files for each in store.sources() if each.lang == language.lang
    )
    return is_fitted and not language.stale and language.built_by == program()


def report(store: Store, lang: str, *changes: int) -> BuildReport:
    """Return the report of a language's last build.

    `changes` are the numbers of entries written and removed, and of nodes created and deleted.
    Leave them out if nothing was built.
    """
    unfitted = sum(each.unfitted_uses for each in store.sources() if each.lang == lang)
    figures: tuple[Any, ...] = *store.size(lang), *(changes or (0, 0))
    doubtful = len(doubt.counts(store, lang))
    return BuildReport(lang, *figures, doubtful=doubtful, unfitted_uses=tidy(unfitted))  # type: ignore[misc]
