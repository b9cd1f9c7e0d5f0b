"""Running work on several threads.

This gains time because polars, numpy and the Neo4j driver's waiting all let other threads run.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, ahead: int = 0
) -> Iterator[Result]:
    """Yield `work(item)` for each item in order, running up to `threads` of them at once.

    Unlike Executor.map, which reads all its input at once, this keeps only as many results
    ready as it has threads, and `ahead` more. Those let the threads go on while the caller is slow.

    >>> list(in_threads(abs, range(-2, 2), threads=2))
    [2, 1, 0, 1]
    """
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            del item
            if len(pending) > threads + ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
