"""Which queries are sent: the dashboard shows them under a page, and `--trace` prints them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Listener = Callable[[str, Mapping[str, Any]], object]

_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def traced(listener: Listener) -> Iterator[None]:
    """Call `listener` with each reading query, and its parameters, that this thread sends.

    This lasts until the `with` block ends.
    """
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def note(query: str, parameters: Mapping[str, Any]) -> None:
    """Tell the listener that `traced` has set, if there is one, that a query is being sent."""
    if listener := _LISTENER.get():
        listener(query, parameters)
