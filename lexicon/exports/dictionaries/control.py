"""Control, as Walenty marks it: which position is understood as the subject of another.

In *kazał mu iść* the one who goes is the object, but in *obiecał mu iść* it is the subject. The
slots are the same, so control is guessed from the categories of the objects, and from a list of
verbs in the language's profile.

>>> entry, slots = Entry("pl", "kazać", 0, (), ()), ["np:nom", "np:dat", "infp"]
>>> control(entry, slots, {"np:dat": {"person": 20}}, keeps_subject=False)
('np:dat', 'infp')
>>> control(entry, slots, {"np:dat": {"person": 20}}, keeps_subject=True)
('np:nom', 'infp')
"""

from collections.abc import Collection, Mapping

from valgraph.analytics.patterns.plain_words import Categories
from valgraph.analytics.patterns.positions import Seen
from valgraph.model.entries.entry import Entry

# The objects that may control an infinitive.
_PERSONAL = ("np:acc", "np:gen", "np:dat")
# An object names people if at least this share of its known categories is `person` or `group`.
_LEAST_PEOPLE = 0.5


def control(
    entry: Entry, slots: Collection[str], categories: Mapping[str, Categories], keeps_subject: bool
) -> tuple[str, str] | None:
    """Return the slot that is understood as another's subject, and that other slot, or None.

    An infinitive's subject is that of the verb, unless an object names people: *kazać komuś iść*.
    The controller of an adjective follows from the adjective's case.

    Args:
        entry: The verb's entry. Its other schemata show whether an object has only been left out.
        slots: The slots of one line of the export.
        categories: The counts of each slot's categories.
        keeps_subject: Whether the profile lists the verb as one whose subject controls the
            infinitive even when an object names people.
    """
    subject = "np:nom" if "np:nom" in slots else None
    if "infp" in slots:
        if subject and keeps_subject:
            return subject, "infp"
        if len(people := _people(slots, categories)) == 1:
            return people[0], "infp"
        # In "kazał iść" the one who is to go is only left out, so the subject is no controller.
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
    """Return the objects among `slots` that mostly name people. A fixed word is never one."""
    return [
        slot
        for slot in _PERSONAL
        if slot in slots
        and Seen(0, categories.get(slot, {})).share(("person", "group")) >= _LEAST_PEOPLE
    ]
