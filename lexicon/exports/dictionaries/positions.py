"""Walenty's positions: which of a verb's phrases stand for each other, and which is controlled.

Walenty puts phrases in one position if they can be coordinated, which a corpus hardly ever shows.
It does show schemata that differ in one phrase, whose two phrases keep apart and say alike things.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from valgraph.model.categories import UNKNOWN
from valgraph.model.contents.schemata import Schema
from valgraph.model.entry import Entry
from valgraph.model.slots import typed

# What a clause can say too.
_ABSTRACT = {"act", "attribute", "cognition", "communication", "event", "feeling", "motive"}
_ABSTRACT |= {"phenomenon", "process", "state"}
_LEAST_ABSTRACT, _LEAST_USES, _MOST_TOGETHER = 0.35, 40, 0.15
_OBJECTS = ("np:acc", "np:gen")
_PERSONAL = (*_OBJECTS, "np:dat")
_CLAUSES = ("sentp:że", "sentp:żeby", "sentp:wh", "sentp:aż")
_LEAST_PEOPLE = 0.5  # of a controller's known categories


class Joined(NamedTuple):
    """A schema, and the phrases that may take the place of one of its slots."""

    schema: Schema
    alternatives: dict[str, list[str]]


def joined(entry: Entry, groups: Sequence[object]) -> Iterator[Joined]:
    """`all_schemata`, without those that became alternatives in another of the same group."""
    schemata = entry.all_schemata
    found: dict[str, Joined] = {each.key: Joined(each, {}) for each in schemata}
    for schema, group in zip(schemata, groups, strict=True):
        if found[schema.key].alternatives:
            continue
        hosts = (
            (host, *pair)
            for host, own in zip(schemata, groups, strict=True)
            if own == group and host.key in found and (pair := _difference(host, schema))
            # A second position with alternatives would claim combinations that nobody has seen.
            if set(found[host.key].alternatives) <= {pair[0]}
            and _stands_for(entry, host, schema, *pair)
        )
        if first := next(hosts, None):
            host, slot, phrase = first
            found[host.key].alternatives.setdefault(slot, []).append(phrase)
            del found[schema.key]
    return iter(found.values())


def _difference(host: Schema, other: Schema) -> tuple[str, str] | None:
    """The one slot of each that the other lacks, if the host's is a noun's and neither is fixed."""
    own, others = set(host.key.split(" ")), set(other.key.split(" "))
    if len(own - others) != 1 or len(others - own) != 1 or "#" in host.key + other.key:
        return None
    (slot,), (phrase,) = own - others, others - own
    return (slot, phrase) if typed([slot]) and "=" not in slot + phrase else None


def _stands_for(entry: Entry, host: Schema, other: Schema, slot: str, phrase: str) -> bool:
    marks = slot.partition(":")[2]
    if phrase.startswith("sentp:") and phrase.count(":") > 1:
        # "o tym, że" has the preposition and the case of "o czymś".
        return phrase.rpartition(":")[0] == f"sentp:{marks}"
    if phrase not in _CLAUSES or min(host.count, other.count) < _LEAST_USES:
        return False
    both = {slot, phrase}
    together = sum(s.count for s in (*entry.all_schemata, *entry.dropped) if both <= set(s.slots))
    return (
        (slot in _OBJECTS or slot.startswith("prepnp:"))
        and _share(host, slot, _ABSTRACT) >= _LEAST_ABSTRACT
        and together <= _MOST_TOGETHER * min(host.count, other.count)
    )


def _share(schema: Schema, slot: str, categories: Collection[str]) -> float:
    counts = schema.categories().get(slot, {})
    known = sum(count for name, count in counts.items() if name != UNKNOWN)
    return sum(counts.get(name, 0) for name in categories) / known if known else 0


def control(entry: Entry, schema: Schema, keeps_subject: bool) -> tuple[str, str] | None:
    """The slot that is understood as the subject of another, and that other.

    An infinitive has the verb's subject, unless an object names people: *kazać komuś iść*. The
    profile lists the verbs that keep their subject even then. An adjective tells by its case.
    """
    slots = [slot for slot in schema.slots if slot not in schema.fixed]
    subject = "np:nom" if "np:nom" in slots else None
    if "infp" in slots:
        if subject and keeps_subject:
            return subject, "infp"
        if len(people := _people(schema)) == 1:
            return people[0], "infp"
        # In "kazał iść" the one who is to go is only left out.
        directs = any(
            _people(each) and {"infp", "sentp:żeby"} & set(each.slots)
            for each in entry.schemata
            if each.reflexive == schema.reflexive
        )
        is_plain = subject and not directs and set(slots).isdisjoint(_PERSONAL)
        return ("np:nom", "infp") if is_plain else None
    for adjective, controller in (
        ("adjp:nom", subject),
        ("adjp:acc", "np:acc"),
        ("adjp:inst", "np:acc" if "np:acc" in slots else subject),
    ):
        if adjective in slots and controller and controller in slots:
            return controller, adjective
    return None


def _people(schema: Schema) -> list[str]:
    """The open objects that mostly name people."""
    objects = (slot for slot in _PERSONAL if slot in schema.slots and slot not in schema.fixed)
    return [slot for slot in objects if _share(schema, slot, ("person", "group")) >= _LEAST_PEOPLE]
