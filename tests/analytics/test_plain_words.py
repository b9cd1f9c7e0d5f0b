"""Patterns in plain words, with the words that ship and with a user's own."""

import pytest

from valgraph.analytics.patterns.plain_words import pattern, with_words
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.profile import load_profile
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.valence import Position

KINDS = {
    "P": {"person": 9, "act": 1},
    "T": {"act": 9, "person": 1, "unknown": 5},
    "B": {"person": 5, "act": 5},
    "U": {"person": 1, "unknown": 9},
}


def written(lang, lemma, slots, idiom=None, rules=None, of_noun=()):
    """`np:dat/P?` is an optional slot of persons; T is things, B both, and U mostly unknown."""
    (entry,) = with_words([Entry(lang, lemma, 1, (), ())], knowledge_from(lang, rules=rules))
    parts = [(*slot.rstrip("?").partition("/")[::2], "?" in slot) for slot in slots.split()]
    positions = [Position(tuple(slot.split("|")), is_optional) for slot, _, is_optional in parts]
    categories = {slot.partition("|")[0]: KINDS[kind] for slot, kind, _ in parts if kind}
    return pattern(entry.citing, lemma, positions, categories, idiom, of_noun)


@pytest.mark.parametrize(
    ("lang", "lemma", "slots", "expected"),
    [
        ("pl", "liczyć", "np:nom/P prepnp:na:acc/B", "liczyć na kogoś/coś"),
        ("pl", "proponować", "np:nom/P np:acc/T np:dat/P?", "proponować coś (komuś)"),
        ("pl", "dać", "np:nom/B np:acc/T np:dat", "dać komuś coś"),
        ("pl", "uczyć", "np:nom np:gen/T np:acc/P", "uczyć kogoś czegoś"),
        ("pl", "bać", "np:nom sie sentp:że", "bać się, że…"),
        ("pl", "bać", "np:nom sie sentp:żeby?", "bać się (żeby…)"),
        ("pl", "marzyć", "np:nom sentp:o:loc:żeby", "marzyć o tym, żeby…"),
        ("pl", "rzec", "np:nom or prepnp:do:gen/P?", "rzec (do kogoś): „…”"),
        ("pl", "iść", "np:nom xp:adl xp:abl", "iść skądś dokądś"),
        ("pl", "boleć", "np:nom/T np:acc/P", "coś boli kogoś"),
        ("pl", "stać", "np:nom/T xp:locat", "coś stoi gdzieś"),
        ("pl", "stać", "np:nom/T sie adjp:nom", "coś stanie się jakieś"),
        ("pl", "wypaść", "np:nom/T", "coś wypadnie"),
        ("pl", "chodzić", "np:dat? prepnp:o:acc/T", "chodzi (komuś) o coś"),
        ("pl", "okazać", "sie sentp:nom:że", "okaże się, że…"),
        ("pl", "mieć", "np:nom/P sie np:acc/T", "ma się coś"),
        ("pl", "wydać", "np:nom/P sie np:dat adjp:acc", "wydać się komuś jakimś"),
        ("en", "offer", "np:subj np:obj/B np:iobj/P", "offer somebody something"),
        ("pl", "zostać", "np:nom/P adjp:nom", "zostać jakimś"),
        ("pl", "zostać", "np:nom/P np:inst|adjp:nom/P", "zostać kimś / jakimś"),
        ("pl", "tłumaczyć", "np:nom np:acc/T prepadjp:na:acc", "tłumaczyć coś na jakiś"),
        ("pl", "pytać", "np:nom np:acc/P? prepnp:o:acc|or/T?", "pytać (kogoś) (o coś / „…”)"),
        ("pl", "mówić", "np:nom np:dat/P? np:acc|sentp:że/T", "mówić (komuś) coś / że…"),
        ("pl", "pytać", "np:nom/P sie np:acc/P?", "pytać się (kogoś)"),
        ("pl", "trzeba", "np:gen/T", "trzeba czegoś"),
        ("pl", "działać", "np:nom prepnp:na_rzecz:gen/T", "działać na rzecz czegoś"),
        ("en", "give", "np:subj np:obj/T np:iobj/P?", "give (somebody) something"),
        ("en", "give", "np:subj np:obj/T prt:up", "give something up"),
        ("en", "look", "np:subj prepnp:to/P prt:up", "look up to somebody"),
        ("en", "ask", "np:subj np:iobj infp", "ask somebody to do something"),
        ("en", "let", "np:subj np:obj/P infp", "let somebody do something"),
        ("en", "worry", "np:subj/T np:obj/P", "something worries somebody"),
        ("en", "seem", "sentp:that", "it seems that…"),
        ("cs", "bát", "np:nom refl np:gen/U", "bát se někoho/něčeho"),
        ("cs", "vzít", "np:nom prt:si np:acc/T", "vzít si něco"),
        ("cs", "jít", "sentp:o:acc:aby", "jde o to, aby…"),
        ("fi", "pitää", "np:nom/T np:ela", "pitää + np:ela"),
    ],
)
def test_a_schema_is_written_as_a_dictionary_would(lang, lemma, slots, expected):
    assert written(lang, lemma, slots) == expected


@pytest.mark.parametrize(
    ("lemma", "label", "slots", "expected"),
    [
        ("brać", "brać udział", "np:acc=udział prepnp:w:loc/T?", "brać udział (w czymś)"),
        ("brać", "brać pod uwagę", "prepnp:pod:acc=uwaga np:acc/T", "brać coś pod uwagę"),
        ("rzucać", "rzucać się w oczy", "prepnp:w:acc=oko sie np:dat", "rzucać się komuś w oczy"),
        ("tracić", "nie tracić z oczu", "prepnp:z:gen=oko np:acc/T", "nie tracić czegoś z oczu"),
    ],
)
def test_open_slots_take_their_places_among_an_idioms_words(lemma, label, slots, expected):
    assert written("pl", lemma, f"np:nom {slots}", label) == expected


@pytest.mark.parametrize(
    ("lemma", "label", "slots", "expected"),
    [
        (
            "stanąć",
            "stanąć w obronie",
            "np:nom prepnp:w:loc=obrona np:gen/B",
            "stanąć w obronie kogoś/czegoś",
        ),
        ("paść", "paść ofiarą", "np:nom np:inst=ofiara np:gen/T", "paść ofiarą czegoś"),
        ("paść", "wzrok padł", "np:nom=wzrok np:gen/P prepnp:na:acc/T", "wzrok kogoś padł na coś"),
    ],
)
def test_a_nouns_genitive_follows_the_noun(lemma, label, slots, expected):
    assert written("pl", lemma, slots, label, of_noun=["np:gen"]) == expected


def test_a_fixed_subject_keeps_its_form_of_the_verb():
    assert written("pl", "brać", "np:nom=strach np:acc/P", "strach bierze") == "strach bierze kogoś"


def test_a_users_rules_give_words_to_another_language():
    rules = 'verb_last = true\n[open_slots]\ndat = ["jemandem", "etwas"]\nsentp = [", *…"]'
    assert (
        written("de", "sagen", "np:nom np:dat sentp:dass", rules=rules) == "jemandem sagen, dass…"
    )
    with pytest.raises(InputError, match="'dat' needs one wording"):
        load_profile("de", "[open_slots]\ndat = []")
