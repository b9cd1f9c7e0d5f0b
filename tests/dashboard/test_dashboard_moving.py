"""Going from page to page of the dashboard, and back."""

import re

from browsing import choose, drawn, enter, sees, visit
from corpora import SHOPPING, counts
from playwright.sync_api import expect

ENGLISH = counts(("buy", "np:nom np:obj", "person|food", 30))


def test_back_returns_to_the_previous_verb_search_and_page(preload, site, page):
    preload("a.conllu", SHOPPING)
    sold, bought = "Ojciec sprzedał samochód.", "Chłopiec kupił"
    page.goto(site)
    page.get_by_role("link", name="sprzedać").click()
    sees(page, sold)
    enter(page, "Verb", "kupić")
    sees(page, bought)
    visit(page, "Compare")
    enter(page, "Verb A", "sprzedać")
    expect(page).to_have_url(re.compile("a=sprzeda"))
    drawn(page)
    enter(page, "Verb A", "kupić")
    expect(page).to_have_url(re.compile("a=kupi"))
    drawn(page)

    for typed in ("sprzedać", ""):
        page.go_back()
        expect(page.get_by_role("textbox", name="Verb A")).to_have_value(typed)
        drawn(page)
    page.go_back()
    sees(page, bought)
    page.go_back()
    sees(page, sold)
    page.go_forward()
    sees(page, bought)
    page.go_back()
    sees(page, sold)
    page.go_back()
    sees(page, "The commonest verbs")


def test_a_second_language_holds_from_page_to_page(lexicon, preload, site, page, write):
    preload("a.conllu", SHOPPING)
    lexicon.load(write("b.tsv", ENGLISH), "en")
    page.goto(f"{site}?lang=pl")
    sees(page, "sprzedać")
    choose(page, "Language", "en")
    sees(page, "buy")
    page.go_back()
    sees(page, "sprzedać")
    page.go_forward()
    sees(page, "buy")
    for title in ("Find", "Cypher", "Compare"):
        visit(page, title)
        expect(page).to_have_url(re.compile(rf"{title.lower()}\?.*lang=en"))
    visit(page, "Verb")
    expect(page.get_by_role("link", name="buy")).to_be_visible()


def test_categories_stay_in_their_columns_on_a_phone(lexicon, site, page, write):
    frame = "communication|communication|communication"
    lexicon.load(write("a.tsv", counts(("dać", "np:acc np:dat np:nom", frame, 1234))), "pl")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{site}?verb=dać&view=Analysis")
    chips = page.locator("td .vg-category").filter(visible=True)
    expect(chips).to_have_count(3)
    spill = """chips => chips.map(chip =>
        Math.max(chip.scrollWidth, chip.offsetWidth) + chip.getBoundingClientRect().left
        - chip.closest("td").getBoundingClientRect().right)"""
    assert max(chips.evaluate_all(spill)) <= 0
