"""Take the pictures of docs/tutorial.md, by doing in a browser what the tutorial says.

Usage: uv run scripts/make_pictures.py

It loads the demo into a temporary home, so your own lexicon is not touched. The tutorial also
offers the browser's steps as an article file. This script fails unless both give the same entry.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, expect, sync_playwright

DOCS = Path(__file__).parents[1] / "docs"
VALGRAPH = (sys.executable, "-m", "valgraph")
LARGEST_PICTURE = 150_000  # bytes

VERB = "grać"
MEANINGS = {
    "grać (gdzieś)": ("make music", "to produce music, or to sound"),
    "grać coś": ("perform", "to present a piece, a play or a part"),
    "grać w kogoś/coś (z kimś)": ("play a game", "to take part in a game or a sport"),
}
WORDINGS = {"make music": "grać (na czymś)", "play a game": "grać w coś (z kimś)"}
IDIOM, ITS_DEFINITION = "grać rolę", "to be of importance"
MISPARSED_IDIOM = "grać w kości"
# Some words of a line, and the key to press on it.
LABELS = {"główną rolę": "2", "na nerwach": "0"}
EXAMPLES = {
    "na fortepianie": "Shift+Digit1",
    "sonatę": "Shift+Digit2",
    "w warcaby": "Shift+Digit3",
    "ważną rolę": "Shift+Digit4",
}


def valgraph(*arguments: str | Path) -> str:
    """Run a command, and return what it printed."""
    command = [*VALGRAPH, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@contextmanager
def temporary_lexicon() -> Iterator[Path]:
    """Make every command use a new lexicon, and give a folder that goes away with it."""
    with TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            del os.environ[name]
        os.environ.update(VALGRAPH_HOME=f"{folder}/home", VALGRAPH_USER="anna", COLUMNS="100")
        try:
            yield Path(folder)
        finally:
            valgraph("db", "stop")


@contextmanager
def dashboard() -> Iterator[str]:
    """Serve the dashboard on a free port, and give its address."""
    command = [*VALGRAPH, "dashboard", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stderr
            yield re.findall(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()


@contextmanager
def browser_page() -> Iterator[Page]:
    """Open a page in the installed headless Chromium, or else in Playwright's own."""
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"),
            args=["--disable-gpu", "--disable-lcd-text"],  # grey edges make a smaller file
        )
        yield browser.new_page(viewport={"width": 1200, "height": 800}, reduced_motion="reduce")


def take_picture(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    picture = page.screenshot(path=DOCS / f"tutorial-{name}.png")
    if len(picture) > LARGEST_PICTURE:
        sys.exit(f"The picture “{name}” is too large: {len(picture):,} bytes.")


def wait_until_saved(page: Page) -> None:
    expect(page.locator(".vg-editor footer[data-settled]")).to_contain_text("All saved")


def heading(page: Page, title: str) -> Locator:
    """Find the heading of a meaning or an idiom."""
    return page.locator(".vg-title").filter(has=page.get_by_text(title, exact=True))


def enter(page: Page, label: str, text: str) -> None:
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def open_editor(page: Page, address: str) -> None:
    page.goto(address)
    page.get_by_test_id("stTopNavLink").filter(has_text="Editor").click()
    expect(page.locator("a[href*='editor?']").first).to_be_visible()  # it offers some verbs
    enter(page, "Verb", VERB)
    expect(page.locator(".vg-editor h1")).to_have_text(VERB)
    page.get_by_role("button", name="Give your name").click()
    page.get_by_role("textbox", name="Your name").fill("anna")
    page.get_by_role("button", name="Continue").click()
    wait_until_saved(page)


def name_meanings(page: Page) -> None:
    for title, (name, definition) in MEANINGS.items():
        heading(page, title).click()
        enter(page, "Name", name)
        enter(page, "Definition", definition)
        if name in WORDINGS:
            enter(page, "Wording", WORDINGS[name])
        wait_until_saved(page)


def weed_idioms(page: Page) -> None:
    heading(page, IDIOM).click()
    enter(page, "Definition", ITS_DEFINITION)
    wait_until_saved(page)
    heading(page, MISPARSED_IDIOM).click()
    page.get_by_role("combobox", name="Merge into…").select_option(label="3. play a game")
    wait_until_saved(page)
    headings = page.locator(".vg-title")
    while headings.count() > len(MEANINGS) + 1:
        headings.nth(len(MEANINGS) + 1).click()
        page.get_by_role("button", name="Delete", exact=True).click()
        wait_until_saved(page)


def press_on_lines(page: Page, keys: dict[str, str]) -> None:
    for words, key in keys.items():
        page.locator(".vg-editor-line", has_text=words).locator("b").first.click()
        page.keyboard.press(key)
        wait_until_saved(page)


def write_entry(page: Page, address: str) -> None:
    """Do the tutorial's steps in the editor, and take its three pictures."""
    open_editor(page, address)
    take_picture(page, "draft")
    name_meanings(page)
    heading(page, "play a game").evaluate("title => title.scrollIntoView({block: 'nearest'})")
    take_picture(page, "meaning")
    weed_idioms(page)
    press_on_lines(page, LABELS | EXAMPLES)
    take_picture(page, "sorted")
    page.get_by_role("button", name="Mark as reviewed").click()
    wait_until_saved(page)


def check_against_tutorial(entry: str) -> None:
    """Stop unless the tutorial, whose output comes from its article file, shows this entry."""
    tutorial = (DOCS / "tutorial.md").read_text("utf-8")
    shown = tutorial.rpartition(f"$ valgraph show {VERB}\n")[2].partition("```")[0]
    # The first line has the date of the review.
    differences = difflib.unified_diff(shown.splitlines()[1:], entry.splitlines()[1:], lineterm="")
    if report := "\n".join(differences):
        sys.exit(f"The tutorial's file and its steps in the browser disagree:\n{report}")


def main() -> None:
    with temporary_lexicon() as folder, browser_page() as page:
        valgraph("demo", "--no-dashboard", "--drafts")
        with dashboard() as address:
            write_entry(page, address)
        valgraph("export", "--reviewed", "--format", "html", "-o", folder / "site")
        page.set_viewport_size({"width": 900, "height": 700})
        page.goto((folder / "site" / "index.html").as_uri())
        page.get_by_role("link", name=VERB, exact=True).click()
        page.wait_for_url("**/verbs/*")
        take_picture(page, "site")
        check_against_tutorial(valgraph("show", VERB))


if __name__ == "__main__":
    main()
