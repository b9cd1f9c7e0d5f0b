"""Loading, withdrawing, evaluating and exporting, in a real browser."""

import csv
import io
import json
import re
import zipfile

import pytest
from browsing import choose, download, drawn, press, sees, upload, visit
from corpora import READING, SHOPPING, counts
from playwright.sync_api import expect
from test_input_text import TEXT, parser  # noqa: F401

from valgraph.model.errors import InputError
from valgraph.support.paths import Upload
from valgraph.support.progress import silent

KEY = "np:acc np:nom"
BOX = "CoNLL-U, tables of counts"
ENGLISH = counts(("buy", "np:obj np:subj", "food|person", 30))


@pytest.fixture(autouse=True)
def _left_whole(lexicon):
    """The check waits for a load that a failed test left running, which would block the wipe."""
    yield
    assert lexicon.check() == []


def bought(times):
    return counts(("kupić", KEY, "food|person", times))


def latest_report(page):
    return page.locator(".st-key-jobs [data-testid=stHtml]").first


def loaded(page, words):
    """Wait for the report, and for the form to be ready again."""
    expect(latest_report(page)).to_contain_text(words)
    expect(page.get_by_role("button", name="Load", exact=True)).to_be_enabled()


def uses(lexicon):
    return {source.name: source.verb_uses for source in lexicon.sources()}


def test_uploads_in_a_row_an_append_and_a_withdrawal(lexicon, site, page, write):
    page.goto(f"{site}sources")
    upload(page, BOX, write("korpus.2024.tsv", bought(1)))
    page.get_by_role("button", name="Load", exact=True).dblclick(delay=100)
    loaded(page, "korpus.2024: 1 use of 1 verb")
    expect(page.get_by_test_id("stFileUploader")).not_to_contain_text("korpus")
    upload(page, BOX, write("korpus.2025.tsv", bought(20)))
    press(page, "Load")
    loaded(page, "korpus.2025: 20 uses")
    sees(page, "korpus.2024: 1 use")

    upload(page, BOX, write("more.tsv", bought(300)))
    page.get_by_text("Append", exact=True).click()
    page.get_by_role("textbox", name="Source name").fill("korpus.2025")
    press(page, "Load")
    loaded(page, "korpus.2025: 300 uses")
    assert uses(lexicon) == {"korpus.2024": 1, "korpus.2025": 320}
    page.reload()
    loaded(page, "korpus.2025: 300 uses")

    choose(page, "Source to withdraw", "korpus.2025")
    press(page, "Withdraw")
    sees(page, "korpus.2025 (pl) has 320 uses")
    press(page, "Withdraw it")
    loaded(page, "1 entry written")
    expect(page.get_by_role("cell", name="korpus.2025")).to_have_count(0)
    assert (uses(lexicon), lexicon.entry("kupić").count) == ({"korpus.2024": 1}, 1)


def test_a_corrected_upload_is_not_counted_twice(lexicon, site, page, write):
    lexicon.load(write("old/a.conllu", SHOPPING), "pl")
    page.goto(f"{site}sources")
    upload(page, BOX, write("a.conllu", READING))
    press(page, "Load")
    loaded(page, "the source 'a' exists, with other content; give “Append” to add to it")
    expect(latest_report(page)).not_to_contain_text("--")
    page.get_by_text("Replace", exact=True).click()
    press(page, "Load")
    sees(page, "will hold only that file: a.conllu")
    press(page, "Cancel")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert lexicon.entry("kupić").count == 3
    press(page, "Load")
    press(page, "Replace it")
    loaded(page, "a: 3 sentences")
    assert lexicon.entry("kupić").count == 1


def test_a_load_waits_for_that_of_another_visitor(lexicon, site, page, other_page, write):
    for each, name, text in ((page, "first.tsv", ENGLISH), (other_page, "second.tsv", bought(5))):
        each.goto(f"{site}sources")
        upload(each, BOX, write(name, text))
    page.get_by_role("textbox", name="Language of the files").fill("en")
    with lexicon._store.writing("wait", silent):
        for each in (page, other_page):
            press(each, "Load")
            sees(each, "Waiting for other jobs")
        expect(other_page.get_by_test_id("stProgress")).to_have_count(2)
    loaded(page, "first: 30 uses")
    loaded(other_page, "second: 5 uses")
    assert [(each.lang, each.verb_uses) for each in lexicon.sources()] == [("en", 30), ("pl", 5)]


def test_uploads_with_one_name_are_neither_merged_nor_lost(lexicon, write):
    uploads = [Upload(write(f"{times}.tsv", bought(times)), "a.tsv") for times in (10, 20)]
    for paths in (uploads, [write("a.conllu", SHOPPING), uploads[0]]):
        with pytest.raises(InputError, match="two of the files would make a source called 'a'"):
            lexicon.load(paths, "pl")
    lexicon.load(uploads, "pl", source="both")
    assert uses(lexicon) == {"both": 30}

    right, wrong = (
        Upload(write(f"{number}.txt", f"kupić {key}\n"), "gold.txt")
        for number, key in enumerate((KEY, "np:dat np:nom"))
    )
    scored = lexicon.evaluate([right, wrong, right]).comparisons
    assert [(each.gold, each.exact.f) for each in scored] == [
        ("gold.txt", 1),
        ("gold.txt (2)", 0),
        ("majority vote", 0),
    ]


