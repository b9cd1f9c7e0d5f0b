"""The lines of a concordance, and what to choose them by."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from valgraph.model.entries.schemata import Span
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    is_marker,
    schema_key,
    slots_of,
    typed,
)

Order = Literal["best", "filler", "document", "random", "unsure"]
# What put a use where it is. A person did it by line or by rule, or marked it as a misparse.
Placer = Literal["line", "rule", "spread", "draft", "misparse"]
ASSIGNING: tuple[Placer, ...] = ("line", "rule")
BY_A_PERSON: tuple[Placer, ...] = (*ASSIGNING, "misparse")
Metadata = Mapping[tuple[str, str | None], dict[str, str]]  # by source and document


def any_of(values: Iterable[str]) -> str:
    """What chooses the uses that have any of several slots, or any of several fillers."""
    return "|".join(values)


def any_schema(keys: Iterable[str]) -> str:
    """What chooses the uses of any of several schemata, such as those of a pattern."""
    return "; ".join(keys)


def values_in(text: str | None) -> list[str]:
    """The reverse of `any_of`."""
    return [each.strip() for each in (text or "").split("|") if each.strip()]


def schemata_in(text: str | None) -> list[str]:
    """The reverse of `any_schema`."""
    return [each.strip() for each in (text or "").split("; ") if each.strip()]


class Line(Struct, frozen=True, kw_only=True):
    """One stored use of a verb, in its sentence.

    `schema` is the one that it counts for, if any, and `observed` has all its phrases. `meaning` is
    the id of its meaning, and `idiom` the label of its idiom. `metadata` is that of its document.
    `heads` has the lemma in each of its phrases. A use that `spread` placed has a `confidence`.
    """

    id: str
    verb: str
    text: str
    spans: tuple[Span, ...]
    sentence_id: str | None
    document: str | None
    source: str
    schema: str | None
    observed: str
    meaning: str | None = None
    placed_by: Placer | None = None
    confidence: float | None = None
    idiom: str | None = None
    pinned: bool = False
    metadata: dict[str, str] = {}
    heads: dict[str, str] = {}

    @property
    def markers(self) -> tuple[str, ...]:
        """Its reflexive marker and its particles."""
        return tuple(filter(is_marker, slots_of(self.schema or self.observed)))

    @property
    def possible_idioms(self) -> list[str]:
        """The key of the idiom that each noun would make with the verb. A subject's comes last."""
        return [
            schema_key([f"{slot}={self.heads[slot].lower()}", *self.markers])
            for slot in sorted(typed(self.heads), key=lambda slot: slot in SUBJECT_SLOTS)
            if "#" not in slot and " " not in self.heads[slot]
        ]


class Choice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Which of a verb's uses are wanted, and in what order. None asks for nothing in particular.

    schema    those that count for it or, if it was dropped, those in which it was observed
    compound  with `schema`: those of the compound frame of this number, from 1
    frame     with `schema`: those of this simple frame, such as `food|person`
    slot      those that fill it; with `filler` or `category`, by that
    evidence  those that show a sign, by its key in `Schema.evidence`, such as `negated`
    meaning   those of the meaning that has this id, number or label
    placed_by those that were placed so; `person` is by line or rule, `nothing` leaves no meaning,
              and the `unsorted` count for a schema but have no meaning
    idiom     those of the idiom that has this key, label or citation
    text      those whose sentence holds it, letter case aside
    use       the one of this id
    pattern   those that a rule with this pattern would fit, such as `np:acc=food np:dat`

    `schema` may list several, parted by `; `. So may `slot`, `filler`, `meaning` and `use`, parted
    by `|`.
    """

    schema: str | None = None
    compound: int | None = None
    frame: str | None = None
    slot: str | None = None
    filler: str | None = None
    category: str | None = None
    evidence: str | None = None
    meaning: str | None = None
    placed_by: Placer | Literal["person", "nothing", "unsorted"] | None = None
    idiom: str | None = None
    source: str | None = None
    document: str | None = None
    text: str | None = None
    use: str | None = None
    pattern: str | None = None
    order: Order = "best"
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0

    @property
    def names_part_of_entry(self) -> bool:
        """Whether it asks for something that the lemma's entry has under either headword."""
        named = self.schema, self.meaning, self.placed_by, self.idiom, self.use
        return any(named) or self.slot in REFLEXIVE_SLOTS
