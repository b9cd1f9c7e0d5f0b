"""`Lexicon`: everything that the command line and the dashboard can do."""

import dataclasses
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, overload

from valgraph import exports, jobs
from valgraph.cypher import console, texts
from valgraph.cypher.connection import Connection
from valgraph.cypher.store import Store
from valgraph.exports.selection import Imprint
from valgraph.jobs.ask import find, look_up, query
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision, Doubtful, Proposal, Revisit, about, in_force
from valgraph.model.curation.edits import Edit
from valgraph.model.curation.suggestions import Suggestion, asking_from
from valgraph.model.entries.comparison import Difference
from valgraph.model.entries.entry import Entry, IdiomMatch, Verb
from valgraph.model.entries.headwords import Headword
from valgraph.model.entries.schemata import Hit
from valgraph.model.errors import HaltedError, InputError, NoChangeError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.grammar.slots import parse_headword, parse_slots, schema_key
from valgraph.model.loading.languages import usual_code
from valgraph.model.loading.report import BuildReport, LoadReport, Reading
from valgraph.model.loading.settings import Settings, parse_language
from valgraph.model.loading.stored import Job, Source
from valgraph.model.search.inventory import Inventory
from valgraph.model.search.lines import Metadata
from valgraph.model.search.patterns import Finding, Match, Samples
from valgraph.server.local import LocalServer
from valgraph.support.address import Address
from valgraph.support.garbage import seldom_collecting
from valgraph.support.limits import MIN_USES, QUERY_ROWS, QUERY_SECONDS
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress, silent
from valgraph.views.articles import article_markup

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

    from valgraph.analytics.concordance.choosing import Concordance
    from valgraph.jobs.ask.score import Scorer
    from valgraph.jobs.evaluate import Evaluation
    from valgraph.loader.corpus.given_text import Parsed

article_markup.show_entries_in_notebooks()


