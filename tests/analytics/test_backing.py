"""Every slot of a kept schema is backed by its uses, and a place is listed in one way."""

import random

import polars as pl
import pytest
from corpora import counts

from valgraph.analytics import pipeline
from valgraph.jobs.extract import extract
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.entries.schemata import CompoundFrame, Schema
from valgraph.model.grammar.slots import schema_key, slots_of
from valgraph.views import summaries
from valgraph.views.verdicts import worded

POLISH = knowledge_from("pl")
PLACES = ["pole", "łąka", "ulica", "droga", "ogród", "dolina", "plac", "brzeg", "ścieżka", "bagno"]
OBLIQUES = ("np:acc", "np:dat", "np:inst", "prepnp:z:gen", "prepnp:do:gen", "prepnp:o:loc", "infp")


def entries_of(*paths):
    rows = pl.concat(extract(path, "pl").observations for path in paths)
    rows = rows.with_columns(source=pl.lit("a")).with_row_index("row")
    fit, counted = pipeline.count(rows, POLISH)
    return {entry.lemma: entry for entry in pipeline.entries(counted, fit, POLISH, worded)[0]}


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    """The demo, and made-up verbs that seldom show anything but their subject."""
    draw = random.Random(0)
    rows = [("kichnąć", "np:nom", 200), ("kichnąć", "np:nom prepnp:z:gen", 12)]
    for number in range(40):
        verb = f"{'bcdfg'[number % 5]}{'klmnprst'[number // 5]}umkać"
        rows.append((verb, "np:nom", draw.choice([5, 50, 300])))
        rows += [
            (verb, schema_key(["np:nom", *draw.sample(OBLIQUES, size)]), draw.randint(1, 40))
            for size in (1, 1, 2, 3)
        ]
    path = tmp_path_factory.mktemp("backing") / "a.tsv"
    path.write_text(counts(*rows, columns="verb schema count"), "utf-8")
    return entries_of(DEMO, path)


def keys(entry):
    return [schema.key for schema in entry.schemata]


def test_no_slot_is_lacking_in_four_uses_of_five(entries):
    schemata = [(verb, each) for verb, entry in entries.items() for each in entry.schemata]
    assert sum(bool(each.optional_slots) for _, each in schemata) > 20
    assert [
        (verb, each.key, slot)
        for verb, each in schemata
        for slot, count in each.slot_counts.items()
        if count <= (each.count / 5 if each.count >= 20 else 0)
    ] == []


def test_a_verb_that_mostly_stands_bare_has_that_schema(entries):
    assert keys(entries["kichnąć"])[0] == "np:nom"
    assert entries["kichnąć"].schemata[0].count >= 200


def test_an_adverbial_has_no_twin_with_one_of_its_forms(entries):
    spelt_out = [
        (verb, schema_key(form if each == slot else each for each in slots_of(key)))
        for verb, entry in entries.items()
        for key in keys(entry)
        for slot in slots_of(key)
        if slot in ("xp:locat", "xp:adl", "xp:abl", "xp:perl")
        for form in POLISH.adverbials[slot.removeprefix("xp:")]
    ]
    assert spelt_out
    assert [(verb, key) for verb, key in spelt_out if key in keys(entries[verb])] == []


def test_a_path_in_several_forms_is_one_slot_and_in_one_form_keeps_its_preposition(write):
    rows = [
        ("brnąć", "np:nom prepnp:przez:acc", "chłopiec|las", 30),
        # Thirty uses with one noun would be an idiom.
        *(("brnąć", "np:nom prepnp:po:loc", f"on|{place}", 3) for place in PLACES),
        ("brnąć", "np:nom prepnp:wzdłuż:gen", "chłopiec|rzeka", 20),
        ("brnąć", "np:nom", "chłopiec", 20),
        ("dreptać", "np:nom prepnp:po:loc", "chłopiec|pokój", 20),
        ("dreptać", "np:nom prepnp:po:loc", "chłopiec|ulica", 10),
        ("dreptać", "np:nom", "chłopiec", 100),
    ]
    found = entries_of(DEMO, write("a.tsv", counts(*rows, columns="verb schema heads count")))
    for verb, slot, count in (("brnąć", "xp:perl", 80), ("dreptać", "prepnp:po:loc", 30)):
        assert sum(each.slot_counts.get(slot, 0) for each in found[verb].schemata) == count


def test_optional_slots_are_marked_with_the_uses_that_have_them():
    evidence = {"without np:dat": 60, "without np:acc": 2}
    schema = Schema(
        key="np:acc np:dat np:nom", count=100, status="kept", score=1, sources={}, evidence=evidence
    )
    assert schema.slot_counts == {"np:acc": 98, "np:dat": 40, "np:nom": 100}
    assert summaries.heading(schema) == "np:acc np:dat np:nom [np:dat optional: in 40]"


def test_a_compound_frame_says_how_many_uses_have_its_categories():
    compound = CompoundFrame({"np:acc": {"act": 9, "event": 6}, "np:nom": {"person": 2}}, 15, (0,))
    assert summaries.compound_cells(compound) == ["act, event", "person (in 2)"]
    assert compound.with_unknown()["np:nom"] == {"person": 2, "unknown": 13}
