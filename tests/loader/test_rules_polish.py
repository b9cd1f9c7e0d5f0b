"""Polish, one phenomenon to a sentence. tests/sentences.py explains the notation."""

import pytest
from sentences import assert_uses, conllu, examples, observed

import valgraph

CASES = """
genitive of negation
Nie/nie PART 2 advmod:neg; kupił/kupić VERB 0 root He; mapy/mapa NOUN 2 obj Gen
> kupić np:acc=mapa np:nom

negation of a governing verb
Nie/nie PART 2 advmod:neg; chciał/chcieć VERB 0 root He; zacząć VERB 2 xcomp Inf
czytać VERB 3 xcomp Inf; listu/list NOUN 4 obj Gen
> chcieć infp np:nom
> zacząć infp np:nom
> czytać np:acc np:nom

negation on the auxiliary
Nie/nie PART 2 advmod:neg; będę/być AUX 3 aux IDo; jadł/jeść VERB 0 root He
zupy/zupa NOUN 3 obj Gen
> jeść np:acc np:nom

a truly genitive verb, negated
Nie/nie PART 2 advmod:neg; pilnował/pilnować VERB 0 root He; psa/pies NOUN 2 obj Gen
> pilnować np:gen np:nom

a reflexive verb keeps its genitive
Nie/nie PART 2 advmod:neg; boi/bać VERB 0 root Does; się PRON 2 expl:pv; psa/pies NOUN 2 obj Gen
> bać np:gen np:nom sie

a genitive of time is no object
Tego/ten DET 2 det Gen; dnia/dzień NOUN 4 obl Gen; nie PART 4 advmod; spał/spać VERB 0 root He
> spać np:gen np:nom

numeral object
Kupił/kupić VERB 0 root He; pięć NUM 3 nummod:gov Acc; map/mapa NOUN 1 obj Gen
> kupić np:acc=mapa np:nom

numeral subject
Przyszło/przyjść VERB 0 root It; kilku/kilka DET 3 det:numgov Acc; gości/gość NOUN 1 nsubj Gen
> przyjść np:nom=gość

numeral after a preposition
Czekał/czekać VERB 0 root He; na ADP 4 case; pięć NUM 4 nummod:gov Acc; pań/pani NOUN 1 obl Gen
> czekać np:nom prepnp:na:acc

numeral with a genitive verb
Szukał/szukać VERB 0 root He; pięciu/pięć NUM 3 nummod Gen; map/mapa NOUN 1 obj Gen
> szukać np:gen np:nom

approximate number
Przyszło/przyjść VERB 0 root It; około ADP 4 case; stu/sto NUM 4 nummod Gen
osób/osoba NOUN 1 nsubj Gen
> przyjść np:nom=osoba

partitive
Daj/dać VERB 0 root Fin 2; mi/ja PRON 1 iobj Dat; soku/sok NOUN 1 obj Gen
> dać np:acc=sok np:dat np:nom

an accusative labelled iobj
Ma/mieć VERB 0 root Does; kota/kot NOUN 1 iobj Acc
> mieć np:acc np:nom

existential nie ma
Nie/nie PART 2 advmod:neg; ma/mieć VERB 0 root Does; mleka/mleko NOUN 2 obj Gen
> być np:nom=mleko

nie ma with an owner
Ola PROPN 3 nsubj Nom; nie PART 3 advmod:neg; ma/mieć VERB 0 root Does; psa/pies NOUN 3 iobj Gen
> mieć np:acc=pies np:nom=Ola

nie ma with a dropped owner
Nie/nie PART 2 advmod:neg; ma/mieć VERB 0 root Does; racji/racja NOUN 2 iobj Gen
> mieć np:acc np:nom

nie było
Nie/nie PART 2 advmod:neg; było/być VERB 0 root It; prądu/prąd NOUN 2 nsubj Gen
> być np:nom=prąd

a repeated slot has the core dependent first
Fortunę/fortuna NOUN 2 obl Acc; kosztował/kosztować VERB 0 root He; ten DET 4 det Nom
remont NOUN 2 nsubj Nom; ojca/ojciec NOUN 2 obj Acc
> kosztować np:acc=ojciec np:acc#2=fortuna np:nom

of equal dependents the nearer comes first
W/w ADP 2 case; maju/maj NOUN 5 obl Loc; w ADP 4 case; lesie/las NOUN 5 obl Loc
spał/spać VERB 0 root He
> spać np:nom prepnp:w:loc=las prepnp:w:loc#2=maj
"""

