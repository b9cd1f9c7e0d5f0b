"""Control, as Walenty marks it: which position is understood as the subject of another."""

from collections.abc import Collection, Mapping

from valgraph.analytics.patterns.plain_words import Categories
from valgraph.analytics.patterns.positions import Seen
from valgraph.model.entries.entry import Entry

_PERSONAL = ("np:acc", "np:gen", "np:dat")
_LEAST_PEOPLE = 0.5  # of a controller's known categories


def control(
    entry: Entry, slots: Collection[str], categories: Mapping[str, Categories], keeps_subject: bool
) -> tuple[str, str] | None:
    """Of the slots of one line, the one that is understood as another's subject, and that other.

    An infinitive has the verb's subject, unless an object names people: *kazać komuś iść*. The
    profile lists the verbs that keep their subject even then. An adjective tells by its case.
    """
    subject = "np:nom" if "np:nom" in slots else None
    if "infp" in slots:
        if subject and keeps_subject:
            return subject, "infp"
        if len(people := _people(slots, categories)) == 1:
            return people[0], "infp"
        # In "kazał iść" the one who is to go is only left out.
        directs = any(
            _people(each.key.split(" "), each.categories())
            for each in entry.schemata
            if each.reflexive == ("sie" in slots) and {"infp", "sentp:żeby"} & set(each.slots)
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


def _people(slots: Collection[str], categories: Mapping[str, Categories]) -> list[str]:
    """The open objects that mostly name people."""
    return [
        slot
        for slot in _PERSONAL
        if slot in slots
        and Seen(0, categories.get(slot, {})).share(("person", "group")) >= _LEAST_PEOPLE
    ]
