"""The order in which a language's dictionaries list words."""

import re
from collections.abc import Callable
from functools import cache

from valgraph.model.grammar.slots import without_accents

_FIRST_LETTER = 0xE000  # a private stretch of Unicode, after spaces, digits and other scripts


@cache
def alphabetical(alphabet: str) -> Callable[[str], str]:
    """A key for sorting words. A letter that the alphabet lacks sorts as it does without accents.

    >>> sorted(["łapać", "Mieć", "lubić"], key=alphabetical("a b c ć e i l ł m p u"))
    ['lubić', 'łapać', 'Mieć']
    >>> sorted(["chata", "hůl", "cíl", "cizí"], key=alphabetical("a c h ch i l t u z"))
    ['cíl', 'cizí', 'hůl', 'chata']
    """
    places = {letter: chr(_FIRST_LETTER + at) for at, letter in enumerate(alphabet.split())}
    letters = re.compile("|".join([*map(re.escape, sorted(places, key=len, reverse=True)), "."]))

    @cache
    def place(letter: str) -> str:
        plain = letter if letter in places else without_accents(letter)
        return places.get(plain) or "".join(places.get(each, each) for each in plain)

    return lambda word: "".join(map(place, letters.findall(word.lower()))) + "\0" + word
