"""The dashboard, a browser's page, and what a person does with them."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
MENUS = {
    "Search": ("Concordance", "Find", "Compare", "Cypher"),
    "Manage": ("Sources", "Curation", "Export"),
    "Check": ("Overview", "Aggregation", "Evaluate"),
}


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
def browser():
    """Chromium as installed, or else Playwright's own. The headless shell is much the lightest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    if not installed:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def tabs(browser):
    """A tab in each of two people's browsers.

    They stay open from test to test, since a new tab takes a second to compile Streamlit's scripts.
    """
    return [browser.new_context(reduced_motion="reduce").new_page() for _ in range(2)]


@contextmanager
def visitor(tab):
    """The tab, blank and with no cookies or history. It may ask nothing of any other host."""
    context, hosts, errors = tab.context, set(), []

    def note(request):
        hosts.add(urlsplit(request.url).hostname)

    def record(error):
        errors.append(error.stack)

    tab.set_viewport_size({"width": 1400, "height": 1600})
    context.on("request", note)
    tab.on("pageerror", record)
    try:
        yield tab
        expect(tab.get_by_test_id("stException")).to_have_count(0)
    finally:
        _tidy(tab)
        context.remove_listener("request", note)
        tab.remove_listener("pageerror", record)
    assert hosts <= {"127.0.0.1", None}
    assert not errors


def _tidy(tab):
    for other in tab.context.pages:
        if other is not tab:
            other.close()
    origin = re.match("http://[^/]+", tab.url)
    tab.goto("about:blank")
    tab.context.clear_cookies()
    with developer_tools(tab) as tools:
        if origin:
            tools.send(
                "Storage.clearDataForOrigin", {"origin": origin[0], "storageTypes": "local_storage"}
            )
        tools.send("Page.resetNavigationHistory")


@contextmanager
def developer_tools(page):
    """Chromium's own protocol. What is emulated through it ends with the block."""
    tools = page.context.new_cdp_session(page)
    try:
        yield tools
    finally:
        tools.detach()


@pytest.fixture
def page(tabs):
    """A person's browser. A test must undo any listener or setting that it adds, but the size."""
    with visitor(tabs[0]) as opened:
        yield opened


@pytest.fixture
def other_page(tabs):
    """A second person's browser."""
    with visitor(tabs[1]) as opened:
        yield opened


def drawn(page):
    """Wait until the server has answered the last change, which the browser shows before that."""
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def visit(page, title):
    """Change page by the menu."""
    if menu := next((name for name, titles in MENUS.items() if title in titles), None):
        page.get_by_test_id("stTopNavSection").filter(has_text=menu).first.click()
    link = page.get_by_test_id("stTopNavDropdownLink" if menu else "stTopNavLink")
    link.filter(has_text=title).first.click()


def named(page, site, who):
    """Make it the browser of somebody who has given a name before."""
    page.context.add_cookies([{"name": "valgraph_name", "value": who, "url": site}])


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
