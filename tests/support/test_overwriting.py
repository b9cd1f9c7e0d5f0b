"""Output replaces only its own kind, unedited, and is what its name says."""

import bz2
import gzip
import json
import lzma
import zipfile
from pathlib import Path

import polars as pl
import pytest
from corpora import SHOPPING, counts
from test_exports import files, rich, written

from valgraph import exports, extract
from valgraph.exports.counts_file import write_observations
from valgraph.exports.selection import Export
from valgraph.exports.site.website import page_name
from valgraph.model.errors import InputError
from valgraph.views.formats import SUFFIXES

BACKUP = Path(__file__).parents[1] / "fixtures" / "format-1.zip"
USERS_OWN = (
    SHOPPING,
    counts(("kupić", "np:nom", "person", 2)),
    "verb,schema,count\nkupić,np:nom,2\n",
    '{"lang":"pl","lemma":"kupić","schemata":[{"key":"np:nom"}]}\n',
    "nowy dom\t12\n",
    "bać się: pewny: _: : imperf: subj{np(str)}\n",
    '<graphml><graph id="G"/></graphml>',
    b"\x00\xff\xfe",
)


def export(path, kind=None, force=False):
    exports.write(Export([("pl", "jeść")], [rich("jeść")]), path, kind, force)


@pytest.fixture
def writers(write):
    """Each kind of output but the backup, by a name that it may have."""
    table = extract(write("corpus.conllu", SHOPPING), "pl").observations
    return (
        {f"export{end}": export for end in SUFFIXES.values()}
        | dict.fromkeys(
            ("counts.tsv", "counts.csv", "counts.parquet"),
            lambda path, force=False: write_observations(table, path, force=force),
        )
        | {"schema.json": exports.write_json_schema}
    )


def test_each_output_replaces_its_own_kind_and_any_other_only_by_force(writers, write, tmp_path):
    own = {}
    for name, writer in writers.items():
        writer(path := write(name, ""))
        writer(path)
        own[name] = path.read_bytes()
    pl.DataFrame({"verb": ["a"], "schema": ["_"], "count": [1]}).write_parquet(tmp_path / "p")
    annotated = own["export.csv"].replace(b"\n", b",note\n")
    foreign = [*USERS_OWN, BACKUP.read_bytes(), (tmp_path / "p").read_bytes(), annotated]
    for name, writer in writers.items():
        for content in (*foreign, *(own[other] for other in own if other != name)):
            before = (path := write(name, content)).read_bytes()
            with pytest.raises(InputError, match=r"is not .* --force"):
                writer(path)
            assert path.read_bytes() == before
        writer(path, force=True)
        assert path.read_bytes() == own[name]


def test_an_edited_export_or_one_without_a_record_is_replaced_only_by_force(writers, tmp_path):
    (old := tmp_path / "old").mkdir()
    for name, writer in writers.items():
        writer(old / name)
    folder = old.rename(tmp_path / "moved")
    for name, writer in writers.items():
        writer(path := folder / name)
        whole = path.read_bytes()
        edited = whole[:-2] + bytes([whole[-2] ^ 1]) + whole[-1:]
        for file, content in ((path, edited), (tmp_path / name, whole)):
            file.write_bytes(content)
            with pytest.raises(InputError, match=r"edited.*--force"):
                writer(file)
            assert file.read_bytes() == content
            writer(file, force=True)
            writer(file)
            assert file.read_bytes() == whole


@pytest.mark.parametrize(("name", "edited"), [("a.csv", "a.csv"), ("a.html", "a.html/style.css")])
def test_an_edit_that_is_saved_during_an_export_is_kept(write, tmp_path, name, edited):
    def entries():
        write(edited, "mine")
        yield rich("jeść")

    export(tmp_path / name)
    with pytest.raises(InputError, match="--force"):
        exports.write(Export([("pl", "jeść")], entries()), tmp_path / name, None)
    assert (tmp_path / edited).read_text("utf-8") == "mine"


def test_an_edited_page_is_neither_replaced_nor_deleted_unless_forced(write, tmp_path):
    site, page = tmp_path / "site", f"verbs/{page_name('pl', 'bać')}"
    written(site, "html", [rich("bać"), rich("jeść")])
    for name in ("style.css", page):
        write(f"site/{name}", "mine")
    before = files(site)
    with pytest.raises(InputError, match=f"now: style.css, {page}; .*--force"):
        export(site, "html")
    assert files(site) == before
    export(site, "html", force=True)
    assert files(site) == files(written(tmp_path / "fresh", "html", [rich("jeść")]))


