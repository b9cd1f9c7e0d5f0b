"""Languages and sources, as the store keeps them."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from valgraph.model.counts import Count, tidy
from valgraph.model.loading.settings import Settings

# A load keeps the fit only while the unfitted uses are under this share of the fitted ones.
MOST_UNFITTED = 0.1
DEMO_SOURCE = "demo"
DEMO_MODEL = "Claude, for the demo"  # the name with which the demo's articles are signed
# The demo's verbs that have many sentences. The demo opens on the first of them.
DEMO_VERBS = (
    *("prowadzić", "liczyć", "wydać", "brać", "dać", "mieć", "iść", "grać", "pić", "bać"),
    *("proponować", "interesować"),
)


class Language(Struct, frozen=True):
    """What is stored of a language besides its sources and entries.

    Attributes:
        rules: The user's own profile for the language, if there is one.
        stale: True from a change of its sources or settings until a build has finished.
        tables: The keys under which the user's own tables are stored, by their names.
        model: The keys of the tables that the last build fitted, by their names.
        built_by: A hash of the program that made the fit, or None if the next build must fit again.
    """

    lang: str
    settings: Settings = Settings()
    rules: str | None = None
    stale: bool = True
    tables: dict[str, str] = {}
    model: dict[str, str] = {}
    built_by: str | None = None


class Kept(StrEnum):
    """How much a source has kept of its sentences: all, only the examples, or none (`COUNTS`)."""

    ALL = auto()
    EXAMPLES = auto()  # as format 1 stored it; loading its files again gives all
    COUNTS = auto()


class Source(Struct, frozen=True, kw_only=True):
    """A corpus or a set of counts that has been loaded.

    Attributes:
        files: The SHA-256 digests of its decompressed files.
        rules_version: The version of the rules that extracted it. Several are joined by spaces.
        verb_uses: The number of its uses. Where a sentence has rival parses, all are counted. Like
            `sentences` and `words`, this leaves out what another source counts.
        has_rivals: Whether any of its observations are rival analyses of one use.
        table: The key under which its observations are stored.
        origin: A hash of its path, if its name came from that path.
        tables: The keys of its `index`, `repeats` and `metadata` tables.
        repeated_uses: The number of uses that it has, but that another source counts.
        old_files: The files of which it has only counts and examples, as format 1 stored them.
        unfitted_files: The files that were loaded after the language's fit was made.
        unfitted_uses: The number of uses that count in those files.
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
        """How much it has kept of its sentences, and so how full a concordance it can give."""
        if not self.keeps_sentences:
            return Kept.COUNTS
        return Kept.EXAMPLES if self.old_files and self.sentences else Kept.ALL

    @property
    def digest(self) -> str:
        """A hash of the content, whatever its files were called and in whatever order."""
        return hashlib.sha256("".join(sorted(self.files)).encode()).hexdigest()

    def figures(self) -> dict[str, object]:
        """Return the source as a row of the list of sources."""
        names = ("name", "lang", "sentences", "words", "verb_uses", "digest", "loaded")
        later = {"files": len(self.files), "repeated_uses": self.repeated_uses, "kept": self.kept}
        later["unfitted_uses"] = self.unfitted_uses
        return {name: getattr(self, name) for name in names} | later


def as_fitted(sources: Iterable[Source]) -> list[Source]:
    """The sources with all their uses marked as fitted."""
    return [replace(each, unfitted_files=(), unfitted_uses=0) for each in sources]


def may_keep_fit(before: Iterable[Source], after: Sequence[Source]) -> bool:
    """Decide whether a load is small enough for the language to keep its fit.

    `before` and `after` are the sources on either side of the load. Each source must have as many
    fitted uses as it had, and the unfitted uses must be under a tenth of the fitted ones. Rival
    analyses are chosen among all verbs together, so new ones always need a new fit.
    """
    fitted = {each.name: tidy(each.verb_uses - each.unfitted_uses) for each in after}
    is_intact = all(
        fitted.get(each.name) == tidy(each.verb_uses - each.unfitted_uses) for each in before
    )
    has_rivals = any(each.has_rivals and each.unfitted_files for each in after)
    is_small = sum(each.unfitted_uses for each in after) < MOST_UNFITTED * sum(fitted.values())
    return is_intact and is_small and not has_rivals


class Job(Struct, frozen=True):
    """The record of a command that changed sources or settings. `what` describes the command.

    `finished` is None while it runs, or if it has died. `lang` is None if it changed several
    languages, or if that was not recorded.
    """

    what: str
    started: datetime
    finished: datetime | None
    lang: str | None = None
