"""Every language but Polish. tests/sentences.py explains the notation."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sentences import FEATURES, assert_uses, conllu, examples, observed

import valgraph
from valgraph.loader.corpus.trees import RELATIONS
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import MAX_SLOTS, parse_slots, schema_key, slots_of
from valgraph.model.tables.observations import PER_SLOT

ENGLISH = """
two objects
Ann PROPN 2 nsubj; gave/give VERB 0 root Fin; Tom PROPN 2 iobj; tea NOUN 2 obj
> give np:iobj=Tom np:obj=tea np:subj=Ann

particle
Ann PROPN 2 nsubj; gave/give VERB 0 root Fin; up ADP 2 compound:prt; chess NOUN 2 obj
> give np:obj np:subj prt:up

complex preposition
Ann PROPN 2 nsubj; ran/run VERB 0 root Fin; out ADP 5 case; of ADP 5 case; tea NOUN 2 obl
> run np:subj prepnp:out_of=tea

bare oblique and adverb of place
Ann PROPN 2 nsubj; went/go VERB 0 root Fin; home ADV 2 advmod; Monday PROPN 2 obl:unmarked
> go advp np:obl np:subj

weather it
It/it PRON 2 nsubj; rained/rain VERB 0 root Fin
> rain _

expletive it
It/it PRON 2 expl; seems/seem VERB 0 root Fin; that SCONJ 5 mark; Ann PROPN 5 nsubj
left/leave VERB 2 csubj Fin
> seem sentp:that
> leave np:subj

existential there
There/there PRON 2 expl; is/be VERB 0 root Fin; tea NOUN 2 nsubj
> be np:subj=tea

clause without that
Ann PROPN 2 nsubj; thinks/think VERB 0 root Fin; Tom PROPN 4 nsubj; left/leave VERB 2 ccomp Fin
> think np:subj sentp:that
> leave np:subj

whether
Ask/ask VERB 0 root Fin; whether SCONJ 4 mark; Tom PROPN 4 nsubj; left/leave VERB 1 ccomp Fin
> ask np:subj sentp:wh
> leave np:subj

quotation
" PUNCT 2 punct; Run/run VERB 5 ccomp Fin; " PUNCT 2 punct; Ann PROPN 5 nsubj
said/say VERB 0 root Fin
> run np:subj
> say np:subj or

gerund
Ann PROPN 2 nsubj; kept/keep VERB 0 root Fin; singing/sing VERB 2 xcomp Ger
> keep gerp np:subj
> sing np:subj=Ann

gerund as the subject
Singing/sing VERB 2 csubj Ger; helps/help VERB 0 root Fin
> help gerp
> sing np:subj

preposition with a gerund
Ann PROPN 2 nsubj; thanked/thank VERB 0 root Fin; Tom PROPN 2 obj; for SCONJ 5 mark
coming/come VERB 2 advcl Ger
> thank np:obj np:subj prepnp:for
> come np:subj

a gerund of time is no slot
Ann PROPN 2 nsubj; slept/sleep VERB 0 root Fin; after SCONJ 4 mark; eating/eat VERB 2 advcl Ger
> sleep np:subj
> eat np:subj

duration labelled as an object
Ann PROPN 2 nsubj; waited/wait VERB 0 root Fin; two NUM 4 nummod; hours/hour NOUN 2 obj
> wait np:obl=hour np:subj

time that is an object
Ann PROPN 2 nsubj; spent/spend VERB 0 root Fin; two NUM 4 nummod; hours/hour NOUN 2 obj
> spend np:obj=hour np:subj

object control
Ann PROPN 2 nsubj; got/get VERB 0 root Fin; Tom PROPN 2 obj; to PART 5 mark; sing VERB 2 xcomp Inf
> get infp np:obj np:subj
> sing np:subj=Tom

predicative noun
They/they PRON 2 nsubj; made/make VERB 0 root Fin; Ann PROPN 2 obj; captain NOUN 2 xcomp
> make np:obj np:pred=captain np:subj

