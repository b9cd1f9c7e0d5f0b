"""A short way to write CoNLL-U.

Words are separated by `;` or by line ends. Each is `form[/lemma] UPOS HEAD DEPREL`, followed by any
features, as `Name=Value` or by a short name from FEATURES, and by `deps=...`.
"""

import re

import pytest

import valgraph

FEATURES = {
    **{case: f"Case={case}" for case in ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc", "Voc")},
    **{form: f"VerbForm={form}" for form in ("Fin", "Inf", "Part", "Conv", "Ger", "Vnoun")},
    **{gender: f"Gender={gender}" for gender in ("Masc", "Fem", "Neut")},
    **{number: f"Number={number}" for number in ("Sing", "Plur")},
    **{tense: f"Tense={tense}" for tense in ("Past", "Pres")},
    **{aspect: f"Aspect={aspect}" for aspect in ("Imp", "Perf")},
    **{person: f"Person={person}" for person in "0123"},
    **{kind: f"PronType={kind}" for kind in ("Int", "Rel")},
    "Pass": "Voice=Pass",
    "Neg": "Polarity=Neg",
    "Hum": "Animacy=Hum",
    "Reflex": "Reflex=Yes",
    # Finite verbs, by their subject. All but `Does` and `IDo` are in the past.
    "He": "Gender=Masc|Number=Sing|Tense=Past|VerbForm=Fin",
    "She": "Gender=Fem|Number=Sing|Tense=Past|VerbForm=Fin",
    "It": "Gender=Neut|Number=Sing|Tense=Past|VerbForm=Fin",
    "They": "Number=Plur|Tense=Past|VerbForm=Fin",
    "Does": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "IDo": "Number=Sing|Person=1|Tense=Pres|VerbForm=Fin",
}


def conllu(*sentences):
    """The sentences as the text of a CoNLL-U file."""
    return "".join(_sentence(number, text) for number, text in enumerate(sentences, 1))


def _sentence(number, text):
    words = [word.split() for word in re.split(r"[;\n]", text) if word.strip()]
    forms = [word[0].partition("/")[0] for word in words]
    lines = []
    for place, (written, upos, head, deprel, *rest) in enumerate(words):
        form, _, lemma = written.partition("/")
        deps = next((item.removeprefix("deps=") for item in rest if item.startswith("deps=")), "_")
        features = sorted(FEATURES.get(item, item) for item in rest if not item.startswith("deps="))
        misc = "SpaceAfter=No" if forms[place + 1 : place + 2] in ([c] for c in ".,?!:") else "_"
        columns = [form, lemma or form, upos, "_", "|".join(features) or "_", head, deprel, deps]
        lines.append("\t".join([str(place + 1), *columns, misc]))
    written = re.sub(r" ([.,?!:])", r"\1", " ".join(forms))
    return "\n".join([f"# sent_id = s{number}", f"# text = {written}", *lines, "", ""])


def parsed_again(text):
    """CoNLL-U as another parser gives it: with no comments or spacing, and with other marks."""
    bare = re.sub(r"(?m)^#.*\n", "", text).replace("SpaceAfter=No", "_")
    return bare.translate(str.maketrans({"–": "--", "„": "``", "”": "''"}))


def transitive(subject, verb, thing):
    """A Polish sentence of three words, each given as `form/lemma`."""
    return (
        f"{subject} NOUN 2 nsubj Nom; {verb} VERB 0 root Fin Past Masc Sing Perf;"
        f"{thing} NOUN 2 obj Acc; . PUNCT 2 punct"
    )


def observed(write, lang, sentence, **options):
    """The observations of one sentence, as dictionaries."""
    path = write("sentence.conllu", conllu(sentence))
    return valgraph.extract(path, lang, **options).observations.to_dicts()


def examples(table):
    """Test cases from paragraphs: a name, a sentence, and a line `> verb slot…` for each use."""
    cases = []
    for paragraph in table.strip().split("\n\n"):
        name, *lines = paragraph.splitlines()
        sentence = "\n".join(line for line in lines if not line.startswith(">"))
        uses = [line.removeprefix("> ") for line in lines if line.startswith(">")]
        cases.append(pytest.param(sentence, uses, id=name))
    return pytest.mark.parametrize(("sentence", "uses"), cases)


def assert_uses(rows, uses):
    """The rows are exactly these uses. A slot that is written `np:acc=dom` has that head too."""
    found = sorted(
        f"{row['verb']} {row['schema']}" for row in rows for _ in range(int(row["count"]))
    )
    assert found == sorted(re.sub(r"=\S+", "", use) for use in uses)
    filled = {
        (row["verb"], f"{slot}={head}")
        for row in rows
        for slot, head in zip(row["schema"].split(), (row["heads"] or "_").split("|"), strict=False)
    }
    assert {(use.split()[0], slot) for use in uses for slot in use.split() if "=" in slot} <= filled