class Lexicon:
    """The valence dictionaries in one Neo4j database.

    That is the server at `address`; or the local one in `home`; or, given neither, the one that
    NEO4J_URI names; or else the local one in VALGRAPH_HOME. It is reached, and a local one is
    started, on first use.

    In any method, `lang` is a code such as `pl`. Without it, every language is meant, or the only
    one that fits. `paths` are files, folders, `ud:` treebanks or `-`; `parser` is the spaCy model
    for raw text; and `strict` stops at a broken sentence instead of skipping it.
    """

    def __init__(
        self,
        address: Address | None = None,
        *,
        home: PathLike | None = None,
        progress: Progress = silent,
    ) -> None:
        self._address = address or (None if home else Address.from_environment())
        self._home = home
        self._progress = progress

    @cached_property
    def _store(self) -> Store:
        if self._address:
            return self._opened(self._address)
        server = LocalServer(self._home)
        try:
            return self._opened(server.start(self._progress))
        except HaltedError:
            server.stop(at_once=True)
            return self._opened(server.start(self._progress))

    def _opened(self, address: Address) -> Store:
        store = Store(Connection(address), self._home)
        try:
            if store.is_outdated():
                jobs.migrate.migrate(store, self._progress)
        except BaseException:
            store.connection.close()
            raise
        return store

    def _code(self, lang: str) -> str:
        """The language's usual code, unless the lexicon keeps something under the one given."""
        given, usual = parse_language(lang), usual_code(lang)
        is_kept = given != usual and (
            any(source.lang == given for source in self.sources()) or self._store.decisions(given)
        )
        return given if is_kept else usual

    def _language(self, lang: str | None) -> str | None:
        return None if lang is None else self._code(lang)

    def _one(self, lang: str | None) -> str:
        return self._store.one_language(self._language(lang)).lang

    @property
    def address(self) -> Address:
        """Where the database is, for connecting other programs to it."""
        return self._store.connection.address

    def close(self) -> None:
        """Let go of the server, which keeps running."""
        if store := self.__dict__.pop("_store", None):
            store.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(
        self,
        paths: PathLike | Iterable[PathLike],
        lang: str,
        *,
        source: str | None = None,
        replace: bool = False,
        append: bool = False,
        rules: PathLike | None = None,
        parser: str | None = None,
        strict: bool = False,
        dry_run: bool = False,
        scheduler: str | None = None,
        with_sentences: bool | None = None,
        metadata: PathLike | Iterable[PathLike] = (),
        **settings: Any,
    ) -> LoadReport:
        """Read corpora or counts, store each path as a source, and build the language.

        `source` stores all the paths under one name; `replace` or `append` says what to do if that
        name is taken. `rules` is a profile to lay over the language's, `scheduler` the address of
        a Dask cluster, and `dry_run` reports without storing. `settings` are as for `build`.
        If `with_sentences` is false no text is stored, and a source stays so until it is true.
        `metadata` are tables that describe documents.
        """
        from valgraph.loader.files import inputs
        from valgraph.support.cluster import connected

        lang = usual_code(lang) if dry_run else self._code(lang)
        changes = jobs.configure.Changes(**settings)
        with inputs.opened(paths) as given, connected(scheduler) as cluster:
            job = jobs.load.Load(
                lang,
                given,
                changes,
                source,
                replace,
                append,
                rules,
                parser,
                strict,
                cluster,
                with_sentences,
                inputs.listed(metadata),
            )
            if dry_run:
                return jobs.load.dry_run(job, self._progress)
            report = jobs.load.load(self._store, job, self._progress)
        return dataclasses.replace(report, build=report.build and self._with_resting(report.build))

    def _with_resting(self, report: BuildReport) -> BuildReport:
        return dataclasses.replace(report, resting=tuple(self.resting(report.lang)))

    def load_demo(self, *, drafts: bool = False) -> LoadReport:
        """Load the Polish demo, unless the lexicon has Polish sources of its own.

        A dozen of its verbs get articles that a language model suggested, unless they are to stay
        `drafts`.
        """
        return jobs.load.load_demo(self._store, drafts, self._progress)

    def build(
        self,
        lang: str | None = None,
        *,
        force: bool = False,
        scheduler: str | None = None,
        **settings: Any,
    ) -> list[BuildReport]:
        """Change the settings of a language, or of all, and make the entries follow.

        `settings` are the fields of Settings, and the files `categories`, `category_graph`,
        `dictionary` and `idioms`. `force` writes every entry, changed or not. `scheduler` is the
        address of a Dask cluster.
        """
        from valgraph.support.cluster import connected

        changes = jobs.configure.Changes(**settings)
        with connected(scheduler) as cluster:
            return jobs.configure.rebuild(
                self._store, self._language(lang), changes, force, self._progress, cluster
            )

    def remove(self, source: str) -> BuildReport:
        """Withdraw a source, which leaves the lexicon as if it had never been loaded."""
        name = unicodedata.normalize("NFC", source)
        return self._with_resting(jobs.configure.remove(self._store, name, self._progress))

    def sources(self) -> list[Source]:
        """Every source, by name."""
        return self._store.sources()

    def jobs(self) -> list[Job]:
        """The commands that have changed sources or settings, in order."""
        return self._store.jobs()

    def check(self) -> list[str]:
        """What is wrong with the stored graph, a sentence for each fault."""
        return jobs.check.check(self._store, self._progress)

    def backup(self, path: PathLike, *, force: bool = False) -> None:
        """Write counts, examples, settings and decisions to one portable file.

        Only with `force` does it replace a file that is not a backup.
        """
        jobs.back_up.back_up(self._store, path, self._progress, force)

    def restore(self, path: PathLike, *, replace: bool = False) -> list[BuildReport]:
        """Make the lexicon that of a backup. `replace` allows losing what the backup lacks."""
        return jobs.back_up.restore(self._store, path, replace, self._progress)

    def languages(self) -> list[str]:
        """The languages that have a source, an entry or a decision in force."""
        return self._store.languages_in_use()

    def settings(self) -> dict[str, Settings]:
        """The settings of each language."""
        return {lang: language.settings for lang, language in self._store.languages().items()}

    def verbs(self, lang: str | None = None) -> list[Verb]:
        """The verbs that have an entry, by language and then in the order of its alphabet."""
        found = {(verb.lang, verb.lemma): verb for verb in self._store.verbs(self._language(lang))}
        return [found[key] for key in look_up.alphabetically(self._store, found)]

    def search(self, text: str, lang: str | None = None, limit: int = 12) -> list[Verb]:
        """Up to `limit` verbs whose lemma contains `text`, ignoring case and accents."""
        return self._store.search(parse_headword(text)[0], self._language(lang), limit)

    def search_idioms(
        self, text: str, lang: str | None = None, limit: int = 12
    ) -> list[IdiomMatch]:
        """Up to `limit` idioms whose words contain `text`, ignoring case and accents."""
        return self._store.search_idioms(text, self._language(lang), limit)

    def entry(self, verb: str, lang: str | None = None) -> Entry:
        """A verb's entry. `bać się` gives only the schemata of `bać` that have the marker.

        `brać udział` gives the entry of `brać` with only that idiom.
        """
        return look_up.entry(self._store, verb, self._language(lang))

    def headword(self, verb: str, lang: str | None = None) -> Headword:
        """The name and the number of uses of `uczyć`, `uczyć się`, `uczyć (się)` or an idiom."""
        return look_up.headword(self._store, verb, self._language(lang))[1]

    def partners(self, entry: Entry) -> list[Entry]:
        """The entries of a verb's aspect partners and spelling variants."""
        return look_up.partners(self._store, entry)

    def preview(
        self,
        verb: str,
        lang: str | None = None,
        *,
        method: str | None = None,
        rho: float | None = None,
        percentile: float | None = None,
    ) -> Entry:
        """The entry as a build with these settings would make it. Nothing is stored."""
        whole, word = look_up.headword(self._store, verb, self._language(lang))
        changes = {"method": method, "rho": rho, "percentile": percentile}
        return look_up.as_typed(jobs.build.preview(self._store, whole, changes), word, verb)

    def distances(self, lang: str | None = None) -> dict[str, dict[str, float]]:
        """The distance between any two categories, as the last build had it."""
        from valgraph.jobs.stored import learnt

        lang = self._one(lang)
        matrix = learnt.last(self._store, lang, "Fit.metric").distances
        rows = matrix.select(KNOWN_CATEGORIES).to_dicts()
        return dict(zip(KNOWN_CATEGORIES, rows, strict=False))

    def find(self, pattern: str, lang: str | None = None, limit: int | None = 100) -> list[Match]:
        """The schemata that fit a pattern such as `np:dat=person np:acc`, the commonest first."""
        return self.finding(pattern, lang, limit).matches

    def finding(self, pattern: str, lang: str | None = None, limit: int | None = 100) -> Finding:
        """What `find` gives, with the totals, how the pattern was read, and what else was meant."""
        return find.find(self._store, pattern, self._language(lang), limit)

    def slots(self, lang: str | None = None) -> Inventory:
        """The slots that a pattern can ask for."""
        return find.inventory(self._store, self._language(lang))

    def samples(self, lang: str) -> Samples | None:
        """A verb, schema, slot, category and word with which to try patterns and named queries."""
        return find.samples(self._store, self._code(lang))

    def compare_verbs(self, first: str, second: str, lang: str | None = None) -> list[Difference]:
        """Each schema's share of the uses of one headword and of another."""
        from valgraph.jobs.ask import compare

        return compare.compare_verbs(self._store, first, second, self._language(lang))

    def compare_sources(
        self, first: str, second: str, *, verb: str | None = None, min_uses: float = MIN_USES
    ) -> list[Difference]:
        """The verbs whose schemata differ most between two sources, or the schemata of `verb`.

        A verb needs `min_uses` in each source.
        """
        from valgraph.jobs.ask import compare

        return compare.compare_sources(self._store, first, second, verb, min_uses)

    def compare_documents(
        self,
        field: str,
        first: str,
        second: str,
        lang: str | None = None,
        *,
        verb: str | None = None,
        min_uses: float = MIN_USES,
    ) -> list[Difference]:
        """As `compare_sources`, between the documents that have two values of a field."""
        from valgraph.jobs.ask import compare

        values = str(first), str(second)  # a year may come as a number
        return compare.compare_documents(
            self._store, self._one(lang), field, values, verb, min_uses
        )

    def fields(self, lang: str | None = None) -> dict[str, dict[str, int]]:
        """Each field of the documents' metadata, with how many documents have each value."""
        from valgraph.jobs.ask import compare

        return compare.fields(self._store, self._one(lang))

    def cited(self, entry: Entry) -> Metadata:
        """The metadata of the documents of an entry's examples, by source and document."""
        from valgraph.jobs.ask import cite

        return cite.cited(self._store, entry)

    def decide(
        self,
        action: str,
        lemma: str | None = None,
        *,
        schema: str | None = None,
        frames: Iterable[str | int] = (),
        value: str | int | None = None,
        meaning: str | int | Iterable[str | int] = (),
        uses: str | Iterable[str] = (),
        pattern: str | None = None,
        idiom: str | None = None,
        slot: str | None = None,
        target: str | None = None,
        lang: str | None = None,
        who: str | None = None,
        revision: str | None = None,
        dry_run: bool = False,
    ) -> Decision:
        """Make a decision; docs/curation.md lists the actions.

        `frames` are categories such as `food|person`, or row numbers. `value` is the grade, name,
        comment or whatever else the action needs, and `who` its author. Pass the `revision` of the
        entry that you saw to have the decision refused if the entry has changed since.

        A `meaning` is an id, a number or a name, and a new one's id is the result's `meaning`. Uses
        are chosen by their ids, `schema`, `idiom` and `pattern`. `move` takes them to the verb in
        `value`, and to the schema in `target`.

        The result's `changes` say what it did to the article, and how many uses it moved. With
        `dry_run` nothing is stored. A decision that would change nothing raises NoChangeError.
        """
        given = {"schema": schema, "frames": frames, "value": value, "meaning": meaning}
        given |= {"uses": uses, "pattern": pattern, "idiom": idiom, "slot": slot, "target": target}
        proposal = self._proposal(action, lemma, lang=lang, who=who, revision=revision, **given)
        return jobs.curate.decide(self._store, [proposal], self._progress, dry_run)[0]

    def decide_all(self, decisions: Iterable[Mapping[str, Any]]) -> list[Decision]:
        """Make several decisions in one step, or none. Each is the arguments of `decide`."""
        table = [self._proposal(**each) for each in decisions]
        return jobs.curate.decide(self._store, table, self._progress)

    def _proposal(self, action: str, lemma: str | None = None, **given: Any) -> Proposal:
        for name, field in (("frames", "frames"), ("meaning", "meanings"), ("uses", "uses")):
            some = given.pop(name, None)
            some = [some] if isinstance(some, str | int) else some or ()
            given[field] = list(map(str, some))
        given["value"] = None if given.get("value") is None else str(given["value"])
        given["lang"] = self._language(given.get("lang"))
        return Proposal(action, lemma, **given)

    def decide_from(
        self, path: PathLike, lang: str | None = None, *, who: str | None = None
    ) -> list[Decision]:
        """Make the decisions in a table that are new, or none if one is wrong."""
        table = jobs.curate.read(path, self._language(lang), who)
        return jobs.curate.decide(self._store, table, self._progress)

    def article(
        self,
        verb: str,
        lang: str | None = None,
        *,
        like: str | None = None,
        walenty: PathLike | None = None,
    ) -> Article:
        """A verb's saved article, or else its draft, to be changed and given to `save`.

        It can instead begin as a copy of the article of the verb `like`, such as its aspect
        partner, or with the patterns that the verb has in the file `walenty`.
        """
        return jobs.edit.article(self._store, verb, self._language(lang), like, walenty)[0]

    def article_text(
        self,
        verb: str,
        lang: str | None = None,
        *,
        like: str | None = None,
        walenty: PathLike | None = None,
    ) -> str:
        """The same as YAML for `save_from`, with counts and sentences as comments."""
        from valgraph.views.articles.as_yaml import as_yaml

        return as_yaml(*jobs.edit.article(self._store, verb, self._language(lang), like, walenty))

    def save(
        self, *articles: Article, who: str | None = None, dry_run: bool = False
    ) -> list[Decision]:
        """Save some articles, or none if one is wrong, and give a revision for each that changed.

        An article is refused with ConflictError if another was saved since its `revision`.
        """
        edits = [
            Proposal("edit", each.verb, lang=self._language(each.lang), who=who, article=each)
            for each in articles
        ]
        with suppress(NoChangeError):
            return jobs.curate.decide(self._store, edits, self._progress, dry_run)
        return []

    def save_from(
        self,
        path: PathLike,
        lang: str | None = None,
        *,
        who: str | None = None,
        dry_run: bool = False,
    ) -> list[Decision]:
        """The same for a YAML file, or a folder of them. A saved file gets its new `revision`."""
        return jobs.edit.save_files(
            self._store, path, self._language(lang), who, dry_run, self._progress
        )

    def suggest(
        self,
        verbs: str | Iterable[str] = (),
        lang: str | None = None,
        *,
        model: str = "",
        top: int | None = None,
        requests: PathLike | None = None,
        dry_run: bool = False,
        force: bool = False,
        tell: Callable[[str], None] = lambda text: None,
        on_each: Callable[[Suggestion], None] = lambda suggestion: None,
        **asking: Any,
    ) -> list[Suggestion]:
        """Have a language `model` suggest the articles of some verbs, or of the `top` commonest.

        `asking` has further fields of an Asking. Give the `url` of a server, or else the path of a
        Batch file for the `requests`, whose answers `suggest_from` reads. `force` replaces that
        file. `tell` is told what goes where before anything is sent, which is all that a `dry_run`
        does. `on_each` gets each verb's outcome as it comes.
        """
        how = asking_from({"model": model, **asking})
        if bool(how.url) == bool(requests):
            raise InputError("give either the server's --url, or --requests and a file to write")
        store, names = self._store, [verbs] if isinstance(verbs, str) else list(verbs)
        some = jobs.suggest.words(store, names, top, self._language(lang))
        if requests:
            path = None if dry_run else requests
            return jobs.suggest.write_requests(
                store, some, how, path, force, tell, on_each, self._progress
            )
        return jobs.suggest.ask(store, some, how, dry_run, tell, on_each, self._progress)

    def suggest_from(
        self, path: PathLike, *, on_each: Callable[[Suggestion], None] = lambda suggestion: None
    ) -> list[Suggestion]:
        """Store the answers in a Batch's output, each as one revision of its verb's article."""
        return jobs.suggest.read_answers(self._store, path, on_each, self._progress)

    def apply_edit(
        self, edit: Edit, who: str, own: Collection[int] = (), *, dry_run: bool = False
    ) -> list[Decision]:
        """Make one edit of the dashboard's editor, and give the decisions that it took.

        It is refused with ConflictError if a decision since the one that it has `seen` changed the
        same field or line. The numbers of the decisions that the same page made are its `own`.
        """
        return jobs.apply_edit.apply(self._store, edit, who, own, dry_run, self._progress)

    def decisions(
        self,
        lemma: str | None = None,
        lang: str | None = None,
        *,
        history: bool = False,
        with_articles: bool = False,
    ) -> list[Decision]:
        """The decisions in force, in order; with `history`, also those undone and their undoing.

        Only `with_articles` does each revision have the `article` that it left.
        """
        every = self._store.decisions(self._language(lang), whole=with_articles)
        every = about(parse_headword(lemma)[0], every) if lemma else every
        return every if history else in_force(every)

    def worklist(self, lang: str | None = None, verb: str | None = None) -> list[Revisit]:
        """The reviewed entries that have new uses to look at, and any that have lost an example."""
        from valgraph.jobs.ask.revisit import worklist

        return worklist(self._store, self._langs(lang), verb and parse_headword(verb)[0])

    def doubtful(self, lang: str | None = None, limit: int | None = None) -> list[Doubtful]:
        """The lemmas that have uses but no entry, as they may be no verbs; commonest first."""
        from valgraph.jobs.ask import doubt

        return doubt.doubtful(self._store, self._langs(lang), limit)

    def resting(self, lang: str | None = None, verb: str | None = None) -> list[Decision]:
        """The decisions in force that have no effect until what they name is in a source again."""
        from valgraph.jobs.ask.revisit import resting

        return resting(self._store, self._langs(lang), verb and parse_headword(verb)[0])

    def _langs(self, lang: str | None) -> list[str]:
        return [self._code(lang)] if lang else [*self.settings()]

    def is_busy(self) -> bool:
        """Whether a job such as a load is running, for which a decision or another job waits."""
        return self._store.is_busy()

    def scorer(self, lang: str | None = None) -> "Scorer":
        """A function that tells how well a verb with some slots and nouns fits the lexicon."""
        from valgraph.jobs.ask.score import Scorer

        return Scorer(self._store, self._one(lang))

    def stale(self) -> list[str]:
        """The languages whose entries wait for a build."""
        return [lang for lang, language in self._store.languages().items() if language.stale]

    def entries(self, lang: str | None = None) -> Iterator[Entry]:
        """Every entry, by language and lemma, read a few at a time."""
        return self._store.entries([(verb.lang, verb.lemma) for verb in self.verbs(lang)])

    def export(
        self,
        path: PathLike | None = None,
        format: str | None = None,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        uses: bool = False,
        accepted: bool = False,
        reviewed: bool = False,
        without_sentences: Iterable[str] = (),
        force: bool = False,
        title: str = "",
        credits: str = "",
        licence: str = "",
    ) -> None:
        """Write the lexicon to a path, or to standard output, as docs/formats.md tells.

        `format` defaults to the path's ending. `verbs` narrows it to some verbs, `accepted` to the
        accepted and added schemata, and `reviewed` to the entries that have that status.
        `without_sentences` names sources whose sentences are left out. Only with `force` does it
        replace a file that is not an unedited export in the same format. `title`, `credits` and
        `licence` are for HTML and TEI. With `uses`, it writes the table that `uses` gives, without
        holding it in memory.
        """
        if uses:
            from valgraph.exports.uses import write

            if accepted:
                raise InputError(
                    "the table of uses has all that was observed; leave out --accepted"
                )
            if reviewed:
                chosen = jobs.export.chosen(
                    self._store, self._language(lang), verbs, False, self._progress, reviewed=True
                )
                lemmas = {lemma for _, lemma in chosen.verbs}
                verbs = [
                    each
                    for each in verbs or sorted(lemmas)
                    if self.entry(each, lang).lemma in lemmas
                ]
            batches = self._uses(lang, verbs, without_sentences)
            with self._progress("Exporting"):
                write(batches, path, format, force)
            return
        chosen = jobs.export.chosen(
            self._store,
            self._language(lang),
            verbs,
            accepted,
            self._progress,
            without_sentences,
            reviewed,
        )
        imprint = Imprint(title or Imprint().title, credits, licence)
        with seldom_collecting(), self._progress("Exporting"):
            exports.write(chosen._replace(imprint=imprint), path, format, force)

    def uses(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        without_sentences: Iterable[str] = (),
    ) -> "pl.DataFrame":
        """A row for each use of a verb: what was observed, what it counts for, and its document.

        `verbs` narrows it to some verbs or idioms. `without_sentences` names sources whose `text`
        is left out.
        """
        import polars as pl

        return pl.concat(self._uses(lang, verbs, without_sentences))

    def _uses(
        self, lang: str | None, verbs: Iterable[str] | None, withheld: Iterable[str]
    ) -> Iterator["pl.DataFrame"]:
        from valgraph.jobs import list_uses

        return list_uses.batches(self._store, self._language(lang), verbs, withheld, self._progress)

    def to_dataframe(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        accepted: bool = False,
        reviewed: bool = False,
    ) -> "pl.DataFrame":
        """The table that is exported as CSV: a row for each frame."""
        from valgraph.exports.parquet import as_dataframe

        return as_dataframe(
            jobs.export.chosen(
                self._store, self._language(lang), verbs, accepted, self._progress, (), reviewed
            )
        )

    def to_networkx(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        accepted: bool = False,
        reviewed: bool = False,
    ) -> "nx.MultiDiGraph[str]":
        """The graph that is exported as GraphML."""
        from valgraph.exports.graphml import as_networkx

        return as_networkx(
            jobs.export.chosen(
                self._store, self._language(lang), verbs, accepted, self._progress, (), reviewed
            )
        )

    def evaluate(
        self, golds: PathLike | Iterable[PathLike], lang: str | None = None, **options: Any
    ) -> "Evaluation":
        """Score a language's entries against gold dictionaries, as docs/evaluation.md tells."""
        lang = self._one(lang)
        graph = self._store.category_graph(lang)
        wanted = [(lang, verb.lemma) for verb in self.verbs(lang)]

        def read(lemmas: set[str] | None) -> Iterator[Entry]:
            verbs = [verb for verb in wanted if lemmas is None or verb[1] in lemmas]
            return self._store.entries(verbs)

        uses = partial(jobs.annotate.idiom_uses, self._store, lang)
        with seldom_collecting():
            return jobs.evaluate.evaluate(
                read, golds, lang=lang, category_graph=graph, idiom_uses=uses, **options
            )

    @staticmethod
    def named_queries() -> dict[str, texts.NamedQuery]:
        """The text of each named query, the question that it answers, and example parameters."""
        return texts.named_queries()

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = QUERY_SECONDS,
        max_rows: int = QUERY_ROWS,
        write: bool = False,
    ) -> list[dict[str, Any]]:
        """The rows of a named query, or of Cypher that only reads unless it may `write`.

        It is refused if it runs for over `timeout` seconds, or gives over `max_rows` rows.
        """
        cypher, parameters = query.prepared(self._store, cypher, parameters or {})
        return console.run(self._store.connection, cypher, parameters, timeout, max_rows, write)

    def why_no_rows(self, cypher: str, parameters: Mapping[str, Any]) -> str | None:
        """A message with suggestions, if a named query asked for what the lexicon lacks."""
        return query.why_no_rows(self._store, cypher, parameters)

    def annotate(
        self,
        paths: "PathLike | Iterable[PathLike] | Parsed",
        lang: str,
        *,
        parser: str | None = None,
        strict: bool = False,
        reading: Reading | None = None,
    ) -> Iterator[str]:
        """A corpus as CoNLL-U, in pieces, with schemata, meanings, slots and categories in MISC.

        In place of `paths` it takes CoNLL-U in a string, or a spaCy Doc. Pass a `reading` to have
        it filled with what was read and skipped.
        """
        return jobs.annotate.annotate(
            self._store, paths, self._code(lang), parser, strict, reading or Reading()
        )

    @overload
    def concordance(
        self, verb: str, paths: None = None, lang: str | None = None, **choice: Any
    ) -> "Concordance": ...
    @overload
    def concordance(
        self,
        verb: str | None,
        paths: PathLike | Iterable[PathLike],
        lang: str | None = None,
        **choice: Any,
    ) -> Iterator[Hit]: ...
    def concordance(
        self,
        verb: str | None,
        paths: PathLike | Iterable[PathLike] | None = None,
        lang: str | None = None,
        *,
        schema: str | None = None,
        filler: str | None = None,
        parser: str | None = None,
        reading: Reading | None = None,
        limit: int | None = None,
        offset: int = 0,
        **choice: Any,
    ) -> "Concordance | Iterator[Hit]":
        """The uses of a verb: those that are stored or, given `paths`, those in these corpora.

        `schema` and `filler` choose among them. Stored uses can be chosen and ordered by every
        field of a Choice. In corpora, `verb` may be None for any, and `parser` reads raw text.
        `limit` and `offset` select a page of the lines.
        """
        if min(offset, limit or 0) < 0:
            raise InputError("a limit or an offset cannot be negative")
        end = None if limit is None else offset + limit
        if paths is None:
            from valgraph.jobs.ask import cite

            if not verb:
                raise InputError("name a verb, or the files in which to look for any")
            choice |= {"schema": schema, "filler": filler}
            return cite.concordance(self._store, verb, self._language(lang), choice).page(
                offset, end
            )
        if given := [name for name, value in choice.items() if value is not None]:
            raise InputError(f"{given[0]} chooses among stored uses; name no files with it")
        lemma, reflexive = parse_headword(verb) if verb else (None, False)
        wanted = jobs.annotate.Wanted(
            lemma,
            reflexive,
            schema and schema_key(parse_slots(schema)),
            filler and unicodedata.normalize("NFC", filler).lower(),
        )
        hits = jobs.annotate.concordance(
            self._store, paths, self._language(lang), parser, wanted, reading or Reading()
        )
        return islice(hits, offset, end)
