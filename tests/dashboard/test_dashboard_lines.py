"""The Concordance page: counts open their lines, which are paged and filtered."""

import json
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from browsing import card, choose, download, enter, press, sees, served
from corpora import READING
from documents import BOOKS, document
from editing import key_on, saved
from playwright.sync_api import expect

from valgraph import Lexicon

VERB, KEY = "proponować", "np:acc np:nom"


@pytest.fixture(scope="module")
def lexicon(address, wipe, tmp_path_factory):
    wipe()
    folder = tmp_path_factory.mktemp("corpora")
    (folder / "books.conllu").write_text(BOOKS, "utf-8")
    (folder / "more.conllu").write_text(READING + document("m", "Lem", "1961", 4, 0), "utf-8")
    with Lexicon(address) as opened:
        opened.load(sorted(folder.iterdir()), "pl", filter="none")
        yield opened


def shows(page, lines):
    """The page has just these lines, in this order."""
    ids = [re.compile(f"id: {line.id} ") for line in lines]
    expect(page.locator(".vg-line .vg-note")).to_have_text(ids)


def kinds_of_links(lexicon, page):
    """What the page's links choose lines by. Each has some, and as many as it says."""
    links = page.locator("[data-testid=stHtml] a[href^='./concordance']").evaluate_all(
        "links => links.map(link => [link.textContent, link.href])"
    )
    kinds = set()
    for text, address in links:
        choice = dict(parse_qsl(urlsplit(address).query))
        kinds |= choice.keys() - {"lang", "verb"} or {"headword"}
        lines = lexicon.concordance(**choice)
        assert lines, choice
        if count := re.search(r"(\d+)( uses?)?$", text):
            assert len(lines) == int(count[1]), choice
    return kinds


def test_every_count_of_an_entry_opens_its_lines(lexicon, site, page):
    page.goto(f"{site}?verb={VERB}")
    sees(page, "The queries behind this page")
    expect(page.locator(".vg-pattern").first).to_be_visible()
    assert kinds_of_links(lexicon, page) >= {"meaning", "schema", "category", "filler"}

    page.get_by_role("tab", name="Analysis").click()
    expect(card(page, KEY).get_by_role("link", name="negated")).to_be_visible()
    kinds = kinds_of_links(lexicon, page)
    assert kinds >= {"meaning", "compound", "category", "filler", "evidence", "source", "headword"}

    card(page, KEY).get_by_role("link", name="negated").click()
    shows(page, lexicon.concordance(VERB, schema=KEY, evidence="negated"))
    sees(page, "Prus, <i>p0</i>, 1890-01-01 (books)")
    verbs = page.locator(".vg-rest b").evaluate_all("all => all.map(each => each.offsetLeft)")
    assert len(set(verbs)) == 1
    enter(page, "Verb", "bać")
    shows(page, lexicon.concordance("bać"))


def test_lines_are_paged_filtered_sampled_and_downloaded_and_back_works(lexicon, site, page):
    page.goto(f"{site}concordance?verb={VERB}")
    shows(page, (every := lexicon.concordance(VERB))[:50])
    press(page, "Next")
    shows(page, every[50:100])
    enter(page, "Filler", "dom")
    shows(page, (houses := lexicon.concordance(VERB, filler="dom")))
    assert [row["id"] for row in json.loads(download(page, "Download JSON"))] == [
        line.id for line in houses
    ]
    choose(page, "Order", "Random sample")
    shows(page, lexicon.concordance(VERB, filler="dom", order="random"))
    page.go_back()
    shows(page, houses)
    page.go_back()
    shows(page, every[50:100])
    expect(page.get_by_role("textbox", name="Filler")).to_have_value("")


def test_any_line_becomes_an_example_in_the_name_of_who_chose_it(lexicon, site, page):
    lines = lexicon.concordance(VERB, document="z3")
    page.goto(f"{site}concordance?verb={VERB}&document=z3")
    shows(page, lines)
    label = lexicon.entry(VERB).meaning_named(lines[7].meaning).label
    expect(page.locator(".vg-line").nth(7)).to_contain_text(f"meaning: {label} ")
    page.get_by_role("link", name="Label these lines").click()
    key_on(page, lines[7].text, "e")
    enter(page, "Your name", "Ala")
    saved(page)
    page.go_back()
    expect(page.locator(".vg-line", has_text="pinned")).to_contain_text(f"id: {lines[7].id}")
    assert [each.who for each in lexicon.decisions()] == ["Ala"]


def test_two_authors_are_compared(lexicon, site, page):
    page.goto(f"{site}compare?of=Documents")
    choose(page, "Value A", "Żeromski")
    choose(page, "Value B", "Prus")
    sees(page, "6 documents against 6 documents. The unit is the document")
    sees(page, "Differing beyond chance: 1 of 1 verb.")


def test_a_shared_dashboard_keeps_the_corpus_to_itself(lexicon, environment, page):
    """Asked for with --no-changes, since a test must not listen beyond loopback."""
    with served(environment, "--no-changes") as site:
        page.goto(f"{site}concordance?verb={VERB}&page=3&order=random&seed=5")
        sees(page, "shows only the best 50 lines")
        shows(page, lexicon.concordance(VERB)[:50])
        sees(page, "The queries behind this page")
        expect(page.get_by_role("button", name=re.compile("Download|Next|Pin"))).to_have_count(0)
        expect(page.get_by_text("Label these lines")).to_have_count(0)
        page.goto(f"{site}editor?verb={VERB}")
        sees(page, "Curating is off here")
        sees(page, "The queries behind this page")
        expect(page.locator(".vg-editor, [class*=st-key-hidden-outbox]")).to_have_count(0)
        page.goto(f"{site}cypher?{urlencode({'query': 'MATCH (c:Chunk) RETURN c.bytes'})}")
        sees(page, "runs only the named queries")
        expect(page.get_by_text("Rows:")).to_have_count(0)
        choose(page, "Named queries", "(common-schemata)")
        sees(page, "Rows:")
