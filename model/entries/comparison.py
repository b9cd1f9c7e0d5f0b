"""The result of comparing two verbs, two sources or two sets of documents."""

from typing import Literal

from msgspec import Struct

from valgraph.model.counts import Count


class Difference(Struct, frozen=True):
    """How much commoner one schema is on the first side of a comparison than on the second.

    The schema has `first_count` of the `first_uses`, and `second_count` of the `second_uses`.
    `difference` is the first share less the second, and `low` and `high` are the ends of its
    confidence interval. `unit` tells whether the interval takes uses or documents to be
    independent.

    All the intervals of one comparison hold together with 95% confidence. So an interval that
    leaves out 0 is a finding, however many verbs were looked at.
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
        """The least size of the difference that its interval allows, or 0 if that includes 0."""
        return max(self.low, -self.high, 0)
