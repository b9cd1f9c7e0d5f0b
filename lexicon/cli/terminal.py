"""Standard error: messages and progress bars."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from valgraph.support.progress import Advance
from valgraph.support.text.characters import legible


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(legible(message), file=sys.stderr)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """A bar that goes away when its stage ends. Off a terminal there is none."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:
        task = bars.add_task(label, total=total)
        yield lambda steps: bars.advance(task, steps)
