"""Idioms in the dashboard: found by their words, and rejected, accepted or added with a click."""

from browsing import enter, press, sees
from phraseology import HEED, OWN_LIST, PART, TAKING
from playwright.sync_api import expect


def test_an_idiom_is_found_rejected_accepted_and_added_from_a_line(lexicon, write, site, page):
    lexicon.load(write("a.conllu", TAKING), "pl", idioms=write("idioms.tsv", OWN_LIST))
    page.context.add_cookies([{"name": "valgraph_name", "value": "Ala", "url": site}])
    page.goto(site)
    enter(page, "Verb", "udzial")
    page.get_by_role("link", name="brać udział").click()
    sees(page, "An idiom of")
    page.locator("summary", has_text="brać udział w czymś").get_by_role("link").click()
    expect(page.locator(".vg-line")).to_have_count(12)

    page.goto(f"{site}?verb=brać&view=Analysis")
    press(page, "Reject idiom")
    sees(page, "Candidates for idioms")
    assert lexicon.entry("brać").idioms == ()
    page.reload()
    press(page, "Accept idiom")
    sees(page, f"accept-idiom brać {PART}")
    sees(page, "accepted; partner: wziąć udział")

    page.goto(f"{site}concordance?verb=brać&text=uwagę")
    page.get_by_role("button", name="Idiom").click()
    choices = page.get_by_test_id("stPopoverBody").get_by_test_id("stHorizontalBlock")
    choices.filter(has_text=HEED).get_by_role("button", name="Add idiom").click()
    sees(page, f"add-idiom brać {HEED}")
    sees(page, "No idiom")
    assert [each.key for each in lexicon.entry("brać").idioms] == [PART, HEED]
    assert {each.who for each in lexicon.decisions()} == {"Ala"}
