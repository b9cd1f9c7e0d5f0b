"""The commands of each how-to page run as they are printed, and do what the page says."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from corpora import READING, SHOPPING
from sentences import conllu, transitive

from valgraph.loader.shipped import DEMO

PAGES = Path(__file__).parents[1] / "docs" / "how-to"


@pytest.fixture
def follow(environment, tmp_path):
    def run(page):
        printed = []
        text = (PAGES / f"{page}.md").read_text("utf-8")
        path = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
        for kind, block in re.findall(r"^```(sh|py)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            done = subprocess.run(
                ["bash", "-ec", block] if kind == "sh" else [sys.executable, "-c", block],
                cwd=tmp_path,
                env=environment | {"PATH": path},
                capture_output=True,
                encoding="utf-8",
            )
            assert done.returncode == 0, done.stderr
            printed.append(done.stdout)
        return printed

    return run


def test_listing_alternations_and_correcting_an_entry(lexicon, follow, tmp_path):
    (listed,) = follow("alternations")
    assert listed.count("np:nom → np:inst sie") > 3
    *_, exported = follow("entry")
    assert re.search(r"proponować: pewny: .*subj\{np\(str\)\}.*np\(dat\)", exported)
    entry = json.loads((tmp_path / "proponować.jsonl").read_text("utf-8"))
    assert entry["meanings"][0]["label"] == "offer"


def test_auditing_walenty(lexicon, follow, write, tmp_path):
    write("corpus.conllu", (DEMO / "sentences.conllu").read_bytes())
    write(
        "walenty.txt",
        "proponować: pewny: _: : imperf: subj{np(str)} + obj{np(str)} + {np(dat)}\n"
        "proponować: pewny: _: : imperf: subj{np(str)} + {prepnp(o,loc)}\n",
    )
    follow("audit")
    assert "too rare to tell" in (tmp_path / "worklist.csv").read_text("utf-8")
    (schema,) = lexicon.entry("proponować").schemata
    assert (schema.in_dictionary, bool(schema.frames)) == ("listed", True)


def test_comparing_corpora(lexicon, follow, write, tmp_path):
    bare = "Jan PROPN 2 nsubj Nom; proponował/proponować VERB 0 root Fin"
    clause = f"{bare}; iść VERB 2 xcomp Inf"
    full = transitive("Jan", "proponował/proponować", "chleb")
    write("old.conllu", conllu(*[full] * 30, *[clause] * 3))
    write("new.conllu", conllu(*[full] * 3, *[clause] * 30))
    assert re.search(r"proponować .* yes", follow("compare")[0])
    assert "proponowa" in (tmp_path / "plot.html").read_text("utf-8")


def test_a_monthly_job(lexicon, follow, write):
    write("news/2030-01/a.conllu", SHOPPING)
    write("news/2030-02/a.conllu", READING)
    assert "All is well." in follow("monthly")[1]
    assert [verb.lemma for verb in lexicon.verbs()] == ["bać", "kupić", "przeczytać"]


def test_adding_czech(lexicon, follow, write):
    write(
        "czech.conllu",
        conllu("Kdo/kdo PRON 2 nsubj Nom; má/mít VERB 0 root Fin; psa/pes NOUN 2 obj Acc"),
    )
    write("czech-wordnet.tab", "# Czech\tces\turl\tlicence\n02084071-n\tces:lemma\tpes\n")
    follow("czech")
    assert lexicon.entry("mít").schemata[0].frames[0].key == "animal|person"
