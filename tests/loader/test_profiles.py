"""Users' own rules."""

import pytest
from sentences import assert_uses, observed

from valgraph.loader.profile import has_profile, load_profile
from valgraph.model.errors import InputError

WATCHING = "Nie/nie PART 2 advmod; {0} VERB 0 root He; psa/pies NOUN 2 obj Gen"


@pytest.mark.parametrize(
    ("lang", "rules", "sentence", "use"),
    [
        ("pl", 'verbs.genitive = ["doić"]', WATCHING.format("doić"), "doić np:gen np:nom"),
        ("pl", 'verbs.genitive = ["doić"]', WATCHING.format("szukać"), "szukać np:acc np:nom"),
        ("pl", 'verbs.genitive = ["..."]', WATCHING.format("szukać"), "szukać np:gen np:nom"),
        (
            "pt",
            'verbs.subjectless = ["haver"]',
            "Há/haver VERB 0 root; pão NOUN 1 obj",
            "haver np:obj",
        ),
        (
            "cs",
            '[subjectless_with]\n"prepnp:o:acc" = ["běžet"]',
            "Běží/běžet VERB 0 root Does; o ADP 3 case; čas NOUN 1 obl Acc",
            "běžet prepnp:o:acc",
        ),
        (
            "xx",
            "marks_case = true",
            "ba VERB 0 root; ko NOUN 1 obl Dat",
            "ba np:dat np:nom",
        ),
        (
            "ko",
            'words.adposition = ["rel=case lemma!=는,만"]',
            "칼 NOUN 4 obl; 만 ADP 1 case; 으로 ADP 1 case; 자르다 VERB 0 root",
            "자르다 np:subj prepnp:으로",
        ),
        (
            "fr",
            'complex_prepositions = ["à côté de"]',
            "dormir VERB 0 root; à ADP 3 case; côté NOUN 1 obl; de ADP 5 case; Luc PROPN 3 nmod",
            "dormir np:subj prepnp:à_côté_de=Luc",
        ),
    ],
)
def test_own_rules_lie_on_top(write, lang, rules, sentence, use):
    assert_uses(observed(write, lang, sentence, rules=write("own.toml", rules)), [use])


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("marks_case = ", "line 1|end of document"),
        ("mark_case = true", "mark_case"),
        ('marks_case = "yes"', "marks_case"),
        ("words = 3", "words"),
        ("marks_case = {a = 1}", "marks_case"),
        ('parser = ["..."]', "parser"),
        ('existential_verb = ["..."]', "existential_verb"),
        ('joins_particle = ["..."]', "joins_particle"),
        ('parser = {a = ["..."]}', "parser"),
        ('words.verbs = ["upos=VERB"]', "words.verbs is not one of"),
        ('words.verb = ["VERB"]', "not a pattern"),
        ('verbs.genitiv = ["bać"]', "genitiv"),
        ('prepositions.do = ["genitive"]', "not a list of cases"),
        ('complex_prepositions = ["w"]', "two or three words"),
        ('pronouns.people = ["ja"]', "people"),
        ('times.dates = ["np(gen)"]', "one slot"),
        ('unmarked_clause = "clause"', "not a slot"),
        ('subjectless_with."np(gen)" = ["bać"]', "one slot"),
        ('verb_lemma = "("', "regular expression"),
        ('verb_lemma = ".*"', "in a group"),
    ],
)
def test_bad_rules_are_refused_by_name(write, rules, message):
    with pytest.raises(InputError, match=message) as raised:
        observed(write, "pl", "spać VERB 0 root", rules=write("own.toml", rules))
    assert "own.toml" in str(raised.value)


def test_the_version_follows_the_rules():
    assert load_profile("pl").version == load_profile("pl", "# nothing").version
    assert load_profile("pl").version != load_profile("pl", "verbs.manner = []").version


def test_other_languages_have_the_general_rules():
    assert [has_profile(lang) for lang in ("pl", "en", "de", "tr")] == [True, True, True, False]
    assert load_profile("tr").marks_case
    assert not load_profile("fr").marks_case
