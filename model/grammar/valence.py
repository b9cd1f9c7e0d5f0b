"""A pattern: the positions of a verb in one of its meanings, and their notation.

A *position* holds one phrase at a time, of one of several kinds. `(…)` is optional, `{…}` is
required, and `|` parts the kinds. A required position with one kind needs no brackets.

>>> pattern = parse_positions("np:nom (np:acc) {prepnp:o:acc | sentp:wh}")
>>> pattern[2]
Position(slots=('prepnp:o:acc', 'sentp:wh'), optional=False)
>>> write_positions(pattern)
'np:nom (np:acc) {prepnp:o:acc | sentp:wh}'
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import MAX_SCHEMA_LENGTH, MAX_SLOTS, NO_SLOTS, parse_fixed

# A slot may have brackets of its own, in the notation `np(acc)`.
_SLOT = r"[^\s(){}|,]+(?:\([^\s(){}|]*\)[^\s(){}|,]*)?"
_CHOICE = rf"\s*{_SLOT}(?:\s*\|\s*{_SLOT})*\s*"
_POSITION = re.compile(
    rf"[\s,]*(?:\((?P<optional>{_CHOICE})\)|\{{(?P<required>{_CHOICE})\}}|({_SLOT}))"
)


class Position(NamedTuple):
    """One position of a pattern: the slots that can fill it, the commonest first."""

    slots: tuple[str, ...]
    optional: bool = False


Positions = tuple[Position, ...]


def write_positions(positions: Iterable[Position]) -> str:
    """Write a pattern's positions in the notation that `parse_positions` reads."""

    def written(slots: tuple[str, ...], optional: bool) -> str:
        choice = " | ".join(slots)
        return f"({choice})" if optional else f"{{{choice}}}" if slots[1:] else choice

    return " ".join(written(*each) for each in positions) or NO_SLOTS


def parse_positions(text: str) -> Positions:
    """The positions of a pattern, in the order written. A slot that recurs is numbered."""
    if len(text) > MAX_SCHEMA_LENGTH:
        raise InputError(f"the pattern is longer than {MAX_SCHEMA_LENGTH:,} characters")
    rest, found = re.sub(r"\s*=\s*", "=", text).strip(), []
    if rest == NO_SLOTS:
        return ()
    while rest.strip(" ,"):
        if not (match := _POSITION.match(rest)):
            raise InputError(
                f"cannot read {rest.strip()[:60]!r} in a pattern; "
                "one looks like np:nom (np:acc) {prepnp:o:acc | sentp:wh}"
            )
        written = next(filter(None, match.groups())).split("|")
        slots = [slot for each in written for slot in parse_fixed(each)]
        found.append(Position(tuple(dict.fromkeys(slots)), bool(match["optional"])))
        rest = rest[match.end() :]
    if not 0 < len(found) <= MAX_SLOTS:
        raise InputError(f"a pattern has 1 to {MAX_SLOTS} positions, or is {NO_SLOTS} for none")
    return _numbered(found)


def _numbered(positions: Iterable[Position]) -> Positions:
    """Number each slot that an earlier position has too: `np:acc np:acc#2`."""
    seen: Counter[str] = Counter()

    def name(slot: str) -> str:
        kind, equals, word = slot.partition("=")
        return f"{kind}#{seen[kind]}{equals}{word}" if seen[kind] > 1 else slot

    result = []
    for slots, optional in positions:
        seen.update({slot.partition("=")[0] for slot in slots})
        result.append(Position(tuple(map(name, slots)), optional))
    return tuple(result)
