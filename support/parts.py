"""Working through data a part at a time, so that memory follows the size of a part.

A large corpus does not fit in memory, so its parts can wait in a temporary file. `apply` changes
each part, and `tally` gathers a small result from each:

>>> parts = Parts([pl.DataFrame({"n": [1, 2]}), pl.DataFrame({"n": [3]})])
>>> parts.apply(pl.DataFrame.head, 1).tally(pl.DataFrame.sum)["n"].to_list()
[1, 3]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

import polars as pl

from valgraph.support.garbage import release_freed
from valgraph.support.shelf import Shelf
from valgraph.support.threads import in_threads

Part = TypeVar("Part")
Other = TypeVar("Other")
Made = TypeVar("Made")
Given = ParamSpec("Given")
# How many parts are worked on at once. polars runs each large operation on several threads itself,
# and a second part fills the gaps between those operations.
THREADS = 2
# A new Neo4j is slow to take the first results, and their maker should not have to wait for it.
_RESULTS_AHEAD = 1


class Parts(Generic[Part]):
    """A sequence of parts, which are kept in memory or, with `on_disk`, in a temporary file.

    Applying a step is lazy. It runs when the parts are next read, as by `tally`, so that each part
    is loaded only once for both.
    """

    def __init__(self, parts: Iterable[Part] = (), on_disk: bool = False) -> None:
        self._shelf = Shelf() if on_disk else None
        self._items: list[Any] = []  # for each part, a function that returns it
        self._has_waiting_steps = False
        for part in parts:
            self.append(part)

    def append(self, part: Part) -> None:
        """Put a part after the others."""
        self._items.append(self._put(part))

    def spill_to_disk(self) -> None:
        """Move the parts to a temporary file as they are next read, unless there is only one."""
        if len(self) > 1 and not self._shelf:
            self._shelf, self._has_waiting_steps = Shelf(), True

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: int) -> Part:
        if self._has_waiting_steps:
            self._each(lambda _: None)
        return cast(Part, self._items[number]())

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, range(len(self)))

    def tally(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Made:
        """Run `step(part, *a, **k)` on each part, and return its tables concatenated.

        If `step` returns a tuple of tables, the result is a tuple of concatenated tables.
        """
        return cast(Made, _concatenated(self._each(step, *a, **k)))

    def apply(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> "Parts[Made]":
        """Replace each part with `step(part, *a, **k)`, lazily, and return self."""
        return self._then(partial(_run, step, [each], a, k) for each in self._drained())

    def apply_pairwise(
        self, others: "Parts[Other]", step: Callable[[Part, Other], Made]
    ) -> "Parts[Made]":
        """Replace each part with `step(part, other)`, lazily, and return self.

        `other` is the part with the same number in `others`, which is left empty.
        """
        pairs = zip(self._drained(), others._drained(), strict=True)
        return self._then(partial(_run, step, pair, (), {}) for pair in pairs)

    def derived(self, step: Callable[[Part], Made], on_disk: bool = False) -> "Parts[Made]":
        """Return new parts, `step(part)` for each of these, which stay as they are.

        The new parts are kept on disk if these are, or with `on_disk` if there are several.
        """
        made: Parts[Made] = Parts(on_disk=bool(self._shelf) or (on_disk and len(self) > 1))
        made._items = self._each(lambda part: made._put(step(part)))
        return made

    def streamed(
        self,
        step: Callable[Concatenate[Part, Given], Iterable[Made]],
        *a: Given.args,
        **k: Given.kwargs,
    ) -> Iterator[list[Made]]:
        """For each part in order, yield a list of what `step(part, *a, **k)` gives.

        The parts are used up. The lists are made in other threads while the caller works on the
        earlier ones. Only one part is in `step` at a time, which bounds the memory. But if `step`
        returns a generator, that runs while the next part is in `step`.
        """
        one_at_a_time = Lock()

        def made(fetch: Callable[[], Part]) -> list[Made]:
            part = fetch()
            with one_at_a_time:
                items = step(part, *a, **k)
            del part
            return list(items)

        return in_threads(made, self._drained(), THREADS, _RESULTS_AHEAD)

    def joined(
        self, groups: Iterable[Sequence[int]], join: Callable[[list[Part]], Made]
    ) -> "Parts[Made]":
        """Replace the parts with `join` of each group of them, lazily, and return self.

        Each of the `groups` lists the numbers of its parts.
        """
        pieces = list(self._drained())
        owned = ([pieces[number] for number in group] for group in groups)
        return self._then(partial(_join, join, own) for own in owned)

    def _put(self, part: Part) -> Callable[[], Part]:
        """Keep a part in memory or on disk, and return a function that fetches it."""
        return self._shelf.put(part) if self._shelf else lambda: part

    def _then(self, makers: Iterable[Callable[[], Made]]) -> "Parts[Made]":
        """Replace the parts with functions that will make the new ones, and return self."""
        self._items, self._has_waiting_steps = list(makers), True
        # The old temporary file is deleted once no part is left in it.
        self._shelf = self._shelf and Shelf()
        return cast(Parts[Made], self)

    def _drained(self) -> Iterator[Any]:
        """Remove the items one by one, and yield each."""
        while self._items:
            yield self._items.pop(0)

    def _each(self, step: Callable[..., Made], *a: Any, **k: Any) -> list[Made]:
        """Run any waiting steps and then `step` on each part, and return the results of `step`."""

        def visit(number: int) -> Made:
            part = self._items[number]()
            if self._has_waiting_steps:
                self._items[number] = self._put(part)
            return step(part, *a, **k)

        made = list(in_threads(visit, range(len(self)), THREADS))
        self._has_waiting_steps = False
        release_freed()
        return made


def _run(step: Callable[..., Made], parts: Iterable[Callable[[], Any]], a: Any, k: Any) -> Made:
    return step(*(each() for each in parts), *a, **k)


def _join(join: Callable[[list[Part]], Made], parts: Iterable[Callable[[], Part]]) -> Made:
    return join([each() for each in parts])


def _concatenated(made: Sequence[Any]) -> Any:
    if isinstance(made[0], pl.DataFrame):
        return pl.concat(made)
    return getattr(made[0], "_make", tuple)(map(_concatenated, zip(*made, strict=True)))
