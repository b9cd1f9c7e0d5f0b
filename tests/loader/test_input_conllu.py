"""CoNLL-U in all the shapes it comes in, whole and broken."""

import bz2
import gzip
import lzma
import os
import threading
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import conllu, transitive

from valgraph import extract
from valgraph.loader.corpus.conllu import MAX_SENTENCE_BYTES
from valgraph.loader.corpus.sentences import MAX_FIELD_BYTES, MAX_SENTENCE_WORDS
from valgraph.loader.corpus_reader import CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.model.errors import InputError
from valgraph.model.loading.report import FAULTS_KEPT, Reading
from valgraph.model.tables import observations

# Each is seven lines: two comments, four words and a blank line.
BUYS = conllu(transitive("Żona/żona", "kupiła/kupić", "książkę/książka"))
EATS = conllu(transitive("Mąż/mąż", "zjadł/zjeść", "śledzia/śledź"))
SEES = conllu(transitive("Pies/pies", "ujrzał/ujrzeć", "kota/kot"))
CORPUS = BUYS + EATS + SEES


def edited(text, edit):
    """The text with `edit` applied to the columns of every word."""
    lines = (line.split("\t") for line in text.split("\n"))
    return "\n".join("\t".join(edit(cells) if len(cells) > 1 else cells) for cells in lines)


def with_column(text, column, value):
    return edited(text, lambda cells: [*cells[:column], value, *cells[column + 1 :]])


def unplaced(table):
    return table.drop("document", "file", "line").rows()


def rows(paths, **options):
    return unplaced(extract(paths, "pl", **options).observations)


def refusal(paths, **options):
    with pytest.raises(InputError) as caught:
        extract(paths, "pl", **options)
    return caught.value


def in_blocks(paths, block_bytes):
    reading = Reading()
    reader = CorpusReader(load_profile("pl"), reading, block_bytes=block_bytes)
    table = observations.merge(list(reader.map(observe, map(InputFile.at, paths))))
    return unplaced(observations.in_order(table)), reading


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    path = tmp_path_factory.mktemp("clean") / "clean.conllu"
    path.write_bytes(CORPUS.encode())
    return rows(path)


def test_a_corpus_gives_its_verbs_and_a_report(write):
    table, reading = extract(write("a.conllu", CORPUS + BUYS), "pl", with_sentences=False)
    assert table.select("verb", "schema", "heads", "count").rows() == [
        ("kupić", "np:acc np:nom", "książka|żona", 2),
        ("ujrzeć", "np:acc np:nom", "kot|pies", 1),
        ("zjeść", "np:acc np:nom", "śledź|mąż", 1),
    ]
    assert (reading.sentences, reading.words, reading.verbs, reading.verb_uses) == (4, 16, 3, 4)


PLUS = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
SAME = {
    "a.conllu.gz": gzip.compress(CORPUS.encode()),
    "a.conllu.bz2": bz2.compress(CORPUS.encode()),
    "A.CoNLLU.XZ": lzma.compress(CORPUS.encode()),
    "joined.conllu.gz": gzip.compress(BUYS.encode()) + gzip.compress((EATS + SEES).encode()),
    "misnamed.txt": CORPUS,
    "misnamed.tsv": CORPUS,
    "no-ending": CORPUS,
    "name [1]*.conllu": CORPUS,
    "crlf.conllu": CORPUS.replace("\n", "\r\n"),
    "bom.conllu": "\ufeff" + CORPUS,
    "boms.conllu": f"\ufeff{BUYS}\ufeff{EATS}\ufeff{SEES}",
    "decomposed.conllu": unicodedata.normalize("NFD", CORPUS),
    "no-last-blank.conllu": CORPUS[:-1],
    "no-blanks.conllu": CORPUS.replace("\n\n", "\n"),
    "homonym-marks.conllu": CORPUS.replace("ć\tV", "ć:v1\tV").replace("a\tN", "a:Sf~y\tN"),
    "no-last-line-end.conllu": CORPUS[:-2],
    "more-blanks.conllu": "\n\n" + CORPUS.replace("\n\n", "\n \n\t\n\n"),
    "trailing-tab.conllu": edited(CORPUS, lambda cells: [*cells, ""]),
    "no-text.conllu": CORPUS.replace("# text", "# gloss"),
    "version-1.conllu": CORPUS.replace("\tobj\t", "\tdobj\t"),
    "empty-node.conllu": CORPUS.replace(
        "\n3\t", "\n2.1\tma\tmieć\tVERB\t_\t_\t_\t_\t2:conj\t_\n3\t"
    ),
    "a.cupt": PLUS + edited(CORPUS, lambda cells: [*cells, "*"]),
    "a.conllup": "# global.columns = ID HEAD DEPREL UPOS LEMMA FORM FEATS\r\n"
    + edited(CORPUS, lambda cells: [cells[place] for place in (0, 6, 7, 3, 2, 1, 5)]),
}


