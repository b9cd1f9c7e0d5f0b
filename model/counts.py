"""Counts of uses, as entries keep and show them."""

from collections.abc import Mapping
from operator import itemgetter

Count = int | float


def tidy(count: float) -> Count:
    """Round a count to a millionth, as it is stored, and make it an int if it is whole.

    >>> tidy(3.0), tidy(0.1 + 0.2)
    (3, 0.3)
    """
    if not count % 1:  # nearly always, and rounding is slow
        return int(count)
    rounded = round(count, 6)
    return int(rounded) if rounded % 1 == 0 else rounded


def figure(count: float) -> str:
    """Format a count for readers, with thousands marks and at most two decimals.

    >>> figure(12345), figure(2.5)
    ('12,345', '2.5')
    """
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def commonest_first(counts: Mapping[str, Count]) -> dict[str, Count]:
    """Counts in the order that entries keep them: the greatest first, and then by name."""
    if len(counts) < 2:
        return dict(counts)
    return dict(sorted(sorted(counts.items()), key=itemgetter(1), reverse=True))
