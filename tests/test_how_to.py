"""The commands of the tutorial and the how-tos run as printed, and print what the pages show.

A `text` block is not run. A `console` block has commands after `$ `, each with its output. To write
today's output into the pages:

    REFRESH_HOW_TO=1 uv run pytest tests/test_how_to.py
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from command_line import in_this_process
from corpora import READING, SHOPPING
from lxml import etree
from model_server import model_server
from sentences import conllu, transitive

from valgraph.loader.shipped import DEMO
from valgraph.model.loading.stored import DEMO_VERBS

PAGES = Path(__file__).parents[1] / "docs" / "how-to"
BLOCK = re.compile(r"^```(sh|py|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
TIMES = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?|\b[\d.]+ (s|[kM]B)\b")
MODEL_URL = "http://localhost:8080/v1"
SHELL_SYNTAX = re.compile(r"[|&;<>$`*?~\\]")
# Git needs an author, and must not read the settings of whoever runs the tests.
GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    "GIT_AUTHOR_NAME": "anna",
    "GIT_COMMITTER_NAME": "anna",
    "EMAIL": "anna@example.org",
}


def plain_commands(script):
    """The arguments of each line, if all only call valgraph. Otherwise the script needs a shell."""
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    if all(line.startswith("valgraph ") and not SHELL_SYNTAX.search(line) for line in lines):
        return [shlex.split(line, comments=True)[1:] for line in lines]
    return None


@pytest.fixture
def follow(database, environment, tmp_path):
    """Runs the blocks of the page of some name, checks their output, and gives the page.

    With `model_url`, the commands go to that address in place of the page's `MODEL_URL`.
    """
    inherited = {name: value for name, value in environment.items() if not name.startswith("GIT_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    fixed = {"PATH": path, "COLUMNS": "100", "PYTHONUNBUFFERED": "1", "VALGRAPH_USER": "anna"}

    def launched(*command):
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=inherited | GIT | fixed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def checked(done):
        assert done.returncode == 0, done.stdout
        return done.stdout

    def printed(script):
        if commands := plain_commands(script):
            runs = (
                in_this_process(each, tmp_path, database | fixed, merged=True) for each in commands
            )
        else:
            runs = [launched("bash", "-ec", script)]
        output = "".join(map(checked, runs))
        return "".join(f"{line.rstrip()}\n" for line in output.rstrip().splitlines())

    def as_run(block):
        kind, text = block.groups()
        if kind == "console":
            commands = re.findall(r"^\$ (.*)", text, re.MULTILINE)
            text = "".join(f"$ {each}\n{printed(each)}" for each in commands)
        elif kind == "sh":
            printed(text)
        else:
            checked(launched(sys.executable, "-c", text))
        return f"```{kind}\n{text}```"

    def run(name, model_url=MODEL_URL):
        page = PAGES / f"{name}.md"
        shown = page.read_text("utf-8")
        real = BLOCK.sub(as_run, shown.replace(MODEL_URL, model_url)).replace(model_url, MODEL_URL)
        if os.environ.get("REFRESH_HOW_TO"):
            page.write_text(real, "utf-8")
        else:
            assert TIMES.sub("", real) == TIMES.sub("", shown), __doc__
        return real

    return run


def test_the_tutorial(lexicon, follow, tmp_path):
    follow("../tutorial")
    assert lexicon.entry("grać").reviewed
    (page,) = tmp_path.glob("site/verbs/*.html")
    published = page.read_text("utf-8")
    assert "to take part in a game or a sport" in published
    assert "fortepianie" in published
    assert "nerwach" not in published


def test_alternations_statistics_and_writing_an_entry(lexicon, follow, tmp_path):
    """These pages share one load of the demo. Only the last of them changes the lexicon."""
    assert follow("alternations").count("np:nom → np:inst sie") > 3
    assert "Mann-Whitney p = " in follow("omission").partition("$ python")[2]
    follow("entry")
    meanings = {each.label: each for each in lexicon.entry("liczyć").meanings}
    assert meanings["charge"].parent == meanings["count"].id
    assert lexicon.entry("liczyć").reviewed
    (line,) = lexicon.concordance("liczyć", text="Powieść liczy")
    assert line.meaning == meanings["amount to"].id
    published = (
        "".join(etree.parse(tmp_path / "liczyć.xml").getroot().itertext()),
        next(tmp_path.glob("site/verbs/*.html")).read_text("utf-8"),
    )
    for text in published:
        assert "to expect help or good from" in text
        assert "liczyć się ze słowami" in text
        assert "bramkarza" in text
        assert "Możesz na mnie liczyć." in text
        assert "przed zmrokiem" not in text


def test_auditing_walenty(lexicon, follow, write):
    write("corpus.conllu", (DEMO / "sentences.conllu").read_bytes())
    assert "too rare to tell" in follow("audit")
    (schema,) = lexicon.entry("proponować").schemata
    assert (schema.in_dictionary, bool(schema.frames)) == ("listed", True)


def test_comparing_corpora(lexicon, follow, tmp_path):
    uses = pl.read_parquet(DEMO / "counts.parquet").filter(pl.col("verb").is_in(DEMO_VERBS))
    for author, title in (("sienkiewicz", "ogniem-i-mieczem"), ("reymont", "ziemia-obiecana")):
        novel = uses.filter(pl.col("document").str.ends_with(title))
        novel.write_parquet(tmp_path / f"{author}.parquet")
    follow("compare")
    assert "np:nom" in (tmp_path / "plot.html").read_text("utf-8")


def test_suggesting_with_a_local_model(lexicon, follow, write):
    sentences = (
        transitive(who, "wydał/wydać", thing)
        for who in ("Ojciec/ojciec", "Kupiec/kupiec")
        for thing in ("pieniądze/pieniądz", "majątek", "powieść", "okrzyk")
    )
    lexicon.load(write("corpus.conllu", conllu(*sentences)), "pl")
    with model_server() as server:
        follow("local-model", server.url)
    assert server.verbs == ["wydać", "wydać"]  # the dry run sent nothing
    entry = lexicon.entry("wydać")
    assert ([each.label for each in entry.meanings], entry.reviewed) == (["spend", "publish"], True)


def test_keeping_articles_in_git(lexicon, follow, write):
    lexicon.load(write("corpus.conllu", SHOPPING), "pl")
    follow("git")
    meanings = [each for verb in ("kupić", "sprzedać") for each in lexicon.entry(verb).meanings]
    written = {each.label: each.definition for each in meanings}
    assert written == {"buy": "to get for money", "sell": "to give for money"}


def test_a_monthly_job(lexicon, follow, write):
    write("news/2030-01/a.conllu", SHOPPING)
    write("news/2030-02/a.conllu", READING)
    assert "All is well." in follow("monthly")
    attested = [verb.lemma for verb in lexicon.verbs() if verb.count]
    assert (attested, lexicon.entry("sprzedać").reviewed) == (["bać", "kupić", "przeczytać"], True)


def test_adding_czech(lexicon, follow, write):
    owners = ("Kdo/kdo PRON", "Kdosi/kdosi PRON", "Soused/soused NOUN", "Sedlák/sedlák NOUN")
    animals = ("psa/pes", "psa/pes", "kočku/kočka", "koně/kůň")
    sentences = (
        f"{owner} 2 nsubj Nom; má/mít VERB 0 root Fin; {animal} NOUN 2 obj Acc"
        for owner, animal in zip(owners, animals, strict=True)
    )
    write("czech.conllu", conllu(*sentences))
    synsets = {"02084071": "pes", "02121620": "kočka", "02374451": "kůň"}
    synsets |= {"10352299": "soused", "09779790": "sedlák"}
    lines = (f"{offset}-n\tces:lemma\t{lemma}\n" for offset, lemma in synsets.items())
    write("czech-wordnet.tab", "# Czech\tces\turl\tlicence\n" + "".join(lines))
    follow("czech")
    (frame,) = lexicon.entry("mít").schemata[0].frames
    assert (frame.key, frame.count) == ("animal|person", 4)
