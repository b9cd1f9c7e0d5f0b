"""Writing an entry in the editor, alone and beside somebody else, without losing anything."""

import re

import pytest
from browsing import enter, press, sees, served, visit
from editing import (
    add,
    field,
    key_on,
    line,
    meaning,
    opens,
    refusal,
    saved,
    titles,
    unfold,
    write_in,
)
from model_server import model_server
from playwright.sync_api import expect
from senses import PUBLISHED, SPENT, laughed, meanings_by_object, with_object, wydal

from valgraph import ArticleExample
from valgraph.cypher.connection import Connection
from valgraph.cypher.store import Store
from valgraph.support.progress import silent

ODD = "*print* :smile: <b>"
CORPUS = wydal((*SPENT, *PUBLISHED), 9) + wydal(["pies"], 2) + laughed(4)


def _with_two_meanings(lexicon, write):
    lexicon.load(write("first.conllu", CORPUS), "pl")
    lexicon.decide_all(
        {"action": action, "lemma": "wydać", "who": "Ela"} | given
        for name, thing in (("spend", "grosz"), ("publish", "gazeta"))
        for action, given in (
            ("add-meaning", {"value": name}),
            ("assign", {"meaning": name, "pattern": f"np:acc={thing}"}),
        )
    )


@pytest.fixture
def begun(lexicon, prepare):
    """The meanings are the draft's, spend and publish."""
    prepare(_with_two_meanings)
    return lexicon


def own(lexicon, name):
    return next(each for each, _ in lexicon.article("wydać").walk() if each.name == name)


def test_a_draft_becomes_a_reviewed_entry_that_outlasts_a_load(lexicon, preload, write, site, page):
    preload("first.conllu", CORPUS)
    page.goto(f"{site}editor?verb=wydać&text=ojciec0")
    add(page, "spend", "to pay out money")
    enter(page, "Your name", "Ala")
    add(page, ODD)
    expect(titles(page)).to_have_text(["1. wydać coś", "2. spend", f"3. {ODD}"])
    for things, digit in ((SPENT, "2"), (PUBLISHED, "3")):
        for thing in things:
            key_on(page, thing, digit)
    key_on(page, "pies", "m")
    expect(line(page, "gazeta")).to_contain_text(f"3. {ODD}")
    page.get_by_label("Spread the labels").check()
    press(page, "All lines")
    expect(line(page, "brat1 wydał grosz")).to_contain_text(re.compile(r"spend, \d+% sure"))
    key_on(page, "brat1 wydał grosz", "u")
    sees(page, "That line has no label of its own")
    page.keyboard.press("e")
    expect(meaning(page, "spend")).to_contain_text("brat1 wydał grosz.")

    # A search becomes a rule, after a look at what it would move.
    field(page, "With").fill("pies")
    press(page, "Make a meaning or a rule of them")
    expect(page.get_by_role("dialog")).to_contain_text(
        "would move 1 use to “the new meaning” from “wydać kogoś/coś”"
    )
    assert len(lexicon.article("wydać").meanings) == 3
    write_in(page.get_by_role("dialog"), "Name", "utter")
    expect(titles(page)).to_have_text(["1. spend", f"2. {ODD}", "3. utter"])
    write_in(page, "With", "pies")
    expect(line(page, "ojciec0")).to_contain_text("misparsed")
    key_on(page, "ojciec0", "3")
    expect(meaning(page, "utter")).to_contain_text("2 uses")

    form = unfold(page, "spend")
    field(form, "Slots").fill("np:nom np:acc (prepnp:na:acc)")
    expect(form.locator("output")).to_have_text("wydać coś (na kogoś/coś)")
    form.get_by_label("np:acc", exact=True).select_option(label="Make it optional")
    form.get_by_text("Roles, preferences and labels").click()
    write_in(form, "Role of np:acc", "Theme")
    write_in(form, "From word", "2")
    field(form, "Your own example").press_sequentially("Wydał wszystko.")
    field(form, "Your own example").press_sequentially("Zły.")
    field(form, "Your own example").press_sequentially("Wydał resztę.")
    form.get_by_role("button", name="Remove example 3").dblclick()
    form.get_by_label("Merge into…").press("ArrowDown")  # which only opens the list
    page.keyboard.press("Escape")
    write_in(form, "Labels", "formal, rare")
    expect(form.locator(".vg-printed")).to_contain_text(
        re.compile("formal.*Theme.*…wydał grosz.*Wydał wszystko", re.DOTALL)
    )
    titles(page).last.press("Shift+ArrowUp")
    titles(page).filter(has_text="utter").press("Shift+ArrowRight")
    press(page, "Mark as reviewed")
    sees(page, re.compile(r"reviewed by Ala on \d{4}"))
    expect(titles(page)).to_have_text(["1. spend", "1a. utter", f"2. {ODD}"])
    expect(refusal(page)).to_have_count(0)

    spend = own(lexicon, "spend")
    assert [(each.wording, each.roles) for each in spend.patterns] == [
        ("wydać (coś) (na kogoś/coś)", {"np:acc": "Theme"})
    ]
    assert spend.examples == (
        ArticleExample(with_object(lexicon, "grosz")[1], (2, 3)),
        ArticleExample(text="Wydał wszystko."),
        ArticleExample(text="Wydał resztę."),
    )
    assert (spend.definition, spend.labels) == ("to pay out money", ("formal", "rare"))
    assert own(lexicon, "utter").rules == ("*=pies",)
    assert {each.who for each in lexicon.decisions()} == {"Ala"}

    lexicon.load(write("more.conllu", wydal(["pieniądz", "koń"], 2, "x")), "pl")
    found = meanings_by_object(lexicon)
    assert [found[thing] for thing in SPENT + PUBLISHED] == [{"spend"}] * 3 + [{ODD}] * 3
    page.goto(f"{site}editor?verb=śmiać")
    page.get_by_role("link", name="Next on the worklist: wydać").click()
    sees(page, "new uses that are unsorted: 2")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(
        re.compile("koń.*unsorted")
    )
    sees(page, "96% sorted")
    page.get_by_role("link", name="Export the reviewed entries").click()
    expect(page.get_by_role("checkbox", name="Only reviewed entries")).to_be_checked()


