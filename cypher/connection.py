"""A connection to Neo4j that runs our statements and raises our own errors."""

import logging
import math
import os
import time
from asyncio import CancelledError
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, LiteralString, TypeVar

import neo4j
from neo4j import exceptions
from neo4j.exceptions import DriverError, Neo4jError

from valgraph.cypher.texts import statement
from valgraph.model.errors import DatabaseError, HaltedError, InputError
from valgraph.support import tracing
from valgraph.support.address import Address

# The name of a statement, and its parameters.
Step = tuple[LiteralString, dict[str, Any]]
# Runs a statement, given by name, in an open transaction, and returns its result: a single list.
Reader = Callable[..., list[Any]]
_T = TypeVar("_T")
_SECONDS_TO_CONNECT = 10
# How long to keep retrying. The driver doubles its pauses, so with this limit its last try comes
# after 30 seconds. With a limit of 30 it could come after 60.
_SECONDS_TO_RETRY = 22
_SECONDS_BETWEEN_TRIES = 1
# How often a read is repeated when a writer deletes what it is reading.
_READ_RETRIES = 5
# The write that halts a database fails with one of the first two codes, and every later transaction
# fails with the third.
_HALTED = (
    "Neo.DatabaseError.Transaction.TransactionLogError",
    "Neo.DatabaseError.Transaction.TransactionCommitFailed",
    "Neo.DatabaseError.Transaction.TransactionStartFailed",
)
_NO_DATABASE = "Neo.ClientError.Database.DatabaseNotFound"
_TERMINATED = (
    "Neo.ClientError.Transaction.Terminated",
    "Neo.ClientError.Transaction.LockClientStopped",
)
_DELETED_UNDER_A_READER = (
    "Neo.ClientError.Statement.EntityNotFound",
    "Neo.DatabaseError.Statement.ExecutionFailed",
)

# The driver logs each retry; the error that ends them is what users need.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def _seconds_to_retry() -> float:
    """Return how long to keep retrying after a transient failure, such as a broken connection."""
    given = os.environ.get("VALGRAPH_RETRY_SECONDS") or _SECONDS_TO_RETRY
    with suppress(ValueError):
        if 0 <= (seconds := float(given)) < math.inf:
            return seconds
    raise DatabaseError(f"VALGRAPH_RETRY_SECONDS is {given!r}, which is not a number of seconds")


class _List(list[Any]):
    __repr__ = object.__repr__


class _Map(dict[str, Any]):
    __repr__ = object.__repr__


