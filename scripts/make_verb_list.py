"""Make the list of Polish verbs, loader/data/verbs/pl.parquet, from Morfeusz's dictionary.

    python scripts/make_verb_list.py

It takes about two minutes, and also writes the dictionary's notice to licenses/SGJP.txt.
loader/verb_list.py describes the columns.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import morfeusz2
import polars as pl

from valgraph.loader.profile import load_profile

ROOT = Path(__file__).parent.parent
PARTICIPLES = {"pact", "ppas"}
VERB_TAGS = {"fin", "praet", "impt", "imps", "inf", "pcon", "pant", "bedzie", "winien", "pred"}
OUT_OF_USE = ("daw.", "przest.", "rzad.", "indyw.", "gwar.", "arch.")
ASPECTS = {"imperf": "imp", "perf": "perf"}
MAGIC = b"\x8f\xc2\xbc\x1b\x15\x01"  # a dictionary of version 21, as a compressed automaton


class Form(NamedTuple):
    text: str
    tag: list[str]
    is_current: bool


def lemmas() -> Iterator[str]:
    """Morfeusz cannot list its lemmas, so this walks the automaton in which it looks them up."""
    (library,) = Path(morfeusz2.__file__).parent.glob("libmorfeusz2.*")
    data = library.read_bytes()
    # The generator's dictionary follows the analyser's. Each opens with its size and short labels.
    start = data.rindex(MAGIC) + len(MAGIC) + 4
    letters = {short: letter for letter, short in enumerate(data[start : start + 256])}
    states = [(start + 257, b"")]
    while states:
        at, word = states.pop()
        is_final, edges = divmod(data[at], 128)
        at += 1
        if edges == 127:
            edges, at = data[at], at + 1
        if is_final:
            yield word.decode()
            at += 2 + int.from_bytes(data[at : at + 2])
        for _ in range(edges):
            short, size = divmod(data[at], 4)
            letter = letters[short] if short else data[at + 1]
            at += (1 if short else 2) + size
            states.append((at + int.from_bytes(data[at - size : at]), word + bytes([letter])))


def forms_of(lemma: str, morfeusz: morfeusz2.Morfeusz) -> list[Form]:
    """The forms that a word has as a verb. A negated participle is rather an adjective."""
    return [
        Form(text, parts, not any(each.startswith(OUT_OF_USE) for each in labels))
        for text, _, tag, _, labels in morfeusz.generate(lemma)
        if (parts := tag.split(":"))[0] in VERB_TAGS | PARTICIPLES and parts[-1] != "neg"
    ]


def with_clitics(form: Form) -> list[str]:
    """The form, and the same with what Morfeusz takes for words of their own: `czytał-by-m`."""
    text, (kind, *features) = form.text, form.tag
    if kind in ("praet", "winien"):
        persons = ["śmy", "ście"] if "pl" in features else ["m", "ś"]
        vowel = "" if text[-1] in "aeiouy" else "e"
        return [text + each for each in ("", "by")] + [
            text + joint + person for joint in (vowel, "by") for person in persons
        ]
    if kind in ("fin", "bedzie") and features[:2] == ["pl", "pri"]:
        return [text, text.removesuffix("y")]  # the older `będziem`
    return [text, text + {"impt": "że", "pred": "by"}.get(kind, "")]


def is_homograph(text: str, allowed: set[str], morfeusz: morfeusz2.Morfeusz) -> bool:
    """Whether the whole form is also one of a word that is no verb."""
    readings = morfeusz.analyse(text)
    last = max(end for _, end, _ in readings)
    return any(
        (start, end) == (0, last) and reading[2].partition(":")[0] not in allowed
        for start, end, reading in readings
    )


def aspect_of(forms: list[Form]) -> str | None:
    """A homonym that is out of use has no say: `kupić` once also meant "to gather"."""
    current = [form for form in forms if form.is_current] or forms
    names = {name for form in current for part in form.tag for name in part.split(".")}
    found = [aspect for name, aspect in ASPECTS.items() if name in names]
    return "both" if len(found) > 1 else next(iter(found), None)


def third_person(forms: list[Form]) -> str | None:
    """The present or simple future that goes with `he`. Of several, the likeliest today."""

    def rarity(form: Form) -> tuple[bool, bool, int, str]:
        # `wpadnie` is commoner than its homonym's `wpasie`, and `wykonuje` than `wykonywa`.
        is_usual = form.text.endswith(("nie", "uje", "aje"))
        return not form.is_current, not is_usual, len(form.text), form.text

    own = [form for form in forms if form.tag[:3] == ["fin", "sg", "ter"]]
    return min(own, key=rarity).text if own else None


def variants(verbs: dict[str, list[Form]]) -> dict[str, set[str]]:
    """Verbs of the same aspect that have one present tense and two infinitives.

    `polecić` and `polecieć` share theirs by chance, and only one of them has a participle.
    """
    by_present = defaultdict(list)
    for verb, forms in verbs.items():
        kind = aspect_of(forms), any(form.tag[0] in PARTICIPLES for form in forms)
        singular = [form for form in forms if form.tag[:2] == ["fin", "sg"]]
        for first in (form for form in singular if form.tag[2] == "pri"):
            for third in (form for form in singular if form.tag[2] == "ter"):
                if first.is_current == third.is_current:
                    by_present[first.text, third.text, kind].append(verb)
    found = defaultdict(set)
    for same in by_present.values():
        for verb, other in permutations(set(same), 2):
            found[verb].add(other)
    return found


def row(verb: str, forms: list[Form], morfeusz: morfeusz2.Morfeusz) -> dict[str, object]:
    plain = {text for form in forms if form.tag[0] in VERB_TAGS for text in with_clitics(form)}
    participles = {form.text for form in forms if form.tag[0] in PARTICIPLES} - plain
    stem = os.path.commonprefix([verb, *plain, *participles])  # noqa: RUF071
    verbal = VERB_TAGS | PARTICIPLES | {"ign"}
    # No other word ends in one of the longer clitics, and any participle may be an adjective.
    short = (text for text in plain if not text.endswith(("bym", "byś", "śmy", "łyście", "byście")))
    homographs = {text for text in short if is_homograph(text, verbal, morfeusz)}
    homographs |= {text for text in participles if is_homograph(text, verbal | {"adj"}, morfeusz)}

    def endings(texts: set[str]) -> str:
        return " ".join(sorted("-" + text.removeprefix(stem) for text in texts))

    return {
        "verb": verb,
        "aspect": aspect_of(forms),
        "current": any(form.is_current for form in forms),
        "stem_length": len(stem),
        "endings": endings(plain),
        "participles": endings(participles),
        "homographs": endings(homographs),
        "third": (third := third_person(forms)) and third.removeprefix(stem),
    }


def main() -> None:
    morfeusz = morfeusz2.Morfeusz()
    words = pl.Series(sorted(lemmas()))
    could_be = words.str.contains(r"^\p{Ll}+[ćc]$") | words.str.contains(
        load_profile("pl").verb_lemma
    )
    verbs = {
        lemma: forms
        for lemma in words.filter(could_be & ~words.str.contains(" "))
        if (forms := forms_of(lemma, morfeusz))
    }
    others = variants(verbs)
    table = pl.DataFrame(
        row(verb, forms, morfeusz) | {"variants": " ".join(sorted(others.get(verb, ())))}
        for verb, forms in verbs.items()
    )
    table.write_parquet(ROOT / "loader/data/verbs/pl.parquet", compression_level=19)
    notice = f"The dictionary {morfeusz.dict_id()} of Morfeusz 2\n\n{morfeusz.dict_copyright()}"
    (ROOT / "licenses/SGJP.txt").write_text(notice.rstrip() + "\n", "utf-8")
    print(f"{len(table):,} verbs")


if __name__ == "__main__":
    main()
