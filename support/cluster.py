"""A Dask cluster, and parts that lie on its workers.

Nothing is scattered: every input is in a task, which the scheduler keeps. So what a lost worker
held is worked out again by the others.

The workers' results are merged, and hold hashes that differ between versions of polars. So every
task first checks that its worker has the client's valgraph and polars. A check on connecting would
miss the workers that join later.
"""

import logging
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, cast
from uuid import uuid4

import polars as pl

from valgraph.model.errors import InputError, ValgraphError
from valgraph.support.garbage import seldom_collecting
from valgraph.support.packing import pickled
from valgraph.support.parts import Given, Made, Other, Part, Parts
from valgraph.support.program import program

if TYPE_CHECKING:
    from distributed import Client, Future

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
_VALUES_SHARED = 6


class Cluster:
    """Runs functions on the workers, and turns whatever goes wrong there into one message."""

    def __init__(self, client: "Client", address: str) -> None:
        self._client, self._address = client, address
        self._checked = _checker()
        self._shared: dict[int, tuple[object, Future[Any]]] = {}

    @property
    def threads(self) -> int:
        """How many tasks it runs at once."""
        return sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., Made], *arguments: object) -> "Future[Made]":
        """Start a task. An argument that is a future, or a list of them, stands for its result.

        Bind valgraph's own objects to the function instead, where only a checked worker opens them.
        """
        from dask.utils import funcname
        from distributed.protocol.pickle import dumps

        with _failures_told(self._address):
            # Dask learns how long tasks take by the start of their keys.
            key = f"{funcname(function)}-{uuid4()}"
            future: Future[Made] = self._client.submit(
                self._checked, dumps(function), *arguments, key=key
            )
        return future

    def put(self, value: Made) -> "Future[Made]":
        """A value as a task."""
        return self.submit(pickle.loads, pickled(value))

    def shared(self, value: object) -> "Future[Any]":
        """The same for a value that many tasks need. The latest few are not sent again."""
        known = self._shared.pop(id(value), None) or (value, self.put(value))
        self._shared = dict([*self._shared.items(), (id(value), known)][-_VALUES_SHARED:])
        return known[1]

    def result(self, future: "Future[Made]") -> Made:
        """Wait for a task."""
        with _failures_told(self._address):
            return future.result()


def _checker() -> Callable[..., Any]:
    """Make the function that runs a pickled task, if its worker has this process's software.

    A worker shuts down if it cannot unpickle what it is sent, and the job would wait for ever. So
    this function is nested, which makes Dask send its code, and it imports only when it runs.
    """
    wanted = program(), pl.__version__

    def checked(task: bytes, *arguments: object) -> object:
        from distributed import get_worker

        try:
            import polars

            from valgraph.support.program import program
        except ImportError:
            fault = "lacks this valgraph"
        else:
            if polars.__version__ != wanted[1]:
                fault = f"has polars {polars.__version__}, not {wanted[1]}"
            elif program() != wanted[0]:
                fault = "has another version of valgraph"
            else:
                return pickle.loads(task)(*arguments)
        raise RuntimeError(
            f"the worker {get_worker().address} {fault}; give every worker the valgraph and the "
            "polars of this machine, and restart it"
        )

    return checked


@contextmanager
def connected(address: str | None) -> Iterator[Cluster | None]:
    """The cluster of the scheduler at this address, if one is given, once it has a worker."""
    if not address:
        yield None
        return
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs valgraph's `dask` extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with _failures_told(address):
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # as we mean to
        with _failures_told(address):
            client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
        yield Cluster(client, address)


@contextmanager
def _failures_told(address: str) -> Iterator[None]:
    try:
        yield
    except ValgraphError:
        raise
    except Exception as error:  # a worker may raise anything
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ValgraphError(f"the Dask cluster at {address} failed: {cause}") from error


class PartsOnCluster(Parts[Part]):
    """Parts whose steps run on the workers. Only tallies and streamed results come back."""

    def __init__(self, cluster: Cluster, futures: Iterable["Future[Part]"] = ()) -> None:
        super().__init__()
        self._cluster, self._held = cluster, list(futures)

    def append(self, part: Part) -> None:
        """Send a part to the workers."""
        self._held.append(self._cluster.put(part))

    def shelve(self) -> None:
        """The workers spill to disk by themselves."""

    def __getitem__(self, number: int) -> Part:
        part: Part = self._cluster.result(self._held[number])
        return part

    def joined(
        self, groups: Iterable[Sequence[int]], join: Callable[[list[Part]], Made]
    ) -> Parts[Made]:
        """As for any parts."""
        chosen = ([self._held[number] for number in group] for group in groups)
        return self._become(self._cluster.submit(join, own) for own in chosen)

    def apply(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Parts[Made]:
        """As for any parts. It does not wait for them."""
        return self._become(self._started(step, a, k))

    def apply_beside(
        self, others: Parts[Other], step: Callable[[Part, Other], Made]
    ) -> Parts[Made]:
        """As for any parts."""
        pairs = zip(self._drained(), others._drained(), strict=True)
        return self._become(self._cluster.submit(step, *pair) for pair in pairs)

    def derived(self, step: Callable[[Part], Made], on_disk: bool = False) -> Parts[Made]:
        """As for any parts, but it is the workers that choose what to keep on disk."""
        return PartsOnCluster(self._cluster, self._started(step, (), {}))

    def streamed(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Iterator[Made]:
        """As for any parts. The workers keep only a little ahead of whoever takes the results."""
        ahead, running = 2 * self._cluster.threads, deque["Future[Made]"]()
        for future in self._started(step, a, k):
            running.append(future)
            if len(running) > ahead:
                yield self._cluster.result(running.popleft())
        self._held = []
        while running:
            yield self._cluster.result(running.popleft())

    def _become(self, futures: Iterable["Future[Made]"]) -> Parts[Made]:
        self._held = list(futures)
        return cast(Parts[Made], self)

    def _each(self, step: Callable[..., Made], *a: Any, **k: Any) -> list[Made]:
        return list(map(self._cluster.result, list(self._started(step, a, k))))

    def _started(self, step: Callable[..., Made], a: Any, k: Any) -> Iterator["Future[Made]"]:
        arguments, options = list(map(self._cluster.shared, a)), self._cluster.put(k)
        run = partial(_run, step)
        return (self._cluster.submit(run, options, each, *arguments) for each in self._held)


def _run(step: Callable[..., Made], options: dict[str, Any], *arguments: Any) -> Made:
    with seldom_collecting():
        return step(*arguments, **options)