@contextmanager
def _for_driver(parameters: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield the parameters with their lists and maps copied, and empty the copies afterwards.

    The driver formats its parameters for its log even when that is off, which takes longer than
    sending them, so the copies have a trivial `repr`. It also keeps them in a reference cycle,
    which would hold all that a load writes in memory.
    """
    kinds: dict[type, type] = {list: _List, dict: _Map, defaultdict: _Map}
    copies = {name: kinds[type(v)](v) for name, v in parameters.items() if type(v) in kinds}
    yield parameters | copies
    for each in copies.values():
        each.clear()


class Connection:
    """A driver for one database. It is safe to share between threads.

    `job` is the id of the job that holds the write lock through this connection, if one does.
    """

    def __init__(self, address: Address) -> None:
        if "@" in address.uri:
            raise DatabaseError(
                "NEO4J_URI must not hold a login; set NEO4J_USERNAME and NEO4J_PASSWORD"
            )
        self.address = address
        self.job: str | None = None
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=None if address.password is None else (address.username, address.password),
                connection_timeout=_SECONDS_TO_CONNECT,
                max_transaction_retry_time=_seconds_to_retry(),
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise DatabaseError(
                f"NEO4J_URI is {address.uri!r}, which is not an address like bolt://localhost:7687"
            ) from None
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            with self._translated():
                self._driver.verify_connectivity()
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        """Close the connection. The server keeps running."""
        self._driver.close()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """Open a session that sees what earlier ones wrote, and that raises our own errors."""
        with (
            self._translated(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
            ) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt:
                # Closing the session would wait for the server's answer. When it is told of a
                # cancellation, it drops the connection at once.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def read(self, name: LiteralString, /, **parameters: Any) -> list[neo4j.Record]:
        """Run the read-only statement called `name`, and return its rows."""
        tracing.note(statement(name), parameters)
        return self._read_with_retries(
            lambda transaction: list(transaction.run(statement(name), parameters))
        )

    def read_together(self, work: Callable[[Reader], _T]) -> _T:
        """Call `work` with a reader whose statements share one transaction, and return its result.

        Use this to pass element ids between statements: they are valid only within a transaction.
        """
        return self._read_with_retries(lambda transaction: work(partial(_collected, transaction)))

    def _read_with_retries(self, work: Callable[[neo4j.ManagedTransaction], _T]) -> _T:
        """Run `work` in a read transaction, and again if a writer deletes what it is reading."""
        with self.session() as session:
            for _ in range(_READ_RETRIES):
                try:
                    return session.execute_read(work)
                except Neo4jError as error:
                    if error.code not in _DELETED_UNDER_A_READER:
                        raise
            return session.execute_read(work)

    def collected(self, name: LiteralString, /, **parameters: Any) -> list[Any]:
        """Run a read-only statement whose result is a single list, and return that list.

        The driver reads one long list far faster than many rows.
        """
        return list(self.read(name, **parameters)[0][0])

    def write(self, steps: Sequence[Step] | Callable[[Reader], Sequence[Step]]) -> Counter[str]:
        """Run statements in one transaction, and count the nodes `created` and `deleted`.

        If the statements depend on what is stored, pass a function as `steps`. It is given a reader
        in the same transaction, and returns them. A job that has lost its lock gets a DatabaseError
        and writes nothing.
        """
        job = self.job

        def check_job(transaction: neo4j.ManagedTransaction) -> None:
            if job and not transaction.run(statement("check_job"), job=job).single():
                raise DatabaseError(
                    "this job lost its lock, and another has taken over; run it again"
                )

        @neo4j.unit_of_work(metadata={"valgraph_job": job} if job else None)
        def run_all(transaction: neo4j.ManagedTransaction) -> Counter[str]:
            check_job(transaction)
            nodes: Counter[str] = Counter()
            planned = steps(partial(_collected, transaction)) if callable(steps) else steps
            for name, parameters in planned:
                with _for_driver(parameters) as given:
                    done = transaction.run(statement(name), given).consume().counters
                nodes.update(created=done.nodes_created, deleted=done.nodes_deleted)
            return nodes

        with self.session() as session:
            try:
                return session.execute_write(run_all)
            except Neo4jError as error:
                if job and error.code in _TERMINATED:
                    session.execute_write(check_job)
                raise

    @contextmanager
    def _translated(self) -> Iterator[None]:
        """Turn the driver's errors in the block into ours."""
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object[:60]!a} is not UTF-8 text") from None
        except (Neo4jError, DriverError) as error:
            raise explained(error, self.address) from error


def _collected(
    transaction: neo4j.ManagedTransaction, name: LiteralString, /, **parameters: Any
) -> list[Any]:
    return list(transaction.run(statement(name), parameters).single(strict=True)[0])


def retried(action: Callable[[], _T]) -> _T:
    """Call `action` and return its result, trying again for a while after a transient failure.

    The driver does this by itself only for the transactions that it manages.
    """
    deadline = None
    while True:
        try:
            return action()
        except DatabaseError as error:
            deadline = deadline or time.monotonic() + _seconds_to_retry()
            cause = error.__cause__
            passing = isinstance(cause, Neo4jError | DriverError) and cause.is_retryable()
            if not passing or time.monotonic() > deadline:
                raise
        time.sleep(_SECONDS_BETWEEN_TRIES)


def explained(error: Neo4jError | DriverError, address: Address) -> DatabaseError:
    """Turn an error of the driver into a DatabaseError, worded by its type and its code."""
    server = f"Neo4j at {address.uri}"
    match error:
        case exceptions.AuthError():
            text = f"{server} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"
        case exceptions.Forbidden():
            text = f"{server} does not allow {address.username} to do this: {error.message}"
        case Neo4jError(code=code) if code in _HALTED:
            return HaltedError(
                f"{server} has halted, most often for a full disk; free some space, "
                "restart it unless it is the local one, and run the command again"
            )
        case Neo4jError(code=code) if code == _NO_DATABASE:
            text = f"{server} has no database {address.database!r}; check NEO4J_DATABASE"
        case Neo4jError():
            text = f"{server} failed: {error.message}"
        case exceptions.IncompleteCommit():
            text = (
                f"the connection to {server} broke while a write was being committed, so it may "
                "or may not be stored; see whether it is, or run the command again"
            )
        case exceptions.ServiceUnavailable() | exceptions.SessionExpired():
            text = f"cannot reach {server}; check that it is running, and NEO4J_URI if it is set"
        case exceptions.ConnectionPoolError():
            text = f"{server} gave no connection in time; it may be overloaded"
        case exceptions.ConfigurationError():
            text = f"{server} cannot be used with these settings: {error}"
        case _:
            text = f"the driver failed in talking to {server}: {error}"
    return DatabaseError(text)
