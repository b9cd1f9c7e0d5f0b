"""Folders and archives as corpora really come: with notes, drafts, metadata and our own results."""

import gzip
import io
import json
import struct
import tarfile
import zipfile
import zlib
from pathlib import PurePath

import pytest
from sentences import conllu, transitive

from valgraph import extract
from valgraph.cli.terminal import print_result
from valgraph.exports.counts_file import write_observations
from valgraph.loader.files import archives, inputs
from valgraph.loader.shipped import DEMO
from valgraph.model.errors import InputError
from valgraph.views import reports
from valgraph.views.formats import SUFFIXES

BUYS = conllu(transitive("Żona/żona", "kupiła/kupić", "książkę/książka"))
EATS = conllu(transitive("Mąż/mąż", "zjadł/zjeść", "śledzia/śledź"))
SEES = conllu(transitive("Pies/pies", "ujrzał/ujrzeć", "kota/kot"))
ALL = {"kupić": 1, "zjeść": 1, "ujrzeć": 1}
COUNTS = "verb\tschema\tcount\nspać\tnp:nom\t3\n"
METADATA = "Text_ID\tID\tSpeaker_name\nday1\tu1\tNowak\n"
CLONE = {
    "UD_Toy/toy-ud-train.conllu": BUYS + EATS,
    "UD_Toy/toy-ud-test.conllu": SEES,
    "UD_Toy/not-to-release/raw/one.conllu": BUYS,
    "UD_Toy/README.md": BUYS,
    "UD_Toy/stats.xml": "<treebank/>",
    "UD_Toy/.git/copy.conllu": EATS,
}
CLONE_UNREAD = {"one.conllu": "draft", "README.md": "notes", "stats.xml": "other_format"}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(files, compression="", link=None):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
        if link:
            info = tarfile.TarInfo("link.conllu")
            info.type, info.linkname = tarfile.SYMTYPE, str(link)
            archive.addfile(info)
    return file.getvalue()


@pytest.fixture
def folder(write, tmp_path):
    def filled(files):
        for name, content in files.items():
            write(f"corpus/{name}", content)
        return tmp_path / "corpus"

    return filled


def read(path):
    """The uses of each verb, and why each other file was passed over."""
    table, reading = extract(path, "pl")
    uses = dict(table.select("verb", "count").group_by("verb").sum().rows())
    return uses, {PurePath(each.file).name: each.reason for each in reading.passed_over}


def test_metadata_beside_a_corpus_is_no_counts_table_and_can_still_be_opened(folder, write):
    files = {
        "2020/day1.conllu": BUYS + EATS + SEES,
        "2020/day1-meta.tsv": METADATA,
        "2020/day1.txt": "u1\tŻona kupiła książkę.\n",
        "frequencies.csv": "verb,count\nkupić,1\n",
        "00README.txt": "A corpus.",
    }
    for path in (folder(files), write("debates.tgz", tarred(files, "gz"))):
        assert read(path) == (
            ALL,
            {
                "day1-meta.tsv": "other_table",
                "frequencies.csv": "other_table",
                "day1.txt": "raw_text",
                "00README.txt": "notes",
            },
        )
        with inputs.opened(path) as (given,):
            (table,) = (file for file, _ in given.unread if file.name.endswith("meta.tsv"))
            assert "".join(table.lines()) == METADATA


def test_a_clone_of_a_treebank_counts_once_and_its_drafts_can_be_named(folder):
    path = folder(CLONE)
    assert read(path) == (ALL, CLONE_UNREAD)
    assert read(path / "UD_Toy/not-to-release") == ({"kupić": 1}, {})


def test_content_tells_a_corpus_or_counts_with_another_ending(folder):
    files = {
        "a.conllu.txt": BUYS,
        "b.conll-u": "\ufeff" + EATS.replace("\n", "\r\n"),
        "c.out.gz": gzip.compress(SEES.encode()),
        "counts.txt": COUNTS,
        "a.conllu.bak": BUYS + BUYS,
        "manual.md": "# Format\n\nA sentence looks so:\n\n" + BUYS,
        "logo.png": b"\x89PNG\0\xff",
    }
    assert read(folder(files)) == (
        ALL | {"spać": 3},
        {"a.conllu.bak": "copy", "manual.md": "other_format", "logo.png": "other_format"},
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(COUNTS.replace("schema", "frame"), "no header"), (COUNTS.encode("utf-16"), "not UTF-8")],
)
def test_faulty_counts_among_counts_are_not_passed_over(content, cause, folder):
    with pytest.raises(InputError, match=rf"b\.tsv, line 1: .*{cause}"):
        read(folder({"a.tsv": COUNTS, "b.tsv": content}))


