"""Which of a verb's uses a decision picks out: by their ids, a schema, an idiom or a pattern."""

import polars as pl

from valgraph.model.decisions import Decision
from valgraph.model.search.inventory import Inventory
from valgraph.model.search.patterns import Term, parse_pattern
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import Counted


def picked(decision: Decision, counted: Counted) -> pl.Expr:
    """A condition on the uses: all that the decision asks for."""
    conditions = [pl.lit(True)]
    if decision.uses:
        conditions.append(USE_ID.is_in(decision.uses))
    if decision.schema:
        conditions.append(pl.col("schema") == decision.schema)
    if decision.idiom:
        conditions.append(pl.col("idiom") == decision.idiom)
    if decision.pattern:
        phrases = _phrases(counted)
        for term in parse_pattern(decision.pattern):
            conditions.append(pl.col("row").is_in(_fitting(term, phrases).implode()))
    return pl.all_horizontal(conditions).fill_null(False)


def _phrases(counted: Counted) -> pl.DataFrame:
    """Each phrase under its slot and as it was seen, also where it was taken for an adjunct."""
    kept = "row", pl.col("head").str.to_lowercase(), pl.col("category").cast(pl.String)
    return pl.concat(
        [
            counted.arguments.select(*kept, "slot"),
            counted.arguments.select(*kept, slot="offer"),
            counted.adjuncts.select(*kept, "slot"),
        ]
    )


def _fitting(term: Term, phrases: pl.DataFrame) -> pl.Series:
    if term.slot:
        slots = Inventory(tuple(phrases["slot"].unique()), {}).covered(term.slot)
        phrases = phrases.filter(pl.col("slot").is_in(slots))
    if term.category:
        phrases = phrases.filter(category=term.category)
    if term.word:
        phrases = phrases.filter(head=term.word)
    return phrases["row"]
