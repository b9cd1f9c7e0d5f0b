"""Running work on a Dask cluster, and keeping the parts of a build on its workers.

No data is sent with Dask's `scatter`. Every input is inside a task, which the scheduler keeps, so
if a worker is lost the others can compute its results again.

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

# How long to wait for the scheduler to answer, and then for it to have a worker.
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
# How many of the latest values `Cluster.shared` remembers, so as not to send them again.
_VALUES_SHARED = 6


class Cluster:
    """A Dask cluster that runs functions, and reports any failure there as one ValgraphError."""

    def __init__(self, client: "Client", address: str) -> None:
        self._client, self._address = client, address
        self._checked = _checker()
        self._shared: dict[int, tuple[object, Future[Any]]] = {}

    @property
    def threads(self) -> int:
        """The number of tasks that the cluster can run at once."""
        return sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., Made], *arguments: object) -> "Future[Made]":
        """Start `function(*arguments)` on a worker, and return its future.

        An argument that is a future, or a list of them, is replaced by its result. Do not pass
        valgraph's own objects as arguments. Bind them to the function, which a worker unpickles
        only after its versions have been checked.
        """
        from dask.utils import funcname
        from distributed.protocol.pickle import dumps

        with _reporting_failures(self._address):
            # Dask learns how long tasks take by the start of their keys.
            key = f"{funcname(function)}-{uuid4()}"
            future: Future[Made] = self._client.submit(
                self._checked, dumps(function), *arguments, key=key
            )
        return future

    def put(self, value: Made) -> "Future[Made]":
        """Send a value to the cluster as a task that returns it, and return that task's future."""
        return self.submit(pickle.loads, pickled(value))

    def shared(self, value: object) -> "Future[Any]":
        """Return a future for a value that many tasks need, sending it unless it went lately."""
        known = self._shared.pop(id(value), None) or (value, self.put(value))
        self._shared = dict([*self._shared.items(), (id(value), known)][-_VALUES_SHARED:])
        return known[1]

    def result(self, future: "Future[Made]") -> Made:
        """Wait for a task, and return its result."""
        with _reporting_failures(self._address):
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
    """Connect to the Dask scheduler at `address`, wait for a worker, and provide the Cluster.

    With no address, provide None.
    """
    if not address:
        yield None
        return
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs valgraph's `dask` extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with _reporting_failures(address):
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the inputs are in it on purpose
        with _reporting_failures(address):
            client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
        yield Cluster(client, address)


@contextmanager
def _reporting_failures(address: str) -> Iterator[None]:
    """Turn any other exception in the block into a ValgraphError that names the cluster."""
    try:
        yield
    except ValgraphError:
        raise
    except Exception as error:  # a worker may raise anything
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ValgraphError(f"the Dask cluster at {address} failed: {cause}") from error


class PartsOnCluster(Parts[Part]):
    """Parts that are kept, and worked on, by a cluster's workers.

    Only tallies, streamed results and the parts that are asked for come back to this process.
    """

    def __init__(self, cluster: Cluster, futures: Iterable["Future[Part]"] = ()) -> None:
        super().__init__()
        self._cluster, self._items = cluster, list(futures)

    def append(self, part: Part) -> None:
        """Send a part to the workers."""
        self._items.append(self._cluster.put(part))

    def spill_to_disk(self) -> None:
        """Do nothing, since the workers move data to disk by themselves."""

    def __getitem__(self, number: int) -> Part:
        part: Part = self._cluster.result(self._items[number])
        return part

    def joined(
        self, groups: Iterable[Sequence[int]], join: Callable[[list[Part]], Made]
    ) -> Parts[Made]:
        """Replace the parts with `join` of each group (a list of their numbers); return self."""
        chosen = ([self._items[number] for number in group] for group in groups)
        return self._become(self._cluster.submit(join, own) for own in chosen)

    def apply(
        self, step: Callable[Concatenate[Part, Given], Made], *a: Given.args, **k: Given.kwargs
    ) -> Parts[Made]:
        """Start replacing each part with `step(part, *a, **k)`, and return self without waiting."""
        return self._become(self._started(step, a, k))

    def apply_pairwise(
        self, others: Parts[Other], step: Callable[[Part, Other], Made]
    ) -> Parts[Made]:
        """Replace each part with `step(part, other)`, emptying `others`, and return self."""
        pairs = zip(self._drained(), others._drained(), strict=True)
        return self._become(self._cluster.submit(step, *pair) for pair in pairs)

    def derived(self, step: Callable[[Part], Made], on_disk: bool = False) -> Parts[Made]:
        """Return new parts, `step(part)` for each of these, which stay as they are.

        `on_disk` is ignored, because the workers choose what to keep on disk.
        """
        return PartsOnCluster(self._cluster, self._started(step, (), {}))

    def streamed(
        self,
        step: Callable[Concatenate[Part, Given], Iterable[Made]],
        *a: Given.args,
        **k: Given.kwargs,
    ) -> Iterator[list[Made]]:
        """For each part in order, yield a list of what `step(part, *a, **k)` gives.

        The workers keep only a little ahead of whoever takes the results.
        """
        ahead, running = 2 * self._cluster.threads, deque["Future[list[Made]]"]()
        for future in self._started(partial(_listed, step), a, k):
            running.append(future)
            if len(running) > ahead:
                yield self._cluster.result(running.popleft())
        self._items = []
        while running:
            yield self._cluster.result(running.popleft())

    def _become(self, futures: Iterable["Future[Made]"]) -> Parts[Made]:
        self._items = list(futures)
        return cast(Parts[Made], self)

    def _each(self, step: Callable[..., Made], *a: Any, **k: Any) -> list[Made]:
        return list(map(self._cluster.result, list(self._started(step, a, k))))

    def _started(self, step: Callable[..., Made], a: Any, k: Any) -> Iterator["Future[Made]"]:
        """Start `step(part, *a, **k)` for each part as the futures are taken from the result."""
        arguments, options = list(map(self._cluster.shared, a)), self._cluster.put(k)
        run = partial(_run, step)
        return (self._cluster.submit(run, options, each, *arguments) for each in self._items)


def _run(step: Callable[..., Made], options: dict[str, Any], *arguments: Any) -> Made:
    with seldom_collecting():
        return step(*arguments, **options)


def _listed(step: Callable[..., Iterable[Made]], *arguments: Any, **options: Any) -> list[Made]:
    return list(step(*arguments, **options))
