"""Walenty's text notation: `lemma: opinion: negativity: predicativity: aspect: positions`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import IO

from valgraph.analytics.patterns.drafting import Drafted, drafter, is_vouched, of_schema
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.wording import categories_of, idioms_of
from valgraph.exports.dictionaries.control import control
from valgraph.exports.selection import Export, vouched_for
from valgraph.loader.dictionaries.phrase_types import slots_for
from valgraph.loader.profile import load_profile
from valgraph.model.curation.decisions import LABELS
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Usage
from valgraph.model.errors import InputError
from valgraph.model.grammar.valence import Position, write_positions
from valgraph.support.text.characters import one_line
from valgraph.views import summaries

_HEADER = """\
% Valence schemata in Walenty's text notation, written by valgraph.
% Ungraded lines are pewny if somebody reviewed, accepted or added them, and otherwise wątpliwy.
"""
_ANY, _CERTAIN = "_", "pewny"
_ASPECTS = {"imp": "imperf", "perf": "perf"}
_CASES = ("nom", "gen", "dat", "acc", "inst", "loc", "voc")
# The slots whose phrase type in Walenty is simply looked up.
_WHOLE = {"infp": "infp(_)", "advp": "advp(misc)", "or": "or", "sie": "refl", "refl": "refl"}
# The lemmas, fixed words and slots that can be written without breaking the notation.
_LEMMA = re.compile(r"\w[\w .'’-]*")
_WORD = re.compile(r"\w[\w -]*")
_SLOT = re.compile(r"[\w:-]+")


def write_walenty(export: Export, file: IO[bytes]) -> None:
    """Write a line for each pattern, or raise `InputError` if any verb is not Polish.

    Walenty marks no position as optional, so that information is lost.
    """
    if others := [lang for lang in export.langs if lang != "pl"]:
        raise InputError(
            f"Walenty's notation is for Polish, and cannot express {', '.join(others)}; "
            "give --lang pl, or another --format"
        )
    keeping_subject = load_profile("pl", export.rules.get("pl")).verbs.subject_control
    file.write(_HEADER.encode())
    for entry in export.entries():
        file.write(
            "".join(f"{line}\n" for line in dict.fromkeys(_lines(entry, keeping_subject))).encode()
        )


def _lines(entry: Entry, keeping_subject: Collection[str]) -> Iterator[str]:
    """Yield the lines of an entry. A pattern that the notation cannot express becomes a comment.

    `keeping_subject` lists the verbs whose subject always controls their infinitive.
    """
    lemma, aspect = entry.lemma, _ASPECTS.get(entry.aspect or "", _ANY)
    if entry.status == "suggested":
        yield one_line(f"% {lemma}: {summaries.status(entry)}")
    for opinion, pattern in _patterns(entry):
        # A genitive that depends on an idiom's noun is not a position of the verb. The `atr` in the
        # noun's `lex(…)` already allows for it.
        has_owner = any("np:gen" in each.of_noun for each in idioms_of(entry, pattern)[:1])
        own = (each for each in pattern.positions if not has_owner or each.slots != ("np:gen",))
        for line in product(*map(_coordinable, own)):
            slots = [each.slots[0] for each in line]
            headword = f"{lemma} się" if "sie" in slots else lemma
            keeps_subject = lemma in keeping_subject or headword in keeping_subject
            controlled = control(entry, slots, categories_of(pattern), keeps_subject)
            positions = list(_positions(line, controlled))
            if _LEMMA.fullmatch(lemma) and all(positions):
                fields = headword, opinion, _ANY, "", aspect, " + ".join(positions)
                yield ": ".join(fields).rstrip()
            else:
                yield one_line(f"% not expressible: {lemma} {write_positions(line)}")


def _patterns(entry: Entry) -> Iterator[tuple[str, Drafted]]:
    """Yield each pattern to export with its Walenty opinion, such as `pewny`.

    The patterns of the meanings come first, and then those of the schemata that are in no meaning.
    Schemata with different opinions are never drafted into one pattern.
    """
    drafted, vouched = drafter(entry), vouched_for(entry)
    opinions = {
        each.key: each.opinion or (_CERTAIN if each.key in vouched else "wątpliwy")
        for each in entry.all_schemata
    }
    patterns = patterns_of(entry)
    for meaning in entry.meanings:
        left = entry.usages(meaning)
        if entry.status != "draft" and meaning.patterns:
            told = [(_opinion(each, entry, opinions), each) for each in patterns(meaning)[0]]
            yield from told
            said = {each.schema.key: opinion for opinion, own in told for each in own.usages}
            graded = (each for each in left if is_vouched(each.schema) and not entry.reviewed)
            left = [
                each for each in graded if opinions[each.schema.key] != said.get(each.schema.key)
            ]
        by_opinion: defaultdict[str, list[Usage]] = defaultdict(list)
        for each in left if meaning.idiom or not entry.reviewed else ():
            by_opinion[_CERTAIN if entry.reviewed else opinions[each.schema.key]].append(each)
        for opinion, usages in by_opinion.items():
            yield from ((opinion, pattern) for pattern in drafted(usages, bool(meaning.idiom)))
    meant = {key for meaning in entry.meanings for key in meaning.shares}
    others = (each for each in entry.all_schemata if each.key not in meant and not entry.reviewed)
    yield from ((opinions[each.key], of_schema(each)) for each in others)


def _opinion(pattern: Drafted, entry: Entry, opinions: Mapping[str, str]) -> str:
    """Return the Walenty opinion of a pattern of a saved article.

    The author's label decides if it names an opinion. Otherwise the pattern is `pewny` in a
    reviewed entry or if it has no uses, and else it has the opinion of its commonest schema.
    `opinions` gives those by the schema's key.
    """
    labels = pattern.written.labels if pattern.written else ()
    said = (opinion for opinion, label in LABELS.items() if {opinion, label} & set(labels))
    graded = (opinions[each.schema.key] for each in pattern.usages[:1] if not entry.reviewed)
    return next(chain(said, graded), _CERTAIN)


def _coordinable(position: Position) -> list[Position]:
    """Split a position into positions that Walenty allows, each of which gets its own line.

    Walenty's position holds only phrases that can be coordinated with *i* ("and"). Direct speech
    and adjectives cannot, so each of them is split off.
    """
    separate = [slot for slot in position.slots if slot == "or" or slot.startswith("adjp")]
    others = tuple(slot for slot in position.slots if slot not in separate)
    return [Position(slots) for slots in (others, *zip(separate)) if slots]


def _positions(line: Sequence[Position], controlled: tuple[str, str] | None) -> Iterator[str]:
    """Yield each position in Walenty's notation: the subject, the object, and then the others.

    A position that cannot be written gives "". `controlled` is the slot of the controller and that
    of the controllee, if the line has control.
    """
    choices = {each.slots[0].partition("=")[0]: each.slots for each in line}
    slots = sorted(choices)
    subject = next((slot for slot in slots if slot.startswith(("np:nom", "sentp:nom:"))), None)
    # Walenty's object is what a passive makes the subject.
    has_object = subject and "np:acc" in slots and "sie" not in slots
    roles = ({subject: "subj"} if subject else {}) | ({"np:acc": "obj"} if has_object else {})
    controlling = dict(zip(controlled or (), ("controller", "controllee"), strict=False))
    for slot in (*roles, *(slot for slot in slots if slot not in roles and slot != "sie")):
        structural = "nom" if slot == subject else None if "#" in slot else "acc"
        phrases = [_with_word(each, structural) for each in choices[slot]]
        functions = ",".join(filter(None, (roles.get(slot), controlling.get(slot))))
        yield f"{functions}{{{';'.join(phrases)}}}" if all(phrases) else ""


def _with_word(slot: str, structural: str | None) -> str:
    """Return a slot's phrase type, within `lex(…)` if it has a fixed word, or "" if it has no type.

    `structural` is the case that is written as `str` in this position.
    """
    name, _, word = slot.partition("=")
    name, word = name.partition("#")[0], word.replace("_", " ")
    phrase = (_SLOT.fullmatch(name) and _phrase(name, structural)) or ""
    if not (phrase and word):
        return phrase
    # `_` allows any number and `atr` any modifier, since an entry does not say that they are fixed.
    return f"lex({phrase},_,'{word}',atr)" if _WORD.fullmatch(word) else ""


def _phrase(slot: str, structural: str | None) -> str | None:
    """Return Walenty's phrase type for a slot, or None. The case `structural` is written `str`.

    >>> [_phrase(slot, "acc") for slot in ("np:acc", "sentp:o:loc:wh", "prepnp:na_temat:gen")]
    ['np(str)', 'prepncp(o,loc,int)', 'comprepnp(na temat)']
    """
    match re.sub(r"^(sentp.*):wh$", r"\1:int", slot).replace("_", " ").split(":"):
        case ["np", case] if case in _CASES:
            return f"np({'str' if case == structural else case})"
        case ["adjp", case] if case in _CASES:
            return f"adjp({case})"
        case ["prepnp", words, case] if case in _CASES:
            # `comprepnp` has no case, so it is used only if reading it back gives this very slot.
            is_complex = " " in words.strip() and words != "co do"
            if is_complex and slots_for(f"comprepnp({words})") == (slot,):
                return f"comprepnp({words})"
            return f"prepnp({words},{case})"
        case ["prepadjp", words, case] if case in _CASES:
            return f"prepadjp({words},{case})"
        case ["sentp", kind]:
            return f"cp({kind})"
        case ["sentp", case, kind] if case in _CASES:
            return f"ncp({'str' if case == structural else case},{kind})"
        case ["sentp", words, case, kind] if case in _CASES:
            return f"prepncp({words},{case},{kind})"
        case ["xp", kind]:
            return f"xp({kind})"
    return _WHOLE.get(slot)