SUBJECTS = """
dropped subject
Śpię/spać VERB 0 root IDo
> spać np:nom=_

dropped neuter subject
Płakało/płakać VERB 0 root It
> płakać np:nom

-no form
Zamknięto/zamknąć VERB 0 root Fin 0; sklep NOUN 1 obj Acc
> zamknąć np:acc np:nom

subjectless verb
Trzeba/trzeba VERB 0 root; wyjść VERB 1 xcomp Inf
> trzeba infp
> wyjść np:nom

genitive of a subjectless verb
Brakuje/brakować VERB 0 root Does; nam/my PRON 1 iobj Dat; soli/sól NOUN 1 nsubj Gen
> brakować np:dat np:gen

subjectless with one preposition
Chodzi/chodzić VERB 0 root Does; o ADP 3 case; psa/pies NOUN 1 obl:arg Acc
> chodzić prepnp:o:acc

but not with another
Chodzi/chodzić VERB 0 root Does; do ADP 3 case; szkoły/szkoła NOUN 1 obl:arg Gen
> chodzić np:nom prepnp:do:gen

subjectless although its conjunct has a subject
Dach/dach NOUN 2 nsubj Nom; cieknie/ciec VERB 0 root Does; i CCONJ 4 cc
należy/należeć VERB 2 conj Does; go/on PRON 6 obj Acc; załatać VERB 4 xcomp Inf
> ciec np:nom
> należeć infp
> załatać np:acc np:nom

subjectless in the neuter past
Zrobiło/zrobić VERB 0 root It; się PRON 1 expl:pv; ciemno ADV 1 xcomp:pred
> zrobić advp sie

a modal has no subject if its infinitive has none
Zaczęło/zacząć VERB 0 root It; padać VERB 1 xcomp Inf
> zacząć infp
> padać _

subjectless future
Będzie/być AUX 2 aux Does; padać VERB 0 root Inf
> padać _

clausal subject
Martwi/martwić VERB 0 root Does; nas/my PRON 1 obj Acc; że SCONJ 4 mark
kaszle/kaszleć VERB 1 csubj Does
> martwić np:acc sentp:że
> kaszleć np:nom

clausal subject labelled as a complement
Martwi/martwić VERB 0 root Does; nas/my PRON 1 obj Acc; że SCONJ 4 mark
kaszle/kaszleć VERB 1 ccomp Does
> martwić np:acc sentp:że
> kaszleć np:nom

subject control
Ola PROPN 2 nsubj Nom; obiecała/obiecać VERB 0 root She; mamie/mama NOUN 2 iobj Dat
wrócić VERB 2 xcomp Inf
> obiecać infp np:dat np:nom
> wrócić np:nom=Ola

object control
Ola PROPN 2 nsubj Nom; kazała/kazać VERB 0 root She; psu/pies NOUN 2 iobj Dat
usiąść VERB 2 xcomp Inf
> kazać infp np:dat np:nom
> usiąść np:nom=pies

converb
Ola PROPN 2 nsubj Nom; szła/iść VERB 0 root She; nucąc/nucić VERB 2 advcl Conv
> iść np:nom
> nucić np:nom=Ola

coordinated verbs
Ola PROPN 2 nsubj Nom; umyła/umyć VERB 0 root She; i CCONJ 4 cc; zjadła/zjeść VERB 2 conj She
gruszkę/gruszka NOUN 2 obj Acc
> umyć np:acc np:nom
> zjeść np:acc=gruszka np:nom=Ola

an object between the verbs is not shared
Ola PROPN 2 nsubj Nom; zjadła/zjeść VERB 0 root She; zupę/zupa NOUN 2 obj Acc; i CCONJ 5 cc
wyszła/wyjść VERB 2 conj She
> zjeść np:acc np:nom
> wyjść np:nom=Ola

conjuncts that disagree share no subject
Ola PROPN 2 nsubj Nom; weszła/wejść VERB 0 root She; i CCONJ 4 cc; zamilkł/zamilknąć VERB 2 conj He
> wejść np:nom
> zamilknąć np:nom=_

relative pronoun
Mapa/mapa NOUN 0 root Nom; którą/który DET 4 obj Acc Rel; chciał/chcieć VERB 1 acl:relcl He
kupić VERB 3 xcomp Inf
> chcieć infp np:nom
> kupić np:acc=mapa np:nom
"""

