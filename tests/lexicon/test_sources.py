"""What sources hold: each text once, with or without sentences, and with its documents."""

from pathlib import Path

import pytest
from corpora import READING, SHOPPING, exported, stored_text
from curated import SECRET, SECRET_WORDS
from stories import document, story

from valgraph import extract
from valgraph.exports.counts_file import write_observations
from valgraph.jobs.stored.documents import documents_of
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.errors import InputError
from valgraph.model.tables.observations import USE_ID

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.zip"


def uses(lexicon):
    """The stored uses of *kupić*, which are as many as its entry says."""
    found = uses_of(lexicon._store, "pl", ["kupić"])
    assert found["count"].sum() == lexicon.entry("kupić", "pl").count
    return found


def figures(lexicon):
    return {
        each.name: (each.sentences, each.verb_uses, each.repeated_uses, each.kept)
        for each in lexicon.sources()
        if each.lang == "pl"
    }


def test_a_grown_file_adds_what_is_new_and_copies_add_nothing(lexicon, write, tmp_path):
    path = write("news.conllu", story(0, 3))
    lexicon.load(path, "pl")
    write("news.conllu", story(0, 5))
    (reading,) = lexicon.load(path, "pl", append=True).sources.values()
    assert (reading.sentences, reading.repeated_sentences, reading.repeated_uses) == (5, 3, 3)
    assert (len(uses(lexicon)), figures(lexicon)) == (5, {"news": (5, 5, 0, "all")})

    copies = [write("crlf.conllu", story(0, 5).replace("\n", "\r\n"))]
    copies.append(write("marked.conllu", "".join(lexicon.annotate(path, "pl"))))
    for name in ("counts.tsv", "uses.parquet"):
        copies.append(tmp_path / name)
        write_observations(extract(path, "pl").observations, copies[-1])
    before = lexicon.sources()
    report = lexicon.load(copies, "pl", source="news", append=True)
    assert len(report.sources["news"].repeated_files) == 4
    assert (report.build, lexicon.sources()) == (None, before)
    report = lexicon.load(copies, "pl")
    assert sum(len(each.repeated_files) for each in report.sources.values()) == 4
    assert (len(uses(lexicon)), sum(each.verb_uses for each in lexicon.sources())) == (5, 5)


def test_a_copy_is_a_source_and_counts_once_its_original_is_gone(lexicon, write):
    lexicon.load(write("first/a.conllu", story(0, 3)).parent, "pl")
    report = lexicon.load(write("second/a.conllu", story(0, 3)).parent, "pl")
    assert "'second' is stored as a copy" in " ".join(report.notes)
    assert figures(lexicon) == {"first": (3, 3, 0, "all"), "second": (0, 0, 3, "all")}
    lexicon.remove("first")
    assert (len(uses(lexicon)), figures(lexicon)) == (3, {"second": (3, 3, 0, "all")})


def test_removal_keeps_what_another_source_gave_and_nothing_else(lexicon, write, cypher, tmp_path):
    lexicon.load(write("a/one.conllu", story(0, 3)).parent, "pl")
    write("b/one.conllu", story(0, 3))
    lexicon.load(write("b/two.conllu", story(10, 12)).parent, "pl")
    assert figures(lexicon) == {"a": (0, 0, 3, "all"), "b": (5, 5, 0, "all")}
    assert "dom11" in stored_text(lexicon, cypher, tmp_path / "before.zip")
    before = exported(lexicon), figures(lexicon)
    lexicon.remove("b")
    assert (len(uses(lexicon)), figures(lexicon)) == (3, {"a": (3, 3, 0, "all")})
    assert "dom11" not in stored_text(lexicon, cypher, tmp_path / "after.zip")
    lexicon.restore(tmp_path / "before.zip")
    assert (exported(lexicon), figures(lexicon), lexicon.check()) == (*before, [])


