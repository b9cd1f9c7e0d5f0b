"""The demo in the dashboard, in a real browser."""

from browsing import sees
from corpora import SHOPPING
from playwright.sync_api import expect

SAMPLE = "a small sample"


def test_the_demo_says_that_it_is_a_sample_until_a_corpus_replaces_it(lexicon, site, page, write):
    lexicon.load_demo()
    page.goto(site)
    note = page.locator(".vg-note", has_text=SAMPLE)
    expect(note).to_contain_text("valgraph load")
    note.get_by_role("link", name="brać", exact=True).click()
    sees(page, "brać udział w czymś")
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    page.goto(f"{site}?verb=kupić")
    expect(page.get_by_role("tab", name="Entry")).to_be_visible()
    expect(note).to_have_count(0)
