"""The order in which a language's dictionaries list words."""

import re
from collections.abc import Callable
from functools import cache

from valgraph.model.grammar.slots import without_accents

# Letters are mapped into the Private Use Area of Unicode, which starts here. So they sort after
# spaces, digits and other scripts.
_FIRST_LETTER = 0xE000


@cache
def alphabetical(alphabet: str) -> Callable[[str], str]:
    """Return a key function that sorts words by `alphabet`, whose letters are parted by spaces.

    A letter that the alphabet lacks sorts as it would without its accents.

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
