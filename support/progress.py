"""How long jobs tell whoever is watching how far they are."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

Advance = Callable[[float], None]


class Progress(Protocol):
    """Opens a stage of `total` steps (None if unknown) and gives the function that advances it."""

    def __call__(
        self, label: str, total: float | None = None
    ) -> AbstractContextManager[Advance]: ...


@contextmanager
def silent(label: str, total: float | None = None) -> Iterator[Advance]:
    """Show nothing."""
    yield lambda steps: None
