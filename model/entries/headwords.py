"""Which of a verb's uses a headword stands for. Every total and share comes from here.

An entry is kept for a lemma, but people ask about *headwords*:

    uczyć          the uses without the reflexive marker
    uczyć się      the uses with it
    uczyć (się)    both
    brać udział    the uses of one idiom, which are among those of `brać` too

A verb that is listed only with its marker may be named without it, so `bać` is `bać się`.

>>> entry = Entry("pl", "uczyć", 10, (), (), marked_count=4, citing=Citing(reflexive="się"))
>>> {name: headword.uses for name, headword in by_name(entry).items()}
{'uczyć się': 4, 'uczyć': 6, 'uczyć (się)': 10}
"""

from msgspec import Struct

from valgraph.model.counts import Count, tidy
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.slots import Citing, without_accents


class Headword(Struct, frozen=True):
    """Some of an entry's uses, and their number, whether or not they count for a schema.

    `marked` tells whether they have the reflexive marker, and is None if that does not matter.
    `idiom` is the key of the idiom that they are.
    """

    name: str
    uses: Count
    marked: bool | None = None
    idiom: str | None = None

    def has(self, schema: Schema) -> bool:
        """Whether the uses of this schema are among the headword's."""
        return self.idiom in (None, schema.idiom) and self.marked in (None, schema.reflexive)


def verb_name(lemma: str, marked: bool, citing: Citing) -> str:
    """The lemma, perhaps with the language's reflexive marker."""
    return f"{lemma} {citing.reflexive or '(reflexive)'}" if marked else lemma


def of_verb(entry: Entry, marked: bool) -> Headword:
    """The verb with its reflexive marker, or without it."""
    uses = entry.marked_count if marked else tidy(entry.count - entry.marked_count)
    return Headword(verb_name(entry.lemma, marked, entry.citing), uses, marked)


def of_lemma(entry: Entry) -> Headword:
    """What the bare lemma stands for."""
    schemata = entry.all_schemata or entry.dropped
    return of_verb(entry, bool(schemata) and all(each.reflexive for each in schemata))


def of_idiom(idiom: Idiom) -> Headword:
    """An idiom, in all its schemata."""
    return Headword(idiom.label, idiom.count, idiom=idiom.key)


def of_schema(entry: Entry, schema: Schema) -> Headword:
    """The narrowest headword that has a schema. The schema's share is of that one's uses."""
    idioms = (of_idiom(each) for each in entry.idioms if each.key == schema.idiom)
    return next(idioms, None) or of_verb(entry, schema.reflexive)


def whole(entry: Entry) -> Headword:
    """All the verb's uses."""
    marker = f" ({entry.citing.reflexive or 'refl'})" * is_ever_marked(entry)
    return Headword(entry.lemma + marker, entry.count)


def is_ever_marked(entry: Entry) -> bool:
    """Whether the corpus or a person has given the verb its reflexive marker."""
    schemata = *entry.all_schemata, *entry.dropped
    marks = *(each.reflexive for each in schemata), *(each.marked for each in entry.meanings)
    return bool(entry.marked_count) or any(marks)


def by_name(entry: Entry) -> dict[str, Headword]:
    """Every headword of an entry under each of its names, the narrowest first."""
    names = {each.label: of_idiom(each) for each in reversed(entry.idioms)}
    if not is_ever_marked(entry):
        return names | {entry.lemma: of_verb(entry, False)}
    marked, both = of_verb(entry, True), whole(entry)
    return names | {marked.name: marked, entry.lemma: of_lemma(entry), both.name: both}


def named(entry: Entry, text: str) -> Headword | None:
    """The headword with this name, accents aside. An idiom also goes by its key and citation."""
    if idiom := entry.idiom_named(text):
        return of_idiom(idiom)
    typed = without_accents(" ".join(text.split()))
    names = by_name(entry) | {f"{entry.lemma} ({entry.citing.reflexive or 'refl'})": whole(entry)}
    return next((each for name, each in names.items() if without_accents(name) == typed), None)


def part_of(entry: Entry, headword: Headword) -> Entry:
    """The entry with only what concerns a headword. Its counts are still those of the lemma."""
    if headword.idiom:
        return entry.of_idiom(headword.idiom)
    return entry if headword.marked is None else entry.with_marker(headword.marked)
