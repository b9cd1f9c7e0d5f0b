"""What a corpus has that a dictionary lacks, and the reverse.

That a schema was not seen says little of a verb seen ten times, and much of one seen a thousand
times. So an unseen schema is `absent` only if it would hardly have been missed at a modest rate:

>>> [chance_of_missing(uses) < ALPHA for uses in (10, 1000)]
[False, True]
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log1p
from typing import Literal, NamedTuple, get_args

import polars as pl
from msgspec import Struct

from valgraph.analytics.evaluate.schema_scores import is_part, project
from valgraph.model.counts import Count, tidy
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, schema_key, slots_of

MODEST_RATE = 0.01  # the share of a verb's uses that a real schema is assumed to have
ALPHA = 0.05  # an unseen schema is `absent` if the chance of missing it is below this
# Weights for a schema that the gold lacks. A preposition or a clause that the gold never gives the
# verb is the best lead, and has the weight 1. These are weaker:
_NEW_COMBINATION = 0.5  # the gold gives the verb each of the slots, but not together
_BARE_CASE = 0.4  # the only new slots are bare cases, which are often free or misparsed
_OTHER_HEADWORD = 0.4  # the gold has only the other headword, and markers are often misparsed
# A schema with under this share of its verb's uses weighs less in proportion. A frequent verb
# gathers many misparsed uses, but they are only a small share.
_TELLING_SHARE = 0.03

_Fills = Mapping[str, frozenset[str]]  # for each adverbial slot, the slots that can fill it

Kind = Literal[
    "not listed", "part of a listed schema", "seen, not kept", "absent", "too rare to tell"
]
KINDS = get_args(Kind)


class Disagreement(Struct, frozen=True):
    """One disagreement between the lexicon and a gold dictionary.

    `count` is the number of uses that show the schema, and `uses` the number of all the verb's.
    """

    kind: Kind
    verb: str
    schema: str
    count: Count
    uses: Count
    example: str | None


def chance_of_missing(uses: float) -> float:
    """Return the chance that a schema with the rate MODEST_RATE is never seen in so many uses."""
    return float((1 - MODEST_RATE) ** uses)


class _Compared(NamedTuple):
    """A schema as it is compared: its `key` after `project`, and the adverbial slots it had."""

    key: str
    adverbials: frozenset[str]


def disagreements(
    entries: Iterable[Entry],
    gold: pl.DataFrame,
    forms: Mapping[str, Sequence[str]],
    adverbials: bool = False,
) -> list[Disagreement]:
    """List where the entries and a gold dictionary disagree, for the verbs that both have.

    The findings are sorted by kind, and within each kind the most telling come first.

    Args:
        entries: The lexicon's entries.
        gold: The dictionary's `verb` and `schema`, as they were read.
        forms: The slots that can fill each kind of xp slot. A phrase on one side does not disagree
            with an adverbial that covers it on the other.
        adverbials: Whether `advp` and xp slots are compared too.
    """
    listed: defaultdict[str, set[_Compared]] = defaultdict(set)
    for verb, key in gold.select("verb", "schema").iter_rows():
        listed[verb].add(_compared(key, adverbials))
    fills = {f"xp:{kind}": frozenset(slots) for kind, slots in forms.items() if kind != "dur"}
    fills["advp"] = frozenset().union(*fills.values())
    shared = [entry for entry in entries if entry.lemma in listed]
    trust = _confirmed_shares(shared, listed, fills)
    ranked = [
        (KINDS.index(finding.kind), -weight, -finding.uses, finding.verb, finding.schema, finding)
        for entry in shared
        for weight, finding in (
            *_only_in_lexicon(entry, listed[entry.lemma], fills, trust, adverbials),
            *_only_in_gold(entry, listed[entry.lemma], fills, adverbials),
        )
    ]
    return [each[-1] for each in sorted(ranked)]


def _confirmed_shares(
    entries: Sequence[Entry], listed: Mapping[str, set[_Compared]], fills: _Fills
) -> dict[str, float]:
    """Return, for each slot, how often the gold agrees when the lexicon gives it to a verb.

    A low share means that the slot is an adjunct which the filter often keeps, and not that the
    gold has gaps.
    """
    given: Counter[str] = Counter()
    confirmed: Counter[str] = Counter()
    for entry in entries:
        for slot in {slot for each in entry.schemata for slot in slots_of(project(each.key))}:
            given[slot] += 1
            confirmed[slot] += any(not _beyond(each, slot, fills) for each in listed[entry.lemma])
    return {slot: (confirmed[slot] + 1) / (given[slot] + 1) for slot in given}


def _only_in_lexicon(
    entry: Entry,
    listed: set[_Compared],
    fills: _Fills,
    trust: Mapping[str, float],
    adverbials: bool,
) -> Iterator[tuple[float, Disagreement]]:
    """Yield a weight and a finding for each schema of an entry that the gold has not `listed`.

    The weight ranks the findings of one kind. `trust` is the result of `_confirmed_shares`.
    """
    for key, schemata in _by_key(entry.schemata, adverbials).items():
        places = frozenset().union(*(_compared(s.key, adverbials).adverbials for s in schemata))
        if any(_agree(_Compared(key, places), theirs, fills) for theirs in listed):
            continue
        shown = _shown(schemata)
        if any(_covers(theirs, key, fills) for theirs in listed):
            yield shown, _finding("part of a listed schema", entry, key, schemata)
        else:
            weight = _novelty(key, listed, fills) * max(each.score for each in schemata)
            weight *= min((trust.get(slot, 1) for slot in slots_of(key)), default=1)
            weight *= min(1, shown / (_TELLING_SHARE * entry.count))
            yield weight * log1p(shown), _finding("not listed", entry, key, schemata)


def _only_in_gold(
    entry: Entry, listed: set[_Compared], fills: _Fills, adverbials: bool
) -> Iterator[tuple[float, Disagreement]]:
    """Yield a weight and a finding for each schema `listed` in the gold that the entry lacks."""
    kept = [_compared(each.key, adverbials) for each in entry.schemata if each.count]
    agreed = {each.key for each in listed if any(_agree(own, each, fills) for own in kept)}
    seen = _by_key((*entry.schemata, *entry.dropped), adverbials)
    unseen: Kind = "absent" if chance_of_missing(entry.count) < ALPHA else "too rare to tell"
    for key in {each.key for each in listed} - agreed:
        schemata = seen.get(key) or [s for full in seen if is_part(key, full) for s in seen[full]]
        finding = _finding("seen, not kept" if schemata else unseen, entry, key, schemata)
        yield finding.count, finding


def _compared(key: str, adverbials: bool) -> _Compared:
    places = (slot.partition("#")[0] for slot in slots_of(key) if slot.startswith(("xp:", "advp")))
    return _Compared(project(key, adverbials), frozenset(places))


def _by_key(schemata: Iterable[Schema], adverbials: bool) -> dict[str, list[Schema]]:
    """Group the schemata that have any uses by their projected key."""
    groups: dict[str, list[Schema]] = {}
    for schema in schemata:
        if schema.count:  # otherwise only the user's own dictionary has it
            groups.setdefault(project(schema.key, adverbials), []).append(schema)
    return groups


def _markers(key: str) -> set[str]:
    return set(slots_of(key)).intersection(REFLEXIVE_SLOTS)


def _beyond(schema: _Compared, key: str, fills: _Fills) -> set[str]:
    """The slots of `key` that the schema has neither as they are nor as adverbials."""
    covered = (fills.get(place, ()) for place in schema.adverbials)
    return set(slots_of(key)).difference(slots_of(schema.key), *covered)


def _covers(schema: _Compared, key: str, fills: _Fills) -> bool:
    """Tell whether a schema has all the slots of `key`, and the same reflexive marker."""
    return _markers(schema.key) == _markers(key) and not _beyond(schema, key, fills)


def _agree(one: _Compared, other: _Compared, fills: _Fills) -> bool:
    """Tell whether two schemata are equal, but for a phrase where the other has an adverbial."""
    ours, theirs = (schema_key(set(slots_of(each.key)) - {"advp"}) for each in (one, other))
    spelt_out = ours != theirs and _covers(one, theirs, fills) and _covers(other, ours, fills)
    return one.key == other.key or spelt_out


def _novelty(key: str, listed: set[_Compared], fills: _Fills) -> float:
    """Weigh, up to 1, how useful it is to tell the gold's editors of a schema that it lacks."""
    alike = [each for each in listed if _markers(each.key) == _markers(key)]
    if not alike:
        return _OTHER_HEADWORD
    new = set.intersection(*(_beyond(each, key, fills) for each in alike))
    if not new:
        return _NEW_COMBINATION
    return _BARE_CASE if all(slot.startswith("np:") for slot in new) else 1


def _shown(schemata: Sequence[Schema]) -> float:
    """Count the uses that show these schemata whole, as the uses of each one's rarest slot."""
    return sum(min(each.slot_counts.values(), default=each.count) for each in schemata)


def _finding(kind: Kind, entry: Entry, key: str, schemata: Sequence[Schema]) -> Disagreement:
    commonest_first = sorted(schemata, key=lambda each: -each.count)
    example = next((each.examples[0].text for each in commonest_first if each.examples), None)
    return Disagreement(kind, entry.lemma, key, tidy(_shown(schemata)), entry.count, example)
