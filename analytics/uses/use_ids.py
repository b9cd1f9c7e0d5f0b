"""The ids by which decisions and articles name uses, and how a use is found again in a new parse.

An id is a hash of the sentence with the verb's offset in it. It changes if another parser spaces or
punctuates the sentence differently, and a person's label would then be lost. So a use also has a
*key*, which depends only on the sentence's letters and digits.
"""

from collections.abc import Mapping

import polars as pl

from valgraph.model.tables.observations import USE_ID, use_keys


def ids_of(uses: pl.DataFrame) -> pl.Series:
    """Return the id of each use."""
    return uses.select(USE_ID).to_series()


def keys_of(ids: list[str], uses: pl.DataFrame) -> dict[str, str]:
    """Return the key for each of these `ids` that is among the `uses` and has its sentence."""
    named = uses.filter(USE_ID.is_in(ids))
    return {use: key for use, key in zip(ids_of(named), use_keys(named), strict=True) if key}


def renewed_ids(keys: Mapping[str, str], uses: pl.DataFrame) -> dict[str, str]:
    """Find uses again whose ids have changed, and return the new id for each old one.

    `keys` has the key of each old id. An id that is still among the `uses` is left out, and so is
    one whose key no use has.
    """
    ids = ids_of(uses)
    if not (lost := keys.keys() - set(ids.filter(ids.is_in(list(keys))))) or uses.is_empty():
        return {}
    by_key = dict(sorted(zip(use_keys(uses).fill_null(""), ids.fill_null(""), strict=True)))
    return {use: by_key[keys[use]] for use in lost if keys[use] and keys[use] in by_key}
