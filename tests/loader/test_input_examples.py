"""Which sentences are kept as examples, and where their verbs and slots stand."""

import unicodedata

import pytest
from sentences import conllu, transitive

from valgraph import extract

GIRL = conllu(
    """Mała/mały ADJ 2 amod Nom; dziewczynka NOUN 3 nsubj Nom; czeka/czekać VERB 0 root Fin Pres
    na ADP 6 case; żółty ADJ 6 amod Acc; autobus NOUN 3 obl:arg Acc; . PUNCT 3 punct"""
)
GIRL_SPANS = ["czeka", "Mała dziewczynka", "na żółty autobus"]


@pytest.fixture
def examples(write):
    def of(text, lang="pl"):
        table = extract(write("a.conllu", text), lang, strict=True).observations
        return table.drop_nulls("text").sort("rank").to_dicts()

    return of


def spans(example):
    edges = zip(example["starts"], example["ends"], strict=True)
    return [None if start is None else example["text"][start:end] for start, end in edges]


def test_an_example_has_its_id_and_the_spans_of_verb_and_slots(examples):
    (example,) = examples(GIRL)
    assert example["schema"] == "np:nom prepnp:na:acc"
    assert example["sentence_id"] == "s1"
    assert example["text"] == "Mała dziewczynka czeka na żółty autobus."
    assert spans(example) == GIRL_SPANS


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", GIRL),
        GIRL.replace(" czeka ", "  czeka\u00a0"),
        GIRL.replace("# text = Mała", "# text = Całkiem inna"),
        GIRL.replace("# text = Mała", "# text = Mała\t"),
        GIRL.replace("# text", "# text_en"),
        conllu("😀 SYM 0 root") + GIRL,
    ],
    ids=["decomposed", "spaces", "another text", "tab", "no text", "emoji before"],
)
def test_spans_hold_whatever_the_text_comment_is(text, examples):
    assert spans(*examples(text)) == GIRL_SPANS


def test_words_of_a_multiword_token_stand_where_the_token_does(examples):
    text = conllu(
        """Kupił/kupić VERB 0 root Fin Past; em/być AUX 1 aux:clitic 1 Sing
        nowy ADJ 4 amod Acc; dom NOUN 1 obj Acc; . PUNCT 1 punct"""
    )
    text = text.replace("Kupił em", "Kupiłem").replace(
        "\n1\t", "\n1-2\tKupiłem" + "\t_" * 8 + "\n1\t"
    )
    for variant in (text, text.replace("# text", "# gloss")):
        (example,) = examples(variant)
        assert example["text"] == "Kupiłem nowy dom."
        assert spans(example) == ["Kupiłem", "nowy dom", None]


def test_a_slot_covers_its_whole_phrase(examples):
    text = conllu(
        """Chłopiec/chłopiec NOUN 2 nsubj Nom; chce/chcieć VERB 0 root Fin Pres
        czytać VERB 2 xcomp Inf; książki/książka NOUN 3 obj Acc; . PUNCT 2 punct"""
    )
    assert {example["verb"]: spans(example) for example in examples(text)}["chcieć"] == [
        "chce",
        "czytać książki",
        "Chłopiec",
    ]


def test_a_phrase_that_holds_the_verb_is_marked_by_its_head(examples):
    text = conllu(
        """Stary/stary ADJ 2 amod Nom; dom NOUN 0 root Nom; kupiony/kupić ADJ 2 acl Part Pass Nom
        przez ADP 5 case; ojca/ojciec NOUN 3 obl:agent Acc; . PUNCT 2 punct"""
    )
    assert spans(*examples(text)) == ["kupiony", "dom", "przez ojca"]


def bought(subject, thing):
    return transitive(subject, "kupił/kupić", thing)


def test_every_use_is_kept_and_three_are_the_best(write):
    good = [bought("Nauczyciel", thing) for thing in ("samochód", "telewizor", "fortepian")]
    poor = [
        bought("Jan", "dom"),
        bought("nauczyciel", "samochód"),
        bought("Nauczyciel", "samochód").rpartition(";")[0],
        bought("Nauczyciel", "samochód" * 15),
        bought("Nauczyciel", "cokolwiek").replace("cokolwiek NOUN", "cokolwiek PRON"),
    ]
    table = extract(write("a.conllu", conllu(*poor, *good, good[0])), "pl").observations
    assert table["count"].sum() == table["text"].count() == 9
    assert sorted(table.unique("text").sort("rank")["text"][:3]) == [
        f"Nauczyciel kupił {thing}." for thing in ("fortepian", "samochód", "telewizor")
    ]


@pytest.mark.parametrize(
    "sentence",
    [bought("Jan", "a" * 300), transitive("_/Jan", "_/kupić", "_/dom")],
    ids=["too long", "forms withheld"],
)
def test_some_sentences_count_but_are_no_examples(sentence, write):
    table = extract(write("a.conllu", conllu(sentence)), "pl").observations
    assert table.select("verb", "count", "rank").rows() == [("kupić", 1, None)]
    assert table["text"].count() == 1
