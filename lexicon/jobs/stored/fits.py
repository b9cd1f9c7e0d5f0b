"""Reading what a language's builds start from, and storing and reading the fit that they make.

A fit is a tree of named tuples whose leaves are tables, but the store keeps only flat tables. So
each is stored under its *path* in the tree, and any branch can be read without the rest.

>>> from valgraph.model.tables.fit import Metric
>>> tables = dict(_tables(Metric(pl.DataFrame(), pl.DataFrame()), "Fit.metric"))
>>> list(tables)
['Fit.metric.distances', 'Fit.metric.edges']
>>> type(_assembled(Metric, "Fit.metric", tables)).__name__
'Metric'
"""

from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from types import UnionType
from typing import Any, get_args, get_type_hints

import polars as pl

from valgraph.cypher.store import Store
from valgraph.loader.encoder.use_vectors import Encoder
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.profile import load_profile
from valgraph.model.errors import DatabaseError, NotFoundError
from valgraph.model.grammar.slots import Citing
from valgraph.model.loading.stored import Language
from valgraph.model.tables.fit import Fit, Habits, Knowledge
from valgraph.support.paths import home_folder
from valgraph.support.progress import Progress, silent

_HABITS = "Fit.habits"  # the path of the habits that the last whole build found
_LATER = "Later.habits"  # the path of those that small loads have found since


def own_table(store: Store, language: Language, name: str) -> pl.DataFrame | None:
    """Return the user's table `categories`, `dictionary` or `idioms`, or None if there is none."""
    return store.table(language.tables[name]) if name in language.tables else None


def knowledge_of(store: Store, language: Language) -> Knowledge:
    """Return what a build starts from: the shipped data with the user's settings and tables."""
    return knowledge_from(
        language.lang,
        language.settings,
        language.rules,
        store.category_graph(language.lang),
        own_table(store, language, "categories"),
        own_table(store, language, "dictionary"),
        own_table(store, language, "idioms"),
    )


def citing_of(language: Language) -> Citing:
    """Return what is needed to word and sort a language's entries: its markers and alphabet.

    They come from the rules that the language was loaded with.
    """
    return load_profile(language.lang, language.rules).citing


def encoder_of(store: Store, language: Language, progress: Progress = silent) -> Encoder:
    """Return the language's encoder. Its model is not loaded until vectors are asked for."""
    folder = home_folder(store.home) / "vectors" / language.lang
    return Encoder(language.settings.encoder, folder, progress)


def put(store: Store, learnt: Any, path: str) -> dict[str, str]:
    """Store a Fit, or the branch of one that lies at `path`, such as `Fit.metric`.

    Return the keys of its tables under their own paths, such as `Fit.metric.edges`.
    """
    return store.put_tables(dict(_tables(learnt, path)))


def put_later(store: Store, language: Language, habits: Habits) -> dict[str, str]:
    """Store the habits that a small load found, and return the keys of the language's whole fit.

    They override the habits that their verbs had. They are stored together with those of earlier
    small loads, beside the fitted habits, which are far larger and need not be written again.
    """
    tables = dict(_tables(habits, _LATER))
    if f"{_LATER}.verbs" in language.model:
        earlier = store.tables([language.model[name] for name in tables])
        is_other = ~pl.col("verb").is_in(habits.verbs["verb"].implode())
        for (name, table), old in zip(tables.items(), earlier, strict=True):
            tables[name] = pl.concat([old.filter(is_other), table])
    return language.model | store.put_tables(tables)


def read_latest(store: Store, lang: str, path: str, verbs: Collection[str] | None = None) -> Any:
    """Read the Fit of a language's last finished build, or its branch at a path like `Fit.nouns`.

    With `verbs`, the tables that have a column `verb` have only those verbs' rows. This needs no
    lock: if a build replaces the fit meanwhile, the new one is read.
    """
    while (language := store.one_language(lang)).model:
        try:
            return read(store, language.model, path, verbs)
        except DatabaseError:  # a build may have replaced the tables meanwhile
            if store.one_language(lang) == language:
                raise
    raise NotFoundError(f"no build of {lang} has finished; wait for it, or run `valgraph build`")


def read(store: Store, keys: Mapping[str, str], path: str, verbs: Collection[str] | None) -> Any:
    """Read the Fit, or its branch at `path`, from the tables whose `keys` are given by path.

    The habits that small loads found replace the fitted habits of their verbs. With `verbs`, the
    tables that have a column `verb` have only those verbs' rows.
    """
    names = [name for name in keys if f"{name}.".startswith(f"{path}.")]
    later = {name: name.replace(_HABITS, _LATER) for name in names if name.startswith(_HABITS)}
    if later and f"{_LATER}.verbs" in keys:
        names += {*later.values(), f"{_LATER}.verbs"}
    tables = dict(zip(names, store.tables([keys[name] for name in names], verbs), strict=True))
    if (studied := tables.get(f"{_LATER}.verbs")) is not None:
        is_other = ~pl.col("verb").is_in(studied["verb"].implode())
        tables |= {
            name: pl.concat([tables[name].filter(is_other), tables[own]])
            for name, own in later.items()
        }
    kind = reduce(lambda outer, name: get_type_hints(outer)[name], path.split(".")[1:], Fit)
    return _assembled(kind, path, tables)


def _tables(value: Any, path: str) -> Iterator[tuple[str, pl.DataFrame]]:
    """Yield each table in a tree of named tuples, with its path."""
    if isinstance(value, pl.DataFrame):
        yield path, value
    else:
        for name, field in value._asdict().items():
            yield from _tables(field, f"{path}.{name}")


def _assembled(kind: Any, path: str, tables: Mapping[str, pl.DataFrame]) -> Any:
    """Build the value of the type `kind` at `path` from tables that are keyed by path.

    If the type is a union, choose the member whose first field has tables.
    """
    if path in tables:
        return tables[path]
    if isinstance(kind, UnionType):
        fields = {name.removeprefix(f"{path}.").partition(".")[0] for name in tables}
        kind = next(each for each in get_args(kind) if each._fields[0] in fields)
    hints = get_type_hints(kind).items()
    return kind._make(_assembled(inner, f"{path}.{name}", tables) for name, inner in hints)
