"""The address, the pickers and the result agree, whatever has changed, in a real browser."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from browsing import drawn, enter, press, sees, visit
from corpora import counts
from documents import document
from phraseology import load_taking
from playwright.sync_api import expect

OBJECT, GIFT, ALONE = "np:acc np:nom", "np:acc np:dat np:nom", "np:nom"


def polish(uses):
    return counts(
        ("kupić", OBJECT, "food|person", uses),
        ("kupić", GIFT, "food|person|person", 5),
        ("kupić", GIFT, "artifact|person|person", 4),
        ("wykupić", ALONE, "person", 8),
        ("wykupić", OBJECT, "food|person", 2),
    )


def english(uses):
    """One verb is spelt as a Polish one, so that it survives a change of language."""
    return counts(
        ("drink", "np:obj np:subj", "food|person", uses), ("kupić", "np:subj", "person", 3)
    )


def load_sources(lexicon, write):
    for name, uses in (("a", 11), ("b", 21), ("c", 31)):
        lexicon.load(write(f"{name}.tsv", polish(uses)), "pl", source=name, filter="none")
    for name, uses in (("x", 40), ("y", 50)):
        path = write(f"{name}.tsv", english(uses))
        lexicon.load(path, "en", source=name, filter="none", method="average", rho=3)


def load_books(lexicon, write):
    books = document("p", "Prus", "1890", 3, 1) + document("r", "Reymont", "1900", 2, 2)
    lexicon.load(write("a.conllu", books), "pl", source="old")
    lexicon.load(write("b.conllu", document("z", "Żeromski", "1910", 1, 3)), "pl", source="new")


@pytest.fixture
def sources(prepare):
    prepare(load_sources)


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def picker(page, label):
    return page.get_by_role("combobox", name=label)


def pick(page, label, option):
    picker(page, label).click()
    page.get_by_role("option", name=option, exact=True).click()


def ask(page, name):
    picker(page, "Named queries").fill(f"({name})")
    page.get_by_role("option", name=f"({name})").click()


def is_at(page, path, **parameters):
    """Wait for exactly this address, with its parameters in any order."""
    wanted = [f"/{path}", sorted(parameters.items())]
    found = """JSON.stringify([location.pathname, [...new URLSearchParams(location.search)]
        .sort(([one], [other]) => one < other ? -1 : 1)])"""
    try:
        page.wait_for_function(
            f"wanted => {found} === JSON.stringify(wanted)", arg=wanted, timeout=30000
        )
        drawn(page)
    finally:
        address = urlsplit(page.url)
        assert [address.path, sorted(parse_qsl(address.query, keep_blank_values=True))] == wanted


def shows(page, **options):
    """Each picker has its option. An underscore stands for a space in the picker's label."""
    for label, option in options.items():
        expect(picker(page, label.replace("_", " "))).to_have_value(option)


def back(page):
    drawn(page)
    page.go_back()


def compares(page, label, first, second):
    for side, option in (("A", first), ("B", second)):
        expect(picker(page, f"{label} {side}")).to_have_value(option)
        expect(page.get_by_role("columnheader", name=f"{side}: {option}")).to_be_visible()


def asks(page, name):
    expect(picker(page, "Named queries")).to_have_value(re.compile(rf"\({name}\)$") if name else "")


def follow(page, offer, verb):
    page.locator("small", has_text=offer).get_by_role("link", name=verb, exact=True).click()


def test_the_schema_follows_the_verb_and_back(sources, site, page):
    page.goto(f"{site}aggregation?lang=pl&verb=kupić")
    pick(page, "Schema", GIFT)
    sees(page, "Frames: 2.")
    enter(page, "Verb", "wykupić")
    is_at(page, "aggregation", lang="pl", verb="wykupić")
    shows(page, Schema=ALONE)
    sees(page, "Frames: 1.")
    back(page)
    is_at(page, "aggregation", lang="pl", verb="kupić", schema=GIFT)
    shows(page, Schema=GIFT)
    sees(page, "Frames: 2.")

    page.go_forward()
    shows(page, Schema=ALONE)
    pick(page, "Schema", OBJECT)
    is_at(page, "aggregation", lang="pl", verb="wykupić", schema=OBJECT)


def test_settings_are_the_languages_own_until_they_are_changed(sources, site, page):
    page.goto(f"{site}aggregation?{urlencode({'lang': 'pl', 'verb': 'kupić', 'schema': GIFT})}")
    method, slider = page.get_by_role("radio", checked=True), page.get_by_role("slider")
    expect(slider).to_have_value("2")
    pick(page, "Language", "en")
    is_at(page, "aggregation", lang="en", verb="kupić")
    shows(page, Schema="np:subj")
    expect(method).to_have_text("average")
    expect(slider).to_have_value("3")

    page.get_by_role("radio", name="aggl").click()
    is_at(page, "aggregation", lang="en", verb="kupić", method="aggl")
    slider.press("PageDown")
    is_at(page, "aggregation", lang="en", verb="kupić", method="aggl", rho="2")
    page.get_by_role("tab", name="Category graph").click()
    is_at(page, "aggregation", lang="en", verb="kupić", view="Category graph")
    page.get_by_role("tab", name="Spanning tree").click()
    expect(method).to_have_text("aggl")
    expect(slider).to_have_value("2")
    drawn(page)
    page.reload()
    expect(method).to_have_text("aggl")
    expect(slider).to_have_value("2")


