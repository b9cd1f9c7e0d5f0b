"""Fetching an article for its author to edit, and saving articles from files."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from valgraph.analytics.articles import starting
from valgraph.analytics.articles.drafting import drafted
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.loader.input_file import InputFile
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision, Proposal
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_headword
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress


def article(
    store: Store,
    verb: str,
    lang: str | None,
    like: str | None = None,
    walenty: PathLike | None = None,
) -> tuple[Article, Entry | None]:
    """Return a verb's saved article, or else its draft, together with its entry.

    With `like`, the article starts as a copy of that other verb's. With `walenty`, it gets the
    verb's patterns from that file. In both cases the entry is None, since it does not match the
    article.
    """
    entry = look_up.headword(store, verb, lang)[0]
    while True:  # a revision may be stored between the two readings
        saved, before = store.articles(entry.lang, [entry.lemma]).get(entry.lemma), entry
        if (entry := look_up.headword(store, entry.lemma, entry.lang)[0]) == before:
            break
    own = saved or drafted(entry)
    own = replace(own, lang=entry.lang, revision=own.fingerprint)
    if like and walenty:
        raise InputError("begin an article from another verb's or from Walenty, not from both")
    if like:
        return starting.like(own, article(store, like, entry.lang)[0], entry), None
    if walenty:
        from valgraph.loader.dictionaries.walenty_patterns import patterns_in

        return starting.with_patterns(own, patterns_in(InputFile.at(walenty), entry.lemma)), None
    return own, entry


def save_files(
    store: Store,
    path: PathLike,
    lang: str | None,
    who: str | None,
    dry_run: bool,
    progress: Progress,
) -> list[Decision]:
    """Save the articles in a file or a folder, all or none, and return the revisions.

    The `revision` line of each saved file is updated. `lang` is for articles that name no language,
    and `who` is the author.
    """
    from valgraph.jobs import curate
    from valgraph.loader.article_file import read_articles, renew_revision

    files: dict[tuple[str | None, str], Proposal] = {}
    for each in read_articles(path):
        each = replace(each, lang=each.lang or lang, who=who)
        first = files.setdefault((each.lang, parse_headword(each.lemma or "")[0]), each)
        if first is not each:
            raise InputError(
                f"{first.file} has the article of {each.lemma} too", each.file, each.line
            )
    made = curate.decide(store, list(files.values()), progress, dry_run)
    for decision in () if dry_run else made:
        saved = files.get((decision.lang, decision.lemma)) or files.get((None, decision.lemma))
        if saved and saved.file and (line := saved.lines.get(("revision",))):
            revision = msgspec.json.decode(decision.article or "", type=Article).fingerprint
            with suppress(OSError):  # then its next save says which revision to write
                renew_revision(saved.file, line, revision)
    return made
