"""Cases and reflexive markers that a parser got wrong, in made-up corpora."""

import polars as pl
import pytest

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.analytics.repair.syncretism import fit_forms
from valgraph.model.tables.observations import PER_SLOT, complete, split_slots
from valgraph.model.tables.stages import Evidence
from valgraph.support.parts import Parts


def use(verb, schema, count, form=None, **others):
    """A use whose first slot has this form, and whose other slots are implied."""
    rest = schema.count(" ")
    filled = {"heads": form + "|_" * rest, "kinds": "noun" + "|implied" * rest} if form else {}
    row = {"verb": verb, "schema": schema, "count": count, "voice": "active", "negated": False}
    return row | filled | {"head_forms": filled.get("heads")} | others


def evidence_of(rows):
    return Evidence(rows.drop(*PER_SLOT), split_slots(rows))


def table(uses):
    return complete(pl.DataFrame(uses, infer_schema_length=None)).with_row_index("row")


def repaired(*uses):
    pipeline.repair(parts := Parts([evidence_of(table(uses))]))
    return parts[0]


def schemata(evidence, verb):
    return evidence.uses.filter(verb=verb)["schema"].to_list()


ACC, GEN = "np:acc np:nom", "np:gen np:nom"
CASES = [
    *(use("widzieć", ACC, 60, "wodę"), use("widzieć", ACC, 30, "go")),
    use("widzieć", GEN, 3, "go"),
    *(use("szukać", GEN, 40, "chleba"), use("szukać", GEN, 20, "go")),
    *(use("szukać", ACC, 10, "go"), use("szukać", ACC, 1, "wodę")),
    *(use("dotknąć", ACC, 10, "wodę"), use("dotknąć", GEN, 10, "chleba")),
    *(use("dotknąć", ACC, 5, "go"), use("dotknąć", GEN, 5, "go")),
    *(use("zapaść", "np:nom", 50, "cisza"), use("zapaść", "np:nom", 20, "zmrok")),
    use("zapaść", ACC, 5, "zmrok"),
    use("zapaść", ACC, 1, "zmrok", traits="_|speaker"),
    *(use("lubić", ACC, 20, "zmrok"), use("lubić", ACC, 20, "wodę")),
]
MARKERS = [
    *(use("bać", "np:gen np:nom sie", 95), use("bać", "np:nom", 3), use("bać", "_", 1)),
    use("bać", ACC, 1, cases="gen|_", negated=True),
    use("bać", ACC, 1, kinds="noun|implied", voice="passive"),
    *(use("mylić", "np:nom sie", 90), use("mylić", ACC, 10)),
    *(use("czekać", "np:nom", 200), use("czekać", "np:nom sie", 8)),
    *(use("minąć", "np:nom", 200), use("minąć", "np:nom prepnp:z:inst sie", 6)),
    *(use("myć", ACC, 200), use("myć", "np:nom sie", 8)),
]


@pytest.mark.parametrize(
    ("verb", "expected"),
    [
        ("szukać", [GEN, GEN, GEN, ACC]),
        ("widzieć", [ACC, ACC, ACC]),
        ("dotknąć", [ACC, GEN, ACC, GEN]),
        ("zapaść", ["np:nom", "np:nom", "np:nom", ACC]),
        ("lubić", [ACC, ACC]),
    ],
)
def test_an_ambiguous_form_takes_the_case_of_its_verbs_other_uses(verb, expected):
    assert schemata(repaired(*CASES), verb) == expected


@pytest.mark.parametrize(
    ("verb", "expected"),
    [
        ("bać", [f"{GEN} sie", "np:nom sie", "sie", f"{GEN} sie", "np:nom sie"]),
        ("mylić", ["np:nom sie", ACC]),
        ("czekać", ["np:nom", "np:nom"]),
        ("minąć", ["np:nom", "np:nom prepnp:z:inst sie"]),
        ("myć", [ACC, "np:nom sie"]),
    ],
)
def test_a_rare_twin_stays_only_with_a_valence_of_its_own(verb, expected):
    assert schemata(repaired(*MARKERS), verb) == expected


