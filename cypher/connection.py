"""A connection to Neo4j that sends our statements and speaks in our errors."""

import logging
from asyncio import CancelledError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, LiteralString

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from valgraph.cypher.texts import statement
from valgraph.model import tracing
from valgraph.model.address import Address
from valgraph.model.errors import DatabaseError, HaltedError, InputError

Step = tuple[LiteralString, dict[str, Any]]
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_RETRY = 5
_READINGS = 5
_SIGNS_OF_A_HALT = ("Could not append transaction", "needs to be restarted")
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
                max_transaction_retry_time=_SECONDS_TO_RETRY,
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError):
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
        """The rows of a statement that only reads. It is run again if a writer deletes under it."""

        def rows(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            return list(transaction.run(statement(name), parameters))

        tracing.note(statement(name), parameters)
        with self.session() as session:
            for _ in range(_READINGS):
                try:
                    return session.execute_read(rows)
                except Neo4jError as error:
                    if error.code not in _DELETED_UNDER_A_READER:
                        raise
            return session.execute_read(rows)

    def write(self, steps: Sequence[Step]) -> None:
        """Run statements in one transaction."""
        job = self.job

        def check_job(transaction: neo4j.ManagedTransaction) -> None:
            if job and not transaction.run(statement("check_job"), job=job).single():
                raise DatabaseError(
                    "this job lost its lock, and another has taken over; run it again"
                )

        @neo4j.unit_of_work(metadata={"valgraph_job": job} if job else None)
        def run_all(transaction: neo4j.ManagedTransaction) -> None:
            check_job(transaction)
            for name, parameters in steps:
                transaction.run(statement(name), parameters).consume()

        with self.session() as session:
            try:
                session.execute_write(run_all)
            except Neo4jError as error:
                if job and error.code in _TERMINATED:
                    session.execute_write(check_job)
                raise

    @contextmanager
    def _translated(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object[:60]!a} is not UTF-8 text") from None
        except AuthError as error:
            raise DatabaseError(
                f"Neo4j at {uri} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from error
        except Neo4jError as error:
            if any(sign in (error.message or "") for sign in _SIGNS_OF_A_HALT):
                raise HaltedError(
                    f"Neo4j at {uri} has halted, most often for a full disk; free some space, "
                    "restart it unless it is the local one, and run the command again"
                ) from error
            raise DatabaseError(f"Neo4j at {uri} failed: {error.message}") from error
        except DriverError as error:
            raise DatabaseError(
                f"cannot reach Neo4j at {uri}; check that it is running, and NEO4J_URI if it is set"
            ) from error
