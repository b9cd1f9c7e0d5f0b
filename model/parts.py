"""Working on a language a part at a time, so that memory does not grow with the corpus.

A *part* has all the observations of some verbs. A stage of a build first adds up what it needs to
know of the whole language, and then goes through the parts again. How verbs are dealt out to parts
never changes a result.
"""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Part = TypeVar("Part")


class Keep(Protocol):
    """Takes in all the parts, so that they can be gone through more than once."""

    def __call__(self, parts: Iterable[Part], /) -> Iterable[Part]: ...


def in_memory(parts: Iterable[Part], /) -> Iterable[Part]:
    """Keep them as they are."""
    return list(parts)