predicative adjective
Ann PROPN 2 nsubj; looks/look VERB 0 root Fin; ill ADJ 2 xcomp
> look adjp np:subj

a reflexive is an object
Ann PROPN 2 nsubj; hurt VERB 0 root Fin; herself PRON 2 obj Reflex
> hurt np:obj np:subj

passive of the recipient
Tom PROPN 3 nsubj:pass; was/be AUX 3 aux:pass; given/give VERB 0 root Part Pass; tea NOUN 3 obj
by ADP 6 case; Ann PROPN 3 obl:agent
> give np:iobj=Tom np:obj=tea np:subj=Ann

passive of the addressee
Tom PROPN 3 nsubj:pass; was/be AUX 3 aux:pass; told/tell VERB 0 root Part Pass; to PART 5 mark
sing VERB 3 xcomp Inf
> tell infp np:iobj=Tom np:subj
> sing np:subj=Tom

agent without its label
Tea/tea NOUN 3 nsubj:pass; was/be AUX 3 aux:pass; made/make VERB 0 root Part Pass; by ADP 5 case
noon NOUN 3 obl; by ADP 7 case; Ann PROPN 3 obl
> make np:obj=tea np:subj=Ann prepnp:by=noon

dummy subject of a passive
It/it PRON 3 nsubj:pass; is/be AUX 3 aux:pass; hoped/hope VERB 0 root Part Pass; Tom PROPN 5 nsubj
wins/win VERB 3 ccomp Fin
> hope np:subj sentp:that
> win np:subj

particle labelled as an adverb
Pick/pick VERB 0 root Fin; Tom PROPN 1 obj; up ADV 1 advmod
> pick np:obj np:subj prt:up

infinitive that describes its object
Something/something PRON 0 root; to PART 3 mark; read VERB 1 acl Inf
> read np:obj=something np:subj

prepositional passive
Tom PROPN 3 nsubj:pass; was/be AUX 3 aux:pass; laughed/laugh VERB 0 root Part Pass; at ADP 3 obl
> laugh np:subj=_ prepnp:at

a gap that the enhanced graph fills
In/in ADP 2 case; books/book NOUN 0 root deps=0:root|4:obj; Ann PROPN 4 nsubj
wrote/write VERB 2 acl:relcl Fin
> write np:obj=book np:subj

a stranded preposition counts once
Towns/town NOUN 0 root deps=0:root|3:obl; Ann PROPN 3 nsubj; lived/live VERB 1 acl:relcl Fin
in ADP 3 obl
> live np:subj prepnp:in

a fronted object of a preposition
What/what PRON 3 obj Int; Ann PROPN 3 nsubj; paid/pay VERB 0 root Fin; for ADP 3 obl
> pay np:subj prepnp:for=what

a gap whose noun is a conjunct
Tea/tea NOUN 0 root; and CCONJ 3 cc; buns/bun NOUN 1 conj deps=1:conj|5:obj; Ann PROPN 5 nsubj
baked/bake VERB 3 acl:relcl Fin
> bake np:obj=bun np:subj

quotation as parataxis
Ann PROPN 2 nsubj; said/say VERB 0 root Fin; : PUNCT 4 punct; run VERB 2 parataxis Fin
> say np:subj or
> run np:subj

a relative adverb counts once
In/in ADP 2 case; towns/town NOUN 0 root deps=0:root|5:obl; where ADV 5 advmod Rel deps=2:ref
Ann PROPN 5 nsubj; lived/live VERB 2 acl:relcl Fin
> live advp np:subj

labels of version 1
Ann PROPN 2 nsubj; put VERB 0 root Fin; tea NOUN 2 dobj; on ADP 5 case; toast NOUN 2 nmod
> put np:obj np:subj prepnp:on

passive of version 1
Tea/tea NOUN 3 nsubjpass; was/be AUX 3 auxpass; made/make VERB 0 root Part; by ADP 5 case
Ann PROPN 3 nmod:agent
> make np:obj=tea np:subj=Ann
"""

GERMAN = """
separable prefix
Anna PROPN 2 nsubj Nom; ruft/rufen VERB 0 root Does; ihn/er PRON 2 obj Acc; an ADP 2 compound:prt
> anrufen np:acc np:nom

