"""Why a schema or an idiom was kept or dropped. `lexicon/views/verdicts.py` words each reason."""

from collections.abc import Callable
from enum import StrEnum, auto

from valgraph.model.loading.settings import Settings


class Reason(StrEnum):
    """Why a schema was kept or dropped."""

    # Decisions and idioms
    ACCEPTED = auto()
    MOVED_HERE = auto()
    MOVED_AWAY = auto()
    IDIOM = auto()
    # The default filter
    LIKE_DICTIONARIES = auto()
    ONLY_HOLDER = auto()  # no other schema has one of its likely arguments
    COMMON_AND_UNCOVERED = auto()
    LIKELIEST = auto()
    AS_USED = auto()  # many uses have just these slots, and too few have a fuller schema's
    RARE_MARKERS = auto()
    COUNTS_FOR_ANOTHER = auto()
    # The user's dictionary
    IN_DICTIONARY = auto()
    MISFIT = auto()  # it fits no schema of the dictionary
    UNUSED = auto()
    # The published filters
    UNFILTERED = auto()
    OVER_CUT_OFF = auto()
    UNDER_CUT_OFF = auto()
    BEYOND_ERRORS = auto()
    WITHIN_ERRORS = auto()
    COMMONER_HERE = auto()
    NO_COMMONER_HERE = auto()
    GATHERED = auto()  # it passes the test with the uses that it inherits from longer schemata
    BACKED_OFF = auto()
    BACKED_OFF_IN_VAIN = auto()
    COMPOSED = auto()
    RARE_SLOT = auto()
    LACKS_REQUIRED_SLOT = auto()
    NOT_COMBINED = auto()


class IdiomReason(StrEnum):
    """The plainest sign that a verb and some words are an idiom."""

    OWN_LIST = auto()  # the user's list has it
    ASKED_FOR = auto()  # a person added it, and it was never scored
    OWN_COMPLEMENT = auto()  # it brings a slot that the verb seldom has otherwise
    LIGHT_VERB = auto()  # the noun names an act or a state
    FIXED_FORM = auto()  # the phrase is nearly always worded alike
    UNLIKE_OTHER_FILLERS = auto()
    PARTNER = auto()  # the aspect partner has it more clearly
    ASSOCIATION = auto()


# A function that puts a verdict into words. It takes the settings, the reason, the schema, and the
# schema that its uses count for.
Wording = Callable[[Settings, Reason | IdiomReason, str, str | None], str]
