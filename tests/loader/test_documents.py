"""Which document a sentence is in, and which comments describe it."""

import pytest
from stories import story, told

from valgraph import extract
from valgraph.loader import documents
from valgraph.loader.corpus_reader import CorpusReader, contents
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.model.loading.report import Reading
from valgraph.model.tables.source_tables import joined


def late(comments, number):
    """A sentence with comments after its id and text."""
    return told(number).replace("\n1\t", f"\n{comments}\n1\t")


def divided(path, block_bytes=100_000):
    file = InputFile(path, path.name, digest="0" * 64)
    reader = CorpusReader(load_profile("pl"), Reading(), block_bytes=block_bytes)
    uses, index, comments = joined(reader.map(contents, [file]))
    lines, metadata = documents.split_into_documents(index, comments)
    return documents.in_documents(uses, lines), metadata.drop("file").rows()


@pytest.mark.parametrize("block_bytes", [50, 700, 100_000])
def test_documents_and_their_comments_do_not_depend_on_blocks(block_bytes, write):
    opening = "# newdoc id = d1\n# Author = Prus\n# text_en = He bought.\n# newpar id = p\n"
    text = f"# genre = prose\n{told(0)}{opening}{story(1, 6)}# newdoc id = d2\n"
    text += late("# meta::year = 1890\n# note = no field", 7) + f"# newdoc\n{told(8)}"
    uses, metadata = divided(write("a.conllu", text), block_bytes)
    assert uses["document"].to_list() == ["a.conllu", *["d1"] * 5, "d2", "a.conllu#2"]
    assert all(text.split("\n")[line - 1].startswith("1\tJan") for line in uses["line"])
    assert metadata == [
        ("a.conllu", "genre", "prose"),
        ("d1", "author", "Prus"),
        ("d2", "year", "1890"),
    ]


@pytest.mark.parametrize(
    ("openings", "names"),
    [
        (["# newdoc\n# author = A", "# newdoc\n# author = B"], ["a.conllu", "a.conllu#2"]),
        (["# newdoc id = d\n# author = A", "# newdoc id = d\n# author = B"], ["d", "d#2"]),
        (
            ["# author = A\n# newdoc id = c", "# sent_id = 0\n# newdoc id = d\n# author = B"],
            ["c", "d"],
        ),
        (["# author = A\n", "# newdoc id = d\n# author = B\n"], ["a.conllu", "d"]),
    ],
)
def test_each_opening_has_its_own_author(openings, names, write):
    text = "".join(f"{opening}\n{told(number)}" for number, opening in enumerate(openings))
    uses, metadata = divided(write("a.conllu", text))
    assert uses["document"].to_list() == names
    assert metadata == [(name, "author", author) for name, author in zip(names, "AB", strict=True)]


def test_an_id_that_is_only_repeated_goes_on_with_its_document(write):
    text = "".join(f"# newdoc id = d\n{told(number)}" for number in range(3))
    assert divided(write("a.conllu", text))[0]["document"].to_list() == ["d"] * 3


@pytest.mark.parametrize("block_bytes", [50, 100_000])
@pytest.mark.parametrize(
    ("text", "own", "general"),
    [
        (f"# speaker = Ewa\n{told(1, 2)}", ["speaker=Ewa", None], []),
        (f"# newdoc\n# speaker = Ewa\n{told(1, 2)}", [None, None], ["Ewa"]),
        (
            f"# newdoc\n# title = T\n# source = X\n{told(1, 2)}# source = Y\n{told(3)}",
            ["source=X", None, "source=Y"],
            ["T"],
        ),
        (
            late("# speaker = Ewa", 1) + late("# speaker = Jan", 2),
            ["speaker=Ewa", "speaker=Jan"],
            [],
        ),
        (f"# english = He bought.\n{told(1)}# english = She did.\n{told(2)}", [None, None], []),
        (f"{told(1)}# speaker = Ewa\n1\tbroken\n\n{told(2)}", [None, None], []),
    ],
)
def test_what_is_said_of_one_sentence_stays_with_it(text, own, general, block_bytes, write):
    uses, metadata = divided(write("a.conllu", text), block_bytes)
    assert uses["sentence_fields"].to_list() == own
    assert [value for _, _, value in metadata] == general


def test_extract_keeps_apart_the_documents_of_files_that_use_one_id(write):
    paths = [write(f"{name}.conllu", f"# newdoc id = doc1\n{told(ord(name))}") for name in "ab"]
    names = extract(paths, "pl").observations["document"]
    assert sorted(names) == ["doc1 (a.conllu)", "doc1 (b.conllu)"]
