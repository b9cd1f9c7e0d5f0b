"""Which of a meaning's uses show each pattern that its article has.

A use fits a pattern that has a position for each of its arguments. It may lack some positions,
since much goes unsaid, and it may have free adjuncts. Of several patterns it takes the one of
which it lacks least. All the uses that a meaning has of one schema go together.
"""

from collections.abc import Callable, Mapping, Sequence

from valgraph.analytics.patterns.drafting import Drafted, drafter, is_vouched
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning, Usage
from valgraph.model.grammar.slots import SUBJECT_SLOTS, is_marker
from valgraph.model.grammar.valence import Position, Positions, parse_positions


def patterns_of(entry: Entry) -> Callable[[Meaning], tuple[list[Drafted], list[Usage]]]:
    """What gives the patterns of any meaning of an entry, and its uses that fit none of them.

    A draft's patterns come from its uses. Until a review, so do those of a meaning that was saved
    without any, and that of an accepted schema which the article lacks. It follows the others.
    """
    draft = drafter(entry)

    def patterns(meaning: Meaning) -> tuple[list[Drafted], list[Usage]]:
        usages = entry.usages(meaning)
        drafts = draft(usages, bool(meaning.idiom))
        if entry.status == "draft" or not (meaning.patterns or entry.reviewed):
            return drafts, []
        found = [Drafted(parse_positions(each.slots), [], {}, each) for each in meaning.patterns]
        unfitted = []
        for usage in usages:
            needed = _arguments(usage, drafts)
            fits = [
                (*lack, number, names)
                for number, each in enumerate(found)
                if (names := _names(usage, needed, each.positions, entry.citing.places)) is not None
                for lack in [_lack(usage, names, each.positions)]
            ]
            if fits:
                *_, number, names = min(fits, key=lambda each: each[:-1])
                found[number].usages.append(usage)
                found[number] = found[number]._replace(names={**names, **found[number].names})
            elif found or not meaning.idiom:  # an idiom's wording may be all its pattern
                unfitted.append(usage)
        vouched = [each for each in unfitted if is_vouched(each.schema) and not entry.reviewed]
        others = [each for each in unfitted if not any(each is one for one in vouched)]
        return found + draft(vouched, False), others

    return patterns


def _arguments(usage: Usage, drafts: Sequence[Drafted]) -> dict[str, str]:
    """The slots of a usage that are no free adjuncts, each with the name that a draft gives it."""
    counts = usage.slot_counts
    for each in (each for each in drafts if any(own is usage for own in each.usages)):
        printed = {slot for position in each.positions for slot in position.slots}
        return {s: name for s in counts if counts[s] and (name := each.names.get(s)) in printed}
    return {slot: slot for slot, count in counts.items() if 2 * count > usage.count}


def _names(
    usage: Usage, arguments: Mapping[str, str], positions: Positions, places: Mapping[str, str]
) -> dict[str, str] | None:
    """The slot of the pattern that each slot of a usage fills, or None if it does not fit."""
    offered = {slot for each in positions for slot in each.slots}
    if not usage.schema.idiom:  # an author may fix a word that makes no idiom: *liczyć (sobie)*
        offered = {slot.partition("=")[0] for slot in offered}
    names = {}
    for whole in filter("_".__ne__, usage.schema.key.split(" ")):
        slot = whole.partition("=")[0]
        forms = whole, slot, arguments.get(slot), places.get(slot)
        if name := next((each for each in forms if each in offered), None):
            names[slot] = name.partition("=")[0]
        elif is_marker(slot) or whole != slot or (slot in arguments and slot not in SUBJECT_SLOTS):
            return None
    needed = (
        p for p in positions if not p.optional and all("=" in s or is_marker(s) for s in p.slots)
    )
    return None if any(_is_empty(each, names) for each in needed) else names


def _is_empty(position: Position, names: Mapping[str, str]) -> bool:
    return {slot.partition("=")[0] for slot in position.slots}.isdisjoint(names.values())


def _lack(usage: Usage, names: Mapping[str, str], positions: Positions) -> tuple[int, int, int]:
    """The fixed words and the required positions that a usage lacks, and how few slots have one."""
    required, own = [each for each in positions if not each.optional], usage.schema.key.split(" ")
    fixed = (each.slots for each in required if all("=" in slot for slot in each.slots))
    empty = sum(_is_empty(each, names) for each in required)
    return sum(set(slots).isdisjoint(own) for slots in fixed), empty, -len(names)