PASSIVES = """
with an agent
Most/most NOUN 3 nsubj:pass Nom; został/zostać AUX 3 aux:pass He
zburzony/zburzyć ADJ 0 root Part Pass Nom; przez ADP 5 case; saperów/saper NOUN 3 obl:agent Acc
> zburzyć np:acc=most np:nom=saper

przez with a time is no agent
Most/most NOUN 3 nsubj:pass Nom; był/być AUX 3 aux:pass He
budowany/budować ADJ 0 root Part Pass Nom; przez ADP 5 case; rok NOUN 3 obl Acc
> budować np:acc=most np:nom=_ prepnp:przez:acc

attributive, with a dependent
List/list NOUN 0 root Nom; wysłany/wysłać ADJ 1 acl Part Pass Nom; babci/babcia NOUN 2 iobj Dat
> wysłać np:acc=list np:dat np:nom

a bare participle and a verbal noun are not uses
Malowanie/malować NOUN 2 nsubj Vnoun Nom; nudzi/nudzić VERB 0 root Does
zmęczone/zmęczyć ADJ 4 amod Part Pass Acc; dzieci/dziecko NOUN 2 obj Acc
> nudzić np:acc np:nom

of a genitive verb
Piec/piec NOUN 3 nsubj:pass Nom; był/być AUX 3 aux:pass He; używany/używać ADJ 0 root Part Pass Nom
> używać np:gen=piec np:nom

of an instrumental verb
Kraj/kraj NOUN 3 nsubj:pass Nom; był/być AUX 3 aux:pass He; rządzony/rządzić ADJ 0 root Part Pass
> rządzić np:inst=kraj np:nom

jako agrees with the object
Był/być AUX 2 aux:pass He; witany/witać ADJ 0 root Part Pass Nom; jako SCONJ 4 mark
gość NOUN 2 obl Nom
> witać np:acc np:nom prepnp:jako:acc
"""