@pytest.mark.parametrize("name", SAME)
def test_the_way_a_file_is_saved_changes_nothing(name, write, clean):
    assert rows(write(name, SAME[name]), strict=True) == clean


def test_a_folder_is_read_to_any_depth_without_hidden_files_and_notes(write, tmp_path, clean):
    write("corpus/a.conllu", BUYS)
    write("corpus/deep/er/b.conllu.gz", gzip.compress((EATS + SEES).encode()))
    write("corpus/.backup/a.conllu", BUYS + BUYS)
    write("corpus/~$counts.xlsx", "lock")
    write("corpus/README.txt", "A corpus.")
    if os.name == "posix":  # Windows keeps no pipes in folders
        os.mkfifo(tmp_path / "corpus/pipe.conllu")
    assert rows(tmp_path / "corpus") == clean


def test_linked_folders_are_read_and_an_unreadable_archive_is_not_passed_over(
    write, tmp_path, clean
):
    write("corpus/a.conllu", BUYS)
    (tmp_path / "corpus/more").symlink_to(write("elsewhere/b.conllu", EATS + SEES).parent)
    (tmp_path / "corpus/loop").symlink_to(tmp_path / "corpus")
    assert rows(tmp_path / "corpus") == clean
    write("corpus/c.conllu.zst", "packed")
    with pytest.raises(InputError, match=r"c\.conllu\.zst: only gz"):
        rows(tmp_path / "corpus")


def test_repeated_content_is_counted_once(write, clean):
    first, copy = write("a.conllu", CORPUS), write("b.conllu.xz", lzma.compress(CORPUS.encode()))
    table, reading = extract([first, copy, first], "pl")
    assert unplaced(table) == clean
    assert reading.repeated_files == [str(copy), str(first)]


def test_a_pipe_is_read(tmp_path, clean, monkeypatch):
    outlet, inlet = os.pipe()

    def feed():
        with os.fdopen(inlet, "wb") as pipe:
            pipe.write(CORPUS.encode())

    threading.Thread(target=feed, daemon=True).start()
    with os.fdopen(outlet) as pipe:
        monkeypatch.setattr("sys.stdin", pipe)
        # On Windows such a pipe has no path, and can only be standard input.
        assert rows(f"/dev/fd/{outlet}" if os.name == "posix" else "-") == clean


@pytest.mark.parametrize("content", ["", "\n\n", "# newdoc\n"])
def test_a_file_without_sentences_gives_nothing(content, write):
    assert rows(write("a.conllu", content)) == []


