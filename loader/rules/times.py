"""Dates and durations, which any verb can have and which look like its complements.

In "приехал 5 мая" the date is a bare genitive, and in "waited two hours" a parser sees an object.
The profile says in which slots a noun of time is a date, which is no slot, and in which it is a
duration, which is `np:obl`.
"""

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Mask
from valgraph.loader.rules.verbs_and_slots import Role, Slots


def name_times(slots: Slots) -> None:
    """Rename phrases of time in place: a date gets the name ABSENT, and a duration `np:obl`."""
    profile, names = slots.trees.profile, slots.trees.names
    if not profile.times:
        return
    is_date, is_duration = (
        np.isin(slots.name, [names[slot] for slot in profile.times.get(kind, ())])
        for kind in ("dates", "durations")
    )
    is_time = _is_time(slots)
    is_free = (slots.role == Role.OBLIQUE) & ~slots.words.are("deprel=obl:arg,obl:agent")
    lasts = slots.verbs.lemma_in(profile.verbs.lasting).take(slots.row)
    # "waited two hours", but "awaited the day": the object of such a verb must be measured.
    is_measure = lasts & slots.playing(Role.OBJECT) & slots.fillers.have("measure")
    is_duration &= is_time & (is_free | is_measure)
    is_date &= is_time & is_free & ~slots.verbs.lemma_in(profile.verbs.about_time).take(slots.row)

    slots.name[is_date] = ABSENT
    slots.name[is_duration] = names["np:obl"]
    slots.role[is_duration], slots.surface[is_duration] = Role.OBLIQUE, ABSENT


def _is_time(slots: Slots) -> Mask:
    """Tell whether a noun of time heads each phrase, or hangs on its head as in "5 мая"."""
    heads = slots.fillers
    return heads.are("time_noun") | (heads.are("part_of_time") & heads.have("time_noun"))