REFLEXIVES = """
one się for a verb and its infinitive
Boi/bać VERB 0 root Does; się PRON 1 expl:pv; spóźnić VERB 1 xcomp Inf
> bać infp np:nom sie
> spóźnić np:nom sie

one się for two conjuncts
Potknął/potknąć VERB 0 root He; się PRON 1 expl:pv; i CCONJ 4 cc; roześmiał/roześmiać VERB 1 conj He
> potknąć np:nom sie
> roześmiać np:nom sie

się on the infinitive of the verb that needs it
Boję/bać VERB 0 root IDo; się PRON 3 expl:pv; pływać VERB 1 xcomp Inf
> bać infp np:nom sie
> pływać np:nom

się on a modal
Musi/musieć VERB 0 root Does; się PRON 1 expl:pv; umyć VERB 1 xcomp Inf
> musieć infp np:nom
> umyć np:nom sie

impersonal się labelled as inherent
Pisze/pisać VERB 0 root Does; się PRON 1 expl:pv; o ADP 4 case; suszy/susza NOUN 1 obl:arg Loc
> pisać np:nom prepnp:o:loc

impersonal się with an object
Sadzi/sadzić VERB 0 root Does; się PRON 1 expl:pv; lipy/lipa NOUN 1 obj Acc
> sadzić np:acc np:nom

impersonal się with a negated object
Nie/nie PART 2 advmod:neg; sadzi/sadzić VERB 0 root Does; się PRON 2 expl:pv
lip/lipa NOUN 2 obj Gen
> sadzić np:acc np:nom

impersonal się with a clause
Mówi/mówić VERB 0 root Does; się PRON 1 expl:pv; że SCONJ 4 mark; kłamie/kłamać VERB 1 csubj Does
> mówić np:nom sentp:że
> kłamać np:nom

sobie is a dative
Kupił/kupić VERB 0 root He; sobie/siebie PRON 1 iobj Dat Reflex; psa/pies NOUN 1 obj Acc
> kupić np:acc np:dat np:nom
"""

PREPOSITIONS = """
variants
Wyszedł/wyjść VERB 0 root He; ze ADP 3 case; szkoły/szkoła NOUN 1 obl Gen; we ADP 5 case
wtorek NOUN 1 obl Acc
> wyjść np:nom prepnp:w:acc prepnp:z:gen

complex, with an adverb first
Działał/działać VERB 0 root He; zgodnie ADV 4 case; ze/z ADP 2 fixed; statutem/statut NOUN 1 obl Ins
> działać np:nom prepnp:zgodnie_z:inst=statut

complex, of three words
Został/zostać VERB 0 root He; ze/z ADP 5 case; względu/wzgląd NOUN 2 fixed; na ADP 2 fixed
psa/pies NOUN 1 obl Acc
> zostać np:nom prepnp:ze_względu_na:acc=pies

po prostu is no phrase
Po/po ADP 2 case; prostu/prosty ADJ 3 obl PrepCase=Pre; wyszedł/wyjść VERB 0 root He
> wyjść np:nom

a comparison is no phrase
Spał/spać VERB 0 root He; jak SCONJ 3 mark; suseł NOUN 1 obl Nom
> spać np:nom

jako labelled as a clause
Traktuje/traktować VERB 0 root Does; to PRON 1 obj Acc; jako SCONJ 4 mark; żart NOUN 1 ccomp Acc
> traktować np:acc np:nom prepnp:jako:acc=żart
"""

