"""Which fillers and examples an entry shows."""

import random

import pytest
from sentences import conllu, observed, transitive

import valgraph
from valgraph.views import summaries

BUYS = "kupił/kupić"
PLAIN = transitive("Nauczyciel/nauczyciel", BUYS, "samochód")
START = "Nauczyciel/nauczyciel NOUN 2 nsubj Nom; kupił/kupić VERB 0 root He"
PUZZLING = {
    "another case": "Pan/pan NOUN 3 nsubj Nom; nie PART 3 advmod; kupił/kupić VERB 0 root He;"
    "samochodu/samochód NOUN 3 obj Gen; . PUNCT 3 punct",
    "passive": "Samochód/samochód NOUN 3 nsubj:pass Nom; został/zostać AUX 3 aux:pass;"
    "kupiony/kupić ADJ 0 root Part Pass; . PUNCT 3 punct",
    "infinitive": PLAIN.replace(f"{BUYS} VERB 0 root Fin", "kupić VERB 0 root Inf"),
    "far apart": f"{START}; , PUNCT 2 punct; niestety PART 2 advmod; , PUNCT 2 punct;"
    "samochód NOUN 2 obj Acc; . PUNCT 2 punct",
    "a rare filler": transitive("Nauczyciel/nauczyciel", BUYS, "fortepian"),
    "no word": transitive("Nauczyciel/nauczyciel", BUYS, "samochodz"),
}


def observations(write, *documents):
    text = "".join(f"# newdoc id = d{n}\n{conllu(*each)}" for n, each in enumerate(documents))
    return valgraph.extract(write("a.conllu", text), "pl").observations


def schema_of(rows):
    (schema,) = valgraph.analyse(rows, "pl", filter="none")["kupić"].schemata
    return schema


def test_only_real_words_seen_twice_are_shown_and_all_are_counted(write):
    things = {"dom": 2, "chleb": 1, "kupować": 9, "samochodz": 9, "czytanie": 2}
    sentences = [
        transitive(f"Jan{n}", BUYS, thing) for thing, times in things.items() for n in range(times)
    ]
    schema = schema_of(observations(write, sentences))
    assert summaries.fillers(schema, "np:acc", everything=True) == "czytanie, dom"
    assert schema.fillers["np:acc"] == things


@pytest.mark.parametrize(
    ("word", "head"),
    [
        ("czytaniem/czytać", "czytanie"),
        ("Przyjęciach/przyjąć", "przyjęcie"),
        ("żądań/żądać", "żądanie"),
        ("mieszczanie/mieszczanin", "mieszczanin"),
    ],
)
def test_a_verbal_noun_has_its_own_citation_form(write, word, head):
    (row,) = observed(write, "pl", f"Lubi/lubić VERB 0 root Does; {word} NOUN 1 obj Acc Vnoun")
    assert row["heads"] == f"{head}|_"


def test_the_plainest_use_comes_first_in_any_order_of_rows(write):
    rows = observations(write, [*PUZZLING.values(), PLAIN])
    examples = schema_of(rows).examples
    assert examples[0].text == "Nauczyciel kupił samochód."
    order = random.Random(1).sample(range(len(rows)), len(rows))
    assert schema_of(rows[order]).examples == examples


def test_the_best_examples_are_from_different_documents(write):
    first = [
        transitive(f"{name}/nauczyciel", BUYS, "samochód") for name in ("Aaaaaaaaa", "Bbbbbbbbb")
    ]
    examples = schema_of(observations(write, first, [PUZZLING["far apart"]])).examples
    assert ["niestety" in each.text for each in examples] == [False, True, False]


def test_every_frame_has_an_example_even_if_its_sentence_is_long(write):
    things = [
        "pies",
        "chleb",
        "dom",
        "godzina",
        "las",
        "woda",
        "róża",
        "ręka",
        "pomysł",
        "gniew",
        "dolar",
        "rodzina",
    ]
    sentences = [transitive("Pan/pan", BUYS, thing) for thing in things]
    sentences.append(transitive(f"P{'a' * 300}/kot", BUYS, "chleb"))
    schema = schema_of(observations(write, sentences))
    assert len(schema.frames) > 8
    assert {each.frame for each in schema.examples} == set(range(len(schema.frames)))
