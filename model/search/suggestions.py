"""What somebody may have meant by a value that matches nothing."""

import difflib
from collections.abc import Iterable

from valgraph.model.errors import NotFoundError
from valgraph.model.grammar.slots import MAX_WORD_LENGTH, without_accents

_SUGGESTIONS = 3  # the most values that are suggested
_LISTED = 8  # a message lists all the sources if there are at most this many
_LONGEST_ENDING = 3  # the most letters that are cut off a typed word as its inflection
_SHORTEST_STEM = 3  # the fewest letters in such a stem, or in a text sought inside other values
_LEAST_LIKENESS = 0.7  # how alike two spellings must be, by difflib's ratio from 0 to 1


def close_to(typed: str, known: Iterable[str]) -> list[str]:
    """The known values that are most like the typed one, the likeliest first.

    First come those that differ only in accents or capitals, then the word that the typed one may
    be an inflected form of, then those that are spelt most like it, and last any that contain it.

    >>> close_to("konia", ["konina", "koń", "kot"]), close_to("corka", ["korek", "córka"])
    (['koń', 'konina'], ['córka'])
    >>> close_to("prus", ["POL0050_prus_lalka", "POL0009_berent_prochno"])
    ['POL0050_prus_lalka']
    """
    wanted = without_accents(typed[:MAX_WORD_LENGTH].strip())
    spellings: dict[str, list[str]] = {}
    for value in sorted(set(known) - {typed}):
        spellings.setdefault(without_accents(value), []).append(value)
    if wanted in spellings:
        return spellings[wanted][:_SUGGESTIONS]
    stems = (wanted[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
    found = [stem for stem in stems if stem in spellings and len(stem) >= _SHORTEST_STEM][:1]
    found += difflib.get_close_matches(wanted, spellings, _SUGGESTIONS, _LEAST_LIKENESS)
    found += (each for each in spellings if len(wanted) >= _SHORTEST_STEM and wanted in each)
    return [value for each in dict.fromkeys(found) for value in spellings[each]][:_SUGGESTIONS]


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Return "; did you mean …?" for the end of a message, or "" if no known value is close."""
    close = close_to(typed, known)
    return f"; did you mean {', '.join(close)}?" if close else ""


def no_source(name: str, sources: Iterable[str]) -> NotFoundError:
    """The error for a name that none of these sources has."""
    known = sorted(sources)
    listed = f"the lexicon has {', '.join(known)}" if 0 < len(known) <= _LISTED else ""
    advice = did_you_mean(name, known) or f"; {listed or '`valgraph sources` lists them'}"
    return NotFoundError(f"there is no source {name[:MAX_WORD_LENGTH]!r}{advice}")
