"""Draft a meaning's patterns, each of which covers several of its schemata.

A meaning has many schemata, and a dictionary prints one or two lines for them. Once the slots have
their positions (see `positions.py`), each schema is a set of positions. Sets make one pattern if
any two of their positions were seen together. So *pytać kogoś* and *pytać kogoś o coś* make one:

>>> def schema(key, count):
...     return Schema(key=key, count=count, status="kept", score=1, sources={})
>>> asked = schema("np:acc np:nom", 60), schema("np:acc np:nom prepnp:o:acc", 40)
>>> patterns = drafter(Entry("pl", "pytać", 100, asked, ()))
>>> (pattern,) = patterns([Usage.whole(each) for each in asked], False)
>>> [(*each.slots, each.optional) for each in pattern.positions]
[('np:nom', False), ('np:acc', False), ('prepnp:o:acc', True)]

But *uderzyć w coś* and *uderzyć o coś* are never seen together, and stay two patterns. A `Usage` is
all the uses that one meaning has of one schema.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.positions import Layout, Seen, Together, Uses, layout_of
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

# A position is optional if this share of a pattern's uses lack it. Ellipsis and a parser's mistakes
# account for fewer.
_LACKING_SHARE = 1 / 3
# An object must be missing more often, since one that was just named often goes unsaid.
_LACKING_OBJECT = 0.5
_RARE_PATTERN = 0.07  # the share of a meaning's uses that any pattern but its first needs
_LEAST_USES = 4  # the uses that such a pattern needs as well
_PLACE_ADVERBS = 0.3  # `advp` is a place if this share of its adverbs are of one kind of place
_TOGETHER = 0.1  # two positions go together if this share of the rarer one's uses have the other
_LEAST_TOGETHER = 2  # and if those are at least this many uses


class Drafted(NamedTuple):
    """A pattern, with the uses that it covers.

    Args:
        positions: The pattern's positions.
        usages: The meaning's uses of each schema that the pattern covers, the commonest first.
        names: The slot as which each slot of those schemata is printed, unless it is left out.
        written: The pattern as a saved article has it, if it comes from one. It may have no uses.
    """

    positions: Positions
    usages: list[Usage]
    names: Mapping[str, str]
    written: ArticlePattern | None = None

    @property
    def uses(self) -> Count:
        """The number of uses that the pattern covers."""
        return tidy(sum(each.count for each in self.usages))

    def filling(self, position: Position) -> float:
        """Count the pattern's uses that have a phrase in this position."""
        slots = self.printed_as(*position.slots)
        return sum(
            min(sum(each.slot_counts.get(slot, 0) for slot in slots), each.count)
            for each in self.usages
        )

    def printed_as(self, *names: str) -> list[str]:
        """Return the slots of the pattern's schemata that are printed as any of these `names`."""
        slots = dict.fromkeys(slot for each in self.usages for slot in each.schema.slots)
        return [slot for slot in slots if self.names.get(slot, slot) in names]

    def categories(self) -> dict[str, dict[str, Count]]:
        """Count the categories of each printed slot, the commonest first."""
        return _categories(self.usages, self.names)

    def fillers(self) -> dict[str, list[str]]:
        """Return each printed slot's typical words, those of the commonest schema first."""
        printed = {slot for each in self.positions for slot in each.slots}
        found: defaultdict[str, list[str]] = defaultdict(list)
        for usage in self.usages:
            for slot, words in usage.fillers.items():
                found[self.names.get(slot, slot)] += words
        return {slot: list(dict.fromkeys(found[slot])) for slot in found if slot in printed}


def is_vouched(schema: Schema) -> bool:
    """Tell whether a person has accepted, added or graded a schema.

    A pattern then has all of that schema's slots.
    """
    return schema.status != "kept" or bool(schema.opinion)


def drafter(entry: Entry) -> Callable[[Sequence[Usage], bool], list[Drafted]]:
    """Return a function that drafts the patterns of any meaning of this entry, commonest first.

    That function takes the meaning's usages, and whether their idioms are variants of each other.
    It leaves out a pattern that has only a few of many uses, since that is what a parser's mistakes
    look like.
    """
    together = cache(lambda marked: _together(entry, marked))

    def patterns(usages: Sequence[Usage], are_variants: bool) -> list[Drafted]:
        groups: defaultdict[object, list[Usage]] = defaultdict(list)
        for each in usages:
            core = _core_of(each.schema)
            groups[_without_words(core) if are_variants else core, each.schema.opinion] += [each]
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
    """Return the pattern of a schema that is in no meaning, such as one that a person added."""
    counts, most = schema.slot_counts, (1 - _LACKING_SHARE) * schema.count
    positions = (
        Position((slot,), counts[slot] <= most < schema.count)
        for slot in plain_words.in_order(_open_slots(schema))
    )
    core = (Position((slot,)) for slot in _core_of(schema))
    return Drafted((*core, *positions), [Usage.whole(schema)], {})


def _is_chosen(usage: Usage) -> bool:
    """Tell whether a person has vouched for a usage's schema, or quoted one of its sentences."""
    return is_vouched(usage.schema) or any(each.pinned for each in usage.examples)


