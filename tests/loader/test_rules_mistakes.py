"""Rules that put right what parsers get wrong: fused pronouns, and objects called subjects."""

import pytest
from sentences import assert_uses, examples, observed

POLISH = """
a fused pronoun that was taken for an object
Jan PROPN 2 nsubj Nom; czekał/czekać VERB 0 root He; nań/on PRON 2 obj Acc
> czekać np:nom=Jan prepnp:na:acc=on

one that was taken for a noun, with a capital
Doń/doń NOUN 2 nsubj Nom; podszedł/podejść VERB 0 root He
> podejść np:nom prepnp:do:gen=on

one that was taken for a preposition
Spojrzał/spojrzeć VERB 0 root He; nań/nań ADP 3 case; ojciec NOUN 1 nsubj Nom
> spojrzeć np:nom=ojciec prepnp:na:acc=on

one that names the agent of a passive
Został/zostać AUX 3 aux:pass He; przezeń/on PRON 3 obl; otoczony/otoczyć ADJ 0 root Part Pass
> otoczyć np:acc np:nom=on

one that the treebank has split
Czekał/czekać VERB 0 root He; na ADP 3 case; ń/on PRON 1 obl Acc
> czekać np:nom prepnp:na:acc=on

an accusative subject of a verb in the first person
Pannę/panna NOUN 2 nsubj Acc; spotykam/spotykać VERB 0 root IDo
> spotykać np:acc=panna np:nom

an accusative subject beside a nominative one
Pannę/panna NOUN 2 nsubj Acc; spotkał/spotkać VERB 0 root He; Jan PROPN 2 nsubj Nom
> spotkać np:acc=panna np:nom=Jan

a pronoun that is never a subject
Spotkał/spotkać VERB 0 root He; go/on PRON 1 nsubj Acc PronType=Prs
> spotkać np:acc=on np:nom

an accusative that may well be a nominative
Zapadł/zapaść VERB 0 root He; zmrok NOUN 1 nsubj Acc
> zapaść np:nom=zmrok

a man in the genitive, beside a verb in the first person
Spotykam/spotykać VERB 0 root IDo; pana/pan NOUN 1 nsubj Gen Hum
> spotykać np:gen=pan np:nom

a plural accusative beside a singular verb
Spotkała/spotkać VERB 0 root She; kobiety/kobieta NOUN 1 nsubj Acc Plur
> spotkać np:acc=kobieta np:nom

a man after a preposition whose genitive is for times
Uchodził/uchodzić VERB 0 root He; za ADP 3 case; księcia/książę NOUN 1 obl Gen Hum
> uchodzić np:nom prepnp:za:acc

a name that the tagger took for a genitive
Wpadła/wpaść VERB 0 root She; Bertocha PROPN 1 nsubj Gen Hum Sing
> wpaść np:nom=Bertocha
"""


@examples(POLISH)
def test_polish(write, sentence, uses):
    assert_uses(observed(write, "pl", sentence), uses)


@pytest.mark.parametrize(
    ("lang", "sentence", "use"),
    [
        ("cs", "Čekal/čekat VERB 0 root He; naň PRON 1 obj Acc", "čekat np:nom prepnp:na:acc=on"),
        (
            "de",
            "Er/er PRON 2 nsubj Nom; wartet/warten VERB 0 root Does; darauf ADV 2 advmod",
            "warten np:nom prepnp:auf:acc=das",
        ),
        ("es", "Habla/hablar VERB 0 root Does; conmigo PRON 1 obj", "hablar np:subj prepnp:con=yo"),
        ("es", "Consigo/conseguir VERB 0 root IDo; pan NOUN 1 obj", "conseguir np:obj np:subj"),
    ],
)
def test_other_languages_have_fused_pronouns(write, lang, sentence, use):
    assert_uses(observed(write, lang, sentence), [use])
