"""Columns of text stored as their distinct values, with a number (a *code*) for each row.

A corpus repeats its lemmas, relations and features a great deal, so testing every word's text would
be slow. Instead each distinct value is tested once, and the words look up the answer:

>>> words = pl.DataFrame({"upos": ["noun", "verb", "noun"]})
>>> coded = Coded(words, np.arange(3))
>>> coded.values["upos"].to_list(), coded.codes.tolist()
(['noun', 'verb'], [0, 1, 0, -1])
>>> coded.passing(Condition("upos", ("noun",), False))[coded.codes].tolist()
[True, False, True, False]

The extra last item is for ABSENT, which stands for no word.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache, reduce

import numpy as np
import numpy.typing as npt
import polars as pl

from valgraph.loader.profile import ANY, Condition
from valgraph.model.tables.observations import row_hash

Indices = npt.NDArray[np.intp]
Mask = npt.NDArray[np.bool]
_Hashes = npt.NDArray[np.uint64]

# The code for no word, no name or no case. As an index it selects an array's last item, so an array
# that may be indexed by it has an extra item at the end, which also means "none".
ABSENT = -1


def feature(name: str) -> pl.Expr:
    """Return an expression for the value of the feature `name` in the column `feats`."""
    return pl.col("feats").str.extract(rf"(?:^|\|){re.escape(name)}=([^|]*)")


def picked(values: pl.Series, codes: Indices) -> pl.Series:
    """Return the item of `values` at each of the `codes`, with null for ABSENT."""
    if not len(values):
        return values.extend_constant(None, len(codes))
    # As an unsigned number ABSENT is out of bounds.
    return pl.select(
        pl.lit(values).gather(pl.Series(codes.astype(np.uint32)), null_on_oob=True)
    ).to_series()


class Coded:
    """Columns of text, stored as a table of their distinct rows.

    `values` is that table. `codes` gives each word's row in it, and ends with an extra ABSENT.
    """

    def __init__(self, columns: pl.DataFrame, rows: Indices, *steps: list[pl.Expr]) -> None:
        """Code the rows of `columns` whose numbers are in `rows`.

        Each of the `steps` is a list of expressions that add or change columns of `values`, so they
        are computed only once for each distinct value.
        """
        keys = pl.DataFrame(
            {"key": columns.select(row_hash(columns.columns)).to_series().to_numpy().take(rows)}
        )
        firsts = (
            keys.with_row_index().select(pl.col("index").first().over("key")).to_series().to_numpy()
        )
        (distinct,) = np.nonzero(firsts == np.arange(len(firsts), dtype=np.uint32))
        code_at = np.empty(len(firsts), np.intp)
        code_at[distinct] = np.arange(len(distinct))
        self.codes: Indices = np.append(code_at.take(firsts), ABSENT)
        values = columns.select(pl.all().gather(pl.Series(rows[distinct])))
        self.values = reduce(pl.DataFrame.with_columns, steps, values)
        self._rows: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._indexed: set[str] = set()
        self._passing: dict[Condition, Mask] = {}

    def append(self, **value: str) -> int:
        """Add a row to `values`, given as its cells by column name, and return its code.

        >>> coded, is_on = Coded(pl.DataFrame({"lemma": ["ja"]}), np.arange(1)), ("lemma", ("on",))
        >>> coded.passing(Condition(*is_on, False)).tolist(), coded.append(lemma="on")
        ([False, False], 1)
        >>> coded.passing(Condition(*is_on, False)).tolist()
        [False, True, False]
        """
        self.values = pl.concat([self.values, pl.DataFrame([value], self.values.schema)])
        self._rows.clear()
        self._indexed.clear()
        self._passing.clear()
        vars(self).pop("_by_hash", None)
        return len(self.values) - 1

    def passing(self, condition: Condition) -> Mask:
        """Return whether each row of `values` meets the condition, and a last False for ABSENT."""
        if condition in self._passing:
            return self._passing[condition]
        attribute, wanted, negated = condition
        passes = np.zeros(len(self.values) + 1, np.bool)
        if attribute == "lemma":
            order, hashes = self._by_hash
            starts = hashes.searchsorted(_hashes(wanted), "left")
            ends = hashes.searchsorted(_hashes(wanted), "right")
            for start, end in zip(starts[starts < ends], ends[starts < ends], strict=True):
                passes[order[start:end]] = True
        else:
            rows = self._rows_by_value(attribute)
            for value in rows if wanted == (ANY,) else wanted:
                passes[rows.get(value, [])] = True
        passes[:-1] ^= negated
        self._passing[condition] = passes
        return passes

    @cached_property
    def _by_hash(self) -> tuple[Indices, _Hashes]:
        """The row numbers of `values` in the order of their lemmas' hashes, and those hashes."""
        hashes = self.values["lemma"].hash().to_numpy()
        order = np.argsort(hashes)
        return order, hashes[order]

    def _rows_by_value(self, attribute: str) -> dict[str, list[int]]:
        """Return the rows that have each value of `attribute`, a column or else a feature."""
        column = attribute if attribute in self.values.columns else "feats"
        if column not in self._indexed:
            self._indexed.add(column)
            for row, text in enumerate(self.values[column].to_list()):
                for name, value in _features(text) if column == "feats" else [(column, text)]:
                    self._rows[name][value].append(row)
        return self._rows[attribute]


