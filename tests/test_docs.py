"""The manual is true: its queries and programs run, and it names every command and option."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest
import typer.main
from neo4j import GraphDatabase

import valgraph
from valgraph import Lexicon
from valgraph.cli import app
from valgraph.loader.shipped import DEMO

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def demo(address, wipe):
    wipe()
    with Lexicon(address) as lexicon:
        lexicon.load_demo(drafts=True)
        yield lexicon


@pytest.mark.parametrize("query", blocks("cypher"))
def test_every_query_finds_something_in_the_demo(demo, query):
    assert demo.query(query)


@pytest.mark.parametrize("name", Lexicon.named_queries())
def test_every_named_query_answers_its_own_example(demo, name):
    assert demo.query(name, Lexicon.named_queries()[name].example)
    assert f"`{name}`" in MANUAL


@pytest.mark.parametrize("program", blocks("python"))
def test_every_program_runs(demo, environment, monkeypatch, write, tmp_path, capsys, program):
    for name in ("NEO4J_URI", "NEO4J_PASSWORD"):
        monkeypatch.setenv(name, environment[name])
    write("corpus.conllu", (DEMO / "sentences.conllu").read_bytes())
    monkeypatch.chdir(tmp_path)
    exec(program, {})
    assert capsys.readouterr().out


def steps(plan):
    yield plan
    for child in plan.get("children", ()):
        yield from steps(child)


def test_no_query_about_one_verb_goes_through_all_frames(demo, address):
    (frames,) = demo.query("MATCH (frame:Frame) RETURN count(frame) AS n")
    auth = address.username, address.password
    with GraphDatabase.driver(address.uri, auth=auth) as driver:

        def most_rows(query, parameters):
            summary = driver.execute_query(f"PROFILE\n{query}", parameters | {"lang": "pl"}).summary
            return max(step["rows"] for step in steps(summary.profile))

        assert (
            most_rows("MATCH (frame:Frame) WHERE frame.count < 0 RETURN frame", {}) == frames["n"]
        )
        for name, query in Lexicon.named_queries().items():
            if "verb" in query.example:
                assert most_rows(query.text, query.example) < frames["n"] / 5, name


def test_the_demos_idioms_add_up_and_a_near_miss_can_be_accepted(demo):
    entry = demo.entry("mieć")
    assert len(entry.idioms) > 1
    for idiom in entry.idioms:
        assert demo.concordance("mieć", idiom=idiom.key).uses == idiom.count
    missed = entry.idiom_candidates[0]
    assert missed.score <= min(each.score for each in entry.idioms)
    demo.decide("accept-idiom", "mieć", value=missed.key)
    accepted = demo.entry("mieć").idiom_named(missed.key)
    assert (accepted.status, accepted.score) == ("accepted", missed.score)
    assert accepted.count >= missed.count


def commands(group, path="valgraph"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def test_every_command_and_option_has_help_and_is_in_the_manual():
    for path, command in commands(typer.main.get_command(app)):
        assert command.help, path
        assert path in MANUAL
        for option in (each for each in command.params if each.opts[0].startswith("--")):
            assert option.help, (path, option.opts)
            assert option.opts[0] in MANUAL, path


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_between_pages_hold():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)


def test_the_examples_in_docstrings_hold():
    names = [each.name for each in pkgutil.walk_packages(valgraph.__path__, "valgraph.")]
    results = [
        doctest.testmod(importlib.import_module(name)) for name in names if "__main__" not in name
    ]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
