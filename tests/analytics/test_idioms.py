"""The stage that finds idioms, and counts their uses for schemata of their own."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sentences import conllu

from valgraph.analytics import pipeline
from valgraph.analytics.idioms import discovery, recounting
from valgraph.jobs.extract import extract
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.curation.article import Article, ArticleMeaning
from valgraph.model.tables.fit import Corrections
from valgraph.support.parts import Parts

POLISH = knowledge_from("pl")
PART, HOPE, REALISE = "np:acc=udział", "np:acc=nadzieja", "np:acc=sprawa np:dat=siebie"
TOOK = "brał/brać VERB 0 root He; "
TOOK_PART = TOOK + "udział NOUN 1 obj Acc; w ADP 4 case; {} NOUN {} Loc"
CLAUSES = {
    TOOK + "chleb NOUN 1 obj Acc": 10,
    TOOK_PART.format("grze/gra", "2 nmod"): 8,
    TOOK_PART.format("balu/bal", "1 obl"): 4,
    TOOK + "udział NOUN 1 obj Acc; po ADP 4 case; cichu/cisza NOUN 1 obl Loc": 1,
    TOOK + "nie PART 1 advmod:neg; udziału/udział NOUN 1 obj Gen": 1,
    TOOK + "udziału/udział NOUN 1 obj Gen": 1,
    "brany/brać ADJ 0 root Part Pass; był/być AUX 1 aux:pass He; udział NOUN 1 nsubj:pass Nom": 1,
    "udział NOUN 0 root Nom; który DET 3 obj Acc Rel; brał/brać VERB 1 acl:relcl He": 1,
    "strach NOUN 2 nsubj Nom; bierze/brać VERB 0 root Does; go/on PRON 2 obj Acc": 3,
    "zdawał/zdawać VERB 0 root He; sobie/siebie PRON 1 iobj Dat Reflex;"
    "sprawę/sprawa NOUN 1 obj Acc; z ADP 5 case; tego/to PRON 3 nmod Gen": 5,
    "miał/mieć VERB 0 root He; nadzieję/nadzieja NOUN 1 obj Acc; że SCONJ 4 mark;"
    "śpi/spać VERB 2 ccomp Does": 4,
    "nie PART 2 advmod:neg; miał/mieć VERB 0 root He; pojęcia/pojęcie NOUN 2 obj Gen": 4,
    "nie PART 2 advmod:neg; miał/mieć VERB 0 root He; racji/racja NOUN 2 obj Gen": 1,
}
SCORED = pl.DataFrame(
    [
        ("brać", PART, 0.9),
        ("brać", "np:nom=strach", 0.8),
        ("brać", "np:acc=chleb", discovery.NEAR_MISS),
        ("zdawać", "np:acc=sprawa", 0.9),
        ("mieć", HOPE, 0.9),
        ("mieć", "np:acc=racja", 0.9),
        ("mieć", "np:acc=pojęcie", 0.9),
    ],
    ["verb", "idiom", "score"],
    orient="row",
).with_columns(count=5.0, reason=pl.lit("association"))


def numbered(rows):
    return rows.with_columns(source=pl.lit("a")).with_row_index("row")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The uses of CLAUSES, a fit with the idioms of SCORED, and the uses without those."""
    sentences = [
        f"{clause}; {number} PUNCT 1 punct"
        for clause, times in CLAUSES.items()
        for number in range(times)
    ]
    (path := tmp_path_factory.mktemp("idioms") / "a.conllu").write_text(conllu(*sentences), "utf-8")
    rows = numbered(extract(path, "pl").observations)
    fit, plain = pipeline.count(rows, POLISH)
    assert fit.habits.idioms.is_empty(), "so small a corpus has nothing to compare its pairs with"
    idioms, schemata = discovery.described(plain, discovery.likely(SCORED, POLISH), POLISH)
    habits = fit.habits._replace(idioms=idioms, idiom_schemata=schemata)
    partners = discovery.partners_of(idioms, fit.partners)
    return rows, fit._replace(habits=habits, idiom_partners=partners), plain


def counted_with(small, *idioms):
    """With these keys, they are all the idioms that the article of *brać* has."""
    article = Article("brać", meanings=tuple(ArticleMeaning(idiom=key) for key in idioms))
    decided = Corrections(articles={"brać": article} if idioms else {})
    return pipeline.count(small[0], POLISH._replace(corrections=decided), small[1])[1]


