import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from corpora import SHOPPING
from playwright.sync_api import expect
from sentences import conllu, transitive

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(environment):
    command = [sys.executable, "-m", "valgraph", "dashboard", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        yield re.search(r"http://\S+", process.stderr.readline())[0]
        process.terminate()


@pytest.fixture
def page(browser):
    """A page that may ask nothing of any other host."""
    hosts = set()
    with browser.new_context() as context:
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        yield context.new_page()
    assert hosts <= {"127.0.0.1", None}


def test_an_empty_lexicon_says_how_to_fill_it(lexicon, site, page):
    page.goto(site)
    expect(page.get_by_text("The lexicon is empty")).to_be_visible()


def test_a_link_opens_an_entry_and_another_verb_can_be_picked(lexicon, site, page, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    page.goto(f"{site}?lang=pl&verb=sprzedać")
    expect(page.get_by_text("Ojciec sprzedał samochód.")).to_be_visible()
    expect(page.get_by_role("cell", name="artifact")).to_be_visible()
    page.get_by_role("combobox", name="Verb").fill("kupić")
    page.get_by_role("option", name="kupić").click()
    expect(page.get_by_text("Chłopiec kupił mleko.")).to_be_visible()
    expect(page).to_have_url(re.compile("verb=kupi"))


def test_users_text_stays_text(lexicon, site, page, write):
    odd = "<u>**x**<u>"
    lexicon.load(write("a.conllu", conllu(transitive("Jan", "kupił/kupić", odd))), "pl")
    page.goto(site)
    expect(page.get_by_text(f"Jan kupił {odd}.")).to_be_visible()
    expect(page.locator("u")).to_have_count(0)
