"""Working through data a part at a time, so that memory follows the size of a part.

>>> parts = Parts([pl.DataFrame({"n": [1, 2]}), pl.DataFrame({"n": [3]})])
>>> parts.apply(pl.DataFrame.head, 1).tally(pl.DataFrame.sum)["n"].to_list()
[1, 3]
"""

import io
import pickle
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

import polars as pl

Part = TypeVar("Part")
Made = TypeVar("Made")
Given = ParamSpec("Given")


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, pl.DataFrame):
            return NotImplemented
        return pl.read_ipc, (value.write_ipc(None, compression="lz4").getvalue(),)


def pickled(value: object) -> bytes:
    """Anything that has tables in it, with those compressed."""
    _Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()


class Parts(Generic[Part]):
    """Parts in memory or, `on_disk`, in a nameless temporary file that goes with them."""

    def __init__(self, parts: Iterable[Part] = (), on_disk: bool = False) -> None:
        self._file = TemporaryFile() if on_disk else None  # noqa: SIM115
        self._held: list[Any] = []  # each part, or where it starts in the file
        if self._file:
            weakref.finalize(self, self._file.close)
        for part in parts:
            self.append(part)

    def append(self, part: Part) -> None:
        """Put a part after the others."""
        self._held.append(self._file.seek(0, io.SEEK_END) if self._file else part)
        if self._file:
            _Pickler(self._file).dump(part)

    def __getitem__(self, number: int) -> Part:
        part: Part = self._held[number]
        if self._file:
            self._file.seek(self._held[number])
            part = pickle.load(self._file)
        return part

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, range(len(self._held)))

    def drained(self) -> Iterator[Part]:
        """The parts in turn, each of which is then let go."""
        while self._held:
            yield self[0]
            del self._held[0]

    def tally(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Made:
        """Run `step` on each part, and concatenate its tables (or named tuples of tables)."""
        made: list[Any] = self._each(step, a, k)
        if isinstance(made[0], pl.DataFrame):
            return cast(Made, pl.concat(made))
        return cast(Made, made[0]._make(map(pl.concat, zip(*made, strict=True))))

    def apply(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> "Parts[Made]":
        """Run `step` on each part to make new parts. The old ones are freed on the way."""
        return Parts(self.streamed(step, *a, **k), bool(self._file))

    def streamed(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Iterator[Made]:
        """The same, with each result made only when it is asked for."""
        return (step(part, *a, **k) for part in self.drained())

    def joined(
        self, groups: Iterable[Sequence[int]], join: Callable[[list[Part]], Made]
    ) -> "Parts[Made]":
        """A new part for each group of these, which are given by their numbers."""
        return Parts((join([self[number] for number in own]) for own in groups), bool(self._file))

    def _each(self, step: Callable[..., Made], a: Any, k: Any) -> list[Made]:
        return [step(part, *a, **k) for part in self]
