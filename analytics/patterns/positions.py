"""Decide which position of a pattern each slot of a meaning fills, if any.

One asks *o coś* or *czy…*, but not both at once, and both say what is asked. So they share a
position, which is named by its first slot, its *leader*:

>>> slots = {"prepnp:o:acc": Seen(60, {"cognition": 60}), "sentp:wh": Seen(40, {})}
>>> _leaders(slots, excludes=lambda one, other: True)
{'prepnp:o:acc': 'prepnp:o:acc', 'sentp:wh': 'prepnp:o:acc'}

That one asks *w sieni* or *ze zdziwieniem* says nothing about *pytać*. Such a phrase is a *free*
adjunct, and has no position. Only *open* slots are judged here: those that are neither the subject,
a marker nor a fixed word.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.categories import BEINGS, UNKNOWN
from valgraph.model.grammar.slots import CASES, OBJECT_SLOTS, typed

# The categories of the nouns that can name a place.
PLACES = ("location", "artifact", "object", "body", "plant", "substance")
# The categories of the nouns that say what a clause can say too.
_ABSTRACT = {"act", "attribute", "cognition", "communication", "event", "feeling", "motive"}
_ABSTRACT |= {"phenomenon", "process", "state"}

# The share of a meaning's uses that a slot needs to get a position. With less it is an accident.
_RARE = 0.08
_RARE_IF_SURE = 0.03  # the share needed by a clause, or by a slot with _MANY_USES that is no place
_MANY_USES = 200
_LEAST_USES = 3  # the uses that a slot needs as well
_SMALL_MEANING = 8  # in a meaning with fewer uses than this, a slot needs half of them instead

# Below these shares of a meaning's uses a slot is a free adjunct, as any verb may have as much:
_USUAL_MANNER = 0.35  # an instrumental or COMPANY with abstract nouns; also a repeated slot
_USUAL_COMPANY = 0.15  # an instrumental or COMPANY with other nouns
_USUAL_PLACE = 0.2  # an adverb, or an adverbial of _ANYWHERE
_PLACE_BESIDE_OBJECT = 0.35  # such an adverbial, where the meaning has an object
_USUAL_DATIVE = 0.3  # a dative, which may be just the person affected
_DATIVE_BESIDE_OBJECT = 0.05  # a dative beside an object, where it is likelier a recipient
_USUAL_OBJECT = (
    0.25  # an accusative of things; from this share, a meaning is said to have an object
)
_OBJECT_OF_THINGS = 0.5  # an accusative of things, where the subjects are mostly things too

# The uses that a clause and another phrase each need, to tell that they do the same job.
_LEAST_TO_JOIN = 30
_MOSTLY = 0.5  # the share from which a slot's nouns are said to be places, times or beings
_LEAST_ABSTRACT = 0.35  # the share of abstract nouns that a slot needs for a clause to replace it
# Two slots exclude each other if at most this share of the rarer one's uses have the other.
_MOST_TOGETHER = 0.15
# Of a genitive and an accusative, the rarer is merged into the other if it has fewer uses than this
# for each of the other's. Such genitives are partitives and a tagger's mistakes.
_GENITIVES_PER_OBJECT = 0.4
FORMS_OF_PLACE = 3  # so many forms of one adverbial are a place, whatever their nouns
GOVERNED_FORM = 0.75  # unless one form has more than this share of their uses
_ANYWHERE = ("xp:locat", "xp:perl", "xp:dur")  # the adverbials that any verb may have
# The slots for "with somebody".
COMPANY = ("prepnp:z:inst", "prepnp:s:inst", "prepnp:с:inst", "prepnp:mit:dat", "prepnp:with")


class Seen(NamedTuple):
    """How many uses of a meaning have a slot, and how many of those have each category."""

    uses: float
    categories: Mapping[str, float]

    def share(self, names: Collection[str]) -> float:
        """Return the share of the categories with these `names`, among all the known ones."""
        known = sum(count for name, count in self.categories.items() if name != UNKNOWN)
        return sum(self.categories.get(name, 0) for name in names) / known if known else 0


class Layout(NamedTuple):
    """How a meaning's slots are laid out in positions.

    `names` has the slot as which each slot is printed: a phrase of place may be printed as
    `xp:adl`. `leaders` has the first slot of each printed slot's position. `free` has the free
    adjuncts. A slot that is in none of these is too rare to judge.
    """

    names: dict[str, str]
    leaders: dict[str, str]
    free: set[str]

    def holds_clause(self, leader: str) -> bool:
        """Tell whether a clause can fill the position that has this `leader`.

        A pattern has only one such position, since a second clause is nearly always a misparse.
        """
        members = (slot for slot, first in self.leaders.items() if first == leader)
        return any(slot.startswith(("sentp", "infp", "or")) for slot in members)


Together = Callable[[str, str], float]  # how many uses were seen with both of two slots


class Uses(NamedTuple):
    """What the uses of one meaning show.

    Args:
        size: How many uses there are.
        slots: What was seen in each open slot.
        subject: What was seen as the subject, which has no categories if there is none.
        first: One of the schemata, which has the markers and the fixed words that they all have.
        places: The adverbial that each slot may be a form of.
        together: Counts the uses that were seen with both of two slots.
        wanted: The slots of the schemata that a person has accepted. Each of them gets a position
            under its own name.
    """

    size: float
    slots: Mapping[str, Seen]
    subject: Seen
    first: Schema
    places: Mapping[str, str]
    together: Together
    wanted: Collection[str]

    def excludes(self, one: str, other: str) -> bool:
        """Tell whether two slots were hardly ever seen together."""
        rarer = min(self.slots[one].uses, self.slots[other].uses)
        return self.together(one, other) <= _MOST_TOGETHER * rarer


def layout_of(uses: Uses) -> Layout:
    """Lay out a meaning's open slots in positions, without free adjuncts and rare slots."""
    slots, wanted = uses.slots, uses.wanted
    names = _names(slots, uses.places, uses.excludes) | {slot: slot for slot in wanted}
    sizes: defaultdict[str, float] = defaultdict(float)
    for slot, name in names.items():
        sizes[name] += slots[slot].uses
    shares = {name: size / (uses.size or 1) for name, size in sizes.items()}
    free = {s for s in names if s not in wanted and _is_free(names[s], slots[s], shares, uses)}
    least = _LEAST_USES if uses.size >= _SMALL_MEANING else uses.size / 2

    def is_usual(slot: str) -> bool:
        name = names[slot]
        is_common = sizes[name] >= _MANY_USES and name not in uses.places.values()
        is_sure = is_common or name.startswith("sentp")
        is_rare = sizes[name] < least or shares[name] < (_RARE_IF_SURE if is_sure else _RARE)
        return not (slot in free or is_rare)

    usual = set(filter(is_usual, names))
    # "o tym, że…" is right wherever "o czymś" is.
    names = {s: n for s, n in names.items() if s in wanted or s in usual or _noun_of(s) in usual}
    own = sorted({*names.values()}, key=lambda name: (-sizes[name], name))
    known = {name: slots[name] for name in own if name in slots}
    return Layout(names, {name: name for name in own} | _leaders(known, uses.excludes), free)


