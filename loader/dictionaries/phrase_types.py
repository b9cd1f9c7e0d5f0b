"""The phrase types of Świdziński's dictionary, Świgra and Walenty, as our slots.

The three write a phrase as a term, and differ in little but their words for cases and clauses:

>>> slots_for("prepnp('o',miej)"), slots_for("prepncp(o,loc,int)")
(('prepnp:o:loc',), ('sentp:o:loc:wh',))

A phrase may stand for several slots, or for none of ours:

>>> slots_for("np(part)"), slots_for("distrp")
(('np:acc', 'np:gen'), ())
"""

import re
from functools import lru_cache

from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_slots

_POLISH_CASES = {
    "mian": "nom",
    "dop": "gen",
    "cel": "dat",
    "bier": "acc",
    "narz": "inst",
    "miej": "loc",
    "wol": "voc",
}
# Walenty's partitive and predicative cases, each of which stands for two ordinary ones.
_EITHER_CASE = {"part": ("acc", "gen"), "pred": ("inst", "nom")}
_CLAUSES = dict.fromkeys(("pz", "int", "czy", "jak", "rel"), "wh") | {
    "żeby2": "żeby",
    "kiedy": "gdy",
}
# A complex preposition takes the genitive, unless it ends in one of these.
_LAST_WORD_CASES = {
    "z": "inst",
    "na": "acc",
    "o": "acc",
    "zamian_za": "acc",
    "ślad_za": "inst",
    "przekór": "dat",
}
_ADVERBIALS = ("locat", "abl", "adl", "perl", "dur")
_WITHOUT_SLOT = ("prepadjp", "compar", "comparp", "distrp", "possp", "qub", "ppasp", "pactp")
_SYNONYMS = {
    "nump": "np",
    "gerp": "np",
    "prepnump": "prepnp",
    "prepgerp": "prepnp",
    "prepppasp": "prepadjp",
    "cp": "sentp",
    "ncp": "sentp",
    "prepncp": "sentp",
    "sentnp": "sentp",
    "refl": "sie",
    "recip": "sie",
}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PUNCTUATION = re.compile(r"'[^']*'|[][(){},;:+]")


def split(text: str, separator: str) -> list[str]:
    """Split a text at each `separator` that is outside all brackets and quotation marks.

    >>> split("np(gen); xp(locat[advp;np(inst)])", ";"), split(" ", "+")
    (['np(gen)', 'xp(locat[advp;np(inst)])'], [])
    """
    parts, start, awaited = [], 0, []
    for found in _PUNCTUATION.finditer(text):
        mark = found[0]
        if mark in _CLOSERS:
            awaited.append(_CLOSERS[mark])
        elif mark in ")]}":
            if not awaited or awaited.pop() != mark:
                raise InputError(f"a {mark} closes nothing in {text[:60]!r}")
        elif mark == separator and not awaited:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    if awaited:
        raise InputError(f"a {awaited[-1]} is missing in {text[:60]!r}")
    return [*parts, text[start:].strip()] if text.strip() else []


@lru_cache(maxsize=10_000)
def slots_for(phrase: str, in_subject: bool = False) -> tuple[str, ...]:
    """Return the slots that a dictionary's phrase may stand for, which may be none.

    `in_subject` says that it is in the subject position, where the structural case `str` is the
    nominative, and not the accusative.
    """
    name, arguments = _term(phrase)
    while name in ("lex", "fixed") and arguments:
        name, arguments = _term(arguments[0])
    # What stands in square brackets only narrows a type down: `xp(locat[prepnp(na,loc)])`.
    words = ["_".join(each.partition("[")[0].strip("' ").split()) for each in arguments]
    slots = _slots(_SYNONYMS.get(name, name), words, in_subject)
    if slots is None:
        raise _not_a_phrase(phrase)
    try:
        return tuple(parse_slots(slot)[0] for slot in slots)
    except InputError:
        raise _not_a_phrase(phrase) from None


def _term(phrase: str) -> tuple[str, list[str]]:
    """Split a phrase such as `prepnp(na,acc)` into its name and its arguments."""
    # After a colon Świgra says how an xp is realised.
    general = split(phrase, ":")[0] if phrase else ""
    if not (term := re.fullmatch(r"(\w+)\s*(?:\((.*)\))?", general)):
        raise _not_a_phrase(phrase)
    return term[1], split(term[2] or "", ",")


def _not_a_phrase(phrase: str) -> InputError:
    return InputError(f"{phrase[:60]!r} is not a phrase; they look like np(dat), prepnp(na,acc)")


def _slots(name: str, words: list[str], in_subject: bool) -> list[str] | None:
    """Return the slots for the phrase type `name` with these arguments, or None if unknown."""
    match name, words:
        case "np" | "adjp", ["agr"]:
            return []
        case "np" | "adjp", [case]:
            return [f"{name}:{each}" for each in _cases(case, in_subject)]
        case "nonch", []:
            return _slots("np", ["str"], in_subject)
        case "comprepnp" | "prepnp", [preposition]:
            return [f"prepnp:{preposition}:{_governed_case(preposition)}"]
        case "prepnp", [preposition, _] if "_" in preposition:
            # Świgra gives every complex preposition the genitive, so its case is ignored.
            return _slots(name, [preposition], in_subject)
        case "prepnp", [_, "postp" | "pop"]:
            return []
        case "prepnp", [preposition, case]:
            return [f"prepnp:{preposition}:{each}" for each in _cases(case, in_subject)]
        case "sentp", [kind]:
            return [f"sentp:{_CLAUSES.get(kind, kind)}"]
        case "sentp", [*prepositions, case, kind]:
            return [
                ":".join(("sentp", *prepositions, each, _CLAUSES.get(kind, kind)))
                for each in _cases(case, in_subject)
            ]
        case "xp", [kind, *_]:
            return [f"xp:{kind}" if kind in _ADVERBIALS else "advp"]
        case "infp" | "advp" | "or" | "sie", _:
            return [name]
    return [] if name in _WITHOUT_SLOT else None


def _cases(case: str, in_subject: bool) -> tuple[str, ...]:
    if case == "str":
        return ("nom",) if in_subject else ("acc",)
    if case == "part" and in_subject:
        return "gen", "nom"
    return _EITHER_CASE.get(case, (_POLISH_CASES.get(case, case),))


def _governed_case(preposition: str) -> str:
    endings = (case for end, case in _LAST_WORD_CASES.items() if preposition.endswith(f"_{end}"))
    return next(endings, "gen")
