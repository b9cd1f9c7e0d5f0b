"""A decision about a use stays with that use, wherever a load or another decision takes it."""

from phraseology import OWN_LIST, TAKING
from senses import PUBLISHED, SPENT, with_object, wydal
from sentences import conllu, parsed_again


def pinned(lexicon, verb):
    """The schema and the id of each pinned example, which the lines agree with."""
    schemata = lexicon.entry(verb).all_schemata
    found = [(s.key, each.id) for s in schemata for each in s.examples if each.pinned]
    assert found == [(line.schema, line.id) for line in lexicon.concordance(verb) if line.pinned]
    assert lexicon.resting() == []
    return found


def drinking(number, rest=""):
    return (
        f"Jan{number} PROPN 2 nsubj Nom; pił/pić VERB 0 root He; kawę/kawa NOUN 2 obj Acc; {rest}"
    )


def test_labels_pins_and_misparses_follow_their_uses_into_another_parse(lexicon, write):
    text = wydal(SPENT + PUBLISHED, times=2)
    lexicon.load(write("a.conllu", text), "pl")
    first, second = with_object(lexicon, "grosz")
    lexicon.decide("add-meaning", "wydać", value="spend")
    lexicon.decide("assign", "wydać", meaning="spend", uses=first)
    lexicon.decide("pin", "wydać", value=first)
    lexicon.decide("misparse", "wydać", uses=second)

    lexicon.load(write("a.conllu", parsed_again(text)), "pl", replace=True)
    (labelled,) = lexicon.concordance("wydać", meaning="spend")
    (misparsed,) = lexicon.concordance("wydać", placed_by="misparse")
    assert (labelled.text, misparsed.text) == ("ojciec0 wydał grosz .", "brat1 wydał grosz .")
    assert (
        pinned(lexicon, "wydać") == [("np:acc np:nom", labelled.id)] != [("np:acc np:nom", first)]
    )
    lexicon.decide("unassign", "wydać", uses=labelled.id)
    assert lexicon.entry("wydać").meaning_named("spend").count == 0


def test_a_load_reports_a_misparse_whose_sentence_it_has_changed(lexicon, write):
    lexicon.load(write("a.conllu", conllu(drinking(1), drinking(2))), "pl")
    made = lexicon.decide("misparse", "pić", uses=lexicon.concordance("pić", text="Jan1")[0].id)
    text = conllu(drinking(1, "rano ADV 2 advmod"), drinking(2))
    assert lexicon.load(write("a.conllu", text), "pl", replace=True).build.resting == (made,)


def test_a_pin_follows_its_use_to_the_schema_that_a_load_gives_it(lexicon, write):
    from_a_cup = "z ADP 5 case; kubka/kubek NOUN 2 obl Gen"
    lexicon.load(
        write("a.conllu", conllu(*map(drinking, range(20)), drinking(20, from_a_cup))), "pl"
    )
    (line,) = lexicon.concordance("pić", text="kubka")
    lexicon.decide("pin", "pić", value=line.id)
    assert pinned(lexicon, "pić") == [("np:acc np:nom", line.id)]
    lexicon.load(write("b.conllu", conllu(*(drinking(n, from_a_cup) for n in range(30, 90)))), "pl")
    assert pinned(lexicon, "pić") == [("np:acc np:nom prepnp:z:gen", line.id)]


def test_a_pin_follows_its_use_into_an_idiom_and_out_of_it(lexicon, write):
    lexicon.load(write("a.conllu", TAKING), "pl", idioms=write("idioms.tsv", OWN_LIST))
    (sword,) = lexicon.concordance("brać", filler="miecz")
    part = lexicon.concordance("brać", idiom="brać udział")[0]
    for line in (sword, part):
        lexicon.decide("pin", "brać", value=line.id)
    lexicon.decide("add-idiom", "brać", value="miecz")
    lexicon.decide("reject-idiom", "brać", value="udział")
    assert {use: "=" in key for key, use in pinned(lexicon, "brać")} == {
        sword.id: True,
        part.id: False,
    }


def test_a_decision_on_one_of_two_identical_sentences_says_that_it_concerns_both(lexicon, write):
    lexicon.load(write("a.conllu", conllu(drinking(1), drinking(2), drinking(1))), "pl")
    twice, once, _ = (line.id for line in lexicon.concordance("pić", order="document"))
    assert "concerns" not in lexicon.decide("pin", "pić", value=once).summary
    assert "concerns 2 uses" in lexicon.decide("misparse", "pić", uses=twice).summary
