"""The ids by which decisions and articles name uses, and how they follow a use into a new parse."""

from collections.abc import Mapping

import polars as pl

from valgraph.model.tables.observations import USE_ID, use_keys


def ids_of(uses: pl.DataFrame) -> pl.Series:
    """The id of each use."""
    return uses.select(USE_ID).to_series()


def keys_of(ids: list[str], uses: pl.DataFrame) -> dict[str, str]:
    """For those of these ids that the uses have, the keys by which they can be followed."""
    named = uses.filter(USE_ID.is_in(ids))
    return {use: key for use, key in zip(ids_of(named), use_keys(named), strict=True) if key}


def followed(keys: Mapping[str, str], uses: pl.DataFrame) -> dict[str, str]:
    """The new id of each use whose old one is gone, given the key of each old one.

    An id changes with the spacing and punctuation of its sentence, as when a source is parsed anew.
    """
    ids = ids_of(uses)
    if not (lost := keys.keys() - set(ids.filter(ids.is_in(list(keys))))) or uses.is_empty():
        return {}
    by_key = dict(sorted(zip(use_keys(uses).fill_null(""), ids.fill_null(""), strict=True)))
    return {use: by_key[keys[use]] for use in lost if keys[use] and keys[use] in by_key}
