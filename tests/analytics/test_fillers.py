"""Slot profiles, against their formulas."""

import math

import polars as pl
import pytest
from scipy.stats import entropy

from valgraph.analytics.uses.fillers import covering_concepts, fillers, selectional_strength

COLUMNS = dict.fromkeys(("verb", "head", "kind", "category", "conjuncts"), pl.String)
DRINKS = ("tea", "wine", "beer", "milk")
POTIONS = ("pill", "drug", "syrup")
THINGS = ("car", "house", "road", "door", "wall", "roof")
ABOVE = (
    dict.fromkeys(DRINKS, ("entity", "food", "beverage"))
    | dict.fromkeys(POTIONS, ("entity", "medicine"))
    | dict.fromkeys(THINGS, ("entity", "artifact"))
    | {"bread": ("entity", "food")}
)
TAXONOMY = pl.DataFrame(
    [(word, concept, 1.0, depth) for word in ABOVE for depth, concept in enumerate(ABOVE[word])],
    schema=["lemma", "concept", "weight", "depth"],
    orient="row",
)


def objects(*lines):
    table = pl.DataFrame(list(lines), schema=COLUMNS | {"count": pl.Float64}, orient="row")
    return table.with_columns(
        schema=pl.lit("np:obj np:subj"), slot=pl.lit("np:obj"), certainty=pl.lit("known")
    )


def nouns(verb, heads, category=None, count=3):
    return [(verb, head, "noun", category, None, count) for head in heads]


CORPUS = objects(
    *nouns("drink", DRINKS, "food", 5),
    *nouns("drink", POTIONS, "artifact", 2),
    *(
        line
        for verb in ("see", "own", "paint")
        for line in nouns(verb, (*THINGS, "bread"), "artifact")
    ),
    *nouns("sip", DRINKS[:2], "food", 1),
)


def test_log_dice_puts_the_typical_before_the_frequent_and_what_was_seen_once_last():
    slots = objects(
        *nouns("drink", ["water"], count=6),
        *nouns("drink", ["tea"], count=3),
        *nouns("drink", ["kumis"], count=1),
        *nouns("see", ["water"], count=94),
    )
    found = fillers(slots).filter(verb="drink")
    assert found["head"].to_list() == ["tea", "water", "kumis"]
    expected = [14 + math.log2(2 * both / (10 + word)) for both, word in ((3, 3), (6, 100), (1, 1))]
    assert found["log_dice"].to_list() == pytest.approx(expected, abs=0.005)


def test_rare_words_that_no_wordnet_has_come_last():
    odd = objects(*nouns("drink", ["teaa"], count=4), *nouns("drink", ["kumis"], count=5))
    slots = pl.concat(
        [objects(*nouns("drink", ["tea"], count=1)), odd.with_columns(certainty=pl.lit("guessed"))]
    )
    assert fillers(slots)["head"].to_list() == ["kumis", "tea", "teaa"]


def test_conjuncts_and_adverbs_are_fillers_but_pronouns_and_names_are_not():
    slots = objects(
        ("see", "tea", "noun", None, "milk;tea", 1),
        ("see", "well", None, None, None, 1),
        ("see", "she", "pronoun", None, None, 1),
        ("see", "Ann", "name", None, None, 1),
        ("see", None, "implied", None, None, 1),
    )
    assert dict(fillers(slots).select("head", "count").rows()) == {"tea": 1, "milk": 1, "well": 1}


def test_selectional_strength_is_a_smoothed_divergence():
    prior = [22 / 91, 69 / 91]
    own = {"drink": (20, 6), "see": (0, 21), "sip": (2, 0)}
    found = dict(selectional_strength(CORPUS).select("verb", "strength").rows())
    for verb, counts in own.items():
        smoothed = [count + 20 * share for count, share in zip(counts, prior, strict=True)]
        assert found[verb] == pytest.approx(entropy(smoothed, prior, base=2), abs=0.005)
    assert found["sip"] < 0.05


def test_concepts_are_specific_and_not_nested_and_need_evidence():
    found = covering_concepts(fillers(CORPUS), TAXONOMY)
    assert found.select("verb", "concept", "share").rows() == [
        ("drink", "beverage", 0.77),
        ("drink", "medicine", 0.23),
    ]


@pytest.mark.parametrize(
    "profile",
    [fillers, selectional_strength, lambda slots: covering_concepts(fillers(slots), TAXONOMY)],
)
def test_profiles_ignore_order_and_take_empty_tables(profile):
    found = profile(CORPUS)
    assert profile(CORPUS.reverse()).equals(found)
    assert profile(CORPUS.clear()).schema == found.schema


def test_a_language_without_categories_has_only_fillers():
    slots = CORPUS.with_columns(category=pl.lit("unknown"))
    assert selectional_strength(slots).is_empty()
    assert covering_concepts(fillers(slots), TAXONOMY.clear()).is_empty()
    assert covering_concepts(fillers(slots.filter(verb="see")), TAXONOMY).is_empty()
