"""Corpora that the rules would misread are repaired, reported or refused."""

import re
import tracemalloc

import pytest
from corpora import counts
from sentences import assert_uses, conllu, observed, transitive

from valgraph import extract
from valgraph.loader.corpus.conllu import blocks, read_lines
from valgraph.loader.corpus.sentences import parse_sentences
from valgraph.loader.corpus.trees import Trees
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.loader.rules.uses import find_uses
from valgraph.model.errors import InputError

WAITS = "Czeka/czekać VERB 0 root Does; na ADP 3 case; list NOUN 1 obl:arg Acc"
POLISH = conllu(
    WAITS,
    "Śmieje/śmiać VERB 0 root Does; się PRON 1 expl:pv",
    transitive("Brat/brat", "umył/umyć", "garnek"),
)
ENGLISH = conllu(
    "She/she PRON 2 nsubj; left/leave VERB 0 root; with ADP 5 case; the DET 5 det; key NOUN 2 obl"
)
CZECH = conllu(
    *(
        f"Jde/jít VERB 0 root Does; {word} ADP 3 case; dům NOUN 1 obl Acc"
        for word in re.findall(
            r"\w+", "v na do o po za z od k s u pro při před přes mezi bez kolem podle proti nad"
        )
    )
)


def refusal(write, text, lang):
    path = write("a.conllu", text)
    with pytest.raises(InputError) as caught:
        extract(path, lang)
    assert caught.value.file == str(path)
    return caught.value.cause


@pytest.mark.parametrize(
    ("text", "lang", "cause"),
    [
        (POLISH, "en", "seems to be in pl, not en"),
        (POLISH, "cs", "seems to be in pl, not cs"),
        (ENGLISH, "pl-old", "seems to be in en, not pl"),
        (ENGLISH, "fr", "seems to be in en, not fr"),
        (CZECH, "pl", "not in pl"),
    ],
    ids=range(5),
)
def test_another_language_is_refused(write, text, lang, cause):
    assert cause in refusal(write, text, lang)


@pytest.mark.parametrize(
    ("text", "lang", "uses"),
    [(CZECH, "cs", 21), (POLISH, "szl", 3), (POLISH, "pl-old", 3), (POLISH * 2 + ENGLISH, "pl", 6)],
    ids=["its own", "a similar one", "a variant", "with a quotation"],
)
def test_the_right_language_is_read(write, text, lang, uses):
    assert extract(write("a.conllu", text), lang).reading.verb_uses == uses


@pytest.mark.parametrize(
    ("text", "lang", "feature"),
    [
        (re.sub(r"\S+=\S+", "_", conllu(WAITS)), "pl", "Case"),
        (re.sub(r"\S+=\S+", "sg|gen|f", POLISH), "pl", "Case"),
        (re.sub(r"Case=", "Fall=", POLISH * 2), "pl", "Case"),
        (re.sub(r"Case=", "Fall=", CZECH), "cs", "Case"),
        (re.sub(r"VerbForm=", "Form=", POLISH * 2), "pl", "VerbForm"),
    ],
    ids=range(5),
)
def test_a_needed_feature_must_be_there(write, text, lang, feature):
    assert f"need the feature {feature}" in refusal(write, text, lang)


def test_slots_named_by_role_need_no_case(write):
    rules = write("own.toml", "marks_case = false")
    rows = observed(write, "cs", "Má/mít VERB 0 root; dům NOUN 1 obj", rules=rules)
    assert_uses(rows, ["mít np:obj np:subj"])


@pytest.mark.parametrize("mark", "_-.")
def test_a_subtype_is_read_without_its_colon(write, mark):
    text = re.sub(r"(obl|expl):", rf"\1{mark}", POLISH)
    table, reading = extract(write("a.conllu", text), "pl")
    usual = extract(write("a.conllu", POLISH), "pl").observations
    assert table.drop("file").equals(usual.drop("file"))
    assert not reading.not_slots


