"""Every page, in a real browser."""

import json
import re
import select
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from browsing import card, download, enter, press, sees, served, upload, visit
from corpora import READING, SHOPPING, counts
from playwright.sync_api import expect
from sentences import conllu, transitive

from valgraph import Lexicon
from valgraph.jobs.serve import command_line
from valgraph.server.local import LocalServer

KEY = "np:acc np:nom"
OFFERING = conllu(
    *(transitive("Ojciec/ojciec", "proponował/proponować", thing) for thing in ("chleb", "spacer")),
    "Ojciec/ojciec NOUN 2 nsubj Nom; proponował/proponować VERB 0 root Fin",
)


def test_an_empty_lexicon_says_how_to_fill_it_and_a_load_shows_without_a_restart(
    lexicon, site, page, write
):
    page.goto(site)
    sees(page, "The lexicon is empty")
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    page.reload()
    page.get_by_role("link", name="sprzedać").click()
    sees(page, "Ojciec sprzedał samochód.")


def test_a_lexicographers_day(lexicon, site, page, write):
    lexicon.load(write("first.conllu", OFFERING), "pl", filter="none", rho=0)
    page.goto(site)
    enter(page, "Verb", "proponowac")
    expect(page).to_have_url(re.compile("verb=proponowac"))
    sees(page, "proponować coś")
    page.get_by_role("tab", name="Analysis").click()
    card(page, KEY).get_by_text("More examples").click()
    sees(page, "Ojciec proponował chleb.")
    sees(page, "Ojciec proponował spacer.")

    card(page, "np:nom").get_by_role("button", name="Reject").click()
    enter(page, "Your name", "Ala Żak")
    expect(card(page, "np:nom")).to_have_count(0)
    card(page, KEY).get_by_role("button", name="Edit").click()
    page.get_by_role("combobox", name="Compound frames").click()
    for category in ("food", "act"):
        page.get_by_role("option", name=category).click()
    page.get_by_text("Edit a schema").click()
    press(page, "Merge them")
    sees(page, "Decision 2: merge")

    visit(page, "Sources")
    more = counts(
        ("proponować", "np:nom", "person", 5), ("proponować", "infp np:nom", "_|person", 4)
    )
    upload(page, "CoNLL-U, tables of counts", write("more.tsv", more))
    press(page, "Load")
    sees(page, "more: 9 uses of 1 verb")
    expect(page.get_by_role("cell", name="more", exact=True)).to_be_visible()

    page.goto(f"{site}?lang=pl&verb=proponować&view=Analysis")
    expect(card(page, KEY).get_by_role("cell", name=re.compile("act.*food"))).to_be_visible()
    page.get_by_role("tab", name="Dropped").click()
    expect(page.get_by_role("row", name=re.compile("rejected 6.*np:nom"))).to_be_visible()

    visit(page, "Curation")
    expect(page.get_by_role("row", name=re.compile("reject.*Ala Żak"))).to_be_visible()
    visit(page, "Export")
    enter(page, "Title", "Słownik")
    expect(page).to_have_url(re.compile("title=S"))
    page.reload()
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Słownik")
    schemata = json.loads(download(page, "Export"))["schemata"]
    assert [(each["slots"][0], len(each["compound_frames"])) for each in schemata] == [
        ("infp", 1),
        ("np:acc", 1),
    ]
    visit(page, "Curation")
    enter(page, "Decision to undo", "Decision 1")
    sees(page, "Decision 1: reject")
    press(page, "Undo it")
    sees(page, "Decision 3: undo")
    assert len(lexicon.entry("proponować").schemata) == 3


def test_the_entrys_dialog_tells_of_a_mistake_and_offers_the_build(lexicon, preload, site, page):
    preload("a.conllu", SHOPPING)
    page.goto(f"{site}?verb=sprzedać")
    press(page, "Correct the analysis")
    enter(page, "Your name", "Ola")
    enter(page, "Slots", "dative")
    press(page, "Add it")
    sees(page, "'dative' is not a slot")
    page.get_by_role("tab", name="Merge the lemma").click()
    enter(page, "The right lemma", "kupić")
    press(page, "Merge into it")
    expect(page.get_by_role("heading", level=1)).to_contain_text("kupić")
    assert lexicon.entry("kupić").count == 4


