"""Match a meaning's uses to the patterns that its saved article has.

An author may write any patterns, and the entry must still say how many uses each has. A use fits a
pattern that has a position for each of its arguments. It may lack some positions, since much goes
unsaid, and it may have free adjuncts. So *pytać kogoś* fits the first pattern here, but not the
second:

>>> from valgraph.model.entries.schemata import Schema
>>> asked = Usage.whole(Schema(key="np:acc np:nom", count=9, status="kept", score=1, sources={}))
>>> patterns = map(parse_positions, ["np:nom np:acc prepnp:o:acc", "np:nom prepnp:o:acc"])
>>> [_names(asked, _arguments(asked, []), each, {}) is not None for each in patterns]
[True, False]

Of several patterns, a use takes the one of which it lacks least. All the uses that a meaning has of
one schema, which are called a `Usage`, go together.
"""

from collections.abc import Callable, Mapping, Sequence

from valgraph.analytics.patterns.drafting import Drafted, drafter, is_vouched
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning, Usage
from valgraph.model.grammar.slots import SUBJECT_SLOTS, is_marker
from valgraph.model.grammar.valence import Position, Positions, parse_positions


def patterns_of(entry: Entry) -> Callable[[Meaning], tuple[list[Drafted], list[Usage]]]:
    """Return a function that gives any meaning's patterns, and its usages that fit none.

    An entry that is a draft has its patterns drafted from its uses. A saved article has its own,
    with two exceptions that hold until it is reviewed. A meaning that was saved without patterns
    gets drafted ones. And an accepted schema that fits none of the article's patterns gets a
    drafted one, after them.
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
    """Return a usage's slots that are not free adjuncts, each with its name in the `drafts`.

    If no drafted pattern covers the usage, these are the slots that most of its uses have.
    """
    counts = usage.slot_counts
    for each in (each for each in drafts if any(own is usage for own in each.usages)):
        printed = {slot for position in each.positions for slot in position.slots}
        return {s: name for s in counts if counts[s] and (name := each.names.get(s)) in printed}
    return {slot: slot for slot, count in counts.items() if 2 * count > usage.count}


def _names(
    usage: Usage, arguments: Mapping[str, str], positions: Positions, places: Mapping[str, str]
) -> dict[str, str] | None:
    """Return the pattern's slot that each slot of a usage fills, or None if it does not fit.

    `arguments` is what `_arguments` returns. `places` has the adverbial that a slot may be a form
    of.
    """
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
    """Measure how badly a usage fits a pattern, as a key by which the best pattern sorts first.

    It counts the required fixed words that the usage lacks, then the required positions that it
    leaves empty, and then, negated, its slots that have a position.
    """
    required, own = [each for each in positions if not each.optional], usage.schema.key.split(" ")
    fixed = (each.slots for each in required if all("=" in slot for slot in each.slots))
    empty = sum(_is_empty(each, names) for each in required)
    return sum(set(slots).isdisjoint(own) for slots in fixed), empty, -len(names)