def test_foreign_relations_are_reported_when_few_and_refused_when_they_matter(write):
    foreign = conllu(WAITS.replace("obl:arg", "pobj"))
    reading = extract(write("a.conllu", POLISH * 2 + foreign), "pl").reading
    assert reading.not_slots == {"the relation pobj": 1}
    assert "such as pobj" in refusal(write, (POLISH * 2 + foreign) * 30, "pl")


@pytest.mark.parametrize(
    ("lang", "verb", "marker", "use"),
    [("pl", "śmiać", "się", "śmiać np:nom sie"), ("cs", "smát", "se", "smát np:nom refl")],
)
def test_a_reflexive_marker_is_no_particle(write, lang, verb, marker, use):
    sentence = f"{verb} VERB 0 root IDo; {marker} PRON 1 compound:prt Reflex"
    assert_uses(observed(write, lang, sentence), [use])


def test_only_homonym_marks_are_cut_from_lemmas(write):
    sentence = "Czeka/czekać:Vi VERB 0 root IDo; w/w:p ADP 3 case; {} NOUN 1 obl Loc"
    for lemma, head in (("zamek:Sm3~u", "zamek"), ("12:a", "12:a"), ("re:start", "re:start")):
        rows = observed(write, "pl", sentence.format(lemma))
        assert_uses(rows, [f"czekać np:nom prepnp:w:loc={head}"])


def test_many_coordinated_verbs_and_objects_take_little_memory(write):
    sentence = "myć VERB 0 root He" + "; myć VERB 1 conj He" * 999 + "; kot NOUN 1 obj Acc" * 1000
    (block,) = blocks([InputFile.at(write("a.conllu", conllu(sentence)))])
    trees = Trees(parse_sentences(read_lines(block)), load_profile("pl"))
    tracemalloc.start()
    try:
        slots = find_uses(trees).slots
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(slots.filter(slot="np:acc", head="kot")) == 1000
    assert peak < 8_000_000  # one number for each pair of verb and object takes 8 MB


def table(verbs, slots="np:nom"):
    rows = ((verb, slot, 5) for verb in verbs.split() for slot in slots.split())
    return counts(*rows, columns="verb schema count")


@pytest.mark.parametrize(
    ("content", "lang", "cause"),
    [
        (table("eat give see", "np:subj"), "pl", "'eat', 'give', 'see' are not verbs in pl"),
        (table("jíst dát vidět"), "pl-old", "are not verbs in pl"),
        (table("je daje widzi"), "pl", "its verbs as lemmas"),
        (table("jeść dać widzieć"), "en", "seems to be in pl, not en"),
        (table("есть дать видеть"), "pl", "seems to be in ru, not pl"),
        (table("speak", "prepnp:of prepnp:with sentp:that"), "de", "seems to be in en, not de"),
        (
            "".join(f"'{verb}' => {{ 'np(nom)' => 1 }}\n" for verb in ("go", "be", "do")),
            "pl",
            "not verbs in pl",
        ),
    ],
    ids=range(7),
)
def test_counts_of_another_language_are_refused(write, content, lang, cause):
    with pytest.raises(InputError, match=rf"counts\.txt: .*{cause}"):
        extract(write("counts.txt", content), lang)


@pytest.mark.parametrize(
    ("verbs", "lang"),
    [
        ("trzeba można warto powinien biec", "pl"),
        ("pić jeść googlowac lajkowac hejtowac", "pl"),
        ("pic", "pl"),
        ("v1 v2 v3", "pl"),
        ("eat give see", "en"),
        ("jít jet nést", "cs"),
        ("jeść dać widzieć", "szl"),
        ("manger donner voir", "fr"),
    ],
)
def test_small_and_unusual_tables_are_read(write, verbs, lang):
    assert extract(write("a.tsv", table(verbs)), lang).reading.verbs == len(verbs.split())


def test_rules_can_admit_a_table_of_any_language(write):
    rules = write("own.toml", 'typical_lemmas = ["-"]')
    assert extract(write("a.tsv", table("eat give see")), "pl", rules=rules).reading.verbs == 3
