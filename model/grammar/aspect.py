"""Aspect, and the kinds of partner that a verb has."""

from typing import Literal

from msgspec import Struct

Aspect = Literal["imp", "perf", "both"]
PartnerKind = Literal["aspect", "variant"]


class AspectRules(Struct, frozen=True, forbid_unknown_fields=True):
    """How a language makes one aspect from the other; docs/languages.md explains each key."""

    prefixes: tuple[str, ...] = ()
    endings: dict[str, tuple[str, ...]] = {}
    vowels: dict[str, tuple[str, ...]] = {}
