"""One real Neo4j and one real browser for the whole run."""

import os
import secrets
import shutil
import subprocess
import sys

import docker
import neo4j
import pytest
from browsing import other_page, page, profiles, site  # noqa: F401
from hypothesis import settings
from playwright.sync_api import sync_playwright

from valgraph import Address, Lexicon
from valgraph.server.local import LocalServer
from valgraph.server.processes import MAIN_CLASS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")

NEO4J_IMAGE = "neo4j:5.26-community"


def pytest_configure():
    """Each worker gets about one core, and its Neo4j lives too briefly to repay full compiling."""
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")


def pytest_collection_modifyitems(items):
    """Quick files come last, so that no worker starts a slow one when the other is nearly done."""
    items.sort(key=lambda item: item.path.parent.name in ("analytics", "loader", "support"))


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test may reach the lexicon of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("VALGRAPH_HOME", str(tmp_path_factory.mktemp("home")))
        yield
        LocalServer().stop()


def _docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


class _SeldomPlanning(LocalServer):
    """Every test empties the graph, after which Neo4j would plan each statement anew."""

    def _java(self, jars, *arguments):
        setting = ("-c", "dbms.cypher.min_replan_interval=1h") * (MAIN_CLASS in arguments)
        return super()._java(jars, *arguments, *setting)


@pytest.fixture(scope="session")
def address(_own_home):
    if not _docker_answers():
        yield _SeldomPlanning().start()
        return
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(NEO4J_IMAGE, password=password).with_envs(
        NEO4J_dbms_usage__report_enabled="false", NEO4J_client_allow__telemetry="false"
    )
    with container:
        yield Address(container.get_connection_url(), "neo4j", password, "neo4j")


@pytest.fixture(scope="session")
def cypher(address):
    """Runs any Cypher, as a user's own driver would."""
    with neo4j.GraphDatabase.driver(
        address.uri, auth=(address.username, address.password), notifications_min_severity="OFF"
    ) as driver:

        def run(query, **parameters):
            with driver.session() as session:
                return session.run(query, parameters).data()

        yield run


@pytest.fixture(scope="session")
def wipe(cypher):
    return lambda: cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")


@pytest.fixture
def lexicon(address, wipe):
    """An empty lexicon."""
    wipe()
    with Lexicon(address) as opened:
        yield opened


@pytest.fixture(scope="session")
def environment(address):
    """What makes a process use the tests' database."""
    return os.environ | {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file of the test's own, and gives its path."""

    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written


@pytest.fixture
def command(tmp_path):
    """Runs the command line. With `fails` it must end in one message and no traceback."""

    def run(*arguments, fails=False, env=None, stdin=None):
        done = subprocess.run(
            [sys.executable, "-m", "valgraph", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        return done

    return run


@pytest.fixture
def valgraph(command, lexicon, environment):
    """The command line, on the database of `lexicon`."""

    def run(*arguments, env=None, **options):
        return command(*arguments, env=environment | (env or {}), **options)

    return run


@pytest.fixture(scope="session")
def browser():
    installed = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not installed:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)
