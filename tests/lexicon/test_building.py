"""From counts to entries, through a real database."""

import random

import paper
import pytest
from corpora import (
    ENGLISH,
    READING,
    SHOPPING,
    counts,
    exported,
    random_counts,
    random_rows,
    rebuilt,
)
from sentences import conllu, transitive

from valgraph.loader.shipped import DEMO
from valgraph.model.errors import InputError, NotFoundError


def category_sets(schema):
    return {
        tuple(map(frozenset, each.categories.values())): each.count
        for each in schema.compound_frames
    }


def test_the_papers_table_comes_back_as_its_twelve_compound_frames(lexicon, write):
    lexicon.load(write("table.tsv", paper.as_counts()), "pl", filter="none")
    (schema,) = lexicon.entry("proponować").schemata
    assert len(schema.compound_frames) == 12
    assert category_sets(schema) == pytest.approx(paper.COMPOUND_FRAMES, abs=1e-3)


def test_kupic_has_one_meaning_where_przejechac_has_two(lexicon, write):
    between = ("food", "substance", "artifact", "object", "group")
    rows = [
        ("przejechać", "np:acc np:nom", f"{thing}|person", 5) for thing in ("animal", "location")
    ]
    rows += [
        ("kupić", "np:acc np:nom", f"{thing}|person", 5)
        for thing in ("animal", "location", *between)
    ]
    lexicon.load(write("counts.tsv", counts(*rows)), "pl")
    assert len(lexicon.entry("przejechać").schemata[0].compound_frames) == 2
    (bought,) = lexicon.entry("kupić").schemata[0].compound_frames
    assert set(bought.categories["np:acc"]) == {"animal", "location", *between}


def test_przejechac_from_sentences(lexicon, write):
    text = conllu(
        *(
            transitive("Kierowca/kierowca", "przejechał/przejechać", thing)
            for thing in ("psa/pies", "park")
        )
    )
    lexicon.load(write("a.conllu", text), "pl")
    compounds = lexicon.entry("przejechać").schemata[0].compound_frames
    assert sorted(name for each in compounds for name in each.categories["np:acc"]) == [
        "animal",
        "location",
    ]


def test_em_chooses_the_category_that_the_slots_other_nouns_have(lexicon, write):
    table = "lemma,category\nzamek,artifact\nzamek,location\nklamka,artifact\nwieś,location\n"
    rows = [("naprawić", "np:acc", "klamka", 30), ("zwiedzić", "np:acc", "wieś", 30)]
    rows += [(verb, "np:acc", "zamek", 3) for verb in ("naprawić", "zwiedzić")]
    lexicon.load(
        write("a.tsv", counts(*rows, columns="verb schema heads count")),
        "pl",
        categories=write("nouns.csv", table),
    )
    for verb, category in (("naprawić", "artifact"), ("zwiedzić", "location")):
        assert [
            (each.categories, each.count) for each in lexicon.entry(verb).schemata[0].frames
        ] == [({"np:acc": category}, 33)]


def test_pronouns_never_go_through_the_category_table(lexicon, write):
    rows = [("widzieć", "np:acc np:nom", "to|ja", 2)]
    nouns = write("nouns.csv", "lemma,category\nto,food\nja,food\n")
    lexicon.load(
        write("a.tsv", counts(*rows, columns="verb schema heads count")), "pl", categories=nouns
    )
    assert lexicon.entry("widzieć").schemata[0].frames[0].categories == {
        "np:acc": "unknown",
        "np:nom": "person",
    }


def test_a_row_without_heads_counts_for_its_schema_alone(lexicon, write):
    lexicon.load(
        write(
            "a.tsv",
            counts(("pić", "np:acc np:nom", "food|person", 2), ("pić", "np:nom np:acc", "", 3.5)),
        ),
        "pl",
    )
    (schema,) = lexicon.entry("pić").schemata
    assert (schema.count, [frame.count for frame in schema.frames]) == (5.5, [2])