def _core_of(schema: Schema) -> tuple[str, ...]:
    """Return the slots that all schemata of one pattern share: subject, markers, fixed words."""
    slots = schema.key.split(" ")
    return tuple(slot for slot in slots if "=" in slot or slot in SUBJECT_SLOTS or is_marker(slot))


def _without_words(core: Iterable[str]) -> tuple[str, ...]:
    return tuple(slot.partition("=")[0] for slot in core)


def _open_slots(schema: Schema) -> tuple[str, ...]:
    """Return a schema's slots other than its subject, its markers and its fixed words."""
    return _open_in(schema.key)


@lru_cache(2**14)
def _open_in(key: str) -> tuple[str, ...]:
    fixed = fixed_words(key)
    return tuple(s for s in slots_of(key) if not (s in fixed or s in SUBJECT_SLOTS or is_marker(s)))


def _together(entry: Entry, marked: bool) -> Together:
    """Return a function that counts the uses with both of two slots, in dropped schemata too.

    `marked` says whether it looks at the uses with the reflexive marker, or at those without it.
    """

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
    """Return the adverbial that each slot may be a form of.

    `advp` is such a slot if many of its adverbs name a place, as *tam* does.
    """
    places, adverbs = entry.citing.places, defaultdict[str, float](float)
    for usage in usages:
        for word, count in usage.schema.fillers.get("advp", {}).items():
            adverbs[places.get(word, "")] += count
    least = _PLACE_ADVERBS * sum(adverbs.values())
    usual = max(filter(None, adverbs), key=adverbs.__getitem__, default="")
    return places | {"advp": usual} if usual and adverbs[usual] >= least else places


def _categories(usages: Iterable[Usage], names: Mapping[str, str]) -> dict[str, dict[str, Count]]:
    """Add up the usages' categories for each slot, under the name that `names` gives it."""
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
    """Yield the patterns of schemata that differ only in their open slots."""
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
    layout = layout_of(Uses(size, slots, Seen(size, subject), first, places, together, wanted))
    sets = [(filled, each) for each in usages if (filled := _filled(each, layout)) is not None]
    for own in _joined(sets or [({}, each) for each in usages], layout, together):
        covered = [usage for _, usage in own]
        cores = zip(*(_core_of(each.schema) for each in covered), strict=True)
        core = (Position(tuple(dict.fromkeys(variants))) for variants in cores)
        yield Drafted((*core, *_positions(own, layout)), covered, layout.names)


# A usage, after how many of its uses fill each position. A position is named by its leader.
_Filled = tuple[dict[str, float], Usage]


def _filled(usage: Usage, layout: Layout) -> dict[str, float] | None:
    """Count a usage's uses that fill each position, by the position's leader.

    Return None if most of them have a slot that is too rare to get a position.
    """
    filled: dict[str, float] = {}
    is_wanted = _is_chosen(usage)
    for slot in _open_slots(usage.schema):
        count = usage.slot_counts[slot]
        if slot in layout.names and (count or is_vouched(usage.schema)):
            leader = layout.leaders[layout.names[slot]]
            # A schema that has both slots of a position shows that they are two after all.
            leader = layout.names[slot] if leader in filled else leader
            filled[leader] = min(filled.get(leader, 0) + count, usage.count)
        elif not (slot in layout.free or is_wanted) and 2 * count > usage.count:
            return None
    if not is_vouched(usage.schema):
        clauses = sorted(filter(layout.holds_clause, filled), key=lambda each: -filled[each])
        filled = {leader: count for leader, count in filled.items() if leader not in clauses[1:]}
    return filled


def _joined(sets: list[_Filled], layout: Layout, together: Together) -> list[list[_Filled]]:
    """Group usages into patterns, in each of which any two positions go together.

    The commonest usages are placed first, and each joins the largest pattern that it can. A usage
    that fills no position comes last, and so joins the largest of all.
    """
    sizes: defaultdict[str, float] = defaultdict(float)
    for filled, _ in sets:
        for leader, count in filled.items():
            sizes[leader] += count

    def members(leader: str) -> list[str]:
        return [slot for slot, name in layout.names.items() if layout.leaders[name] == leader]

    @cache
    def go_together(one: str, other: str) -> bool:
        are_places = one.startswith("xp:") and other.startswith("xp:")
        if one == other or are_places or any({one, other} <= each.keys() for each, _ in sets):
            return True
        if layout.holds_clause(one) and layout.holds_clause(other):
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


def _positions(own: list[_Filled], layout: Layout) -> list[Position]:
    """Return the open positions of one pattern in order, each marked as optional or required."""
    uses = sum(usage.count for _, usage in own)
    leaders = {leader for filled, _ in own for leader in filled}
    seen = {
        layout.names[slot]
        for _, usage in own
        for slot in _open_slots(usage.schema)
        if slot in layout.names and (usage.slot_counts[slot] or is_vouched(usage.schema))
    }
    positions = {}
    for leader in leaders:
        others = (name for name, first in layout.leaders.items() if first == leader)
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
