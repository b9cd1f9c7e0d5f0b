"""The local Neo4j, and the download of its jars."""

import hashlib
import os
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import psutil
import pytest
from corpora import READING, SHOPPING, exported
from processes import obstacle, started, until

from valgraph import Lexicon
from valgraph.model.errors import DatabaseError
from valgraph.server.jars import Jar, fetch
from valgraph.server.local import LocalServer

CONTENT = b"not much of a jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "thing", "1.0")
PUBLISHED = "org/example/thing/1.0/thing-1.0.jar"


@pytest.fixture
def published(write, tmp_path, monkeypatch):
    """The one file of a Maven repository on loopback."""
    file = write(f"repository/{PUBLISHED}", CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "repository")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("VALGRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield file
        server.shutdown()


def test_a_damaged_or_interrupted_download_mends_itself(published, write, tmp_path):
    write(f"cache/partial/{PUBLISHED}", CONTENT[:5])
    jar = fetch([JAR], tmp_path / "cache") / JAR.filename
    assert jar.read_bytes() == CONTENT
    jar.write_bytes(b"damaged")
    fetch([JAR], tmp_path / "cache")
    assert jar.read_bytes() == CONTENT
    published.unlink()
    assert fetch([JAR], tmp_path / "cache") == jar.parent


def test_a_file_with_the_wrong_hash_is_never_used(published, tmp_path):
    published.write_bytes(b"something else")
    with pytest.raises(DatabaseError, match="wrong checksum"):
        fetch([JAR], tmp_path / "cache")
    assert list((tmp_path / "cache").rglob("*.jar")) == []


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


def test_the_life_of_a_local_server(command, write, tmp_path):
    home = tmp_path / "żółta łódź"
    env = {"VALGRAPH_HOME": str(home), "LC_ALL": "C"}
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
    finally:
        server.stop()
