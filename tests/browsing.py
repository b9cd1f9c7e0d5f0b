"""The dashboard, a browser's page, and what a person does with them."""

import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@contextmanager
def served(environment, *options):
    command = [
        sys.executable,
        "-m",
        "valgraph",
        "dashboard",
        "--no-browser",
        "--port",
        "0",
        *options,
    ]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def site(environment, wipe):
    wipe()  # an earlier test may have left a database that the dashboard refuses
    with served(environment) as address:
        yield address


@pytest.fixture(scope="session")
def profiles(browser):
    """Two people's browsers. Their caches last, as Streamlit's scripts are slow to compile."""
    return [browser.new_context(viewport={"width": 1400, "height": 1600}) for _ in range(2)]


@contextmanager
def visitor(context):
    """A page with no cookies, which may ask nothing of any other host."""
    hosts = set()

    def note(request):
        hosts.add(urlsplit(request.url).hostname)

    context.on("request", note)
    try:
        yield (opened := context.new_page())
        expect(opened.get_by_test_id("stException")).to_have_count(0)
    finally:
        for tab in context.pages:
            tab.close()
        context.clear_cookies()
        context.remove_listener("request", note)
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def page(profiles):
    with visitor(profiles[0]) as opened:
        yield opened


@pytest.fixture
def other_page(profiles):
    """A second person's browser."""
    with visitor(profiles[1]) as opened:
        yield opened


def drawn(page):
    """Wait until the server has answered the last change, which the browser shows before that."""
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def visit(page, title):
    """Change page by the menu."""
    page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def sees(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, label, path):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input[type=file]").set_input_files(path)
    sees(page, path.name)


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path().read_text("utf-8")


def card(page, key):
    return page.locator(f".st-key-card-{re.sub('[^a-z]', '-', key)}")
