"""How two sets of counts differ in their schemata, by effect size with an interval.

The effect is the difference of a schema's two shares. Its interval is Newcombe's (1998), from the
Wilson intervals of the shares, which behave with small counts and with none. Bonferroni's
correction widens each, so that ranking thousands of them does not bring chance to the top.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

from valgraph.model.comparison import Difference
from valgraph.model.entry import Count, tidy

ERROR_RATE = 0.05

Counts = Mapping[str, Count]


def wilson(count: float, uses: float, z: float) -> tuple[float, float]:
    """The score interval of a share."""
    spread = z * math.sqrt(z * z + 4 * count * max(1 - count / uses, 0))
    middle, scale = 2 * count + z * z, 2 * (uses + z * z)
    return (middle - spread) / scale, (middle + spread) / scale


def newcombe(
    first: tuple[float, float], second: tuple[float, float], z: float
) -> tuple[float, float, float]:
    """The difference of two shares, each given as count and uses, and the ends of its interval.

    >>> [round(figure, 4) for figure in newcombe((56, 70), (48, 80), 1.96)]
    [0.2, 0.0524, 0.3339]
    """
    one, other = first[0] / first[1], second[0] / second[1]
    (one_low, one_high), (other_low, other_high) = wilson(*first, z), wilson(*second, z)
    return (
        one - other,
        one - other - math.hypot(one - one_low, other_high - other),
        one - other + math.hypot(one_high - one, other - other_low),
    )


def differences(
    pairs: Mapping[str, tuple[Counts, Counts]], totals: Sequence[Count] | None = None
) -> list[Difference]:
    """For each verb's two sets of counts, each schema's difference; the surest first.

    Shares are of the two `totals`, or else of the sum of each set.
    """
    keys = {verb: sorted({*one, *other}) for verb, (one, other) in pairs.items()}
    z = NormalDist().inv_cdf(1 - ERROR_RATE / 2 / max(sum(map(len, keys.values())), 1))
    found = []
    for verb, sides in pairs.items():
        uses = totals or [tidy(sum(side.values())) for side in sides]
        for key in keys[verb] if all(uses) else ():
            first, second = ((side.get(key, 0), n) for side, n in zip(sides, uses, strict=True))
            difference, low, high = (round(each, 4) for each in newcombe(first, second, z))
            found.append(Difference(verb, key, *first, *second, difference, low, high))
    return sorted(found, key=lambda each: (-max(each.low, -each.high), each.verb, each.schema))
