"""Two verbs, two sources or two sets of documents, side by side."""

from typing import Literal

from msgspec import Struct

from valgraph.model.counts import Count


class Difference(Struct, frozen=True):
    """One schema's count among the uses on each side, and the difference of its two shares.

    `low` and `high` bound the difference. All the intervals of one comparison hold together with
    95% confidence, so one that leaves out 0 is a finding however many verbs were looked at.
    `unit` tells what the interval takes to be independent.
    """

    verb: str
    schema: str
    first_count: Count
    first_uses: Count
    second_count: Count
    second_uses: Count
    difference: float
    low: float
    high: float
    unit: Literal["uses", "documents"] = "uses"

    @property
    def surely(self) -> float:
        """How large the difference is at least: 0 unless the interval leaves out 0."""
        return max(self.low, -self.high, 0)
