"""Why a filter kept or dropped a schema. `views/verdicts.py` has the words for each."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """The ground of a verdict."""

    ACCEPTED = auto()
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
