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
MAX_LINES = 2_000  # the most lines in one request
MAX_PARALLEL = 256  # the most requests under way at once
# The environment variable through which a dashboard is given its Asking when it starts.
ASKING_VARIABLE = "VALGRAPH_DASHBOARD_ASKING"


class Asking(Struct, frozen=True, kw_only=True):
    """The options for asking a language model about verbs.

    Attributes:
        model, url: The model's name, and the address of its server.
        lines: The most concordance lines that one request may have.
        seed: The seed for the random sample of those lines.
        without_sentences: The sources whose sentences must not be sent.
        instructions: The path of a file to use in place of the shipped instructions.
        definitions_in: The language for definitions, which by default is the verb's own.
        parallel: The most requests that may be under way at once.
        timeout: How many seconds each request may take.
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
    """Make an Asking from a user's keyword arguments.

    `without_sentences` may be a single name, and `instructions` may be a path object.
    """
    sources, path = given.get("without_sentences", ()), given.get("instructions")
    own = (sources,) if isinstance(sources, str) else tuple(sources)
    return Asking(**{**given, "without_sentences": own, "instructions": path and os.fspath(path)})


class Asked(Struct, frozen=True):
    """The record of one request, with all that is needed to read its answer, but no sentence.

    `revision` is that of the verb's article when the request was made. `uses` has the ids of the
    lines that were sent, in order, so line 1 is `uses[0]`.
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
    """A meaning as a model answers it. `lines` and `examples` are numbers of the request's lines.

    `id` is empty unless the article has this meaning already. `idiom` has the fixed slots of an
    idiom, with `|` between variants. `words` are slots with nouns that point to this meaning in the
    verb's other uses, such as `np:acc=pieniądz`. `light_verb_nouns` are written in the same way,
    and have the nouns with which the verb is a light verb of this meaning.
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
    """A model's answer: the meanings, and the numbers of the lines that it could not label.

    A strict JSON schema has no optional fields, so a field that does not apply is empty, here and
    in the answer's parts.
    """

    meanings: list[AnsweredMeaning]
    misparsed: list[int]
    unclear: list[int]


class Suggestion(Struct, frozen=True, kw_only=True):
    """The outcome of asking a model about one verb.

    `decision` is the revision that the answer made, if any. `told` is a message that says what
    became of the lines, or why nothing was changed. `failed` is true if no usable answer came.
    `dropped` lists the answer's claims that the corpus did not bear out. `missing` lists the
    meanings that the model would add to a person's article.
    """

    lang: str
    verb: str
    told: str
    decision: Decision | None = None
    failed: bool = False
    dropped: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