def test_a_folder_with_nothing_to_read_says_what_it_has(folder):
    with pytest.raises(InputError, match=r"Passed over: .*a\.tsv \(other table\)"):
        read(folder({"a.tsv": METADATA}))


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.parquet"])
def test_what_extract_wrote_is_not_counted_beside_its_corpus(name, folder):
    path = folder({"a.conllu": BUYS + EATS + SEES})
    write_observations(extract(path, "pl").observations, path / name)
    assert read(path) == (ALL, {name: "result"})
    (path / "a.conllu").unlink()
    assert read(path) == (ALL, {})
    with pytest.raises(InputError, match="name either the counts or the texts"):
        read(folder({"novel.txt": "Żona kupiła książkę."}))


def test_the_demo_s_counts_are_read_beside_its_sentences():
    reading = extract(DEMO, "pl").reading
    assert (reading.files, reading.passed_over) == (2, [])


def test_exports_and_a_backup_in_the_folder_are_not_read(lexicon, folder):
    path = folder({"a.conllu": BUYS + EATS + SEES})
    lexicon.load(path, "pl", filter="none")
    for kind, suffix in SUFFIXES.items():
        lexicon.export(path / f"lexicon{suffix}", format=kind)
    lexicon.backup(path / "backup.zip")
    uses, unread = read(path)
    assert uses == ALL
    results = {name.removeprefix("lexicon") for name in unread if unread[name] == "result"}
    assert results == {*SUFFIXES.values(), "backup.zip"} - {".graphml", ".tei.xml", ".zip"}
    (again,) = lexicon.load(path, "pl").sources.values()
    assert again.files == 0
    assert {PurePath(each.file).name for each in again.passed_over} == set(unread)
    with pytest.raises(InputError, match="this is a backup"):
        read(path / "backup.zip")


