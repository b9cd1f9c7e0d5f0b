"""What a job found and did."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto

from valgraph.model.curation.decisions import Decision
from valgraph.model.errors import InputError

FAULTS_KEPT = 20
_ADDED_UP = ("files", "sentences", "words", "verb_uses", "skipped", "not_verbs", "not_slots")


class Unread(StrEnum):
    """Why a file of a folder or an archive is not read."""

    COPY = auto()
    DRAFT = auto()
    LINK = auto()
    NOTES = auto()
    OTHER_FORMAT = auto()
    OTHER_TABLE = auto()
    RAW_TEXT = auto()
    RESULT = auto()


@dataclass(frozen=True)
class PassedOver:
    """A file that was not read, and why."""

    file: str
    reason: Unread


@dataclass
class Reading:
    """What was in some files. `faults` are the first of the `skipped` sentences.

    Of its sentences and uses, the `repeated` ones were counted already, and are not added.
    """

    files: int = 0
    sentences: int = 0
    words: int = 0
    verb_uses: float = 0
    verbs: int = 0
    skipped: int = 0
    faults: list[InputError] = field(default_factory=list)
    not_verbs: Counter[str] = field(default_factory=Counter)
    not_slots: Counter[str] = field(default_factory=Counter)
    repeated_files: list[str] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    category_coverage: float | None = None
    repeated_sentences: int = 0
    repeated_uses: float = 0

    def add(self, other: "Reading") -> None:
        """Take in the figures of further files, except `verbs`, which do not add up."""
        for name in _ADDED_UP:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.faults = (self.faults + other.faults)[:FAULTS_KEPT]


@dataclass(frozen=True)
class CategoriesChange:
    """How many nouns a new table has, and how many nouns of earlier tables it replaced or kept.

    `given` is 0 when the user goes back to the shipped table.
    """

    given: int
    replaced: int
    kept: int


@dataclass(frozen=True)
class BuildReport:
    """The size of a language's lexicon after a build, and how many entries that changed.

    After a load or a withdrawal, `resting` lists the decisions about things now in no source.
    `doubtful` counts the lemmas that may be no verbs, and so have no entry. `unfitted_uses` came
    after the fit, which a small load keeps.
    """

    lang: str
    verbs: int
    schemata: int
    frames: int
    compound_frames: int
    written: int
    removed: int
    nodes_created: int = 0
    nodes_deleted: int = 0
    resting: tuple[Decision, ...] = ()
    categories: CategoriesChange | None = None
    doubtful: int = 0
    unfitted_uses: float = 0


@dataclass(frozen=True)
class LoadReport:
    """A load: each source's reading, what users should know, and the build if there was one."""

    lang: str
    sources: dict[str, Reading]
    notes: list[str]
    build: BuildReport | None
