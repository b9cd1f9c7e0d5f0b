"""Walenty's text notation: `lemma: opinion: negativity: predicativity: aspect: positions`."""

import re
from collections.abc import Collection, Iterator
from typing import IO

from valgraph.exports.dictionaries.positions import Joined, control, joined
from valgraph.exports.selection import Export, vouched_for
from valgraph.loader.dictionaries.phrase_types import slots_for
from valgraph.loader.profile import load_profile
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError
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


def write_walenty(export: Export, file: IO[bytes]) -> None:
    """Write a line for each schema, or for several that differ in one position."""
    if others := [lang for lang in export.langs if lang != "pl"]:
        raise InputError(
            f"Walenty's notation is for Polish, and cannot express {', '.join(others)}; "
            "give --lang pl, or another --format"
        )
    keeping_subject = load_profile("pl", export.rules.get("pl")).verbs.subject_control
    file.write(_HEADER.encode())
    for entry in export.entries():
        file.write("".join(f"{line}\n" for line in _lines(entry, keeping_subject)).encode())


def _lines(entry: Entry, keeping_subject: Collection[str]) -> Iterator[str]:
    lemma, aspect, vouched = entry.lemma, _ASPECTS.get(entry.aspect or "", _ANY), vouched_for(entry)
    opinions = {
        each.key: each.opinion or ("pewny" if each.key in vouched else "wątpliwy")
        for each in entry.all_schemata
    }
    for each in joined(entry, list(opinions.values())):
        key = each.schema.key
        headword = f"{lemma} się" if "sie" in each.schema.slots else lemma
        keeps_subject = lemma in keeping_subject or headword in keeping_subject
        positions = list(_positions(each, control(entry, each.schema, keeps_subject)))
        if _LEMMA.fullmatch(lemma) and all(positions):
            fields = headword, opinions[key], _ANY, "", aspect, " + ".join(positions)
            yield ": ".join(fields).rstrip()
        else:
            others = "".join(f"; {a} for {b}" for b, own in each.alternatives.items() for a in own)
            yield one_line(f"% not expressible: {lemma} {key}{others}")


def _positions(line: Joined, controlled: tuple[str, str] | None) -> Iterator[str]:
    """The subject, the object, then the rest. One that Walenty cannot write gives ""."""
    slots, fixed = line.schema.slots, line.schema.fixed
    subject = next((slot for slot in slots if slot.startswith(("np:nom", "sentp:nom:"))), None)
    # Walenty's object is what a passive makes the subject.
    has_object = subject and "np:acc" in slots and "sie" not in slots
    roles = ({subject: "subj"} if subject else {}) | ({"np:acc": "obj"} if has_object else {})
    controlling = dict(zip(controlled or (), ("controller", "controllee"), strict=False))
    for slot in (*roles, *(slot for slot in slots if slot not in roles and slot != "sie")):
        name, repeated, _ = slot.partition("#")
        structural = "nom" if slot == subject else None if repeated else "acc"
        phrases = [
            (_SLOT.fullmatch(each) and _phrase(each, structural)) or ""
            for each in (name, *line.alternatives.get(slot, ()))
        ]
        if phrases[0] and slot in fixed:
            # Any number, and any modifier: an entry does not say that these are fixed too.
            word = fixed[slot].replace("_", " ")
            phrases = [f"lex({phrases[0]},_,'{word}',atr)" if _WORD.fullmatch(word) else ""]
        functions = ",".join(filter(None, (roles.get(slot), controlling.get(slot))))
        yield f"{functions}{{{';'.join(phrases)}}}" if all(phrases) else ""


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
