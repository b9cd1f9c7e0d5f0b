"""Tuning garbage collection, and returning freed memory to the system."""

import atexit
import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def collect_less() -> None:
    """Make garbage collection rarer for the rest of this process, and skip it at exit.

    Call it only in a process of valgraph's own, which would otherwise spend a fifth of a short task
    looking for garbage.
    """
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Collect garbage rarely: entries are millions of objects, and scanning them is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(5_000_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def release_freed() -> None:
    """Return to the system the memory that threads have freed, which glibc would keep for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
