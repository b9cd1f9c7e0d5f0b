"""The suggested articles that come with the demo, and that go when it goes.

The caller of either function holds the lock.
"""

from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.jobs import curate
from valgraph.loader.article_file import read_articles
from valgraph.loader.shipped import DEMO_ARTICLES
from valgraph.model.curation.decisions import Proposal, in_force
from valgraph.model.loading.stored import DEMO_MODEL
from valgraph.support.progress import Progress


def add(store: Store, lang: str, progress: Progress) -> None:
    """Give the demo's verbs their articles, unless anything has ever been decided about them."""
    decided = {each.lemma for each in store.decisions(lang)}
    proposals = [
        replace(each, lang=lang, who=DEMO_MODEL, is_suggestion=True)
        for each in read_articles(DEMO_ARTICLES)
        if each.lemma not in decided
    ]
    if proposals:
        curate.decide_now(store, proposals, progress, dry_run=False)


def withdraw(store: Store, lang: str, progress: Progress) -> None:
    """Undo the demo's articles that nobody has revised, so that a real corpus gives its drafts."""
    last = {each.lemma: each for each in in_force(store.decisions(lang)) if each.changes}
    own = [each.number for each in last.values() if each.who == DEMO_MODEL]
    if proposals := [Proposal("undo", value=str(each), who=DEMO_MODEL) for each in own]:
        curate.decide_now(store, proposals, progress, dry_run=False)