def test_nothing_typed_is_lost_by_a_move_to_elsewhere(begun, site, page):
    opens(page, site, "Ala", "verb=wydać&pattern=majątek")
    store = Store(Connection(begun.address))
    with store.writing("load", silent):  # so nothing can be saved
        page.keyboard.type("2222")
        expect(page.locator(".vg-placed-line")).to_have_count(4)
        field(unfold(page, "spend"), "Definition").fill("to pay")
        field(page, "Name of a new meaning").fill("half a na")
        field(unfold(page, "publish"), "Definition").fill("to pri")
        page.reload()
        expect(page.locator(".vg-placed-line")).to_have_count(4)
        expect(field(unfold(page, "publish"), "Definition")).to_have_value("to pri")
        press(page, "Move up")
        key_on(page, "majątek", "3")
        sees(page, "1 line not labelled")
    store.connection.close()
    saved(page)
    sees(page, "1 line not labelled")  # the messages of the saved edits have not replaced it
    expect(line(page, "not labelled")).to_have_count(1)
    press(page, "Dismiss")
    expect(page.get_by_text("not labelled")).to_have_count(0)
    press(page, "All lines")
    sees(page, "56 lines")
    page.keyboard.type("0n")
    sees(page, "Page 2 of 2")
    page.keyboard.type("kk0")
    page.go_back()
    sees(page, "Page 1 of 2")
    write_in(unfold(page, "spend"), "Labels", "formal")

    # The click that comes with a newly typed verb is not for the verb before.
    field(page, "Verb").fill("śmiać się")
    press(page, "Mark as reviewed")
    sees(page, "4 lines")
    page.keyboard.type("m")
    visit(page, "Concordance")
    sees(page, "śmiać się 4 lines")
    visit(page, "Editor")
    expect(page.locator(".vg-placed-misparse")).to_have_count(1)
    enter(page, "Verb", "wydać")
    expect(field(page, "Name of a new meaning")).to_have_value("half a na")
    saved(page)
    spend, publish = own(begun, "spend"), own(begun, "publish")
    assert (spend.definition, spend.labels, publish.definition) == ("to pay", ("formal",), "to pri")
    assert (len(spend.uses), len(begun.article("wydać").unsorted)) == (4, 2)
    assert "review" not in {each.action for each in begun.decisions()}

    add(page, "Spend", "again")
    expect(refusal(page)).to_contain_text("has a meaning “Spend” already")
    expect(field(page, "Its definition")).to_have_value("again")
    write_in(unfold(page, "spend").get_by_role("group"), "Slots", "np:nom dative")
    expect(refusal(page)).to_have_count(2)
    page.reload()
    expect(field(unfold(page, "spend"), "Slots")).to_have_value("np:nom dative")
    press(page, "Mark as reviewed")
    expect(refusal(page).last).to_contain_text("first save or discard")
    assert not begun.entry("wydać").reviewed


