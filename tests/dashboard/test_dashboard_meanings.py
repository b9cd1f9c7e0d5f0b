"""From a verb's draft to meanings of one's own, in the browser."""

import re

from browsing import choose, enter, press, sees
from playwright.sync_api import expect
from senses import PUBLISHED, SPENT, meanings_by_object, wydal

ODD = "*print* :smile: <b>"


def line(page, text):
    return page.locator("[class*=st-key-line-]").filter(has_text=text).first


def row(page, label):
    return page.locator("[class*=st-key-meaning-]").filter(has_text=label)


def add(page, name, definition=""):
    page.get_by_role("textbox", name="Name of a new meaning").fill(name)
    page.get_by_role("textbox", name="Its definition").fill(definition)
    page.get_by_role("textbox", name="Its definition").press("Enter")


def describe(page, label, definition):
    row(page, label).get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_role("textbox", name="Definition").fill(definition)


def test_a_draft_becomes_meanings_that_outlast_a_load(lexicon, write, site, page, other_page):
    lexicon.load(write("first.conllu", wydal(SPENT + PUBLISHED, 3)), "pl")
    page.goto(f"{site}?verb=wydać")
    sees(page, "Edit meanings")
    page.get_by_role("link", name="Edit meanings").click()
    add(page, "spend", "to pay out money")
    enter(page, "Your name", "Ala")
    expect(row(page, "spend")).to_contain_text("to pay out money")
    add(page, ODD)
    expect(row(page, ODD)).to_contain_text("0 uses")

    for things, label in ((SPENT, "spend"), (PUBLISHED, ODD)):
        for thing in things:
            line(page, f"ojciec0 wydał {thing}").get_by_text(label, exact=True).click()
    press(page, "Save and spread")
    expect(row(page, ODD)).to_contain_text("9 uses · 3 assigned · 6 followed")
    expect(line(page, "ojciec0 wydał gazeta")).to_contain_text(f"assigned: {ODD}")
    expect(line(page, "brat1 wydał grosz")).to_contain_text("sure: spend")
    line(page, "brat1 wydał grosz").get_by_test_id("stCheckbox").locator("label").click()
    press(page, "Pin")
    expect(line(page, "brat1 wydał grosz")).to_contain_text("pinned")

    # The second to save a definition is told, and keeps what they typed.
    other_page.goto(f"{site}meanings?verb=wydać")
    row(other_page, ODD).get_by_role("button", name="Edit").click()
    enter(other_page, "Your name", "Ola")
    other_page.get_by_role("dialog").get_by_role("textbox", name="Definition").fill(
        "to put on sale"
    )
    describe(page, ODD, "to bring out a text")
    page.get_by_role("textbox", name=re.compile("Role of np.*acc")).fill("Work")
    press(page, "Save the meaning")
    expect(row(page, ODD)).to_contain_text("to bring out a text · np:acc: Work")
    press(other_page, "Save the meaning")
    sees(other_page, "It now has: to bring out a text")
    expect(other_page.get_by_role("textbox", name="Definition", exact=True)).to_have_value(
        "to put on sale"
    )

    lexicon.load(write("more.conllu", wydal(["pieniądz", "powieść"], 2, "x")), "pl")
    page.reload()
    expect(row(page, "spend")).to_contain_text("11 uses · 4 assigned · 7 followed")  # with the pin
    expect(row(page, ODD)).to_contain_text("to bring out a text")
    choose(page, "Now in", "spend")
    sees(page, "11 lines")
    expect(line(page, "bratx1 wydał pieniądz")).to_contain_text("sure: spend")
    expect(line(page, "brat1 wydał grosz")).to_contain_text("pinned")
    found = meanings_by_object(lexicon)
    assert [found[thing] for thing in SPENT + PUBLISHED] == [{"spend"}] * 3 + [{ODD}] * 3
    entry = lexicon.entry("wydać")
    (usage,) = entry.usages(entry.meaning_named("spend"))
    assert (usage.examples[0].text, usage.examples[0].pinned) == ("brat1 wydał grosz.", True)