def test_find_compare_and_the_queries_behind_them(lexicon, site, page, write):
    lexicon.load([write("a.conllu", SHOPPING), write("b.conllu", READING)], "pl")
    page.goto(f"{site}find")
    enter(page, "Pattern", "np:acc=samochód")
    expect(page.get_by_role("link", name="sprzedać")).to_be_visible()
    assert (
        download(page, "Download CSV").splitlines()[1] == f"pl,kupić,{KEY},1,0.25,,false,,kupić,4"
    )
    page.get_by_text("The queries behind this page").click()
    page.get_by_role("link", name="Open in the console").last.click()
    sees(page, "Rows: 2")

    page.goto(f"{site}compare?a=kupic&b=bać się")
    expect(page.get_by_role("cell", name="100% of 4")).to_be_visible()
    sees(page, "Uczeń się bał psa")
    page.goto(f"{site}compare?of=Sources&least=1")
    sees(page, "Differing beyond chance: 0 of 1 verb.")


def test_aggregation_is_tried_without_changing_the_lexicon(lexicon, preload, site, page):
    preload("a.conllu", SHOPPING, method="aggl", rho=0)
    before = lexicon.entry("kupić")
    page.goto(f"{site}aggregation?verb=kupić")
    sees(page, "Compound frames: 2.")
    expect(page.locator("svg .edge [stroke-dasharray]")).to_have_count(1)
    for _ in range(9):
        page.get_by_role("slider").press("PageUp")
    sees(page, "Compound frames: 1.")
    expect(page.locator("svg .edge [stroke-dasharray]")).to_have_count(0)
    page.get_by_role("tab", name="Category graph").click()
    expect(page.locator("svg .node").filter(visible=True)).to_have_count(26)
    page.get_by_role("tab", name="Distance matrix").click()
    assert len(download(page, "Download CSV").splitlines()) == 27
    assert lexicon.entry("kupić") == before


def test_the_console_runs_the_gallery_and_only_reads(lexicon, preload, site, page):
    preload("a.conllu", SHOPPING)
    page.goto(f"{site}cypher")
    page.get_by_role("combobox", name="Named queries").fill("as a graph")
    page.get_by_role("option", name="(graph)").click()
    expect(page.get_by_role("textbox", name="`verb`")).to_have_value("kupić")
    expect(page.locator("svg .edge", has_text="HAS_SCHEMA")).to_have_count(1)
    page.goto(page.url)
    assert json.loads(download(page, "Download JSON"))[0]["path"][0]["lemma"] == "kupić"
    page.get_by_role("textbox", name="Cypher").fill("MATCH (n) DETACH DELETE n")
    press(page, "Run")
    sees(page, "only queries that read")
    assert len(lexicon.verbs()) == 2


def test_users_text_stays_text(lexicon, site, page, write):
    odd = '<u>**x**[y](z)"]->\\n&lt'
    lexicon.load(write("a.conllu", conllu(transitive("Jan", "kupił/kupić", odd))), "pl")
    verb = f"{odd}ć"
    lexicon.load(write("b.tsv", counts((verb, KEY, "food|person", 3))), "pl", source=odd)
    lexicon.decide("comment", "kupić", value=odd, who=odd)
    lexicon.decide("name-meaning", "kupić", frames=[1], value=odd)
    query = "MATCH path = (:Verb)-[:HAS_MEANING]->() RETURN path"
    for path, parameters, expected in [
        ("", {"verb": "kupić"}, f"Jan kupił {odd}."),
        ("", {"verb": "kupić"}, f"{odd}: {odd}"),
        ("", {"verb": "kupić"}, f"1. {odd}"),
        ("", {"verb": "kupić", "view": "Analysis"}, f"Jan kupił {odd}."),
        ("", {"verb": "kupić", "view": "Graph"}, f"1. {odd}"),
        ("", {"verb": verb, "view": "Graph"}, verb),
        ("", {"verb": "<u>**none**"}, "<u>**none**"),
        ("find", {"pattern": "np:acc"}, verb),
        ("compare", {"a": "kupić", "b": verb}, f"B: {verb}"),
        ("cypher", {"query": query}, verb),
        ("curation", {}, odd),
        ("overview", {}, odd),
        ("sources", {}, odd),
    ]:
        page.goto(f"{site}{path}?{urlencode(parameters)}")
        sees(page, expected)
        expect(page.locator("u, strong, a[href=z]")).to_have_count(0)