dative
Anna PROPN 2 nsubj Nom; hilft/helfen VERB 0 root Does; ihm/er PRON 2 obl:arg Dat
> helfen np:dat np:nom

reflexive
Anna PROPN 2 nsubj Nom; freut/freuen VERB 0 root Does; sich PRON 2 obj Acc Reflex; auf ADP 5 case
Ostern PROPN 2 obl Acc
> freuen np:nom prepnp:auf:acc refl

es gibt
Es/es PRON 2 nsubj Nom; gibt/geben VERB 0 root Does; Tee NOUN 2 obj Acc
> geben np:acc

case from the preposition
Anna PROPN 2 nsubj; spielt/spielen VERB 0 root Does; mit ADP 4 case; Max PROPN 2 obl
> spielen np:nom prepnp:mit:dat

zu and the infinitive
Anna PROPN 2 nsubj Nom; hofft/hoffen VERB 0 root Does; zu PART 4 mark; siegen VERB 2 xcomp Inf
> hoffen infp np:nom
> siegen np:nom=Anna

passive
Tee NOUN 5 nsubj:pass Nom; wird/werden AUX 5 aux:pass; von ADP 4 case; Max PROPN 5 obl Dat
gekocht/kochen VERB 0 root Part
> kochen np:acc=Tee np:nom=Max
"""

CZECH = """
dative reflexive
Všiml/všimnout VERB 0 root He; si/se PRON 1 expl:pv Dat Reflex; psa/pes NOUN 1 obl:arg Gen
> všimnout np:gen np:nom prt:si

genitive of negation
Nemá/mít VERB 0 root Does Neg; peněz/peníze NOUN 1 obj Gen
> mít np:acc np:nom

a negated verb that governs the genitive
Nedosáhl/dosáhnout VERB 0 root He Neg; cíle/cíl NOUN 1 obl:arg Gen
> dosáhnout np:gen np:nom

a preposition's variant as its lemma
Vyšel/vyjít VERB 0 root He; ze ADP 3 case; školy/škola NOUN 1 obl Gen
> vyjít np:nom prepnp:z:gen

date and duration
V/v ADP 2 case; pondělí NOUN 3 obl Acc; četl/číst VERB 0 root He; hodinu/hodina NOUN 3 obl Acc
> číst np:nom np:obl=hodina

a time that the treebank calls an argument
Spočívá/spočívat VERB 0 root Does; v ADP 3 case; době/doba NOUN 1 obl:arg Loc
> spočívat np:nom prepnp:v:loc

no subject, in a past tense that is tagged as a participle
Šlo/jít VERB 0 root Part Past Neut Sing Voice=Act; o ADP 3 case; život NOUN 1 obl:arg Acc
> jít prepnp:o:acc

a feminine past that is also tagged neuter
Šla/jít VERB 0 root Part Gender=Fem,Neut Number=Plur,Sing; o ADP 3 case; dům NOUN 1 obl Acc
> jít np:nom prepnp:o:acc

correlate
Mluví/mluvit VERB 0 root Does; o ADP 3 case; tom/ten DET 1 obl:arg Loc Sing Gender=Masc,Neut
že SCONJ 5 mark; prší/pršet VERB 3 acl Does
> mluvit np:nom sentp:o:loc:že
> pršet _
"""

# Written after the guidelines of Universal Dependencies, and taken from no treebank.
RUSSIAN = """
a preposition's variant
Думаю/думать VERB 0 root IDo; об ADP 3 case; отце/отец NOUN 1 obl Loc
> думать np:nom prepnp:о:loc

a variant at the end of a complex preposition
Ушёл/уйти VERB 0 root He; вместе ADP 4 case; со ADP 2 fixed; мной/я PRON 1 obl Ins
> уйти np:nom prepnp:вместе_с:inst

