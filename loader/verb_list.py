"""A language's list of verbs, and the repair of a tagger's lemmas from their forms.

The list has a row for each `verb`, with its `aspect`, its `variants`, and whether it is `current`
(still in use). The verb's first `stem_length` letters are its stem, and the other columns hold
endings to add to that:

    endings      of its forms
    participles  of its participles
    homographs   of those forms and participles that are also forms of another word
    third        of its third person singular

scripts/make_verb_list.py makes the Polish list.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import polars as pl

from valgraph.loader.shipped import for_language
from valgraph.model.tables.stages import VERB_LIST, VerbList

# The fewest letters that a form must have for its spelling to be modernised. A shorter word too
# easily turns into another.
_SHORTEST_RESPELT = 5
_STEM = pl.col("verb").str.head("stem_length")


class _Paradigm(NamedTuple):
    verb: str
    current: bool
    endings: frozenset[str]
    participles: frozenset[str]
    homographs: frozenset[str]


@cache
def verb_list(lang: str) -> VerbList:
    """Return a language's list of verbs, which is empty if none ships.

    In the result, `third` is the whole form of the third person singular, and not just its ending.
    """
    path = for_language("verbs", lang, ".parquet")
    if path is None:
        return pl.DataFrame(schema=VERB_LIST)
    table = pl.read_parquet(path, columns=[*VERB_LIST, "stem_length"], glob=False)
    return table.with_columns(third=_STEM + pl.col("third")).select(*VERB_LIST)


@cache
def listed_verbs(lang: str) -> frozenset[str]:
    """Return the lemmas in a language's list of verbs, as a set."""
    return frozenset(verb_list(lang)["verb"])


def verb_of(form: str, is_participle: bool, lang: str, spellings: Mapping[str, str]) -> str | None:
    """Return the lemma of the one verb that has this form, or None if that is not certain.

    It is not certain if the form could be another word's, or two verbs', or if the verb is no
    longer current. `is_participle` says that the tagger took the form for a participle. `spellings`
    maps older spellings to today's, where `$` is the end of the word.

    >>> [verb_of(form, False, "pl", {}) for form in ("znalazłbym", "mają", "piekło")]
    ['znaleźć', None, None]
    """
    readings = _readings(form, lang)
    if not readings and len(form) >= _SHORTEST_RESPELT:
        respelt = f"{form}$"
        for old, new in spellings.items():
            respelt = respelt.replace(old, new + "$" * old.endswith("$"))
        readings = _readings(respelt.removesuffix("$"), lang)
    if len(readings) != 1:
        return None
    ((paradigm, ending),) = readings
    # A participle that the tagger did not take for one may be an adjective.
    fits = is_participle or ending in paradigm.endings
    return (
        paradigm.verb if fits and paradigm.current and ending not in paradigm.homographs else None
    )


@lru_cache(maxsize=50_000)
def _readings(form: str, lang: str) -> tuple[tuple[_Paradigm, str], ...]:
    """Return each listed verb that has this form, with the ending that it takes there."""
    return tuple(_splits(form, _by_stem(lang)))


def _splits(form: str, by_stem: Mapping[str, list[_Paradigm]]) -> Iterator[tuple[_Paradigm, str]]:
    for cut in range(len(form) + 1):
        for paradigm in by_stem.get(form[:cut], ()):
            if (ending := f"-{form[cut:]}") in paradigm.endings or ending in paradigm.participles:
                yield paradigm, ending


@cache
def _by_stem(lang: str) -> dict[str, list[_Paradigm]]:
    by_stem: defaultdict[str, list[_Paradigm]] = defaultdict(list)
    if path := for_language("verbs", lang, ".parquet"):
        table = pl.read_parquet(path, glob=False)
        stems = table.select(_STEM).to_series()
        columns = [table["verb"].to_list(), table["current"].to_list()]
        columns += [_as_sets(table[name]) for name in _Paradigm._fields[2:]]
        for stem, *fields in zip(stems.to_list(), *columns, strict=True):
            by_stem[stem].append(_Paradigm(*fields))
    return dict(by_stem)


def _as_sets(endings: pl.Series) -> list[frozenset[str]]:
    """Split each verb's endings into a set. Verbs that inflect alike share one set object."""
    sets = [frozenset(each.split()) for each in endings.unique().sort()]
    return [sets[rank - 1] for rank in endings.rank("dense").to_list()]
