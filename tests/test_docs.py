"""The manual is true: its queries and programs run, its links hold, and its reference is fresh."""

import doctest
import importlib
import inspect
import pkgutil
import re
import runpy
from pathlib import Path

import pytest
from neo4j import GraphDatabase

import valgraph
from valgraph import Lexicon
from valgraph.loader.shipped import DEMO

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def blocks(language):
    """Return the text of each block of the manual that is fenced as this language."""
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
    """Yield every step of a query plan."""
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


@pytest.fixture(scope="module")
def reference():
    """The functions of the script that generates the reference, by name."""
    return runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))


@pytest.mark.parametrize("name", ["commands.md", "python-reference.md"])
def test_the_reference_is_what_the_script_makes_now(reference, name):
    page = ROOT / "docs" / name
    is_fresh = page.read_text("utf-8") == reference["pages"]()[page]
    assert is_fresh, "run `uv run scripts/make_reference.py`"


def test_every_command_argument_and_option_has_help(reference):
    for path, command in reference["commands"]():
        assert command.help, path
        for parameter in command.params:
            assert parameter.help, (path, parameter.name)


def test_no_summary_is_cut_short_in_a_list_of_commands(reference):
    for path, group in reference["commands"]():
        listed = getattr(group, "commands", {})
        for name, command in listed.items():
            room = 72 - max(map(len, listed))  # what click leaves on a terminal of 80 columns
            assert not command.get_short_help_str(room).endswith("..."), (path, name)


def test_every_parameter_of_a_public_method_is_named_in_its_docstring():
    methods = inspect.getmembers(Lexicon, inspect.isfunction)
    for function in (Lexicon, *(method for name, method in methods if not name.startswith("_"))):
        text = inspect.getdoc(function)
        assert text, function
        for name in inspect.signature(function).parameters.keys() - {"self"}:
            assert re.search(rf"`{name}`|^ +{name}: ", text, re.MULTILINE), (function, name)


def anchors(page):
    """Return the anchors that GitHub gives the headings of a page."""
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


def test_the_entry_in_the_readme_is_the_one_that_the_tutorial_prints():
    readme, tutorial = (
        (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/tutorial.md")
    )
    entry = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1]
    assert "1. make music" in entry
    # A refreshed tutorial has another date.
    assert entry.partition("\n")[2] in tutorial
