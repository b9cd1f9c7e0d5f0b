"""Counts followed by an English noun in the singular or the plural."""

from valgraph.model.counts import figure

_IRREGULAR = {"schema": "schemata", "entry": "entries"}


def counted(count: float, noun: str) -> str:
    """Return a count and a noun that agrees with it. The noun's last word takes the plural.

    >>> counted(1, "use"), counted(1200, "use"), counted(0.5, "use"), counted(0, "shared schema")
    ('1 use', '1,200 uses', '0.5 uses', '0 shared schemata')
    """
    before, space, last = noun.rpartition(" ")
    plural = before + space + _IRREGULAR.get(last, f"{last}s")
    return f"{figure(count)} {noun if figure(count) == '1' else plural}"
