"""The thresholds for drafting a meaning. benchmarks/meanings.py tunes some and scores them."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    """How much evidence it takes to set some of a lexeme's uses apart as a meaning.

    Args:
        least_uses: The uses that a meaning needs, unless an idiom or a marker sets it apart. For a
            complement, the aspect partner's uses count too.
        least_share: The share of its lexeme's uses that such a meaning needs.
        companion_share: Two complements are one meaning if more than this share of the rarer one's
            uses have both.
        same_nouns: Two complements are also one meaning if the cosine of their nouns exceeds this.
        class_width: The mean cosine distance up to which nouns are one class.
        contrast: How much the slots that come with a class must differ from those of the other
            uses, as `noun_classes.contrasting` measures it.
        loyalty: A class of objects is a meaning even without such a contrast, if this share of all
            its nouns' uses are as objects of this verb.
        same_variants: The mean cosine distance up to which the nouns of idioms are variants.
    """

    least_uses: float = 15
    least_share: float = 0.03
    companion_share: float = 0.25
    same_nouns: float = 0.8
    class_width: float = 0.65
    contrast: float = 0.4
    loyalty: float = 0.015
    same_variants: float = 0.4


THRESHOLDS = Thresholds()