def test_a_source_without_sentences_has_ids_and_no_text(lexicon, write, cypher, tmp_path):
    path = write("a.conllu", story(0, 3))
    lexicon.load(path, "pl")
    ids = set(uses(lexicon).select(USE_ID)["id"])
    with pytest.raises(InputError, match="keeps its sentences"):
        lexicon.load(path, "pl", with_sentences=False)
    lexicon.load(path, "pl", with_sentences=False, replace=True)
    lexicon.load(write("a.conllu", story(0, 4)), "pl", append=True)
    assert figures(lexicon) == {"a": (4, 4, 0, "counts")}
    assert ids < set(uses(lexicon).select(USE_ID)["id"])
    assert "kupił" not in stored_text(lexicon, cypher, tmp_path / "backup.zip")


def test_no_wording_is_kept_until_sentences_are_asked_for(
    valgraph, lexicon, write, cypher, tmp_path
):
    def kept_words():
        text = stored_text(lexicon, cypher, tmp_path / "backup.zip")
        return [word for word in SECRET_WORDS if word in text.lower()]

    path = write("a.conllu", f"# newdoc\n# raw = Chory radny kupił…\n{SECRET}")
    write_observations(extract(path, "pl").observations, tmp_path / "uses.parquet")
    lexicon.load([path, tmp_path / "uses.parquet"], "pl", with_sentences=False)
    assert kept_words() == []
    report = lexicon.load(write("a.conllu", SECRET + story(0, 1)), "pl", replace=True)
    assert "stays without sentences" in " ".join(report.notes)
    assert kept_words() == []
    with pytest.raises(InputError, match="--replace --sentences"):
        lexicon.load(path, "pl", append=True, with_sentences=True)
    valgraph("load", path, "--lang", "pl", "--replace", "--sentences")
    assert kept_words() == list(SECRET_WORDS)


def test_metadata_comes_from_comments_and_tables(lexicon, write, wipe, tmp_path):
    write("pm/a.conllu", document("u1", 1).replace("\n", "\n# lang = pl\n", 1) + document("u2", 2))
    write("pm/a-meta.tsv", "Text_ID\tID\tParty\na\tu1\tX\na\tu2\t-\n")
    report = lexicon.load([tmp_path / "pm", write("lalka.conllu", story(5, 7))], "pl")
    assert report.sources["pm"].passed_over == []
    for text, cause in (
        ("id,year\nnobody,1\n", "describes no document"),
        ("id,year\nu1,1\nu1,2\n", "line 3.*other values"),
        ("name,year\nu1,1\n", "no column names"),
    ):
        with pytest.raises(InputError, match=cause):
            lexicon.load([], "pl", metadata=write("bad.csv", text))
    lexicon.load([], "pl", metadata=write("years.csv", "id,year\nlalka,1890\nu2,2020\nu9,1\n"))
    lexicon.backup(tmp_path / "backup.zip")
    wipe()
    lexicon.restore(tmp_path / "backup.zip")
    assert documents_of(lexicon._store, "pl").rows() == [
        ("lalka", "lalka.conllu", "year", "1890"),
        ("pm", "u1", "lang", "pl"),
        ("pm", "u1", "party", "X"),
        ("pm", "u1", "text_id", "a"),
        ("pm", "u2", "text_id", "a"),
        ("pm", "u2", "year", "2020"),
    ]


def test_a_source_of_format_1_is_upgraded_and_never_counted_twice(lexicon, write):
    lexicon.restore(FORMAT_1)
    old = {"reading": (3, 3, 0, "examples"), "shopping": (4, 4, 0, "examples")}
    assert figures(lexicon) == old
    with pytest.raises(InputError, match="load its own files again"):
        lexicon.load(write("crlf.conllu", SHOPPING.replace("\n", "\r\n")), "pl")
    lexicon.load(write("more.conllu", SHOPPING + story(0, 2)), "pl")
    assert figures(lexicon) == old | {"more": (2, 2, 4, "all")}

    lexicon.load(write("moved.conllu", SHOPPING), "pl")
    lexicon.load(write("grown.conllu", READING + story(5, 6)), "pl", source="reading", append=True)
    assert figures(lexicon) == {
        "more": (6, 6, 0, "all"),
        "reading": (4, 4, 0, "all"),
        "shopping": (0, 0, 4, "all"),
    }
    assert (uses(lexicon)["document"].count(), lexicon.check()) == (7, [])
