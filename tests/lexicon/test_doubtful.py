"""Lemmas that may be no verbs, and a verb's partners, in the stored lexicon."""

import json

import pytest
from corpora import rebuilt
from sentences import conllu, transitive

from valgraph.model.errors import InputError, NotFoundError

VERBS = {
    "zajął/zająć": 4,
    "zajmował/zajmować": 3,
    "patrzył/patrzyć": 2,
    "patrzał/patrzeć": 2,
    "popatrzył/popatrzyć": 1,
    "całem/cać": 3,
    "zguglował/zguglować": 2,
}
CORPUS = conllu(
    *(
        transitive(f"Jan{'a' * number}", verb, "dom")
        for verb, uses in VERBS.items()
        for number in range(uses)
    )
)
REAL = {"zająć", "zajmować", "patrzyć", "patrzeć", "popatrzyć"}


@pytest.fixture
def loaded(lexicon, write):
    report = lexicon.load(write("a.conllu", CORPUS), "pl", filter="none")
    assert (report.build.verbs, report.build.doubtful) == (5, 2)
    return lexicon


def state(lexicon):
    """The verbs and the doubtful lemmas, which a full build must leave as they are."""
    assert lexicon.check() == []
    (report,) = rebuilt(lexicon)
    assert (report.written, report.removed) == (0, 0)
    return {verb.lemma for verb in lexicon.verbs()}, [each.lemma for each in lexicon.doubtful()]


def test_a_doubtful_lemma_is_listed_and_has_no_entry_until_a_decision_admits_it(loaded, valgraph):
    assert state(loaded) == (REAL, ["cać", "zguglować"])
    first = json.loads(valgraph("curate", "doubtful", "--format", "json").stdout)[0]
    assert (first["count"], first["form"]) == (3, "całem")
    assert first["sentence"].endswith("całem dom.")
    assert not loaded.search("cać")
    with pytest.raises(NotFoundError, match="3 uses but no entry"):
        loaded.entry("cać")
    with pytest.raises(InputError, match="admit it before"):
        loaded.decide("merge-lemma", "cać", value="zguglować")
    loaded.decide("category", "dom", value="food")
    assert state(loaded) == (REAL, ["cać", "zguglować"])

    valgraph("curate", "admit", "zguglować")
    assert (loaded.entry("zguglować").count, loaded.entry("zguglować").aspect) == (2, "perf")
    assert state(loaded) == (REAL | {"zguglować"}, ["cać"])
    loaded.decide("undo")
    loaded.decide("comment", "cać", value="A noun?")
    assert state(loaded) == (REAL | {"cać"}, ["zguglować"])
    loaded.decide("undo")
    loaded.decide("merge-lemma", "cać", value="zająć")
    assert loaded.entry("zająć").count == 7
    assert state(loaded) == (REAL, ["zguglować"])
    loaded.decide("undo")
    assert state(loaded) == (REAL, ["cać", "zguglować"])


def test_a_corpus_without_its_sentences_has_the_same_doubtful_lemmas(lexicon, write):
    lexicon.load(write("a.conllu", CORPUS), "pl", with_sentences=False)
    assert [(each.lemma, each.sentence) for each in lexicon.doubtful(limit=1)] == [("cać", None)]


def test_partners_are_shown_linked_and_exported_and_follow_a_merge(loaded, valgraph, tmp_path):
    assert "imperfective: zajmować" in valgraph("show", "zająć").stdout
    shown = valgraph("show", "zająć", "--frames").stdout
    assert "partners: zajmować (aspect)" in shown
    assert shown.splitlines()[-2].split()[1::2] == ["zająć", "zajmować"]
    assert shown.splitlines()[-1].split()[2:] == ["4", "(100%)", "3", "(100%)"]
    loaded.export(tmp_path / "a.jsonl", verbs=["zajmować"])
    line = json.loads((tmp_path / "a.jsonl").read_text("utf-8"))
    assert (line["aspect"], line["partners"]) == ("imp", {"zająć": "aspect"})

    def links():
        query = "MATCH (a:Verb)-[p:PARTNER_OF]->(b:Verb) RETURN a.lemma + p.kind + b.lemma AS link"
        return {row["link"] for row in loaded.query(query)}

    aspect = {"zająćaspectzajmować", "zajmowaćaspectzająć"}
    assert links() == aspect | {"patrzećvariantpatrzyć", "patrzyćvariantpatrzeć"}
    loaded.decide("merge-lemma", "patrzyć", value="patrzeć")
    loaded.decide("merge-lemma", "zajmować", value="popatrzyć")
    assert links() == {"zająćaspectpopatrzyć", "popatrzyćaspectzająć"}
    state(loaded)
