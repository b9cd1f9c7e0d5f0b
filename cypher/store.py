"""All that is stored: the format, languages, sources, tables, decisions and entries."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, LiteralString

import msgspec

from valgraph.cypher.connection import Connection, Step
from valgraph.cypher.entries import Placed, Stored, read_entries, read_stored, steps_of, verified
from valgraph.cypher.entry_writer import EntryWriter
from valgraph.cypher.graph import OWNED_KINDS, verb_uid
from valgraph.cypher.locking import locked
from valgraph.model.counts import tidy
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision, in_force
from valgraph.model.entries.entry import Entry, IdiomMatch, Verb
from valgraph.model.entries.outline import Outline
from valgraph.model.errors import FormatError, InputError, NotFoundError
from valgraph.model.grammar.categories import CATEGORIES, CategoryLink
from valgraph.model.grammar.slots import SUBJECT_SLOTS, without_accents
from valgraph.model.loading.settings import Settings
from valgraph.model.loading.stored import Job, Language, Source
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress

if TYPE_CHECKING:
    import polars as pl

# The format in which a lexicon or a backup is written. The other known formats are migrated.
FORMAT_VERSION = 3
KNOWN_FORMATS = (1, 2, 3)
_LEXICON: Step = "create_lexicon", {"format": FORMAT_VERSION, "categories": CATEGORIES}


def unknown_format(what: str, version: object) -> FormatError:
    """Return the error that refuses `what`, a lexicon or a backup, for having a newer format."""
    return FormatError(
        f"{what} has format {version} and this valgraph knows format {FORMAT_VERSION}; "
        "upgrade valgraph. Nothing was changed"
    )


class Store:
    """Reads and writes a lexicon in a Neo4j database. Every write must be inside `writing`.

    `home` is the folder for local files, such as an encoder's vectors, if it is not the usual one.
    Wherever `lang` may be None, that means every language.
    """

    def __init__(self, connection: Connection, home: PathLike | None = None) -> None:
        self.connection, self.home = connection, home
        self._job: dict[str, str] = {}
        self._in_memory: dict[str, pl.DataFrame] = {}
        self._row_cache: dict[tuple[str, str | None], tuple[list[str], list[Any]]] = {}

    def _format(self) -> int | None:
        """Return the stored format, or the one that an unfinished migration started from.

        An empty database gives None, and a newer format raises FormatError.
        """
        for stored, migrating_from in self.connection.read("read_format"):
            if stored not in KNOWN_FORMATS:
                raise unknown_format("the lexicon", stored)
            return int(migrating_from or stored)
        return None

    def is_outdated(self) -> bool:
        """Return whether the lexicon must be migrated before any other use. Refuse a newer one."""
        return self._format() not in (None, FORMAT_VERSION)

    def begin_migration(self) -> None:
        """In one transaction: shut earlier releases out, and mark every language stale."""
        steps: list[Step] = [("mark_stale", {"lang": lang}) for lang in self.languages()]
        formats = {"format": FORMAT_VERSION, "migrating_from": self._format()}
        self.connection.write([*steps, ("set_format", formats)])

    def finish_migration(self) -> None:
        """Record that the whole lexicon is in the present format."""
        self.connection.write([("set_format", {"format": FORMAT_VERSION, "migrating_from": None})])

    @contextmanager
    def writing(self, what: str, progress: Progress) -> Iterator[None]:
        """Wait for the write lock and hold it during the block, setting up a new database first.

        `what` describes the job in the list of jobs. The lock is an open transaction, so it dies
        with the job. If the block succeeds, the tables that no source or language keeps are
        deleted.
        """
        if self._format() != FORMAT_VERSION:
            self.connection.write(
                [
                    ("create_uid_constraint", {}),
                    ("create_lemma_index", {}),
                    ("create_key_index", {}),
                    ("create_count_index", {}),
                    ("create_word_index", {}),
                ]
            )
            self.connection.write([_LEXICON])
        with locked(self.connection, progress) as job:
            self._format()  # a later release may have migrated it while this job waited
            self._job = {"id": job, "what": what, "started": datetime.now(UTC).isoformat()}
            try:
                yield
            finally:
                self.free_tables()
            self.connection.write([("delete_loose_tables", {}), ("finish_job", {"id": job})])

    def is_busy(self) -> bool:
        """Whether a job holds the lock, so that another would wait."""
        database = self.connection.read("read_database")[0]["name"]
        return bool(self.connection.read("read_holder", database=database, job=""))

    def jobs(self) -> list[Job]:
        """The jobs that changed sources or settings, in the order in which they started."""
        return [msgspec.convert(dict(row), Job) for row in self.connection.read("read_jobs")]

    def decisions(
        self, lang: str | None = None, lemma: str | None = None, *, whole: bool = False
    ) -> list[Decision]:
        """Return the decisions in the order made, narrowed to `lang` and `lemma` if given.

        Revisions come with their `article` only if `whole` is true.
        """
        return msgspec.convert(self.decision_rows(lang, lemma, whole), list[Decision])

    def decision_rows(
        self, lang: str | None, lemma: str | None, whole: bool
    ) -> list[dict[str, Any]]:
        """Return decisions as the dictionaries that are stored, which may be in an old format.

        The arguments narrow them as for `decisions`.
        """
        rows = self.connection.read("read_decisions", lang=lang, lemma=lemma, whole=whole)
        return [row["decision"] for row in rows]

    def articles(self, lang: str, lemmas: Iterable[str] | None = None) -> dict[str, Article]:
        """Return the saved articles by lemma: those of `lemmas`, or all of the language's."""
        wanted = None if lemmas is None else list(lemmas)
        rows = self.connection.read("read_articles", lang=lang, lemmas=wanted)
        return {lemma: msgspec.json.decode(text, type=Article) for lemma, text in rows if text}

    def last_decision(self) -> int:
        """The number of the latest decision, or 0."""
        return int(self.connection.read("read_last_decision")[0]["number"])

    def decide(self, decisions: Sequence[Decision], entries: Sequence[Placed]) -> None:
        """In one transaction, store decisions and replace entries. A blank entry is removed."""
        self.connection.write(lambda read: [_add_decisions(decisions), *steps_of(read, entries)])

    def entry_writer(self, lang: str, *, force: bool = False) -> EntryWriter:
        """Return a writer for a language's entries.

        With `force`, stray nodes are deleted and no stored hash is trusted, which mends any damage.
        """
        if force:
            strays: list[Step] = [(f"delete_stray_{label}", {}) for label in OWNED_KINDS]
            self.connection.write([_LEXICON, *strays])
        return EntryWriter(self.connection, lang, force)

    def verbs(self, lang: str | None = None) -> list[Verb]:
        """The verbs that have an entry, by language and lemma."""
        return [Verb(*row) for row in sorted(self.connection.collected("read_verbs", lang=lang))]

    def has_entry(self, lemma: str, lang: str | None) -> bool:
        """Return whether a verb with exactly this lemma has an entry, in `lang` or in any."""
        return bool(self.connection.read("find_lemma", lemma=lemma, lang=lang))

    def search(self, text: str, lang: str | None = None, limit: int = 12) -> list[Verb]:
        """Return the verbs whose lemma contains the text, ignoring accents, best match first."""
        rows = self.connection.read(
            "search_verbs", typed=text, text=without_accents(text), lang=lang, limit=limit
        )
        return [Verb(*row) for row in rows]

    def entries(self, verbs: Sequence[tuple[str, str]]) -> Iterator[Entry]:
        """Yield the entry of each (language, lemma) pair, in order, skipping those with none."""
        return read_entries(self.connection, verbs, Entry)

    def stored_entries(self, lang: str) -> Iterator[list[Stored]]:
        """All of a language's entries with their placings, a batch at a time."""
        return read_stored(self.connection, [(lang, verb.lemma) for verb in self.verbs(lang)])

    def outlines(self, verbs: Sequence[tuple[str, str]]) -> Iterator[Outline]:
        """Yield the outline of each (language, lemma) pair's entry, skipping those with none.

        An outline is the few fields of an entry that name its schemata, idioms and meanings.
        """
        return read_entries(self.connection, verbs, Outline)

    def search_idioms(self, text: str, lang: str | None, limit: int) -> list[IdiomMatch]:
        """Return the idioms that contain the text, ignoring case and accents, commonest first."""
        plain = " ".join(without_accents(text).split())
        rows = self.connection.read("search_idioms", text=plain, lang=lang, limit=limit)
        return [IdiomMatch(lang, verb, label, tidy(count)) for lang, verb, label, count in rows]

    def placing(self, lang: str, lemma: str) -> bytes:
        """Return a verb's placing (what each use counts for), or b"" if it has no entry."""
        return self.placings(lang, [lemma]).get(lemma, b"")

    def placings(self, lang: str, lemmas: Iterable[str]) -> dict[str, bytes]:
        """Return the placing of each of these verbs that has an entry, by lemma."""
        uids = [verb_uid(lang, lemma) for lemma in lemmas]
        rows = self.connection.collected("read_placings", uids=uids)
        return {lemma: bytes(placing or b"") for lemma, placing in rows}

    def schema_placings(self, lang: str, lemmas: Iterable[str]) -> list[Any]:
        """For each of these verbs, its lemma, the keys of its schemata and its placing."""
        uids = [verb_uid(lang, lemma) for lemma in lemmas]
        return self.connection.read("read_schema_placings", uids=uids)

    def find(self, **terms: object) -> list[Any]:
        """Return the schemata that match a pattern, as find_schemata.cypher describes.

        `terms` are that statement's parameters.
        """
        return self.connection.read("find_schemata", **terms)

    def slots(self, lang: str | None) -> list[Any]:
        """Return a row for each slot, commonest first, with the adverbials it is a form of."""
        return self._cached_rows("read_slots", lang)

    def samples(self, lang: str | None) -> list[Any]:
        """Return at most one row of a verb, schema, slot, category and word, for examples."""
        return self._cached_rows("read_samples", lang, subjects=SUBJECT_SLOTS)

    def words(self, lang: str | None) -> list[str]:
        """The words that entries list as fillers."""
        return list(self._cached_rows("read_words", lang)[0]["words"])

    def _cached_rows(self, name: LiteralString, lang: str | None, **constants: object) -> list[Any]:
        """Return the rows of a statement that visits many entries, cached until one is written."""
        revisions = self.connection.collected("read_revisions")
        read_at, rows = self._row_cache.get((name, lang), (None, []))
        if read_at != revisions:
            rows = self.connection.read(name, lang=lang, **constants)
            self._row_cache[name, lang] = revisions, rows
        return rows

    def source_counts(
        self, lang: str, first: str, second: str, lemma: str | None, least: float
    ) -> list[list[Any]]:
        """Count the uses of each verb's schemata in the sources `first` and `second`.

        Return rows of verb, schema, side (0 for `first`, 1 for `second`) and count. A verb needs
        `least` uses in each source. `lemma` narrows the rows to one verb.
        """
        given = {"lang": lang, "first": first, "second": second, "lemma": lemma, "least": least}
        return [
            [verb, key, side, count]
            for verb, schemata in self.connection.read("read_source_counts", **given)
            for key, *counts in schemata
            for side, count in enumerate(counts)
            if count
        ]

    def size(self, lang: str) -> tuple[int, int, int, int]:
        """How many entries, schemata, frames and compound frames a language has."""
        verbs, schemata, frames, compounds = self.connection.read("read_size", lang=lang)[0]
        return verbs, schemata, frames, compounds

    def verified_entries(self, lang: str) -> Iterator[tuple[str, Entry | None]]:
        """Yield each lemma with its entry, or with None if the entry or its graph is damaged."""
        return verified(self.connection, [(lang, verb.lemma) for verb in self.verbs(lang)])

    def strays(self) -> dict[str, int]:
        """Count the nodes that lack their owner or a table, by a description of the fault."""
        found: dict[str, int] = dict(map(tuple, self.connection.read("find_strays")))
        for label, kind in OWNED_KINDS.items():
            if nodes := self.connection.read(f"count_stray_{label}")[0][0]:
                found[f"{label} nodes that are not of exactly one {kind.owner}"] = nodes
        return found

    def languages(self) -> dict[str, Language]:
        """Each language that has been loaded, by its code."""
        return {
            lang: Language(
                lang,
                msgspec.json.decode(settings, type=Settings),
                rules,
                stale,
                dict(tables),
                dict(model),
                built_by,
            )
            for lang, settings, rules, stale, tables, model, built_by in self.connection.read(
                "read_languages"
            )
        }

    def languages_in_use(self) -> list[str]:
        """Return the languages that have a source, then those with only entries or decisions.

        Any other language has been emptied. It keeps its settings in case it is loaded again.
        """
        loaded = list(dict.fromkeys(source.lang for source in self.sources()))
        return loaded + [
            lang
            for lang in self.languages()
            if lang not in loaded and (self.search("", lang, 1) or in_force(self.decisions(lang)))
        ]

    def one_language(self, lang: str | None) -> Language:
        """Return the language with this code, or raise NotFoundError.

        If `lang` is None, return the only language there is, or else the only one with sources. If
        that leaves several, raise InputError.
        """
        languages = self.languages()
        if lang is None and len(languages) > 1:
            loaded = {source.lang for source in self.sources()} or self.languages_in_use()
            languages = {code: languages[code] for code in languages if code in loaded}
            if len(languages) > 1:
                raise InputError(f"name a language with --lang: {', '.join(languages)}")
        if found := languages.get(lang or next(iter(languages), "")):
            return found
        raise NotFoundError(
            f"nothing is loaded for {lang or 'any language'}; `valgraph load` adds a corpus"
        )

    def sources(self) -> list[Source]:
        """Every source, by name."""
        found = ((own, dict(tables)) for own, tables in self.connection.read("read_sources"))
        return [
            msgspec.convert(own | {"table": tables.pop("observations"), "tables": tables}, Source)
            for own, tables in found
            if "observations" in tables
        ]

    def category_graph(self, lang: str) -> list[CategoryLink]:
        """The edges of a language's category graph."""
        return [
            CategoryLink(*row) for row in self.connection.read("read_category_graph", lang=lang)
        ]

    def change(
        self,
        language: Language,
        *,
        category_graph: Sequence[CategoryLink] | None = None,
        added: Sequence[Source] = (),
        removed: Sequence[str] = (),
    ) -> None:
        """In one transaction, store a language and its changed sources, and mark it stale.

        `added` are new sources or new versions of stored ones, and `removed` are names. Without a
        `category_graph`, the stored one stays.
        """
        steps = [*_set_language(language, category_graph), *_set_sources(added, removed)]
        self.connection.write([*steps, ("record_job", self._job | {"lang": language.lang})])

    def replace_all(
        self,
        languages: Sequence[tuple[Language, Sequence[CategoryLink] | None]],
        sources: Iterable[Source],
        decisions: Sequence[Decision],
    ) -> None:
        """In one transaction, replace every source and decision, and store these languages.

        Each language comes with its category graph, or with None to keep the stored one.
        """
        steps: list[Step] = [
            ("remove_source", {"name": None}),
            ("forget_decisions", {}),
            *_set_sources(sources, ()),
            _add_decisions(decisions),
        ]
        for language, category_graph in languages:
            steps += _set_language(language, category_graph)
        self.connection.write([*steps, ("record_job", self._job | {"lang": None})])

    def finish_build(self, lang: str, model: Mapping[str, str], program: str) -> None:
        """Mark a language's entries as up to date, and keep the tables that the build fitted.

        `model` has the keys of those tables by name, and `program` is the hash of this valgraph.
        """
        self.connection.write(
            [
                _set_tables(lang, model, fitted=True),
                ("finish_build", {"lang": lang, "program": program}),
            ]
        )

    def put_table(self, table: "pl.DataFrame") -> str:
        """Store a table and return its key. It lasts only if a source or a language keeps it."""
        return self.put_runs([table])

    def put_runs(self, runs: "Iterable[pl.DataFrame]", keep_in_memory: bool = False) -> str:
        """Store one table that comes as several batches of rows, and return its key.

        With `keep_in_memory`, a table of a single batch also stays in memory for `pieces` to
        return, until the job ends or calls `free_tables`.
        """
        from valgraph.cypher import tables

        rest = iter(runs)
        first = list(islice(rest, 2))
        if keep_in_memory and len(first) == 1:
            (key,) = tables.write(self.connection, [first])
            self._in_memory[key] = first[0]
            return key
        return tables.write(self.connection, [chain(first, rest)])[0]

    def put_tables(self, named: "Mapping[str, pl.DataFrame]") -> dict[str, str]:
        """Store several tables in few transactions, and return their keys under the same names."""
        from valgraph.cypher import tables

        keys = tables.write(self.connection, [[table] for table in named.values()])
        return dict(zip(named, keys, strict=True))

    def table(self, key: str, verbs: Collection[str] | None = None) -> "pl.DataFrame":
        """Return a stored table. If it has a column `verb`, `verbs` narrows it to their rows."""
        return self.tables([key], verbs)[0]

    def tables(
        self, keys: Sequence[str], verbs: Collection[str] | None = None
    ) -> "list[pl.DataFrame]":
        """Return stored tables in the order of `keys`, each narrowed to `verbs` as by `table`."""
        from valgraph.cypher import tables

        return tables.read(self.connection, keys, verbs)

    def pieces(self, key: str, verbs: Collection[str] | None = None) -> "Iterator[pl.DataFrame]":
        """Yield a stored table in pieces that fit in memory, narrowed to `verbs` as by `table`."""
        from valgraph.cypher import tables

        if key not in self._in_memory:
            return tables.pieces(self.connection, key, verbs)
        return iter([tables.of_verbs(self._in_memory[key], verbs)])

    def free_tables(self) -> None:
        """Free the tables that `put_runs` kept in memory."""
        self._in_memory.clear()

    def height(self, key: str) -> int:
        """How many rows a stored table has."""
        return sum(row["rows"] or 0 for row in self.connection.read("read_height", table=key))

    def replace_upgraded(self, sources: Sequence[Source], decisions: Sequence[Decision]) -> None:
        """In one transaction, update the sources of these names, and replace all decisions."""
        steps = [*_set_sources(sources, ()), ("forget_decisions", {}), _add_decisions(decisions)]
        self.connection.write(steps)


