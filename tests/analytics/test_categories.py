"""The rules, the guess and EM, which give each head its category."""

import polars as pl
import pytest

from valgraph.analytics.categorise.nouns import categorise, fit, noun_counts
from valgraph.loader.wordnets.category_tables import COLUMNS, category_table

PRONOUNS = {"kto": "person", "to": "unknown"}
POLISH = category_table("pl")
EMPTY = category_table("xx")
TEXTS = ("verb", "slot", "head", "kind", "trait", "category")


def fit_nouns(fillers, table):
    return fit(noun_counts(fillers), table)


def fillers(*rows):
    usual = {"verb": "widzieć", "slot": "np:acc", "kind": "noun", "count": 1.0}
    schema = dict.fromkeys(TEXTS, pl.String) | {"count": pl.Float64}
    return pl.DataFrame([usual | row for row in rows], schema)


def answers(rows, table, fitted=None):
    nouns = fit_nouns(rows if fitted is None else fitted, table)
    return categorise(rows, table, nouns, PRONOUNS).select("category", "certainty").rows()


@pytest.mark.parametrize(
    ("row", "answer"),
    [
        ({"head": "pies", "category": "food"}, ("food", "known")),
        ({"head": "pies", "category": "unknown"}, ("unknown", "unknown")),
        ({"head": "kto", "kind": "pronoun"}, ("person", "known")),
        ({"head": "to", "kind": "pronoun"}, ("unknown", "unknown")),
        ({"head": "to"}, ("unknown", "unknown")),
        ({"head": "on", "kind": "pronoun", "trait": "human"}, ("person", "guessed")),
        ({"kind": "implied", "trait": "speaker"}, ("person", "known")),
        ({"kind": "implied"}, ("unknown", "unknown")),
        ({"head": "pięć", "kind": "numeral"}, ("quantity", "known")),
        ({"head": "pięć", "kind": "numeral", "trait": "human"}, ("person", "guessed")),
        ({"head": "Warszawa", "kind": "name"}, ("location", "known")),
        ({"head": "Warszawa", "kind": "name", "trait": "human"}, ("person", "guessed")),
        ({"head": "Madzia", "kind": "name"}, ("person", "guessed")),
        ({"head": "guglowanie", "trait": "verbal"}, ("act", "guessed")),
        ({"head": "guglowatość"}, ("attribute", "guessed")),
        ({"head": "§§"}, ("unknown", "unknown")),
        ({"kind": None}, (None, None)),
    ],
    ids=str,
)
def test_rules_and_guesses(row, answer):
    assert answers(fillers(row), POLISH) == [answer]


def test_frequent_polish_nouns():
    right = {"pan": "person", "dom": "artifact", "oko": "body", "ręka": "body"}
    right |= {"książka": "communication", "pies": "animal", "czas": "time", "osoba": "person"}
    found = answers(fillers(*({"head": head} for head in right)), POLISH)
    assert found == [(category, "known") for category in right.values()]


def test_nothing_is_guessed_without_a_table():
    rows = fillers({"head": "radość"}, {"head": "Jan", "kind": "name"})
    assert answers(rows, EMPTY) == [("unknown", "unknown")] * 2
    assert answers(rows.clear(), EMPTY) == []


FOODS, PETS = [f"food{n}" for n in range(20)], [f"pet{n}" for n in range(20)]
FARM = pl.DataFrame(
    [(lemma, False, "food", 1.0) for lemma in (*FOODS, "duck", "goose")]
    + [(lemma, False, "animal", 1.0) for lemma in (*PETS, "duck", "goose")]
    + [("thing", False, "unknown", 1.0)],
    COLUMNS,
    orient="row",
)
SEEN = fillers(
    *({"verb": "eat", "head": head} for head in FOODS),
    *({"verb": "feed", "head": head} for head in PETS),
)


def test_a_slot_chooses_among_candidates_whether_or_not_it_has_seen_the_noun():
    ducks = fillers({"verb": "eat", "head": "duck"}, {"verb": "feed", "head": "duck"})
    for fitted in (SEEN, pl.concat([SEEN, ducks])):
        assert answers(ducks, FARM, fitted) == [("food", "known"), ("animal", "known")]


def test_a_noun_brings_the_evidence_of_its_other_verbs():
    elsewhere = fillers({"verb": "eat", "head": "duck"}, {"verb": "feed", "head": "goose"})
    found = answers(
        fillers({"head": "duck"}, {"head": "goose"}), FARM, pl.concat([SEEN, elsewhere])
    )
    assert found == [("food", "known"), ("animal", "known")]


def test_a_table_may_keep_a_noun_unknown():
    assert answers(fillers({"head": "thing"}), FARM) == [("unknown", "unknown")]


def test_the_order_of_rows_changes_nothing():
    heads = POLISH["lemma"].gather_every(100)
    rows = fillers(
        *(
            {"verb": f"v{n % 7}", "head": head + "ka" * (n % 2), "count": n / 7}
            for n, head in enumerate(heads)
        )
    )
    assert fit_nouns(rows, POLISH).in_slots.equals(
        fit_nouns(rows.reverse(), POLISH.reverse()).in_slots
    )