COMPLEMENTS = """
wh-clause
Wiem/wiedzieć VERB 0 root IDo; w ADP 4 case; którym/który DET 4 det Loc Int; domu/dom NOUN 5 obl Loc
śpi/spać VERB 1 ccomp Does
> wiedzieć np:nom sentp:wh
> spać np:nom prepnp:w:loc

question with an infinitive
Wiem/wiedzieć VERB 0 root IDo; co PRON 3 obj Acc Int; kupić VERB 1 xcomp Inf
> wiedzieć np:nom sentp:wh
> kupić np:acc np:nom

a question word that belongs to the whole sentence
Co/co PRON 3 obj Acc Int; lubi/lubić VERB 0 root Does; jeść VERB 2 xcomp Inf
> lubić infp np:nom
> jeść np:acc np:nom

a parenthesis quotes nothing
Krótko/krótko ADV 2 advmod; mówiąc/mówić VERB 3 parataxis:insert Conv; śpi/spać VERB 0 root Does
> mówić np:nom
> spać np:nom

żeby with an infinitive
Prosił/prosić VERB 0 root He; żeby SCONJ 3 mark; wyjść VERB 1 ccomp Inf
> prosić np:nom sentp:żeby
> wyjść np:nom

correlate
Marzy/marzyć VERB 0 root Does; o ADP 3 case; tym/to PRON 1 obl:arg Loc; by SCONJ 5 mark
odpocząć VERB 3 ccomp:cleft Inf
> marzyć np:nom sentp:o:loc:żeby
> odpocząć np:nom

to with a relative clause is no correlate
Myśli/myśleć VERB 0 root Does; o ADP 3 case; tym/to PRON 1 obl:arg Loc; co PRON 5 obj Acc Rel
zrobił/zrobić VERB 3 acl:relcl He
> myśleć np:nom prepnp:o:loc
> zrobić np:acc np:nom

direct speech
Idę/iść VERB 3 parataxis:obj IDo; – PUNCT 1 punct; mruknął/mruknąć VERB 0 root He
> iść np:nom
> mruknąć np:nom or

direct speech as the head
Idę/iść VERB 0 root IDo; – PUNCT 3 punct; mruknął/mruknąć VERB 1 parataxis He
> iść np:nom
> mruknąć np:nom or

predicative adjective
Stał/stać VERB 0 root He; się PRON 1 expl:pv; sławny ADJ 1 xcomp:pred Nom
> stać adjp:nom=sławny np:nom sie

predicative noun
Został/zostać VERB 0 root He; pilotem/pilot NOUN 1 xcomp:pred Ins
> zostać np:inst np:nom

a copula is no use, but is an infinitive
Chce/chcieć VERB 0 root Does; być AUX 3 cop Inf; pilotem/pilot NOUN 1 xcomp Ins
> chcieć infp np:nom

adverb of place
Mieszka/mieszkać VERB 0 root Does; tam ADV 1 advmod
> mieszkać advp=tam np:nom

complement of manner
Czuje/czuć VERB 0 root Does; się PRON 1 expl:pv; źle ADV 1 advmod Degree=Pos
> czuć advp np:nom sie

other adverbs
Śpiewa/śpiewać VERB 0 root Does; źle ADV 1 advmod Degree=Pos
> śpiewać np:nom
"""

NOISE = """
impossible case after a preposition
Idzie/iść VERB 0 root Does; do ADP 3 case; pracy/praca NOUN 1 obl Acc
> iść np:nom prepnp:do:gen

nouns without a case
PKP PROPN 2 nsubj; kupiło/kupić VERB 0 root It; BMW PROPN 2 obj; od ADP 5 case; ZUS PROPN 2 obl
> kupić np:acc=BMW np:nom=PKP prepnp:od:gen

an amount without a case
Kosztuje/kosztować VERB 0 root Does; 5 NUM 3 nummod:gov; zł/złoty NOUN 1 iobj
> kosztować np:acc np:nom

sam is no phrase
Wrócił/wrócić VERB 0 root He; sam ADJ 1 obl Nom
> wrócić np:nom

a subject labelled as a second object
Olę/Ola PROPN 2 obj Acc; ogarnął/ogarnąć VERB 0 root He; strach NOUN 2 obj Nom
> ogarnąć np:acc=Ola np:nom=strach

soft hyphen
Mówi/mó\N{SOFT HYPHEN}wić VERB 0 root Does
> mówić np:nom

być może is no use
Być/być VERB 3 advmod:emph Inf; może/móc VERB 1 fixed Does; śpi/spać VERB 0 root Does
> spać np:nom
"""

