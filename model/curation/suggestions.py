"""What a language model is asked about a verb, what it answers, and what came of that."""

import os
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from valgraph.model.curation.decisions import Decision
from valgraph.model.errors import InputError

# Walenty's semantic roles.
ROLES = (
    *("Initiator", "Theme", "Stimulus", "Experiencer", "Instrument", "Recipient", "Result"),
    *("Factor", "Condition", "Attribute", "Manner", "Measure", "Location", "Path", "Time"),
    *("Duration", "Purpose"),
)
MAX_LINES, MAX_PARALLEL = 2_000, 256
ASKING_VARIABLE = "VALGRAPH_DASHBOARD_ASKING"  # how whoever starts a dashboard hands it an Asking


class Asking(Struct, frozen=True, kw_only=True):
    """Which `model` is asked at which `url`, and how.

    A request has up to so many `lines`, drawn with the `seed`, and none of a source in
    `without_sentences`. `instructions` is a file to use in place of the shipped ones. Definitions
    are written in the `definitions_in` language, which by default is the verb's own. So many
    requests go in `parallel`, and each may take `timeout` seconds.
    """

    model: str
    url: str | None = None
    lines: int = 200
    seed: int = 0
    without_sentences: tuple[str, ...] = ()
    instructions: str | None = None
    definitions_in: str | None = None
    parallel: int = 4
    timeout: float = 600

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise InputError("name the model with --model")
        for name, most in (("lines", MAX_LINES), ("parallel", MAX_PARALLEL)):
            if not 1 <= getattr(self, name) <= most:
                raise InputError(f"--{name} must be from 1 to {most:,}")
        if not (self.timeout > 0 and 0 <= self.seed < 2**32):
            raise InputError("--timeout must be above 0, and --seed from 0 to 4294967295")


def asking_from(given: Mapping[str, Any]) -> Asking:
    """An Asking from keyword arguments, in which a source may stand alone and a file be a path."""
    sources, path = given.get("without_sentences", ()), given.get("instructions")
    own = (sources,) if isinstance(sources, str) else tuple(sources)
    return Asking(**{**given, "without_sentences": own, "instructions": path and os.fspath(path)})


class Asked(Struct, frozen=True):
    """All that is needed to read the answer to a request. It holds no sentence.

    The request was made on a `revision` of the verb's article. Its line 1 is the first of `uses`.
    """

    lang: str
    verb: str
    revision: str
    model: str
    uses: tuple[str, ...]


class AnsweredRole(Struct, frozen=True):
    """The role of one slot of a pattern."""

    slot: str
    role: Annotated[str, Meta(extra_json_schema={"enum": list(ROLES)})]


class AnsweredPattern(Struct, frozen=True):
    """A pattern in the notation of `model/grammar/valence.py`."""

    slots: str
    wording: str
    roles: list[AnsweredRole]


class AnsweredMeaning(Struct, frozen=True):
    """A meaning and the numbers of its lines. Only one that the article has already has an `id`.

    `words` are phrases that tell it in the verb's other uses, such as `np:acc=pieniądz`. With those
    in `light_verb_nouns`, the verb is a light verb of this meaning.
    """

    id: str
    name: str
    definition: str
    idiom: str
    wording: str
    lines: list[int]
    patterns: list[AnsweredPattern]
    examples: list[int]
    light_verb_nouns: list[str]
    words: list[str]


class Answer(Struct, frozen=True):
    """A model's answer. A strict JSON schema has no optional fields, so some may be empty."""

    meanings: list[AnsweredMeaning]
    misparsed: list[int]
    unclear: list[int]


class Suggestion(Struct, frozen=True, kw_only=True):
    """What came of asking about one verb: a `decision`, or else why nothing was changed.

    It `failed` if no usable answer came. `dropped` says which of the answer's claims the corpus did
    not bear out, and `missing` has the meanings that the model would add to a person's article.
    """

    lang: str
    verb: str
    told: str
    decision: Decision | None = None
    failed: bool = False
    dropped: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
