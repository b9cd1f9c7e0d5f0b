"""Cues, drafts, labels and spreading, on made-up counts."""

import random
import re
from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from valgraph.analytics import pipeline
from valgraph.analytics.meanings import cues
from valgraph.analytics.meanings.drafting import drafted
from valgraph.analytics.meanings.labelling import labelled
from valgraph.analytics.meanings.spreading import spread
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.settings import Settings
from valgraph.model.slots import is_marker, typed
from valgraph.model.tables.observations import complete
from valgraph.model.tables.stages import CUES, Counted

KNOWLEDGE = knowledge_from("pl", Settings(filter="none"))._replace(
    own_idioms=pl.DataFrame({"verb": ["brać"], "idiom": ["np:acc=udział"]})
)
HE = "np:nom=ojciec,brat"
DAYS, HELP = "np:acc=dzień,rok", "prepnp:na:acc=pomoc,poparcie"


def learnt(*lines):
    """Each line is a verb, a count and slots, whose nouns share it: `pić 40 np:acc=woda,wino`."""
    rows = []
    for line in lines:
        verb, count, *written = line.split()
        slots = dict(sorted(each.partition("=")[::2] for each in written))
        nouns = [each.split(",") for each in slots.values()]
        size = max(map(len, nouns), default=1)
        for place in range(size):
            heads = [each[place % len(each)] or "_" for each in nouns]
            kinds = ["_" if head == "_" else "noun" for head in heads]
            rows.append(
                (verb, " ".join(slots), "|".join(heads), "|".join(kinds), float(count) / size)
            )
    table = pl.DataFrame(rows, ["verb", "schema", "heads", "kinds", "count"], orient="row")
    table = complete(table).with_columns(source=pl.lit("counts")).with_row_index("row")
    fit, counted = pipeline.count(table.with_columns(line="row"), KNOWLEDGE)
    return fit, counted


def placed(fit, counted):
    return cues.placed(counted, drafted(counted, fit, KNOWLEDGE))


def meanings(*lines):
    """The labels of the first verb's meanings, with their uses."""
    fit, counted = learnt(*lines)
    counted = counted.of_verbs(lines[0].split()[:1])
    uses = counted.uses.join(placed(fit, counted), on="row")
    labels = labelled(counted, uses, KNOWLEDGE)
    sizes = uses.group_by("verb", "meaning").agg(pl.sum("count").round())
    return {labels[verb, meaning]: size for verb, meaning, size in sizes.iter_rows()}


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
        "kupić (chleb, mleko)": 260
    }


@pytest.mark.parametrize(
    ("uses", "expected"),
    [
        (40, {"liczyć (dzień, rok)": 100, "liczyć na (pomoc, poparcie)": 40}),
        (10, {"liczyć (dzień, rok)": 110}),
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
    assert meanings(*lines)["liczyć na (pomoc, poparcie)"] == 45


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
    leads = f"prowadzić 100 {HE} np:acc=gość,dziecko", "prowadzić 40 np:nom=drzwi,schody"
    assert meanings(*leads) == {"prowadzić (dziecko, gość)": 100, "(drzwi, schody) prowadzić": 40}
    ends = f"kończyć 100 {HE} np:acc=drzwi,schody", "kończyć 40 np:nom=drzwi,schody"
    assert len(meanings(*ends, *leads)) == 1


@pytest.mark.parametrize(("added", "expected"), [("xp:adl", 2), ("", 1)])
def test_a_class_of_objects_is_a_meaning_if_it_comes_with_other_slots(added, expected):
    people, talks = "np:acc=gość,dziecko,matka", "np:acc=rozmowa,dyskusja,pogawędka"
    lines = f"prowadzić 90 {HE} {people} {added}", f"prowadzić 60 {HE} {talks}"
    assert len(meanings(*lines, f"kochać 30 {people}", f"przerwać 30 {talks}")) == expected


def test_ids_last_when_a_rival_outgrows_the_object():
    def ids(days, helps):
        fit, counted = learnt(f"liczyć {days} {HE} {DAYS}", f"liczyć {helps} {HE} {HELP}")
        return placed(fit, counted)["meaning"].to_list()

    assert ids(100, 40) == ids(40, 100) == ids(20, 20)
    assert ids(100, 40)[0] == ids(3, 3)[0]
    assert re.fullmatch("m[0-9a-f]{8}", ids(3, 3)[0])


def test_a_label_has_no_word_that_was_seen_once_or_is_no_word():
    assert list(meanings(f"kupić 3 {HE} np:acc=chleb,mleko,masło")) == ["kupić coś"]
    assert list(meanings(f"kupić 9 {HE} np:acc=chlebb,mleko,mlekk")) == ["kupić (mleko)"]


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


_NOUNS = st.lists(
    st.sampled_from(["brat", "matka", "drzwi", "droga", "udział", "rok", "głos", "szept", ""]),
    min_size=1,
    max_size=4,
)
_SLOTS = "np:nom np:acc np:inst prepnp:na:acc prepnp:z:gen adjp:nom infp sentp:że xp:adl sie"


@st.composite
def corpora(draw):
    lines = []
    for _ in range(draw(st.integers(1, 14))):
        slots = draw(st.sets(st.sampled_from(_SLOTS.split()), min_size=1, max_size=3))
        written = (f"{s}={','.join(draw(_NOUNS))}" if typed([s]) else s for s in sorted(slots))
        verb = draw(st.sampled_from(["brać", "wziąć", "liczyć"]))
        lines.append(f"{verb} {draw(st.sampled_from([0.5, 3, 40, 90]))} {' '.join(written)}")
    return learnt(*lines)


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
def test_any_placing_has_labels_that_differ_and_spreads_in_any_order(corpus, seed):
    fit, counted = corpus
    uses = counted.uses.drop_nulls("schema")
    names = random.Random(seed).choices("abcd", k=len(uses))
    uses = uses.with_columns(meaning=pl.Series(names))
    labels = labelled(counted, uses, KNOWLEDGE)
    assert labels.keys() == set(uses.select("verb", "meaning").rows())
    assert set(Counter((verb, label) for (verb, _), label in labels.items()).values()) == {1}
    assert not any("+" in label for label in labels.values())
    assert labelled(shuffled(counted), uses.reverse(), KNOWLEDGE) == labels

    verb = uses["verb"][0]
    own, seeds = counted.of_verbs([verb]), uses.filter(verb=verb).gather_every(3)
    followers = spread(own, seeds, fit)
    assert followers.equals(spread(shuffled(own), seeds.reverse(), fit))
    assert set(followers["row"]).isdisjoint(seeds["row"])
    assert set(followers["meaning"]) <= set(seeds["meaning"])
    assert followers["confidence"].is_between(0, 1).all()