def test_a_stopped_database_is_a_message_and_a_shared_dashboard_cannot_change(
    page, write, tmp_path, environment
):
    """Asked for with --no-changes, since a test must not listen beyond loopback."""
    home = tmp_path / "home"
    local = {name: value for name, value in environment.items() if not name.startswith("NEO4J_")}
    local["VALGRAPH_RETRY_SECONDS"] = "0"
    try:
        with Lexicon(home=home) as lexicon:
            lexicon.load(write("a.conllu", SHOPPING), "pl")
        with served(local | {"VALGRAPH_HOME": str(home)}, "--no-changes") as site:
            for path in ("sources", "evaluate", "curation", "?verb=kupić"):
                page.goto(site + path)
                sees(page, "What the notation means")
                expect(page.locator("input[type=file]")).to_have_count(0)
                expect(
                    page.get_by_role("button", name=re.compile("Reject|Edit|Correct"))
                ).to_have_count(0)
            LocalServer(home).stop()
            page.reload()
            sees(page, "cannot reach Neo4j")
            press(page, "Connect again")
            expect(page.get_by_text("cannot reach Neo4j")).to_have_count(0)
            example = page.get_by_text("Chłopiec kupił").filter(visible=True).first
            expect(example).to_be_visible(timeout=300_000)  # as long as Neo4j may take to start
            expect(page.get_by_role("button", name="Connect again")).to_have_count(0)
    finally:
        LocalServer(home).stop()


def test_a_server_named_by_neo4j_uri_is_used_and_no_local_one_starts(
    lexicon, preload, page, write, tmp_path, environment
):
    preload("a.conllu", SHOPPING)
    assert environment["NEO4J_URI"] == lexicon.address.uri
    with served(environment | {"VALGRAPH_HOME": str(tmp_path / "home")}) as site:
        page.goto(f"{site}sources")
        upload(page, "CoNLL-U", write("b.conllu", READING))
        press(page, "Load")
        sees(page, re.compile("✓ Waiting for other jobs|b: 3 sentences"))
        assert lexicon.check() == []  # which waits for the load, however long that takes
        sees(page, "b: 3 sentences")
    assert [source.name for source in lexicon.sources()] == ["a", "b"]
    assert not (tmp_path / "home").exists()


def test_a_page_of_another_origin_is_refused_without_asking_the_network(environment):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Origin": "http://elsewhere.invalid",
    }
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        through = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        proxied = {"http_proxy": through, "https_proxy": through, "no_proxy": ""}
        with served(environment | proxied) as site:
            with closing(HTTPConnection(urlsplit(site).netloc)) as connection:
                connection.request("GET", "/_stcore/stream", headers=handshake)
                assert connection.getresponse().status == 403
            assert select.select([proxy], [], [], 0)[0] == []


@pytest.mark.parametrize(
    ("host", "asked", "allowed"),
    [("127.0.0.1", None, True), ("0.0.0.0", None, False), ("0.0.0.0", True, True)],
)
def test_changes_are_off_beyond_loopback_unless_turned_on(host, asked, allowed):
    assert ("--changes" in command_line(host, 8501, asked)) == allowed
