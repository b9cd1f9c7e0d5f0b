"""Compound frames grouped into meanings, on made-up counts."""

from collections import defaultdict

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from valgraph.analytics.aggregate.compounds import aggregate
from valgraph.analytics.aggregate.distances import category_distances
from valgraph.analytics.meanings.signs import meaning_of, with_meanings
from valgraph.analytics.meanings.usages import markers_of
from valgraph.loader.wordnets.category_tables import read_category_graph
from valgraph.model.entry import Entry, Frame, Schema
from valgraph.model.settings import Settings

DISTANCES = category_distances(read_category_graph())


def entry(lemma, *uses):
    """Each use is a count and its slots: `40 np:obj=food/soup,bread prt:up`."""
    frames = defaultdict(list)
    for use in uses:
        count, *written = use.split()
        slots = dict(sorted(each.partition("=")[::2] for each in written))
        typed = {slot: filler.partition("/")[::2] for slot, filler in slots.items() if filler}
        heads = {
            slot: dict.fromkeys(nouns.split(","), int(count) / len(nouns.split(",")))
            for slot, (_, nouns) in typed.items()
            if nouns
        }
        categories = {slot: category for slot, (category, _) in typed.items()}
        frames[" ".join(slots)].append(Frame(categories, int(count), heads))
    schemata = tuple(
        Schema(
            key=key,
            count=sum(frame.count for frame in own),
            status="kept",
            score=1,
            sources={},
            frames=tuple(own),
        )
        for key, own in frames.items()
    )
    bare = Entry("xx", lemma, sum(schema.count for schema in schemata), schemata, ())
    return with_meanings(replace(bare, schemata=tuple(aggregate(schemata, DISTANCES, Settings()))))


def meanings(lemma, *uses):
    return [(meaning.label, meaning.count) for meaning in entry(lemma, *uses).meanings]


def test_a_particle_or_a_reflexive_marker_is_a_meaning_however_rare():
    assert meanings("give", "50 np:subj=person", "1 np:subj=person prt:up") == [
        ("give", 50),
        ("give up", 1),
    ]
    assert meanings("uczyć", "2 np:nom=person", "3 np:nom=person sie") == [
        ("uczyć się", 3),
        ("uczyć", 2),
    ]


def test_an_omitted_or_an_added_slot_makes_no_meaning():
    assert meanings(
        "buy",
        "100 np:subj=person np:obj=food/bread,milk",
        "60 np:subj=person np:obj=food/bread,milk prepnp:for=person",
        "60 np:subj=person",
    ) == [("buy (bread, milk)", 220)]


@pytest.mark.parametrize(("uses", "expected"), [(40, 2), (10, 1)])
def test_a_complement_in_place_of_the_usual_one_needs_enough_uses(uses, expected):
    found = meanings(
        "look",
        "100 np:subj=person prepnp:at=artifact/map,wall",
        f"{uses} np:subj=person prepnp:for=artifact/key,coat",
    )
    assert len(found) == expected


def test_an_idiom_is_named_after_its_one_noun():
    assert meanings(
        "take",
        "100 np:subj=person np:obj=food/bread,milk,tea",
        "40 np:subj=event np:obj=location/place",
    ) == [("take (bread, milk)", 100), ("take (place)", 40)]


def test_the_commonest_noun_of_a_rival_complement_is_no_idiom():
    assert meanings(
        "grać",
        "200 np:nom=person np:acc=communication/rola,komedia",
        "35 np:nom=person prepnp:w:acc=artifact/karta",
        "40 np:nom=person prepnp:w:acc=time/szachy,wint",
    ) == [("grać (komedia, rola)", 200), ("grać w (szachy, wint)", 75)]


def test_realms_are_meanings_only_if_their_schemata_differ():
    guests = "100 np:nom=person np:acc=person/gość,dziecko"
    talks = "60 np:nom=person np:acc=act/wojna,walka"
    assert len(meanings("widzieć", guests, talks)) == 1
    assert meanings("prowadzić", guests + " xp:adl", talks) == [
        ("prowadzić (dziecko, gość)", 100),
        ("prowadzić (walka, wojna)", 60),
    ]


@pytest.mark.parametrize(("subjects", "expected"), [("glass,vase", 1), ("wire,rope", 2)])
def test_shared_nouns_keep_an_alternation_in_one_meaning(subjects, expected):
    found = meanings(
        "break",
        "100 np:subj=person np:obj=artifact/glass,vase",
        f"60 np:subj=artifact/{subjects}",
    )
    assert len(found) == expected


def test_predicates_are_meanings_and_those_of_an_object_are_one():
    assert meanings(
        "get",
        "60 np:subj=person np:obj=communication/letter,note",
        "9 np:subj=person adjp",
        "4 np:subj=person np:obj=person/child,guest infp",
        "3 np:subj=person np:obj=person/child,guest adjp",
    ) == [("get (letter, note)", 60), ("get + adjp", 9), ("get (child, guest) + infp", 7)]


def test_the_noun_of_a_verb_that_mostly_takes_infinitives_stands_for_one():
    assert meanings(
        "begin", "100 np:subj=person infp", "50 np:subj=person np:obj=act/work,war"
    ) == [("begin + infp", 150)]


def test_a_label_has_the_category_where_no_noun_is_typical():
    assert meanings("meet", "80 np:subj=person np:obj=person") == [("meet (person)", 80)]


def test_a_use_gets_its_frames_meaning_or_else_its_schemas_commonest():
    take = entry(
        "take",
        "40 np:subj=event np:obj=location/place",
        "100 np:subj=person np:obj=food/bread,milk,tea",
    )
    found = [meaning_of(take, "np:obj np:subj", frame) for frame in (0, 1, None)]
    assert found == [1, 0, 0]
    assert meaning_of(take, "np:subj", 0) is None


FILLERS = st.sampled_from(["person", "artifact/door", "food/tea,soup", "time/day", "unknown"])
SLOTS = st.tuples(
    FILLERS.map("np:subj={}".format),
    st.just("") | FILLERS.map("np:obj={}".format),
    st.just("") | FILLERS.map("prepnp:on={}".format),
    st.sampled_from(["", "", "infp", "adjp", "sentp:that", "prt:up", "refl"]),
).map(" ".join)
ENTRIES = st.dictionaries(SLOTS, st.sampled_from([1, 5, 40, 200]), max_size=15).map(
    lambda uses: entry("verb", *(f"{count} {slots}" for slots, count in uses.items()))
)


@given(ENTRIES)
def test_meanings_partition_the_compound_frames(verb):
    counts = {
        (schema.key, position): compound.count
        for schema in verb.schemata
        for position, compound in enumerate(schema.compound_frames)
    }
    assert sorted(member for each in verb.meanings for member in each.members) == sorted(counts)
    assert len({meaning.label for meaning in verb.meanings}) == len(verb.meanings)
    assert list(verb.meanings) == sorted(verb.meanings, key=lambda meaning: -meaning.count)
    for meaning in verb.meanings:
        assert meaning.count == sum(counts[member] for member in meaning.members)
        assert len({markers_of(key) for key, _ in meaning.members}) == 1


@given(ENTRIES, st.data())
def test_the_order_of_schemata_does_not_matter(verb, data):
    shuffled = tuple(data.draw(st.permutations(verb.schemata)))
    other = with_meanings(msgspec.structs.replace(verb, schemata=shuffled))
    assert other.meanings == verb.meanings
