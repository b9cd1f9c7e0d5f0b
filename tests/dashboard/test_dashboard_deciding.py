"""Deciding in the dashboard: a click does what it said, once, in the name of who clicked."""

import re
import time
from contextlib import contextmanager

import editing
import pytest
from browsing import card, choose, developer_tools, drawn, enter, named, press, sees, visit
from corpora import counts
from playwright.sync_api import expect

from valgraph.cypher.connection import Connection
from valgraph.cypher.store import Store
from valgraph.support.progress import silent

KEY = "np:acc np:nom"
BUYING = counts(
    ("kupić", KEY, "food|person", 40),
    ("kupić", KEY, "animal|person", 30),
    ("kupić", KEY, "artifact|person", 20),
    ("kupić", KEY, "_|_", 7),
    ("kupić", "np:nom", "person", 20),
    ("kupić", "np:dat np:nom", "person|person", 10),
    ("ukryć", KEY, "artifact|person", 5),
    ("myśleć", "np:nom", "person", 9),
    ("myślić", "np:nom", "person", 2),
    ("wymyślić", KEY, "cognition|person", 4),
)


@pytest.fixture
def buying(lexicon, preload):
    preload("a.tsv", BUYING, filter="none", method="aggl", rho=0)
    return lexicon


def opens(page, site, who, path="?lang=pl&verb=kupić&view=Analysis"):
    """Come back as somebody who has given a name before."""
    named(page, site, who)
    page.goto(site + path)
    sees(page, f"Deciding as {who}")
    settles(page)


def settles(page):
    sees(page, "The queries behind this page")
    drawn(page)


def button(page, key, name):
    return card(page, key).get_by_role("button", name=name)


@contextmanager
def clicked_twice(page, target):
    """Two clicks in one place, dated 0.4 s apart, however long the page takes to move between."""
    box, start = target.bounding_box(), time.time()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    mouse = page.context.new_cdp_session(page)

    def click(when):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when}
            mouse.send("Input.dispatchMouseEvent", event | place)

    click(start)
    yield place
    settles(page)
    click(start + 0.4)


def made(lexicon):
    return [(each.action, each.who) for each in lexicon.decisions(history=True)]


def test_a_second_browser_cannot_decide_on_what_it_has_not_seen(buying, site, page, other_page):
    opens(page, site, "Ala")
    opens(other_page, site, "Ola")
    button(page, KEY, "Edit").click()
    page.get_by_role("combobox", name="Compound frames").click()
    for category in ("animal", "artifact"):
        page.get_by_role("option", name=category).click()
    page.get_by_text("Edit a schema").click()
    button(other_page, "np:nom", "Reject").click()
    sees(other_page, "Decision 1: reject")
    press(page, "Merge them")
    sees(page, "nothing was decided: Decision 1: reject kupić np:nom, by Ola")
    page.get_by_role("button", name="Merge them").press("Enter")
    sees(page, "Decision 2: merge")
    expect(card(page, "np:nom")).to_have_count(0)
    settles(page)

    button(page, "np:dat np:nom", "Reject").click()
    sees(page, "Decision 3: reject")
    button(other_page, "np:dat np:nom", "Accept").click()
    sees(other_page, "nothing was decided: Decision 3: reject kupić np:dat np:nom, by Ala")
    expect(card(other_page, "np:dat np:nom")).to_have_count(0)
    assert made(buying) == [("reject", "Ola"), ("merge", "Ala"), ("reject", "Ala")]
    press(other_page, "Apply it again")
    sees(other_page, "Decision 4: accept")
    press(page, "Undo")
    sees(page, "nothing was decided: Decision 4: accept kupić np:dat np:nom, by Ola")
    assert len(made(buying)) == 4


def test_double_clicks_decide_once_and_undo_is_in_view(buying, site, page):
    page.set_viewport_size({"width": 1400, "height": 1300})
    opens(page, site, "Ala")
    with clicked_twice(page, button(page, "np:nom", "Reject")) as place:
        expect(card(page, "np:nom")).to_have_count(0)
        settles(page)
        under = page.evaluate("p => document.elementFromPoint(p.x, p.y).textContent", place)
        assert under == "Reject"
    page.set_viewport_size({"width": 390, "height": 500})
    card(page, "np:dat np:nom").scroll_into_view_if_needed()
    undo = page.get_by_role("button", name="Undo", exact=True)
    expect(undo).to_be_in_viewport(ratio=1)
    undo.dblclick()
    sees(page, "Decision 2: undo")
    settles(page)
    assert made(buying) == [("reject", "Ala"), ("undo", "Ala")]