ENHANCED = """
a shared object counts once
Umył/umyć VERB 0 root He; i CCONJ 3 cc; zjadł/zjeść VERB 1 conj He
śliwkę/śliwka NOUN 1 obj Acc deps=1:obj|3:obj
> umyć np:acc np:nom
> zjeść np:acc np:nom

an object that only the graph shares
Śliwkę/śliwka NOUN 2 obj Acc deps=2:obj|4:obj; umył/umyć VERB 0 root He; i CCONJ 4 cc
zjadł/zjeść VERB 2 conj He
> umyć np:acc np:nom
> zjeść np:acc=śliwka np:nom

coordinated heads count once
Je/jeść VERB 0 root Does; ser NOUN 1 obj Acc; i CCONJ 4 cc; chleb NOUN 2 conj Acc deps=1:obj|2:conj
> jeść np:acc=ser np:nom

a dative controller is a subject
Kazał/kazać VERB 0 root He; psu/pies NOUN 1 iobj Dat deps=1:iobj|3:nsubj; leżeć VERB 1 xcomp Inf
> kazać infp np:dat np:nom
> leżeć np:nom=pies

shared direct speech
Nie/nie PART 2 parataxis:obj deps=2:parataxis:obj|4:parataxis:obj; jęczał/jęczeć VERB 0 root He
i CCONJ 4 cc; wołał/wołać VERB 2 conj He
> jęczeć np:nom or
> wołać np:nom or

shared się
Umył/umyć VERB 0 root He; się PRON 1 expl:pv deps=1:expl:pv|4:expl:pv; i CCONJ 4 cc
ubrał/ubrać VERB 1 conj He
> umyć np:nom sie
> ubrać np:nom sie

a noun does not bring its preposition into its relative clause
Od/od ADP 2 case; psa/pies NOUN 0 root Gen deps=0:root|4:nsubj|6:nsubj
który DET 4 nsubj Nom Rel deps=2:ref; warczy/warczeć VERB 2 acl:relcl Does; i CCONJ 6 cc
gryzie/gryźć VERB 4 conj Does
> warczeć np:nom=pies
> gryźć np:nom=pies
"""


@examples(CASES + SUBJECTS + PASSIVES + REFLEXIVES + PREPOSITIONS + COMPLEMENTS + NOISE + ENHANCED)
def test_uses(write, sentence, uses):
    assert_uses(observed(write, "pl", sentence), uses)


@pytest.mark.parametrize(
    ("word", "kind"),
    [("że", "że"), ("iż", "że"), ("żeby", "żeby"), ("aby", "żeby"), ("by", "żeby"), ("czy", "wh")],
)
def test_complementisers(write, word, kind):
    sentence = f"Mówi/mówić VERB 0 root Does; {word} SCONJ 3 mark; spał/spać VERB 1 ccomp He"
    assert_uses(observed(write, "pl", sentence), [f"mówić np:nom sentp:{kind}", "spać np:nom"])


@pytest.mark.parametrize(
    ("start", "pdb", "lfg", "use"),
    [
        (
            "Nie/nie PART 2 advmod; mam/mieć VERB 0 root IDo",
            "psa/pies NOUN 2 iobj Gen",
            "psa/pies NOUN 2 obl Gen",
            "mieć np:acc=pies np:nom",
        ),
        (
            "Macha/machać VERB 0 root Does",
            "ręką/ręka NOUN 1 iobj Ins; do ADP 4 case; nas/my PRON 1 obl:arg Gen",
            "ręką/ręka NOUN 1 obl Ins; do ADP 4 case; nas/my PRON 1 obl Gen",
            "machać np:inst np:nom prepnp:do:gen",
        ),
        (
            "Wróci/wrócić VERB 0 root Does",
            "w ADP 4 case; ciągu/ciąg NOUN 2 fixed Loc; roku/rok NOUN 1 obl Gen",
            "w ADP 3 case; ciągu/ciąg NOUN 1 obl Loc; roku/rok NOUN 3 nmod:poss Gen",
            "wrócić np:nom prepnp:w_ciągu:gen=rok",
        ),
        (
            "Ma/mieć VERB 0 root Does",
            "kilka DET 3 det:numgov Acc; psów/pies NOUN 1 iobj Gen",
            "kilka DET 3 det Acc NumType=Card; psów/pies NOUN 1 obl Gen",
            "mieć np:acc=pies np:nom",
        ),
        (
            "Piecze/piec VERB 0 root Does; chleb NOUN 1 obj Acc",
            "się PRON 1 expl:pv",
            "się PRON 1 expl:impers",
            "piec np:acc np:nom",
        ),
        (
            "",
            "Kot/kot NOUN 2 nsubj Nom; jest/być VERB 0 root Does; w ADP 4 case;"
            "sieni/sień NOUN 2 obl Loc",
            "Kot/kot NOUN 4 nsubj Nom; jest/być AUX 4 cop:locat Does; w ADP 4 case;"
            "sieni/sień NOUN 0 root Loc",
            "być np:nom=kot prepnp:w:loc=sień",
        ),
        (
            "",
            "Kot/kot NOUN 2 nsubj Nom; jest/być VERB 0 root Does; tam ADV 2 advmod",
            "Kot/kot NOUN 3 nsubj Nom; jest/być AUX 3 cop:locat Does; tam ADV 0 root",
            "być advp np:nom=kot",
        ),
    ],
)
def test_pdb_and_lfg_agree(write, start, pdb, lfg, use):
    for rest in (pdb, lfg):
        assert_uses(observed(write, "pl", f"{start}; {rest}"), [use])


