"""What a language's builds start from and what they learn, on its way to and from the store."""

from collections.abc import Callable, Collection, Iterator, Mapping
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_type_hints

import polars as pl

from valgraph.cypher.store import Store
from valgraph.loader.encoder.use_vectors import Encoder
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.errors import DatabaseError, NotFoundError
from valgraph.model.stored import Language
from valgraph.model.tables.fit import Knowledge
from valgraph.support.paths import home_folder
from valgraph.support.progress import Progress, silent

Learnt = TypeVar("Learnt")


def own_table(store: Store, language: Language, name: str) -> pl.DataFrame | None:
    """The user's `categories`, `dictionary` or `idioms`, if the language has one."""
    return store.table(language.tables[name]) if name in language.tables else None


def knowledge_of(store: Store, language: Language) -> Knowledge:
    """What a language's settings give a build to start from."""
    return knowledge_from(
        language.lang,
        language.settings,
        language.rules,
        store.category_graph(language.lang),
        own_table(store, language, "categories"),
        own_table(store, language, "dictionary"),
        own_table(store, language, "idioms"),
    )


def encoder_of(store: Store, knowledge: Knowledge, progress: Progress = silent) -> Encoder:
    """The language's encoder. Nothing is loaded until it is asked for vectors."""
    folder = home_folder(store.home) / "vectors" / knowledge.lang
    return Encoder(knowledge.settings.encoder, folder, progress)


class Keeper:
    """Stores what a build learns. `keys` has its tables' keys, under names like `Metric.edges`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.keys: dict[str, str] = {}

    def put(self, learnt: Any) -> None:
        """Store those tables of a Fit, or of a part of one, that are not stored yet."""
        new = {name: table for name, table in _tables(learnt) if name not in self.keys}
        self.keys |= self._store.put_tables(new)

    def put_away(self, learnt: Learnt) -> Learnt:
        """Store it, and give it back with empty tables."""
        self.put(learnt)
        empty = {self.keys[name]: table.clear() for name, table in _tables(learnt)}
        return cast(Learnt, _assembled(type(learnt), self.keys, empty.get))

    def fetched(self, learnt: Learnt, verbs: Collection[str] | None = None) -> Learnt:
        """What was put away. With `verbs`, the tables that are by verb have only their rows."""
        return cast(Learnt, _read(self._store, self.keys, type(learnt), verbs))


def last(
    store: Store, lang: str, kind: type[Learnt], verbs: Collection[str] | None = None
) -> tuple[Language, Learnt]:
    """A language with the Fit of its last finished build, or with a part of that such as Metric.

    With `verbs`, the tables that are by verb have only the rows of these.
    """
    while (language := store.one_language(lang)).model:
        try:
            return language, _read(store, language.model, kind, verbs)
        except DatabaseError:  # a build may have replaced the tables meanwhile
            if store.one_language(lang) == language:
                raise
    raise NotFoundError(f"no build of {lang} has finished; wait for it, or run `valgraph build`")


def _tables(value: Any) -> Iterator[tuple[str, pl.DataFrame]]:
    for name, field in value._asdict().items():
        is_table = isinstance(field, pl.DataFrame)
        yield from [(f"{type(value).__name__}.{name}", field)] if is_table else _tables(field)


def _read(store: Store, keys: Mapping[str, str], kind: Any, verbs: Collection[str] | None) -> Any:
    wanted: list[str] = []
    _assembled(kind, keys, wanted.append)
    tables = dict(zip(wanted, store.tables(wanted, verbs), strict=True))
    return _assembled(kind, keys, tables.get)


def _assembled(kind: Any, keys: Mapping[str, str], table: Callable[[str], object]) -> Any:
    """A value of this type, with what `table` gives for the key of each of its tables."""
    if isinstance(kind, UnionType):
        stored = {name.partition(".")[0] for name in keys}
        kind = next(each for each in get_args(kind) if each.__name__ in stored)
    return kind._make(
        table(keys[f"{kind.__name__}.{name}"])
        if inner is pl.DataFrame
        else _assembled(inner, keys, table)
        for name, inner in get_type_hints(kind).items()
    )
