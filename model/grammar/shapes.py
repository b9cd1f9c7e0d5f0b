"""What a use keeps of each noun phrase besides its head's lemma, so that idioms can be found.

A *shape* is the phrase's marks, a space, and its wording: its adposition, article, noun and one
modifier, which has a `+` before it. "zrobił dobre wrażenie na gościach" has the shape
`an +dobre wrażenie`. Its *complement* is the slot, the kind and the head of what hangs on the
noun: `prepnp:na:loc noun gość`.
"""

from enum import StrEnum

MODIFIER = "+"


class Mark(StrEnum):
    """A letter of a shape."""

    PLURAL = "p"
    ADJECTIVE = "a"
    ARTICLE = "t"
    DETERMINER = "d"  # also a numeral
    OWNER = "o"  # a possessive, or another noun without an adposition
    CLAUSE = "c"
    COORDINATED = "k"
    REFLEXIVE = "r"
    BEFORE_VERB = "b"
    NEXT_TO_VERB = "n"
