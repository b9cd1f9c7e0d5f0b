"""Languages and sources, as the store keeps them."""

from datetime import datetime

from msgspec import Struct

from valgraph.model.entry import Count
from valgraph.model.settings import Settings

DEMO_SOURCE = "demo"


class Language(Struct, frozen=True):
    """A language's settings. `rules` is the user's own profile.

    `tables` has the keys of the user's own tables, and `model` those that the last build fitted.

    It is `stale` from a change of its sources or settings until a build has finished.
    """

    lang: str
    settings: Settings = Settings()
    rules: str | None = None
    stale: bool = True
    tables: dict[str, str] = {}
    model: dict[str, str] = {}


class Source(Struct, frozen=True, kw_only=True):
    """A corpus or a set of counts. `files` are the SHA-256 digests of its decompressed files."""

    name: str
    lang: str
    loaded: datetime
    files: tuple[str, ...]
    rules_version: str
    sentences: int
    words: int
    verb_uses: Count
    table: str
