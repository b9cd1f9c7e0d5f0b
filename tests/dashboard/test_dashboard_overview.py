"""The Overview page, in a real browser."""

from browsing import sees
from corpora import counts
from playwright.sync_api import expect

NONE_YET = "No verb with a schema has 20 uses yet."


def test_schemata_are_plotted_only_when_a_verb_has_enough_uses(lexicon, site, page, write):
    charts = page.get_by_test_id("stVegaLiteChart")
    lexicon.load(write("a.tsv", counts(("spać", "np:nom", "person", 19))), "pl", filter="none")
    page.goto(f"{site}overview")
    sees(page, NONE_YET)
    expect(charts).to_have_count(1)
    lexicon.load(write("b.tsv", counts(("spać", "np:nom", "animal", 1))), "pl")
    page.reload()
    expect(charts).to_have_count(2)
    expect(page.get_by_text(NONE_YET)).to_have_count(0)