def test_the_name_is_asked_for_and_what_is_typed_arrives_with_the_click(buying, site, page):
    page.goto(f"{site}?verb=kupić&view=Analysis")
    button(page, KEY, "Accept").click()
    page.get_by_role("textbox", name="Your name").press_sequentially("Żaneta")
    assert made(buying) == []
    press(page, "Continue")
    sees(page, "Decision 1: accept")
    page.wait_for_function("document.cookie.includes('aneta')")

    tab = page.context.new_page()
    tab.goto(f"{site}?verb=kupić")
    sees(tab, "Deciding as Żaneta")
    press(tab, "Correct the analysis")
    tab.get_by_role("tab", name="Comment").click()
    tab.get_by_role("textbox", name="Comment").press_sequentially("Odd")
    press(tab, "Save the comment")
    sees(tab, "Żaneta: Odd")

    # The first tab must neither write its name over a later one, nor go on signing with it.
    press(tab, "Change name")
    enter(tab, "Your name", "Ola")
    tab.wait_for_function("document.cookie.includes('Ola')")
    page.get_by_role("tab", name="Dropped").click()
    page.get_by_role("tab", name="Analysis").click()
    sees(page, "Deciding as Ola")
    settles(page)
    button(page, "np:nom", "Reject").click()
    sees(page, "Decision 3: reject")
    assert "Ola" in page.evaluate("document.cookie")
    assert made(buying) == [("accept", "Żaneta"), ("comment", "Żaneta"), ("reject", "Ola")]


def test_an_unknown_or_merged_verb_opens_no_other(buying, site, page):
    opens(page, site, "Ala", "?verb=myslic")
    press(page, "Correct the analysis")
    page.get_by_role("tab", name="Merge the lemma").click()
    page.get_by_role("textbox", name="The right lemma").fill("myśleć")
    press(page, "Merge into it")
    expect(page.get_by_role("heading", level=1)).to_contain_text("myśleć")
    settles(page)
    for typed, message in (("myślić", "merged into myśleć"), ("ryć", "there is no verb 'ryć'")):
        enter(page, "Verb", typed)
        sees(page, message)
        expect(page.get_by_role("button", name="Reject")).to_have_count(0)
    page.go_back()
    sees(page, "merged into myśleć")
    page.go_forward()
    page.get_by_role("link", name="ukryć").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("ukryć")


def test_a_review_waits_for_a_load_and_clears_only_what_was_seen(
    buying, site, page, other_page, write
):
    buying.decide("review", "kupić", who="Ola")
    opens(other_page, site, "Ela")
    sees(other_page, "Uses in no row: 7 with no nouns given")
    editing.opens(page, site, "Ala", "verb=ukryć")
    more = ("kupić", "infp np:nom", "_|person", 5), ("ukryć", KEY, "food|person", 3)
    buying.load(write("b.tsv", counts(*more)), "pl")
    store = Store(Connection(buying.address))
    with store.writing("load", silent):
        button(other_page, KEY, "Accept").click()
        sees(other_page, "Your decision waits")
        press(page, "Mark as reviewed")
        sees(page, "Saving…")
    store.connection.close()
    sees(other_page, "nothing was decided: its uses went from 127 to 132")
    sees(page, "it was not reviewed: its uses went from 5 to 8")
    sees(other_page, re.compile("Changed since Ola last decided.*fit no pattern: 5", re.DOTALL))
    visit(page, "Curation")
    page.get_by_role("row", name="fit no pattern: 5").get_by_role("link", name="kupić").click()
    sees(page, re.compile("Changed since the last revision.*new uses that fit no pattern: 5"))
    press(page, "Mark as reviewed")
    sees(page, "reviewed by Ala")
    expect(page.get_by_text("Changed since the last")).to_have_count(0)


def test_the_history_has_every_decision_and_undo_in_the_browsers_time(buying, site, page, write):
    table = "action,lemma,schema,value,who,when\nreject,kupić,np:nom,,Ala,2026-07-01 10:00\n"
    table += "merge-lemma,myślić,,myśleć,Ola,\nundo,kupić,,1,Ola,\n"
    buying.decide_from(write("t.csv", table))
    with developer_tools(page) as tools:
        tools.send("Emulation.setTimezoneOverride", {"timezoneId": "Europe/Warsaw"})
        opens(page, site, "Ela", "curation")
        rows = page.locator(".vg-long tr:has(td)")
        expect(rows).to_contain_text(["undo", "merge-lemma", "Ala2026-07-01 12:00 CESTundone"])
        choose(page, "Made by", "Ola")
        expect(rows).to_have_count(2)
        enter(page, "About", "myslec")
        expect(rows).to_have_text([re.compile("merge-lemma")])
        page.goto(f"{site}?verb=myśleć&view=Decisions")
        enter(page, "Decision to undo", "2")
        press(page, "Undo it")
        expect(rows).to_contain_text(["Ela", "undone"])


def test_a_schema_added_on_the_page_of_a_marked_verb_has_the_marker(lexicon, site, page, write):
    both = ("uczyć", KEY, "person|person", 9), ("uczyć", "np:nom sie", "person", 9)
    lexicon.load(write("a.tsv", counts(*both)), "pl", filter="none")
    opens(page, site, "Ala", "?verb=uczyć się")
    press(page, "Correct the analysis")
    page.get_by_role("textbox", name="Slots").fill("np:nom infp")
    press(page, "Add it")
    sees(page, "Decision 1: add")
    assert lexicon.decisions()[0].schema == "infp np:nom sie"