ARCHIVES = {
    "toy.zip": zipped(CLONE),
    "toy.tar": tarred(CLONE),
    "toy.tgz": tarred({f"./{name}": content for name, content in CLONE.items()}, "gz"),
    "toy.tar.bz2": tarred(CLONE, "bz2"),
    "toy.TAR.XZ": tarred(CLONE, "xz"),
    "nested.zip": zipped({"all/toy.tar.gz": tarred(CLONE, "gz"), "__MACOSX/._toy.tar.gz": "x"}),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_is_read_as_its_folder_would_be(name, folder):
    path = folder({name: ARCHIVES[name]})
    assert read(path / name) == read(path) == (ALL, CLONE_UNREAD)
    assert read(folder(CLONE))[0] == ALL  # unpacked beside itself


def test_a_member_is_not_written_where_it_says_and_links_are_not_followed(write, tmp_path):
    outside = write("outside.conllu", SEES)
    files = {f"../../../../../..{tmp_path}/up.conllu": BUYS, str(outside): EATS}
    assert read(write("a.tar", tarred(files, link=outside))) == (
        {"kupić": 1, "zjeść": 1},
        {"link.conllu": "link"},
    )
    assert read(write("a.zip", zipped(files)))[0] == {"kupić": 1, "zjeść": 1}
    assert {path.name for path in tmp_path.glob("*.conllu")} == {"outside.conllu"}
    assert outside.read_text("utf-8") == SEES


def unicode_path(plain, name):
    field = struct.pack("<BL", 1, zlib.crc32(plain)) + name.encode()
    return struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field


@pytest.mark.parametrize(
    ("plain", "extra", "document"),
    [
        ("Żeromski".encode(), b"", "Żeromski"),
        (b"\xbderomski", unicode_path(b"\xbderomski.conllu", "Żeromski.conllu"), "Żeromski"),
        (b"renamed", unicode_path(b"\xbderomski.conllu", "Żeromski.conllu"), "renamed"),
        ("Böll".encode("cp437"), b"", "Böll"),
    ],
    ids=["UTF-8", "extra field", "outdated extra field", "code page 437"],
)
def test_a_members_name_needs_no_flag_for_utf8(plain, extra, document, write):
    stand_in = "x" * len(plain)
    member = zipfile.ZipInfo(f"{stand_in}.conllu")
    member.extra = extra
    path = write("a.zip", zipped({member: BUYS}).replace(stand_in.encode(), plain))
    assert extract(path, "pl").observations["document"].to_list() == [f"{document}.conllu"]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("compress_type", 9, "uses compression method Deflate64, which is not read"),
        ("compress_type", 77, "uses compression method 77, which is not read"),
        ("extract_version", 99, "uses zip file version 9.9, which is not read"),
        ("flag_bits", 1, "has a password"),
    ],
)
def test_a_zip_of_a_kind_that_is_not_read_is_not_called_damaged(field, value, cause, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.conllu", BUYS)
        setattr(archive.getinfo("a.conllu"), field, value)
    with pytest.raises(InputError, match=rf"a\.zip: the archive {cause}; unpack it first"):
        read(tmp_path / "a.zip")


def test_a_zip_in_several_files_is_not_called_damaged(write):
    whole = zipped({"a.conllu": BUYS})
    write("a.z01", whole[:50])
    with pytest.raises(InputError, match="a split into several files, which is not read"):
        read(write("a.zip", whole[50:]))


TWO = {"a.conllu": BUYS, "b.conllu": EATS}
BAD_ARCHIVES = {
    "cut.zip": (zipped(TWO)[:-30], "damaged"),
    "cut.tgz": (tarred(TWO, "gz")[:-6], "damaged"),
    "cut.tar": (tarred({"a.conllu": BUYS})[:1024], "damaged"),
    "text.tar": (BUYS, "damaged"),
    "deep.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(TWO)})})}), "nested"),
    "bad.zip": (zipped({"in/a.tsv": COUNTS + "jeść\tx\t1\n"}), r"bad\.zip/in/a\.tsv, line 3"),
}


@pytest.mark.parametrize("name", BAD_ARCHIVES)
def test_a_bad_archive_is_refused(name, write):
    content, cause = BAD_ARCHIVES[name]
    with pytest.raises(InputError, match=cause):
        read(write(name, content))


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", len(BUYS) + 99), ("MAX_MEMBERS", 1)])
def test_an_archive_past_a_limit_is_refused(limit, value, write, monkeypatch):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(InputError, match=r"a\.zip: it unpacks to over"):
        read(write("a.zip", zipped(TWO)))


BROKEN = {
    "cycle": SEES.replace("\t0\troot", "\t1\troot"),
    "no lemma": "1\tHalo\t_\tINTJ\t_\t_\t0\troot\t_\t_\n",
    "foreign relations": SEES.replace("nsubj", "Sb").replace("obj", "Obj"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_small_file_costs_only_its_sentence(fault, folder):
    path = folder({"a.conllu": BUYS, "b.conllu": BROKEN[fault], "c.conllu": EATS})
    table, reading = extract(path, "pl")
    assert table.rows() == extract([path / "a.conllu", path / "c.conllu"], "pl")[0].rows()
    assert (reading.sentences, reading.skipped) == (2, 1)
    assert [each.file for each in reading.faults] == [str(path / "b.conllu")]
    for paths, strict in ((path, True), (path / "b.conllu", False)):
        with pytest.raises(InputError, match=r"b\.conllu"):
            extract(paths, "pl", strict=strict)


@pytest.mark.parametrize("fault", BROKEN)
def test_a_mostly_broken_folder_or_a_long_broken_file_is_refused(fault, folder):
    broken = BROKEN[fault] + "\n"
    with pytest.raises(InputError, match=r"b\.conllu"):
        read(folder({"a.conllu": BUYS, "b.conllu": broken, "c.conllu": broken + "\n"}))
    with pytest.raises(InputError, match=r"b\.conllu"):
        read(folder({"a.conllu": BUYS * 99, "b.conllu": broken * 11}))


def test_the_report_names_what_was_passed_over(folder, capsys):
    path = folder({"a.conllu": BUYS, "speakers.tsv": METADATA})
    reading, name = extract(path, "pl").reading, str(path / "speakers.tsv")
    assert list(reports.warnings(reading)) == [
        f"Passed over, as tables without the columns verb, schema and count: {name}"
    ]
    print_result(reading, [], as_json=True)
    assert json.loads(capsys.readouterr().out)["passed_over"] == [
        {"file": name, "reason": "other_table"}
    ]
