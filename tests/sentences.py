"""A short way to write CoNLL-U.

Words are separated by `;` or by line ends. Each is `form[/lemma] UPOS HEAD DEPREL`, followed by any
features, as `Name=Value` or by a short name from FEATURES, and by `deps=...`.
"""

import re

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


def transitive(subject, verb, thing):
    """A Polish sentence of three words, each given as `form/lemma`."""
    return (
        f"{subject} NOUN 2 nsubj Nom; {verb} VERB 0 root Fin Past Masc Sing Perf;"
        f"{thing} NOUN 2 obj Acc; . PUNCT 2 punct"
    )