def test_two_people_lose_nothing_whatever_a_stale_page_sends(begun, site, page, other_page):
    opens(page, site, "Ala", "verb=wydać&meaning=1&text=ojciec0")
    opens(other_page, site, "Ola", "verb=wydać&text=ojciec0")

    def refused(act, told):
        """Ala's page has not shown Ola's last change when she acts."""
        saved(other_page)
        before = begun.decisions(history=True)
        act()
        expect(refusal(page)).to_contain_text(re.compile(f"{told}.*, by Ola"))
        saved(page)
        assert begun.decisions(history=True) == before

    def discarded(act, told):
        refused(act, told)
        press(page, "Discard")

    # Labels on different lines stand side by side.
    key_on(other_page, "majątek", "2")
    key_on(other_page, "książka", "3")
    saved(other_page)
    key_on(page, "majątek", "3")
    key_on(page, "powieść", "3")
    expect(refusal(page)).to_contain_text(
        re.compile("labelled 1 line “spend”.*by Ola.*Yours: 1 line as 3. publish")
    )
    saved(page)
    assert [len(own(begun, name).uses) for name in ("spend", "publish")] == [1, 2]
    press(page, "Discard")

    write_in(unfold(other_page, "spend"), "Definition", "to pay")
    refused(
        lambda: write_in(unfold(page, "spend"), "Definition", "to part with"),
        "defined “spend” as “to pay”",
    )
    expect(field(page, "Definition")).to_have_value("to part with")
    expect(meaning(page, "spend").locator(".vg-printed")).to_contain_text("to pay")
    press(page, "Apply it again")
    expect(meaning(page, "spend").locator(".vg-printed")).to_contain_text("to part with")

    write_in(other_page, "Labels", "formal")  # another field of the same meaning is free
    discarded(lambda: press(page, "Undo"), "changed the labels")
    write_in(other_page, "Slots", "np:nom np:acc np:dat")
    discarded(
        lambda: page.get_by_label("np:acc", exact=True).select_option("?"), "changed the patterns"
    )
    key_on(other_page, "pieniądz", "Shift+Digit2")
    discarded(lambda: press(page, "Delete"), "changed the examples")
    write_in(other_page, "Name", "spend money")
    discarded(lambda: page.get_by_label("Merge into…").select_option(index=2), "renamed")
    press(other_page, "Move down")
    discarded(lambda: press(page, "Make it a sub-meaning"), "rearranged")
    key_on(other_page, "pies", "m")
    discarded(lambda: key_on(page, "pies", "1"), "misparse")
    other_page.get_by_label("Spread the labels").check()
    discarded(lambda: press(page, "Mark as reviewed"), "turned spreading on")

    # The meaning whose lines are shown may go, and the page shows all lines instead.
    page.get_by_label("In meaning").select_option(label="2. publish")
    saved(page)
    unfold(other_page, "publish").get_by_role("button", name="Delete").click()
    discarded(lambda: key_on(page, "gazeta", "e"), "removed “publish”")
    expect(page.get_by_label("In meaning")).to_have_value("")
    expect(page.get_by_role("alert")).to_have_count(0)
    spend = own(begun, "spend money")
    assert (spend.definition, spend.labels, len(spend.examples)) == ("to part with", ("formal",), 1)


def test_the_entry_is_printed_alone_and_fits_a_phone(begun, site, page):
    opens(page, site, "Ala")
    page.set_viewport_size({"width": 390, "height": 800})
    unfold(page, "spend")
    widest = "all => Math.max(...all.map(each => each.getBoundingClientRect().right))"
    assert (
        page.locator(".vg-editor :is(input, button, select, b)")
        .filter(visible=True)
        .evaluate_all(widest)
        <= 390
    )
    try:
        page.emulate_media(media="print", color_scheme="dark")
        printed = page.locator("body").inner_text()
        assert "spend" in printed
        assert not re.search("Definition|Misparsed|Mark as|notation|Search", printed)
        page.emulate_media(media="screen")
        page.goto(f"{site}?verb=wydać")
        sees(page, "Write the entry")
        page.emulate_media(media="print")
        sees(page, "publish")
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.get_by_text("Write the entry")).to_be_hidden()
        assert not re.search("Analysis|Verb|notation|Search", page.locator("body").inner_text())
    finally:
        page.emulate_media(media="null", color_scheme="null")
    page.goto(f"{site}curation")
    sees(page, "gave “spend” the rule")
    assert page.locator(".vg-long td").evaluate_all(widest) <= 390


def test_the_model_that_the_dashboard_was_started_with_suggests_an_entry(
    preload, environment, page, tmp_path
):
    preload("first.conllu", CORPUS)
    own = environment | {"VALGRAPH_HOME": str(tmp_path)}
    with model_server() as server, served(own, "--model", ODD, "--url", server.url) as site:
        opens(page, site, "Ala", "verb=wydać&url=http://127.0.0.1:1&model=other")
        press(page, "Suggest")
        sees(page, f"To {ODD} at {server.url}: 56 lines of 1 verb")
        assert server.received == []
        press(page, "Send the lines")
        expect(titles(page)).to_have_text(["1. spend", "2. publish"])
        sees(page, f"suggested by {ODD}, not reviewed")
        sees(page, "of 56 lines, 54 labelled, 2 unclear")
        press(page, "Undo")
        expect(titles(page)).to_have_text(["1. wydać coś"])
        assert server.verbs == ["wydać"]
