"""A meaning's patterns, each of which covers several of its schemata.

Once its slots have their positions, each schema is a set of positions. Sets make one pattern if
any two of their positions were seen together. So *pytać kogoś*, *pytać o coś* and *pytać kogoś,
czy…* are *pytać (kogoś) (o coś / czy…)*, but *uderzyć w coś* and *uderzyć o coś* stay two.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.positions import Placing, Seen, Together, Uses, placed
from valgraph.model.counts import Count, commonest_first, tidy
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Usage
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.slots import (
    OBJECT_SLOTS,
    SUBJECT_SLOTS,
    fixed_words,
    is_marker,
    slots_of,
)
from valgraph.model.grammar.valence import Position, Positions

# A position is optional if this share of the uses lack it. Ellipsis and a parser lose fewer, though
# many an object that was just named goes unsaid.
_LACKING_SHARE, _LACKING_OBJECT = 1 / 3, 0.5
_RARE_PATTERN, _LEAST_USES = 0.07, 4  # of a meaning's uses, for any pattern but its first
_PLACE_ADVERBS = 0.3  # of the adverbs
_TOGETHER, _LEAST_TOGETHER = 0.1, 2  # of the rarer position's uses have the other


class Drafted(NamedTuple):
    """A pattern, and the meaning's uses of each schema that it covers, the commonest first.

    `names` has the slot as which each slot of those schemata is printed, unless it is left out.
    A pattern of a saved article is `written` there, and may have no uses.
    """

    positions: Positions
    usages: list[Usage]
    names: Mapping[str, str]
    written: ArticlePattern | None = None

    @property
    def uses(self) -> Count:
        """How many uses it covers."""
        return tidy(sum(each.count for each in self.usages))

    def filling(self, position: Position) -> float:
        """How many of them have a phrase in one of its positions."""
        slots = self.printed_as(*position.slots)
        return sum(
            min(sum(each.slot_counts.get(slot, 0) for slot in slots), each.count)
            for each in self.usages
        )

    def printed_as(self, *names: str) -> list[str]:
        """The slots of its schemata that are printed as any of these."""
        slots = dict.fromkeys(slot for each in self.usages for slot in each.schema.slots)
        return [slot for slot in slots if self.names.get(slot, slot) in names]

    def categories(self) -> dict[str, dict[str, Count]]:
        """The categories of each printed slot, the commonest first."""
        return _categories(self.usages, self.names)

    def fillers(self) -> dict[str, list[str]]:
        """The typical words of each printed slot. Those of the commonest schema come first."""
        printed = {slot for each in self.positions for slot in each.slots}
        found: defaultdict[str, list[str]] = defaultdict(list)
        for usage in self.usages:
            for slot, words in usage.fillers.items():
                found[self.names.get(slot, slot)] += words
        return {slot: list(dict.fromkeys(found[slot])) for slot in found if slot in printed}


def is_vouched(schema: Schema) -> bool:
    """Whether a person has accepted, added or graded it. A pattern then has all of its slots."""
    return schema.status != "kept" or bool(schema.opinion)


def drafter(entry: Entry) -> Callable[[Sequence[Usage], bool], list[Drafted]]:
    """What gives the patterns of any meaning of an entry, the commonest first.

    It takes the meaning's usages, and whether their idioms are variants of each other. Patterns
    with a few of many uses are left out, since that is what a parser's mistakes look like.
    """
    together = cache(lambda marked: _together(entry, marked))

    def patterns(usages: Sequence[Usage], are_variants: bool) -> list[Drafted]:
        groups: defaultdict[object, list[Usage]] = defaultdict(list)
        for each in usages:
            frame = _frame_of(each.schema)
            groups[_without_words(frame) if are_variants else frame, each.schema.opinion] += [each]
        found = [
            pattern
            for own in groups.values()
            for pattern in _of_group(own, _places(entry, own), together(own[0].schema.reflexive))
        ]
        found.sort(key=lambda each: -each.uses)
        least = max(_LEAST_USES, _RARE_PATTERN * sum(each.count for each in usages))
        return [
            each
            for place, each in enumerate(found)
            if not place or each.uses >= least or any(map(_is_chosen, each.usages))
        ]

    return patterns


def of_schema(schema: Schema) -> Drafted:
    """The pattern of a schema that is in no meaning, such as one that a person has added."""
    counts, most = schema.slot_counts, (1 - _LACKING_SHARE) * schema.count
    positions = (
        Position((slot,), counts[slot] <= most < schema.count)
        for slot in plain_words.in_order(_open_slots(schema))
    )
    frame = (Position((slot,)) for slot in _frame_of(schema))
    return Drafted((*frame, *positions), [Usage.whole(schema)], {})


def _is_chosen(usage: Usage) -> bool:
    return is_vouched(usage.schema) or any(each.pinned for each in usage.examples)


def _frame_of(schema: Schema) -> tuple[str, ...]:
    """What all the schemata of one pattern have: their subject, markers and fixed words."""
    slots = schema.key.split(" ")
    return tuple(slot for slot in slots if "=" in slot or slot in SUBJECT_SLOTS or is_marker(slot))


def _without_words(frame: Iterable[str]) -> tuple[str, ...]:
    return tuple(slot.partition("=")[0] for slot in frame)


def _open_slots(schema: Schema) -> tuple[str, ...]:
    return _open_in(schema.key)


@lru_cache(2**14)
def _open_in(key: str) -> tuple[str, ...]:
    fixed = fixed_words(key)
    return tuple(s for s in slots_of(key) if not (s in fixed or s in SUBJECT_SLOTS or is_marker(s)))


def _together(entry: Entry, marked: bool) -> Together:
    """How often two slots were seen in one use, whether or not the filter kept both."""

    @cache
    def having(slot: str) -> list[Schema]:
        every = (*entry.schemata, *entry.dropped)
        return [each for each in every if slot in _open_slots(each) and each.reflexive == marked]

    @cache
    def both(one: str, other: str) -> float:
        schemata = (each for each in having(one) if other in _open_slots(each))
        counts = ((each.slot_counts, each.count) for each in schemata)
        return sum(max(own[one] + own[other] - uses, 0) for own, uses in counts)

    return both


def _places(entry: Entry, usages: Iterable[Usage]) -> Mapping[str, str]:
    """The adverbial that each slot may be a form of. Adverbs are a place if many are *tam*."""
    places, adverbs = entry.citing.places, defaultdict[str, float](float)
    for usage in usages:
        for word, count in usage.schema.fillers.get("advp", {}).items():
            adverbs[places.get(word, "")] += count
    least = _PLACE_ADVERBS * sum(adverbs.values())
    usual = max(filter(None, adverbs), key=adverbs.__getitem__, default="")
    return places | {"advp": usual} if usual and adverbs[usual] >= least else places


def _categories(usages: Iterable[Usage], names: Mapping[str, str]) -> dict[str, dict[str, Count]]:
    sums: defaultdict[str, dict[str, Count]] = defaultdict(dict)
    for usage in usages:
        for slot, counts in usage.categories.items():
            own = sums[names.get(slot, slot)]
            for name, count in counts.items():
                own[name] = own.get(name, 0) + count
    return {slot: commonest_first(counts) for slot, counts in sums.items()}


def _of_group(
    usages: list[Usage], places: Mapping[str, str], together: Together
) -> Iterator[Drafted]:
    """The patterns of schemata that differ only in their open slots."""
    sizes: defaultdict[str, float] = defaultdict(float)
    for usage in usages:
        for slot in _open_slots(usage.schema):
            sizes[slot] += usage.slot_counts[slot]
    categories = _categories(usages, {})
    wanted = {
        slot for each in usages if is_vouched(each.schema) for slot in _open_slots(each.schema)
    }
    subject = next((categories[slot] for slot in SUBJECT_SLOTS if slot in categories), {})
    size = sum(each.count for each in usages)
    slots = {slot: Seen(own, categories.get(slot, {})) for slot, own in sizes.items()}
    first = usages[0].schema
    placing = placed(Uses(size, slots, Seen(size, subject), first, places, together, wanted))
    sets = [(filled, each) for each in usages if (filled := _filled(each, placing)) is not None]
    for own in _joined(sets or [({}, each) for each in usages], placing, together):
        covered = [usage for _, usage in own]
        frames = zip(*(_frame_of(each.schema) for each in covered), strict=True)
        frame = (Position(tuple(dict.fromkeys(variants))) for variants in frames)
        yield Drafted((*frame, *_positions(own, placing)), covered, placing.names)


_Filled = tuple[dict[str, float], Usage]


def _filled(usage: Usage, placing: Placing) -> dict[str, float] | None:
    """How many of its uses fill each position. None if most have a slot that is too rare."""
    filled: dict[str, float] = {}
    is_wanted = _is_chosen(usage)
    for slot in _open_slots(usage.schema):
        count = usage.slot_counts[slot]
        if slot in placing.names and (count or is_vouched(usage.schema)):
            leader = placing.leaders[placing.names[slot]]
            # A schema that has both slots of a position shows that they are two after all.
            leader = placing.names[slot] if leader in filled else leader
            filled[leader] = min(filled.get(leader, 0) + count, usage.count)
        elif not (slot in placing.free or is_wanted) and 2 * count > usage.count:
            return None
    if not is_vouched(usage.schema):
        clauses = sorted(filter(placing.holds_clause, filled), key=lambda each: -filled[each])
        filled = {leader: count for leader, count in filled.items() if leader not in clauses[1:]}
    return filled


def _joined(sets: list[_Filled], placing: Placing, together: Together) -> list[list[_Filled]]:
    """The usages of each pattern. The largest sets come first, and a bare one joins the first."""
    sizes: defaultdict[str, float] = defaultdict(float)
    for filled, _ in sets:
        for leader, count in filled.items():
            sizes[leader] += count

    def members(leader: str) -> list[str]:
        return [slot for slot, name in placing.names.items() if placing.leaders[name] == leader]

    @cache
    def go_together(one: str, other: str) -> bool:
        are_places = one.startswith("xp:") and other.startswith("xp:")
        if one == other or are_places or any({one, other} <= each.keys() for each, _ in sets):
            return True
        if placing.holds_clause(one) and placing.holds_clause(other):
            return False
        both = sum(together(a, b) for a in members(one) for b in members(other))
        return both >= max(_LEAST_TOGETHER, _TOGETHER * min(sizes[one], sizes[other]))

    patterns: list[list[_Filled]] = []
    for each in sorted(sets, key=lambda each: (not each[0], -each[1].count)):
        fitting = [
            own
            for own in patterns
            if all(go_together(a, b) for a in each[0] for filled, _ in own for b in filled)
        ]
        if fitting:
            max(fitting, key=lambda own: sum(usage.count for _, usage in own)).append(each)
        else:
            patterns.append([each])
    return [sorted(own, key=lambda each: -each[1].count) for own in patterns]


def _positions(own: list[_Filled], placing: Placing) -> list[Position]:
    uses = sum(usage.count for _, usage in own)
    leaders = {leader for filled, _ in own for leader in filled}
    seen = {
        placing.names[slot]
        for _, usage in own
        for slot in _open_slots(usage.schema)
        if slot in placing.names and (usage.slot_counts[slot] or is_vouched(usage.schema))
    }
    positions = {}
    for leader in leaders:
        others = (name for name, first in placing.leaders.items() if first == leader)
        slots = [
            name for name in (leader, *(n for n in others if n not in leaders)) if name in seen
        ]
        having = sum(filled.get(leader, 0) for filled, _ in own)
        lacking = _LACKING_OBJECT if leader in OBJECT_SLOTS else _LACKING_SHARE
        is_optional = having <= (1 - lacking) * uses < uses or any(
            is_vouched(usage.schema) and leader not in filled for filled, usage in own
        )
        positions[slots[0]] = Position(tuple(slots), is_optional)
    return [positions[slot] for slot in plain_words.in_order(positions)]
