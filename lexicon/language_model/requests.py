"""Makes the request to a language model about one verb, and reads the answer in its response."""

import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from valgraph.analytics.articles.evidence import words_of
from valgraph.loader.input_file import InputFile
from valgraph.model.curation.article import Article
from valgraph.model.curation.suggestions import Answer, Asked, Asking
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import slots_of
from valgraph.model.search.lines import Line

# The most that a request has of each thing.
_WORDS_AROUND = 18  # words of a sentence on each side of the verb
_WORDS_OF_SET = 8  # words of a lexical set
_SETS = 8  # lexical sets of a meaning
_PHRASES = 400  # pairs of a slot and a word that fills it
_LONGEST_INSTRUCTIONS = 100_000  # characters of a user's own instructions
# The rate at which the size of a request in tokens is estimated.
_BYTES_A_TOKEN = 3


class Request(NamedTuple):
    """A request for a chat completion about one verb.

    `body` is what is sent, and `asked` is what is needed to understand the answer. `id` is a hash
    of both, so the same request always has the same id.
    """

    id: str
    asked: Asked
    body: dict[str, Any]

    @property
    def tokens(self) -> int:
        """An estimate of the request's size in tokens. Each model counts them differently."""
        size = sum(len(each["content"].encode()) for each in self.body["messages"])
        return math.ceil(size / _BYTES_A_TOKEN)


def instructions(path: str | None = None) -> str:
    """Return the instructions for the model: those in the file at `path`, or the shipped ones."""
    if not path:
        return files(__package__).joinpath("instructions.txt").read_text("utf-8")
    text = "".join(InputFile.at(path).lines())
    if not 0 < len(text.strip()) <= _LONGEST_INSTRUCTIONS:
        raise InputError(f"instructions have 1 to {_LONGEST_INSTRUCTIONS:,} characters", path)
    return text


def request(
    entry: Entry,
    article: Article,
    lines: Sequence[Line],
    phrases: Counter[tuple[str, str]],
    asking: Asking,
    system: str,
) -> Request:
    """Make the request that asks a model for the meanings of some of a verb's lines.

    Args:
        entry: The verb's entry.
        article: Its article. Of a draft, the request has the patterns, lexical sets and idioms. Of
            a saved article, it has the meanings with their names and definitions.
        lines: The lines to show to the model.
        phrases: How often each pair of a slot and a word occurs in all the lines that may be sent.
            The commonest pairs are included if the article is a draft.
        asking: The model's name, and the language for definitions.
        system: The text of the instructions.
    """
    is_draft = article.status == "draft"
    words: dict[str, list[str]] = {}
    for (slot, word), _ in phrases.most_common(_PHRASES if is_draft else 0):
        words.setdefault(slot, []).append(word)
    about = {
        "verb": entry.lemma,
        "language": entry.lang,
        "definitions_in": asking.definitions_in or entry.lang,
        "draft": _draft(entry, lines) if is_draft else [],
        "meanings": [] if is_draft else _meanings(article),
        "words": {slot: " ".join(own) for slot, own in words.items()},
        "lines": [
            [number, _sentence(each), _phrases(each)] for number, each in enumerate(lines, 1)
        ],
    }
    body = {
        "model": asking.model,
        "messages": [
            {"role": "system", "content": system},
            {"role": "user", "content": msgspec.json.encode(about).decode()},
        ],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "article", "strict": True, "schema": answer_schema()},
        },
    }
    uses = tuple(each.id for each in lines)
    asked = Asked(entry.lang, entry.lemma, article.fingerprint, asking.model, uses)
    digest = hashlib.sha256(msgspec.json.encode([asked, body])).hexdigest()
    return Request(f"valgraph-{digest[:32]}", asked, body)


def _draft(entry: Entry, lines: Sequence[Line]) -> list[dict[str, object]]:
    """Describe the drafted meanings that these lines have, by idiom, patterns and lexical sets.

    A set is cut down to the words that occur in these lines.
    """
    shown = {each.meaning for each in lines}
    words = {word.lower() for each in lines for word in each.heads.values()}
    found: list[dict[str, object]] = []
    for meaning in (each for each in entry.meanings if each.id in shown):
        own = ((each.slot, [w for w in each.words if w in words]) for each in meaning.sets)
        sets = [f"{slot}={'|'.join(some[:_WORDS_OF_SET])}" for slot, some in own if some[1:]]
        told = {"idiom": meaning.idiom, "patterns": [each.slots for each in meaning.patterns]}
        found.append(
            {name: value for name, value in (told | {"sets": sets[:_SETS]}).items() if value}
        )
    return found


def _meanings(article: Article) -> list[dict[str, object]]:
    return [
        {
            "id": id,
            "name": each.title,
            "definition": each.definition or "",
            "patterns": [pattern.slots for pattern in each.patterns],
        }
        for id, each in article.by_id.items()
    ]


def _sentence(line: Line) -> str:
    """Return the words around a line's verb. The verb is put in `⟦…⟧`, which texts do not use."""
    _, start, end = next(each for each in line.spans if each.label == "verb")
    before, after = line.text[:start], line.text[end:]
    if len(words := words_of(before)) > _WORDS_AROUND:
        before = "…" + before[words[-_WORDS_AROUND][0] :]
    if len(words := words_of(after)) > _WORDS_AROUND:
        after = after[: words[_WORDS_AROUND - 1][1]] + "…"
    return f"{before}⟦{line.text[start:end]}⟧{after}"


def _phrases(line: Line) -> str:
    """List a line's slots, each with its head if it has one: `np:acc=kawa np:nom=ojciec`."""
    slots = dict.fromkeys([*slots_of(line.observed), *line.heads])
    return " ".join(f"{slot}={line.heads[slot]}" if slot in line.heads else slot for slot in slots)


@cache
def answer_schema() -> dict[str, Any]:
    """Return the JSON Schema of an `Answer`, in the form that strict structured output requires."""
    parts = msgspec.json.schema(Answer)["$defs"]
    for part in parts.values():
        del part["title"], part["description"]
        part["additionalProperties"] = False
    return {**parts.pop(Answer.__name__), "$defs": parts}


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


def answer_in(completion: object) -> Answer:
    """Read the model's answer from a chat completion, or raise an `InputError` saying why not."""
    try:
        (choice, *_) = msgspec.convert(completion, _Completion).choices
    except (msgspec.ValidationError, ValueError):
        raise InputError("the response is not a chat completion") from None
    if choice.finish_reason == "length":
        raise InputError("the answer was cut off; give fewer --lines, or the model more room")
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise InputError(f"the model refused: {(choice.message.refusal or 'its filter')[:200]}")
    # If a server ignores the schema, the model may think aloud first, or use a Markdown code fence.
    text = (choice.message.content or "").rpartition("</think>")[2]
    try:
        return msgspec.json.decode(text[max(text.find("{"), 0) : text.rfind("}") + 1], type=Answer)
    except msgspec.DecodeError as error:
        cause = f"{str(error)[:200]}; it begins {text.strip()[:60]!r}"
        raise InputError(f"the answer is invalid: {cause}") from None