@lru_cache(maxsize=1_000)
def _hashes(lemmas: tuple[str, ...]) -> _Hashes:
    return pl.Series(lemmas, dtype=pl.String).hash().to_numpy()


@lru_cache(maxsize=50_000)
def _features(feats: str) -> list[tuple[str, str]]:
    pairs = (pair.partition("=") for pair in feats.split("|"))
    return [(name, value) for name, _, values in pairs for value in values.split(",")]


class Names:
    """A numbering of the few names that rules make up, such as `prepnp:na:acc`.

    `names[text]` returns a name's code, and gives a new name the next free one. None is ABSENT.
    """

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self._names: list[str] = []

    def __getitem__(self, name: str | None) -> int:
        if name is None:
            return ABSENT
        if name not in self._codes:
            self._codes[name] = len(self._names)
            self._names.append(name)
        return self._codes[name]

    def of(self, texts: pl.Series) -> Indices:
        """Return the code of each text, with ABSENT for null."""
        distinct = texts.drop_nulls().unique()
        codes = texts.replace_strict(
            distinct, [self[text] for text in distinct], default=ABSENT, return_dtype=pl.Int64
        )
        return codes.to_numpy(writable=True)

    def texts(self, codes: Indices) -> pl.Series:
        """Return the name that each code stands for, with null for ABSENT."""
        return picked(pl.Series(self._names, dtype=pl.String), codes)

    def where(self, test: Callable[[str], object], codes: Indices) -> Mask:
        """Return whether each code stands for a name that passes `test`. ABSENT never does."""
        return np.array([*(bool(test(name)) for name in self._names), False]).take(codes)

    def ranks(self) -> Indices:
        """Return an array that gives, for each code, its name's place in alphabetical order."""
        return np.argsort(sorted(range(len(self._names)), key=self._names.__getitem__))

    def derive(self, name: Callable[..., str | None], *parts: Indices) -> Indices:
        """Make a new name from the names at each index of `parts`, and return the new codes.

        `name` is called once for each distinct combination, with None for ABSENT.

        >>> names = Names()
        >>> cases = np.array([names["acc"], ABSENT])
        >>> names.texts(names.derive(lambda case: case and f"np:{case}", cases)).to_list()
        ['np:acc', None]
        """
        keys = np.ravel_multi_index(
            [part + 1 for part in parts], [len(self._names) + 1] * len(parts)
        )
        distinct = np.sort(np.unique_values(keys))
        back = distinct.searchsorted(keys)
        combinations = zip(
            *np.unravel_index(distinct, [len(self._names) + 1] * len(parts)), strict=True
        )
        known = [None, *self._names]
        made = [self[name(*(known[code] for code in codes))] for codes in combinations]
        return np.array(made, np.intp).take(back)