def test_compared_sources_follow_the_language_and_a_withdrawal(sources, lexicon, site, page):
    view = {"of": "Sources", "least": "1"}
    page.goto(f"{site}compare?lang=pl&{urlencode(view)}")
    pick(page, "Source B", "c")
    compares(page, "Source", "a", "c")
    pick(page, "Language", "en")
    is_at(page, "compare", lang="en", **view)
    compares(page, "Source", "x", "y")
    back(page)
    is_at(page, "compare", lang="pl", second="c", **view)
    compares(page, "Source", "a", "c")

    lexicon.remove("c")
    enter(page, "Only this verb", "kupić")
    is_at(page, "compare", lang="pl", verb="kupić", **view)
    compares(page, "Source", "a", "b")
    back(page)
    is_at(page, "compare", lang="pl", **view)
    compares(page, "Source", "a", "b")
    pick(page, "Source A", "b")
    is_at(page, "compare", lang="pl", first="b", **view)
    compares(page, "Source", "b", "a")
    pick(page, "Source B", "b")
    is_at(page, "compare", lang="pl", first="b", second="b", **view)


def test_compared_values_follow_the_field_and_a_withdrawal(prepare, lexicon, site, page):
    prepare(load_books)
    view = {"lang": "pl", "of": "Documents", "least": "1"}
    page.goto(f"{site}compare?{urlencode(view)}&one=Żeromski&other=Prus")
    compares(page, "Value", "Żeromski", "Prus")
    pick(page, "Field", "date")
    is_at(page, "compare", field="date", **view)
    compares(page, "Value", "1890", "1900")
    back(page)
    is_at(page, "compare", one="Żeromski", other="Prus", **view)
    shows(page, Field="author")
    compares(page, "Value", "Żeromski", "Prus")

    pick(page, "Value B", "Reymont")
    is_at(page, "compare", one="Żeromski", **view)
    lexicon.remove("new")
    enter(page, "Only this verb", "proponować")
    is_at(page, "compare", verb="proponować", **view)
    compares(page, "Value", "Prus", "Reymont")


def test_the_named_query_is_the_one_in_the_console(sources, lexicon, site, page):
    def is_asked(name, lang, **given):
        query = lexicon.named_queries()[name].without_example
        parameters = {f"${key}": value for key, value in given.items()}
        is_at(page, "cypher", lang=lang, query=query, **parameters)
        asks(page, name)
        expect(field(page, "Cypher")).to_have_value(query)
        for key, value in given.items():
            expect(field(page, f"`{key}`")).to_have_value(value)

    page.goto(f"{site}cypher?lang=pl")
    ask(page, "schemata")
    is_asked("schemata", "pl", verb="kupić")
    enter(page, "`verb`", "wykupić")
    is_asked("schemata", "pl", verb="wykupić")
    pick(page, "Language", "en")
    is_asked("schemata", "en", verb="drink")
    back(page)
    is_asked("schemata", "pl", verb="wykupić")
    ask(page, "takes")
    is_asked("takes", "pl", slot="np:acc")
    back(page)
    is_asked("schemata", "pl", verb="wykupić")
    page.reload()
    is_asked("schemata", "pl", verb="wykupić")

    field(page, "Cypher").fill("RETURN 1")
    press(page, "Run")
    is_at(page, "cypher", lang="pl", query="RETURN 1")
    asks(page, None)
    ask(page, "schemata")
    is_asked("schemata", "pl", verb="kupić")
    visit(page, "Find")
    pick(page, "Language", "en")
    is_at(page, "find", lang="en")
    visit(page, "Cypher")
    is_asked("schemata", "en", verb="drink")


def test_a_query_given_by_name_has_its_parameters_and_can_be_cleared(sources, site, page):
    page.goto(f"{site}cypher?lang=pl&query=schemata&$verb=wykupić")
    asks(page, "schemata")
    sees(page, "Rows: 2")
    page.get_by_role("button", name="Clear value").click()
    is_at(page, "cypher", lang="pl")
    expect(field(page, "Cypher")).to_have_value("")


def test_a_suggested_verb_on_compare_keeps_the_other(sources, site, page):
    page.goto(f"{site}compare?lang=pl&a=wyk&b=kupić")
    follow(page, "Verbs with this text", "wykupić")
    is_at(page, "compare", lang="pl", a="wykupić", b="kupić")
    sees(page, "A: wykupić")
    follow(page, "Also", "wykupić")
    is_at(page, "compare", lang="pl", a="wykupić", b="wykupić")


@pytest.mark.parametrize(
    ("path", "kept"), [("concordance", {}), ("editor", {}), ("aggregation", {"method": "mst"})]
)
def test_a_suggested_idiom_or_verb_opens_on_the_same_page(prepare, site, page, path, kept):
    prepare(load_taking)
    page.goto(f"{site}{path}?{urlencode({'verb': 'udzial', **kept})}")
    follow(page, "Idioms with this text", "brać udział")
    is_at(page, path, lang="pl", verb="brać udział", **kept)
    if path == "aggregation":
        shows(page, Schema=re.compile("udział"))
    follow(page, "An idiom of", "brać")
    is_at(page, path, lang="pl", verb="brać", **kept)
