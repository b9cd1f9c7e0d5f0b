"""Cues, drafts, labels and spreading, on made-up counts."""

import random
import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_counts import HE, KNOWLEDGE, corpora, learnt

from valgraph.analytics import pipeline
from valgraph.analytics.meanings import cues
from valgraph.analytics.meanings.drafting import drafted
from valgraph.analytics.meanings.spreading import spread
from valgraph.model.grammar.slots import is_marker
from valgraph.model.tables.stages import CUES, Counted
from valgraph.views.verdicts import worded

DAYS, HELP = "np:acc=dzień,rok", "prepnp:na:acc=pomoc,poparcie"


def placed(fit, counted):
    return cues.placed(counted, drafted(counted, fit, KNOWLEDGE))


def meanings(*lines):
    """The labels of the first verb's meanings, with their uses."""
    fit, counted = learnt(*lines)
    (entry,), _ = pipeline.entries(counted.of_verbs(lines[0].split()[:1]), fit, KNOWLEDGE, worded)
    return {each.label: round(each.count) for each in entry.meanings}


def rows_with(counted, *nouns):
    return counted.arguments.filter(pl.col("head").is_in(nouns))["row"].sort().to_list()


def test_the_cues_that_decisions_store_never_change():
    _, counted = learnt("bać 1 np:gen=Pies sie", "brać 1 np:acc=udział np:nom=brat")
    assert sorted(cues.shown(counted)["cue"]) == [
        "sie|",
        "sie|[np:gen sie]",
        "sie|np:gen",
        "sie|np:gen(animal)",
        "sie|np:gen=pies",
        "|{np:acc=udział}",
    ]


def test_a_use_has_the_meaning_of_the_first_cue_that_it_shows():
    _, counted = learnt(f"liczyć 2 {DAYS}", "liczyć 1 np:acc=dzień sie")
    listed = [("|np:acc", "any", 2), ("|np:acc=rok", "years", 1)]
    listed = pl.DataFrame([("liczyć", *each) for each in listed], CUES, orient="row")
    assert cues.placed(counted, listed).rows() == [(0, "any"), (1, "years")]


def test_a_marker_is_a_meaning_however_rare_and_so_is_an_idiom():
    assert meanings(f"uczyć 50 {HE}", f"uczyć 1 {HE} sie") == {"uczyć": 50, "uczyć się": 1}
    fit, counted = learnt(f"brać 4 {HE} np:acc=udział,książka")
    assert placed(fit, counted)["meaning"].n_unique() == 2


def test_a_verb_without_nouns_has_a_meaning_in_plain_words():
    (label,) = meanings("należeć 30 infp")
    assert label == "należy coś (z)robić"


def test_an_omitted_or_an_added_slot_makes_no_meaning():
    bought = f"kupić 100 {HE} np:acc=chleb,mleko"
    assert meanings(bought, f"{bought} prepnp:dla:gen=matka", f"kupić 60 {HE}") == {
        "kupić coś (dla kogoś)": 260
    }


@pytest.mark.parametrize(
    ("uses", "expected"),
    [
        (40, {"liczyć coś": 100, "liczyć na coś": 40}),
        (10, {"liczyć coś": 110}),
    ],
)
def test_a_complement_in_place_of_the_usual_one_needs_enough_uses(uses, expected):
    assert meanings(f"liczyć 100 {HE} {DAYS}", f"liczyć {uses} {HE} {HELP}") == expected


def test_the_aspect_partner_lends_its_uses_to_a_rare_complement():
    own = f"wskazać 40 {HE} np:acc=dom,drzwi", f"wskazać 8 {HE} {HELP}"
    assert len(meanings(*own)) == 1
    assert len(meanings(*own, *(line.replace("wskazać", "wskazywać") for line in own))) == 2


def test_a_clause_goes_with_the_phrase_that_it_stands_for():
    lines = f"liczyć 100 {HE} {DAYS}", f"liczyć 40 {HE} {HELP}", f"liczyć 5 {HE} sentp:na:acc:że"
    assert meanings(*lines)["liczyć na coś / na to, że…"] == 45


def test_seeming_is_one_meaning_whatever_its_complement():
    seems = f"wydać 50 {HE} np:dat=matka sie"
    forms = "adjp:nom", "np:inst=dziecko,anioł", "sentp:że", "infp"
    assert list(meanings(*(f"{seems} {form}" for form in forms)).values()) == [200]


def test_uses_without_a_complement_do_not_join_one_that_has_other_subjects():
    assert meanings(f"chodzić 40 {HE}", "chodzić 60 prepnp:o:acc") == {
        "chodzić": 40,
        "chodzi o kogoś/coś": 60,
    }