genitive of negation
Не/не PART 2 advmod; читал/читать VERB 0 root He; книги/книга NOUN 2 obj Gen
> читать np:acc=книга np:nom

a negated verb that governs the genitive
Не/не PART 2 advmod; боюсь/бояться VERB 0 root IDo; собак/собака NOUN 2 obl Gen
> бояться np:gen np:nom

partitive case
Заварил/заварить VERB 0 root He; чаю/чай NOUN 1 obj Case=Par
> заварить np:acc np:nom

a year
Родился/родиться VERB 0 root He; в ADP 4 case; 1905 ADJ 4 amod; году/год NOUN 1 obl Loc
в ADP 6 case; Туле/Тула PROPN 1 obl Loc
> родиться np:nom prepnp:в:loc=Тула

a day of the month, under negation
Не/не PART 2 advmod; пришёл/прийти VERB 0 root He; 5 ADJ 2 obl Gen; мая/май NOUN 3 flat Gen
> прийти np:nom

a day without a case
Умер/умереть VERB 0 root He; 5 NUM 1 obl; мая/май NOUN 2 nmod Gen
> умереть np:nom

part of a month, and a time of day
В/в ADP 2 case; конце/конец NOUN 4 obl Loc; мая/май NOUN 2 nmod Gen; гулял/гулять VERB 0 root He
вечером/вечер NOUN 4 obl Ins
> гулять np:nom

duration beside an object
Час/час NOUN 2 obl Acc; читал/читать VERB 0 root He; книгу/книга NOUN 2 obj Acc
> читать np:acc=книга np:nom np:obl=час

a verb whose complement is a time
Ждёт/ждать VERB 0 root Does; весны/весна NOUN 1 obl Gen
> ждать np:gen=весна np:nom

impersonal reflexive verb
Мне/я PRON 2 iobj Dat; удалось/удаться VERB 0 root It; уйти VERB 2 xcomp Inf
> удаться infp np:dat
> уйти np:nom=я
"""

# Each sentence begins with its language.
OTHERS = """
Finnish object in the genitive
fi: Ostin/ostaa VERB 0 root Fin; talon/talo NOUN 1 obj Gen; vuonna/vuosi NOUN 1 obl Case=Ess
> ostaa np:acc=talo np:nom

Finnish object in the partitive, and a duration
fi: Luin/lukea VERB 0 root Fin; kirjaa/kirja NOUN 1 obj Case=Par; tunnin/tunti NOUN 1 obl Gen
> lukea np:acc=kirja np:nom np:obl=tunti

Finnish verb that governs the partitive
fi: Rakastan/rakastaa VERB 0 root IDo; merta/meri NOUN 1 obj Case=Par
> rakastaa np:nom np:par

Japanese particles of focus and topic
ja: 庭 NOUN 5 obl; など ADP 1 case; で ADP 1 case; は ADP 1 case; 遊ぶ VERB 0 root
> 遊ぶ np:subj prepnp:で=庭

Japanese compound particle
ja: 国 NOUN 5 obl; に ADP 1 case; よっ/因る VERB 2 fixed; て SCONJ 2 fixed; 違う VERB 0 root
> 違う np:subj prepnp:によって

Spanish haber
es: Hay/haber VERB 0 root Does; pan NOUN 1 obj
> haber np:obj

Spanish haber with a seeming subject
es: Había/haber VERB 0 root Does; pan NOUN 1 nsubj
> haber np:obj=pan

Czech reflexive and preposition
cs: Těší/těšit VERB 0 root Does; se PRON 1 expl:pv Reflex; na ADP 4 case; léto NOUN 1 obl:arg Acc
> těšit np:nom prepnp:na:acc refl

Czech numeral
cs: Koupil/koupit VERB 0 root He; pět NUM 3 nummod:gov Acc; knih/kniha NOUN 1 obj Gen
> koupit np:acc=kniha np:nom

Czech noun as a preposition
cs: Zmizel/zmizet VERB 0 root He; vlivem/vliv NOUN 3 case Ins; tepla/teplo NOUN 1 obl Gen
> zmizet np:nom prepnp:vlivem:gen

