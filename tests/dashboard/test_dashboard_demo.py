"""The demo in the dashboard, in a real browser."""

import os
import signal
import sys
from subprocess import PIPE

import psutil
import pytest
from browsing import sees
from corpora import SHOPPING
from playwright.sync_api import expect
from processes import until

SAMPLE = "a small sample"


def test_the_demo_says_that_it_is_a_sample_until_a_corpus_replaces_it(lexicon, site, page, write):
    lexicon.load_demo()
    page.goto(site)
    note = page.locator(".vg-note", has_text=SAMPLE)
    expect(note).to_contain_text("valgraph load")
    note.get_by_role("link", name="brać", exact=True).click()
    sees(page, "brać udział w czymś")
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    page.goto(f"{site}?verb=kupić")
    expect(page.get_by_role("tab", name="Entry")).to_be_visible()
    expect(note).to_have_count(0)


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_ctrl_c_while_the_dashboard_starts_prints_nothing(lexicon, environment):
    command = [sys.executable, "-m", "valgraph", "demo", "--no-browser", "--port", "0"]
    with psutil.Popen(command, env=environment, stderr=PIPE, start_new_session=True) as demo:
        until(lambda: any(each.cpu_times().user > 0.1 for each in demo.children()))
        os.killpg(demo.pid, signal.SIGINT)
        assert (demo.stderr.read().strip(), demo.wait()) == (b"", 130)
