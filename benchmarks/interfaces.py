"""Time a load, and then everything that people do with the lexicon, through each interface.

Usage: uv run benchmarks/interfaces.py DATA [demo|pl|en|fr]...

Python and Cypher are timed warm, commands as whole processes with the server up, and pages in
Chromium from a click in an open session until the page has been drawn.
"""

import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlencode

from measuring import CORPORA, median_of, new_server, p95, plain_copy, python, valgraph
from numpy import nan, nanmedian
from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from valgraph import Lexicon
from valgraph.jobs import serve
from valgraph.views.formats import SUFFIXES

SLOTS = {
    "pl": ("np:acc", "np:dat", "np:inst", "prepnp:na:acc", "prepnp:o:loc"),
    "en": ("np:obj", "np:iobj", "prepnp:to", "prepnp:on", "prepnp:with"),
    "fr": ("np:obj", "np:iobj", "prepnp:à", "prepnp:de", "prepnp:sur"),
}
WORDS = {"pl": "wino", "en": "money", "fr": "dose"}
COMMON_VERBS = {"pl": ["mieć", "mówić"], "en": ["have", "say"], "fr": ["avoir", "dire"]}
OPENED = ("concordance", "editor", "overview", "curation", "sources", "evaluate", "export")
CALLS = 60


def warm(name: str, calls: list[Callable[[], object]]) -> tuple[float, str]:
    p95(calls * 3)
    return p95(calls), name


def queries(lexicon: Lexicon, lang: str) -> None:
    draw, verbs = random.Random(0), lexicon.verbs()
    drawn = [each.lemma for each in draw.choices(verbs, [v.count for v in verbs], k=5 * CALLS)]
    slots = draw.choices(SLOTS[lang], k=CALLS)
    patterns = [slot + draw.choice(("", "=person", "=food", f"={WORDS[lang]}")) for slot in slots]
    some, scorer, uses = drawn[:CALLS], lexicon.scorer(lang), {SLOTS[lang][0]: WORDS[lang]}
    calls = {
        "entry": [partial(lexicon.entry, verb, lang) for verb in drawn],
        "find": [partial(lexicon.find, pattern, lang) for pattern in patterns],
        "search": [partial(lexicon.search, verb[:3], lang) for verb in some],
        "search_idioms": [partial(lexicon.search_idioms, verb[:3], lang) for verb in some],
        "concordance": [lambda verb=verb: lexicon.concordance(verb)[:50] for verb in some[:20]],
        "preview": [partial(lexicon.preview, verb, rho=3) for verb in some[:20]],
        "compare_verbs": [partial(lexicon.compare_verbs, *pair) for pair in pairwise(some[:20])],
        "a scorer": [partial(scorer, verb, uses) for verb in some],
        **{
            name: [getattr(lexicon, name)] * 3
            for name in ("verbs", "sources", "fields", "distances", "doubtful", "worklist")
        },
    }
    timed = (warm(name, own) for name, own in calls.items())
    print("  calls, p95 in ms:", ", ".join(f"{name} {taken:.0f}" for taken, name in timed))
    given = [
        {
            "lang": lang,
            "verb": verb,
            "slot": slot,
            "category": "food",
            "schema": slot,
            "word": WORDS[lang],
        }
        for verb, slot in zip(drawn, slots, strict=False)
    ]
    named = sorted(
        warm(
            name,
            [
                partial(lexicon.query, name, each)
                for each in given[: CALLS if query.example else 10]
            ],
        )
        for name, query in lexicon.named_queries().items()
    )
    print("  named queries, p95 in ms:", ", ".join(f"{name} {taken:.0f}" for taken, name in named))


def drawing(page: Page, act: Callable[[], object]) -> float:
    """NaN if the page was never seen to run, as when it is done within one frame."""
    start = time.perf_counter()
    act()
    try:
        page.wait_for_function("window.runs.shift()", polling=10, timeout=8_000)
    except PlaywrightTimeout:
        if page.get_by_test_id("stApp").get_attribute("data-test-script-state") != "notRunning":
            raise
        return nan
    return time.perf_counter() - start


WATCH = """window.runs = []; new MutationObserver(changes => changes.forEach(change => {
  if (change.oldValue === 'running' && change.target.dataset.testScriptState === 'notRunning')
    requestAnimationFrame(() => window.runs.push(true))
})).observe(document,
  {subtree: true, attributeOldValue: true, attributeFilter: ['data-test-script-state']})"""


