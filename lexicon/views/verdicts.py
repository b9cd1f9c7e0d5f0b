"""The wording of the reasons for which a schema or an idiom was kept or dropped."""

from functools import lru_cache

from valgraph.model.entries.reasons import IdiomReason, Reason
from valgraph.model.grammar.slots import slots_of
from valgraph.model.loading.settings import Settings

_WORDS: dict[Reason | IdiomReason, str] = {
    Reason.ACCEPTED: "a lexicographer accepted it",
    Reason.MOVED_HERE: "a lexicographer moved uses to it",
    Reason.MOVED_AWAY: "a lexicographer moved its uses, or marked them as misparsed",
    Reason.IDIOM: "it is a schema of an idiom",
    Reason.LIKE_DICTIONARIES: "it looks like the schemata of dictionaries",
    Reason.ONLY_HOLDER: "no other schema has this likely argument",
    Reason.COMMON_AND_UNCOVERED: "it is common, and no other schema has its arguments",
    Reason.LIKELIEST: "it is the likeliest schema of this verb",
    Reason.AS_USED: "many uses have just this, and too few have the rest of a fuller schema",
    Reason.RARE_MARKERS: "the verb is too seldom seen with these markers",
    Reason.IN_DICTIONARY: "the dictionary lists it",
    Reason.MISFIT: "it fits no schema of the dictionary",
    Reason.UNUSED: "no use counts for it",
    Reason.UNFILTERED: "No filter was applied.",
    Reason.OVER_CUT_OFF: "It reaches the cut-off of {cut_off}.",
    Reason.UNDER_CUT_OFF: "It does not reach the cut-off of {cut_off}.",
    Reason.BEYOND_ERRORS: "It is seen too often to be an error.",
    Reason.WITHIN_ERRORS: "Errors alone could give it this often.",
    Reason.COMMONER_HERE: "It is clearly commoner with this verb than with the others.",
    Reason.NO_COMMONER_HERE: "It is not clearly commoner with this verb than with the others.",
    Reason.GATHERED: "With the uses of longer schemata, it is seen too often to be an error.",
    Reason.BACKED_OFF: "Errors alone could give it this often, so it counts for a part of itself.",
    Reason.BACKED_OFF_IN_VAIN: "Errors alone could give it this often, and the parts it fell back on.",  # noqa: E501
    Reason.COMPOSED: "The verb takes each of its slots, and they may go together.",
    Reason.RARE_SLOT: "One of its slots is too rare with this verb.",
    Reason.LACKS_REQUIRED_SLOT: "It lacks a slot that the verb requires.",
    Reason.NOT_COMBINED: "The dictionary does not combine slots in this way.",
    IdiomReason.OWN_LIST: "your list has it",
    IdiomReason.ASKED_FOR: "it was asked for, not found",
    IdiomReason.OWN_COMPLEMENT: "it brings a complement that the verb seldom has otherwise",
    IdiomReason.LIGHT_VERB: "its noun names an act or a state",
    IdiomReason.FIXED_FORM: "it is nearly always worded alike",
    IdiomReason.UNLIKE_OTHER_FILLERS: "its noun is unlike the others in that slot",
    IdiomReason.PARTNER: "the verb's aspect partner has it too",
    IdiomReason.ASSOCIATION: "its words come together far more often than by chance",
}


@lru_cache(maxsize=50_000)
def worded(
    settings: Settings, reason: Reason | IdiomReason, schema: str, target: str | None
) -> str:
    """Return the words that explain to a user why `schema` was kept or dropped.

    `target` is the schema for which a dropped one's uses count, if there is one. `settings` supply
    the cut-off that some reasons quote.

    >>> worded(Settings(), Reason.COUNTS_FOR_ANOTHER, "np:nom", "np:acc np:nom")
    'it only leaves out np:acc'
    """
    if reason != Reason.COUNTS_FOR_ANOTHER:
        share = f", in {100 * settings.min_share:g}% of uses" if settings.min_share else ""
        return _WORDS[reason].format(cut_off=f"{settings.min_count:g} times{share}")
    seen, listed = set(slots_of(schema)), set(slots_of(target or schema))
    extra, lacking = " ".join(sorted(seen - listed)), " ".join(sorted(listed - seen))
    if extra and any(slot.startswith(("xp:", "advp")) for slot in listed - seen):
        return f"{extra} is an adjunct, or one form of an adverbial"
    return f"{extra} is not an argument here" if extra else f"it only leaves out {lacking}"
