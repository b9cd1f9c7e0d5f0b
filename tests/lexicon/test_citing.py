"""The concordance on the command line, citations, and comparisons of documents."""

import csv
import io
import json
import random

import polars as pl
import pytest
from corpora import SHOPPING, counts
from documents import BOOKS

from valgraph import Lexicon
from valgraph.analytics.evaluate.differences import differences_by_document
from valgraph.model.errors import InputError, NotFoundError

VERB, KEY = "proponować", "np:acc np:nom"


@pytest.fixture(scope="module")
def lexicon(address, wipe, tmp_path_factory):
    wipe()
    folder = tmp_path_factory.mktemp("corpora")
    files = {
        "books.conllu": BOOKS,
        "table.tsv": counts(("kupić", KEY, "food|person", 7)),
        "closed.conllu": SHOPPING,
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    with Lexicon(address) as opened:
        opened.load([folder / "books.conllu", folder / "table.tsv"], "pl", filter="none")
        opened.load(folder / "closed.conllu", "pl", with_sentences=False)
        yield opened


def test_all_lines_are_printed_aligned_marked_and_cited(valgraph, lexicon):
    lines = valgraph("concordance", VERB).stdout.splitlines()
    assert len(lines) == lexicon.entry(VERB).count == 312
    assert len({line.index("proponował") for line in lines}) == 1
    line = next(line for line in lines if "p0-0" in line)
    assert "[Ojciec] proponował [chleb]" in line
    assert "Prus, <i>p0</i>, 1890-01-01 (books)" in line


def test_rows_are_chosen_paged_and_safe_and_an_id_pins(valgraph, lexicon):
    options = "--schema", KEY, "--filler", "dom", "--order", "random", "--seed", 3
    done = valgraph("concordance", VERB, *options, "--offset", 2, "--limit", 4, "--format", "json")
    every = lexicon.concordance(VERB, schema=KEY, filler="dom", order="random", seed=3)
    rows = json.loads(done.stdout)
    assert [row["id"] for row in rows] == [line.id for line in every[2:6]]
    assert f"4 of {len(every)} lines" in done.stderr
    assert {*rows[0]} >= {"text", "sentence_id", "document", "source", "schema", "meaning", "idiom"}
    verb = next(span for span in rows[0]["spans"] if span["label"] == "verb")
    assert rows[0]["text"][verb["start"] : verb["end"]] == "proponował"
    table = valgraph("concordance", VERB, "--document", "r0", "--format", "csv").stdout
    cited = [row["citation"] for row in csv.DictReader(io.StringIO(table))]
    assert cited == ["'=Reymont, <i>r0</i>, 1900 (books)"] * 6

    valgraph("curate", "pin", VERB, rows[0]["id"])
    shown = " ".join(valgraph("show", VERB).stdout.split())
    assert f"» {rows[0]['text']} {rows[0]['citation']}" in shown
    assert "in 17 documents" in " ".join(valgraph("show", VERB, "--frames").stdout.split())
    query = "MATCH (schema:Schema {key: $key})--(:Verb {lemma: $verb}) RETURN schema.documents AS n"
    assert lexicon.query(query, {"key": KEY, "verb": VERB}) == [{"n": 17}]


def test_uses_without_sentences_are_told_of(valgraph):
    said = valgraph("concordance", "kupić").stderr
    assert "No line for 7 uses of table, given as counts" in said
    assert "No line for 3 uses of closed, which was loaded without sentences" in said


def test_the_exported_site_cites_documents_and_links_to_no_lines(lexicon, tmp_path):
    lexicon.export(tmp_path / "site", "html", verbs=[VERB])
    (page,) = (each.read_text("utf-8") for each in (tmp_path / "site" / "verbs").iterdir())
    assert ", &lt;i&gt;" in page
    assert "concordance" not in page


def test_two_authors_are_compared_by_their_documents(valgraph):
    done = valgraph("compare", "prus", "Żeromski", "--by", "author", "--format", "json")
    (row,) = json.loads(done.stdout)
    assert (row["verb"], row["first_uses"], row["second_uses"]) == (VERB, 81, 81)
    assert {row["first_count"], row["second_count"]} == {69, 12}
    assert row["low"] * row["high"] > 0
    assert "The unit is the document" in done.stderr


def test_one_long_document_makes_no_difference_between_years(lexicon):
    assert lexicon.fields()["year"] == {"1890": 6, "1900": 6, "1910": 6}
    found = lexicon.compare_documents("year", 1890, 1900, verb=VERB)
    assert [(each.unit, each.surely) for each in found] == [("documents", 0)] * 2
    assert min(abs(each.difference) for each in found) > 0.6
    (few,) = lexicon.compare_documents("author", "Prus", "Berent")
    assert (few.unit, few.surely > 0) == ("uses", True)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (("genre", "a", "b"), NotFoundError, "author; date; title; year"),
        (("author", "Prus", "Lem"), NotFoundError, "'Lem'.*Berent"),
        (("author", "Prus", "prus"), InputError, "two different"),
    ],
)
def test_a_comparison_that_names_nothing_is_refused(lexicon, given, error, message):
    with pytest.raises(error, match=message):
        lexicon.compare_documents(*given)


def test_documents_with_habits_differ_by_chance_only_if_uses_are_the_unit():
    draw, rows = random.Random(0), []
    for verb in range(100):
        for number in range(16):
            size, habit = draw.randint(5, 150), draw.betavariate(2, 4)
            count = sum(draw.random() < habit for _ in range(size))
            rows += [(f"v{verb}", "a", number % 2, number, count)]
            rows += [(f"v{verb}", "b", number % 2, number, size - count)]
    table = pl.DataFrame(rows, ["verb", "schema", "side", "document", "count"], orient="row")
    by_use, by_document = (
        sum(each.surely > 0 for each in differences_by_document(table, 20, unit))
        for unit in (False, True)
    )
    assert by_document == 0
    assert by_use > 20
