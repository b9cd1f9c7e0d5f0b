"""Each line cites its own author, whatever the ids of the documents and the form of the table."""

from datetime import date

import xlsxwriter
from stories import document, told

from valgraph.views import citations


def cited(lexicon):
    """The citation of each line, which its example has too, in the order of the sentences."""
    entry = lexicon.entry("kupić")
    lines = sorted(lexicon.concordance("kupić"), key=lambda line: line.text)
    found = {line.id: citations.of_line(line) for line in lines}
    for example in entry.schemata[0].examples:
        assert citations.of_example(example, lexicon.cited(entry)) == found[example.id]
    return list(found.values())


def by(author, *numbers):
    return f"# newdoc id = doc1\n# author = {author}\n{told(*numbers)}"


def test_files_that_use_one_id_are_different_documents_also_when_appended(lexicon, write):
    write("in/a.conllu", by("Prus", 1))
    folder = write("in/b.conllu", by("Berent", 2)).parent
    lexicon.load(folder, "pl")
    assert cited(lexicon) == ["Prus, doc1 (a.conllu) (in)", "Berent, doc1 (b.conllu) (in)"]
    for author, numbers in (("Lem", [3]), ("Lem", [3, 4]), ("Mrożek", [5])):
        write("in/today.conllu", by(author, *numbers))
        lexicon.load(folder, "pl", append=True)
    assert cited(lexicon)[2:] == [*["Lem, doc1 (in)"] * 2, "Mrożek, doc1 (today.conllu) (in)"]


def test_each_sentence_cites_its_speaker_and_speakers_can_be_compared(lexicon, write):
    speakers = ("Ewa", "Filip", "Ewa")
    text = "".join(f"# speaker = {who}\n{told(number)}" for number, who in enumerate(speakers))
    lexicon.load(write("talk.conllu", text), "pl")
    assert cited(lexicon) == [f"{who}, talk.conllu (talk)" for who in speakers]
    (row,) = lexicon.compare_documents("speaker", "Ewa", "Filip", verb="kupić")
    assert (row.first_uses, row.second_uses) == (2, 1)


def test_rows_name_files_or_ids_and_the_others_are_reported(lexicon, write, tmp_path):
    write("in/x/lalka.conllu", document("doc1", 1) + document("doc2", 2))
    folder = write("in/marta.conllu", document("doc1", 3)).parent
    columns = "id\tfilename\tauthor-name\tdoc_title\treference-year\n"
    rows = "P1\tlalka\tPrus\tLalka\t1890.0\nP2\tmarta.conllu\tOrzeszkowa\tMarta\t1873\n"
    table = write("eltec.tsv", f"{columns}{rows}P3\tfaraon\tPrus\tFaraon\t1895\n")
    with xlsxwriter.Workbook(tmp_path / "dates.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["document", "date"])
        sheet.write(1, 0, "doc2")
        sheet.write_datetime(1, 1, date(1887, 9, 29), book.add_format({"num_format": "d.m.yyyy"}))
    report = lexicon.load(folder, "pl", metadata=[table, tmp_path / "dates.xlsx"])
    assert cited(lexicon) == [
        "Prus, Lalka, 1890 (in)",
        "Prus, Lalka, 1887-09-29 (in)",
        "Orzeszkowa, Marta, 1873 (in)",
    ]
    assert report.notes == [f"No document is named by 1 row of {table}: 'P3' (line 4)"]
    assert lexicon.fields()["author"] == {"Orzeszkowa": 1, "Prus": 2}


def test_replace_clears_a_tables_metadata_and_says_so_whether_or_not_the_file_changed(
    lexicon, write
):
    table, text = write("m.csv", "file,author\na,Wrong\n"), f"# title = T\n{told(1)}"
    for ending in ("", "\n"):
        lexicon.load(write("a.conllu", text), "pl", metadata=table, replace=True)
        assert cited(lexicon) == ["Wrong, T (a)"]
        report = lexicon.load(write("a.conllu", text + ending), "pl", replace=True)
        assert cited(lexicon) == ["T (a)"]
        assert "Replacing 'a' cleared its metadata (author)" in " ".join(report.notes)