Spanish a before an object
es: Veo/ver VERB 0 root IDo; a ADP 3 case; Luis PROPN 1 obj
> ver np:obj=Luis np:subj

Spanish a before a goal
es: Voy/ir VERB 0 root IDo; a ADP 3 case; Lima PROPN 1 obl
> ir np:subj prepnp:a

Spanish dative clitic
es: Le/él PRON 2 obl:arg Dat; doy/dar VERB 0 root IDo; pan NOUN 2 obj
> dar np:iobj np:obj np:subj

French dummy subject
fr: Il/il PRON 2 expl:subj; faut/falloir VERB 0 root Does; partir VERB 2 xcomp Inf
> falloir infp
> partir np:subj

French reflexive and clause
fr: Léa PROPN 3 nsubj; se/soi PRON 3 expl:pv; souvient/souvenir VERB 0 root Does; que SCONJ 6 mark
Luc PROPN 6 nsubj; chante/chanter VERB 3 ccomp Does
> souvenir np:subj refl sentp:que
> chanter np:subj

French fixed preposition
fr: Léa PROPN 2 nsubj; gagne/gagner VERB 0 root Does; grâce NOUN 5 case; à ADP 3 fixed
Luc PROPN 2 obl:mod
> gagner np:subj prepnp:grâce_à=Luc

Finnish case and postposition
fi: Puhun/puhua VERB 0 root IDo; säästä/sää NOUN 1 obl Case=Ela; äidin/äiti NOUN 1 obl Gen
kanssa ADP 3 case
> puhua np:ela np:nom prepnp:kanssa:gen=äiti

Finnish partitive subject
fi: Vettä/vesi NOUN 2 nsubj Case=Par; valuu/valua VERB 0 root Does
> valua np:nom=vesi

Turkish unmarked object and adverbial
tr: Sabah/sabah NOUN 5 obl Nom; Ali PROPN 5 obl Nom; için ADP 2 case; çay NOUN 5 obj Nom
aldım/al VERB 0 root Fin
> al np:acc=çay np:nom np:obl=sabah prepnp:için:nom

Turkish nominalised clause
tr: Ali'nin/Ali PROPN 2 nsubj Gen; geldiğini/gel VERB 3 ccomp Part Acc; duydum/duy VERB 0 root Fin
> gel np:nom=Ali
> duy np:nom sentp:zero

Japanese particles
ja: 猫 NOUN 7 nsubj; が ADP 1 case; 庭 NOUN 7 obl; で ADP 3 case; 魚 NOUN 7 obj; を ADP 5 case
食べる VERB 0 root
> 食べる np:obj=魚 np:subj=猫 prepnp:で=庭

