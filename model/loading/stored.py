"""Languages and sources, as the store keeps them."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from valgraph.model.counts import Count, tidy
from valgraph.model.loading.settings import Settings

MOST_UNFITTED = 0.1
DEMO_SOURCE = "demo"
DEMO_MODEL = "Claude, for the demo"  # signs the articles that come with it
# The demo's verbs that have many sentences. It opens on the first.
DEMO_VERBS = (
    *("prowadzić", "liczyć", "wydać", "brać", "dać", "mieć", "iść", "grać", "pić", "bać"),
    *("proponować", "interesować"),
)


class Language(Struct, frozen=True):
    """A language's settings. `rules` is the user's own profile.

    `tables` has the keys of the user's own tables, and `model` those that the last build fitted.

    It is `stale` from a change of its sources or settings until a build has finished. `built_by`
    is a hash of the program that made the fit, or None if the next build must fit again.
    """

    lang: str
    settings: Settings = Settings()
    rules: str | None = None
    stale: bool = True
    tables: dict[str, str] = {}
    model: dict[str, str] = {}
    built_by: str | None = None


class Kept(StrEnum):
    """What a source has of the sentences that it was given."""

    ALL = auto()
    EXAMPLES = auto()  # as format 1 stored it; loading its files again gives all
    COUNTS = auto()


class Source(Struct, frozen=True, kw_only=True):
    """A corpus or a set of counts. `files` are the SHA-256 digests of its decompressed files.

    `origin` is a hash of its path, if its name came from that path. Where a sentence has several
    rival parses, `verb_uses` counts them all.

    The figures leave out the `repeated_uses`, which it holds but another source counts. `table` is
    the key of its observations, and `tables` has those of its `index`, `repeats` and `metadata`.
    Its `unfitted_files` came after the language's fit, and have so many `unfitted_uses` that count.
    Of `old_files` it has only counts and examples, as format 1 stored them.
    """

    name: str
    lang: str
    loaded: datetime
    files: tuple[str, ...]
    rules_version: str
    sentences: int
    words: int
    verb_uses: Count
    has_rivals: bool = False
    table: str
    origin: str | None = None
    tables: dict[str, str] = {}
    repeated_uses: Count = 0
    keeps_sentences: bool = True
    old_files: tuple[str, ...] = ()
    unfitted_files: tuple[str, ...] = ()
    unfitted_uses: Count = 0

    @property
    def kept(self) -> Kept:
        """How much of a concordance it can give."""
        if not self.keeps_sentences:
            return Kept.COUNTS
        return Kept.EXAMPLES if self.old_files and self.sentences else Kept.ALL

    @property
    def digest(self) -> str:
        """A hash of the content, whatever its files were called and in whatever order."""
        return hashlib.sha256("".join(sorted(self.files)).encode()).hexdigest()

    def figures(self) -> dict[str, object]:
        """What a list of sources tells of it."""
        names = ("name", "lang", "sentences", "words", "verb_uses", "digest", "loaded")
        later = {"files": len(self.files), "repeated_uses": self.repeated_uses, "kept": self.kept}
        later["unfitted_uses"] = self.unfitted_uses
        return {name: getattr(self, name) for name in names} | later


def as_fitted(sources: Iterable[Source]) -> list[Source]:
    """The sources with all their uses marked as fitted."""
    return [replace(each, unfitted_files=(), unfitted_uses=0) for each in sources]


def may_keep_fit(before: Iterable[Source], after: Sequence[Source]) -> bool:
    """Whether a load has left the fitted uses as they were, and the others under a tenth of them.

    Rival analyses are chosen among all verbs together, so new ones always need a new fit.
    """
    fitted = {each.name: tidy(each.verb_uses - each.unfitted_uses) for each in after}
    is_intact = all(
        fitted.get(each.name) == tidy(each.verb_uses - each.unfitted_uses) for each in before
    )
    has_rivals = any(each.has_rivals and each.unfitted_files for each in after)
    is_small = sum(each.unfitted_uses for each in after) < MOST_UNFITTED * sum(fitted.values())
    return is_intact and is_small and not has_rivals


class Job(Struct, frozen=True):
    """A command that changed sources or settings. One that is not `finished` runs, or has died.

    `lang` is None if it changed several languages, or if that was not recorded.
    """

    what: str
    started: datetime
    finished: datetime | None
    lang: str | None = None