def sizes(uses, column):
    return dict(uses.group_by(column).len().iter_rows())


def test_an_idiom_is_cited_as_it_is_usually_written(small):
    assert dict(small[1].habits.idioms.select("label", "listed").iter_rows()) == {
        "brać udział": True,
        "strach bierze": True,
        "brać chleb": False,
        "zdawać sobie sprawę": True,
        "mieć nadzieję": True,
        "nie mieć pojęcia": True,
        "nie mieć racji": True,
    }


def test_a_complement_counts_wherever_it_hangs_and_a_chance_adjunct_does_not(small):
    uses, arguments, adjuncts, _ = counted_with(small)
    key = f"{PART} np:nom prepnp:w:loc"
    assert sizes(uses.filter(idiom=PART), "schema") == {key: 17}
    assert sizes(uses.filter(idiom=HOPE), "schema") == {f"{HOPE} np:nom sentp:że": 4}
    assert sizes(uses.filter(idiom=REALISE), "schema") == {f"{REALISE} np:nom prepnp:z:gen": 5}
    assert sizes(arguments.filter(schema=key, slot="prepnp:w:loc"), "head") == {"gra": 8, "bal": 4}
    assert sizes(adjuncts.filter(schema=key), "slot") == {"prepnp:po:loc": 1}


def test_the_tables_agree_with_each_other(small):
    uses, arguments, adjuncts, verdicts = counted_with(small)
    assert uses["row"].equals(small[2].uses["row"])
    schemata = dict(uses.select("row", "schema").iter_rows())
    for row, schema, slot in arguments.select("row", "schema", "slot").iter_rows():
        assert schema == schemata[row]
        assert slot in [each.partition("=")[0] for each in schema.split()]
    assert all(schemata[row] == schema for row, schema in adjuncts["row", "schema"].iter_rows())
    for schema, frame in uses.drop_nulls("idiom").select("schema", "frame").iter_rows():
        assert len(frame.split("|")) == schema.count("np:")
    kept = verdicts.filter("kept").select("verb", "schema").rows()
    assert sorted(kept) == sorted(uses.select("verb", "schema").unique().rows())
    assert set(verdicts.select("verb", "target").rows()) == set(kept)


def test_decisions_add_and_remove_idioms_even_of_no_candidate(small):
    quietly = "prepnp:po:loc=cisza"
    uses = counted_with(small, "np:acc=chleb", quietly, "np:nom=strach").uses.filter(verb="brać")
    assert sizes(uses, "idiom") == {None: 16, "np:acc=chleb": 10, quietly: 1, "np:nom=strach": 3}
    assert uses.filter(idiom=quietly)["schema"].item() == f"np:acc np:nom {quietly}"


def test_a_verb_is_counted_alike_alone_and_in_any_order(small):
    _, fit, plain = small

    def of_verb(counted):
        return counted._make(table.filter(verb="brać").reverse() for table in counted)

    whole, alone = (
        recounting.apply(each, fit.habits.idioms, fit.habits.idiom_schemata, fit.nouns, POLISH)
        for each in (plain, of_verb(plain))
    )
    for expected, found in zip(of_verb(whole), alone, strict=True):
        assert_frame_equal(expected, found, check_row_order=False)


def test_idioms_are_found_in_a_table_of_counts_however_its_verbs_are_dealt_out():
    every = numbered(extract(DEMO / "counts.parquet", "pl").observations)
    rows = every.filter(pl.col("verb").str.contains("^[cdk]"))
    is_early = pl.col("verb") < "do"
    whole, dealt = (
        pipeline.learn(Parts(parts), POLISH).habits
        for parts in ([rows], [rows.filter(~is_early).reverse(), rows.filter(is_early)])
    )
    assert whole.idioms.sort("verb", "idiom").equals(dealt.idioms.sort("verb", "idiom"))
    assert sorted(whole.idiom_schemata.rows()) == sorted(dealt.idiom_schemata.rows())
    listed = set(whole.idioms.filter("listed").select("verb", "idiom").rows())
    assert {("dać", "np:acc=rada"), ("dać", "np:acc=spokój")} <= listed
    assert not {("czytać", "np:acc=książka"), ("czytać", "np:acc=list")} & listed
    drunk = pipeline.learn(Parts([every]), POLISH).habits.idioms.filter("listed", verb="pić")[
        "label"
    ]
    assert "pić za zdrowie" in drunk
    assert not {"pić herbatę", "pić wino", "pić mleko"} & set(drunk)


