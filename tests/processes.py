"""Commands that run in the background, to be watched, stopped or killed."""

import subprocess
import sys
import time
from contextlib import contextmanager

import neo4j


@contextmanager
def started(*arguments, env, module="valgraph"):
    """A running command. It is killed at the end of the block, if it still runs."""
    with subprocess.Popen(
        [sys.executable, "-m", module, *map(str, arguments)],
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def obstacle(address, lemma):
    """A user's open transaction on a verb, at which a job stays in the middle of its writing."""
    login = address.username, address.password
    with neo4j.GraphDatabase.driver(address.uri, auth=login) as driver, driver.session() as session:
        query = "MATCH (verb:Verb {lemma: $lemma}) SET verb.held = true"
        session.begin_transaction().run(query, lemma=lemma).consume()
        yield


def until(condition):
    """Wait for something to become true, and give it. The limit only ends a test that hangs."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value
