"""What a use keeps of each noun phrase besides its head's lemma, so that idioms can be found.

A phrase's *shape* is its marks, a space, and its wording. The marks are letters from `Mark`. The
wording is its adposition, article, noun and one modifier, which has a `+` before it. In "zrobił
dobre wrażenie na gościach" the object has the shape `an +dobre wrażenie`: it has an adjective, and
stands next to the verb.

A phrase's *complement* is the slot, the kind and the head of a phrase that depends on its noun.
Here that is `prepnp:na:loc noun gość`.
"""

from enum import StrEnum

MODIFIER = "+"


class Mark(StrEnum):
    """A letter in a shape, which tells what a noun phrase contains or where it stands."""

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