def labels_of(path, clauses, *scored):
    """The labels that these pairs, each with its score, get in a corpus of these clauses."""
    sentences = (f"{clause}; {number} PUNCT 1 punct" for number, clause in enumerate(clauses))
    path.write_text(conllu(*sentences), "utf-8")
    rows = extract(path, "pl", with_sentences=path.stem != "counts").observations
    _, counted = pipeline.count(numbered(rows), POLISH)
    pairs = pl.DataFrame(scored, ["verb", "idiom", "score"], orient="row")
    pairs = pairs.with_columns(count=5.0, reason=pl.lit("association"))
    return sorted(discovery.described(counted, discovery.likely(pairs, POLISH), POLISH)[0]["label"])


def test_a_parser_s_mistakes_make_no_idioms_of_their_own(tmp_path):
    captive = TOOK + "w ADP 3 case; jasyr NOUN 1 obl "
    clauses = [TOOK + "ślub NOUN 1 obj Acc", TOOK + "ślub NOUN 1 nsubj Nom"]
    clauses += [captive + "Acc", captive + "Loc", TOOK + "cóż NOUN 1 obj Acc"]
    keys = ["np:acc=cóż", "np:acc=ślub", "np:nom=ślub", "prepnp:w:acc=jasyr", "prepnp:w:loc=jasyr"]
    scored = (("brać", key, 0.9 - place / 10) for place, key in enumerate(keys))
    assert labels_of(tmp_path / "a.conllu", clauses, *scored) == ["brać w jasyr", "brać ślub"]


@pytest.mark.parametrize("name", ["sentences", "counts"])
def test_a_noun_is_cited_in_a_case_that_fits(tmp_path, name):
    clauses = [TOOK + "nie PART 1 advmod:neg; udziału/udział NOUN 1 obj Gen"]
    clauses += [TOOK + "górę/góra NOUN 1 obj Acc"]
    clauses += [
        "góra NOUN 0 root Nom; którą/który DET 3 obj Acc Rel; brał/brać VERB 1 acl:relcl He"
    ] * 2
    scored = ("brać", PART, 0.9), ("brać", "np:acc=góra", 0.9)
    cited = "nie brać udziału"
    assert labels_of(tmp_path / f"{name}.conllu", clauses, *scored) == ["brać górę", cited]


def test_a_slot_that_only_an_idiom_s_uses_had_leaves_the_plain_schema(tmp_path):
    clauses = [TOOK + "udział NOUN 1 obj Acc"] * 30 + [TOOK + "dziś ADV 1 advmod"] * 2
    sentences = (f"{clause}; {number} PUNCT 1 punct" for number, clause in enumerate(clauses))
    (tmp_path / "a.conllu").write_text(conllu(*sentences), "utf-8")
    rows = numbered(extract(tmp_path / "a.conllu", "pl").observations)
    _, plain = pipeline.count(rows, POLISH)
    assert sizes(plain.uses, "schema") == {"np:acc np:nom": 32}
    knowledge = POLISH._replace(own_idioms=pl.DataFrame({"verb": ["brać"], "idiom": [PART]}))
    fit, counted = pipeline.count(rows, knowledge)
    assert sizes(counted.uses, "schema") == {f"{PART} np:nom": 30, "np:nom": 2}
    assert set(counted.verdicts.filter("kept")["schema"]) == {f"{PART} np:nom", "np:nom"}
    assert pipeline.count(rows.tail(1), knowledge, fit)[1].uses["schema"].item() == "np:nom"


def test_an_article_fits_the_noun_when_its_modifier_is_left_out(tmp_path):
    clause = "made/make VERB 0 root Fin; {} DET 4 det PronType=Art; {} ADJ 4 amod; {} NOUN 1 obj"
    phrases = ("an/a", "early", "start"), ("a", "great", "effort")
    (tmp_path / "a.conllu").write_text(conllu(*(clause.format(*each) for each in phrases)), "utf-8")
    rows = numbered(extract(tmp_path / "a.conllu", "en").observations)
    own = pl.DataFrame({"verb": "make", "idiom": ["np:obj=start", "np:obj=effort"]})
    fit, _ = pipeline.count(rows, knowledge_from("en")._replace(own_idioms=own))
    assert sorted(fit.habits.idioms["label"]) == ["make a start", "make an effort"]
