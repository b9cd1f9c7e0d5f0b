"""The interface through which long jobs report their progress."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

# A function that is told how many more steps have been done.
Advance = Callable[[float], None]


class Progress(Protocol):
    """A function that starts showing a stage called `label`, of `total` steps (None if unknown).

    It returns a context manager, which provides the function that advances the stage.
    """

    def __call__(
        self, label: str, total: float | None = None
    ) -> AbstractContextManager[Advance]: ...


@contextmanager
def silent(label: str, total: float | None = None) -> Iterator[Advance]:
    """Show no progress. This is the Progress to use when nobody is watching."""
    yield lambda steps: None
