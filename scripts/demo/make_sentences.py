"""Turn the bracketed sentences of sentences.txt into the demo's CoNLL-U. It needs the extra `text`.

Usage: python scripts/demo/make_sentences.py

    [nsubj Stary rybak] nie bał się [obl:arg burzy].

A bracket holds a phrase, and starts with its relation to the phrase around it. The head of a phrase
is its last word other than `się`, or the word marked with `*`. Its other words depend on the head,
by the relation that their part of speech implies. Morfeusz gives lemmas and features, and the words
of a noun phrase must agree. What stays ambiguous is an error: settle it by `[obl.acc ...]` or
`form/lemma`.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

import morfeusz2

SOURCE = Path(__file__).with_name("sentences.txt")
CONLLU = Path(__file__).parents[2] / "loader" / "data" / "demo" / "sentences.conllu"
HEADER = (
    "# These sentences and their trees are model-written, in the conventions of UD Polish PDB.\n"
    "# newdoc id = model-written\n"
)

CASES = {case: f"Case={case[:3].title()}" for case in ("nom", "gen", "dat", "acc", "inst", "loc")}
FINITE = "VerbForm=Fin|Voice=Act"
# The features of each part of a tag of Morfeusz.
FEATURES = CASES | {
    "sg": "Number=Sing",
    "pl": "Number=Plur",
    "m1": "Animacy=Hum|Gender=Masc",
    "m2": "Animacy=Nhum|Gender=Masc",
    "m3": "Animacy=Inan|Gender=Masc",
    "f": "Gender=Fem",
    "n": "Gender=Neut",
    "pri": "Person=1",
    "sec": "Person=2",
    "ter": "Person=3",
    "pos": "Degree=Pos",
    "com": "Degree=Cmp",
    "sup": "Degree=Sup",
    "imperf": "Aspect=Imp",
    "perf": "Aspect=Perf",
    "fin": f"Mood=Ind|Tense=Pres|{FINITE}",
    "bedzie": f"Mood=Ind|Tense=Fut|{FINITE}",
    "praet": f"Mood=Ind|Tense=Past|{FINITE}",
    "imps": f"Mood=Ind|Person=0|Tense=Past|{FINITE}",
    "impt": f"Mood=Imp|{FINITE}",
    "inf": "VerbForm=Inf|Voice=Act",
    "pred": "Mood=Ind|Tense=Pres|VerbForm=Fin|VerbType=Quasi",
    "ppas": "VerbForm=Part|Voice=Pass",
    "ger": "VerbForm=Vnoun",
    "ppron12": "PronType=Prs",
    "ppron3": "PronType=Prs",
    "siebie": "PronType=Prs|Reflex=Yes",
    "prep": "AdpType=Prep",
    "num": "NumForm=Word",
}
UNWRITTEN = {"ADP": set(CASES), "DET": {"pos"}}
VERBS = dict.fromkeys(("praet", "fin", "bedzie", "inf", "imps", "impt", "pred"), "VERB")
# The word classes that may head a clause, head another phrase, or head none; the likeliest first.
OF_CLAUSES = VERBS | {"ppas": "ADJ", "adj": "ADJ", "subst": "NOUN"}
OF_PHRASES = {"ppron12": "PRON", "ppron3": "PRON", "siebie": "PRON", "subst": "NOUN"}
OF_PHRASES |= {"ger": "NOUN", "adj": "ADJ", "adv": "ADV"}
OF_OTHERS = {"prep": "ADP", "num": "NUM", "adj": "ADJ", "ppas": "ADJ", "adv": "ADV", "part": "PART"}
CLAUSES = ("root", "ccomp", "xcomp", "advcl", "acl", "csubj", "aux", "cop")
RELATIONS = {"ADP": "case", "ADJ": "amod", "DET": "det", "NUM": "nummod", "ADV": "advmod"}
RELATIONS |= {"PART": "advmod:emph", "SCONJ": "mark", "CCONJ": "cc", "PUNCT": "punct"}
RELATIONS |= {"nie": "advmod:neg", "się": "expl:pv", "swój": "det:poss", "nasz": "det:poss"}
USUAL_CASES = {"obj": "acc", "iobj": "dat", "nmod": "gen"}
USUAL_CASES |= dict.fromkeys(("nsubj", "root", "xcomp"), "nom")
# Words that UD classes more finely than Morfeusz does.
UNINFLECTED = {
    ".": ("PUNCT", "PunctType=Peri"),
    ",": ("PUNCT", "PunctType=Comm"),
    "?": ("PUNCT", "PunctType=Qest"),
    "!": ("PUNCT", "PunctType=Excl"),
    "nie": ("PART", "Polarity=Neg"),
    "się": ("PRON", "PronType=Prs|Reflex=Yes"),
    **dict.fromkeys(("i", "ale"), ("CCONJ", "")),
    **dict.fromkeys(("że", "żeby", "aby", "bo", "gdy", "zanim", "jeśli"), ("SCONJ", "")),
    **dict.fromkeys(("gdzie", "skąd"), ("ADV", "PronType=Int")),
    **dict.fromkeys(("tylko", "już", "jeszcze", "dopiero"), ("PART", "")),
}
INFLECTED = {
    **dict.fromkeys(("kto", "co"), ("PRON", "PronType=Int")),
    **dict.fromkeys(("nikt", "nic"), ("PRON", "PronType=Neg")),
    "ten": ("DET", "PronType=Dem"),
    "każdy": ("DET", "PronType=Tot"),
    "żaden": ("DET", "PronType=Neg"),
    "swój": ("DET", "Poss=Yes|PronType=Prs|Reflex=Yes"),
    "nasz": ("DET", "Number[psor]=Plur|Person=1|Poss=Yes|PronType=Prs"),
}
# Forms that only an idiom keeps, and Morfeusz lacks: "wydać za mąż".
OLD_FORMS = {"mąż": [("mąż", ["subst", "sg", "acc", "m1"], False)]}
FEMININE_TITLE = "nom.gen.dat.acc.inst.loc.voc:f"
AGREEING = (set(CASES), {"sg", "pl"}, {"m1", "m2", "m3", "f", "n"})


class Reading(NamedTuple):
    lemma: str
    upos: str
    tag: frozenset[str] = frozenset()
    more: str = ""

    def features(self) -> set[str]:
        parts = self.tag - UNWRITTEN.get(self.upos, set())
        found = "|".join([self.more, *(FEATURES.get(part, "") for part in parts)])
        if {"fin", "perf"} <= self.tag:
            found = found.replace("Tense=Pres", "Tense=Fut")
        return set(filter(None, found.split("|")))

    def agrees(self, other: "Reading") -> bool:
        pairs = ((self.tag & values, other.tag & values) for values in AGREEING)
        return all(own == theirs for own, theirs in pairs if own and theirs)


@dataclass
class Word:
    number: int
    written: str
    readings: list[Reading] = field(default_factory=list)
    head: int = 0
    relation: str = ""

    @property
    def form(self) -> str:
        return self.written.lstrip("*").partition("/")[0]


def readings(word: Word, classes: dict[str, str], morfeusz: morfeusz2.Morfeusz) -> list[Reading]:
    """Those of the first of these classes that the word can be of, without old or rare ones."""
    if (form := word.form.lower()) in UNINFLECTED:
        return [Reading(form, UNINFLECTED[form][0], more=UNINFLECTED[form][1])]
    wanted = word.written.partition("/")[2]
    is_name = (wanted or (word.form if word.number > 1 else form)).istitle()
    found = [
        (lemma.partition(":")[0], tag.split(":"), bool(labels))
        for _, _, (text, lemma, tag, _, labels) in morfeusz.analyse(word.form)
        # "Dyrektor" may also be an uninflected feminine, which has every case.
        if text == word.form and lemma[0].isupper() == is_name and FEMININE_TITLE not in tag
    ]
    found = [each for each in found + OLD_FORMS.get(form, []) if wanted in ("", each[0])]
    for kind, upos in classes.items():
        if own := [each for each in found if each[1][0] == kind]:
            return [
                Reading(lemma, "PROPN" if is_name else pos, frozenset(parts), more)
                for lemma, tag, _ in [each for each in own if not each[2]] or own
                for pos, more in [INFLECTED.get(lemma, (upos, ""))]
                for parts in product(*(part.split(".") for part in tag))
                if "voc" not in parts
            ]
    raise ValueError(f"{word.form} is none of {', '.join(classes)}")


def settle(label: str, words: list[Word], morfeusz: morfeusz2.Morfeusz) -> Word:
    """Analyse a phrase's own words, hang them on its head, and return that."""
    relation, _, case = label.partition(".")
    heads = [each for each in words if each.written.startswith("*")]
    head = (heads or [each for each in words if each.form not in ("się", ".", ",", "?", "!")])[-1]
    kind = relation.partition(":")[0]
    classes = OF_CLAUSES if kind in CLAUSES else OF_OTHERS if kind == "advmod" else OF_PHRASES
    for word in words:
        word.readings = readings(word, classes if word is head else OF_OTHERS, morfeusz)
    numerals = [each for each in words if each.readings[0].upos == "NUM"]
    # In "pięć lat" the numeral has the phrase's case, and the noun is in the genitive.
    governing = [each for each in numerals if all("rec" in one.tag for one in each.readings)]
    agree([each for each in words if not (governing and each is head)], case, USUAL_CASES.get(kind))
    if governing:
        agree([head], "gen", None)
    for word in words:
        lemma, upos, *_ = word.readings[0]
        if word is not head:
            word.head = head.number
            word.relation = (RELATIONS.get(lemma) or RELATIONS[upos]) + ":gov" * (word in governing)
    head.relation = relation
    return head


