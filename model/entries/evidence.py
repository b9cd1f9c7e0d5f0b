"""The facts that a use may show, such as negation, and their keys in `Schema.evidence`."""

import re
from typing import Literal, NamedTuple

Kind = Literal["aspect", "voice", "negated", "form", "without", "adjunct", "objectless"]


class Sign(NamedTuple):
    """A fact about one use, such as its aspect, a slot that it lacks, or the form of a slot.

    `slot` is the slot concerned, if any. `value` is the aspect, the voice or the form.

    >>> Sign("form", "np:acc", "gen").key, Sign("without", "np:dat").key
    ('np:acc as gen', 'without np:dat')
    """

    kind: Kind
    slot: str | None = None
    value: str | None = None

    @property
    def key(self) -> str:
        """Its name in entries, exports and the graph."""
        return _KEYS[self.kind].format(slot=self.slot, value=self.value)


OWN_DATIVE = Sign("form", "np:dat", "reflexive")  # a reflexive dative, as in *wyobrazić sobie*
MARKED_VOICES = ("passive", "impersonal")  # every voice but the active
_KEYS: dict[Kind, str] = {
    "aspect": "aspect {value}",
    "voice": "{value}",
    "negated": "negated",
    "objectless": "objectless",
    "form": "{slot} as {value}",
    "without": "without {slot}",
    "adjunct": "adjunct {slot}",
}


def is_of(key: str, kind: Literal["without", "adjunct"]) -> bool:
    """Tell whether `key` names a sign of this kind, as `without np:dat` does for `without`."""
    return key.startswith(Sign(kind, "").key)


def is_sign(key: str) -> bool:
    """Tell whether `key` has the form of some sign's key.

    >>> is_sign("np:acc as gen"), is_sign("passive"), is_sign("negatd")
    (True, True, False)
    """
    forms = (re.sub("{.*?}", r"\\S+", form) for kind, form in _KEYS.items() if kind != "voice")
    return key in MARKED_VOICES or any(re.fullmatch(form, key) for form in forms)
