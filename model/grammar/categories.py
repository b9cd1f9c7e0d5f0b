"""Noun categories: WordNet's 26 noun files, and `unknown`."""

from typing import NamedTuple

from valgraph.model.errors import InputError

UNKNOWN = "unknown"
KNOWN_CATEGORIES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication"),
    *("event", "feeling", "food", "group", "location", "motive", "object", "person"),
    *("phenomenon", "plant", "possession", "process", "quantity", "relation", "shape", "state"),
    *("substance", "time"),
)
CATEGORIES = (*KNOWN_CATEGORIES, UNKNOWN)
BEINGS = ("person", "group", "animal")  # the animate categories

_NAMES = {name.lower(): name for name in CATEGORIES} | {
    # as Hajnicz prints them
    "place": "location",
    "quality": "attribute",
    "cognit.": "cognition",
    "communic.": "communication",
    "feel.": "feeling",
    "poss.": "possession",
    "artefact": "artifact",
}


class CategoryLink(NamedTuple):
    """An edge of the category graph, which has no direction."""

    first: str
    second: str
    distance: float


def parse_category(text: str) -> str:
    """Return the standard name of a category, however it was written, or raise InputError.

    >>> parse_category("noun.Person"), parse_category("place")
    ('person', 'location')
    """
    try:
        return _NAMES[text.strip().lower().removeprefix("noun.")]
    except KeyError:
        raise InputError(
            f"{text[:60]!r} is not a category; the categories are {', '.join(CATEGORIES)}"
        ) from None
