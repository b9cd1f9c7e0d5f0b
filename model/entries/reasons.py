"""Why a filter kept or dropped a schema. `views/verdicts.py` has the words for each."""

from collections.abc import Callable
from enum import StrEnum, auto

from valgraph.model.loading.settings import Settings


class Reason(StrEnum):
    """The ground of a verdict."""

    ACCEPTED = auto()
    MOVED_HERE = auto()
    MOVED_AWAY = auto()
    IDIOM = auto()
    # The default filter
    LIKE_DICTIONARIES = auto()
    ONLY_HOLDER = auto()
    COMMON_AND_UNCOVERED = auto()
    LIKELIEST = auto()
    AS_USED = auto()
    RARE_MARKERS = auto()
    COUNTS_FOR_ANOTHER = auto()
    # The user's dictionary
    IN_DICTIONARY = auto()
    MISFIT = auto()
    UNUSED = auto()
    # The published filters
    UNFILTERED = auto()
    OVER_CUT_OFF = auto()
    UNDER_CUT_OFF = auto()
    BEYOND_ERRORS = auto()
    WITHIN_ERRORS = auto()
    COMMONER_HERE = auto()
    NO_COMMONER_HERE = auto()
    GATHERED = auto()
    BACKED_OFF = auto()
    BACKED_OFF_IN_VAIN = auto()
    COMPOSED = auto()
    RARE_SLOT = auto()
    LACKS_REQUIRED_SLOT = auto()
    NOT_COMBINED = auto()


class IdiomReason(StrEnum):
    """The plainest sign that a verb and some words are an idiom."""

    OWN_LIST = auto()
    ASKED_FOR = auto()  # it was never scored
    OWN_COMPLEMENT = auto()  # it brings a slot that the verb seldom has otherwise
    LIGHT_VERB = auto()  # the noun names an act or a state
    FIXED_FORM = auto()  # the phrase is nearly always worded alike
    UNLIKE_OTHER_FILLERS = auto()
    PARTNER = auto()  # the aspect partner has it more clearly
    ASSOCIATION = auto()


# Puts a verdict into words, given the settings, its reason, its schema and its target.
Wording = Callable[[Settings, Reason | IdiomReason, str, str | None], str]