def test_the_corpus_shows_which_negated_genitives_are_the_verbs_own(lexicon, write):
    def use(verb, case, negated):
        negation = "; nie PART 1 advmod:neg Neg" if negated else ""
        return f"{verb} VERB 0 root Fin; sera/ser NOUN 1 obj {case}{negation}"

    text = conllu(
        *[use("nadgryzać", "Gen", False), use("kroić", "Acc", False)] * 4,
        use("nadgryzać", "Gen", True),
        use("kroić", "Gen", True),
    )
    lexicon.load(write("a.conllu", text), "pl", filter="none")
    assert [(each.key, each.count) for each in lexicon.entry("nadgryzać").schemata] == [
        ("np:gen np:nom", 5)
    ]
    (cut,) = lexicon.entry("kroić").schemata
    assert (cut.key, cut.count, cut.evidence) == (
        "np:acc np:nom",
        5,
        {"aspect imp": 5, "negated": 1, "np:acc as gen": 1},
    )


def test_a_passive_is_not_counted_as_an_object_in_the_nominative(lexicon, write):
    passive = (
        "Dom/dom NOUN 3 nsubj:pass Nom; został/zostać AUX 3 aux:pass Fin;"
        "zajęty/zająć ADJ 0 root VerbForm=Part|Voice=Pass"
    )
    lexicon.load(write("a.conllu", conllu(passive)), "pl", filter="none")
    assert lexicon.entry("zająć").schemata[0].evidence.keys() - {"aspect perf"} == {"passive"}


@pytest.mark.parametrize("method", ["aggl", "mst"])
def test_results_do_not_depend_on_row_order(lexicon, wipe, write, method):
    rows = random_rows(1, 400)
    results = []
    for seed in (1, 2):
        wipe()
        random.Random(seed).shuffle(rows)
        lexicon.load(
            write("a.tsv", counts(*rows, columns="verb schema heads count")), "pl", method=method
        )
        results.append(exported(lexicon))
    assert results[0] == results[1] != []


def test_the_order_of_loads_does_not_matter_and_removal_undoes_one(lexicon, wipe, write):
    first, second = write("a.tsv", random_counts(1)), write("b.conllu", SHOPPING + READING)
    lexicon.load(first, "pl")
    only_first = exported(lexicon)
    lexicon.load(second, "pl")
    lexicon.build()
    both = exported(lexicon)
    wipe()
    lexicon.load(second, "pl")
    lexicon.load(first, "pl")
    assert exported(lexicon) == both != only_first
    lexicon.remove("b")
    assert exported(lexicon) == only_first


def test_regrouping_the_stored_frames_gives_what_a_full_build_does(lexicon, write):
    lexicon.load([write("a.tsv", random_counts(3, 400)), write("b.conllu", SHOPPING)], "pl")
    before = exported(lexicon)
    assert lexicon.build(method="mst", percentile=90)[0].written > 0
    assert exported(lexicon) != before
    assert rebuilt(lexicon)[0].written == 0
    assert lexicon.settings()["pl"].percentile == 90


def test_a_category_graph_of_ones_own_is_remembered_until_it_is_reset(lexicon, write):
    from valgraph.model.grammar.categories import KNOWN_CATEGORIES

    star = "from,to,distance\n" + "".join(f"Tops,{name},1\n" for name in KNOWN_CATEGORIES[1:])
    rows = [("przejechać", "np:acc", thing, 5) for thing in ("animal", "location")]
    lexicon.load(write("a.tsv", counts(*rows)), "pl", category_graph=write("star.csv", star))
    lexicon.load(write("b.conllu", SHOPPING), "pl")
    assert len(lexicon.entry("przejechać").schemata[0].compound_frames) == 1
    lexicon.build(category_graph="default")
    assert len(lexicon.entry("przejechać").schemata[0].compound_frames) == 2


def test_a_small_load_creates_and_deletes_few_of_the_nodes(lexicon, cypher, write):
    def nodes():
        found = cypher("MATCH (node:Valgraph) RETURN elementId(node) AS id")
        return {row["id"] for row in found}

    lexicon.load(DEMO / "counts.parquet", "pl")
    before = nodes()
    sentences = (DEMO / "sentences.conllu").read_text("utf-8").split("\n\n")[::10]
    report = lexicon.load(write("few.conllu", "\n\n".join(sentences) + "\n\n"), "pl").build
    assert report.verbs > 150
    # The report counts the nodes of entries; those that hold the stored tables change too.
    assert 0 < report.nodes_created + report.nodes_deleted < 0.05 * len(before)
    assert 0 < len(before ^ nodes()) < 0.05 * len(before)


