"""Which sentences are copies, and which really recur. A dry run needs no database."""

import pytest
from corpora import counts, random_counts
from sentences import conllu, transitive
from stories import document, story, told

from valgraph import Lexicon, extract
from valgraph.exports.counts_file import write_observations
from valgraph.loader.corpus_reader import CorpusReader, contents
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.model.report import Reading
from valgraph.model.tables.source_tables import joined


def repeated(*paths):
    with Lexicon() as lexicon:
        report = lexicon.load(paths, "pl", dry_run=True)
    return sum(reading.repeated_uses for reading in report.sources.values())


def blanked(*things):
    return conllu(*(transitive("_/Jan", "_/kupić", f"_/{thing}") for thing in things))


SHORT = "".join(document(f"d{number}", number) for number in range(3))
CASES = {
    "CRLF": ([story(0, 3), story(0, 3).replace("\n", "\r\n")], 3),
    "one sentence, a whole file": ([told(1), told(1, 2)], 1),
    "grown by a sentence that it had": ([told(1, 2), told(1, 2, 1)], 2),
    "grown twice": ([told(1, 2), told(1, 2, 1), told(1, 2, 1, 1)], 5),
    "edited": ([told(1, 2, 3, 4), told(1, 2, 9, 4, 8)], 3),
    "a window that has moved": ([story(0, 20), story(15, 35)], 5),
    "four in a row by chance": ([story(0, 20), story(16, 36)], 0),
    "half is not enough": ([told(1, 2, 3, 4, 5, 6), told(1, 7, 3, 8, 5, 9)], 0),
    "two of three": ([document("a", 1, 2, 3), document("b", 1, 2, 4)], 0),
    "two of three under one id": ([document("a", 1, 2, 3), document("a", 1, 2, 4)], 2),
    "short documents under their ids": ([SHORT, SHORT + document("d3", 0)], 3),
    "a short speech in another sitting": ([SHORT, document("x", 0) + document("y", 7)], 0),
    "within a file": ([document("a", 1, 2, 3) + document("b", 1, 2, 3), told(9)], 0),
    "a formula": ([document(f"a{n}", 1, 2) + document(f"b{n}", 10 + n) for n in range(25)], 0),
    "forms withheld": ([blanked("dom", "kot"), blanked("las", "sad")], 0),
    "a grown table": ([random_counts(1, 3), random_counts(1, 3) + "dać\t_\t_\t4\n"], None),
    "tables that share a row": (
        [counts(("a", "_", "_", 1), (verb, "_", "_", 2)) for verb in "bc"],
        0,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_only_copies_are_repeats(name, write):
    texts, expected = CASES[name]
    paths = [write(f"{number}.txt", text) for number, text in enumerate(texts)]
    assert repeated(*paths) == (
        extract(paths[0], "pl").reading.verb_uses if expected is None else expected
    )


@pytest.mark.parametrize("name", ["out.tsv", "out.parquet"])
def test_an_extract_repeats_its_own_corpus_and_no_other(name, write, tmp_path):
    paths = [write("a.conllu", story(0, 3)), write("b.conllu", story(3, 5))]
    write_observations(extract(paths, "pl").observations, tmp_path / name)
    assert repeated(tmp_path / name, *paths) == 5
    assert repeated(tmp_path / name, write("c.conllu", story(10, 20))) == 0


@pytest.mark.parametrize("block_bytes", [50, 700, 100_000])
def test_documents_and_their_comments_do_not_depend_on_blocks(block_bytes, write):
    opening = "# newdoc id = d1\n# Author = Prus\n# text_en = He bought.\n# newpar id = p\n"
    late = told(7).replace("\n1\t", "\n# meta::year = 1890\n# note = no field\n1\t")
    text = f"# genre = prose\n{told(0)}{opening}{story(1, 6)}"
    text += f"# newdoc id = d2\n{late}# newdoc\n{told(8)}"
    reader = CorpusReader(load_profile("pl"), Reading(), block_bytes=block_bytes)
    found = joined(reader.map(contents, [InputFile.at(write("a.conllu", text))]))
    assert found.uses["document"].to_list() == ["a.conllu", *["d1"] * 5, "d2", "a.conllu"]
    assert all(text.split("\n")[line - 1].startswith("1\tJan") for line in found.uses["line"])
    assert found.metadata.rows() == [
        ("a.conllu", "genre", "prose"),
        ("d1", "author", "Prus"),
        ("d2", "year", "1890"),
    ]
