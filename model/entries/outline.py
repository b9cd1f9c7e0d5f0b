"""The names in an entry. They are read from its JSON several times faster than all of it."""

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
    """Some fields of an Entry."""

    lang: str
    lemma: str
    schemata: tuple[_Schema, ...]
    idioms: tuple[_Idiom, ...]
    meanings: tuple[_Meaning, ...]
    cues: tuple[tuple[str, str], ...]
    citing: Citing
    status: str = "draft"
