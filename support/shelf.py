"""Keeping values in a temporary file, to free memory until they are needed."""

import io
import pickle
import weakref
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile, gettempdir
from threading import Lock
from typing import Any, TypeVar

from valgraph.support.packing import pickled

Value = TypeVar("Value")


class Shelf:
    """A nameless temporary file that threads share. It lasts while a value on it can be fetched.

    >>> Shelf().put({"a": 1})()
    {'a': 1}
    """

    def __init__(self) -> None:
        self._file, self._lock = TemporaryFile(), Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, value: Value) -> Callable[[], Value]:
        """Write a value to the file, and return a function that reads it back."""
        content = pickled(value)
        try:
            with self._lock:
                start = self._file.seek(0, io.SEEK_END)
                self._file.write(content)
                self._file.flush()
        except OSError as error:
            cause = f"cannot write to {gettempdir()}: {error.strerror}"
            raise OSError(f"{cause}; TMPDIR chooses another temporary folder") from error
        return partial(self._fetch, start, len(content))

    def _fetch(self, start: int, size: int) -> Any:
        with self._lock:
            self._file.seek(start)
            content = self._file.read(size)
        return pickle.loads(content)
