"""What a job found and did."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto

from valgraph.model.curation.decisions import Decision
from valgraph.model.errors import InputError

FAULTS_KEPT = 20  # the most errors of skipped sentences that a report keeps
_ADDED_UP = ("files", "sentences", "words", "verb_uses", "skipped", "not_verbs", "not_slots")


class Unread(StrEnum):
    """Why a file of a folder or an archive is not read."""

    COPY = auto()  # a spare or unfinished copy
    DRAFT = auto()  # it is in a folder named `not-to-release`
    LINK = auto()  # a link that cannot be followed
    NOTES = auto()
    OTHER_FORMAT = auto()
    OTHER_TABLE = auto()
    RAW_TEXT = auto()
    RESULT = auto()  # valgraph wrote it


@dataclass(frozen=True)
class PassedOver:
    """A file that was not read, and why."""

    file: str
    reason: Unread


@dataclass
class Reading:
    """What was found in the files of one source.

    Attributes:
        verbs: The number of distinct verbs.
        skipped: How many sentences could not be read.
        faults: The errors of the first of those sentences.
        not_verbs: How often each lemma was left out because it is not a verb.
        not_slots: How often each unrecognised slot was left out.
        repeated_files: The files that were counted already, and so were not counted again.
        passed_over: The files that were not read.
        category_coverage: The share of the nouns in slots whose category is known.
        repeated_sentences, repeated_uses: How many of its sentences and uses were counted already,
            and so were not added.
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
    """What a new table of noun categories changed.

    `given` counts its nouns, and is 0 when the user goes back to the shipped table. `replaced` and
    `kept` count the nouns of the user's earlier tables that it did and did not replace.
    """

    given: int
    replaced: int
    kept: int


@dataclass(frozen=True)
class BuildReport:
    """The size of a language's lexicon after a build, and what the build changed.

    Attributes:
        written, removed: How many entries were written, and how many were removed.
        resting: After a load or a withdrawal, the decisions about things that no source has now.
        categories: What a new table of noun categories changed, if one was given.
        doubtful: How many lemmas may not be verbs, and so have no entry.
        unfitted_uses: How many uses were loaded after the fit was made. A small load keeps the fit.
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
    """What a load did: what each source had, `notes` for the user, and the build if one ran."""

    lang: str
    sources: dict[str, Reading]
    notes: list[str]
    build: BuildReport | None