LONG = conllu("Śpi/spać VERB 0 root Fin" + "; i CCONJ 1 cc" * MAX_SENTENCE_WORDS)
RANGE = "\tx" + "\t_" * 8 + "\n"
# A sentence, the line of its fault within it, and the cause.
BROKEN = {
    "cycle": (BUYS.replace("\t0\troot", "\t3\troot"), 3, "cycle"),
    "own head": (BUYS.replace("\t2\tobj", "\t3\tobj"), 5, "cycle"),
    "head too high": (BUYS.replace("\t2\tobj", "\t5\tobj"), 5, "HEAD is not a word"),
    "negative head": (BUYS.replace("\t2\tobj", "\t-1\tobj"), 5, "HEAD is not a word"),
    "huge head": (BUYS.replace("\t2\tobj", f"\t{2**32}\tobj"), 5, "HEAD is not a word"),
    "no head": (BUYS.replace("\t2\tobj", "\t_\tobj"), 5, "no syntax"),
    "too few columns": (BUYS.replace("\tobj\t_", "\tobj"), 5, "wrong number of"),
    "too many columns": (BUYS.replace("\tobj\t", "\tobj\t_\t_\t"), 5, "wrong number of"),
    "empty column": (BUYS.replace("\tksiążka\t", "\t\t"), 5, "a column is empty"),
    "gap": (BUYS.replace("\n4\t", "\n5\t"), 6, "not numbered"),
    "no id": (BUYS.replace("\n4\t", "\n\t"), 6, "neither a CoNLL-U word"),
    "stray line": (BUYS.replace("\n3\t", "\n<p>\n3\t"), 5, "neither a CoNLL-U word"),
    "spaces": (BUYS.replace("\t", "  "), 3, "separated by spaces"),
    "numbered anew": (BUYS.replace("\n4\t", "\n1\t"), 6, "not numbered"),
    "line end as a word": (
        BUYS[:-1] + "5\t\n\t\n\tX\t_\t_\t2\tdep\t_\t_\n\n",
        7,
        "wrong number of",
    ),
    "range too long": (BUYS.replace("\n3\t", f"\n3-5{RANGE}3\t"), 5, "multiword token"),
    "range misplaced": (BUYS.replace("\n3\t", f"\n1-2{RANGE}3\t"), 5, "multiword token"),
    "long word": (BUYS.replace("książka", "a" * (MAX_FIELD_BYTES + 1)), 5, "longer than"),
    "long sentence": (LONG, 3, "over 2,000 words"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_sentence_is_skipped_and_reported(kind, write, clean):
    sentence, line, cause = BROKEN[kind]
    path = write("a.conllu", BUYS + sentence + EATS + SEES)
    table, reading = extract(path, "pl")
    assert unplaced(table) == clean
    assert (reading.sentences, reading.skipped) == (3, 1)
    (fault,) = reading.faults
    assert (fault.file, fault.line) == (str(path), 7 + line)
    assert cause in fault.cause


@pytest.mark.parametrize("block_bytes", [1_000, 10**7])
def test_faults_keep_their_place_across_blocks_and_files(block_bytes, write):
    paths, expected = [], []
    for name, kinds in (("a", list(BROKEN)[:9]), ("b", list(BROKEN)[9:])):
        text = "\n"
        for kind in kinds:
            sentence, line, _ = BROKEN[kind]
            text += BUYS + "\n"
            expected.append((f"{name}.conllu", text.count("\n") + line))
            text += sentence
        paths.append(write(f"{name}.conllu", text.rstrip()))
    faults = in_blocks(paths, block_bytes)[1].faults
    assert [(InputFile.at(fault.file).path.name, fault.line) for fault in faults] == expected


def test_all_faults_are_counted_and_the_first_are_kept(write):
    reading = extract(write("a.conllu", (BUYS + BROKEN["cycle"][0]) * 30), "pl").reading
    assert reading.skipped == 30
    assert [fault.line for fault in reading.faults] == [10 + 14 * n for n in range(FAULTS_KEPT)]


def test_strict_stops_at_the_first_fault(write):
    path = write("b.conllu", CORPUS + BROKEN["cycle"][0] + BROKEN["gap"][0])
    error = refusal([write("a.conllu", EATS), path], strict=True)
    assert str(error) == f"{path}, line 24: the heads form a cycle"


def test_the_command_reads_standard_input_and_warns_of_faults(command):
    text = CORPUS + BROKEN["cycle"][0]
    done = command("extract", "-", "--lang", "pl", stdin=text)
    assert done.stdout.splitlines()[1].startswith("kupić\tnp:acc np:nom\t1\tksiążka|żona\t")
    assert "standard input, line 24: the heads form a cycle" in done.stderr
    done = command("extract", "-", "--lang", "pl", "--strict", stdin=text, fails=True)
    assert done.stdout == ""
    assert done.stderr == "Error: standard input, line 24: the heads form a cycle\n"


REFUSED = {
    "broken.conllu": (BUYS + BROKEN["cycle"][0] * 2, 10, "most sentences are broken (2 of 3)"),
    "prose.conllu": ("Ala ma kota.\n", 1, "not usable CoNLL-U"),
    "spaces.txt": (CORPUS.replace("\t", " ").split("\n", 2)[2][:200], 1, "separated by spaces"),
    "cr.conllu": (CORPUS.replace("\n", "\r"), 1, "CR alone"),
    "no-lemmas.conllu": (with_column(CORPUS, 2, "_"), None, "no lemma"),
    "no-upos.conllu": (with_column(CORPUS, 3, "subst"), None, "UPOS"),
    "no-heads.conllu": (with_column(CORPUS, 6, "_"), 3, "parse the text first"),
    "no-relations.conllu": (with_column(CORPUS, 7, "_"), None, "no syntax"),
    "prague.conllu": (CORPUS.replace("nsubj", "Sb"), None, "such as Sb are not Universal"),
    "few.conllup": ("# a\n# global.columns = ID FORM UPOS HEAD DEPREL\n", 2, "lacks LEMMA"),
    "latin-2.conllu": (BUYS.encode() + EATS.encode("iso-8859-2"), 9, "not UTF-8"),
    "utf-16.conllu": (CORPUS.replace("\n", "\r\n").encode("utf-16"), 1, "not UTF-8"),
    "cut.conllu.gz": (SAME["a.conllu.gz"][:-20], None, "damaged"),
    "cut.conllu.bz2": (SAME["a.conllu.bz2"][:-20], None, "damaged"),
    "cut.conllu.xz": (SAME["A.CoNLLU.XZ"][:-20], None, "damaged"),
    "plain.conllu.gz": (CORPUS, None, "damaged"),
    "a.tar.gz": (gzip.compress(b"\0" * 512), None, "no file that ends in"),
    "a.xml": ("<text>Ala ma kota.</text>", 1, "neither CoNLL-U"),
    "one-line.txt": ("a" * 1_000_001, 1, "longer than 1,000,000"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_file_is_refused_even_among_good_ones(name, write):
    content, line, cause = REFUSED[name]
    path = write(name, content)
    error = refusal([write("before.conllu", CORPUS * 5), path, write("after.conllu", EATS)])
    assert (error.file, error.line) == (str(path), line)
    assert cause in error.cause


def test_a_sentence_without_end_does_not_fill_memory(write):
    path = write("a.conllu", BUYS + "a" * 2 * MAX_SENTENCE_BYTES)
    with pytest.raises(InputError, match="line 8: no blank line ends this sentence"):
        in_blocks([path], 1_000)


def test_paths_that_hold_nothing_to_read(write, tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.conllu").cause
    assert "no file that ends in" in refusal(write("folder/a.md", "text").parent).cause
    (tmp_path / "folder/lost.conllu").symlink_to(tmp_path / "absent")
    assert refusal(tmp_path / "folder").file.endswith("lost.conllu")


NOUNS = st.sampled_from(["żona", "mąż", "pies", "kot"])
SENTENCES = st.builds(transitive, NOUNS, st.sampled_from(["kupił/kupić", "zjadł/zjeść"]), NOUNS)
TRAILERS = st.sampled_from(["", "\n", " \n", "# end\n\n", BROKEN["cycle"][0], BROKEN["gap"][0]])
FILES = st.lists(st.tuples(SENTENCES.map(conllu), TRAILERS).map("".join), min_size=1, max_size=4)


@settings(max_examples=15)
@given(st.lists(FILES, min_size=1, max_size=3), st.integers(1, 1_500), st.booleans(), st.data())
def test_block_size_and_file_order_change_nothing(tmp_path_factory, files, size, crlf, data):
    folder = tmp_path_factory.mktemp("blocks")
    paths = [folder / f"{number}.conllu" for number in range(len(files))]
    for path, parts in zip(paths, files, strict=True):
        path.write_text("".join(parts), "utf-8", newline="\r\n" if crlf else "\n")

    def outcome(paths, size):
        table, reading = in_blocks(paths, size)
        return table, reading.sentences, reading.words, sorted(map(str, reading.faults))

    assert outcome(data.draw(st.permutations(paths)), size) == outcome(paths, 10**7)
