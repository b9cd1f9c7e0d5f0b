"""The shape of the slots table, and what every rule does with it."""

import polars as pl

from valgraph.loader.profile import Profile
from valgraph.loader.trees import CASE

ROLE = pl.Enum(
    [
        "subject",
        "object",
        "indirect",
        "oblique",
        "clause",
        "open",
        "adverb",
        "particle",
        "reflexive",
    ]
)
SLOTS = pl.Schema(
    {
        "row": pl.UInt32(),
        "verb": pl.UInt32(),
        "slot": pl.String(),
        "role": ROLE,
        "word": pl.UInt32(),
        "filler": pl.UInt32(),
        "surface": CASE,
        "noise": pl.String(),
    }
)
role = pl.col("role")


def as_slots(table: pl.DataFrame, **columns: pl.Expr) -> pl.DataFrame:
    """A table with the columns of a slots table; those not given or present are null."""
    table = table.with_columns(**columns)
    return (
        table.select(
            (pl.col(name) if name in table.columns else pl.lit(None)).cast(kind).alias(name)
            for name, kind in SLOTS.items()
        )
        if len(table)
        else pl.DataFrame(schema=SLOTS)
    )


def of_verb(verbs: pl.DataFrame, value: str | pl.Expr) -> pl.Expr:
    """In a table with `row`: something about the verb of each line."""
    return pl.lit(verbs.with_columns(_value=value)["_value"]).gather(pl.col("row"))


def any_slot(verbs: pl.DataFrame, slots: pl.DataFrame, condition: pl.Expr) -> pl.Expr:
    """In a table with `row`: whether its verb has a slot that meets the condition."""
    rows = slots.select(pl.col("row").filter(condition)).to_series()
    found = pl.repeat(False, len(verbs), eager=True).scatter(rows, True)
    return pl.lit(found).gather(pl.col("row"))


def core_slot(profile: Profile, name: str) -> pl.Expr:
    """The slot of a plain subject, object or indirect object."""
    by_case = {"subject": "np:nom", "object": "np:acc", "indirect": "np:dat"}
    by_role = {"subject": "np:subj", "object": "np:obj", "indirect": "np:iobj"}
    return pl.lit((by_case if profile.marks_case else by_role)[name])