@pytest.mark.parametrize(
    ("sentence", "evidence"),
    [
        (
            "Nie/nie PART 2 advmod:neg; kupił/kupić VERB 0 root He Perf; mapy/mapa NOUN 2 obj Gen",
            {"aspect": "perf", "voice": "active", "negated": True, "cases": "gen|_"},
        ),
        ("Stoi/stać VERB 0 root Does Imp", {"aspect": "imp", "schema": "np:nom"}),
        (
            "Stał/stać VERB 0 root He Perf; się PRON 1 expl:pv; cud NOUN 1 nsubj Nom",
            {"aspect": "perf", "schema": "np:nom sie"},
        ),
        ("Tańczono/tańczyć VERB 0 root Fin 0", {"voice": "impersonal", "traits": "human"}),
        ("Śpię/spać VERB 0 root IDo", {"kinds": "implied", "traits": "speaker"}),
        (
            "Sad/sad NOUN 3 nsubj:pass Nom; był/być AUX 3 aux:pass;"
            "sadzony/sadzić ADJ 0 root Part Pass",
            {"voice": "passive", "cases": "nom|_"},
        ),
        (
            "Ola PROPN 3 nsubj Nom; go/on PRON 3 obj Acc; zna/znać VERB 0 root Does",
            {"kinds": "pronoun|name"},
        ),
        (
            "Lubi/lubić VERB 0 root Does; pływanie/pływać NOUN 1 obj Acc Vnoun",
            {"traits": "verbal|_"},
        ),
        (
            "Je/jeść VERB 0 root Does; ser NOUN 1 obj Acc; chleb NOUN 2 conj Acc;"
            "miód NOUN 2 conj Acc",
            {"heads": "ser|_", "conjuncts": "chleb;miód|_"},
        ),
    ],
)
def test_evidence_is_kept(write, sentence, evidence):
    (row,) = observed(write, "pl", sentence)
    assert {name: row[name] for name in evidence} == evidence


def test_noise_is_reported_and_makes_no_entry(write):
    text = conllu(
        "Panno/panno VERB 0 root Fin",
        "Mają/mają VERB 0 root Fin",
        "Zawiodłem/zawieść_być VERB 0 root He",
        "Śpi/spać VERB 0 root Does; domu/dom NOUN 1 obl Loc",
        "Śpi/spać VERB 0 root Does; tabun ADP 3 case; koni/koń NOUN 1 obl Gen",
    ).replace("_być", " być")
    table, reading = valgraph.extract(write("noise.conllu", text), "pl")
    assert set(table.select("verb", "schema").rows()) == {("spać", "np:nom"), ("zawieść", "np:nom")}
    assert reading.not_verbs == {"panno": 1, "mają": 1}
    assert reading.not_slots == {"np:loc": 1, "prepnp:tabun:gen": 1}
