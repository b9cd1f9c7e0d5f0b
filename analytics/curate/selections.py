"""Which of a verb's uses a decision picks out: by their ids, a schema, an idiom or a pattern."""

from collections.abc import Sequence
from itertools import zip_longest

import polars as pl
from msgspec.structs import replace

from valgraph.model.decisions import Decision
from valgraph.model.search.inventory import Inventory
from valgraph.model.search.patterns import Term, parse_pattern
from valgraph.model.tables.observations import USE_ID, use_keys
from valgraph.model.tables.stages import Counted, CountedUses


def with_use_keys(decision: Decision, uses: pl.DataFrame) -> Decision:
    """The decision, with the keys by which it can follow those of these uses that it names."""
    named = uses.filter(USE_ID.is_in(decision.named_uses))
    ids = named.select(USE_ID).to_series()
    keys = {use: key for use, key in zip(ids, use_keys(named), strict=True) if key}
    return replace(
        decision,
        use_keys=tuple(keys.get(use, "") for use in decision.named_uses),
        identical=len(ids) - ids.n_unique(),
    )


def followed(decisions: Sequence[Decision], uses: CountedUses) -> list[Decision]:
    """The decisions, each with the ids that its `uses` have now.

    An id changes with the spacing and punctuation of its sentence, as when a source is parsed anew.
    """
    uses = uses.filter(pl.col("verb").is_in([each.lemma for each in decisions if each.use_keys]))
    ids = uses.select(USE_ID).to_series()
    present, by_key = set(ids), None
    result = []
    for each in decisions:
        pairs = zip(each.named_uses, each.use_keys, strict=False)
        found: list[str] = []
        if present and (lost := [key for use, key in pairs if key and use not in present]):
            if by_key is None:
                by_key = pl.DataFrame({"id": ids, "key": use_keys(uses)})
            found = by_key.filter(pl.col("key").is_in(lost))["id"].to_list()
        result.append(replace(each, uses=(*each.named_uses, *found)))
    return result


def with_lost_uses(decisions: Sequence[Decision], uses: pl.DataFrame) -> list[Decision]:
    """The decisions that name a use which is not among these, under its id or its key."""
    present = set(uses.select(USE_ID).to_series())
    lacking = [each for each in decisions if not present.issuperset(each.uses)]
    present.update(use_keys(uses) if lacking else ())
    return [
        each
        for each in lacking
        if any(map(present.isdisjoint, zip_longest(each.uses, each.use_keys, fillvalue="")))
    ]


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
