"""Alternations and nearest verbs, on small made-up corpora."""

import polars as pl
import pytest

from valgraph.analytics.relations.alternations import Marking, alternations
from valgraph.analytics.relations.similarity import features, nearest_verbs
from valgraph.loader.profile import load_profile

MARKING = Marking(*map(load_profile("en").alternations.get, ("recipients", "means")))
WORDS = {
    "person": ("man", "woman", "child"),
    "artifact": ("glass", "vase", "window"),
    "food": ("soup", "bread", "cake"),
    "cognition": ("art", "physics", "idea"),
    "communication": ("letter", "note", "news"),
}
SLOTS = dict.fromkeys(("verb", "schema", "slot", "head", "category"), pl.String)


def corpus(*uses):
    """Each use is a verb and its slots, such as `np:obj=food`, filled in turn by every word."""
    rows, slots = [], []
    for number, use in enumerate(uses):
        verb, *written = use.split()
        categories = dict(sorted(each.partition("=")[::2] for each in written))
        schema = " ".join(categories)
        rows.append((verb, schema, 24.0))
        slots += [
            (verb, schema, slot, head, category or None, 3 * number + turn)
            for slot, category in categories.items()
            for turn, head in enumerate(WORDS.get(category, [None] * 3))
        ]
    return (
        pl.DataFrame(rows, schema=["verb", "schema", "count"], orient="row"),
        pl.DataFrame(slots, schema=SLOTS | {"row": pl.UInt32}, orient="row").with_columns(
            kind=pl.when(pl.col("head").is_not_null()).then(pl.lit("noun")),
            conjuncts=pl.lit(None, pl.String),
            count=8.0,
        ),
    )


ENGLISH = corpus(
    "break np:subj=person np:obj=artifact",
    "break np:subj=artifact",
    "eat np:subj=person np:obj=food",
    "eat np:subj=person",
    "marry np:subj=person np:obj=person",
    "marry np:subj=person",
    "send np:subj=person np:obj=communication np:iobj=person",
    "send np:subj=person np:obj=communication prepnp:to=person",
    "send np:subj=person np:obj=communication prepnp:from=person",
    "load np:subj=person np:obj=artifact prepnp:with=food",
    "load np:subj=person np:obj=food prepnp:on=artifact",
)


def test_moved_fillers_are_found_and_omitted_slots_are_not():
    assert alternations(*ENGLISH, MARKING).select("verb", "kind", "fillers").rows() == [
        ("break", "np:obj → np:subj", ["glass", "vase", "window"]),
        ("load", "np:obj → prepnp:on", ["glass", "vase", "window"]),
        ("send", "np:iobj → prepnp:to", ["letter", "news", "note"]),
    ]


def test_the_fillers_choose_between_the_converse_and_the_antipassive():
    polish = corpus(
        "interesować np:nom=cognition np:acc=person",
        "interesować np:nom=person np:inst=cognition sie",
        "rzucać np:nom=person np:acc=artifact",
        "rzucać np:nom=person np:inst=artifact sie",
    )
    assert alternations(*polish, MARKING).select("verb", "first", "kind").rows() == [
        ("interesować", "np:acc np:nom", "np:nom → np:inst sie"),
        ("rzucać", "np:acc np:nom", "np:acc → np:inst sie"),
    ]


def kinds(*uses):
    return alternations(*corpus(*uses), Marking(means=["np:inst"])).select("verb", "kind").rows()


def test_a_few_moved_things_are_found_among_many_persons():
    rising = ["podnieść np:nom=person np:acc=artifact", *["podnieść np:nom=person sie"] * 9]
    assert kinds(*rising) == []
    assert kinds(*rising, "podnieść np:nom=artifact sie") == [("podnieść", "np:acc → np:nom sie")]


def test_a_verb_of_feeling_needs_no_shared_word():
    assert kinds(
        "martwić np:nom=communication np:acc=person",
        "martwić np:nom=person np:inst=cognition sie",
        "witać np:nom=person np:acc=person",
        "witać np:nom=person np:inst=cognition sie",
    ) == [("martwić", "np:nom → np:inst sie")]


def test_a_means_may_become_the_subject():
    assert kinds(
        "zalać np:nom=person np:acc=artifact np:inst=food",
        "zalać np:nom=food np:acc=artifact",
        "smarować np:nom=person np:acc=artifact np:inst=food",
        "smarować np:nom=person np:acc=artifact",
    ) == [("zalać", "np:inst → np:nom")]


@pytest.mark.parametrize("missing", ["category", "head"])
def test_either_lemmas_or_categories_show_the_causative(missing):
    rows, slots = ENGLISH
    found = alternations(rows, slots.with_columns(pl.lit(None, pl.String).alias(missing)))
    assert found.filter(kind="np:obj → np:subj")["verb"].to_list() == ["break"]


def nearest_of(rows, slots, k=8):
    return nearest_verbs(features(rows, slots), k)


def test_verbs_of_like_valence_are_nearest():
    nearest = nearest_of(
        *corpus(
            *(f"{verb} np:subj=person np:obj=food" for verb in ("bake", "cook", "eat")),
            *(f"{verb} np:subj=person prepnp:of=cognition" for verb in ("dream", "talk", "think")),
        ),
        k=2,
    )
    # Equal profiles have a cosine of 1, shrunk by 24 / (24 + 100).
    assert nearest.filter(verb="eat").rows() == [("eat", "bake", 0.19), ("eat", "cook", 0.19)]