def test_slots_keep_their_positions_and_a_new_marker_comes_last():
    slots = repaired(*MARKERS).slots.filter(row=4).sort("position")
    assert slots.select("slot", "position").rows() == [("np:nom", 0), ("sie", 2)]


def test_counts_without_forms_and_voice_stay_as_they_are():
    uses = [each | {"head_forms": None, "voice": None} for each in CASES + MARKERS]
    assert repaired(*uses).uses["schema"].to_list() == [each["schema"] for each in uses]


def test_the_result_is_the_same_in_parts_and_in_any_order():
    rows = table(CASES + MARKERS).sample(fraction=1, shuffle=True, seed=1)
    pipeline.repair(parts := Parts(map(evidence_of, rows.partition_by("verb"))))
    assert parts.tally(lambda part: part.uses).sort("row").equals(repaired(*CASES, *MARKERS).uses)


def test_a_form_of_two_lemmas_is_judged_the_same_however_its_uses_are_dealt_out():
    seen = [
        ("damy", "dam", "acc", 3),
        *[("damy", "dama", "gen", 2)] * 2,
        ("kury", "kura", "gen", 9),
    ]
    in_parts = pl.DataFrame(seen, ["head_form", "head", "tagged", "count"], orient="row")
    in_parts = in_parts.with_columns(place=pl.lit(""))
    whole = in_parts.group_by("head_form", "head", "place", "tagged").sum()
    assert fit_forms(in_parts).equals(fit_forms(whole))


def test_extraction_keeps_the_forms_whose_case_the_verb_chooses(tmp_path):
    words = [
        "1 Jan Jan PROPN _ Case=Nom 2 nsubj",
        "2 szuka szukać VERB _ VerbForm=Fin 0 root",
        "3 go on PRON _ Case=Acc 2 obj",
        "4 w w ADP _ _ 5 case",
        "5 lesie las NOUN _ Case=Loc 2 obl",
        "6 od od ADP _ _ 7 case",
        "7 rana rano NOUN _ Case=Gen 2 obl",
    ]
    path = tmp_path / "a.conllu"
    path.write_text("".join(f"{word} _ _\n".replace(" ", "\t") for word in words) + "\n", "utf-8")
    assert extract(path, "pl").observations["head_forms"].to_list() == ["go|jan|_|lesie"]


ABOUT, FOR = "prepnp:o:loc", "prepnp:o:acc"
PREPOSITIONAL = [
    *(use("zapomnieć", ABOUT, 40, "domu"), use("zapomnieć", ABOUT, 8, "nas")),
    *(use("zapomnieć", FOR, 9, "nas"), use("zapomnieć", f"{FOR} {ABOUT}", 1, "nas")),
    *(use("prosić", FOR, 40, "wodę"), use("prosić", FOR, 8, "nas"), use("prosić", ABOUT, 3, "nas")),
    *(use("czekać", "prepnp:na:acc", 20, "wodę"), use("czekać", "prepnp:na:loc", 20, "domu")),
    *(use("czekać", "prepnp:na:acc", 5, "nas"), use("czekać", "prepnp:na:loc", 5, "nas")),
    use("walczyć", FOR, 5, "nas"),
]


@pytest.mark.parametrize(
    ("verb", "expected"),
    [
        ("zapomnieć", [ABOUT, ABOUT, ABOUT, f"{FOR} {ABOUT}"]),
        ("prosić", [FOR, FOR, FOR]),
        ("czekać", ["prepnp:na:acc", "prepnp:na:loc"] * 2),
        ("walczyć", [FOR]),
    ],
)
def test_the_case_after_a_preposition_is_repaired_unless_the_verb_has_both(verb, expected):
    assert schemata(repaired(*PREPOSITIONAL), verb) == expected
