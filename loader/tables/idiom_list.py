"""A user's own list of idioms."""

from functools import partial

import polars as pl

from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import Profile
from valgraph.loader.tables.table import Table
from valgraph.loader.tables.variants import usual_slots
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    idiom_key,
    parse_headword,
    schema_key,
    slots_of,
)
from valgraph.model.tables.stages import IDIOM_LIST, IdiomList


def read_idioms(file: InputFile) -> IdiomList:
    """Read a table of `verb` and `idiom`. An idiom is written as fixed slots: `np:acc=udział`."""
    table = Table(file, list(IDIOM_LIST))
    if table.rows.is_empty():
        raise InputError("the table has no idiom", file.name)
    table.parsed("idiom", partial(idiom_key, reflexive=False, lang=""))
    rows = set()
    for verb, written in table.rows.select(pl.col(IDIOM_LIST).cast(pl.String)).iter_rows():
        lemma, reflexive = parse_headword(verb)
        rows.add((lemma, idiom_key(written, reflexive, "")))
    return pl.DataFrame(sorted(rows), IDIOM_LIST, orient="row")


def usual_idioms(idioms: IdiomList, profile: Profile) -> IdiomList:
    """Rename the idioms' slots and reflexive marker to those of the language's corpora."""

    def usual(key: str) -> str:
        names = usual_slots(slots_of(key), profile)
        words = ("".join(slot.partition("=")[1:]) for slot in key.split(" "))
        return schema_key(
            profile.reflexive_slot if name in REFLEXIVE_SLOTS else name + word
            for name, word in zip(names, words, strict=True)
        )

    keys = {key: usual(key) for key in idioms["idiom"].unique()}
    return idioms.with_columns(pl.col("idiom").replace(keys)).unique().sort(*IDIOM_LIST)