def agree(words: list[Word], case: str, usual: str | None) -> None:
    """Leave these words only the readings in which they all agree, in one case."""
    words = [each for each in words if each.readings[0].tag & CASES.keys()]
    if not words:
        return
    by_case: dict[str, list[tuple[Reading, ...]]] = {}
    for together in product(*(each.readings for each in words)):
        if all(one.agrees(other) for one, other in product(together, repeat=2)):
            by_case.setdefault("".join(together[0].tag & CASES.keys()), []).append(together)
    chosen = case or (next(iter(by_case)) if len(by_case) == 1 else usual)
    if chosen not in by_case:
        raise ValueError(f"{' '.join(each.form for each in words)} may be in {sorted(by_case)}")
    for word, left in zip(words, zip(*by_case[chosen], strict=True), strict=True):
        word.readings = list(left)


def parsed(line: str, morfeusz: morfeusz2.Morfeusz) -> list[Word]:
    """The words of a bracketed sentence."""
    words: list[Word] = []
    phrases: list[tuple[str, list[Word], list[Word]]] = []  # label, own words, heads of parts
    for token in re.findall(r"\[\S+|\]|[.,?!]|[^\s\].,?!]+", f"[root {line}]"):
        if token.startswith("["):
            phrases.append((token[1:], [], []))
        elif token == "]":
            label, own, parts = phrases.pop()
            head = settle(label, own, morfeusz)
            for part in parts:
                part.head = head.number
            if phrases:
                phrases[-1][2].append(head)
        else:
            words.append(Word(len(words) + 1, token))
            phrases[-1][1].append(words[-1])
    if phrases:
        raise ValueError("a bracket is not closed")
    return words


