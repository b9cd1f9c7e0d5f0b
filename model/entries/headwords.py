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
    """A name for some of an entry's uses, such as *uczyć się*.

    `uses` is their number, whether or not they count for a schema. `marked` tells whether they have
    the reflexive marker, and is None if that does not matter. `idiom` is the key of their idiom, if
    the headword is one.
    """

    name: str
    uses: Count
    marked: bool | None = None
    idiom: str | None = None

    def has(self, schema: Schema) -> bool:
        """Whether the uses of this schema are among the headword's."""
        return self.idiom in (None, schema.idiom) and self.marked in (None, schema.reflexive)


def verb_name(lemma: str, marked: bool, citing: Citing) -> str:
    """Return the lemma, followed by the language's reflexive marker if it is `marked`."""
    return f"{lemma} {citing.reflexive or '(reflexive)'}" if marked else lemma


def of_verb(entry: Entry, marked: bool) -> Headword:
    """Return the headword with the reflexive marker if `marked`, or else the one without it."""
    uses = entry.marked_count if marked else tidy(entry.count - entry.marked_count)
    return Headword(verb_name(entry.lemma, marked, entry.citing), uses, marked)


def of_lemma(entry: Entry) -> Headword:
    """Return the headword that the bare lemma stands for.

    That is the reflexive one if all the verb's schemata are reflexive, as those of *bać* are.
    """
    schemata = entry.all_schemata or entry.dropped
    return of_verb(entry, bool(schemata) and all(each.reflexive for each in schemata))


def of_idiom(idiom: Idiom) -> Headword:
    """Return the headword that has all the uses of an idiom."""
    return Headword(idiom.label, idiom.count, idiom=idiom.key)


def of_schema(entry: Entry, schema: Schema) -> Headword:
    """Return a schema's headword: its idiom, or else the verb with or without the marker.

    The schema's share is always given as a share of this headword's uses.
    """
    idioms = (of_idiom(each) for each in entry.idioms if each.key == schema.idiom)
    return next(idioms, None) or of_verb(entry, schema.reflexive)


def whole(entry: Entry) -> Headword:
    """Return the headword that has all the verb's uses, such as *uczyć (się)*."""
    marker = f" ({entry.citing.reflexive or 'refl'})" * is_ever_marked(entry)
    return Headword(entry.lemma + marker, entry.count)


def is_ever_marked(entry: Entry) -> bool:
    """Whether the corpus or a person has given the verb its reflexive marker."""
    return (
        bool(entry.marked_count)
        or any(each.reflexive for each in (*entry.all_schemata, *entry.dropped))
        or any(each.marked for each in entry.meanings)
    )


def by_name(entry: Entry) -> dict[str, Headword]:
    """Map every name of a headword of this entry to that headword, the narrowest first."""
    names = {each.label: of_idiom(each) for each in reversed(entry.idioms)}
    if not is_ever_marked(entry):
        return names | {entry.lemma: of_verb(entry, False)}
    marked, both = of_verb(entry, True), whole(entry)
    return names | {marked.name: marked, entry.lemma: of_lemma(entry), both.name: both}


def named(entry: Entry, text: str) -> Headword | None:
    """Find the headword with this name, ignoring accents. An idiom's key or citation also works."""
    if idiom := entry.idiom_named(text):
        return of_idiom(idiom)
    typed = without_accents(" ".join(text.split()))
    names = by_name(entry) | {f"{entry.lemma} ({entry.citing.reflexive or 'refl'})": whole(entry)}
    return next((each for name, each in names.items() if without_accents(name) == typed), None)


def part_of(entry: Entry, headword: Headword) -> Entry:
    """Return the entry with only a headword's schemata and meanings.

    The entry's own totals are still those of the whole lemma.
    """
    if headword.idiom:
        return entry.of_idiom(headword.idiom)
    return entry if headword.marked is None else entry.with_marker(headword.marked)
