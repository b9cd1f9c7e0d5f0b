"""The Find, Compare and Cypher pages, in a real browser."""

import json
import re

import pytest
from browsing import choose, download, enter, press, sees
from corpora import counts
from findable import BECOMING, load_goals
from playwright.sync_api import expect

ENGLISH = counts(
    ("drink", "np:obj np:subj", "milk|child", 9),
    ("rely", "np:subj prepnp:on", "child|mother", 5),
    columns="verb schema heads count",
)


def load_two_languages(lexicon, write):
    load_goals(lexicon, write)
    lexicon.load(write("b.tsv", ENGLISH), "en", filter="none")


@pytest.fixture
def bilingual(prepare):
    prepare(load_two_languages)


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def pick(page, label, option, pattern):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.keyboard.type(option)
    page.get_by_role("option", name=option, exact=True).click()
    expect(field(page, "Pattern")).to_have_value(pattern)


def finds(page, *verbs):
    expect(page.get_by_role("cell").get_by_role("link")).to_have_text(list(verbs))


def test_pickers_write_the_pattern_and_back_returns_to_the_last_search(bilingual, site, page):
    page.goto(f"{site}find?lang=pl")
    pick(page, "Preposition", "na", "prepnp:na")
    pick(page, "Case", "accusative", "prepnp:na:acc")
    finds(page, "czekać", "iść")
    expect(page.get_by_role("row", name=re.compile("as prepnp:na:acc 21 30%"))).to_be_visible()
    pick(page, "Category", "person", "prepnp:na:acc=person")
    finds(page, "czekać")
    page.go_back()
    finds(page, "czekać", "iść")
    expect(page.get_by_role("combobox", name="Category")).to_have_value("")

    pick(page, "Slot", "noun phrase", "np:acc")
    finds(page, "dać", "pić")
    enter(page, "Word", "Chleb")
    finds(page, "dać")
    pick(page, "Add a slot", "noun phrase", "np:acc=chleb np")
    pick(page, "Case 2", "dative", "np:acc=chleb np:dat")
    finds(page, "dać")
    page.get_by_role("link", name="dać").click()
    sees(page, re.compile("pl · .*30 uses"))
    page.go_back()
    expect(field(page, "Pattern")).to_have_value("np:acc=chleb np:dat")
    expect(field(page, "Word")).to_have_value("chleb")


def test_plain_words_find_something_and_examples_follow_the_language(bilingual, site, page):
    page.goto(f"{site}find?lang=pl")
    expect(page.get_by_role("link", name="prepnp:na:acc", exact=True)).to_be_visible()
    choose(page, "Language", "en")
    page.get_by_role("link", name="np:obj=milk").click()
    finds(page, "drink")
    enter(page, "Pattern", "on")
    finds(page, "rely")
    choose(page, "Language", "pl")
    sees(page, "'on' is not a slot or a word")
    enter(page, "Pattern", "np:dat=people")
    sees(page, "Read as np:dat=person")
    expect(page.get_by_role("combobox", name="Case")).to_have_value("dative")
    enter(page, "Pattern", "np:acc=wina")
    page.get_by_role("link", name="np:acc=wino").click()
    finds(page, "pić")


def test_find_and_compare_give_the_total_and_download_every_row(lexicon, site, page, write):
    for name, count in (("a", 20), ("b", 30)):
        rows = ((f"verb{n}ć", "np:nom", "person", count) for n in range(105))
        lexicon.load(write(f"{name}.tsv", counts(*rows)), "pl", filter="none")
    links = page.get_by_role("cell").get_by_role("link")
    for path, total in [
        ("find?pattern=np:nom", "Found 105 schemata of 105 verbs. These are the first 100."),
        ("compare?of=Sources", "Rows: 105; these are the first 100"),
    ]:
        page.goto(site + path)
        sees(page, total)
        expect(links).to_have_count(100)
        assert len(json.loads(download(page, "Download JSON"))) == 105
    page.get_by_text("Show all").click()
    expect(links).to_have_count(105)


def test_compares_table_and_cards_agree(lexicon, preload, site, page):
    preload("a.tsv", BECOMING, filter="none")
    lexicon.decide("reject", "złożyć", schema="np:nom")
    page.goto(f"{site}compare")
    enter(page, "Verb A", "zlozyc")
    enter(page, "Verb B", "stać się")
    for cell, card in (("73% of 100", "73 uses, 73%"), ("48% of 25", "12 uses, 48%")):
        expect(page.get_by_role("cell", name=cell)).to_be_visible()
        sees(page, card)
    expect(page.get_by_role("heading", name="stać się 25 uses")).to_be_visible()


def test_the_console_has_the_language_and_points_at_a_fault(bilingual, site, page):
    page.goto(f"{site}cypher?lang=pl")
    page.get_by_role("combobox", name="Named queries").fill("does a verb take")
    page.get_by_role("option", name="(schemata)").click()
    sees(page, "Rows: 1")
    enter(page, "`verb`", "czekaś")
    sees(page, "did you mean czekać")
    enter(page, "`verb`", "Isc")
    sees(page, "Rows: 1")
    assert "np:nom xp:adl" in download(page, "Download CSV")
    enter(page, "`verb`", "drink")
    sees(page, "Rows: 0")
    enter(page, "`verb`", "czekaś")
    sees(page, "did you mean czekać")
    choose(page, "Language", "en")
    expect(field(page, "`verb`")).to_have_value("drink")
    sees(page, "Rows: 1")
    assert "np:obj np:subj" in download(page, "Download CSV")

    field(page, "Cypher").fill("\nWITH 1 AS iiii RETURN m")
    press(page, "Run")
    sees(page, "(line 2, column 23)")
    excerpt = page.locator("code", has_text="^").first
    fault, caret = (excerpt.evaluate(LEFT_EDGE, sign) for sign in "m^")
    assert fault == pytest.approx(caret, abs=1)


LEFT_EDGE = """(code, sign) => {
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode() && !texts.currentNode.data.includes(sign));
  const at = texts.currentNode.data.indexOf(sign);
  range.setStart(texts.currentNode, at);
  range.setEnd(texts.currentNode, at + 1);
  return range.getBoundingClientRect().left;
}"""


def test_an_adverbial_is_picked_by_its_plain_name(bilingual, site, page):
    page.goto(f"{site}find?lang=pl&pattern=xp")
    pick(page, "Kind", "goal: where to?", "xp:adl")
    finds(page, "iść")
