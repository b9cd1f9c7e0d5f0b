"""The lock that lets one job write at a time.

The lock is an open transaction, so it goes when its job's connection closes. A machine that loses
power or its network closes nothing, so the holder also gives a sign of life every second, and a
job that waits ends the transaction of a holder that has fallen silent. Each write first checks that
its job is still the writer, which stops a holder that wakes up later.
"""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread
from typing import Any, LiteralString

from neo4j import Transaction
from neo4j.exceptions import DriverError, Neo4jError

from valgraph.cypher.connection import Connection, retried
from valgraph.cypher.texts import statement
from valgraph.model.errors import DatabaseError
from valgraph.support.progress import Progress

# How long the lock's holder may give no sign of life before a waiting job ends its transaction.
SECONDS_OF_SILENCE = 120
_SECONDS_BETWEEN_SIGNS = 1


@contextmanager
def locked(connection: Connection, progress: Progress) -> Iterator[str]:
    """Wait for other jobs, keep them out until the block ends, and yield this job's id."""
    job, database = uuid.uuid4().hex, connection.read("read_database")[0]["name"]
    last_signs: object = None
    since = time.monotonic()

    def run(name: LiteralString, **parameters: Any) -> list[Any]:
        # The server commits these by itself, so a client that vanishes leaves none of them open.
        with connection.session() as session:
            return session.run(statement(name), parameters, database=database, job=job).value()

    def watch_the_holder() -> None:
        nonlocal last_signs, since
        holder = run("read_holder")
        if (signs := (holder, run("read_life"))) != last_signs:
            last_signs, since = signs, time.monotonic()
        elif holder and time.monotonic() - since > SECONDS_OF_SILENCE:
            run("end_holder", holder=holder)

    def show_life() -> None:
        run("show_life")
        lock.run("RETURN 1").consume()  # firewalls drop a connection that stays idle

    def take_lock() -> Transaction:
        # A broken connection may have freed the lock, so each try starts from the beginning.
        with ExitStack() as attempt:
            session = attempt.enter_context(connection.session())
            transaction = session.begin_transaction({"valgraph_lock": job}, timeout=0)
            with progress("Waiting for other jobs"), _repeating(watch_the_holder):
                transaction.run(statement("take_lock")).consume()
            run("set_writer")
            held.push(attempt.pop_all())
            return transaction

    with ExitStack() as held:
        lock = retried(take_lock)
        with _repeating(show_life):
            # A dead job's last write may still be running, or committing.
            while retried(lambda: run("end_other_writes")):
                time.sleep(0.05)
            connection.job = job
            try:
                yield job
            finally:
                connection.job = None


@contextmanager
def _repeating(action: Callable[[], object]) -> Iterator[None]:
    """Call `action` every second, in another thread, until the block ends.

    Database errors are ignored here, since the job itself will meet and report them.
    """
    over = Event()

    def repeat() -> None:
        while not over.wait(_SECONDS_BETWEEN_SIGNS):
            with suppress(DatabaseError, DriverError, Neo4jError):
                action()

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
