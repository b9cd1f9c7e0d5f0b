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

Step = tuple[LiteralString, dict[str, Any]]
# Runs the statement of some name in an open transaction, and gives the one list that it returns.
Reader = Callable[..., list[Any]]
_T = TypeVar("_T")
_SECONDS_TO_CONNECT = 10
# The driver doubles its pauses, so its last try comes after 30 seconds. At 30 it could be 60.
_SECONDS_TO_RETRY = 22
_SECONDS_BETWEEN_TRIES = 1
_READINGS = 5
# The write that halts a database gets one of the first two, and all that follows gets the last.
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
    """How long to keep trying after a passing failure, such as a broken connection."""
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
def _lent(parameters: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Parameters for the driver, which prints them with its log off, and keeps them in a cycle.

    Printing outweighs sending, and a cycle would hold all that a load writes.
    """
    kinds: dict[type, type] = {list: _List, dict: _Map, defaultdict: _Map}
    copies = {name: kinds[type(v)](v) for name, v in parameters.items() if type(v) in kinds}
    yield parameters | copies
    for each in copies.values():
        each.clear()


class Connection:
    """A driver for one database. It is safe to share between threads."""

    def __init__(self, address: Address) -> None:
        if "@" in address.uri:
            raise DatabaseError(
                "NEO4J_URI must not hold a login; set NEO4J_USERNAME and NEO4J_PASSWORD"
            )
        self.address = address
        self.job: str | None = None  # while it holds the lock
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
        """Let go of the server, which keeps running."""
        self._driver.close()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """A session that sees what earlier ones wrote."""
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
                # Closing would wait for the server's answer. Told of a cancellation, it hangs up.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def read(self, name: LiteralString, /, **parameters: Any) -> list[neo4j.Record]:
        """The rows of a statement that only reads."""
        tracing.note(statement(name), parameters)
        return self._reading(lambda transaction: list(transaction.run(statement(name), parameters)))

    def read_together(self, work: Callable[[Reader], _T]) -> _T:
        """Do several readings in one transaction, which is as long as an element id must last."""
        return self._reading(lambda transaction: work(partial(_collected, transaction)))

    def _reading(self, work: Callable[[neo4j.ManagedTransaction], _T]) -> _T:
        """The work is done again if a writer deletes what it is reading."""
        with self.session() as session:
            for _ in range(_READINGS):
                try:
                    return session.execute_read(work)
                except Neo4jError as error:
                    if error.code not in _DELETED_UNDER_A_READER:
                        raise
            return session.execute_read(work)

    def collected(self, name: LiteralString, /, **parameters: Any) -> list[Any]:
        """The one list that a statement returns. The driver reads it far faster than many rows."""
        return list(self.read(name, **parameters)[0][0])

    def write(self, steps: Sequence[Step] | Callable[[Reader], Sequence[Step]]) -> Counter[str]:
        """Run statements in one transaction, and count the nodes `created` and `deleted`.

        Statements that depend on what is stored are made by a function, in the same transaction.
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
                with _lent(parameters) as given:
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
    """Try again after a passing failure, as the driver does for the transactions it manages."""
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
    """The driver's error as ours, told by its type and its code."""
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
