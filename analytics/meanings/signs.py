"""Meanings: a verb's compound frames, grouped across its schemata.

Each idiom is a meaning. Most other uses of most verbs have one meaning, so compound frames stay
together unless a *sign* sets them apart. A particle or a reflexive marker always does. The other
signs need enough uses:

    predication   a verb of noun phrases takes a predicate instead,    get a letter, but get cold
                  or as well                                           and get him to go
    idiom         one noun nearly always fills a slot                  brać pod uwagę
    realm         a slot has beings in some schemata, and things or    prowadzić gościa do salonu,
                  abstractions in others                               but prowadzić z kimś rozmowę
    complement    a slot stands in place of the usual ones             grać w szachy

A verb that mostly takes clauses or infinitives (*begin*) has idioms, but none of the other signs.
A slot that is only added to the usual ones is optional, and no sign. Groups of the last three
kinds that have the same nouns are joined again, whichever slots these fill, which is what keeps an
alternation (*break the glass*, *the glass breaks*) in one meaning.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from valgraph.analytics.meanings.labels import OBJECT_AND_PREDICATE, label
from valgraph.analytics.meanings.usages import (
    CLAUSES,
    Usage,
    complements_of,
    fillers_of,
    has_proposition,
    markers_of,
    predicate_of,
    usages_of,
    uses,
)
from valgraph.model.entry import Entry, Meaning, tidy
from valgraph.model.slots import OBJECT_SLOTS, SUBJECT_SLOTS

Key = TypeVar("Key")
_OMISSIONS_PER_USE = 2


class Thresholds(NamedTuple):
    """What it takes to make a meaning. benchmarks/meanings.py tunes and scores them."""

    least_uses: float = 30
    least_predications: float = 5
    least_share: float = 0.03
    proposition_share: float = 0.5
    idiom_share: float = 0.6
    realm_contrast: float = 0.15
    shared_fillers: float = 0.3


DEFAULT_THRESHOLDS = Thresholds()


class Sign(NamedTuple):
    """What sets a meaning apart: a slot, perhaps with its one noun or its realm."""

    slot: str
    noun: str | None = None
    realm: str | None = None


Groups = dict[Sign | None, list[Usage]]
Finder = Callable[[Usage], Sign | None]


def with_meanings(entry: Entry, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Entry:
    """The entry with its meanings, commonest first. Each compound frame is in exactly one."""
    schemata = sorted(entry.schemata, key=lambda schema: (-schema.count, schema.key))
    usages = [usage for schema in schemata for usage in usages_of(schema)]
    floor = thresholds.least_share * uses(usages)
    if floor > min(thresholds.least_uses, thresholds.least_predications):
        thresholds = thresholds._replace(
            least_uses=max(thresholds.least_uses, floor),
            least_predications=max(thresholds.least_predications, floor),
        )
    groups = [
        (uses(group), sign, group)
        for marked in _grouped(usages, lambda usage: markers_of(usage.schema.key)).values()
        for sign, group in _divided(marked, thresholds).items()
    ]
    meanings: dict[str, Meaning] = {}
    for count, sign, group in sorted(groups, key=lambda each: -each[0]):
        group.sort(key=lambda usage: -usage.compound.count)
        name = label(entry.lemma, group, sign and sign.slot, meanings)
        members = tuple((usage.schema.key, usage.position) for usage in group)
        meanings[name] = Meaning(name, tidy(count), members)
    every = sorted([*meanings.values(), *entry.idiom_meanings()], key=lambda each: -each.count)
    return msgspec.structs.replace(entry, meanings=tuple(every))


def meaning_of(entry: Entry, key: str, frame: int | None) -> int | None:
    """The position in `entry.meanings` of a use, given its schema and its frame's position there.

    A use without a frame gets the meaning that most uses of its schema have.
    """
    schema = next((each for each in entry.all_schemata if each.key == key), None)
    compounds = schema.compound_frames if schema else ()
    counts: defaultdict[int, float] = defaultdict(float)
    for place, meaning in enumerate(entry.meanings):
        if schema and schema.idiom and schema.idiom == meaning.idiom:
            return place
        for compound in (compounds[position] for own, position in meaning.members if own == key):
            if frame in compound.frames:
                return place
            counts[place] += compound.count
    return _commonest(counts)


def _divided(usages: list[Usage], thresholds: Thresholds) -> Groups:
    """The meanings of usages that have the same markers. The one with no sign is under None."""
    total = uses(usages)
    if total <= min(thresholds.least_uses, thresholds.least_predications):
        return {None: usages}
    if takes_propositions(usages, thresholds.proposition_share):
        return _by_signs(usages, [partial(idiom, share=thresholds.idiom_share)], thresholds)
    groups, rest = _set_apart(usages, predication, thresholds.least_predications)
    if uses(rest) <= thresholds.least_uses:
        return groups | ({None: rest} if rest else {})
    contrasts = list(contrasting_realms(rest, thresholds.least_uses, thresholds.realm_contrast))
    usual = with_companions(usual_complements(rest), rest)

    def complement(usage: Usage) -> Sign | None:
        return rival_complement(complements_of(usage.schema.key), usual)

    def own_idiom(usage: Usage) -> Sign | None:
        """An idiom, unless its slot is a sign by itself: *grać w karty* is just *grać w*."""
        sign = idiom(usage, thresholds.idiom_share)
        return None if sign and Sign(sign.slot) == complement(usage) else sign

    def realm(usage: Usage) -> Sign | None:
        return next((s for s in contrasts if usage.likely_realm(s.slot) == s.realm), None)

    for sign, own in _by_signs(rest, [own_idiom, realm, complement], thresholds).items():
        groups.setdefault(sign, []).extend(own)
    return groups


def _by_signs(usages: list[Usage], finders: Iterable[Finder], thresholds: Thresholds) -> Groups:
    """Each finder takes what it can from what those before it have left."""
    groups: Groups = {}
    for finder in finders:
        apart, usages = _set_apart(usages, finder, thresholds.least_uses)
        groups |= apart
    if usages:
        groups[None] = usages
    return _rejoined(groups, thresholds.least_uses, thresholds.shared_fillers)


def _set_apart(usages: list[Usage], finder: Finder, least: float) -> tuple[Groups, list[Usage]]:
    """The groups whose sign has enough uses, and all the other usages."""
    if uses(usages) < least:
        return {}, usages
    found = _grouped(usages, finder)
    apart: Groups = {sign: own for sign, own in found.items() if sign and uses(own) >= least}
    return apart, [usage for sign, own in found.items() if sign not in apart for usage in own]


def takes_propositions(usages: Sequence[Usage], share: float) -> bool:
    """Whether more than this share of the uses have a clause or a verb as a complement.

    The other complements of such a verb stand for one: *begin to work*, *begin the job*.
    """
    with_one = (usage for usage in usages if has_proposition(usage.schema.key))
    return uses(with_one) > share * uses(usages)


def predication(usage: Usage) -> Sign | None:
    """The predicate. Those said of an object are all one sign: *make it easy*, *make it work*."""
    predicate = predicate_of(usage.schema.key)
    if predicate and not OBJECT_SLOTS.isdisjoint(usage.schema.slots):
        return Sign(OBJECT_AND_PREDICATE)
    return Sign(predicate) if predicate else None


def idiom(usage: Usage, share: float) -> Sign | None:
    """The noun that fills a complement in at least this share of the uses."""
    complements = complements_of(usage.schema.key)
    for (slot, noun), count in fillers_of([usage]).items():
        if slot in complements and count >= share * usage.compound.count:
            return Sign(slot, noun=noun)
    return None


def contrasting_realms(usages: Sequence[Usage], least: float, contrast: float) -> Iterator[Sign]:
    """The realms of a slot that occur in other schemata than its commonest realm does.

    One sees people, things and ideas in the same constructions, and that is one meaning. But one
    leads (*prowadzić*) people somewhere, and conversations with someone.
    """
    schemata: dict[str, dict[str, dict[str, float]]] = {}
    for usage in usages:
        key = usage.schema.key
        for slot in usage.compound.categories:
            if realm := usage.realm(slot):
                counts = schemata.setdefault(slot, {}).setdefault(realm, defaultdict(float))
                counts[key] += usage.compound.count
    # Subjects first: a road that leads somewhere has no object to tell by.
    for slot in sorted(schemata, key=lambda slot: (slot not in SUBJECT_SLOTS, slot)):
        totals = {realm: sum(counts.values()) for realm, counts in schemata[slot].items()}
        usual = schemata[slot][max(totals, key=totals.__getitem__)]
        for realm, counts in schemata[slot].items():
            if totals[realm] >= least and variation_beyond_chance(counts, usual) >= contrast:
                yield Sign(slot, realm=realm)


def variation_beyond_chance(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """Total variation distance, less what two samples of one distribution show on average.

    >>> round(variation_beyond_chance({"a": 100}, {"b": 100}), 2)
    0.94
    """
    n, m = sum(one.values()), sum(other.values())
    excess = 0.0
    for key in sorted(one.keys() | other.keys()):
        a, b = one.get(key, 0), other.get(key, 0)
        pooled = (a + b) / (n + m)
        chance = math.sqrt(2 / math.pi * pooled * (1 - pooled) * (1 / n + 1 / m))
        excess += abs(a / n - b / m) - chance
    return excess / 2


def usual_complements(usages: Sequence[Usage]) -> tuple[str, ...]:
    """The commonest complements, or none if the verb mostly does without.

    A use that has none is taken to have left them out (*pić*, *pić herbatę*), unless such uses are
    far the more common (*grać*, *grać rolę*).
    """
    counts: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for schema, _, compound in usages:
        if complements := complements_of(schema.key):
            counts[complements] += compound.count
        elif not any(slot.startswith(CLAUSES) for slot in schema.slots):
            counts[()] += compound.count / _OMISSIONS_PER_USE
    return _commonest(counts) or ()


def with_companions(usual: Sequence[str], usages: Iterable[Usage]) -> set[str]:
    """The usual complements and the prepositions seen beside them: *talk to her about it*."""
    slots = set(usual)
    for schema in {usage.schema.key: usage.schema for usage in usages}.values():
        own = complements_of(schema.key)
        if not set(own).isdisjoint(usual):
            slots.update(slot for slot in own if slot.startswith("prepnp:"))
    return slots


def rival_complement(complements: Sequence[str], usual: Collection[str]) -> Sign | None:
    """A complement that stands in place of the usual ones, and not beside them.

    >>> rival_complement(["prepnp:for"], ["np:obj"]).slot
    'prepnp:for'
    >>> rival_complement(["np:obj", "prepnp:for"], ["np:obj"])
    """
    if complements and set(complements).isdisjoint(usual):
        return Sign(complements[0])
    return None


def shared_fillers(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """The overlap of two distributions of nouns: Σ min(p, q).

    >>> shared_fillers({"glass": 3, "window": 1}, {"glass": 1, "law": 1})
    0.5
    """
    n, m = sum(one.values()), sum(other.values())
    return sum(min(count / n, other[noun] / m) for noun, count in one.items() if noun in other)


def _rejoined(groups: Groups, least: float, overlap: float) -> Groups:
    """Each group joins the larger one that shares most of its nouns, if it shares enough."""
    if len(groups) == 1:
        return groups
    result: Groups = {}
    nouns_of: dict[Sign | None, dict[str, float]] = {}
    for sign, usages in sorted(groups.items(), key=lambda group: -uses(group[1])):
        nouns: defaultdict[str, float] = defaultdict(float)
        for (_, noun), count in fillers_of(usages).items():
            nouns[noun] += count
        shares = {other: shared_fillers(nouns, own) for other, own in nouns_of.items()}
        nearest = _commonest(shares)
        if shares and (shares[nearest] >= overlap or uses(usages) < least):
            result[nearest] += usages
        else:
            result[sign], nouns_of[sign] = usages, nouns
    return result


def _grouped(usages: Iterable[Usage], key: Callable[[Usage], Key]) -> dict[Key, list[Usage]]:
    groups: defaultdict[Key, list[Usage]] = defaultdict(list)
    for usage in usages:
        groups[key(usage)].append(usage)
    return groups


def _commonest(counts: Mapping[Key, float]) -> Key | None:
    return max(counts, key=counts.__getitem__, default=None)
