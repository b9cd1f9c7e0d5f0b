"""The table of uses: a row for each use of a verb, with what was observed and what it counts for.

`heads` and `categories` have a value for each slot of `observed`, as a counts table has:

    observed              heads           categories
    np:acc np:nom         kawa|ojciec     food|person
    advp np:nom           tam|_           _|person
"""

from collections.abc import Mapping, Sequence

import polars as pl

from valgraph.analytics.concordance import placing
from valgraph.model.entries.headwords import verb_name
from valgraph.model.entries.outline import Outline
from valgraph.model.grammar.slots import CASES, NO_SLOTS
from valgraph.model.tables.observations import NONE, SEPARATOR, USE_ID, split_slots
from valgraph.model.tables.stages import IS_MARKED, Observations

_TEXT = pl.String()
COLUMNS = pl.Schema(
    dict.fromkeys(("id", "lang", "verb", "headword", "observed", "schema"), _TEXT)
    | dict.fromkeys(("meaning", "meaning_id", "entry_status", "idiom", "voice"), _TEXT)
    | {"negated": pl.Boolean(), "aspect": _TEXT, "count": pl.Float64()}
    | dict.fromkeys(("heads", "categories", "source", "document", "text"), _TEXT)
)


def table(
    lang: str, entries: Sequence[Outline], placings: Mapping[str, bytes], stored: Observations
) -> pl.DataFrame:
    """Make the table of uses for some entries, given their placings by verb and the observations.

    The rows are in the order of the entries, and then in that of the corpus. They have COLUMNS and
    `sentence_fields`.
    """
    uses, phrases = placing.placed(placings, stored)
    uses = uses.with_columns(marked=IS_MARKED, meaning_id="meaning").drop("meaning")
    verbs, schemata, meanings = _names(entries)
    # The placing does not know of a schema that a person has rejected since.
    is_listed = pl.col("listed").is_not_null()
    uses = uses.join(schemata, on=["verb", "schema"], how="left").with_columns(
        pl.when(is_listed).then("schema"),
        pl.when(is_listed | pl.col("schema").is_null()).then("meaning_id"),
    )
    return (
        uses.join(verbs, on=["verb", "marked"])
        .join(meanings, on=["verb", "meaning_id"], how="left")
        .join(_fillers(uses, phrases, stored), on="row", how="left")
        .sort("order", "source", "document", "line", "file", "place")
        .with_columns(USE_ID, pl.col("heads", "categories").fill_null(NONE), lang=pl.lit(lang))
        .select(*COLUMNS, "sentence_fields")
    )


def _names(entries: Sequence[Outline]) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Return three tables of the entries' names: for headwords, schemata's idioms, and meanings."""
    verbs = [
        (entry.lemma, marked, verb_name(entry.lemma, marked, entry.citing), order, entry.status)
        for order, entry in enumerate(entries)
        for marked in (False, True)
    ]
    schemata = [
        (entry.lemma, schema.key, idiom, True)
        for entry in entries
        for idiom, own in [(None, entry.schemata), *((i.label, i.schemata) for i in entry.idioms)]
        for schema in own
    ]
    meanings = [(entry.lemma, each.id, each.label) for entry in entries for each in entry.meanings]
    return (
        pl.DataFrame(
            verbs,
            {"verb": str, "marked": bool, "headword": str, "order": int, "entry_status": str},
            orient="row",
        ),
        pl.DataFrame(
            schemata, {"verb": str, "schema": str, "idiom": str, "listed": bool}, orient="row"
        ),
        pl.DataFrame(meanings, {"verb": str, "meaning_id": str, "meaning": str}, orient="row"),
    )


def _fillers(uses: pl.DataFrame, phrases: pl.DataFrame, stored: Observations) -> pl.DataFrame:
    """Return each use's `row`, with `heads` and `categories` in the order of its observed slots."""
    # An argument's `observed_as` may be only a case, such as `gen`. It was then seen in its slot.
    is_phrase = ~pl.col("observed_as").is_in(list(CASES))
    heads = split_slots(stored, "heads").select("row", "position", "head")
    named = phrases.join(heads, on=["row", "position"]).select(
        "row", "head", "category", slot=pl.when(is_phrase).then("observed_as").otherwise("slot")
    )
    observed = uses.filter(pl.col("observed") != NO_SLOTS)
    slots = observed.select("row", slot=pl.col("observed").str.split(" ")).explode("slot")
    return (
        slots.join(named, on=["row", "slot"], how="left", maintain_order="left")
        .fill_null(NONE)
        .group_by("row", maintain_order=True)
        .agg(heads="head", categories="category")
        .with_columns(pl.col("heads", "categories").list.join(SEPARATOR))
    )