def pages(lang: str, verbs: list[str]) -> None:
    with serve.dashboard(port=0) as (site, _), sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_init_script(WATCH)

        def enter(label: str, text: str) -> float:
            field = page.get_by_role("textbox", name=label, exact=True)
            field.fill(text)
            return drawing(page, partial(field.press, "Enter"))

        def click(name: str) -> float:
            target = page.get_by_role("button", name=name, exact=True).first
            target.hover()
            return drawing(page, partial(target.dispatch_event, "click"))

        times: dict[str, list[float]] = {}
        for path, label, parameters, texts in (
            ("", "Verb", {}, verbs),
            ("editor", "Verb", {}, verbs),
            ("find", "Pattern", {}, SLOTS[lang][:2]),
            ("compare", "Verb B", {"a": verbs[0]}, verbs),
            ("aggregation", "Verb", {}, verbs),
            ("cypher", "`verb`", {"query": Lexicon.named_queries()["frames"].text}, verbs),
        ):
            drawing(page, partial(page.goto, f"{site}{path}?{urlencode(parameters)}"))
            for text in texts * 4:
                times.setdefault(f"{path or 'verb'} {text}", []).append(enter(label, text))
        for path in OPENED * 2:
            address = f"{site}{path}?{urlencode({'verb': verbs[1]})}"
            times.setdefault(f"opening {path}", []).append(
                drawing(page, partial(page.goto, address))
            )
        print("  pages, in s:", ", ".join(f"{k} {nanmedian(v[1:]):.2f}" for k, v in times.items()))
        times.clear()
        drawing(page, partial(page.goto, f"{site}?{urlencode({'verb': verbs[0]})}&view=Analysis"))
        click("Reject")
        enter("Your name", "benchmark")
        for name in ("Undo", "Reject") * 4:
            times.setdefault(f"{name} in {verbs[0]}", []).append(click(name))
        print(
            "  buttons, in s:", ", ".join(f"{k} {nanmedian(v[1:]):.2f}" for k, v in times.items())
        )


def commands(data: Path, lang: str, verb: str, scratch: Path) -> None:
    driver = median_of(3, partial(python, "-c", "import neo4j"))
    show = median_of(3, partial(valgraph, "show", verb))
    print(f"  show: {show}, {show.seconds / driver.seconds:.2f} times importing the driver")
    print(f"  --help: {median_of(3, partial(valgraph, '--help'))}")
    sample, export, backup = max(data.glob(CORPORA[lang])), scratch / "a.jsonl", scratch / "b.zip"
    gold = data / "pl/valence/swidzinski.txt" if lang == "pl" else export
    for name, arguments in {
        **{
            f"export as {kind}": ("export", "--format", kind, "-o", scratch / f"a{suffix}")
            for kind, suffix in SUFFIXES.items()
            if kind != "walenty" or lang == "pl"
        },
        "sources": ("sources",),
        "find": ("find", SLOTS[lang][0]),
        "compare": ("compare", *COMMON_VERBS[lang]),
        "distances": ("distances",),
        "query": ("query", "frequencies"),
        "concordance": ("concordance", verb, "--limit", 50),
        "curate comment": ("curate", "comment", verb, "a comment"),
        "curate undo": ("curate", "undo"),
        "curate doubtful": ("curate", "doubtful"),
        "evaluate": ("evaluate", gold),
        f"annotate {sample.name}": ("annotate", sample, "--lang", lang),
        "check": ("check",),
        "build": ("build",),
        "build --rho 3": ("build", "--rho", 3),
        "backup": ("db", "backup", backup),
        "remove": ("remove", Lexicon().sources()[0].name),
        "restore": ("db", "restore", backup),
    }.items():
        print(f"  {name}: {valgraph(*arguments)}", flush=True)


def to_the_dashboard() -> float:
    command = sys.executable, "-m", "valgraph", "demo", "--no-browser", "--port", "0"
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as demo:
        next(line for line in demo.stderr if b"The dashboard is at" in line)
        demo.terminate()
        return time.perf_counter() - start


def main(data: Path, which: str) -> None:
    lang = "pl" if which == "demo" else which
    with new_server() as server:
        if which == "demo":
            server.stop()
            shutil.rmtree(server.folder)
            print(f"demo: {to_the_dashboard():.1f} s to the dashboard")
        else:
            with plain_copy(data, lang) as corpus:
                print(f"{lang}\n  load: {valgraph('load', corpus, '--lang', lang)}", flush=True)
        with Lexicon() as lexicon:
            queries(lexicon, lang)
        verbs = COMMON_VERBS[lang]
        pages(lang, verbs)
        commands(data, lang, verbs[1], server.folder.parent)


if __name__ == "__main__":
    for corpus_name in sys.argv[2:] or ("demo", *CORPORA):
        main(Path(sys.argv[1]), corpus_name)
