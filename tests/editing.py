"""What a person does in the dashboard's editor."""

from browsing import named
from playwright.sync_api import expect


def opens(page, site, who, query="verb=wydać"):
    named(page, site, who)
    page.goto(f"{site}editor?{query}")
    saved(page)


def saved(page):
    """Wait until the page shows all that was done on it, as saved or as refused."""
    expect(page.locator(".vg-editor footer[data-settled]")).to_be_visible()


def line(page, text):
    return page.locator(".vg-editor-line", has_text=text).first


def key_on(page, text, *keys):
    line(page, text).locator("b").click()
    for key in keys:
        page.keyboard.press(key)


def meaning(page, title):
    return page.locator(".vg-meaning").filter(has=page.locator(".vg-title", has_text=title))


def unfold(page, title):
    """The meaning, with its fields open."""
    heading = meaning(page, title).locator(".vg-title")
    if heading.get_attribute("aria-expanded") == "false":
        heading.click()
    return page.locator(".vg-meaning:has(.vg-form)")


def field(within, name):
    return within.get_by_role("textbox", name=name, exact=True)


def write_in(within, name, text):
    """The last letter is a key of its own, so that a field which takes no keys fails."""
    field(within, name).fill(text[:-1])
    field(within, name).press_sequentially(text[-1:])
    field(within, name).press("Enter")


def add(page, name, definition=""):
    field(page, "Name of a new meaning").fill(name)
    write_in(page, "Its definition", definition)


def titles(page):
    return page.locator(".vg-title")


def refusal(page):
    return page.locator(".vg-refusals").get_by_role("alert")