def _names(
    slots: Mapping[str, Seen], places: Mapping[str, str], excludes: Callable[[str, str], bool]
) -> dict[str, str]:
    """Return the name under which each slot is printed, which is usually its own.

    A place that has several forms is printed as its adverbial. Of a genitive and an accusative that
    exclude each other, a much rarer one is printed as the other.
    """
    forms: defaultdict[str, list[str]] = defaultdict(list)
    for slot in slots:
        if slot in places:
            forms[places[slot]].append(slot)
    names = {slot: slot for slot in slots}
    moves = any(slot.startswith("xp:") for slot in slots)
    for adverbial, own in forms.items():
        sizes = [slots[slot].uses for slot in (*own, adverbial) if slot in slots]
        if len(sizes) < FORMS_OF_PLACE or max(sizes) > GOVERNED_FORM * sum(sizes):
            own = [s for s in own if s == "advp" or slots[s].share(PLACES) >= _MOSTLY]
        if moves or len(own) > 1 or own == ["advp"]:
            names |= dict.fromkeys(own, adverbial)
    if {"np:gen", "np:acc"} <= slots.keys() and excludes("np:gen", "np:acc"):
        rarer, usual = sorted(("np:gen", "np:acc"), key=lambda slot: slots[slot].uses)
        if slots[rarer].uses < _GENITIVES_PER_OBJECT * slots[usual].uses:
            names[rarer] = usual
    return names