def test_things_that_act_on_nothing_are_a_meaning_unless_they_are_the_usual_objects():
    leads = f"prowadzić 100 {HE} np:acc=gość,dziecko", "prowadzić 40 np:nom=drzwi,schody xp:adl"
    assert meanings(*leads) == {"prowadzić kogoś": 100, "coś prowadzi dokądś": 40}
    misread = leads[0], "prowadzić 40 np:nom=drzwi,schody"
    assert meanings(*misread) == {"prowadzić kogoś": 140}
    ends = f"kończyć 100 {HE} np:acc=drzwi,schody", "kończyć 40 np:nom=drzwi,schody xp:adl"
    assert len(meanings(*ends, *leads)) == 1


@pytest.mark.parametrize(("added", "expected"), [("xp:adl", 2), ("", 1)])
def test_a_class_of_objects_is_a_meaning_if_it_comes_with_other_slots(added, expected):
    people, talks = "np:acc=gość,dziecko,matka", "np:acc=rozmowa,dyskusja,pogawędka"
    lines = f"prowadzić 90 {HE} {people} {added}", f"prowadzić 60 {HE} {talks}"
    assert len(meanings(*lines, f"kochać 30 {people}", f"przerwać 9000 {talks}")) == expected


def test_ids_last_when_a_rival_outgrows_the_object():
    def ids(days, helps):
        fit, counted = learnt(f"liczyć {days} {HE} {DAYS}", f"liczyć {helps} {HE} {HELP}")
        return placed(fit, counted)["meaning"].to_list()

    assert ids(100, 40) == ids(40, 100) == ids(20, 20)
    assert ids(100, 40)[0] == ids(3, 3)[0]
    assert re.fullmatch("m[0-9a-f]{8}", ids(3, 3)[0])


def test_a_clause_a_place_or_a_companion_is_no_other_meaning():
    thanks = f"dziękować 60 {HE} prepnp:za:acc=pomoc,rada", f"dziękować 30 {HE} sentp:że"
    assert meanings(*thanks) == {"dziękować za coś / że…": 90}
    rises = f"wstać 200 {HE}", f"wstać 40 {HE} prepnp:z:gen=krzesło,łóżko"
    assert meanings(*rises) == {"wstać (z czegoś)": 240}
    assert len(meanings(f"żyć 200 {HE}", f"żyć 30 {HE} prepnp:z:inst=żona,matka")) == 1
    stays = (f"zostać 30 {HE} prepnp:{form}=myśl,matka" for form in ("w:loc", "przy:loc", "u:gen"))
    assert meanings(f"zostać 120 {HE}", *stays) == {"zostać (gdzieś)": 210}


CLOTHES, LOADS = "np:acc=suknia,płaszcz,kapelusz", "np:acc=woda,mleko,wino"


def test_nouns_that_keep_to_a_verb_are_a_meaning_and_name_it():
    others = f"włożyć 30 {CLOTHES}", f"pić 9000 {LOADS}"
    own = f"nosić 90 {HE} {LOADS}", f"nosić 60 {HE} {CLOTHES}"
    assert meanings(*own, *others) == {"nosić coś": 90, "nosić coś – kapelusz, płaszcz": 60}
    assert len(meanings(*own, *others, f"kupić 9000 {CLOTHES}")) == 1


SPENT, PUBLISHED = ("pieniądz", "majątek", "kapitał"), ("książka", "powieść", "gazeta")


@pytest.fixture(scope="module")
def wydac():
    nouns = ",".join(SPENT + PUBLISHED)
    fit, counted = learnt(
        f"wydać 12 {HE} np:acc={nouns}",
        f"wydać 4 {HE} adjp:nom sie",
        f"stracić 12 np:acc={','.join(SPENT)}",
        f"czytać 12 np:acc={','.join(PUBLISHED)}",
    )
    counted = counted.of_verbs(["wydać"])
    rows = [*rows_with(counted, SPENT[0]), *rows_with(counted, PUBLISHED[0])]
    seeds = pl.DataFrame({"row": rows, "meaning": ["spend", "publish"]}).cast({"row": pl.UInt32})
    return counted, seeds, fit


def test_uses_follow_the_seeds_whose_nouns_are_like_theirs_and_only_in_their_lexeme(wydac):
    followers = spread(*wydac)
    assert dict(followers.select("row", "meaning").rows()) == dict.fromkeys(
        rows_with(wydac[0], *SPENT[1:]), "spend"
    ) | dict.fromkeys(rows_with(wydac[0], *PUBLISHED[1:]), "publish")
    assert followers["confidence"].is_between(0.5, 1).all()


def test_one_meaning_does_not_take_the_uses_that_are_unlike_it(wydac):
    counted, seeds, fit = wydac
    followers = spread(counted, seeds.head(1), fit)
    assert followers["row"].to_list() == rows_with(counted, *SPENT[1:])


def test_vectors_decide_where_slots_and_nouns_do_not():
    fit, counted = learnt(*(f"wydać 1 np:acc np:nom={noun}" for noun in ("brat", "ojciec") * 3))
    rows = counted.uses["row"]
    seeds = pl.DataFrame({"row": rows[[0, 2]], "meaning": ["a", "b"]})
    vectors = pl.DataFrame({"row": rows, "vector": np.eye(2)[[0, 0, 1, 1, 1, 0]]})
    assert spread(counted, seeds, fit, vectors)["meaning"].to_list() == ["a", "b", "b", "a"]


