"""Renaming the slots of tables and dictionaries to the names that a corpus would give them."""

from collections.abc import Sequence

import polars as pl

from valgraph.loader.profile import Profile
from valgraph.loader.rules.prepositions import usual_spelling
from valgraph.model.grammar.slots import is_slot_word, numbered, schema_key, slots_of, typed
from valgraph.model.tables.dictionary import FRAMES, SCHEMATA, Dictionary
from valgraph.model.tables.observations import SEPARATOR


def usual_slots(slots: Sequence[str], profile: Profile) -> tuple[str, ...]:
    """Return the slots in the same order, with prepositions and complementisers in usual form.

    >>> from valgraph.loader.profile import load_profile
    >>> usual_slots(["prepnp:z:gen", "prepnp:ze:gen", "sentp:iż"], load_profile("pl"))
    ('prepnp:z:gen', 'prepnp:z:gen#2', 'sentp:że')
    """
    places = sorted(range(len(slots)), key=lambda place: int(slots[place].partition("#")[2] or 1))
    names = numbered(_usual(slots[place].partition("#")[0], profile) for place in places)
    return tuple(name for _, name in sorted(zip(places, names, strict=True)))


def _usual(slot: str, profile: Profile) -> str:
    kind, *parts = slot.split(":")
    if kind == "prepnp" or (kind == "sentp" and len(parts) > 1):
        parts[0] = usual_spelling(parts[0], profile)
    if kind == "sentp":
        parts[-1] = profile.complementisers.get(parts[-1].replace("_", " ")) or parts[-1]
    return ":".join([kind, *parts]) if all(map(is_slot_word, parts)) else slot


def usual_schemata(schemata: pl.DataFrame, profile: Profile) -> pl.DataFrame:
    """Return a table of `verb` and `schema` with its slots renamed by `usual_slots`."""
    keys = {
        key: schema_key(usual_slots(slots_of(key), profile)) for key in schemata["schema"].unique()
    }
    return schemata.with_columns(pl.col("schema").replace(keys)).unique().sort(*SCHEMATA)


def usual_dictionary(dictionary: Dictionary, profile: Profile) -> Dictionary:
    """Return a dictionary with its slots renamed by `usual_slots`.

    Renaming may reorder a schema's slots, so the categories of its frames are reordered to match.
    """
    slots = {key: usual_slots(slots_of(key), profile) for key in set(dictionary.frames["schema"])}
    rows = []
    for verb, key, frame, compound in dictionary.frames.iter_rows():
        pairs = sorted(zip(typed(slots[key]), frame.split(SEPARATOR), strict=False))
        categories = SEPARATOR.join(category for _, category in pairs)
        rows.append((verb, schema_key(slots[key]), categories, compound))
    frames = pl.DataFrame(rows, FRAMES, orient="row").sort(*FRAMES)
    return dictionary._replace(
        schemata=usual_schemata(dictionary.schemata, profile),
        frames=frames.unique([*SCHEMATA, "frame"], keep="first", maintain_order=True),
    )