def test_pages_tell_of_an_unfinished_load_and_offer_no_emptied_language(
    lexicon, preload, site, page, write, cypher
):
    preload("a.tsv", bought(30))
    lexicon.load(write("b.tsv", bought(2)), "lp")
    lexicon.remove("b")
    cypher("MATCH (language:Language {lang: 'pl'}) SET language.stale = true")
    notice = page.get_by_text("A load or a build of pl has not finished")
    page.goto(f"{site}?lang=lp&verb=nieznany")
    for title, own in (
        ("Verb", "there is no verb 'nieznany'"),
        ("Sources", "Source to withdraw"),
        ("Evaluate", "Gold dictionaries"),
    ):
        if title != "Verb":
            visit(page, title)
        sees(page, own)
        drawn(page)
        expect(notice).to_be_visible()
        expect(page.get_by_role("combobox", name="Language")).to_have_count(0)
    press(page, "Finish the build")
    expect(notice).to_have_count(0)
    assert lexicon.stale() == []


def test_a_load_shows_its_stage_and_outlives_the_page(lexicon, site, page, write):
    """The test holds the lock, so the load stays at one stage for as long as is needed."""
    lexicon.load(write("english.tsv", ENGLISH), "en")
    lexicon.load(write("polish.tsv", bought(2)), "pl")
    page.goto(f"{site}sources?lang=pl")
    upload(page, BOX, write("late.tsv", bought(5)))
    expect(page.get_by_role("textbox", name="Language of the files")).to_have_value("pl")
    with lexicon._store.writing("wait", silent):
        press(page, "Load")
        expect(page.get_by_test_id("stProgress")).to_contain_text("Waiting for other jobs")
        expect(page.get_by_role("button", name="Load", exact=True)).to_be_disabled()
        expect(page.get_by_role("button", name="Stop")).to_have_count(0)
        page.reload()
        sees(page, "Waiting for other jobs")
    loaded(page, "late: 5 uses")
    assert lexicon.entry("kupić", "pl").count == 7

    visit(page, "Overview")
    sees(page, "load late (pl)")
    expect(page.get_by_text("load english")).to_have_count(0)
    choose(page, "Language", "en")
    sees(page, "load english (en)")
    expect(page.get_by_text("load late")).to_have_count(0)


def test_raw_text_is_loaded(lexicon, site, page, write, parser):  # noqa: F811
    page.goto(f"{site}sources")
    upload(page, BOX, write("story.txt", TEXT))
    page.get_by_role("textbox", name="spaCy model").fill(parser)
    press(page, "Load")
    loaded(page, "story: 3 sentences")
    assert [verb.lemma for verb in lexicon.verbs()] == ["kupić", "zawieść", "znaleźć"]


def test_messages_know_an_upload_by_its_name_alone(lexicon, write):
    broken = "verb\tschema\tcount\nkupić\tnp:acc\tmany\n"
    with zipfile.ZipFile(archive := write("2.zip", b""), "w") as packed:
        packed.writestr("in.tsv", broken)
    for path, name, cited in (
        (write("1.tsv", broken), "mine.tsv", "mine.tsv"),
        (archive, "mine.zip", "mine.zip/in.tsv"),
    ):
        with pytest.raises(InputError, match=f"^{cited}, line 2"):
            lexicon.load(Upload(path, name), "pl")


def test_export_gives_what_was_typed_or_ticked_just_before(lexicon, preload, site, page):
    preload("a.conllu", SHOPPING)
    lexicon.decide("accept", "kupić", schema=KEY)

    def exported():
        return [json.loads(line)["lemma"] for line in download(page, "Export").splitlines()]

    page.goto(f"{site}export")
    verbs = page.get_by_role("textbox", name="Only these verbs")
    assert exported() == ["kupić", "sprzedać"]
    verbs.fill("sprzedać")
    assert exported() == ["sprzedać"]
    verbs.fill("")
    page.get_by_text("Only accepted").click()
    uses = list(csv.DictReader(download(page, "Table of uses").splitlines()))
    assert [row["text"] for row in uses] == lexicon.uses()["text"].to_list()
    assert exported() == ["kupić"]
    verbs.fill("sprzedać")
    press(page, "Export")
    sees(page, "accept some with “Accept” on the Verb page")


def test_evaluate_gives_the_commands_caveats_and_scores(
    lexicon, preload, site, page, write, valgraph
):
    preload("a.tsv", bought(30))
    lines = ("subj{np(str)} + obj{np(str)}", "subj{np(str)} + obj{np(str)} + {np(dat);distrp}")
    gold = write("gold.txt", "".join(f"kupić: pewny: _: : perf: {line}\n" for line in lines))
    page.goto(f"{site}evaluate")
    upload(page, "Gold dictionaries", gold)
    press(page, "Evaluate")
    scores = page.locator(".st-key-scores")
    expect(
        scores.get_by_role("row", name=re.compile(r"lexicon exact 100\.0.* 50\.0"))
    ).to_be_visible()
    sees(page, "The subject agrees in 100.0% of 1 shared schema.")
    printed = valgraph("evaluate", "gold.txt", "--format", "csv")
    assert printed.stderr == "gold.txt: 1 schema has a phrase that was left out\n"
    sees(page, printed.stderr.strip())
    with page.expect_download() as started:
        scores.get_by_role("button", name="Download CSV").click()
    given = started.value.path().read_text("utf-8")
    assert list(csv.reader(io.StringIO(given))) == list(csv.reader(io.StringIO(printed.stdout)))
