"""The class `Lexicon`, through which programs, the command line and the dashboard do everything.

The docstrings of its public methods are the manual's docs/python-reference.md. After changing one,
run scripts/make_reference.py.
"""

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
    from valgraph.exports.selection import Export
    from valgraph.jobs.ask.score import Scorer
    from valgraph.jobs.evaluate import Evaluation
    from valgraph.loader.corpus.given_text import Parsed

article_markup.show_entries_in_notebooks()


class Lexicon:
    """The valence dictionaries in one Neo4j database, one for each language.

    The database is the server at `address`, or the local one in the folder `home`. Given neither,
    it is the one that NEO4J_URI names, or else the local one in VALGRAPH_HOME. It is reached, and a
    local one is started, on first use. Use a Lexicon in a `with` block, or call `close`.

    `progress` is called with the label and the number of steps of each stage of a long job. It
    returns a context manager, whose value is a function that is told of the steps as they are done.

    In every method, `lang` is a language code such as `pl`. Paths of corpora may be files, folders,
    treebanks such as `ud:Polish-PDB`, or `-` for standard input.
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
        """Connect to the database on first use. A local server that has halted is restarted."""
        if self._address:
            return self._open_store(self._address)
        server = LocalServer(self._home)
        try:
            return self._open_store(server.start(self._progress))
        except HaltedError:
            server.stop(kill=True)
            return self._open_store(server.start(self._progress))

    def _open_store(self, address: Address) -> Store:
        """Connect to the database at `address`, and migrate it if it has an older format."""
        store = Store(Connection(address), self._home)
        try:
            if store.is_outdated():
                jobs.migrate.migrate(store, self._progress)
        except BaseException:
            store.connection.close()
            raise
        return store

    def _stored_code(self, lang: str) -> str:
        """Return the code under which a language is stored.

        That is its usual code, unless a source or a decision is stored under the one given.
        """
        given, usual = parse_language(lang), usual_code(lang)
        is_kept = given != usual and (
            any(source.lang == given for source in self.sources()) or self._store.decisions(given)
        )
        return given if is_kept else usual

    def _optional_code(self, lang: str | None) -> str | None:
        return None if lang is None else self._stored_code(lang)

    def _one_language(self, lang: str | None) -> str:
        """Return the code of the language that was named, or else of the only one there is."""
        return self._store.one_language(self._optional_code(lang)).lang

    @property
    def address(self) -> Address:
        """The address of the database, with which other programs can connect to it."""
        return self._store.connection.address

    def close(self) -> None:
        """Close the connection to the database. The server keeps running."""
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
        """Read corpora or counts tables, store each path as a source, and build the language.

        docs/input.md describes what can be read, and docs/jobs.md how sources are kept.

        Args:
            paths: The corpora, counts tables or raw texts to read.
            lang: Their language.
            source: A name under which all the paths are stored as one source. Without it, each
                path is a source that is named after its file or folder.
            replace: Whether to replace a stored source of the same name.
            append: Whether to add to a stored source of the same name.
            rules: The file of a profile to lay over the language's own. It is remembered, and
                `default` forgets it.
            parser: The spaCy model that parses raw text.
            strict: Whether to stop at a broken sentence instead of skipping it.
            dry_run: Whether only to report, which stores nothing and needs no database.
            scheduler: The address of a Dask cluster that is to do the work.
            with_sentences: If false, no text is stored, so there are no examples and no
                concordance. The source stays so until it is replaced with this set to true.
            metadata: Tables that describe the documents, or folders of such tables.
            settings: New settings for the language, as `build` takes them.
        """
        from valgraph.loader.files import inputs
        from valgraph.support.cluster import connected

        lang = usual_code(lang) if dry_run else self._stored_code(lang)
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
                inputs.as_list(metadata),
            )
            if dry_run:
                return jobs.load.dry_run(job, self._progress)
            report = jobs.load.load(self._store, job, self._progress)
        return dataclasses.replace(report, build=report.build and self._with_resting(report.build))

    def _with_resting(self, report: BuildReport) -> BuildReport:
        """Add to a report the decisions that have no effect since the sources changed."""
        return dataclasses.replace(report, resting=tuple(self.resting(report.lang)))

    def load_demo(self, *, drafts: bool = False) -> LoadReport:
        """Load the Polish demo, unless the lexicon has Polish sources of its own.

        A dozen of its verbs get articles that a language model suggested. With `drafts`, those
        articles are left out.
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
        """Change any settings, bring the entries up to date, and return a report for each language.

        A build also fits the language to the uses that small loads have added. Each language
        remembers its settings, which docs/methods.md explains.

        Args:
            lang: The language to build. By default, all are built.
            force: Whether to write every entry, and not only those that changed.
            scheduler: The address of a Dask cluster that is to do the work.
            settings: Any fields of `Settings`, such as `rho=3`, and the files `categories`,
                `category_graph`, `dictionary` and `idioms`. In place of a file, `default` goes back
                to what ships with valgraph.
        """
        from valgraph.support.cluster import connected

        changes = jobs.configure.Changes(**settings)
        with connected(scheduler) as cluster:
            return jobs.configure.rebuild(
                self._store, self._optional_code(lang), changes, force, self._progress, cluster
            )

    def remove(self, source: str) -> BuildReport:
        """Withdraw the source named `source`, and build as if it had never been loaded."""
        name = unicodedata.normalize("NFC", source)
        return self._with_resting(jobs.configure.remove(self._store, name, self._progress))

    def sources(self) -> list[Source]:
        """Return every source, in the order of their names."""
        return self._store.sources()

    def jobs(self) -> list[Job]:
        """Return the commands that have changed sources or settings, the earliest first."""
        return self._store.jobs()

    def check(self) -> list[str]:
        """Verify the stored lexicon, and return a sentence for each fault that was found."""
        return jobs.check.check(self._store, self._progress)

    def backup(self, path: PathLike, *, force: bool = False) -> None:
        """Write the sources, settings and decisions to one portable file at `path`.

        It replaces an older backup there. Any other file is replaced only with `force`.
        """
        jobs.back_up.back_up(self._store, path, self._progress, force)

    def restore(self, path: PathLike, *, replace: bool = False) -> list[BuildReport]:
        """Make the lexicon equal to the backup at `path`, and return a report for each language.

        If the lexicon has anything that the backup lacks, `replace` is needed to give that up.
        """
        return jobs.back_up.restore(self._store, path, replace, self._progress)

    def languages(self) -> list[str]:
        """Return the codes of the languages that have a source, an entry or a decision in force."""
        return self._store.languages_in_use()

    def settings(self) -> dict[str, Settings]:
        """Return the settings of each language, by its code."""
        return {lang: language.settings for lang, language in self._store.languages().items()}

    def verbs(self, lang: str | None = None) -> list[Verb]:
        """Return the verbs that have an entry, by language and then in the order of its alphabet.

        `lang` limits them to one language.
        """
        found = {
            (verb.lang, verb.lemma): verb for verb in self._store.verbs(self._optional_code(lang))
        }
        return [found[key] for key in look_up.alphabetically(self._store, found)]

    def search(self, text: str, lang: str | None = None, limit: int = 12) -> list[Verb]:
        """Return up to `limit` verbs whose lemma contains `text`, ignoring case and accents.

        `lang` limits them to one language.
        """
        return self._store.search(parse_headword(text)[0], self._optional_code(lang), limit)

    def search_idioms(
        self, text: str, lang: str | None = None, limit: int = 12
    ) -> list[IdiomMatch]:
        """Return up to `limit` idioms whose words contain `text`, ignoring case and accents.

        The commonest come first. `lang` limits them to one language.
        """
        return self._store.search_idioms(text, self._optional_code(lang), limit)

    def entry(self, verb: str, lang: str | None = None) -> Entry:
        """Return the entry of `verb`, or raise `NotFoundError`.

        A bare lemma such as `uczyć` gives the whole entry. `uczyć się` gives only the part that has
        the reflexive marker, and `brać udział` gives the entry of `brać` with only that idiom.
        Accents may be left out if only one verb fits.

        `lang` is needed only if several languages have the verb.
        """
        return look_up.entry(self._store, verb, self._optional_code(lang))

    def headword(self, verb: str, lang: str | None = None) -> Headword:
        """Return the name of the headword that `verb` stands for, and its number of uses.

        `uczyć` stands for the uses without the reflexive marker, `uczyć się` for those with it,
        `uczyć (się)` for both, and `brać udział` for those of an idiom.

        `lang` is needed only if several languages have the verb.
        """
        return look_up.headword(self._store, verb, self._optional_code(lang))[1]

    def partners(self, entry: Entry) -> list[Entry]:
        """Return the entries of the aspect partners and spelling variants that `entry` lists."""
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
        """Return a verb's entry with its frames grouped by other settings. Nothing is stored.

        A setting that is left out stays as the language has it.

        Args:
            verb: A lemma or another headword, as `entry` takes it.
            lang: Needed only if several languages have the verb.
            method: How frames are grouped: `aggl`, `mst`, `average` or `complete`.
            rho: For every method but `mst`, how far apart frames may be and still be grouped.
            percentile: For `mst`, the percentile of edge lengths that helps to decide which edges
                are cut.
        """
        whole, word = look_up.headword(self._store, verb, self._optional_code(lang))
        changes = {"method": method, "rho": rho, "percentile": percentile}
        return look_up.as_typed(jobs.build.preview(self._store, whole, changes), word, verb)

    def distances(self, lang: str | None = None) -> dict[str, dict[str, float]]:
        """Return the distance between any two noun categories, as the last build had it.

        The result is read as `distances["animal"]["person"]`.
        `lang` is needed only if the lexicon has several languages.
        """
        from valgraph.jobs.stored import fits

        lang = self._one_language(lang)
        matrix = fits.read_latest(self._store, lang, "Fit.metric").distances
        rows = matrix.select(KNOWN_CATEGORIES).to_dicts()
        return dict(zip(KNOWN_CATEGORIES, rows, strict=False))

    def find(self, pattern: str, lang: str | None = None, limit: int | None = 100) -> list[Match]:
        """Return the schemata that fit `pattern`, those with the most fitting uses first.

        A pattern is a list of slots, each perhaps with a category or a word, such as
        `np:dat=person np:acc`; docs/commands.md#patterns has the notation. At most `limit` schemata
        are returned, or all if it is None. `lang` limits them to one language.
        """
        return self.finding(pattern, lang, limit).matches

    def finding(self, pattern: str, lang: str | None = None, limit: int | None = 100) -> Finding:
        """Search as `find` does, and return the matches together with facts about the search.

        The result also has the totals, how `pattern` was read, and other patterns that may have
        been meant. It has at most `limit` matches, and `lang` limits them to one language.
        """
        return find.find(self._store, pattern, self._optional_code(lang), limit)

    def slots(self, lang: str | None = None) -> Inventory:
        """Return the slots that a pattern can ask for, in the language `lang` or in all."""
        return find.inventory(self._store, self._optional_code(lang))

    def samples(self, lang: str) -> Samples | None:
        """Return a verb, schema, slot, category and word that occur in the language `lang`.

        They serve as examples for patterns and named queries. The result is None if the language
        has no schema.
        """
        return find.samples(self._store, self._stored_code(lang))

    def compare_verbs(self, first: str, second: str, lang: str | None = None) -> list[Difference]:
        """Compare each schema's share of the uses of the headwords `first` and `second`.

        docs/commands.md#comparisons explains the figures.
        `lang` is needed only if several languages have one of the verbs.
        """
        from valgraph.jobs.ask import compare

        return compare.compare_verbs(self._store, first, second, self._optional_code(lang))

    def compare_sources(
        self, first: str, second: str, *, verb: str | None = None, min_uses: float = MIN_USES
    ) -> list[Difference]:
        """Compare how the sources named `first` and `second` use their verbs.

        The result has the surest difference of each headword that has at least `min_uses` uses in
        both sources, the greatest first. Given a `verb`, it has every schema of that verb instead.
        docs/commands.md#comparisons explains the figures.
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
        """Compare how two sets of documents use their verbs, such as those of two authors.

        The result has the surest difference of each headword, the greatest first.
        docs/commands.md#comparisons explains the figures.

        Args:
            field: The field of the documents' metadata that tells the sets apart, such as `author`.
            first: The value that it has in the first set.
            second: The value that it has in the second set.
            lang: Needed only if the lexicon has several languages.
            verb: A headword. The result then has every schema of this one instead.
            min_uses: The fewest uses that a headword must have in each set, unless it is `verb`.
        """
        from valgraph.jobs.ask import compare

        values = str(first), str(second)  # a year may come as a number
        return compare.compare_documents(
            self._store, self._one_language(lang), field, values, verb, min_uses
        )

    def fields(self, lang: str | None = None) -> dict[str, dict[str, int]]:
        """Return each field of the documents' metadata, with how many documents have each value.

        An example is `{"year": {"1890": 2, "1901": 1}}`.
        `lang` is needed only if the lexicon has several languages.
        """
        from valgraph.jobs.ask import compare

        return compare.fields(self._store, self._one_language(lang))

    def cited(self, entry: Entry) -> Metadata:
        """Return the metadata of the documents that the examples of `entry` come from.

        The result is keyed by source and document, and serves to cite the examples.
        """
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
        """Make one decision, as a command of `valgraph curate` does, and return it.

        docs/curation.md lists the actions and what each needs. The result's `changes` say what it
        did to the article and how many uses it moved, and the result's `meaning` is the id of a new
        meaning. A decision that would change nothing raises `NoChangeError`.

        Args:
            action: The name of the command, such as `accept` or `name-meaning`.
            lemma: The verb, or for `category` the noun. `undo` needs none.
            schema: The schema that the decision is about, or whose uses it chooses.
            frames: Frames of that schema, as categories such as `food|person` or as row numbers.
            value: The grade, name, comment or whatever else the action needs. For `move` it is the
                verb that the uses go to.
            meaning: The id, number or name of a meaning, or a list of several.
            uses: Chooses uses by their ids.
            pattern: Chooses the uses that fit it, such as `np:acc=food`.
            idiom: Chooses the uses of this idiom.
            slot: For `role`, the slot that gets the role.
            target: For `move`, the schema that the uses go to.
            lang: Needed only if the lemma does not tell the language.
            who: The decision's author. By default it is VALGRAPH_USER, or else your login.
            revision: The `revision` of the entry as you saw it. If the entry has changed since,
                the decision is refused with `ConflictError`.
            dry_run: Whether only to say what would change, and store nothing.
        """
        given = {"schema": schema, "frames": frames, "value": value, "meaning": meaning}
        given |= {"uses": uses, "pattern": pattern, "idiom": idiom, "slot": slot, "target": target}
        proposal = self._proposal(action, lemma, lang=lang, who=who, revision=revision, **given)
        return jobs.curate.decide(self._store, [proposal], self._progress, dry_run)[0]

    def decide_all(self, decisions: Iterable[Mapping[str, Any]]) -> list[Decision]:
        """Make several decisions in one step, or none of them if one is wrong.

        Each of `decisions` is a mapping of the arguments of `decide`, other than `dry_run`.
        """
        table = [self._proposal(**each) for each in decisions]
        return jobs.curate.decide(self._store, table, self._progress)

    def _proposal(self, action: str, lemma: str | None = None, **given: Any) -> Proposal:
        """Turn the arguments of `decide` into a Proposal, which has only text and lists of text."""
        for name, field in (("frames", "frames"), ("meaning", "meanings"), ("uses", "uses")):
            some = given.pop(name, None)
            some = [some] if isinstance(some, str | int) else some or ()
            given[field] = list(map(str, some))
        given["value"] = None if given.get("value") is None else str(given["value"])
        given["lang"] = self._optional_code(given.get("lang"))
        return Proposal(action, lemma, **given)

    def decide_from(
        self, path: PathLike, lang: str | None = None, *, who: str | None = None
    ) -> list[Decision]:
        """Make the decisions in the table at `path` that are new, or none if one is wrong.

        `lang` and `who` stand in where a row gives no language or no author.
        docs/curation.md#tables-of-decisions lists the columns.
        """
        table = jobs.curate.read(path, self._optional_code(lang), who)
        return jobs.curate.decide(self._store, table, self._progress)

    def article(
        self,
        verb: str,
        lang: str | None = None,
        *,
        like: str | None = None,
        walenty: PathLike | None = None,
    ) -> Article:
        """Return the saved article of `verb`, or else its draft, to be changed and given to `save`.

        To begin from something else, give one of two arguments. `like` names a verb whose article
        is copied, such as the aspect partner. `walenty` is a file in Walenty's notation, from which
        the verb's patterns are taken.

        `lang` is needed only if several languages have the verb.
        """
        return jobs.edit.article(self._store, verb, self._optional_code(lang), like, walenty)[0]

    def article_text(
        self,
        verb: str,
        lang: str | None = None,
        *,
        like: str | None = None,
        walenty: PathLike | None = None,
    ) -> str:
        """Return the article of `verb` as YAML, to be edited and given to `save_from`.

        Comments in it show counts and sentences. As in `article`, it can begin as a copy of the
        article of the verb `like`, or with the verb's patterns in the file `walenty`.

        `lang` is needed only if several languages have the verb.
        """
        from valgraph.views.articles.as_yaml import as_yaml

        return as_yaml(
            *jobs.edit.article(self._store, verb, self._optional_code(lang), like, walenty)
        )

    def save(
        self, *articles: Article, who: str | None = None, dry_run: bool = False
    ) -> list[Decision]:
        """Save all the `articles`, or none if one is wrong, and return a decision for each change.

        An article that is as it was gets no decision. One that somebody has revised since you read
        it is refused with `ConflictError`. `who` is the author, by default VALGRAPH_USER or else
        your login. With `dry_run`, the decisions say what would change, and nothing is stored.
        """
        edits = [
            Proposal("edit", each.verb, lang=self._optional_code(each.lang), who=who, article=each)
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
        """Save the articles in the YAML file or the folder at `path`, or none if one is wrong.

        The result has a decision for each article that changed, and the new `revision` is written
        into that article's file. `lang` stands in where a file gives no language. `who` is the
        author, by default VALGRAPH_USER or else your login. With `dry_run`, nothing is stored.
        """
        return jobs.edit.save_files(
            self._store, path, self._optional_code(lang), who, dry_run, self._progress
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
        """Have a language model suggest articles, store them, and return what came of each verb.

        Give either the `url` of the model's server or a path for `requests`.
        docs/suggestions.md says what is sent, and what is kept of an answer.

        Args:
            verbs: The verbs to ask about.
            lang: Needed only if the verbs do not tell the language.
            model: The model's name on its server. It must be given.
            top: Also ask about so many of the commonest verbs.
            requests: A file to which the requests are written in OpenAI's Batch format, instead of
                being sent. `suggest_from` reads the answers. The result then has only the verbs
                that got no request.
            dry_run: Whether to stop after calling `tell`, and send or write nothing.
            force: Whether to replace an existing file of `requests`.
            tell: Is called with a message that says what goes where, before anything is sent.
            on_each: Is called with each verb's outcome as it comes.
            asking: Any other fields of `Asking`, such as `url`, `lines` and `timeout`.
        """
        how = asking_from({"model": model, **asking})
        if bool(how.url) == bool(requests):
            raise InputError("give either the server's --url, or --requests and a file to write")
        store, names = self._store, [verbs] if isinstance(verbs, str) else list(verbs)
        some = jobs.suggest.chosen_verbs(store, names, top, self._optional_code(lang))
        if requests:
            path = None if dry_run else requests
            return jobs.suggest.write_requests(
                store, some, how, path, force, tell, on_each, self._progress
            )
        return jobs.suggest.ask(store, some, how, dry_run, tell, on_each, self._progress)

    def suggest_from(
        self, path: PathLike, *, on_each: Callable[[Suggestion], None] = lambda suggestion: None
    ) -> list[Suggestion]:
        """Store the answers in the Batch output at `path`, and return what came of each.

        Each usable answer becomes one revision of its verb's article. `on_each` is called with each
        outcome as it comes.
        """
        return jobs.suggest.read_answers(self._store, path, on_each, self._progress)

    def apply_edit(
        self, edit: Edit, who: str, own: Collection[int] = (), *, dry_run: bool = False
    ) -> list[Decision]:
        """Make one step of the dashboard's editor, and return the decisions that it made.

        The `edit` is one of the classes in `valgraph.model.curation.edits`, and `who` is its
        author. It names the last decision that its page had `seen`. If a later decision changed the
        same field or line, it is refused with `ConflictError`. `own` has the numbers of the
        decisions that the same page made, which are no conflict. With `dry_run`, nothing is stored.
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
        """Return the decisions in force, in the order in which they were made.

        Args:
            lemma: Only the decisions about this lemma, with the merges and moves into it.
            lang: Only those of this language.
            history: Whether to include those that were undone, and the `undo` decisions.
            with_articles: Whether each revision is to have the `article` that it left, as JSON.
        """
        every = self._store.decisions(self._optional_code(lang), whole=with_articles)
        every = about(parse_headword(lemma)[0], every) if lemma else every
        return every if history else in_force(every)

    def worklist(self, lang: str | None = None, verb: str | None = None) -> list[Revisit]:
        """Return the articles that need another look because the corpus has changed.

        These are the reviewed ones that have new uses to look at, and any that have lost an
        example. `lang` limits them to one language, and `verb` to one verb.
        """
        from valgraph.jobs.ask.revisit import worklist

        return worklist(self._store, self._codes(lang), verb and parse_headword(verb)[0])

    def doubtful(self, lang: str | None = None, limit: int | None = None) -> list[Doubtful]:
        """Return the lemmas that have uses but no entry, because they may not be verbs.

        Each language gives up to `limit`, the commonest first. `lang` limits them to one language.
        """
        from valgraph.jobs.ask import doubt

        return doubt.doubtful(self._store, self._codes(lang), limit)

    def resting(self, lang: str | None = None, verb: str | None = None) -> list[Decision]:
        """Return the decisions in force that have no effect on the corpus as it is now.

        Each names a schema, a frame or a use that no source has now, and applies again if that
        returns. `lang` limits them to one language, and `verb` to one verb.
        """
        from valgraph.jobs.ask.revisit import resting

        return resting(self._store, self._codes(lang), verb and parse_headword(verb)[0])

    def _codes(self, lang: str | None) -> list[str]:
        """Return the code of the language that was named, or else those of all languages."""
        return [self._stored_code(lang)] if lang else [*self.settings()]

    def is_busy(self) -> bool:
        """Tell whether a job such as a load is running, so that a decision or job would wait."""
        return self._store.is_busy()

    def scorer(self, lang: str | None = None) -> "Scorer":
        """Return a function that scores how well a verb with some slots and nouns fits the lexicon.

        docs/python.md#scoring-a-parse has an example.
        `lang` is needed only if the lexicon has several languages.
        """
        from valgraph.jobs.ask.score import Scorer

        return Scorer(self._store, self._one_language(lang))

    def stale(self) -> list[str]:
        """Return the codes of the languages whose entries are out of date and wait for a build."""
        return [lang for lang, language in self._store.languages().items() if language.stale]

    def entries(self, lang: str | None = None) -> Iterator[Entry]:
        """Yield every entry, by language and lemma, reading a few at a time.

        `lang` limits them to one language.
        """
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
        """Write the lexicon in one of the formats of docs/formats.md.

        Args:
            path: Where to write. By default, it is standard output.
            format: The format, such as `jsonl`, `csv` or `html`. By default the path's ending
                tells it, or else it is `jsonl`.
            lang: Only this language.
            verbs: Only these verbs.
            uses: Whether to write the table of the method `uses` in place of the entries. It is
                never held in memory whole.
            accepted: Whether to write only the accepted and added schemata.
            reviewed: Whether to write only the reviewed entries.
            without_sentences: The names of sources whose sentences are left out.
            force: Whether to replace a file that is not an unedited export in the same format.
            title: For HTML and TEI, the dictionary's title.
            credits: For HTML and TEI, who made the dictionary and its corpora.
            licence: For HTML and TEI, the terms of its use.
        """
        if uses:
            from valgraph.exports.uses import write

            if accepted:
                raise InputError(
                    "the table of uses has all that was observed; leave out --accepted"
                )
            if reviewed:
                verbs = None if verbs is None else list(verbs)
                chosen = self._chosen(lang, verbs, accepted, reviewed)
                lemmas = {lemma for _, lemma in chosen.verbs}
                verbs = [
                    each
                    for each in verbs or sorted(lemmas)
                    if self.entry(each, lang).lemma in lemmas
                ]
            batches = self._use_batches(lang, verbs, without_sentences)
            with self._progress("Exporting"):
                write(batches, path, format, force)
            return
        chosen = self._chosen(lang, verbs, accepted, reviewed, without_sentences)
        imprint = Imprint(title or Imprint().title, credits, licence)
        with seldom_collecting(), self._progress("Exporting"):
            exports.write(chosen._replace(imprint=imprint), path, format, force)

    def _chosen(
        self,
        lang: str | None,
        verbs: Iterable[str] | None,
        accepted: bool,
        reviewed: bool,
        without_sentences: Iterable[str] = (),
    ) -> "Export":
        """Return the entries that these options of `export` select."""
        code = self._optional_code(lang)
        return jobs.export.chosen(
            self._store, code, verbs, accepted, self._progress, without_sentences, reviewed
        )

    def uses(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        without_sentences: Iterable[str] = (),
    ) -> "pl.DataFrame":
        """Return a polars table with a row for each use of a verb.

        A row has what was observed, what the use counts for, and its document;
        docs/formats.md#the-table-of-uses lists the columns. `lang` limits the table to one
        language, and `verbs` to some verbs or idioms. `without_sentences` names sources whose
        `text` is left out.
        """
        import polars as pl

        return pl.concat(self._use_batches(lang, verbs, without_sentences))

    def _use_batches(
        self, lang: str | None, verbs: Iterable[str] | None, withheld: Iterable[str]
    ) -> Iterator["pl.DataFrame"]:
        from valgraph.jobs import list_uses

        return list_uses.batches(
            self._store, self._optional_code(lang), verbs, withheld, self._progress
        )

    def to_dataframe(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        accepted: bool = False,
        reviewed: bool = False,
    ) -> "pl.DataFrame":
        """Return the table that is exported as CSV, with a row for each frame, in polars.

        `lang` limits it to one language, and `verbs` to some verbs. `accepted` keeps only the
        accepted and added schemata, and `reviewed` only the reviewed entries.
        """
        from valgraph.exports.parquet import as_dataframe

        return as_dataframe(self._chosen(lang, verbs, accepted, reviewed))

    def to_networkx(
        self,
        lang: str | None = None,
        *,
        verbs: Iterable[str] | None = None,
        accepted: bool = False,
        reviewed: bool = False,
    ) -> "nx.MultiDiGraph[str]":
        """Return the graph that is exported as GraphML, in NetworkX.

        `lang` limits it to one language, and `verbs` to some verbs. `accepted` keeps only the
        accepted and added schemata, and `reviewed` only the reviewed entries.
        """
        from valgraph.exports.graphml import as_networkx

        return as_networkx(self._chosen(lang, verbs, accepted, reviewed))

    def evaluate(
        self, golds: PathLike | Iterable[PathLike], lang: str | None = None, **options: Any
    ) -> "Evaluation":
        """Score a language's entries against gold dictionaries or a corpus.

        docs/evaluation.md explains the measures.

        Args:
            golds: The files of gold dictionaries, or PARSEME's `.cupt` files to score idioms.
            lang: Needed only if the lexicon has several languages.
            options: `corpus` names corpora or counts tables whose token recall is measured.
                `min_uses` is the fewest uses of a verb that is scored (20). `adverbials` compares
                the `advp` and `xp` slots too. `audit` also finds the disagreements, which the
                result's `findings()` lists. `seed` chooses the bootstrap's random samples.
        """
        lang = self._one_language(lang)
        graph = self._store.category_graph(lang)
        wanted = [(lang, verb.lemma) for verb in self.verbs(lang)]

        def read(lemmas: set[str] | None) -> Iterator[Entry]:
            verbs = [verb for verb in wanted if lemmas is None or verb[1] in lemmas]
            return self._store.entries(verbs)

        uses = partial(jobs.annotate.idiom_uses, self._store, lang)
        rules = self._store.one_language(lang).rules
        with seldom_collecting():
            return jobs.evaluate.evaluate(
                read,
                golds,
                lang=lang,
                rules=rules,
                category_graph=graph,
                idiom_uses=uses,
                **options,
            )

    @staticmethod
    def named_queries() -> dict[str, texts.NamedQuery]:
        """Return each named query's text, its question and example parameters, by its name."""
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
        """Run a query, and return its rows as dictionaries.

        A query that is wrong, is refused or goes over a limit raises `QueryError`.

        Args:
            cypher: A query in Cypher, or the name of one of the `named_queries`.
            parameters: The values of its parameters, by name.
            timeout: The most seconds that it may run.
            max_rows: The most rows that it may give. A longer result is refused, not cut short.
            write: Whether it may write. Otherwise only a query that reads is run.
        """
        cypher, parameters = query.prepared(self._store, cypher, parameters or {})
        return console.run(self._store.connection, cypher, parameters, timeout, max_rows, write)

    def why_no_rows(self, cypher: str, parameters: Mapping[str, Any]) -> str | None:
        """Explain why the named query `cypher` gave no rows for these `parameters`.

        If one of them is a verb, slot, category or word that the lexicon lacks, return a message
        that says so and suggests others. Return None if no parameter is at fault.
        """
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
        """Yield a corpus as CoNLL-U, a piece at a time, with the lexicon's analysis in MISC.

        Verbs get their schema, meaning and idiom, and the heads of arguments get their slot and
        category; docs/commands.md#valgraph-annotate names the attributes.

        Args:
            paths: The corpora to read. It may also be CoNLL-U in a string, or a spaCy `Doc`.
            lang: Their language.
            parser: The spaCy model that parses raw text.
            strict: Whether to stop at a broken sentence instead of skipping it.
            reading: A report that is filled with what was read and skipped.
        """
        return jobs.annotate.annotate(
            self._store, paths, self._stored_code(lang), parser, strict, reading or Reading()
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
        """Return the uses of a verb, each in its sentence.

        Without `paths`, the result is a `Concordance` of the stored uses. With them, it is an
        iterator over each `Hit` in those corpora. docs/concordance.md explains both.

        Args:
            verb: A lemma or another headword. With `paths`, None stands for any verb.
            paths: Corpora to search in place of the stored uses.
            lang: Needed only if the lexicon has several languages that could be meant.
            schema: Only the uses with this schema.
            filler: Only the uses that have this word in a slot.
            parser: With `paths`, the spaCy model that parses raw text.
            reading: With `paths`, a report that is filled with what was read and skipped.
            limit: The most lines to return.
            offset: How many lines to skip first.
            choice: Any other fields of `Choice`, such as `meaning` or `order`, which choose and
                order stored uses. They cannot be combined with `paths`.
        """
        if min(offset, limit or 0) < 0:
            raise InputError("a limit or an offset cannot be negative")
        end = None if limit is None else offset + limit
        if paths is None:
            from valgraph.jobs.ask import cite

            if not verb:
                raise InputError("name a verb, or the files in which to look for any")
            choice |= {"schema": schema, "filler": filler}
            return cite.concordance(self._store, verb, self._optional_code(lang), choice).page(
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
            self._store, paths, self._optional_code(lang), parser, wanted, reading or Reading()
        )
        return islice(hits, offset, end)