Japanese clause
ja: 来る VERB 3 ccomp; と ADP 1 case; 思う VERB 0 root
> 来る np:subj
> 思う np:subj sentp:と
"""


@examples(ENGLISH)
def test_english(write, sentence, uses):
    assert_uses(observed(write, "en", sentence), uses)


@examples(GERMAN)
def test_german(write, sentence, uses):
    assert_uses(observed(write, "de", sentence), uses)


@examples(CZECH)
def test_czech(write, sentence, uses):
    assert_uses(observed(write, "cs", sentence), uses)


def test_a_czech_passive_belongs_to_its_verb(write):
    text = conllu("Plán/plán NOUN 2 nsubj:pass Nom; splněn/splněný ADJ 0 root Part Pass")
    text = text.removesuffix("_\n\n") + "LDeriv=splnit|SpaceAfter=No\n\n"
    rows = valgraph.extract(write("passive.conllu", text), "cs").observations.to_dicts()
    assert_uses(rows, ["splnit np:acc=plán np:nom"])


@examples(RUSSIAN)
def test_russian(write, sentence, uses):
    assert_uses(observed(write, "ru", sentence), uses)


@pytest.mark.parametrize(
    ("lang", "words"), [("ru", "читать знать думать"), ("cs", "mít moci pracovat")]
)
def test_czech_and_russian_are_recognised(write, lang, words):
    path = write("a.conllu", conllu(*(f"{word} VERB 0 root Inf" for word in words.split())))
    with pytest.raises(InputError, match=f"seems to be in {lang}, not en"):
        valgraph.extract(path, "en")


@examples(OTHERS)
def test_other_languages(write, sentence, uses):
    assert_uses(observed(write, *sentence.split(": ", 1)), uses)


def test_a_crowded_verb_keeps_its_core_and_nearest_slots(write):
    days = [f"day{number} NOUN 1 obl" for number in range(MAX_SLOTS + 1)]
    text = conllu(";".join(["bring VERB 0 root", *days, "tea NOUN 1 obj"]))
    table, reading = valgraph.extract(write("long.conllu", text), "en")
    slots, heads = slots_of(table["schema"].item()), table["heads"].item().split("|")
    assert schema_key(slots) == table["schema"].item()
    assert dict(zip(slots, heads, strict=True)) == {
        "np:subj": "_",
        "np:obj": "tea",
        "np:obl": "day0",
        **{f"np:obl#{number + 1}": f"day{number}" for number in range(1, MAX_SLOTS - 2)},
    }
    assert reading.not_slots.total() == 3


LEMMAS = "być mieć bać móc chodzić się nie w ciągu z jako to który że czy it out of a|b a:b (+) _ ,"
TAGS = "VERB VERB VERB AUX NOUN NOUN PRON ADJ ADV ADP NUM SCONJ PUNCT"
SUBTYPES = "cop:locat expl:pv nsubj:pass aux:pass obl:agent compound:prt acl:relcl nummod:gov dobj"
LABELS = [*RELATIONS, *SUBTYPES.split(), *["case", "conj", "obj", "obl", "xcomp", "ccomp"] * 3]


def random_tree(random):
    places = random.sample(range(1, (size := random.randint(1, 16)) + 1), size)
    words = {}
    for rank, place in enumerate(places):
        head, label = (random.choice(places[:rank]), random.choice(LABELS)) if rank else (0, "root")
        edge = f"{random.randint(0, size + 1)}:{random.choice(LABELS)}"
        words[place] = (
            f"{random.choice(LEMMAS.split())} {random.choice(TAGS.split())} {head} {label} "
            f"{' '.join(random.sample(list(FEATURES), 4))} deps={head}:{label}|{edge}"
        )
    return ";".join(words[place] for place in sorted(words))


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["pl", "en", "de", "cs", "ru", "es", "fi", "ja", "tr"]),
    st.randoms(use_true_random=True),
)
def test_any_tree_gives_well_formed_observations(write, lang, random):
    sound = "Śpi/spać VERB 0 root; kot NOUN 1 nsubj"
    text = conllu(sound, *(random_tree(random) for _ in range(random.choice([1, 300]))))
    # Such words are of no language, and have their features by chance.
    rules = write("any.toml", 'typical_lemmas = ["-"]\nneeds = {Case = "", VerbForm = ""}')
    table = valgraph.extract(write("random.conllu", text), lang, rules=rules).observations
    for row in table.to_dicts():
        slots = slots_of(row["schema"])
        assert parse_slots(row["schema"]) == slots
        assert schema_key(slots) == row["schema"]
        assert all(len(row[name].split("|")) == len(slots) for name in PER_SLOT if row[name])


def test_several_cases_a_reflexive_passive_and_an_ergative(write):
    ambiguous = "dal/dát VERB 0 root Fin; mámě/máma NOUN 1 obl Case=Dat,Loc"
    assert_uses(observed(write, "cs", ambiguous), ["dát np:dat np:nom"])
    passive = "se/él PRON 2 expl:pass; venden/vender VERB 0 root Fin; casas/casa NOUN 2 nsubj"
    assert_uses(observed(write, "es", passive), ["vender np:obj=casa np:subj"])
    ergative = "ogia/ogi NOUN 2 obj Case=Abs; jan VERB 0 root Fin"
    assert_uses(observed(write, "eu", ergative), ["jan np:obj np:subj"])
