"""Idioms in the dashboard: found by their words, and rejected, accepted or added with a click."""

from browsing import enter, named, press, sees
from editing import key_on, meaning
from phraseology import HEED, OWN_LIST, PART, TAKING
from playwright.sync_api import expect


def test_an_idiom_is_found_rejected_accepted_and_added_from_a_line(lexicon, write, site, page):
    lexicon.load(write("a.conllu", TAKING), "pl", idioms=write("idioms.tsv", OWN_LIST))
    named(page, site, "Ala")
    page.goto(site)
    enter(page, "Verb", "udzial")
    page.get_by_role("link", name="brać udział").click()
    sees(page, "An idiom of")
    page.locator("summary", has_text="brać udział w czymś").get_by_role("link").click()
    expect(page.locator(".vg-line")).to_have_count(12)

    page.goto(f"{site}?verb=brać udział&view=Analysis")
    press(page, "Reject idiom")
    sees(page, "Candidates for idioms")
    assert lexicon.entry("brać").idioms == ()
    page.reload()
    press(page, "Accept idiom")
    sees(page, f"accept-idiom brać {PART}")
    sees(page, "accepted; partner: wziąć udział")

    page.goto(f"{site}editor?verb=brać&text=uwagę")
    key_on(page, "uwagę", "i")
    page.get_by_label("Its fixed word").select_option(HEED)
    press(page, "Add the idiom")
    sees(page, f"add-idiom brać {HEED}")
    expect(meaning(page, "pod uwagę")).to_contain_text("idiom")
    assert [each.key for each in lexicon.entry("brać").idioms] == [PART, HEED]
    assert {each.who for each in lexicon.decisions()} == {"Ala"}
