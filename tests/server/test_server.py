"""The local Neo4j, and the download of its jars."""

import hashlib
import os
import shutil
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import psutil
import pytest
from corpora import READING, SHOPPING, exported
from processes import obstacle, started, until

from valgraph import Lexicon
from valgraph.model.errors import DatabaseError, HaltedError
from valgraph.server import jars
from valgraph.server.jars import Jar, fetch
from valgraph.server.local import LocalServer

CONTENT = b"not much of a jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "thing", "1.0")
PUBLISHED = "org/example/thing/1.0/thing-1.0.jar"


@contextmanager
def repository(handler, monkeypatch):
    """A Maven mirror on loopback."""
    monkeypatch.setattr(jars, "_SECONDS_BETWEEN_ATTEMPTS", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("VALGRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield
        server.shutdown()


@pytest.fixture
def published(write, tmp_path, monkeypatch):
    """The one file of a repository."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "repository")
    with repository(handler, monkeypatch):
        yield write(f"repository/{PUBLISHED}", CONTENT)


def test_a_damaged_or_interrupted_download_mends_itself(published, tmp_path):
    jar = fetch([JAR], tmp_path / "cache") / JAR.filename
    assert jar.read_bytes() == CONTENT
    jar.write_bytes(b"damaged")
    jar.with_suffix(".jar.partial").write_bytes(CONTENT[:5])
    fetch([JAR], tmp_path / "cache")
    assert jar.read_bytes() == CONTENT
    published.unlink()
    assert fetch([JAR], tmp_path / "cache") == jar.parent


def test_a_file_with_the_wrong_hash_is_never_used(published, tmp_path):
    published.write_bytes(b"something else")
    with pytest.raises(DatabaseError, match="wrong checksum"):
        fetch([JAR], tmp_path / "cache")
    assert list((tmp_path / "cache").rglob("*.jar")) == []


@pytest.mark.parametrize(
    ("statuses", "words"),
    [
        ([404], r"does not have it \(HTTP 404"),
        ([403], r"refuses access \(HTTP 403"),
        ([401], r"refuses access \(HTTP 401"),
        ([503] * 3, r"try again later \(HTTP 503"),
        ([418], r"unexpected answer \(HTTP 418"),
        ([503, 502, 200], None),
    ],
)
def test_a_failed_download_is_told_by_its_status(statuses, words, tmp_path, monkeypatch):
    answers = list(statuses)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answers.pop(0))
            self.end_headers()
            self.wfile.write(CONTENT)

    with repository(Handler, monkeypatch):
        if words:
            with pytest.raises(DatabaseError, match=words):
                fetch([JAR], tmp_path)
        else:
            assert (fetch([JAR], tmp_path) / JAR.filename).read_bytes() == CONTENT
    assert answers == []


def test_no_network_on_first_use_is_one_message(command, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {
            "VALGRAPH_MAVEN_MIRROR": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "VALGRAPH_HOME": str(tmp_path / "home"),
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "HOME": str(tmp_path),
        }
        (message,) = command("show", "kupić", env=env, fails=True).stderr.splitlines()
    assert "cannot download Neo4j" in message


def test_streamlit_needs_no_network_for_the_origins_that_reach_it(monkeypatch):
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    from valgraph.dashboard.__main__ import is_known_origin

    sockets, host = [], "127.0.0.1:8501"
    monkeypatch.setattr(socket, "socket", lambda *kind: sockets.append(kind))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *host: sockets.append(host))
    for origin in ("http://localhost", "https://127.0.0.1:8443"):
        assert is_known_origin(origin, host)
        assert (is_url_from_allowed_origins(origin), sockets) == (True, [])
    for origin in ("http://elsewhere.invalid", "http://localhost.invalid", "null", ""):
        assert not is_known_origin(origin, host)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_server_whose_folder_moves_or_whose_disk_fills_is_started_anew(write, tmp_path):
    old, new, copy = (LocalServer(tmp_path / name) for name in ("old", "new", "copy"))
    try:
        with Lexicon(home=tmp_path / "old") as lexicon:
            lexicon.load(write("a.conllu", SHOPPING), "pl")
            before, first = exported(lexicon), old.process()
        shutil.copytree(old.folder, copy.folder, ignore=shutil.ignore_patterns("data"))
        assert (copy.stop(), old.process()) == (False, first)
        (tmp_path / "old").rename(tmp_path / "new")
        assert (old.process(), new.process()) == (None, first)

        with Lexicon(home=tmp_path / "new") as lexicon:
            assert exported(lexicon) == before
            assert new.process() not in (None, first)
            assert not old.folder.exists()
            new.process().rlimit(psutil.RLIMIT_FSIZE, (0, 0))
            for _ in range(2):  # the write that halts it, and the next
                with pytest.raises(HaltedError):
                    lexicon.remove("a")
        with Lexicon(home=tmp_path / "new") as lexicon:
            assert exported(lexicon) == before

        (tmp_path / "new").rename(tmp_path / "old")
        with Lexicon(home=tmp_path / "new") as lexicon:
            assert lexicon.sources() == []
        assert old.process() is None
        shutil.rmtree(tmp_path / "old")
        (tmp_path / "new").rename(tmp_path / "old")
        assert (old.stop(), old.process(), new.stop()) == (True, None, False)
    finally:
        old.stop()
        new.stop()


def test_the_life_of_a_local_server(command, write, tmp_path):
    home = tmp_path / "żółta łódź"
    env = {"VALGRAPH_HOME": str(home), "LC_ALL": "C", "VALGRAPH_RETRY_SECONDS": "0.5"}
    run = partial(command, env=env)
    server = LocalServer(home)
    try:
        assert "not running" in run("db", "status").stdout
        with ThreadPoolExecutor() as pool:
            one, other = pool.map(lambda _: run("db", "start").stdout, range(2))
        assert one == other
        run("load", write("a.conllu", SHOPPING), "--lang", "pl")

        process, password = server.process(), server.password_file.read_text()
        assert f"process {process.pid}" in one
        listening = [
            each for each in process.net_connections() if each.status == psutil.CONN_LISTEN
        ]
        assert [each.laddr.ip.removeprefix("::ffff:") for each in listening] == ["127.0.0.1"]
        assert all(
            each.raddr.ip.endswith("127.0.0.1") for each in process.net_connections() if each.raddr
        )
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        assert password not in one + " ".join(process.cmdline()) + server.log_file.read_text()
        logs = [log.read_text("utf-8") for log in server.folder.rglob("*.log")]
        assert len(logs) > 1
        assert password not in "".join([*logs, *process.environ().values()])

        stranger, uri = LocalServer(home), server.uri
        stranger.process = lambda: None  # as for another user, who does not see it
        with pytest.raises(DatabaseError):
            stranger.start()
        assert server.start().uri == uri

        more = write("b.conllu", READING)
        with Lexicon(home=home) as lexicon:
            before = exported(lexicon)
            with (
                obstacle(lexicon.address, "kupić"),
                started("load", more, "--lang", "pl", env=os.environ | env) as load,
            ):
                until(lambda: len(lexicon.sources()) == 2)
                process.kill()
                assert (len(load.communicate()[1].splitlines()), load.returncode) == (1, 6)
        run("load", more, "--lang", "pl")
        with Lexicon(home=home) as lexicon:
            assert (lexicon.check(), lexicon.entry("kupić").count) == ([], 4)
            lexicon.remove("b")
            assert exported(lexicon) == before
        assert "stopped" in run("db", "stop").stdout
        assert server.process() is None
        log = (server.folder / "logs" / "neo4j.log").read_text("utf-8")
        assert log.rstrip().endswith("Stopped.")  # in order, not killed
    finally:
        server.stop()
