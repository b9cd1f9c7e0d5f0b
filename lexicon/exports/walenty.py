"""Walenty's text notation: `lemma: opinion: negativity: predicativity: aspect: positions`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from valgraph.exports.selection import Export, vouched_for
from valgraph.loader.dictionaries.phrase_types import slots_for
from valgraph.model.entry import Schema
from valgraph.model.errors import InputError
from valgraph.support.output.destinations import output
from valgraph.support.output.overwriting import beginning
from valgraph.support.paths import PathLike
from valgraph.support.text.characters import one_line

_HEADER = """\
% Valence schemata in Walenty's text notation, written by valgraph.
% Ungraded schemata are pewny if somebody accepted or added them, and otherwise wątpliwy.
"""
_ANY = "_"
_ASPECTS = {"imp": "imperf", "perf": "perf"}
_CASES = ("nom", "gen", "dat", "acc", "inst", "loc", "voc")
_WHOLE = {"infp": "infp(_)", "advp": "advp(misc)", "or": "or", "sie": "refl", "refl": "refl"}
_LEMMA = re.compile(r"\w[\w .'’-]*")
_WORD = re.compile(r"\w[\w -]*")
_SLOT = re.compile(r"[\w:-]+")


def write_walenty(export: Export, path: PathLike | None) -> None:
    """Write a line for each schema."""
    if others := [lang for lang in export.langs if lang != "pl"]:
        raise InputError(
            f"Walenty's notation is for Polish, and cannot express {', '.join(others)}; "
            "give --lang pl, or another --format"
        )
    with output(path) as file:
        file.write(_HEADER.encode())
        for entry in export.entries():
            aspect = _ASPECTS.get(entry.aspect or "", _ANY)
            vouched = vouched_for(entry)
            lines = (
                _line(entry.lemma, aspect, each, each.key in vouched) for each in entry.all_schemata
            )
            file.write("".join(f"{line}\n" for line in lines).encode())


def is_walenty(file: Path) -> bool:
    """Whether it has our header, which Walenty itself lacks."""
    return beginning(file).startswith(_HEADER)


def _line(lemma: str, aspect: str, schema: Schema, is_vouched_for: bool) -> str:
    positions = list(_positions(schema.slots, schema.fixed))
    if not (_LEMMA.fullmatch(lemma) and all(positions)):
        return one_line(f"% not expressible: {lemma} {schema.key}")
    headword = f"{lemma} się" if "sie" in schema.slots else lemma
    opinion = schema.opinion or ("pewny" if is_vouched_for else "wątpliwy")
    return f"{headword}: {opinion}: {_ANY}: : {aspect}: {' + '.join(positions)}".rstrip()


def _positions(slots: tuple[str, ...], fixed: Mapping[str, str]) -> Iterator[str]:
    """The subject, the object, then the rest. A slot that Walenty cannot write gives ""."""
    subject = next((slot for slot in slots if slot.startswith(("np:nom", "sentp:nom:"))), None)
    # Walenty's object is what a passive makes the subject.
    has_object = subject and "np:acc" in slots and "sie" not in slots
    roles = ({subject: "subj"} if subject else {}) | ({"np:acc": "obj"} if has_object else {})
    for slot in (*roles, *(slot for slot in slots if slot not in roles and slot != "sie")):
        name, repeated, _ = slot.partition("#")
        structural = "nom" if slot == subject else None if repeated else "acc"
        phrase = _phrase(name, structural) if _SLOT.fullmatch(name) else None
        if phrase and slot in fixed:
            # Any number, and any modifier: an entry does not say that these are fixed too.
            word = fixed[slot].replace("_", " ")
            phrase = f"lex({phrase},_,'{word}',atr)" if _WORD.fullmatch(word) else None
        yield f"{roles.get(slot, '')}{{{phrase}}}" if phrase else ""


def _phrase(slot: str, structural: str | None) -> str | None:
    """A slot's phrase type, in a position where `str` stands for the `structural` case.

    >>> [_phrase(slot, "acc") for slot in ("np:acc", "sentp:o:loc:wh", "prepnp:na_temat:gen")]
    ['np(str)', 'prepncp(o,loc,int)', 'comprepnp(na temat)']
    """
    match re.sub(r"^(sentp.*):wh$", r"\1:int", slot).replace("_", " ").split(":"):
        case ["np", case] if case in _CASES:
            return f"np({'str' if case == structural else case})"
        case ["adjp", case] if case in _CASES:
            return f"adjp({case})"
        case ["prepnp", words, case] if case in _CASES:
            # A complex preposition is written without its case, so it must be one that tells it.
            is_complex = " " in words.strip() and words != "co do"
            if is_complex and slots_for(f"comprepnp({words})") == (slot,):
                return f"comprepnp({words})"
            return f"prepnp({words},{case})"
        case ["sentp", kind]:
            return f"cp({kind})"
        case ["sentp", case, kind] if case in _CASES:
            return f"ncp({'str' if case == structural else case},{kind})"
        case ["sentp", words, case, kind] if case in _CASES:
            return f"prepncp({words},{case},{kind})"
        case ["xp", kind]:
            return f"xp({kind})"
    return _WHOLE.get(slot)
