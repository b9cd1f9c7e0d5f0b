"""Files of very many short lines, which are refused or read without filling the memory."""

import pytest
from sentences import conllu, transitive

from valgraph import extract
from valgraph.loader import input_file
from valgraph.loader.corpus import conllu as reader
from valgraph.loader.input_file import MANY_LINES, InputFile
from valgraph.loader.tables import table
from valgraph.model.errors import InputError

BUYS = conllu(transitive("Żona/żona", "kupiła/kupić", "książkę/książka"))
CSV = "verb,schema,count\nkupić,np:nom,1\n"
JSON = '{"verb": "kupić", "schema": "np:nom", "count": 1}\n'


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(input_file, "MANY_LINES", 10_000)
    monkeypatch.setattr(reader, "MANY_LINES", 10_000)
    monkeypatch.setattr(table, "_BATCH_ROWS", 100)


@pytest.mark.parametrize("line", ["\n", " \r\n", "#\n", "x\n\n"])
def test_a_corpus_of_millions_of_short_lines_is_refused(line, write):
    with pytest.raises(InputError, match=r"a\.conllu, line 1: the [\d,]+ lines from here on have"):
        extract(write("a.conllu", BUYS + line * MANY_LINES), "pl")


def test_the_short_lines_of_many_files_do_not_share_one_block(write, low_limits):
    files = [InputFile.at(write("a.conllu", BUYS + "\n" * 6_000))] * 6
    assert [len(block) for block in reader.blocks(files)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("name", "start", "line"),
    [("a.csv", CSV, "\n"), ("a.csv", CSV, ",,\n"), ("a.jsonl", JSON, "{}\n")],
    ids=range(3),
)
def test_a_table_of_too_many_short_lines_is_refused(name, start, line, write, low_limits):
    assert extract(write(name, start + line * 9_000), "pl").reading.verb_uses == 1
    with pytest.raises(InputError, match="line 1: the 10,000 lines from here on have under 12"):
        extract(write(name, start + line * 11_000), "pl")


def test_short_lines_are_found_after_any_amount_of_text(write, low_limits):
    file = InputFile.at(write("a.txt", "Żona kupiła książkę.\n" * 30_000 + "\n" * 10_000))
    with pytest.raises(InputError, match="line 30001: the 10,000 lines"):
        list(file.lines())


@pytest.mark.parametrize(
    ("name", "start", "wrong", "line"),
    [("a.csv", CSV, "# a comment\n", 503), ("a.jsonl", JSON, '{"note": "none"}\n', 502)],
    ids=range(2),
)
def test_a_wrong_row_ends_the_reading_at_once(name, start, wrong, line, write, low_limits):
    unreadable_end = b"\xff\n"
    content = (start + "\n" * 500 + wrong * 500).encode() + unreadable_end
    with pytest.raises(InputError, match=f"line {line}: the row has no value"):
        extract(write(name, content), "pl")


def test_json_lines_may_bring_a_new_column_at_any_line(write, low_limits):
    late = JSON.replace("}", ', "heads": "kot"}')
    rows = extract(write("a.jsonl", JSON * 250 + late + JSON * 250), "pl").observations
    assert set(rows["heads"]) == {None, "kot"}
    assert rows["count"].sum() == 501
