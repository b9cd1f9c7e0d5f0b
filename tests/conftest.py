"""One real Neo4j and one real browser for the whole run."""

import gc
import os
import secrets
from functools import partial

import docker
import neo4j
import pytest
from browsing import browser, other_page, page, site, tabs  # noqa: F401
from command_line import in_own_process, in_this_process
from hypothesis import settings
from snapshots import put_back, snapshot

from valgraph import Address, Lexicon
from valgraph.server.local import LocalServer
from valgraph.server.processes import MAIN_CLASS
from valgraph.support.garbage import collect_less

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")

NEO4J_IMAGE = "neo4j:5.26-community"
SHORT_LIVED_JAVA = (
    "-XX:TieredStopAtLevel=1",  # full compiling would not repay itself
    "-XX:ParallelGCThreads=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",  # a fifth of a start; the jars' hashes are checked anyway
)


def pytest_configure():
    """Each worker gets about one core, and so does whatever it starts."""
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("JAVA_TOOL_OPTIONS", " ".join(SHORT_LIVED_JAVA))


def pytest_collection_finish():
    """All is imported by now. Looking through that for garbage again and again would be slow."""
    gc.freeze()
    collect_less()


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
def database(address):
    """The variables that name the tests' database."""
    return {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}


@pytest.fixture(scope="session")
def environment(database):
    """The whole environment of a process that is to use the tests' database."""
    return os.environ | database


def _written(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file of the test's own, and gives its path."""
    return partial(_written, tmp_path)


@pytest.fixture(scope="session")
def _prepared():
    return {}


@pytest.fixture
def prepare(lexicon, cypher, tmp_path_factory, _prepared):
    """Fills the empty `lexicon` by `recipe(lexicon, write, *arguments)`, and gives its result.

    Only the first test that asks for a recipe runs it. The others get a copy of the graph that it
    left, so each may change its lexicon freely. The recipe's files are not in the test's folder:
    a test that loads one of them again, or a new version of it, must make the first load itself.
    """

    def prepared(recipe, *arguments):
        assert not cypher("MATCH (n) RETURN 1 LIMIT 1"), "a recipe must be a test's first step"
        key = recipe, repr(arguments)
        if key in _prepared:
            graph, result = _prepared[key]
            put_back(graph, cypher)
        else:
            write = partial(_written, tmp_path_factory.mktemp("recipe"))
            result = recipe(lexicon, write, *arguments)
            _prepared[key] = snapshot(cypher), result
        return result

    return prepared


def _load_polish(lexicon, write, name, content, options):
    path = write(name, content)
    lexicon.load(path, "pl", **options)
    return path


@pytest.fixture
def preload(prepare):
    """`prepare` for a load of one Polish file, given by name and content. It gives the path."""
    return lambda name, content, **options: prepare(_load_polish, name, content, options)


@pytest.fixture
def command(tmp_path):
    """Runs the command line in the test's folder. With `fails` it must end with no traceback.

    The command is called in this process. It gets one of its own if the test gives it variables
    (`env`) or a pipe (`stdin`), or asks for `own_process`, as it must to see what only a new
    process shows: imports, the decoding of arguments, or libraries' warnings and logs.
    `database` is the variables that name a server, which need no process.
    """

    def run(*arguments, fails=False, env=None, stdin="", own_process=False, database=None):
        words, variables = list(map(str, arguments)), (database or {}) | (env or {})
        if own_process or env or stdin:
            done = in_own_process(words, tmp_path, variables, stdin)
        else:
            done = in_this_process(words, tmp_path, variables)
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        return done

    return run


@pytest.fixture
def valgraph(command, lexicon, database):
    """`command`, on the database of `lexicon`."""
    return partial(command, database=database)