def test_an_idiom_follows_its_own_seeds_as_a_whole_or_stays():
    lines = f"brać 4 {HE} np:acc=udział", f"brać 4 {HE} np:acc=książka,gazeta"
    fit, counted = learnt(*lines)
    idiom, plain = rows_with(counted, "udział"), rows_with(counted, "książka", "gazeta")
    seeds = pl.DataFrame({"row": [plain[0], idiom[0]], "meaning": ["take", "join"]})
    seeds = seeds.cast({"row": pl.UInt32})
    assert (idiom[1], "join", 1) in spread(counted, seeds, fit).rows()
    assert set(spread(counted, seeds.head(1), fit)["row"]).isdisjoint(idiom)


def seeded(**rows):
    labels = [(row, name.strip("_")) for name, own in rows.items() for row in own]
    return pl.DataFrame(labels, {"row": pl.UInt32, "meaning": pl.String}, orient="row")


def test_an_idiom_whose_seeds_disagree_stays():
    fit, counted = learnt(*[f"brać 4 {HE} np:acc=udział"] * 2)
    first, second, *others = rows_with(counted, "udział")
    assert spread(counted, seeded(join=[first, second]), fit)["row"].to_list() == others
    assert spread(counted, seeded(join=[first], _=[second]), fit).is_empty()


def test_none_of_these_is_a_rival_and_an_unstored_seed_teaches_nothing(wydac):
    counted, _, fit = wydac
    money, fortune, capital = (rows_with(counted, noun) for noun in SPENT)
    assert spread(counted, seeded(_=money), fit)["meaning"].to_list() == ["", ""]
    assert capital[0] in spread(counted, seeded(spend=money), fit)["row"]
    rivals = spread(counted, seeded(spend=money, _=fortune), fit)
    assert rivals.filter(pl.col("confidence") > 0.6).is_empty()
    source = pl.when(pl.col("row") != money[0]).then("source")
    unstored = counted._replace(uses=counted.uses.with_columns(source))
    assert spread(unstored, seeded(spend=money), fit).is_empty()


def test_a_use_with_a_seeds_noun_follows_and_is_least_sure_if_the_seeds_differ():
    nouns = SPENT + PUBLISHED
    fit, counted = learnt(*(f"wydać 4 {HE},kupiec,sąsiad np:acc={noun}" for noun in nouns))
    spend, publish = ([rows_with(counted, n)[0] for n in own] for own in (SPENT, PUBLISHED))
    _, odd, *disputed = rows_with(counted, SPENT[2])
    followers = spread(counted, seeded(spend=spend, publish=[*publish, odd]), fit)
    assert len(followers) == 17
    assert set(followers.sort("confidence")["row"][:2]) == set(disputed)
    assert set(followers.filter(meaning="spend")["row"]) >= set(rows_with(counted, SPENT[0])[1:])


def shuffled(counted):
    return Counted._make(each.sample(fraction=1, shuffle=True, seed=1) for each in counted)


@settings(max_examples=10)
@given(corpora())
def test_a_draft_places_every_use_whatever_the_other_verbs_and_the_order(corpus):
    fit, counted = corpus
    listed = drafted(counted, fit, KNOWLEDGE)
    uses = counted.uses.drop_nulls("schema").join(cues.placed(counted, listed), on="row")
    assert len(uses) == counted.uses["schema"].count()
    for _, own in uses.group_by("verb", "meaning"):
        assert own["idiom"].n_unique() == 1
        assert len({tuple(filter(is_marker, key.split())) for key in own["schema"]}) == 1
    for verb in set(uses["verb"]):
        alone = drafted(shuffled(counted.of_verbs([verb])), fit, KNOWLEDGE)
        assert alone.equals(listed.filter(verb=verb))


@settings(max_examples=10)
@given(corpora(), st.integers())
def test_labels_differ_and_any_placing_spreads_in_any_order(corpus, seed):
    fit, counted = corpus
    uses = counted.uses.drop_nulls("schema")
    names = random.Random(seed).choices("abcd", k=len(uses))
    uses = uses.with_columns(meaning=pl.Series(names))
    entries, _ = pipeline.entries(counted, fit, KNOWLEDGE, worded)
    for entry in entries:
        labels = [each.label for each in entry.meanings]
        assert len(set(labels)) == len(labels)
        assert not any("+" in label for label in labels)
    assert pipeline.entries(shuffled(counted), fit, KNOWLEDGE, worded)[0] == entries

    verb = uses["verb"][0]
    own, seeds = counted.of_verbs([verb]), uses.filter(verb=verb).gather_every(3)
    followers = spread(own, seeds, fit)
    assert followers.equals(spread(shuffled(own), seeds.reverse(), fit))
    assert set(followers["row"]).isdisjoint(seeds["row"])
    assert set(followers["meaning"]) <= set(seeds["meaning"])
    assert followers["confidence"].is_between(0, 1).all()
