"""An entry's outline: only its names, which decode several times faster than the whole entry."""

from msgspec import Struct

from valgraph.model.grammar.slots import Citing


class _Schema(Struct, frozen=True):
    key: str


class _Idiom(Struct, frozen=True):
    label: str
    schemata: tuple[_Schema, ...]


class _Meaning(Struct, frozen=True):
    id: str
    label: str
    parent: str | None = None


class Outline(Struct, frozen=True):
    """The fields of an `Entry` that name its schemata, idioms and meanings, read from its JSON."""

    lang: str
    lemma: str
    schemata: tuple[_Schema, ...]
    idioms: tuple[_Idiom, ...]
    meanings: tuple[_Meaning, ...]
    cues: tuple[tuple[str, str], ...]
    citing: Citing
    status: str = "draft"