def conllu(name: str, words: list[Word]) -> Iterator[str]:
    """The lines of a sentence. A word has the features that all its readings share."""
    yield f"# sent_id = {name}"
    yield "# text = " + re.sub(r" ([.,?!])", r"\1", " ".join(each.form for each in words))
    for word, following in zip(words, [*words[1:], None], strict=True):
        lemma, upos, *_ = word.readings[0]
        if len(lemmas := {each.lemma for each in word.readings}) > 1:
            raise ValueError(f"{word.form} may be of {sorted(lemmas)}")
        shared = set.intersection(*(each.features() for each in word.readings))
        features = "|".join(sorted(shared, key=str.lower)) or "_"
        upos = "AUX" if word.relation.startswith(("aux", "cop")) else upos
        misc = "SpaceAfter=No" if following and following.relation == "punct" else "_"
        columns = word.number, word.form, lemma, upos, "_", features, word.head, word.relation
        yield "\t".join(map(str, (*columns, "_", misc)))
    yield ""


def main() -> None:
    morfeusz, written, faults, count = morfeusz2.Morfeusz(), [], [], 0
    for number, line in enumerate(SOURCE.read_text("utf-8").splitlines(), 1):
        if line and not line.startswith("#"):
            count += 1
            try:
                written += conllu(f"demo-{count}", parsed(line, morfeusz))
            except ValueError as error:
                faults.append(f"{SOURCE.name}, line {number}: {error}")
    if faults:
        sys.exit("\n".join(faults))
    CONLLU.write_text(HEADER + "\n".join(written) + "\n", "utf-8")


if __name__ == "__main__":
    main()
