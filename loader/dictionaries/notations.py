"""Parsers for one line of a valence dictionary, in each notation that is not a table.

These dictionaries let a position have alternatives, while a schema of valgraph's has one slot in
each. So a line becomes one schema for every choice among the alternatives:

>>> line = walenty("lubić: pewny: _: : imperf: subj{np(str)} + {np(str);cp(że)}")
>>> [listed.slots for listed in line.schemata]
[('np:nom', 'np:acc'), ('np:nom', 'sentp:że')]
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import msgspec

from valgraph.loader.dictionaries.phrase_types import slots_for, split
from valgraph.model.curation.decisions import BAD
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import parse_category
from valgraph.model.grammar.slots import parse_slots, typed
from valgraph.model.tables.observations import SEPARATOR

# The most combinations that the alternatives of one schema or compound frame may make.
MAX_EXPANSION = 20_000

SWIDZINSKI = re.compile(r"([^\t]+)\t *([VQ]) *(?:\t([^%]*))?(?:%.*)?")
SWIGRA = re.compile(r"slowczas\(\s*'?([^',]+)'?\s*,\s*(\[.*\])\s*\)\s*\.\s*(?:%.*)?")
WALENTY = re.compile(r"([^:]+):\s+(\w+):(?:[^:{]*:){1,3}(.*)")
_WALENTY_POSITION = re.compile(r"([\w, ]*)\{(.*)\}")

# The alternative phrases of one position, each as the slots that it may stand for.
Position = list[tuple[str, ...]]


class Listed(NamedTuple):
    """A schema as a file lists it. Each of its compound frames is a list of simple frames."""

    headword: str
    slots: Sequence[str]
    compounds: Sequence[Sequence[str]] = ()


class Line(NamedTuple):
    """The schemata that one line of a dictionary lists.

    `inexpressible` counts the schemata that lost a phrase for which valgraph has no slot.
    `has_idioms` says that some are those of idioms, which are listed without their fixed words.
    """

    schemata: list[Listed]
    inexpressible: int = 0
    has_idioms: bool = False


def swidzinski(text: str) -> Line:
    """Parse a line of Świdziński's dictionary, such as `bać się TAB V TAB np(dop)`.

    A verb marked V has a nominative subject, and one marked Q has none.
    """
    if not (found := SWIDZINSKI.fullmatch(text)):
        raise InputError("a line of Świdziński's is a verb, V or Q, and phrases, between tabs")
    subject: list[Position] = [[("np:nom",)]] if found[2] == "V" else []
    others = [[slots_for(phrase)] for phrase in split(found[3] or "", "+")]
    return _expanded(found[1], [subject + others])


def swigra(text: str) -> Line:
    """Parse a line of Świgra's dictionary.

    An example is `slowczas(bać,[[[sie],subj([np(mian)]),[np(dop),sentp(że)]]]).`
    """
    if not (found := SWIGRA.fullmatch(text)):
        raise InputError("a line of Świgra's looks like slowczas(lemma,[schema,...]).")
    return _expanded(found[1], swigra_positions(found[2]))


def swigra_positions(schemata: str) -> list[list[Position]]:
    """Parse Świgra's bracketed list of schemata, and return the positions of each."""
    return [[_swigra_position(each) for each in _items(one)] for one in _items(schemata)]


def _swigra_position(text: str) -> Position:
    subject = re.fullmatch(r"subj\((.*)\)", text)
    return [slots_for(each, bool(subject)) for each in _items(subject[1] if subject else text)]


def _items(text: str) -> list[str]:
    if not (text.startswith("[") and text.endswith("]")):
        raise InputError(f"{text[:60]!r} is not a list in square brackets")
    return split(text[1:-1], ",")


def walenty(text: str) -> Line:
    """Parse a line of Walenty. One whose opinion marks it as bad gives no schema.

    An example is `bać się: pewny: _: : imperf: subj{np(str)} + {np(gen);cp(że)}`.
    """
    if not (found := WALENTY.fullmatch(text)):
        raise InputError(
            "a line of Walenty's is lemma: opinion: negativity: predicativity: aspect: schema"
        )
    if found[2] == BAD:
        return Line([])
    line = _expanded(found[1], [walenty_positions(found[3])])
    return line._replace(has_idioms="lex(" in found[3])


