"""What it takes to draft a meaning. benchmarks/meanings.py tunes and scores these."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    """docs/meanings.md explains each."""

    least_uses: float = 15
    least_share: float = 0.03  # of the lexeme's uses
    companion_share: float = 0.25  # of a complement's uses have another, if they are one meaning
    same_nouns: float = 0.8  # the cosine from which two slots have the same kind of nouns
    class_width: float = 0.65  # the mean distance up to which nouns are one class
    contrast: float = 0.4  # how much the slots that come with a class must differ from the rest's
    loyalty: float = (
        0.015  # of the uses of a class's nouns are in this slot, if that is sign enough
    )
    same_variants: float = 0.4  # the mean distance up to which idioms' nouns replace each other


THRESHOLDS = Thresholds()
