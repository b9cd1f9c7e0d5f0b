"""Which queries are sent: the dashboard shows them under a page, and `--trace` prints them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Listener = Callable[[str, Mapping[str, Any]], object]

_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def traced(listener: Listener) -> Iterator[None]:
    """Tell the listener of each query that reads, with its parameters, within this thread."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def note(query: str, parameters: Mapping[str, Any]) -> None:
    """Tell whoever listens that a query is being sent."""
    if listener := _LISTENER.get():
        listener(query, parameters)
