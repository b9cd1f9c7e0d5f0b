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
# What gave a use its meaning: a label on its `line`, an author's `rule`, `spread` or the `draft`.
# `misparse` means that a person has marked it as misparsed.
Placer = Literal["line", "rule", "spread", "draft", "misparse"]
ASSIGNING: tuple[Placer, ...] = ("line", "rule")
BY_A_PERSON: tuple[Placer, ...] = (*ASSIGNING, "misparse")
Metadata = Mapping[tuple[str, str | None], dict[str, str]]  # fields, by source and document


def any_of(values: Iterable[str]) -> str:
    """Join slots, fillers, meanings or ids into a field of a Choice that matches any of them."""
    return "|".join(values)


def any_schema(keys: Iterable[str]) -> str:
    """Join the keys of schemata into a `Choice.schema`, which any of them matches."""
    return "; ".join(keys)


def values_in(text: str | None) -> list[str]:
    """Split a field of a Choice that lists several values with `|` between them."""
    return [each.strip() for each in (text or "").split("|") if each.strip()]


def schemata_in(text: str | None) -> list[str]:
    """Split a `Choice.schema` into the keys that it lists."""
    return [each.strip() for each in (text or "").split("; ") if each.strip()]


class Line(Struct, frozen=True, kw_only=True):
    """A line of a concordance: one stored use of a verb, in its sentence.

    Attributes:
        schema: The schema that it counts for, if any.
        observed: The schema as it was seen, with all its phrases.
        meaning: The id of its meaning.
        placed_by: What gave it that meaning, or `misparse` if a person marked it so.
        confidence: How sure spreading was, if spreading gave it its meaning.
        idiom: The label of its idiom.
        pinned: Whether it is one of the article's examples.
        metadata: The fields of its document, and those of its own sentence.
        heads: The lemma that heads each of its phrases, by slot.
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
        """The keys of the idioms that its nouns could each make with the verb, a subject's last."""
        return [
            schema_key([f"{slot}={self.heads[slot].lower()}", *self.markers])
            for slot in sorted(typed(self.heads), key=lambda slot: slot in SUBJECT_SLOTS)
            if "#" not in slot and " " not in self.heads[slot]
        ]


class Choice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Which of a verb's uses a concordance should have, and in what order.

    A use must meet every condition that is given. `schema` may list several values, parted by `; `.
    So may `slot`, `filler`, `meaning` and `use`, parted by `|`.

    Attributes:
        schema: The use counts for this schema or, if that was dropped, was observed with it.
        compound: With `schema`: it is in the compound frame of this number, counted from 1.
        frame: With `schema`: it has this simple frame, such as `food|person`.
        slot: It has a phrase in this slot.
        filler: It has this word, in `slot` if that is given.
        category: With `schema`: it has this category, in `slot` if that is given.
        evidence: It shows the sign with this key in `Schema.evidence`, such as `negated`.
        meaning: It has the meaning with this id, number or label.
        placed_by: This `Placer` gave it its meaning. `person` stands for `line` or `rule`,
            `nothing` for no placer, and `unsorted` for a use with a schema but no meaning.
        idiom: It is a use of the idiom with this key, label or citation.
        text: Its sentence contains this text, in any letter case.
        use: It has this id.
        pattern: A rule with this pattern, such as `np:acc=food np:dat`, would fit it.
        seed: The seed for the order `random`.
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
        """Whether it names a schema, meaning, idiom, use, `placed_by` or the reflexive marker.

        These are looked for under both headwords of a lemma, such as *uczyć* and *uczyć się*.
        """
        named = self.schema, self.meaning, self.placed_by, self.idiom, self.use
        return any(named) or self.slot in REFLEXIVE_SLOTS
