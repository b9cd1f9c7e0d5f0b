"""Working through data a part at a time, so that memory follows the size of a part.

>>> parts = Parts([pl.DataFrame({"n": [1, 2]}), pl.DataFrame({"n": [3]})])
>>> parts.apply(pl.DataFrame.head, 1).tally(pl.DataFrame.sum)["n"].to_list()
[1, 3]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

import polars as pl

from valgraph.support.garbage import release_freed
from valgraph.support.shelf import Shelf
from valgraph.support.threads import in_threads

Part = TypeVar("Part")
Other = TypeVar("Other")
Made = TypeVar("Made")
Given = ParamSpec("Given")
# polars spreads each large operation itself. A second part fills the gaps between them.
THREADS = 2


class Parts(Generic[Part]):
    """Parts in memory or `on_disk`.

    A step that is applied waits for the next tally, so that one visit to each part serves both.
    """

    def __init__(self, parts: Iterable[Part] = (), on_disk: bool = False) -> None:
        self._shelf = Shelf() if on_disk else None
        self._held: list[Any] = []  # for each part, what gives it
        self._has_waiting_steps = False
        for part in parts:
            self.append(part)

    def append(self, part: Part) -> None:
        """Put a part after the others."""
        self._held.append(self._put(part))

    def shelve(self) -> None:
        """If there are several parts, let each go on disk once it has next been visited."""
        if len(self) > 1 and not self._shelf:
            self._shelf, self._has_waiting_steps = Shelf(), True

    def __len__(self) -> int:
        return len(self._held)

    def __getitem__(self, number: int) -> Part:
        if self._has_waiting_steps:
            self._each(lambda _: None)
        return cast(Part, self._held[number]())

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, range(len(self)))

    def tally(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Made:
        """Run `step` on each part, and concatenate its tables (or tuples of tables)."""
        return cast(Made, _concatenated(self._each(step, *a, **k)))

    def apply(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> "Parts[Made]":
        """Put what `step` makes of each part in its place, and give these same parts."""
        return self._then(partial(_run, step, [each], a, k) for each in self._drained())

    def apply_beside(
        self, others: "Parts[Other]", step: Callable[[Part, Other], Made]
    ) -> "Parts[Made]":
        """The same for a step that also takes the part with the same number among the `others`."""
        pairs = zip(self._drained(), others._drained(), strict=True)
        return self._then(partial(_run, step, pair, (), {}) for pair in pairs)

    def derived(self, step: Callable[[Part], Made], on_disk: bool = False) -> "Parts[Made]":
        """New parts that `step` makes of these. They wait on disk if these do, or if asked to."""
        made: Parts[Made] = Parts(on_disk=bool(self._shelf) or (on_disk and len(self) > 1))
        made._held = self._each(lambda part: made._put(step(part)))
        return made

    def streamed(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Iterator[Made]:
        """Like `apply`, with each result made while the one before it is being used."""
        return in_threads(lambda each: step(each(), *a, **k), self._drained(), threads=1)

    def joined(
        self, groups: Iterable[Sequence[int]], join: Callable[[list[Part]], Made]
    ) -> "Parts[Made]":
        """A new part for each group of these, which are given by their numbers."""
        pieces = list(self._drained())
        owned = ([pieces[number] for number in group] for group in groups)
        return self._then(partial(_join, join, own) for own in owned)

    def _put(self, part: Part) -> Callable[[], Part]:
        return self._shelf.put(part) if self._shelf else lambda: part

    def _then(self, makers: Iterable[Callable[[], Made]]) -> "Parts[Made]":
        self._held, self._has_waiting_steps = list(makers), True
        self._shelf = self._shelf and Shelf()  # the old one goes with the last part on it
        return cast(Parts[Made], self)

    def _drained(self) -> Iterator[Any]:
        while self._held:
            yield self._held.pop(0)

    def _each(self, step: Callable[..., Made], *a: Any, **k: Any) -> list[Made]:
        def visit(number: int) -> Made:
            part = self._held[number]()
            if self._has_waiting_steps:
                self._held[number] = self._put(part)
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
