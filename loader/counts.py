"""Counts made elsewhere, or by `extract`, as observations."""

from collections.abc import Callable, Collection

import polars as pl

from valgraph.loader import examples
from valgraph.loader.profile import Profile
from valgraph.loader.tables import LINE, Table
from valgraph.model import observations
from valgraph.model.categories import parse_category
from valgraph.model.errors import InputError
from valgraph.model.observations import IS_TYPED, KINDS, NONE, PER_SLOT, SEPARATOR, TRAITS
from valgraph.model.slots import CASES, MAX_WORD_LENGTH, NO_SLOTS, parse_slots

REQUIRED = ("verb", "schema", "count")
_TEXT_COLUMNS = (
    "verb",
    "schema",
    *PER_SLOT,
    "aspect",
    "voice",
    "negated",
    "group",
    "text",
    "sentence_id",
)
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_VOICES = ("active", "passive", "impersonal")


def read_counts(table: Table, profile: Profile, digest: str) -> pl.DataFrame:
    """The observations of a counts table. `digest` keeps its groups apart from other files'."""
    table.rows = table.rows.with_columns(_as_text(table, name) for name in _TEXT_COLUMNS)
    table.refuse(pl.col("verb").str.len_chars() > MAX_WORD_LENGTH, "is too long for a verb", "verb")
    for name, allowed in (("negated", tuple(_TRUTH)), ("voice", _VOICES)):
        table.refuse(
            ~_lower(name).is_in(allowed), f"is not a value of {name}: {', '.join(allowed)}", name
        )
    written = table.parsed("schema", parse_slots)
    schemata = pl.DataFrame(
        {"schema": list(written), "slot": [list(slots) for slots in written.values()]},
        {"schema": pl.String, "slot": pl.List(pl.String)},
    )
    table.rows = rows = (
        table.rows.drop("slot", "row", strict=False)
        .join(schemata, on="schema", maintain_order="left")
        .with_columns(
            count=table.numbers("count"), row=LINE, verb=_lower("verb").str.replace_all(r"\s+", " ")
        )
    )
    slots = _checked(table, _slots(table), profile)

    marker = f" {profile.reflexive_word}"
    reflexive = rows.filter(
        pl.col("verb").str.ends_with(marker), ~pl.col("slot").list.contains(profile.reflexive_slot)
    )
    added = reflexive.select("row").with_columns(slot=pl.lit(profile.reflexive_slot))
    joined = observations.join_slots(pl.concat([slots, added], how="diagonal").sort("row", "slot"))
    rows = (
        rows.drop(*PER_SLOT)
        .rename({"schema": "written"})
        .join(joined, on="row", how="left", maintain_order="left")
    )
    rows = rows.with_columns(
        pl.col("verb").str.strip_suffix(marker),
        pl.col("schema").fill_null(NO_SLOTS),
        aspect=_lower("aspect").str.head(20),
        negated=_lower("negated").replace_strict(_TRUTH, default=None),
        voice=_lower("voice"),
        group=f"{digest[:12]}:" + pl.col("group"),
    )
    return observations.complete(_with_sentences(rows.filter(pl.col("count") > 0)))


def _lower(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase()


def _as_text(table: Table, name: str) -> pl.Expr:
    kind = table.rows.schema.get(name)
    if kind is None:
        return pl.lit(None, pl.String).alias(name)
    if kind == pl.List(pl.String):
        return pl.col(name).list.eval(pl.element().fill_null(NONE)).list.join(SEPARATOR)
    if kind.is_nested() or kind == pl.Binary:
        raise InputError(f"the column {name} is not text", table.file.name)
    return pl.col(name).cast(pl.String)


def _slots(table: Table) -> pl.DataFrame:
    """One line for each slot. Values may be given for every slot, or for the typed ones alone."""
    slots = (
        table.rows.select("row", "slot", place=pl.int_ranges(pl.col("slot").list.len()))
        .explode("slot", "place")
        .with_columns(typed=IS_TYPED)
    )
    for column, value in PER_SLOT.items():
        given = table.rows.select("row", values=pl.col(column).str.split(SEPARATOR)).drop_nulls()
        lines = slots.join(given, on="row", how="left", maintain_order="left")
        size = pl.col("values").list.len()
        place = (
            pl.when(size == pl.len().over("row"))
            .then("place")
            .when(size == pl.col("typed").sum().over("row"), "typed")
            .then(pl.col("typed").cum_sum().over("row") - 1)
        )
        misfits = lines.filter(
            size != pl.len().over("row"), size != pl.col("typed").sum().over("row")
        )
        table.refuse(
            pl.col("row").is_in(misfits["row"].implode()),
            f"does not give one of the {column} for each slot, joined by {SEPARATOR}, with {NONE} for none",
            column,
        )
        cell = pl.col("values").list.get(place).str.strip_chars().replace([NONE, ""], None)
        slots = slots.with_columns(lines.select(cell.alias(value)).to_series())
    return slots.drop("place")


def _checked(table: Table, slots: pl.DataFrame, profile: Profile) -> pl.DataFrame:
    def one_of(allowed: Collection[str], what: str) -> Callable[[str], str]:
        def parse(text: str) -> str:
            if text.lower() not in allowed:
                raise InputError(f"{text[:60]!r} is not a {what}: {', '.join(sorted(allowed))}")
            return text.lower()

        return parse

    parsers = {
        "category": parse_category,
        "kind": one_of(KINDS, "kind"),
        "trait": one_of(TRAITS, "trait"),
        "case": one_of(CASES, "case"),
    }
    for name, parse in parsers.items():
        values = table.parsed(name, parse, slots.rename({"row": LINE}))
        slots = slots.with_columns(pl.col(name).replace(values))
    is_pronoun = _lower("head").is_in(list(profile.pronoun_categories))
    usual_kind = (
        pl.when(is_pronoun)
        .then(pl.lit("pronoun"))
        .when(pl.col("head").is_not_null())
        .then(pl.lit("noun"))
    )
    return slots.with_columns(
        head=pl.col("head").str.head(MAX_WORD_LENGTH),
        kind=pl.when("typed").then(pl.coalesce("kind", usual_kind)),
        category=pl.when("typed").then("category"),
    )


def _with_sentences(rows: pl.DataFrame) -> pl.DataFrame:
    """Keep the spans and ranks that `extract` wrote, and rank other tables' sentences here."""
    if all(rows.schema.get(name) == kind for name, kind in observations.SENTENCE.items()):
        fits = (pl.col("written") == pl.col("schema")) & pl.col("text").is_not_null()
        return rows.with_columns(
            pl.when(fits).then(pl.col("starts", "ends")),
            rank=pl.when(pl.col("text").is_not_null()).then("rank"),
        )
    zeros = pl.zeros(len(rows), pl.Int64, eager=True)
    rank = examples.rank(rows["text"].fill_null(""), zeros, zeros)
    return rows.drop("starts", "ends", strict=False).with_columns(
        rank=pl.when(pl.col("text").is_not_null()).then(rank)
    )
