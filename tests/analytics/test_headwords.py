"""Doubtful lemmas, aspect and partners."""

import polars as pl
import pytest
from sentences import conllu, transitive

import valgraph
from valgraph.analytics.verbs import headwords
from valgraph.analytics.verbs.partners import partners_among
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.tables.observations import complete


def judged(lang, read, given=()):
    """The fit of a corpus with so many uses of each lemma, and of a table that names some."""
    rows = [
        {"verb": verb, "count": n, "starts": [0], "source": "corpus"} for verb, n in read.items()
    ] + [{"verb": verb, "count": 1, "source": "table"} for verb in given]
    table = pl.DataFrame(rows, infer_schema_length=None).with_columns(schema=pl.lit("np:nom"))
    observed = complete(table).with_columns(table["source"])
    tallied, knowledge = headwords.tally(observed), knowledge_from(lang)
    return headwords.judged(tallied, headwords.unlisted_verb_pattern(tallied, knowledge), knowledge)


def doubtful(*arguments):
    return set(judged(*arguments).filter("doubtful")["verb"])


def test_an_unlisted_lemma_is_doubtful_unless_a_table_names_it():
    read = {"czytać": 90, "cać": 30, "zguglować": 1}
    assert doubtful("pl", read) == {"cać", "zguglować"}
    assert doubtful("pl", read, ["zguglować", "mimble"]) == {"cać"}


def test_a_list_that_lacks_most_of_a_corpus_is_not_applied():
    assert not doubtful("pl", {"czytać": 2, "glamdzić": 5, "zguglować": 1})


def test_without_a_list_only_a_rare_lemma_that_ends_like_no_verb_is_doubtful():
    usual = {f"v{number}at": 9 for number in range(120)} | {"moci": 50}
    rare = {"domem": 2, "péci": 1, "zpívat": 1}
    assert doubtful("cs", usual | rare) == {"domem"}
    assert not doubtful("cs", dict(list(usual.items())[:30]) | rare)
    varied = {f"v{number}{'dekmnprsty'[number % 10]}": 9 for number in range(120)}
    assert not doubtful("en", varied | {"fix": 1})


def entries(lang, *rows):
    names = ("verb", "schema", "count", "aspect")
    return valgraph.analyse([dict(zip(names, row, strict=False)) for row in rows], lang)


def test_aspect_is_the_lists_and_otherwise_that_of_a_clear_majority():
    found = entries(
        "pl",
        ("poczekać", "np:nom", 9, "imp"),
        ("kupić", "np:nom", 9, None),
        ("aresztować", "np:nom", 9, "perf"),
        ("trzeba", "infp", 9, "imp"),
        *(("zguglować", "np:nom", n, aspect) for n, aspect in ((7, "perf"), (2, "imp"))),
        *(("fnurkować", "np:nom", n, aspect) for n, aspect in ((5, "perf"), (4, "imp"))),
    )
    assert {verb: entry.aspect for verb, entry in found.items()} == {
        "poczekać": "perf",
        "kupić": "perf",
        "aresztować": "both",
        "trzeba": None,
        "zguglować": "perf",
        "fnurkować": None,
    }
    assert found["poczekać"].schemata[0].evidence == {"aspect perf": 9}


@pytest.mark.parametrize(
    ("verb", "other", "kind"),
    [
        ("zająć", "zajmować", "aspect"),
        ("wrócić", "wracać", "aspect"),
        ("odebrać", "odbierać", "aspect"),
        ("przyjść", "przychodzić", "aspect"),
        ("patrzeć", "patrzyć", "variant"),
        ("polecić", "polecieć", None),
        ("bielić", "bieleć", None),
        ("kupić", "kapać", None),
    ],
)
def test_partners_are_found_from_verbs_and_counts_alone(verb, other, kind):
    counts = pl.DataFrame({"verb": [verb, other], "count": [5.0, 3.0]})
    polish, no_schemata = knowledge_from("pl"), counts.with_columns(schema=pl.lit("_")).clear()
    verbs = counts.join(polish.verb_list, on="verb").with_columns(doubtful=False)
    found = partners_among(verbs, polish, no_schemata).rows()
    assert set(found) == ({(verb, other, kind), (other, verb, kind)} if kind else set())


def test_a_prefix_makes_a_partner_only_with_like_valence_and_no_imperfective_of_its_own():
    found = entries(
        "pl",
        *((verb, "np:acc np:nom", 40) for verb in ("pisać", "napisać", "podpisywać", "stawiać")),
        *((verb, "np:acc np:nom", 90) for verb in ("podpisać", "opisać", "opisywać")),
        ("popisać", "np:inst np:nom sie", 90),
    )
    assert found["pisać"].partners == {"napisać": "aspect"}
    assert found["podpisać"].partners == {"podpisywać": "aspect"}
    assert not found["popisać"].partners


def test_a_doubtful_lemma_is_nobodys_neighbour_or_partner(write):
    verbs = ("kupił/kupić", "zjadł/zjeść", "zajął/zająć", "kupał/kupać")
    sentences = [transitive("Jan", verb, "chleb") for verb in verbs for _ in range(25)]
    found = valgraph.analyse(
        valgraph.extract(write("a.conllu", conllu(*sentences)), "pl").observations, "pl"
    )
    assert set(found["kupić"].similar) == {"zjeść", "zająć"}
    assert not found["kupić"].partners