def walenty_positions(schema: str) -> list[Position]:
    """Parse the positions of a schema of Walenty's, such as `subj{np(str)} + {np(gen)}`."""
    return [_walenty_position(each) for each in split(schema, "+")]


def _walenty_position(text: str) -> Position:
    if not (found := _WALENTY_POSITION.fullmatch(text)):
        raise InputError(f"{text[:60]!r} is not a position; they look like obj{{np(str)}}")
    # E is a subject that is never spoken.
    return [slots_for(each, "subj" in found[1]) for each in split(found[2], ";") if each != "E"]


def _expanded(headword: str, schemata: Iterable[list[Position]]) -> Line:
    """List a schema for each choice among the alternatives. A position with no slot is left out."""
    listed: list[Listed] = []
    lossy = 0
    for positions in schemata:
        lossy += any(not phrase for position in positions for phrase in position)
        choices = [{slot for phrase in position for slot in phrase} for position in positions]
        listed += (Listed(headword, slots) for slots in _product(filter(None, choices)))
    return Line(listed, lossy)


def _product(choices: Iterable[Iterable[str]]) -> Iterator[tuple[str, ...]]:
    lists = [sorted(set(each)) for each in choices]
    if math.prod(map(len, lists)) > MAX_EXPANSION:
        raise InputError(f"the alternatives make more than {MAX_EXPANSION:,} combinations")
    return product(*lists)


def plain(text: str) -> Line:
    """Parse a line of a verb and its slots, such as `interesować np:acc np:nom`.

    A verb of several words needs a tab after it.
    """
    verb, *schema = text.split("\t" if "\t" in text else None, 1)
    return Line([Listed(verb, parse_slots("".join(schema)))])


class _Frame(msgspec.Struct):
    categories: dict[str, str]


class _Compound(msgspec.Struct):
    categories: dict[str, list[str]]
    frames: list[int] | None = None


class _Schema(msgspec.Struct):
    slots: list[str]
    opinion: str | None = None
    frames: list[_Frame] = []
    compound_frames: list[_Compound] = []


class _Idiom(msgspec.Struct):
    schemata: list[_Schema]


class _Entry(msgspec.Struct):
    lemma: str
    schemata: list[_Schema]
    idioms: list[_Idiom] = []


def export(text: str) -> Line:
    """Parse a line of valgraph's own JSON Lines export, leaving out schemata marked as bad."""
    try:
        entry = msgspec.json.decode(text, type=_Entry)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not an entry of an export ({error})") from None
    # An idiom's frames say nothing of the plain schema that has the same slots.
    idiomatic = [_Schema(each.slots, each.opinion) for one in entry.idioms for each in one.schemata]
    good = (schema for schema in (*entry.schemata, *idiomatic) if schema.opinion != BAD)
    return Line([_exported(entry.lemma, schema) for schema in good], has_idioms=bool(idiomatic))


def _exported(lemma: str, schema: _Schema) -> Listed:
    slots = parse_slots(" ".join(schema.slots)) if schema.slots else ()
    compounds = [
        [frame for each in _members(compound, schema.frames) for frame in expand(slots, each)]
        for compound in schema.compound_frames
    ]
    return Listed(lemma, slots, compounds)


def _members(compound: _Compound, frames: list[_Frame]) -> list[dict[str, list[str]]]:
    """Return the categories of each simple frame that `compound` names among `frames`.

    If it names none, return its own lists of categories as the only item.
    """
    if not (compound.frames and frames):
        return [compound.categories]
    if not all(0 <= place < len(frames) for place in compound.frames):
        raise InputError("a compound frame names a frame that its schema does not have")
    return [
        {slot: [name] for slot, name in frames[place].categories.items()}
        for place in compound.frames
    ]


def expand(slots: Sequence[str], categories: Mapping[str, Iterable[str]]) -> list[str]:
    """Return every simple frame that takes one of the `categories` for each slot.

    >>> expand(["np:nom", "np:acc"], {"np:nom": ["person"], "np:acc": ["act", "place"]})
    ['act|person', 'location|person']
    """
    nouns = sorted(typed(slots))
    if lacking := [slot for slot in nouns if slot not in categories]:
        raise InputError(f"a compound frame has no categories for {lacking[0]}")
    choices = (map(parse_category, categories[slot]) for slot in nouns)
    return [SEPARATOR.join(frame) for frame in _product(choices) if frame]
