"""`ud:` treebanks, from a server of the tests' own."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from sentences import conllu, transitive

from valgraph import extract
from valgraph.loader.files import inputs
from valgraph.model.errors import InputError

LATEST = "/UD_Polish-PDB/archive/refs/heads/master.zip"


def archive(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, verb in files.items():
            packed.writestr(f"UD_Polish-PDB/{name}", conllu(transitive("Jan", verb, "dom")))
    return content.getvalue()


TREEBANK = archive(
    {"train.conllu": "kupić", "dev.conllu": "sprzedać", "not-to-release/old.conllu": "spalić"}
)


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """What the server has, by path: an archive, or the status to fail with."""
    served = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = served.get(self.path, 404)
            if isinstance(answer, int):
                self.send_error(answer)
            else:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("VALGRAPH_UD_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def verbs(request):
    return extract(request, "pl").observations["verb"].to_list()


def test_a_treebank_is_downloaded_once_without_its_drafts(mirror, tmp_path):
    mirror[LATEST] = TREEBANK
    assert verbs("ud:Polish-PDB") == ["kupić", "sprzedać"]
    mirror.clear()
    assert verbs("ud:UD_Polish-PDB") == ["kupić", "sprzedać"]
    assert (tmp_path / "cache/valgraph/treebanks/Polish-PDB/dev.conllu").is_file()


def test_a_treebank_is_loaded_into_the_lexicon(mirror, lexicon):
    mirror[LATEST] = TREEBANK
    assert lexicon.load("ud:Polish-PDB", "pl").sources["Polish-PDB"].sentences == 2
    assert [each.key for each in lexicon.entry("kupić").schemata] == ["np:acc np:nom"]
    assert [line.text for line in lexicon.concordance("sprzedać")] == ["Jan sprzedać dom."]
    mirror.clear()
    lexicon.load("ud:Polish-PDB", "pl")
    assert lexicon.entry("kupić").count == 1


def test_a_release_is_a_source_of_its_own(mirror):
    mirror["/UD_Polish-PDB/archive/refs/tags/r2.16.zip"] = TREEBANK
    with inputs.opened("ud:Polish-PDB@2.16") as (given,):
        assert (given.name, len(given.files)) == ("Polish-PDB@2.16", 2)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (404, "no such treebank"),
        (503, "503"),
        (TREEBANK[:-30], "download failed"),
        (TREEBANK.replace(b"\x14\0\0\0\x08\0", b"\x14\0\0\0\x09\0"), "compression method"),
        (archive({"README.md": "kupić"}), "no CoNLL-U file"),
    ],
    ids=["absent", "server error", "cut short", "Deflate64", "no trees"],
)
def test_a_failed_download_leaves_nothing_behind(answer, cause, mirror):
    mirror[LATEST] = answer
    with pytest.raises(InputError, match=f"^ud:Polish-PDB: .*{cause}"):
        verbs("ud:Polish-PDB")
    mirror[LATEST] = TREEBANK
    assert verbs("ud:Polish-PDB") == ["kupić", "sprzedać"]


@pytest.mark.parametrize("name", ["ud:", "ud:Polish", "ud:Polish-PDB/dev", "ud:Polish-PDB@new"])
def test_a_malformed_name_is_refused(name, mirror):
    with pytest.raises(InputError, match="a treebank is named like"):
        verbs(name)