def _set_language(language: Language, category_graph: Sequence[CategoryLink] | None) -> list[Step]:
    lang, settings = language.lang, msgspec.json.encode(language.settings).decode()
    steps: list[Step] = [
        (
            "set_language",
            {
                "lang": lang,
                "settings": settings,
                "rules": language.rules,
                "built_by": language.built_by,
            },
        ),
        _set_tables(lang, language.tables, fitted=False),
    ]
    if category_graph is not None:
        steps.append(
            (
                "set_category_graph",
                {"lang": lang, "links": [link._asdict() for link in category_graph]},
            )
        )
    return steps


def _set_sources(added: Iterable[Source], removed: Iterable[str]) -> list[Step]:
    steps: list[Step] = [("remove_source", {"name": name}) for name in removed]
    for source in added:
        own = msgspec.to_builtins(source)
        tables = own.pop("tables") | {"observations": own.pop("table")}
        steps.append(("add_source", {"source": own, "tables": list(map(list, tables.items()))}))
    return steps


def _add_decisions(decisions: Sequence[Decision]) -> Step:
    return "add_decisions", {"decisions": msgspec.to_builtins(decisions)}


def _set_tables(lang: str, tables: Mapping[str, str], fitted: bool) -> Step:
    """Return the step that replaces a language's `fitted` tables, or else the user's own."""
    return "set_language_tables", {
        "lang": lang,
        "tables": list(map(list, tables.items())),
        "fitted": fitted,
    }