def test_languages_share_a_database_and_keep_their_own_settings(lexicon, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl", rho=3)
    polish = exported(lexicon)
    lexicon.load(write("b.conllu", ENGLISH), "en", method="mst")
    assert list(lexicon.entries("pl")) == polish
    assert lexicon.entry("drink").schemata[0].frames[0].categories == {
        "np:obj": "food",
        "np:subj": "person",
    }
    assert {lang: (each.method, each.rho) for lang, each in lexicon.settings().items()} == {
        "en": ("mst", 2),
        "pl": ("aggl", 3),
    }


def test_a_language_without_categories_gets_a_syntactic_dictionary_and_advice(lexicon, write):
    text = conllu(
        "Pes/pes NOUN 2 nsubj Nom; vidí/vidět VERB 0 root Fin; kočku/kočka NOUN 2 obj Acc"
    )
    report = lexicon.load(write("a.conllu", text), "cs")
    assert any("--categories" in note for note in report.notes)
    assert lexicon.entry("vidět").schemata[0].key == "np:acc np:nom"
    lexicon.build(
        "cs", categories=write("nouns.tsv", "lemma\tcategory\npes\tanimal\nkočka\tanimal\n")
    )
    assert lexicon.entry("vidět").schemata[0].frames[0].categories == {
        "np:acc": "animal",
        "np:nom": "animal",
    }


def test_a_verb_with_its_marker_gives_the_schemata_that_have_it(lexicon, write):
    lexicon.load(
        write(
            "a.tsv",
            counts(("uczyć", "np:acc np:nom", "", 9), ("uczyć", "np:gen np:nom sie", "", 9)),
        ),
        "pl",
    )
    assert [schema.key for schema in lexicon.entry("Uczyć się").schemata] == ["np:gen np:nom sie"]
    with pytest.raises(NotFoundError, match="did you mean uczyć"):
        lexicon.entry("uczać")


@pytest.mark.parametrize(
    "setting",
    [{"rho": -1}, {"rho": float("nan")}, {"percentile": 101}, {"method": "kmeans"}, {"rh": 1}],
)
def test_bad_settings_are_refused(lexicon, setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        lexicon.build(**setting)


@pytest.mark.parametrize(
    "settings", [{}, {"filter": "binomial", "method": "mst", "distances": "learned"}]
)
def test_a_build_in_many_parts_on_disk_gives_what_one_part_does(
    lexicon, write, monkeypatch, settings
):
    rivals = counts(
        ("pić", "np:nom", 3, "a"), ("brać", "np:nom", 3, "a"), columns="verb schema count rivals"
    )
    paths = [
        write("a.tsv", random_counts(7, 600)),
        write("b.tsv", rivals),
        DEMO / "sentences.conllu",
    ]
    lexicon.load(paths, "pl", **settings)
    monkeypatch.setattr("valgraph.jobs.stored.language_parts.PART_ROWS", 90)
    monkeypatch.setattr("valgraph.analytics.categorise.nouns._NOUNS_AT_ONCE", 20)
    (report,) = rebuilt(lexicon)
    assert (report.written, report.removed) == (0, 0)


def test_a_source_that_is_read_in_runs_gives_the_same_entries(lexicon, wipe, write, monkeypatch):
    paths = [write(f"corpus/{seed}.tsv", random_counts(seed)) for seed in range(3)]
    lexicon.load(paths[0].parent, "pl")
    whole = exported(lexicon)
    wipe()
    monkeypatch.setattr("valgraph.loader.reading._RUN_ROWS", 10)
    lexicon.load(paths[0].parent, "pl")
    assert exported(lexicon) == whole


def test_a_build_with_nothing_to_do_reports_the_same_and_is_no_job(lexicon, write):
    lexicon.load(write("a.tsv", random_counts(0, 40)), "pl")
    lexicon.decide("add", "nowić", schema="np:nom")
    whole, jobs = rebuilt(lexicon), lexicon.jobs()
    assert (lexicon.build(), lexicon.build(rho=2), lexicon.jobs()) == (whole, whole, jobs)
    assert whole[0].frames > 0
    lexicon.build(rho=3)
    assert len(lexicon.jobs()) == len(jobs) + 1


def test_a_build_with_nothing_to_do_imports_no_stage_and_no_pandas(lexicon, valgraph, write):
    lexicon.load(write("a.tsv", random_counts(0, 40)), "pl")
    listing = valgraph("build", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in listing.splitlines()}
    assert {"neo4j", "scipy", "pandas.core"} & imported == {"neo4j"}