def _is_free(name: str, seen: Seen, shares: Mapping[str, float], uses: Uses) -> bool:
    """Tell whether a slot is a place, time, manner or companion that nearly any verb may have.

    The dative of the person affected (*serce mu bije*) is free too, though beside an object a
    dative is likelier a recipient. An occasional object that is a thing also counts as free. It is
    mostly a subject that the parser misread, as the two cases look alike, and the more so if the
    other subjects are things too.

    `name` is the slot as it is printed, and `shares` has each name's share of the meaning's uses.
    """
    share = shares[name]
    has_object = bool(uses.first.idiom) or any(
        shares[other] >= _USUAL_OBJECT
        for other in shares
        if other != name and (other in OBJECT_SLOTS or _is_clause(other))
    )
    if "#" in name:  # a second one of its kind
        return share < _USUAL_MANNER
    if name == "np:dat":
        return share < (_DATIVE_BESIDE_OBJECT if has_object else _USUAL_DATIVE)
    if name == "np:acc":
        of_things = uses.subject.categories and uses.subject.share(BEINGS) < _MOSTLY
        if uses.first.reflexive:  # the marker has taken the object's place
            return share < _MOSTLY
        is_rare = share < (_OBJECT_OF_THINGS if of_things else _USUAL_OBJECT)
        return is_rare and seen.share(BEINGS) < _MOSTLY and not has_object
    if name not in _ANYWHERE and name not in OBJECT_SLOTS and seen.share(["time"]) >= _MOSTLY:
        return True
    if name == "advp" or uses.places.get(name, name) in _ANYWHERE:
        return share < (_PLACE_BESIDE_OBJECT if has_object else _USUAL_PLACE)
    if name == "np:inst" or name in COMPANY:
        return share < (_USUAL_MANNER if seen.share(_ABSTRACT) >= _MOSTLY else _USUAL_COMPANY)
    return False


def _leaders(slots: Mapping[str, Seen], excludes: Callable[[str, str], bool]) -> dict[str, str]:
    """Return the first slot of each slot's position. `slots` come commonest first."""
    leaders: dict[str, str] = {}
    # Clauses choose last, as they may join any other.
    for slot in sorted(slots, key=lambda slot: (slot == "or", _is_clause(slot))):
        host = _host(slot, slots, leaders, excludes) or slot
        leaders[slot] = leaders.get(host, host)
    return {slot: leaders[slot] for slot in slots}


def _host(
    slot: str,
    slots: Mapping[str, Seen],
    settled: Collection[str],
    excludes: Callable[[str, str], bool],
) -> str | None:
    """Return a slot that does the same job as `slot` and so shares its position, or None.

    A bare clause can join only a slot that is `settled` already.
    """
    if noun := _noun_of(slot):
        return noun if noun in slots else next(s for s in slots if _noun_of(s) == noun)
    if _is_predicative(slot):  # "zostać królem", "zostać wiernym"
        nouns = (s for s in slots if s in ("np:inst", "np:pred") and excludes(slot, s))
        return next(nouns, None) or next(filter(_is_predicative, slots))
    if not _is_clause(slot):
        return None
    others = [other for other in settled if excludes(slot, other)]
    common = [s for s in others if min(slots[slot].uses, slots[s].uses) >= _LEAST_TO_JOIN]

    def keeps_company(host: str) -> bool:
        """Tell whether `host` excludes every commoner slot that the clause excludes.

        One thanks *somebody* for it or that…, so these can share a position. But *uważać za* has an
        object and *uważać, że* has none, so these cannot.
        """
        commoner = (s for s in typed(others) if slots[s].uses > slots[host].uses)
        return all(excludes(host, other) for other in commoner)

    hosts = [s for s in typed(common) if _can_be_a_clause(s, slots) and keeps_company(s)]
    if slot == "or":  # speech can stand for any clause
        return next(iter(hosts or filter(_is_clause, others)), None)
    questions = (s for s in common if _is_clause(s) and "sentp:wh" in (slot, s))
    return next(iter(hosts or questions), None)


def _is_predicative(slot: str) -> bool:
    return slot.startswith("adjp") and slot != "adjp:acc"


def _is_clause(slot: str) -> bool:
    """Tell whether a slot is direct speech, or a clause with no preposition or case."""
    return slot == "or" or (slot.startswith("sentp") and not _noun_of(slot))


def _noun_of(slot: str) -> str | None:
    """Return the noun slot whose preposition and case a clause has, or None if it has neither.

    *O tym, że* has those of *o czymś*.

    >>> _noun_of("sentp:o:loc:że"), _noun_of("sentp:gen:żeby"), _noun_of("sentp:że")
    ('prepnp:o:loc', 'np:gen', None)
    """
    kind, *marks = slot.split(":")
    if kind != "sentp" or len(marks) < 2:
        return None
    return ":".join(["np" if len(marks) == 2 and marks[0] in CASES else "prepnp", *marks[:-1]])


def _can_be_a_clause(slot: str, slots: Mapping[str, Seen]) -> bool:
    """Tell whether a clause could say what a slot's nouns say, as with abstract nouns."""
    seen = slots[slot]
    return (
        slot not in ("np:dat", "np:iobj", *COMPANY)
        and (seen.share(_ABSTRACT) >= _LEAST_ABSTRACT or slot in map(_noun_of, slots))
        and seen.share(BEINGS) < 1 - _LEAST_ABSTRACT
    )
