"""The choices that turn a language's observations into its entries."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct

from valgraph.model.errors import InputError

FilterName = Literal[
    "arguments", "dictionary", "binomial", "t", "llr", "backoff", "matrix", "cutoff", "none"
]
NEED_A_DICTIONARY = ("dictionary", "matrix")  # the filters that cannot run without one
NO_ENCODER = "none"
MethodName = Literal["aggl", "mst", "average", "complete"]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A language's build settings; docs/methods.md explains each."""

    filter: FilterName = "arguments"
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    min_count: Annotated[float, Meta(ge=0, le=1e12)] = 10
    min_share: Annotated[float, Meta(ge=0, le=1)] = 0
    method: MethodName = "aggl"
    rho: Annotated[float, Meta(ge=0, le=1e6)] = 2
    distances: Literal["graph", "learned"] = "graph"
    percentile: Annotated[float, Meta(ge=0, le=100)] = 80
    encoder: str = NO_ENCODER

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return these settings with the `changes` made and checked. A value of None is ignored."""
        given = {name: value for name, value in changes.items() if value is not None}
        try:
            return msgspec.convert(msgspec.structs.asdict(self) | given, type(self))
        except msgspec.ValidationError as error:
            cause = re.sub(r"(.*) - at `\$\.(\w+)`", r"\2: \1", str(error))
            raise InputError(f"bad setting: {cause.replace('`', '')}") from None


def parse_language(text: str) -> str:
    """A language code as Universal Dependencies writes it, perhaps with a variant.

    >>> parse_language("PL"), parse_language("pl-old")
    ('pl', 'pl-old')
    """
    code = text.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,16})?", code):
        raise InputError(f"{text!r} is not a language code; give one such as pl, en or cs")
    return code
