"""Whether a language's last build still stands. Asking loads none of the stages."""

from valgraph.cypher.store import Store
from valgraph.jobs.ask import doubt
from valgraph.model.report import BuildReport
from valgraph.model.stored import Language
from valgraph.support.program import program


def is_current(language: Language) -> bool:
    """Whether a build would only make again what this very program has made."""
    return not language.stale and language.built_by == program()


def idle_report(store: Store, lang: str) -> BuildReport:
    """The report of a build that has nothing to do."""
    return BuildReport(lang, *store.size(lang), 0, 0, doubtful=len(doubt.counts(store, lang)))