def test_a_site_whose_record_has_only_names_needs_force_once(write, tmp_path):
    site = written(tmp_path / "site", "html", [rich("bać")])
    write("site/.valgraph-files", "".join(f"{name}\n" for name in files(site) if name[0] != "."))
    with pytest.raises(InputError, match="--force"):
        export(site, "html")
    export(site, "html", force=True)
    export(site, "html")
    assert files(site) == files(written(tmp_path / "fresh", "html", [rich("jeść")]))


def test_an_export_that_stopped_among_its_pages_is_mended_without_force(write, tmp_path):
    site, page = written(tmp_path / "site", "html", [rich("bać")]), page_name("pl", "jeść")
    (obstacle := site / "verbs" / page).mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        export(site, "html", force=True)
    obstacle.rmdir()
    written(site, "html", [rich("iść")])
    assert files(site) == files(written(tmp_path / "fresh", "html", [rich("iść")]))


@pytest.mark.parametrize(("ending", "packer"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_a_compressed_name_gives_compressed_text(writers, tmp_path, ending, packer):
    for name, writer in writers.items():
        packed = tmp_path / f"{name}{ending}"
        if name.endswith((".zip", ".parquet")):
            with pytest.raises(InputError, match="not as"):
                writer(packed, force=True)
            continue
        writer(tmp_path / name)
        writer(packed)
        first = packed.read_bytes()
        writer(packed)
        assert packed.read_bytes() == first
        assert packer.decompress(first) == (tmp_path / name).read_bytes()


def test_a_name_that_promises_another_format_is_refused(writers, tmp_path):
    for writer in writers.values():
        for name in ("a.xlsx", "a.tar.gz", "a.tsv.zst", "a.PDF"):
            with pytest.raises(InputError, match="not as"):
                writer(tmp_path / name, force=True)
        for name in ("a.conllu", "a.conllu.gz", "a.xml"):
            with pytest.raises(InputError, match="--force"):
                writer(tmp_path / name)
    with pytest.raises(InputError, match=r"not as \.zip"):
        export(tmp_path / "a.zip", "csv")
    assert not list(tmp_path.glob("*a.*"))
    export(tmp_path / "a.xml", "graphml")
    export(tmp_path / "a.2026-01")
    assert json.loads((tmp_path / "a.2026-01").read_bytes())["lemma"] == "jeść"


def test_a_site_goes_among_other_files_only_by_force(write, tmp_path):
    index, notes = write("site/index.html", "mine"), write("site/notes.txt", "mine")
    with pytest.raises(InputError, match="--force"):
        export(tmp_path / "site", "html")
    assert index.read_text("utf-8") == "mine"
    export(tmp_path / "site", "html", force=True)
    written(tmp_path / "site", "html", [rich("bać")])
    assert ("bać" in index.read_text("utf-8"), notes.read_text("utf-8")) == (True, "mine")


def test_no_command_destroys_a_corpus_or_a_backup_unless_forced(valgraph, lexicon, write):
    lexicon.load(corpus := write("corpus.conllu", SHOPPING), "pl")
    for name, content, arguments in (
        ("lexicon.zip", BACKUP.read_bytes(), ("export", "-o")),
        ("mine.conllu", SHOPPING, ("export", "-o")),
        ("mine.conllu", SHOPPING, ("db", "backup")),
        ("mine.json", "{}", ("export", "--json-schema", "-o")),
        ("mine.tsv", "verb\tnote\n", ("extract", corpus, "--lang", "pl", "-o")),
    ):
        before = (file := write(name, content)).read_bytes()
        refused = valgraph(*arguments, name, fails=True)
        assert (refused.returncode, "--force" in refused.stderr) == (3, True)
        assert file.read_bytes() == before
        valgraph(*arguments, name, "--force")
        assert file.read_bytes() != before


def test_a_backup_replaces_only_a_backup_and_never_with_an_empty_one(
    lexicon, preload, write, tmp_path
):
    preload("corpus.conllu", SHOPPING)
    lexicon.export(tmp_path / "site.zip")
    with pytest.raises(InputError, match="not a backup"):
        lexicon.backup(tmp_path / "site.zip")
    with pytest.raises(InputError, match=r"not as \.gz"):
        lexicon.backup(tmp_path / "a.tar.gz", force=True)
    lexicon.backup(good := write("good.zip", BACKUP.read_bytes()))
    before = good.read_bytes()
    assert before != BACKUP.read_bytes()

    lexicon.remove("corpus")
    for force in (False, True):
        with pytest.raises(InputError, match="empty"):
            lexicon.backup(good, force=force)
    lexicon.decide("add", "śnić", schema="np:nom", lang="pl")
    with pytest.raises(InputError, match="the lexicon has none"):
        lexicon.backup(good)
    assert good.read_bytes() == before
    lexicon.backup(good, force=True)
    with zipfile.ZipFile(good) as archive:
        assert json.loads(archive.read("manifest.json"))["sources"] == []
